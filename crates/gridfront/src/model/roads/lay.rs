//! From the segments of a run to its stops.

use super::runs::Run;
use super::{Segment, Stop};
use crate::model::block::home_of;
use crate::model::float::{greater, lesser};
use crate::model::position::crossings_from;
use crate::{Cell, Mask, Position, Size};

/// A segment that is in a cell for less than this share of it only touches a corner.
const TOUCH: f64 = 1e-9;

/// Where the roads go.
pub(super) struct Layout<'l> {
    pub size: Size,
    pub segments: &'l [Segment],
    pub barred: Option<&'l Mask>,
}

/// A road that is being laid.
struct Road<'r> {
    stops: &'r mut Vec<Stop>,
    barred: Option<&'r Mask>,
    /// Whether it leads on from the last stop.
    is_unbroken: bool,
}

impl Layout<'_> {
    /// Adds the stops of `run`. In each cell that a segment crosses, its stop is as near to the centre
    /// as it gets. The first stop `follows` if its road comes from another block. Returns whether a
    /// road leads on from the last into another.
    pub fn lay(&self, run: &Run, stops: &mut Vec<Stop>) -> bool {
        let Self { size, segments, barred } = *self;
        let block = home_of(size, run.cell);
        let is_outside = |cell| home_of(size, cell) != block;
        let mut road = Road { stops, barred, is_unbroken: false };
        let mut entry = Some((run.cell, run.enters));
        for &Segment { ends: ends @ [from, to], pace } in &segments[run.segment..] {
            let [first, last] = ends.map(|end| size.cell_at(end).expect("it was checked"));
            let start @ (start_cell, _) = entry.take().unwrap_or((first, 0.0));
            if start_cell != first {
                road.is_unbroken = true;
            } else if !road.leads_on(from, pace) {
                if is_outside(first) {
                    break;
                }
                road.is_unbroken = false;
                road.add(Stop::end(first, from, pace));
            }
            let (right, down, leaves_block) = (to.0 - from.0, to.1 - from.1, is_outside(last));
            let square = right * right + down * down;
            for (cell, [enters, leaves]) in crossings_from(ends, start, last) {
                if leaves_block && is_outside(cell) {
                    return road.is_unbroken;
                }
                let (x, y) = cell.centre();
                let nearest = ((x - from.0) * right + (y - from.1) * down) / square;
                let share = lesser(greater(nearest, enters), leaves);
                if !(cell == first && share == 0.0 || cell == last && share == 1.0) {
                    let is_crossed = (leaves - enters).powi(2) * square > TOUCH * TOUCH;
                    let at = (from.0 + share * right, from.1 + share * down);
                    let is_gate = is_crossed || cell == first || cell == last;
                    road.add(Stop { is_gate, is_end: false, ..Stop::end(cell, at, pace) });
                }
            }
            road.add(Stop::end(last, to, pace));
        }
        false
    }
}

impl Road<'_> {
    /// Whether a segment of this `pace` that starts `at` a position continues it.
    #[inline(always)]
    fn leads_on(&self, at: Position, pace: f64) -> bool {
        self.is_unbroken && self.stops.last().is_some_and(|stop| stop.at == at && stop.pace == pace)
    }

    #[inline(always)]
    fn add(&mut self, stop: Stop) {
        let is_open = self.barred.is_none_or(|barred| !barred.contains(stop.cell()));
        let follows = std::mem::replace(&mut self.is_unbroken, is_open);
        if is_open {
            self.stops.push(Stop { follows, ..stop });
        }
    }
}

impl Stop {
    fn end(cell: Cell, at: Position, pace: f64) -> Self {
        let (row, col) = (cell.row as u32, cell.col as u32);
        Self { at, pace, row, col, is_gate: true, is_end: true, follows: false }
    }
}
