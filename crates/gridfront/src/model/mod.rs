//! The things that questions are asked about.

pub(crate) mod block;
mod cell;
pub(crate) mod float;
mod front;
mod grid;
mod hazard;
mod layer;
mod mask;
pub(crate) mod memory;
pub(crate) mod neighbours;
mod node;
mod position;
mod roads;
mod slope;
mod spacing;
mod terrain;
mod thaw;
pub(crate) mod threads;

pub use cell::{Cell, Size};
pub use front::Front;
pub(crate) use front::Kind as FrontKind;
pub use grid::Grid;
pub use hazard::{ExitRule, Exits, Hazard};
pub use layer::Layer;
pub use mask::Mask;
pub(crate) use mask::bits;
pub use memory::check_memory;
pub use node::Field;
pub(crate) use node::{Node, Point};
pub use position::Position;
pub(crate) use roads::Link;
pub use roads::{Junctions, Roads, Segment};
pub use slope::Slope;
pub use spacing::{Spacing, StepLengths};
pub use terrain::{Moves, SharedWatcher, Terrain};
pub use thaw::Thaw;
