//! The engine that gives every cell a number, on any terrain.
//!
//! All the verbs are one best-first [`Search`], each with its own [`Rule`] for a step.

mod agenda;
mod clock;
mod closing;

mod rule;
mod search;
mod steps;
mod sweep;

pub(crate) use clock::Clock;
pub(crate) use closing::Closing;

pub(crate) use rule::{Limits, Rule, Travel};
pub(crate) use search::Search;
pub(crate) use steps::Steps;

use crate::{Cell, Moves};

/// The two cells beside the step from `from` to `to`, if `moves` makes it depend on them.
pub(crate) fn sides(moves: Moves, from: Cell, to: Cell) -> Option<[Cell; 2]> {
    let diagonal = from.row != to.row && from.col != to.col;
    (diagonal && moves == Moves::Eight)
        .then_some([Cell::new(from.row, to.col), Cell::new(to.row, from.col)])
}

/// `f64::max` and `min` take several instructions over their care for NaN. These take one, and
/// give `b` if either is NaN.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
