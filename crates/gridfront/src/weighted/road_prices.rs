//! The times of all the steps that a road is part of.
//!
//! A block is taken several times, so these are worked out before the search, in straight passes
//! through memory.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::steps::Timing;
use crate::model::float::select;
use crate::model::memory::zeros;
use crate::model::{Link, Point};
use crate::{Error, Roads, Terrain, check_memory, map_on_threads};

/// So few that they stay in the cache from one kind of step to the next.
const STOPS_PER_PART: usize = 1 << 12;

pub(super) struct RoadPrices {
    /// For each stop, from the one before it.
    pub along: Times,
    /// For each stop, to the ground of its cell.
    pub change: Times,
    pub branches: Times,
}

/// Those of one kind of step, with NaN where there is no such step.
pub(super) struct Times {
    onward: Vec<f64>,
    /// Only if they can differ.
    back: Option<Vec<f64>>,
}

/// The times of the steps from number `first` on.
struct Part<'t> {
    first: usize,
    onward: &'t mut [f64],
    back: Option<&'t mut [f64]>,
}

/// Whether a step exists, its link and its ends. An `Option` would cost a branch for each.
type Step = (bool, Link, [Point; 2]);

impl RoadPrices {
    pub fn new(roads: &Roads, timing: Timing, level: Level) -> Result<Self, Error> {
        let (stops, branches) = (roads.stops().len(), roads.all_branches().len());
        let ways = if timing.is_directed() { 2 } else { 1 };
        check_memory::<f64>(ways * (2 * stops + branches))?;
        let [mut along, mut change, mut branches] =
            [stops, stops, branches].map(|count| Times::new(count, timing));
        let spans =
            || (0..stops).step_by(STOPS_PER_PART).map(|at| at..stops.min(at + STOPS_PER_PART));
        let parts = along.parts(spans()).zip(change.parts(spans()));
        let parts = parts.zip(branches.parts(spans().map(|stops| roads.branches_of(stops))));
        map_on_threads(timing.terrain.threads, parts, |((along, change), branches)| {
            dispatch!(level, _ => along.price(timing, |at| step_along(roads, at)));
            dispatch!(level, _ => change.price(timing, |at| step_off(roads, timing.terrain, at)));
            dispatch!(level, _ => branches.price(timing, |at| step_by_branch(roads, at)));
        });
        Ok(Self { along, change, branches })
    }
}

#[inline(always)]
fn step_along(roads: &Roads, at: usize) -> Step {
    let own = &roads.stops()[at];
    (own.follows, own.along(), [point(roads, at.saturating_sub(1)), point(roads, at)])
}

#[inline(always)]
fn step_off(roads: &Roads, terrain: &Terrain, at: usize) -> Step {
    let own = &roads.stops()[at];
    (own.is_gate, terrain.change_at(own), [point(roads, at), Point::of_cell(own.cell())])
}

#[inline(always)]
fn step_by_branch(roads: &Roads, at: usize) -> Step {
    let own = &roads.all_branches()[at];
    let [from, to] = own.stops();
    (true, own.link, [point(roads, from), point(roads, to)])
}

#[inline(always)]
fn point(roads: &Roads, at: usize) -> Point {
    Point::of_stop(at, &roads.stops()[at])
}

impl Times {
    fn new(count: usize, timing: Timing) -> Self {
        Self { onward: zeros(count), back: timing.is_directed().then(|| zeros(count)) }
    }

    /// The `spans` follow each other from 0 on.
    fn parts(
        &mut self,
        spans: impl ExactSizeIterator<Item = Range<usize>>,
    ) -> impl ExactSizeIterator<Item = Part<'_>> {
        let (mut onward, mut back) = (&mut self.onward[..], self.back.as_deref_mut());
        spans.map(move |span| Part {
            first: span.start,
            onward: onward.split_off_mut(..span.len()).expect("there is a time for each step"),
            back: back.as_mut().and_then(|back| back.split_off_mut(..span.len())),
        })
    }

    #[inline(always)]
    pub fn onward(&self) -> &[f64] {
        &self.onward
    }

    #[inline(always)]
    pub fn back(&self) -> &[f64] {
        self.back.as_ref().unwrap_or(&self.onward)
    }
}

impl Part<'_> {
    #[inline(always)]
    fn price(self, timing: Timing, step: impl Fn(usize) -> Step) {
        let Self { first, onward, back } = self;
        if let Some(back) = back {
            for (at, (onward, back)) in (first..).zip(onward.iter_mut().zip(back)) {
                [*onward, *back] = match step(at) {
                    (true, link, [from, to]) => timing.of_link(link, from, to),
                    _ => [f64::NAN; 2],
                };
            }
        } else {
            // The same times as `of_link` gives, in loops that have no branches.
            for (at, time) in (first..).zip(&mut *onward) {
                let (exists, link, [from, to]) = step(at);
                *time = select(exists, timing.terrain.distance(from, to) * link.pace, f64::NAN);
            }
            onward.iter_mut().for_each(|time| *time = timing.rounding.up(*time));
        }
    }
}
