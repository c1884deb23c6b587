//! Which cells a shape covers, once a [`Placing`](super::Placing) has put it on a grid.

use gridfront::{Cell, Size};

use super::Shape;
use super::shape::{crossing, sides};
use crate::crs::Xy;
use crate::raster::cell_at;

impl Shape {
    /// Calls `visit` with each cell that it covers, perhaps more than once.
    ///
    /// A line covers every cell that it passes through, each beside the one before, so that it
    /// stays connected under any moves. A polygon covers the cells whose centres are in it, or if
    /// there are none, those that its outline passes through.
    pub fn burn(&self, size: Size, visit: &mut impl FnMut(Cell)) {
        match self {
            Self::Point(point) => cell_at(size, *point).into_iter().for_each(visit),
            Self::Parts(parts) => parts.iter().for_each(|part| part.burn(size, visit)),
            Self::Polygon(rings) if fill(rings, size, visit) => {}
            _ => self.segments(size).for_each(|segment| trace(segment, size, visit)),
        }
    }

    /// The straight pieces of its lines and outlines, as far as they are on the grid.
    pub fn segments(&self, size: Size) -> impl Iterator<Item = [Xy; 2]> {
        self.edges().filter_map(move |edge| clip(edge, size))
    }
}

/// Liang and Barsky's clipping. An end that is inside is kept to the bit, so that lines still meet.
fn clip([from, to]: [Xy; 2], size: Size) -> Option<[Xy; 2]> {
    let (cols, rows) = (size.cols() as f64, size.rows() as f64);
    let (right, down) = (to.0 - from.0, to.1 - from.1);
    let (mut enters, mut leaves) = (0.0f64, 1.0f64);
    for (start, run, end) in [(from.0, right, cols), (from.1, down, rows)] {
        if run != 0.0 {
            let (a, b) = (-start / run, (end - start) / run);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if !(0.0..=end).contains(&start) {
            return None;
        }
    }
    let at = |share: f64| {
        let (x, y) =
            if share == 1.0 { to } else { (from.0 + share * right, from.1 + share * down) };
        (x.clamp(0.0, cols), y.clamp(0.0, rows))
    };
    (enters <= leaves && (right + down).is_finite()).then(|| [at(enters), at(leaves)])
}

/// Steps over whichever border between cells the segment meets next.
fn trace([from, to]: [Xy; 2], size: Size, visit: &mut impl FnMut(Cell)) {
    let Some((mut cell, last)) = cell_at(size, from).zip(cell_at(size, to)) else {
        return;
    };
    let share_to_leave = |index: usize, goal: usize, from: f64, to: f64| match goal {
        _ if goal == index => f64::INFINITY,
        _ => ((index + usize::from(goal > index)) as f64 - from) / (to - from),
    };
    let toward = |index: usize, goal: usize| if goal > index { index + 1 } else { index - 1 };
    visit(cell);
    while cell != last {
        let sideways = share_to_leave(cell.col, last.col, from.0, to.0);
        if sideways < share_to_leave(cell.row, last.row, from.1, to.1) {
            cell.col = toward(cell.col, last.col);
        } else {
            cell.row = toward(cell.row, last.row);
        }
        visit(cell);
    }
}

/// Fills between every other pair of crossings of each row. Returns whether that was any cell.
fn fill(rings: &[Vec<Xy>], size: Size, visit: &mut impl FnMut(Cell)) -> bool {
    let first_centre_from = |at: f64, count: usize| ((at - 0.5).ceil() as usize).min(count);
    let mut crossings = Vec::new();
    for edge @ [from, to] in rings.iter().flat_map(|ring| sides(ring)) {
        let [top, bottom] =
            [from.1.min(to.1), from.1.max(to.1)].map(|y| first_centre_from(y, size.rows()));
        crossings.extend((top..bottom).filter_map(|row| {
            Some((row, first_centre_from(crossing(edge, row as f64 + 0.5)?, size.cols())))
        }));
    }
    crossings.sort_unstable();
    let spans = crossings.as_chunks().0;
    for &[(row, first), (_, end)] in spans {
        (first..end).for_each(|col| visit(Cell::new(row, col)));
    }
    spans.iter().any(|[first, end]| first < end)
}
