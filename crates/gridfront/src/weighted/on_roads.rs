//! A worker's part on the roads: Dijkstra's algorithm on the junctions of one block, and the changes
//! between its roads and its ground.
//!
//! A stop belongs to one block. Its links end in that block or one that touches it, and no other
//! thread holds those.

use std::ops::Range;

use super::heap::MinHeap;
use super::labels::Labels;
use super::queue::{PendingBlock, Updates};
use super::road_prices::RoadPrices;
use super::{Rule, Steps, lesser};
use crate::model::Node;
use crate::model::block::{BLOCK_STRIDE, Block, SIDE, cell_at, corner_of, home_of};
use crate::model::float::select;
use crate::model::memory::prefetch;
use crate::{Cell, Roads};

/// A road crosses many blocks while the ground between two roads fills. So that a block is swept
/// once for all its roads, they get a lead in the queue: the time of this many of the quickest steps.
/// The first sweep after them is one lead early, and the roads two. No label depends on it.
const STEPS_OF_LEAD: usize = 2 * BLOCK_STRIDE;

pub(super) struct RoadSolver<'s, R> {
    roads: &'s Roads,
    prices: &'s RoadPrices,
    steps: &'s Steps<'s, R>,
    labels: &'s Labels,
    queue: MinHeap,
    lead: f64,
}

impl<'s, R: Rule> RoadSolver<'s, R> {
    pub fn new(
        roads: &'s Roads,
        prices: &'s RoadPrices,
        steps: &'s Steps<'s, R>,
        labels: &'s Labels,
    ) -> Self {
        let lead = STEPS_OF_LEAD as f64 * steps.timing.terrain.quickest_step().unwrap_or(0.0);
        Self { roads, prices, steps, labels, queue: MinHeap::default(), lead }
    }

    /// Goes on from the improved stops of `block`. Queues its ground for them, and returns how
    /// many stops it has.
    #[inline(always)]
    pub fn follow(&mut self, block: Cell, updates: &mut impl Updates) -> usize {
        let (own, mut least) = (self.roads.stops_in(block), f64::INFINITY);
        self.prefetch_links(own.clone());
        for stop in self.labels.take_improved(own.clone()) {
            self.queue.push(self.label(stop), stop);
            least = lesser(self.label(stop), least);
        }
        updates.push(block, PendingBlock::at_gates(least - self.lead));
        while let Some((label, stop)) = self.queue.pop() {
            if label != self.label(stop) {
                continue;
            }
            for at in self.roads.branches(stop) {
                let branch = &self.roads.all_branches()[at];
                let ([_, next], cell) = (branch.stops(), branch.last_cell());
                let offer = self.steps.take(label, self.prices.branches.onward()[at], cell, None);
                if offer < self.label(next) {
                    if own.contains(&next) {
                        self.labels.set_stop(next, offer);
                        self.queue.push(offer, next);
                    } else {
                        self.labels.improve_stop(next, offer);
                        let home = home_of(self.steps.timing.terrain.size(), cell);
                        updates.push(home, self.pending(offer));
                    }
                }
            }
            self.walk::<false>(corner_of(block), stop, label);
            self.walk::<true>(corner_of(block), stop, label);
        }
        own.len()
    }

    /// Follows the road of `stop` one way. Nothing can overtake between junctions, so the stops
    /// there need no queue.
    #[inline(always)]
    fn walk<const ONWARD: bool>(&mut self, corner: Cell, mut stop: usize, mut label: f64) {
        let times = if ONWARD { self.prices.along.onward() } else { self.prices.along.back() };
        let places = self.roads.places();
        while let Some(&time) = times.get(stop + usize::from(ONWARD)).filter(|time| !time.is_nan())
        {
            stop = if ONWARD { stop + 1 } else { stop - 1 };
            label = match self.steps.take(label, time, cell_at(corner, places[stop]), None) {
                offer if offer < self.label(stop) => offer,
                _ => return,
            };
            self.labels.set_stop(stop, label);
            if !self.roads.branches(stop).is_empty() {
                return self.queue.push(label, stop);
            }
        }
    }

    /// Changes from the roads of `block` to its `ground`, and marks the cells that this improves.
    #[inline(always)]
    pub fn leave(&self, block: Cell, ground: &mut Block, pending: &mut PendingBlock) {
        let (corner, mut rows, mut cols) = (corner_of(block), pending.rows, pending.cols);
        // No branches, since neither gates nor improvements can be predicted.
        for (_, place, time, label) in self.changes(block, self.prices.change.onward()) {
            let (row, col) = (usize::from(place) / SIDE, usize::from(place) % SIDE);
            let offer = self.steps.take(label, time, cell_at(corner, place), None);
            let improves = offer < ground[row][col];
            ground[row][col] = select(improves, offer, ground[row][col]);
            (rows, cols) = (rows | u16::from(improves) << row, cols | u16::from(improves) << col);
        }
        (pending.rows, pending.cols) = (rows, cols);
    }

    /// Changes to the roads of `block`, given the label of the `ground` at each place, and queues the
    /// block again for them.
    #[inline(always)]
    pub fn enter(&self, block: Cell, ground: impl Fn(u8) -> f64, updates: &mut impl Updates) {
        let mut least = f64::INFINITY;
        for (stop, place, time, known) in self.changes(block, self.prices.change.back()) {
            let label = ground(place);
            if select(time.is_nan(), f64::INFINITY, label) < known
                && let offer = self.steps.take(label, time, cell_at(corner_of(block), place), None)
                && offer < known
            {
                self.labels.improve_stop(stop, offer);
                least = lesser(offer, least);
            }
        }
        updates.push(block, self.pending(least));
    }

    /// For each stop of `block`: its number, its place, its time among `times`, and its label.
    #[inline(always)]
    fn changes(
        &self,
        block: Cell,
        times: &'s [f64],
    ) -> impl Iterator<Item = (usize, u8, f64, f64)> {
        let own = self.roads.stops_in(block);
        let changes = self.roads.places()[own.clone()].iter().zip(&times[own.clone()]);
        let stops = own.clone().zip(changes).zip(self.labels.of_stops(own));
        stops.map(|((stop, (&place, &time)), label)| (stop, place, time, label))
    }

    /// Starts to fetch what [`Self::leave`] and [`Self::enter`] will read.
    #[inline(always)]
    pub fn prefetch_changes(&self, block: Cell) {
        let own = self.roads.stops_in(block);
        prefetch(&self.roads.places()[own.clone()]);
        prefetch(&self.prices.change.onward()[own.clone()]);
        self.labels.prefetch_stops(own);
    }

    #[inline(always)]
    fn prefetch_links(&self, stops: Range<usize>) {
        self.labels.prefetch_stops(stops.clone());
        prefetch(&self.prices.along.onward()[stops.clone()]);
        let branches = self.roads.branches_of(stops);
        prefetch(&self.roads.all_branches()[branches.clone()]);
        prefetch(&self.prices.branches.onward()[branches]);
    }

    #[inline(always)]
    fn pending(&self, label: f64) -> PendingBlock {
        PendingBlock::on_roads(label - 2.0 * self.lead)
    }

    #[inline(always)]
    fn label(&self, stop: usize) -> f64 {
        self.labels.of(Node::Stop(stop))
    }
}
