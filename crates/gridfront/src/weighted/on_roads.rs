//! A worker's part on the roads: Dijkstra's algorithm on the junctions of one block, and the changes
//! between its roads and its ground.
//!
//! A stop belongs to one block. Its links end in that block or one that touches it, and no other
//! thread holds those.

use std::ops::Range;

use super::heap::MinHeap;
use super::labels::Labels;
use super::leads::Leads;
use super::queue::{PendingBlock, Updates};
use super::road_prices::{RoadPrices, RoadTimes};
use super::{Rule, Steps, lesser};
use crate::model::Node;
use crate::model::block::{Block, cell_at, corner_of, home_of};
use crate::model::memory::prefetch;
use crate::{Cell, Roads};

/// A walk goes on past junctions, which saves their turns in the queue, but another may overtake it.
/// So it ends after this many stops. Then a turn passes a stop at most `2 * LONGEST_WALK` times.
const LONGEST_WALK: usize = 32;

pub(super) struct RoadSolver<'s, 'p, R> {
    roads: &'s Roads,
    prices: &'s RoadPrices<'p>,
    steps: &'s Steps<'s, R>,
    labels: &'s Labels,
    queue: MinHeap,
    leads: Leads,
}

impl<'s, 'p, R: Rule> RoadSolver<'s, 'p, R> {
    pub fn new(prices: &'s RoadPrices<'p>, steps: &'s Steps<'s, R>, labels: &'s Labels) -> Self {
        assert!(R::TAKES_TIME, "only its time tells that a step does not exist");
        let leads = Leads::new(steps.timing.terrain);
        Self { roads: prices.roads, prices, steps, labels, queue: MinHeap::default(), leads }
    }

    /// Goes on from the improved stops of `block`, and queues its ground for them. Returns how many
    /// stops it passed.
    #[inline(always)]
    pub fn follow(&mut self, block: Cell, updates: &mut impl Updates) -> usize {
        let (times, mut least, mut count) = (self.prices.of(block), f64::INFINITY, 0);
        // Some branches end in other blocks.
        for branch in &self.roads.branches()[times.branches.clone()] {
            self.labels.prefetch_stop(branch.stops()[1]);
        }
        for stop in self.labels.take_improved(times.stops.clone()) {
            self.queue.push(self.label(stop), stop);
            least = lesser(self.label(stop), least);
        }
        updates.push(block, PendingBlock::off_roads(least - self.leads.gates(block)));
        while let Some((label, stop)) = self.queue.pop() {
            if label == self.label(stop) {
                let Range { start, end } = times.stops;
                let back = (start..stop).zip(&times.back[..stop - start]).rev();
                let onward = (stop + 1..end).zip(&times.onward[stop - start..]);
                let [before, after] =
                    [self.walk(block, label, back), self.walk(block, label, onward)];
                self.branch_off(&times, stop - before..stop + 1 + after, updates);
                count += before + 1 + after;
            }
        }
        count
    }

    /// Takes the `way` along a road, each step a stop and the time to it, for as long as that
    /// improves it. Returns how many steps.
    #[inline(always)]
    fn walk<'t>(
        &mut self,
        block: Cell,
        mut label: f64,
        way: impl Iterator<Item = (usize, &'t f64)>,
    ) -> usize {
        // Read once, since after a store to a label the compiler would read them again.
        let (steps, labels, places) =
            (self.steps, self.labels.stops(), &self.roads.stops().places[..]);
        let mut count = 0;
        for (stop, &time) in way {
            label = steps.take(label, time, cell_at(corner_of(block), places[stop]), None);
            let improves = label < labels.get(stop);
            if !improves {
                break;
            }
            labels.set(stop, label);
            count += 1;
            if count == LONGEST_WALK {
                self.queue.push(label, stop);
                break;
            }
        }
        count
    }

