//! Points between the centres of cells, and straight lines over them.

use super::float::lesser;
use crate::{Cell, Error, Layer, Size};

/// Columns and rows from the top left corner of a grid. The first cell's centre is `(0.5, 0.5)`.
pub type Position = (f64, f64);

impl Cell {
    /// Its middle.
    #[inline]
    pub fn centre(self) -> Position {
        (coordinate(self.col) + 0.5, coordinate(self.row) + 0.5)
    }
}

impl Size {
    /// The cell that holds a position. The grid's own edge counts as inside.
    #[inline]
    pub fn cell_at(self, (x, y): Position) -> Option<Cell> {
        let index = |at: f64, count: usize| {
            (0.0..=coordinate(count)).contains(&at).then(|| (at as u32 as usize).min(count - 1))
        };
        Some(Cell::new(index(y, self.rows())?, index(x, self.cols())?))
    }

    /// The cells on a straight line, each beside the one before, with the shares of the line at
    /// which it enters and leaves them. There are none unless both ends are on the grid.
    #[inline]
    pub fn crossings(self, ends: [Position; 2]) -> impl Iterator<Item = (Cell, [f64; 2])> {
        let cells = self.cell_at(ends[0]).zip(self.cell_at(ends[1]));
        cells.into_iter().flat_map(move |(first, last)| crossings_from(ends, (first, 0.0), last))
    }

    #[inline]
    pub(crate) fn check_position(self, position: Position) -> Result<Cell, Error> {
        self.cell_at(position).ok_or(Error::PositionOutside { position, size: self })
    }
}

/// The [`Size::crossings`] from a `cell` that the line `enters` at that share, up to its `last`.
///
/// This is Amanatides and Woo's traversal: it steps over whichever border comes next.
#[inline(always)]
pub(crate) fn crossings_from(
    [from, to]: [Position; 2],
    (mut cell, mut enters): (Cell, f64),
    last: Cell,
) -> impl Iterator<Item = (Cell, [f64; 2])> {
    let share_to_leave = |index: usize, goal: usize, from: f64, to: f64| match goal {
        _ if goal == index => f64::INFINITY,
        _ => (coordinate(index + usize::from(goal > index)) - from) / (to - from),
    };
    let toward = |index: usize, goal: usize| goal.cmp(&index) as isize;
    (0..cell.steps_to(last) + 1).map(move |_| {
        let sideways = share_to_leave(cell.col, last.col, from.0, to.0);
        let upright = share_to_leave(cell.row, last.row, from.1, to.1);
        let step = match sideways < upright {
            true => (0, toward(cell.col, last.col)),
            false => (toward(cell.row, last.row), 0),
        };
        let leaves = lesser(lesser(sideways, upright), 1.0);
        let crossing = (cell, [enters, leaves]);
        (cell, enters) = (cell.moved(step), leaves);
        crossing
    })
}

/// A signed number converts in one instruction, and an unsigned one in six.
#[inline(always)]
fn coordinate(index: usize) -> f64 {
    index as i64 as f64
}

impl Layer<'_> {
    /// Bilinear between the centres of the cells that have a finite value. NaN if none around has one.
    pub fn interpolate(&self, (x, y): Position) -> f64 {
        let size = self.size();
        let around = |at: f64, count: usize| {
            let at = (at - 0.5).clamp(0.0, (count - 1) as f64);
            let (low, share) = (at as usize, at - (at as usize) as f64);
            [(low, 1.0 - share), ((low + 1).min(count - 1), share)]
        };
        let (mut sum, mut weights) = (0.0, 0.0);
        for (row, down) in around(y, size.rows()) {
            for (col, across) in around(x, size.cols()) {
                let value = self.get(Cell::new(row, col));
                if value.is_finite() {
                    (sum, weights) = (sum + down * across * value, weights + down * across);
                }
            }
        }
        sum / weights
    }
}
