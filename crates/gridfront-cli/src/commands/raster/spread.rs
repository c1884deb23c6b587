use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use gridfront::spread;
use gridfront_draw::{Field, Scene};
use serde_json::json;

use crate::commands::Answer;
use crate::json::{self, Time};
use crate::landscape::{self, Area, Common, Finder, Ground, Place};
use crate::progress::Watch;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = landscape::HEADING)]
#[group(skip)]
pub struct Args {
    /// Where the front starts: X,Y or cell:ROW,COL or lonlat:LON,LAT, a vector file, a mask raster, or `edge`
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    from: Vec<Place>,

    /// A raster that gives the grid, where the speed or pace is a number
    #[arg(long, value_name = "RASTER")]
    like: Option<PathBuf>,

    #[command(flatten)]
    ground: Ground,

    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(&self, out: &mut impl Write, max_cells: usize, json: bool) -> Result<Answer> {
        ensure!(!self.from.is_empty(), "give the sources with --from");
        ensure!(!self.common.results.is_empty() || json, "name a file for the times with -o");
        let inputs = self
            .ground
            .files()
            .chain(self.like.as_deref())
            .chain(self.from.iter().filter_map(Place::file));
        let mut results = self.common.results.prepare(None, inputs)?;

        let mut land = self.common.landscape(max_cells);
        let rates = self.ground.read(&mut land)?;
        self.like.as_ref().map(|path| land.read(path)).transpose()?;
        let from = Area::read_all(&self.from, &mut land)?;
        let watch = Watch::new();
        let (terrain, roads) = rates.into_terrain(&land)?;
        let terrain = watch.over(terrain);

        let sources = Finder::new(&land, &terrain, self.common.snap)?.union(&from, None)?;
        let times = spread(&terrain, &sources)?;
        watch.finish();
        let (times, summary) = super::summarise(&land, times, "Reached");
        roads.report("are never reached", |cell| times[cell].is_nan());
        results.write_times(land.georef()?, &times)?;
        results.draw(&land, Field::Arrival, || Ok(roads.over(Scene::spread(&terrain, &times))))?;
        if json {
            let (reached, last) =
                (times.size().count() - summary.missing, summary.range.map(|(_, last)| Time(last)));
            json::write(
                out,
                &json!({ "reached": reached, "unreached": summary.missing, "last": last }),
            )?;
        }
        Ok(Answer::Yes)
    }
}
