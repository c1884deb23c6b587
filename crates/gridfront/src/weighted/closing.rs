use std::borrow::Cow;
use std::collections::BTreeMap;

use super::greater;
use super::rounding::TimeRounding;
use crate::model::block::{Block, row_of};
use crate::{Cell, Error, Front, Hazard, Layer, Mask};

/// When each cell closes to a traveller: the front's time after margin and grace, on the tick.
pub(crate) struct Closing<'h> {
    pub rounding: TimeRounding,
    pub exits: Cow<'h, Mask>,
    pub(super) front: Layer<'h>,
    exit_limits: &'h BTreeMap<Cell, f64>,
    margin: f64,
    grace: f64,
}

impl<'h> Closing<'h> {
    pub fn new(hazard: &'h Hazard) -> Result<Self, Error> {
        Ok(Self {
            rounding: TimeRounding::new(hazard.terrain()),
            exits: hazard.last_cells(),
            exit_limits: &hazard.exit_limits,
            front: hazard.front_times()?.view(),
            margin: hazard.margin(),
            grace: hazard.grace(),
        })
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> f64 {
        self.of_front_time(self.front.get(cell) + self.grace_at(cell))
    }

    /// When `cell` stops serving as an exit, which may be before it closes.
    pub fn as_exit(&self, cell: Cell) -> f64 {
        let limit = self.exit_limits.get(&cell).map(|&time| self.of_front_time(time));
        self.at(cell).min(limit.unwrap_or(f64::INFINITY))
    }

    /// When each cell of the block at `corner` closes.
    #[inline(always)]
    pub(super) fn read_block(&self, corner: Cell, block: &mut Block) {
        self.front.read_block(corner, block);
        for (row, times) in (corner.row..).zip(block) {
            if self.grace > 0.0 {
                *times = row_of(|col| times[col] + self.grace_at(Cell::new(row, corner.col + col)));
            }
            *times = row_of(|col| self.of_front_time(times[col]));
        }
    }

    #[inline(always)]
    fn grace_at(&self, cell: Cell) -> f64 {
        if self.grace > 0.0 && self.exits.contains(cell) { self.grace } else { 0.0 }
    }

    #[inline(always)]
    fn of_front_time(&self, time: f64) -> f64 {
        let closes = self.rounding.down(greater(time - self.margin, -Front::NEVER));
        if time < Front::NEVER { closes } else { f64::INFINITY }
    }

    /// The one of `cells` that closes first, and when.
    pub fn first_of(&self, cells: impl IntoIterator<Item = Cell>) -> Option<(Cell, f64)> {
        cells.into_iter().map(|cell| (cell, self.at(cell))).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
