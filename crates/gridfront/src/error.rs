use crate::{Cell, Size};

/// What can be wrong with a question.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    #[error("a grid has from 1 to {} cells, not {rows} × {cols}", Size::MAX_CELLS)]
    BadSize { rows: usize, cols: usize },
    #[error("expected {expected} values, found {found}")]
    BadLength { expected: usize, found: usize },
    #[error("the {what} must be {expected} like the terrain, not {found}")]
    SizeMismatch { what: &'static str, expected: Size, found: Size },
    #[error("cell {cell} is outside the grid of {size}")]
    Outside { cell: Cell, size: Size },
    #[error("the start, cell {cell}, is a wall")]
    StartOnWall { cell: Cell },
    #[error("the pace of cell {cell} is negative: {pace}")]
    NegativePace { cell: Cell, pace: f64 },
    #[error("the {what} must be {must_be}, not {value}")]
    BadNumber { what: &'static str, must_be: &'static str, value: f64 },
    #[error("a meeting takes two places or more, not {found}")]
    TooFewPlaces { found: usize },
    #[error("the search was interrupted")]
    Interrupted,
}

pub(crate) fn finite(what: &'static str, value: f64) -> Result<f64, Error> {
    require(value.is_finite(), what, "a finite number", value)
}

pub(crate) fn not_negative(what: &'static str, value: f64) -> Result<f64, Error> {
    require(value.is_finite() && value >= 0.0, what, "finite and zero or more", value)
}

pub(crate) fn positive(what: &'static str, value: f64) -> Result<f64, Error> {
    require(value.is_finite() && value > 0.0, what, "finite and more than zero", value)
}

fn require(ok: bool, what: &'static str, must_be: &'static str, value: f64) -> Result<f64, Error> {
    if ok { Ok(value) } else { Err(Error::BadNumber { what, must_be, value }) }
}
