//! Turns the arguments of a raster command into the library's terms.

mod area;
mod frames;
mod ground;
mod hazard;
mod layers;
mod place;
mod points;
mod rate;
mod results;
mod roads;
mod vectors;

pub use area::{Area, Finder};
pub use frames::{FrameArgs, Frames};
pub use ground::{Ground, moves};
pub use hazard::{HazardArgs, Scenario};
pub use layers::{Landscape, RasterArgs, check_nodata};
pub use place::{Place, protect_negative_places};
pub use points::PointArgs;
pub use results::ResultArgs;
pub use roads::Roads;
pub use vectors::{VectorArgs, Vectors};

/// The heading that the help puts the raster options under.
pub const HEADING: &str = "Rasters";

/// The options that all four verbs have on rasters.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = HEADING)]
pub struct Common {
    /// Move a point that is on a wall to the nearest free cell within this many map units (or on a lon/lat raster, metres)
    #[arg(long, value_name = "DISTANCE", value_parser = distance, allow_negative_numbers = true)]
    pub snap: Option<f64>,

    #[command(flatten)]
    rasters: RasterArgs,

    #[command(flatten)]
    pub results: ResultArgs,

    #[command(flatten)]
    vectors: VectorArgs,
}

impl Common {
    pub fn landscape(&self, max_cells: usize) -> Landscape<'_> {
        Landscape::new(&self.rasters, max_cells).with_vectors(&self.vectors)
    }
}

fn distance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|&distance| distance >= 0.0);
    number.ok_or("expected a bare number, 0 or more")
}
