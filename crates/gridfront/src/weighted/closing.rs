use std::borrow::Cow;

use super::clock::Clock;
use crate::{Cell, Error, Front, Hazard, Layer, Mask};

/// When each cell closes to a traveller: the front's time after margin and grace, on the tick.
pub(crate) struct Closing<'h> {
    pub clock: Clock,
    pub exits: Cow<'h, Mask>,
    front: Layer<'h>,
    margin: f64,
    grace: f64,
}

impl<'h> Closing<'h> {
    pub fn new(hazard: &'h Hazard) -> Result<Self, Error> {
        Ok(Self {
            clock: Clock::new(hazard.terrain()),
            exits: hazard.last_cells(),
            front: hazard.front_times()?.view(),
            margin: hazard.margin(),
            grace: hazard.grace(),
        })
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> f64 {
        let mut time = self.front.at(self.front.size().index(cell));
        if self.grace > 0.0 && self.exits.contains(cell) {
            time += self.grace;
        }
        if time < Front::NEVER {
            self.clock.down((time - self.margin).max(-Front::NEVER))
        } else {
            f64::INFINITY
        }
    }

    /// When the first of the cells beside a step closes.
    #[inline]
    pub fn beside(&self, sides: Option<[Cell; 2]>) -> f64 {
        sides.map_or(f64::INFINITY, |[a, b]| self.at(a).min(self.at(b)))
    }

    /// The one of `cells` that closes first, and when.
    pub fn first_of(&self, cells: impl IntoIterator<Item = Cell>) -> Option<(Cell, f64)> {
        cells.into_iter().map(|cell| (cell, self.at(cell))).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
