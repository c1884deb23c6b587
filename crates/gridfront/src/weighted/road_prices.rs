//! The times of all the steps that a road is part of.
//!
//! A block is taken several times, so these are kept. They are worked out for a strip of blocks when
//! the search first reaches it, so that a short search prices little and a long one reads straight on.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use fearless_simd::{Level, dispatch};
use prefetch_index::prefetch_index;

use super::steps::Timing;
use crate::model::block::blocks_in;
use crate::model::memory::zeros;
use crate::model::stops::{Stop, Stops};
use crate::model::threads::lock;
use crate::model::{Branch, Link, Point};
use crate::{Cell, Error, Roads, Size, StepLengths, check_memory};

pub(super) struct RoadPrices<'s> {
    pub roads: &'s Roads,
    timing: Timing<'s>,
    level: Level,
    blocks: Size,
    /// The number of a block, shifted by this, is that of its strip. Dividing would be slow.
    strip_shift: u32,
    strips: Vec<OnceLock<RoadTimes<'s>>>,
    /// What is still unused of [`room_for_prices`].
    room: Mutex<&'s mut [f64]>,
}

/// The steps from the stops of some blocks, with NaN where there is no such step.
pub(super) struct RoadTimes<'s> {
    /// The numbers of those stops and their branches. Times are counted from the first of each.
    pub stops: Range<usize>,
    pub branches: Range<usize>,
    /// From each stop but the last to the next, and back.
    pub onward: &'s [f64],
    pub back: &'s [f64],
    pub to_ground: &'s [f64],
    pub from_ground: &'s [f64],
    pub by_branch: &'s [f64],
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
        let strip_shift = if timing.is_directed() { 2 } else { 7 };
        let blocks = blocks_in(timing.terrain.size());
        let count = blocks.count().div_ceil(1 << strip_shift);
        let strips = std::iter::repeat_with(OnceLock::new).take(count).collect();
        Self { roads, timing, level, blocks, strip_shift, strips, room: Mutex::new(room) }
    }

    #[inline(always)]
    pub fn of(&self, block: Cell) -> RoadTimes<'s> {
        let block = self.blocks.index(block);
        let strip = block >> self.strip_shift;
        let price = || dispatch!(self.level, _ => self.price_strip(strip));
        self.strips[strip].get_or_init(price).narrowed(self.roads.in_blocks(block..block + 1))
    }

    #[inline(always)]
    fn price_strip(&self, strip: usize) -> RoadTimes<'s> {
        let (terrain, first) = (self.timing.terrain, strip << self.strip_shift);
        let end = self.blocks.count().min((strip + 1) << self.strip_shift);
        let (all, [stops, branches]) = (self.roads.stops(), self.roads.in_blocks(first..end));
        let own_branches = &self.roads.branches()[branches.clone()];
        // Some branches end in other strips.
        own_branches.iter().for_each(|own| prefetch_index(&all.positions, own.stops()[1]));

        let own = all.numbered(stops.clone());
        let later = all.numbered(stops.end.min(stops.start + 1)..stops.end);
        let [onward, back] = self.price(own.clone().zip(later).map(step_to_next));
        let at_road_pace = |gate: &Stop| Link::change(gate.pace, f64::INFINITY);
        // Looking up the ground is slow, and needless where none of it is faster than a road.
        let [to_ground, from_ground] = match self.roads.paces.greatest <= terrain.pace.least() {
            true => self.price(own.map(|own| step_to_ground(own, at_road_pace(&own.1)))),
            false => self.price(own.map(|own| step_to_ground(own, terrain.change_at(&own.1)))),
        };
        let [by_branch, _] = self.price(own_branches.iter().map(|own| step_by_branch(all, own)));
        RoadTimes { stops, branches, onward, back, to_ground, from_ground, by_branch }
    }

    /// The times of the `steps`, there and back.
    #[inline(always)]
    fn price(&self, steps: impl ExactSizeIterator<Item = Step>) -> [&'s [f64]; 2] {
        let (timing, there) = (self.timing, self.take_room(steps.len()));
        if timing.is_directed() {
            let back = self.take_room(steps.len());
            for (step, (there, back)) in steps.zip(there.iter_mut().zip(&mut *back)) {
                [*there, *back] = match step {
                    (true, link, [from, to]) => timing.of_link(link, from, to),
                    _ => [f64::NAN; 2],
                };
            }
            return [there, back];
        }
        let spacing = &timing.terrain.spacing;
        match spacing.halves_everywhere() {
            Some(halves) => self.price_undirected(steps, there, |_| halves),
            None => self.price_undirected(steps, there, |cells| spacing.halves_between(cells)),
        }
        [there; 2]
    }

    /// What `of_link` gives with no slope, to the bit, in a loop that vectorises.
    #[inline(always)]
    fn price_undirected(
        &self,
        steps: impl Iterator<Item = Step>,
        times: &mut [f64],
        halves: impl Fn([Cell; 2]) -> StepLengths,
    ) {
        let rounding = self.timing.rounding;
        for ((exists, link, [from, to]), time) in steps.zip(times) {
            let (a, b) = (from.position, to.position);
            let length = 2.0 * halves([from.cell, to.cell]).length(b.0 - a.0, b.1 - a.1);
            *time = rounding.up(length * link.pace) + if exists { 0.0 } else { f64::NAN };
        }
    }

    fn take_room(&self, count: usize) -> &'s mut [f64] {
        lock(&self.room).split_off_mut(..count).expect("there is room for every step")
    }
}

impl RoadTimes<'_> {
    /// Those of some of its `stops` and `branches`.
    #[inline(always)]
    fn narrowed(&self, [stops, branches]: [Range<usize>; 2]) -> Self {
        let own = stops.start - self.stops.start..stops.end - self.stops.start;
        let between = own.start..own.end.saturating_sub(1);
        Self {
            onward: self.onward.get(between.clone()).unwrap_or_default(),
            back: self.back.get(between).unwrap_or_default(),
            to_ground: &self.to_ground[own.clone()],
            from_ground: &self.from_ground[own],
            by_branch: &self.by_branch[branches.start - self.branches.start..][..branches.len()],
            stops,
            branches,
        }
    }
}

#[inline(always)]
fn step_to_next(((number, own), (_, next)): ((usize, Stop), (usize, Stop))) -> Step {
    let ends = [Point::of_stop(number, own.at), Point::of_stop(number + 1, next.at)];
    (next.follows, Link::along(next.pace), ends)
}

#[inline(always)]
fn step_to_ground((number, own): (usize, Stop), link: Link) -> Step {
    let ends = [Point::of_stop(number, own.at), Point::under_stop(own.at)];
    (own.is_gate, link, ends)
}

#[inline(always)]
fn step_by_branch(stops: &Stops, own: &Branch) -> Step {
    let ([from, to], point) = (own.stops(), |stop| Point::of_stop(stop, stops.positions[stop]));
    (true, own.link, [point(from), point(to)])
}
