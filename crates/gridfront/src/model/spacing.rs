use crate::Error;
use crate::error::positive;

/// How far apart the centres of neighbouring cells are.
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// One entry for all rows, or one for each.
    rows: Vec<Lengths>,
}

/// The lengths of the steps within a row, and from it to the row below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lengths {
    pub across: f64,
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
        let last = cells.last().ok_or(Error::BadLength { expected: 1, found: 0 })?;
        let below = cells.iter().skip(1).chain([last]);
        let rows = cells.iter().zip(below).map(|(&(width, height), below)| {
            let across = positive("cell width", width)?;
            let down = positive("cell height", height)?.midpoint(below.1);
            Ok(Lengths { across, down, diagonal: across.midpoint(below.0).hypot(down) })
        });
        Ok(Self { rows: rows.collect::<Result<_, _>>()? })
    }

    #[inline]
    pub(crate) fn lengths(&self, row: usize) -> &Lengths {
        &self.rows[row.min(self.rows.len() - 1)]
    }

    pub(crate) fn shortest(&self) -> f64 {
        self.rows.iter().map(|row| row.across.min(row.down)).fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn check_rows(&self, rows: usize) -> Result<(), Error> {
        match self.rows.len() {
            1 => Ok(()),
            found => super::cell::check_length(rows, found),
        }
    }
}

/// Square cells of side 1.
impl Default for Spacing {
    fn default() -> Self {
        Self { rows: vec![Lengths { across: 1.0, down: 1.0, diagonal: 1f64.hypot(1.0) }] }
    }
}
