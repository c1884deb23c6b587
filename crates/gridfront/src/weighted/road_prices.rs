//! The times of all the steps that a road is part of.
//!
//! A block is taken several times, so these are worked out before the search, in straight passes
//! through memory.

use fearless_simd::{Level, dispatch};

use super::steps::Timing;
use crate::model::float::select;
use crate::model::memory::zeros;
use crate::model::threads::{CHUNK, each_chunk};
use crate::model::{Link, Point};
use crate::{Error, Roads, Terrain, check_memory, map_on_threads};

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

/// Whether a step exists, its link and its ends. An `Option` would cost a branch for each.
type Step = (bool, Link, [Point; 2]);

impl RoadPrices {
    pub fn new(roads: &Roads, timing: Timing, level: Level) -> Result<Self, Error> {
        let (stops, branches) = (roads.stops().len(), roads.all_branches().len());
        let ways = if timing.is_directed() { 2 } else { 1 };
        check_memory::<f64>(ways * (2 * stops + branches))?;
        Ok(Self {
            along: Times::new(timing, level, stops, |at| along(roads, at)),
            change: Times::new(timing, level, stops, |at| change(roads, timing.terrain, at)),
            branches: Times::new(timing, level, branches, |at| branch(roads, at)),
        })
    }
}

#[inline(always)]
fn along(roads: &Roads, at: usize) -> Step {
    let own = &roads.stops()[at];
    (own.follows, own.along(), [point(roads, at.saturating_sub(1)), point(roads, at)])
}

#[inline(always)]
fn change(roads: &Roads, terrain: &Terrain, at: usize) -> Step {
    let own = &roads.stops()[at];
    (own.is_gate, terrain.change_at(own), [point(roads, at), Point::of_cell(own.cell())])
}

#[inline(always)]
fn branch(roads: &Roads, at: usize) -> Step {
    let own = &roads.all_branches()[at];
    let [from, to] = own.stops();
    (true, own.link, [point(roads, from), point(roads, to)])
}

#[inline(always)]
fn point(roads: &Roads, at: usize) -> Point {
    Point::of_stop(at, &roads.stops()[at])
}

impl Times {
    /// Of the `step` for each number below `count`.
    fn new(
        timing: Timing,
        level: Level,
        count: usize,
        step: impl Fn(usize) -> Step + Sync,
    ) -> Self {
        let Timing { terrain, rounding, .. } = timing;
        let (mut onward, mut back) = (zeros(count), timing.is_directed().then(|| zeros(count)));
        if let Some(back) = &mut back {
            let chunks = onward.chunks_mut(CHUNK).zip(back.chunks_mut(CHUNK)).enumerate();
            map_on_threads(terrain.threads, chunks, |(chunk, (onward, back))| {
                let times = (chunk * CHUNK..).zip(onward.iter_mut().zip(back));
                dispatch!(level, _ => for (at, (onward, back)) in times {
                    [*onward, *back] = match step(at) {
                        (true, link, [from, to]) => timing.of_link(link, from, to),
                        _ => [f64::NAN; 2],
                    };
                })
            });
        } else {
            // The same times as `of_link` gives, in loops that have no branches.
            each_chunk(terrain.threads, &mut onward, |first, times| {
                dispatch!(level, _ => {
                    for (at, time) in (first..).zip(&mut *times) {
                        let (exists, link, [from, to]) = step(at);
                        *time = select(exists, terrain.distance(from, to) * link.pace, f64::NAN);
                    }
                    times.iter_mut().for_each(|time| *time = rounding.up(*time));
                })
            });
        }
        Self { onward, back }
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
