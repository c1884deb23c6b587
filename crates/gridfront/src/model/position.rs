//! Points between the centres of cells, and straight lines over them.

use crate::{Cell, Error, Layer, Size};

/// Columns and rows from the top left corner of a grid. The first cell's centre is `(0.5, 0.5)`.
pub type Position = (f64, f64);

impl Cell {
    /// Its middle.
    #[inline]
    pub fn centre(self) -> Position {
        (self.col as f64 + 0.5, self.row as f64 + 0.5)
    }
}

impl Size {
    /// The cell that holds a position. The grid's own edge counts as inside.
    #[inline]
    pub fn cell_at(self, (x, y): Position) -> Option<Cell> {
        let index = |at: f64, count: usize| {
            (0.0..=count as f64).contains(&at).then(|| (at as usize).min(count - 1))
        };
        Some(Cell::new(index(y, self.rows())?, index(x, self.cols())?))
    }

    /// The cells on a straight line, each beside the one before, with the shares of the line at
    /// which it enters and leaves them. There are none unless both ends are on the grid.
    ///
    /// This is Amanatides and Woo's traversal: it steps over whichever border comes next.
    #[inline]
    pub fn crossings(self, [from, to]: [Position; 2]) -> impl Iterator<Item = (Cell, [f64; 2])> {
        let share_to_leave = |index: usize, goal: usize, from: f64, to: f64| match goal {
            _ if goal == index => f64::INFINITY,
            _ => ((index + usize::from(goal > index)) as f64 - from) / (to - from),
        };
        let toward = |index: usize, goal: usize| if goal > index { index + 1 } else { index - 1 };
        let (mut ends, mut enters) = (self.cell_at(from).zip(self.cell_at(to)), 0.0);
        std::iter::from_fn(move || {
            let (cell, last) = ends?;
            let sideways = share_to_leave(cell.col, last.col, from.0, to.0);
            let upright = share_to_leave(cell.row, last.row, from.1, to.1);
            ends = match () {
                _ if cell == last => None,
                _ if sideways < upright => {
                    Some((Cell { col: toward(cell.col, last.col), ..cell }, last))
                }
                _ => Some((Cell { row: toward(cell.row, last.row), ..cell }, last)),
            };
            let leaves = sideways.min(upright).min(1.0);
            Some((cell, [std::mem::replace(&mut enters, leaves), leaves]))
        })
    }

    #[inline]
    pub(crate) fn check_position(self, position: Position) -> Result<Cell, Error> {
        self.cell_at(position).ok_or(Error::PositionOutside { position, size: self })
    }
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
