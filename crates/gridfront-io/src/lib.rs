//! Reads the files that gridfront's questions come in, and writes its answers safely.

pub mod crs;
mod output;
pub mod raster;
pub mod route;
pub mod text;
pub mod units;
mod words;

pub use output::Output;
pub use words::{Decimal, count};
