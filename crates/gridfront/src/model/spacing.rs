use super::cell::check_length;
use super::neighbours::DIRECTIONS;
use crate::Error;
use crate::error::positive;

/// How far apart the centres of neighbouring cells are.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// Half the length of the step in each of [`DIRECTIONS`]: once for all rows, or for each row.
    rows: Vec<[f64; 8]>,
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
        let half_length = |row: usize, (down, right): (isize, isize)| {
            let (from, to) =
                (cells[row], cells[row.saturating_add_signed(down).min(cells.len() - 1)]);
            (right as f64 * from.0.midpoint(to.0)).hypot(down as f64 * from.1.midpoint(to.1)) / 2.0
        };
        Self {
            rows: (0..cells.len())
                .map(|row| DIRECTIONS.map(|step| half_length(row, step)))
                .collect(),
        }
    }

    /// Halves, because a step takes the mean of two paces.
    #[inline(always)]
    pub(crate) fn half_lengths(&self, row: usize) -> &[f64; 8] {
        &self.rows[row.min(self.rows.len() - 1)]
    }

    pub(crate) fn shortest(&self) -> f64 {
        2.0 * self.rows.iter().flatten().copied().fold(f64::INFINITY, f64::min)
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