    /// Takes the branches from these `stops`, which are among those of `times`.
    #[inline(always)]
    fn branch_off(&mut self, times: &RoadTimes, stops: Range<usize>, updates: &mut impl Updates) {
        let numbers = self.roads.branches_from(stops);
        let by_branch = &times.by_branch[numbers.start - times.branches.start..];
        let (steps, labels) = (self.steps, self.labels.stops());
        for (branch, &time) in self.roads.branches()[numbers].iter().zip(by_branch) {
            let ([from, to], cell) = (branch.stops(), branch.end_cell());
            let offer = steps.take(labels.get(from), time, cell, None);
            if offer < labels.get(to) {
                if times.stops.contains(&to) {
                    labels.set(to, offer);
                    self.queue.push(offer, to);
                } else {
                    self.labels.improve_stop(to, offer);
                    let home = home_of(self.steps.timing.terrain.size(), cell);
                    updates.push(home, PendingBlock::on_roads(offer - self.leads.roads));
                }
            }
        }
    }

    /// Changes from the roads of `block` to its `ground`.
    #[inline(always)]
    pub fn leave(&self, block: Cell, ground: &mut Block) {
        let RoadTimes { stops, to_ground, .. } = self.prices.of(block);
        let changes = self.roads.stops().places[stops.clone()].iter().zip(to_ground);
        for ((&place, &time), label) in changes.zip(self.labels.of_stops(stops)) {
            let offer = self.steps.take(label, time, cell_at(corner_of(block), place), None);
            let own = &mut ground.as_flattened_mut()[usize::from(place)];
            *own = lesser(offer, *own);
        }
    }

    /// Changes to the roads of `block`, given the label of the `ground` at each place, and queues the
    /// block again for them.
    #[inline(always)]
    pub fn enter(&self, block: Cell, ground: impl Fn(u8) -> f64, updates: &mut impl Updates) {
        let RoadTimes { stops, from_ground, .. } = self.prices.of(block);
        let changes = self.roads.stops().places[stops.clone()].iter().zip(from_ground);
        let mut least = f64::INFINITY;
        for (((&place, &time), known), stop) in
            changes.zip(self.labels.of_stops(stops.clone())).zip(stops)
        {
            let label = ground(place);
            // The product is NaN where there is no such step, which saves a branch that is hard to predict.
            if label + 0.0 * time < known
                && let offer = self.steps.take(label, time, cell_at(corner_of(block), place), None)
                && offer < known
            {
                self.labels.improve_stop(stop, offer);
                least = lesser(offer, least);
            }
        }
        updates.push(block, PendingBlock::on_roads(least - self.leads.roads));
    }

    /// Starts to fetch what [`Self::prefetch_links`] and [`Self::prefetch_changes`] look up.
    #[inline(always)]
    pub fn prefetch_block(&self, block: Cell) {
        self.roads.prefetch_block(block);
    }

    /// Starts to fetch what [`Self::follow`] will read.
    pub fn prefetch_links(&self, block: Cell) {
        let times = self.prices.of(block);
        self.labels.prefetch_stops(times.stops.clone());
        self.labels.prefetch_improved(times.stops.clone());
        prefetch(times.onward);
        prefetch(times.by_branch);
        if let Some(limits) = self.steps.rule.limits().layer() {
            limits.prefetch_block(corner_of(block));
            prefetch(&self.roads.stops().places[times.stops.clone()]);
        }
        self.roads.prefetch_branches(times.stops, times.branches);
    }

    /// Starts to fetch what [`Self::leave`] and [`Self::enter`] will read.
    #[inline(always)]
    pub fn prefetch_changes(&self, block: Cell) {
        let times = self.prices.of(block);
        prefetch(&self.roads.stops().places[times.stops.clone()]);
        prefetch(times.to_ground);
        self.labels.prefetch_stops(times.stops);
    }

    #[inline(always)]
    fn label(&self, stop: usize) -> f64 {
        self.labels.of(Node::Stop(stop))
    }
}
