//! The engine for unit steps. It keeps one bit for each cell.

mod dash;
mod floor;
mod lake;
mod race;
mod shore;
mod tiles;

pub(crate) use lake::days_to_join;
pub(crate) use race::{race, spread};
