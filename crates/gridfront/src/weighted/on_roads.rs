//! A worker's part on the roads: Dijkstra's algorithm on the junctions of one block, and the changes
//! between its roads and its ground.
//!
//! A stop belongs to one block. Its links end in that block or one that touches it, and no other
//! thread holds those.

use super::heap::MinHeap;
use super::labels::Labels;
use super::queue::{PendingBlock, Updates};
use super::road_prices::{RoadPrices, RoadTimes};
use super::{Rule, Steps, lesser};
use crate::model::Node;
use crate::model::block::{BLOCK_STRIDE, Block, cell_at, corner_of, home_of, row_and_col};
use crate::model::float::select;
use crate::model::memory::prefetch;
use crate::{Cell, Roads};

/// A road crosses many blocks while the ground between two roads fills. So that a block is swept
/// once for all its roads, they are due early, by the time of so many of the quickest steps. That
/// changes no label, and can only repeat work within a few blocks of the front.
const ROADS_LEAD: usize = 4 * BLOCK_STRIDE;

/// Likewise for the sweep from those roads, which then comes before most news from other blocks.
const GATES_LEAD: usize = 2 * BLOCK_STRIDE;

pub(super) struct RoadSolver<'s, 'p, R> {
    roads: &'s Roads,
    prices: &'s RoadPrices<'p>,
    steps: &'s Steps<'s, R>,
    labels: &'s Labels,
    queue: MinHeap,
    roads_lead: f64,
    gates_lead: f64,
}

impl<'s, 'p, R: Rule> RoadSolver<'s, 'p, R> {
    pub fn new(prices: &'s RoadPrices<'p>, steps: &'s Steps<'s, R>, labels: &'s Labels) -> Self {
        assert!(R::TAKES_TIME, "only its time tells that a step does not exist");
        let roads = prices.roads;
        // On a road that takes no time, any lead would reach over the whole network.
        let step = steps.timing.terrain.quickest_step().filter(|_| !roads.has_zero_pace);
        let [roads_lead, gates_lead] =
            [ROADS_LEAD, GATES_LEAD].map(|steps| steps as f64 * step.unwrap_or(0.0));
        Self { roads, prices, steps, labels, queue: MinHeap::default(), roads_lead, gates_lead }
    }

    /// Goes on from the improved stops of `block`, and queues its ground for them. Returns how many
    /// stops it passed.
    #[inline(always)]
    pub fn follow(&mut self, block: Cell, updates: &mut impl Updates) -> usize {
        let (times, mut least, mut count) = (self.prices.of(block), f64::INFINITY, 0);
        // Some branches end in other blocks.
        for branch in &self.roads.branches()[self.roads.branches_from(times.stops.clone())] {
            self.labels.prefetch_stop(branch.stops()[1]);
        }
        for stop in self.labels.take_improved(times.stops.clone()) {
            self.queue.push(self.label(stop), stop);
            least = lesser(self.label(stop), least);
        }
        updates.push(block, PendingBlock::off_roads(least - self.gates_lead));
        while let Some((label, stop)) = self.queue.pop() {
            if label != self.label(stop) {
                continue;
            }
            let own = self.roads.branches_from(stop..stop + 1);
            for (branch, &time) in
                self.roads.branches()[own.clone()].iter().zip(times.by_branch(own))
            {
                let ([_, next], cell) = (branch.stops(), branch.end_cell());
                let offer = self.steps.take(label, time, cell, None);
                if offer < self.label(next) {
                    if times.stops.contains(&next) {
                        self.labels.set_stop(next, offer);
                        self.queue.push(offer, next);
                    } else {
                        self.labels.improve_stop(next, offer);
                        let home = home_of(self.steps.timing.terrain.size(), cell);
                        updates.push(home, PendingBlock::on_roads(offer - self.roads_lead));
                    }
                }
            }
            count += 1
                + self.walk::<false>(block, &times, stop, label)
                + self.walk::<true>(block, &times, stop, label);
        }
        count
    }

    /// Follows the road of `first` one way, and returns over how many stops. Nothing can overtake
    /// between junctions, so the stops there need no queue.
    #[inline(always)]
    fn walk<const ONWARD: bool>(
        &mut self,
        block: Cell,
        times: &RoadTimes,
        first: usize,
        mut label: f64,
    ) -> usize {
        let along = if ONWARD { times.from_previous } else { times.to_previous };
        let (corner, places, mut stop) = (corner_of(block), self.roads.places(), first);
        while let Some(&time) = along.get(stop + usize::from(ONWARD) - times.stops.start)
            && !time.is_nan()
            && let next = if ONWARD { stop + 1 } else { stop - 1 }
            && let offer = self.steps.take(label, time, cell_at(corner, places[next]), None)
            && offer < self.label(next)
        {
            self.labels.set_stop(next, offer);
            if self.roads.is_junction(next) {
                self.queue.push(offer, next);
                break;
            }
            (stop, label) = (next, offer);
        }
        stop.abs_diff(first)
    }

    /// Starts to fetch what [`Self::follow`] will read.
    pub fn prefetch_links(&self, block: Cell) {
        let times = self.prices.of(block);
        self.labels.prefetch_stops(times.stops.clone());
        prefetch(times.from_previous);
        self.roads.prefetch_branches(times.stops.clone());
        prefetch(times.by_branch(self.roads.branches_from(times.stops.clone())));
    }

    /// Starts to fetch what [`Self::leave`] and [`Self::enter`] will read.
    #[inline(always)]
    pub fn prefetch_changes(&self, block: Cell) {
        let times = self.prices.of(block);
        prefetch(&self.roads.places()[times.stops.clone()]);
        prefetch(times.to_ground);
        self.labels.prefetch_stops(times.stops);
    }

    /// Changes from the roads of `block` to its `ground`, and marks the cells that this improves.
    #[inline(always)]
    pub fn leave(&self, block: Cell, ground: &mut Block, pending: &mut PendingBlock) {
        let RoadTimes { stops, to_ground, .. } = self.prices.of(block);
        let (corner, mut rows, mut cols) = (corner_of(block), pending.rows, pending.cols);
        let changes = self.roads.places()[stops.clone()].iter().zip(to_ground);
        // No branches, since neither gates nor improvements can be predicted.
        for ((&place, &time), label) in changes.zip(self.labels.of_stops(stops)) {
            let (row, col) = row_and_col(place);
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
        let RoadTimes { stops, from_ground, .. } = self.prices.of(block);
        let changes = self.roads.places()[stops.clone()].iter().zip(from_ground);
        let mut least = f64::INFINITY;
        for ((&place, &time), stop) in changes.zip(stops) {
            let (label, known) = (ground(place), self.label(stop));
            if select(time.is_nan(), f64::INFINITY, label) < known
                && let offer = self.steps.take(label, time, cell_at(corner_of(block), place), None)
                && offer < known
            {
                self.labels.improve_stop(stop, offer);
                least = lesser(offer, least);
            }
        }
        updates.push(block, PendingBlock::on_roads(least - self.roads_lead));
    }

    #[inline(always)]
    fn label(&self, stop: usize) -> f64 {
        self.labels.of(Node::Stop(stop))
    }
}
