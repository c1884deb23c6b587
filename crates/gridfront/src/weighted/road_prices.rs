//! The times of all the steps that a road is part of.
//!
//! A block is taken several times, so these are kept. They are worked out for a strip of blocks when
//! the search first reaches it, so that a short search prices little and a long one reads straight on.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;

use super::steps::Timing;
use crate::model::block::blocks_in;
use crate::model::float::select;
use crate::model::memory::zeros;
use crate::model::{Link, Node, Point};
use crate::{Cell, Error, Roads, Terrain, check_memory};

pub(super) struct RoadPrices<'s> {
    pub roads: &'s Roads,
    timing: Timing<'s>,
    level: Level,
    blocks_per_strip: usize,
    strips: Vec<OnceLock<RoadTimes<'s>>>,
    /// What is still unused of [`room_for_prices`].
    room: Mutex<&'s mut [f64]>,
}

/// The steps from the stops of some blocks, with NaN where there is no such step.
pub(super) struct RoadTimes<'s> {
    /// The numbers of those stops. Their times are counted from the first.
    pub stops: Range<usize>,
    pub from_previous: &'s [f64],
    pub to_previous: &'s [f64],
    pub to_ground: &'s [f64],
    pub from_ground: &'s [f64],
    /// Of the whole strip.
    by_branch: &'s [f64],
    first_branch: usize,
}

/// Whether a step exists, its link and its ends. An `Option` would cost a branch for each.
type Step = (bool, Link, [Point; 2]);

/// One allocation for all the strips, since many small ones would not get huge pages.
pub(super) fn room_for_prices(timing: Timing) -> Result<Vec<f64>, Error> {
    let steps = |roads: &Roads| 2 * roads.stops().len() + roads.branches().len();
    let ways = if timing.is_directed() { 2 } else { 1 };
    let count = ways * timing.terrain.roads.as_deref().map_or(0, steps);
    check_memory::<f64>(count).map(|()| zeros(count))
}

impl<'s> RoadPrices<'s> {
    pub fn new(roads: &'s Roads, timing: Timing<'s>, level: Level, room: &'s mut [f64]) -> Self {
        // Long strips read memory faster. Directed steps take so long to price that it is better to
        // price few in vain.
        let blocks_per_strip = if timing.is_directed() { 4 } else { 128 };
        let count = blocks_in(timing.terrain.size()).count().div_ceil(blocks_per_strip);
        let strips = std::iter::repeat_with(OnceLock::new).take(count).collect();
        Self { roads, timing, level, blocks_per_strip, strips, room: Mutex::new(room) }
    }

    #[inline(always)]
    pub fn of(&self, block: Cell) -> RoadTimes<'s> {
        let block = blocks_in(self.timing.terrain.size()).index(block);
        let strip = block / self.blocks_per_strip;
        let times = self.strips[strip].get_or_init(|| self.price_strip(strip));
        times.narrowed(self.roads.stops_in(block..block + 1))
    }

    fn price_strip(&self, strip: usize) -> RoadTimes<'s> {
        let (roads, terrain, first) =
            (self.roads, self.timing.terrain, strip * self.blocks_per_strip);
        let end = blocks_in(terrain.size()).count().min(first + self.blocks_per_strip);
        let stops = roads.stops_in(first..end);
        let branches = roads.branches_from(stops.clone());
        // Some branches end in other strips.
        for branch in &roads.branches()[branches.clone()] {
            prefetch_index(roads.stops(), branch.stops()[1]);
        }
        let [from_previous, to_previous] = dispatch!(self.level, _ => {
            self.price(stops.clone(), |at| step_from_previous(terrain, at))
        });
        let [to_ground, from_ground] = dispatch!(self.level, _ => {
            self.price(stops.clone(), |at| step_to_ground(terrain, at))
        });
        let [by_branch, _] = dispatch!(self.level, _ => {
            self.price(branches.clone(), |at| step_by_branch(roads, terrain, at))
        });
        let first_branch = branches.start;
        RoadTimes {
            stops,
            from_previous,
            to_previous,
            to_ground,
            from_ground,
            by_branch,
            first_branch,
        }
    }

    /// The times of the `step` for each of these `numbers`, there and back.
    #[inline(always)]
    fn price(&self, numbers: Range<usize>, step: impl Fn(usize) -> Step) -> [&'s [f64]; 2] {
        let (timing, there) = (self.timing, self.take_room(numbers.len()));
        if timing.is_directed() {
            let back = self.take_room(numbers.len());
            for (at, (there, back)) in numbers.zip(there.iter_mut().zip(&mut *back)) {
                [*there, *back] = match step(at) {
                    (true, link, [from, to]) => timing.of_link(link, from, to),
                    _ => [f64::NAN; 2],
                };
            }
            return [there, back];
        }
        // What `of_link` gives, to the bit, in loops that have no branches.
        for (at, time) in numbers.zip(&mut *there) {
            let (exists, link, [from, to]) = step(at);
            *time = select(exists, timing.terrain.distance(from, to) * link.pace, f64::NAN);
        }
        there.iter_mut().for_each(|time| *time = timing.rounding.up(*time));
        [there; 2]
    }

    fn take_room(&self, count: usize) -> &'s mut [f64] {
        let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
        room.split_off_mut(..count).expect("there is room for every step")
    }
}

impl RoadTimes<'_> {
    /// Those of the branches with these `numbers`.
    #[inline(always)]
    pub fn by_branch(&self, numbers: Range<usize>) -> &[f64] {
        &self.by_branch[numbers.start - self.first_branch..numbers.end - self.first_branch]
    }

    /// Those of some of its `stops`.
    #[inline(always)]
    fn narrowed(&self, stops: Range<usize>) -> Self {
        let own = stops.start - self.stops.start..stops.end - self.stops.start;
        Self {
            from_previous: &self.from_previous[own.clone()],
            to_previous: &self.to_previous[own.clone()],
            to_ground: &self.to_ground[own.clone()],
            from_ground: &self.from_ground[own],
            stops,
            ..*self
        }
    }
}

#[inline(always)]
fn step_from_previous(terrain: &Terrain, at: usize) -> Step {
    let (own, previous) = (&terrain.stops()[at], Node::Stop(at.saturating_sub(1)));
    (own.follows, own.along(), [terrain.point(previous), Point::of_stop(at, own)])
}

#[inline(always)]
fn step_to_ground(terrain: &Terrain, at: usize) -> Step {
    let own = &terrain.stops()[at];
    (own.is_gate, terrain.change_at(own), [Point::of_stop(at, own), Point::of_cell(own.cell())])
}

#[inline(always)]
fn step_by_branch(roads: &Roads, terrain: &Terrain, at: usize) -> Step {
    let own = &roads.branches()[at];
    let [from, to] = own.stops();
    (true, own.link, [terrain.point(Node::Stop(from)), terrain.point(Node::Stop(to))])
}
