//! Reads the files that gridfront's questions come in, and writes its answers safely.

mod decimal;
mod output;
pub mod text;

pub use decimal::Decimal;
pub use output::Output;
