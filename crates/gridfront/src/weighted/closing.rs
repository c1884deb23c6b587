use std::borrow::Cow;

use super::clock::Clock;
use super::greater;
use crate::model::neighbours::DIRECTIONS;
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

    pub fn at(&self, cell: Cell) -> f64 {
        let grace = if self.exits.contains(cell) { self.grace } else { 0.0 };
        self.of_front_time(self.front.get(cell) + grace)
    }

    /// When each neighbour of `cell` closes.
    #[inline(always)]
    pub(super) fn around(&self, cell: Cell) -> [f64; 8] {
        if self.grace > 0.0 {
            return self.around_with_grace(cell);
        }
        let mut times = self.front.around(cell);
        times.iter_mut().for_each(|time| *time = self.of_front_time(*time));
        times
    }

    #[cold]
    fn around_with_grace(&self, cell: Cell) -> [f64; 8] {
        let on_grid = |cell| self.front.size().contains(cell);
        DIRECTIONS
            .map(|step| cell.moved(step))
            .map(|cell| if on_grid(cell) { self.at(cell) } else { f64::INFINITY })
    }

    #[inline(always)]
    pub(super) fn prefetch_around(&self, cell: Cell) {
        self.front.prefetch_around(cell);
    }

    #[inline(always)]
    fn of_front_time(&self, time: f64) -> f64 {
        let closes = self.clock.down(greater(time - self.margin, -Front::NEVER));
        if time < Front::NEVER { closes } else { f64::INFINITY }
    }

    /// The one of `cells` that closes first, and when.
    pub fn first_of(&self, cells: impl IntoIterator<Item = Cell>) -> Option<(Cell, f64)> {
        cells.into_iter().map(|cell| (cell, self.at(cell))).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
