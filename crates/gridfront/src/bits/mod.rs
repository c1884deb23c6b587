//! The engine for unit steps. It answers with one number, and keeps one bit for each cell.

mod lake;
mod race;
mod shore;
mod tiles;

pub(crate) use lake::days_to_join;
pub(crate) use race::race;
