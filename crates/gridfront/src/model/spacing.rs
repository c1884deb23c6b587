use super::cell::check_length;
use crate::Error;
use crate::error::positive;

/// How far apart the centres of neighbouring cells are.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// Once for all rows, or for each row.
    rows: Vec<HalfLengths>,
    longest: f64,
}

/// Of the steps within a row and to the next. Halves, because a step takes the mean of two paces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HalfLengths {
    pub sideways: f64,
    pub down: f64,
    pub diagonal: f64,
}

impl Spacing {
    /// Cells that all have one width and height, both positive.
    pub fn new(width: f64, height: f64) -> Result<Self, Error> {
        Self::by_row(&[(width, height)])
    }

    /// The `(width, height)` of the cells in each row, as on a grid of longitude and latitude.
    /// A step between two rows takes the mean of both.
    pub fn by_row(cells: &[(f64, f64)]) -> Result<Self, Error> {
        check_length(cells.len().max(1), cells.len())?;
        for &(width, height) in cells {
            positive("cell width", width)?;
            positive("cell height", height)?;
        }
        Ok(Self::of_valid(cells))
    }

    fn of_valid(cells: &[(f64, f64)]) -> Self {
        let halves = |row: usize| {
            let (own, below) = (cells[row], cells[(row + 1).min(cells.len() - 1)]);
            let (width, height) = (own.0.midpoint(below.0), own.1.midpoint(below.1));
            HalfLengths {
                sideways: own.0 / 2.0,
                down: height / 2.0,
                diagonal: width.hypot(height) / 2.0,
            }
        };
        let rows: Vec<_> = (0..cells.len()).map(halves).collect();
        let longest =
            2.0 * rows.iter().map(|row| row.diagonal.max(row.sideways)).fold(0.0, f64::max);
        Self { rows, longest }
    }

    #[inline(always)]
    pub(crate) fn half_lengths(&self, row: usize) -> HalfLengths {
        self.rows[row.min(self.rows.len() - 1)]
    }

    pub(crate) fn shortest(&self) -> f64 {
        2.0 * self.rows.iter().map(|row| row.sideways.min(row.down)).fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn longest(&self) -> f64 {
        self.longest
    }

    pub(crate) fn square_side(&self) -> Option<f64> {
        matches!(self.rows[..], [row] if row.sideways == row.down).then(|| self.shortest())
    }

    pub(crate) fn check_rows(&self, rows: usize) -> Result<(), Error> {
        if self.rows.len() == 1 { Ok(()) } else { check_length(rows, self.rows.len()) }
    }
}

/// Square cells of side 1.
impl Default for Spacing {
    fn default() -> Self {
        Self::of_valid(&[(1.0, 1.0)])
    }
}
