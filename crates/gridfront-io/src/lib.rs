//! Reads the files that gridfront's questions come in, and writes its answers safely.

pub mod crs;
mod decimal;
mod output;
pub mod raster;
pub mod route;
pub mod text;
pub mod units;

pub use decimal::Decimal;
pub use output::Output;
