//! The closing times and the exits, from their arguments.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridfront::{Cell, Exits, Front, Hazard, Mask};
use gridfront_io::count;

use super::{Area, Finder, Ground, Landscape, Place, Roads};
use crate::print;
use crate::progress::Watch;

/// What `escape` and `deadline` both need.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = super::HEADING)]
pub struct HazardArgs {
    /// A raster of the times at which cells close
    #[arg(long, value_name = "TIMES")]
    closes: Option<PathBuf>,

    /// What a missing closing time means [default: never]
    #[arg(long, value_enum, value_name = "MEANING")]
    closes_nodata: Option<Missing>,

    /// The start: X,Y or cell:ROW,COL or lonlat:LON,LAT, or a file with one point
    #[arg(long, value_name = "PLACE")]
    pub from: Option<Place>,

    /// The exits: points as for --from, a vector file, a mask raster, `edge`, or `safe` for the cells that never close
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    to: Vec<Place>,

    #[command(flatten)]
    ground: Ground,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Missing {
    Never,
    Wall,
}

/// The question that the arguments ask.
pub struct Scenario<'w> {
    pub hazard: Hazard<'w>,
    pub start: Option<Cell>,
    pub exits: Mask,
    pub roads: Roads,
}

impl HazardArgs {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.closes
            .as_deref()
            .into_iter()
            .chain(self.ground.files())
            .chain(self.from.iter().chain(&self.to).filter_map(Place::file))
    }

    pub fn read<'w>(
        &self,
        land: &mut Landscape,
        watch: &'w Watch,
        margin: f64,
        snap: Option<f64>,
    ) -> Result<Scenario<'w>> {
        let path = self.closes.as_ref().context("give the closing times with --closes")?;
        ensure!(!self.to.is_empty(), "give the exits with --to");
        let missing_is_wall = self.closes_nodata == Some(Missing::Wall);
        let rates = self.ground.read(land)?;
        let closes = land.layer(path, if missing_is_wall { "walls" } else { "never closing" })?;
        let (from, to) =
            (Area::read_all(self.from.as_slice(), land)?, Area::read_all(&self.to, land)?);
        match Front::placeholders(&closes) {
            0 => {}
            huge => print::warn(format_args!(
                "{}: {} too large to be meant, read as never closing (or if negative, as always closed)",
                path.display(),
                count(huge, "time")
            )),
        }

        let (mut terrain, roads) = rates.into_terrain(land)?;
        if missing_is_wall {
            terrain = terrain
                .with_walls(Mask::from_fn(closes.size(), |cell| closes.get(cell).is_nan()))?;
        }
        let finder = Finder::new(land, &terrain, snap)?;
        let start = from.first().map(|from| finder.single_cell(from)).transpose()?;
        let exits = finder.union(&to, Some(&closes))?;
        let hazard =
            Hazard::new(watch.over(terrain), Front::timed(closes), Exits::Cells(exits.clone()))?;
        Ok(Scenario { hazard: hazard.with_margin(margin)?, start, exits, roads })
    }
}
