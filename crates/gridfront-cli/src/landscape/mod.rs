//! Turns the arguments of a raster command into the library's terms.

mod ground;
mod hazard;
mod layers;
mod place;
mod results;

pub use ground::{Ground, MovesArg};
pub use hazard::HazardArgs;
pub use layers::{Landscape, RasterArgs, check_nodata};
pub use place::{Area, Place, protect_negative_places};
pub use results::ResultArgs;

/// The heading that the help puts the raster options under.
pub const HEADING: &str = "Rasters";
