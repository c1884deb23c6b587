//! Reads the files that gridfront's questions come in, and writes its answers safely.

pub mod crs;
mod error;
pub mod frames;
mod output;
mod parallel;
pub mod raster;
pub mod route;
mod sidecar;
pub mod text;
pub mod units;
pub mod vector;
mod words;

pub use error::Error;
pub use output::Output;
pub use words::{Decimal, count};
