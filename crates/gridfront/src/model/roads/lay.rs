//! From segments to stops, in the order of the segments.

use std::ops::Range;

use super::{Segment, Stop};
use crate::model::block::{blocks_in, home_of};
use crate::model::memory::room_for;
use crate::{Cell, Mask, Position, Size};

/// A segment that is in a cell for less than this share of it only touches a corner.
const TOUCH: f64 = 1e-9;

/// Roads that are laid, but not yet joined to each other.
pub(super) struct Laid<'l> {
    pub stops: Vec<Stop>,
    /// Each stretch of stops that stays within one block, with the number of that block.
    pub runs: Vec<(usize, Range<usize>)>,
    size: Size,
    barred: Option<&'l Mask>,
    /// Whether the road that is being laid leads on from the last stop.
    is_unbroken: bool,
}

impl<'l> Laid<'l> {
    pub fn with_room(stops: usize, size: Size, barred: Option<&'l Mask>) -> Self {
        Self { stops: room_for(stops), runs: Vec::new(), size, barred, is_unbroken: false }
    }

    /// In each cell that a segment crosses, its stop is as near to the centre as it gets.
    pub fn lay(&mut self, Segment { ends: ends @ [from, to], pace }: Segment) {
        let [first, last] = ends.map(|end| self.size.cell_at(end).expect("it was checked"));
        self.is_unbroken &=
            self.stops.last().is_some_and(|stop| stop.at == from && stop.pace == pace);
        if !self.is_unbroken {
            self.add(Stop::end(first, from, pace));
        }
        let (right, down) = (to.0 - from.0, to.1 - from.1);
        let square = right * right + down * down;
        for (cell, [enters, leaves]) in self.size.crossings(ends) {
            let (x, y) = cell.centre();
            let nearest = ((x - from.0) * right + (y - from.1) * down) / square;
            let share = nearest.max(enters).min(leaves);
            if !(cell == first && share == 0.0 || cell == last && share == 1.0) {
                let is_crossed = (leaves - enters).powi(2) * square > TOUCH * TOUCH;
                let at = (from.0 + share * right, from.1 + share * down);
                let is_gate = is_crossed || cell == first || cell == last;
                self.add(Stop { is_gate, is_end: false, ..Stop::end(cell, at, pace) });
            }
        }
        self.add(Stop::end(last, to, pace));
    }

    #[inline(always)]
    fn add(&mut self, stop: Stop) {
        let (cell, number) = (stop.cell(), self.stops.len());
        let is_open = self.barred.is_none_or(|barred| !barred.contains(cell));
        let follows = std::mem::replace(&mut self.is_unbroken, is_open);
        if !is_open {
            return;
        }
        self.stops.push(Stop { follows, ..stop });
        let block = blocks_in(self.size).index(home_of(self.size, cell));
        match self.runs.last_mut() {
            Some((last, run)) if *last == block => run.end += 1,
            _ => self.runs.push((block, number..number + 1)),
        }
    }
}

impl Stop {
    fn end(cell: Cell, at: Position, pace: f64) -> Self {
        let (row, col) = (cell.row as u32, cell.col as u32);
        Self { at, pace, row, col, is_gate: true, is_end: true, follows: false }
    }
}
