//! The engine for unit steps. It keeps one bit for each cell.

mod corridors;
mod lake;
mod meeting;
mod plane;
mod race;
mod shore;
mod strips;
mod tile_set;
mod wave;

pub(crate) use meeting::days_to_join;
pub(crate) use race::race;
pub(crate) use wave::spread;

/// It takes up to a byte for each cell.
pub(crate) fn check_memory(size: crate::Size) -> Result<(), crate::Error> {
    crate::check_memory::<u16>(8 * strips::Strips::new(size).words())
}
