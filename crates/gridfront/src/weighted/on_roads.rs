//! A worker's part on the roads: Dijkstra's algorithm on the junctions of one block.
//!
//! A stop belongs to one block. Its links end in that block or one that touches it, and no other
//! thread holds those.

use super::heap::MinHeap;
use super::labels::Labels;
use super::queue::{PendingBlock, Updates};
use super::{Rule, Steps};
use crate::model::block::home_of;
use crate::model::{Link, Node, Point};
use crate::{Cell, Roads};

pub(super) struct RoadSolver<'s, R> {
    roads: &'s Roads,
    steps: &'s Steps<'s, R>,
    labels: &'s Labels,
    /// The one that was followed last.
    block: Cell,
    queue: MinHeap,
    /// The gates of the block, each with the label that its cell was last offered from.
    gates: Vec<(usize, f64)>,
}

impl<'s, R: Rule> RoadSolver<'s, R> {
    pub fn new(roads: &'s Roads, steps: &'s Steps<'s, R>, labels: &'s Labels) -> Self {
        let (block, queue, gates) = (Cell::new(0, 0), MinHeap::default(), Vec::new());
        Self { roads, steps, labels, block, queue, gates }
    }

    /// Goes on from the improved stops of `block`. Returns how many stops it passed.
    #[inline(always)]
    pub fn follow(&mut self, block: Cell, updates: &mut impl Updates) -> usize {
        self.start(block);
        let mut count = 0;
        while let Some((label, stop)) = self.queue.pop() {
            if label != self.labels.of(Node::Stop(stop)) {
                continue;
            }
            for &(next, link) in self.roads.branches(stop) {
                let next = next as usize;
                if let Some(offer) =
                    self.improvement(link, self.point(stop), label, self.point(next))
                {
                    self.queue_stop(next, offer, updates);
                }
            }
            count += 1
                + self.walk::<false>(stop, label, updates)
                + self.walk::<true>(stop, label, updates);
        }
        count
    }

    /// Follows the road of `first` one way, and returns over how many stops. Nothing can overtake
    /// between junctions, so the stops there need no queue.
    #[inline(always)]
    fn walk<const ONWARD: bool>(
        &mut self,
        first: usize,
        mut label: f64,
        updates: &mut impl Updates,
    ) -> usize {
        let (stops, mut stop) = (self.roads.stops(), first);
        while let Some(next) = self.roads.beside(stop)[usize::from(ONWARD)]
            && let (from, to) =
                (Point::of_stop(stop, &stops[stop]), Point::of_stop(next, &stops[next]))
            && let Some(offer) = self.improvement(stops[next].along(), from, label, to)
        {
            if stops[next].is_junction || stops[if ONWARD { next } else { stop }].starts_run {
                self.queue_stop(next, offer, updates);
                break;
            }
            self.labels.set_stop(next, offer);
            (stop, label) = (next, offer);
        }
        stop.abs_diff(first)
    }

    /// Queues the improved stops of `block`, and lists its gates.
    #[inline(always)]
    fn start(&mut self, block: Cell) {
        self.block = block;
        self.gates.resize(self.roads.runs_in(block).map(|run| run.len()).sum(), (0, 0.0));
        let mut count = 0;
        for run in self.roads.runs_in(block) {
            for (stop, own) in run.clone().zip(&self.roads.stops()[run]) {
                let mut label = self.labels.of(Node::Stop(stop));
                if self.labels.take_improved(stop) {
                    self.queue.push(label, stop);
                    label = f64::INFINITY;
                }
                // No branch, since which stops are gates cannot be predicted.
                self.gates[count] = (stop, label);
                count += usize::from(own.is_gate);
            }
        }
        self.gates.truncate(count);
    }

    /// Adds to `offers` the cells that the improved gates improve, with their new labels.
    #[inline(always)]
    pub fn leave(&self, offers: &mut Vec<(Cell, f64)>) {
        let terrain = self.steps.timing.terrain;
        for &(gate, before) in &self.gates {
            let (own, label) = (&self.roads.stops()[gate], self.labels.of(Node::Stop(gate)));
            let (from, to) = (Point::of_stop(gate, own), Point::of_cell(own.cell()));
            if label < before
                && let Some(offer) = self.improvement(terrain.change_at(own), from, label, to)
            {
                offers.push((to.cell, offer));
            }
        }
    }

    /// Changes from the ground of the block to its roads, and queues the block again for them.
    #[inline(always)]
    pub fn enter(&self, updates: &mut impl Updates) {
        let terrain = self.steps.timing.terrain;
        for &(gate, _) in &self.gates {
            let own = &self.roads.stops()[gate];
            let (from, to) = (Point::of_cell(own.cell()), Point::of_stop(gate, own));
            let label = self.labels.get(from.cell);
            if label < self.labels.of(to.node)
                && let Some(offer) = self.improvement(terrain.change_at(own), from, label, to)
            {
                self.labels.improve_stop(gate, offer);
                updates.push(self.block, PendingBlock::on_roads(offer));
            }
        }
    }

    /// The label that `link` gives `to`, if that is less than its own.
    #[inline(always)]
    fn improvement(&self, link: Link, from: Point, label: f64, to: Point) -> Option<f64> {
        let known = self.labels.of(to.node);
        if label < known
            && let offer = self.steps.offer_by(link, from, label, to)
            && offer < known
        {
            return Some(offer);
        }
        None
    }

    #[inline(always)]
    fn queue_stop(&mut self, stop: usize, label: f64, updates: &mut impl Updates) {
        if self.home(stop) == self.block {
            self.labels.set_stop(stop, label);
            self.queue.push(label, stop);
        } else {
            self.labels.improve_stop(stop, label);
            updates.push(self.home(stop), PendingBlock::on_roads(label));
        }
    }

    #[inline(always)]
    fn point(&self, stop: usize) -> Point {
        Point::of_stop(stop, &self.roads.stops()[stop])
    }

    #[inline(always)]
    fn home(&self, stop: usize) -> Cell {
        home_of(self.steps.timing.terrain.size(), self.roads.stops()[stop].cell())
    }
}
