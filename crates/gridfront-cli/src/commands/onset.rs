use std::io::Write;

use anyhow::{Context, Result, ensure};
use gridfront::{Moves, Onset};
use gridfront_draw::{Field, Scene};
use gridfront_io::units::TimeUnit;
use serde_json::json;

use super::Answer;
use super::raster::summarise;
use crate::input::Limit;
use crate::json::{self, Time};
use crate::landscape::{FrameArgs, Landscape, RasterArgs, ResultArgs};
use crate::print::{self, Wording};

/// Turn frames of a hazard, such as depths of water, into the times at which cells close
///
/// A cell closes at the time of the frame before the first in which it is at or above the
/// threshold, since the hazard arrived somewhere between the two. Dated frames count days from the
/// first date, or the unit of --time-unit.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridfront onset --frames examples/harbour/depth --above 0.5 -o closes.tif"
)]
pub struct Args {
    /// A cell is hit once its value is this or more
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    above: f64,

    #[command(flatten)]
    limit: Limit,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    frames: FrameArgs,

    #[command(flatten)]
    rasters: RasterArgs,

    #[command(flatten)]
    results: ResultArgs,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let frames = self.frames.list()?.context("give the folder with --frames")?;
        ensure!(!self.results.is_empty() || self.json, "name a file for the times with -o");
        let mut results = self.results.prepare(None, frames.files())?;
        let mut land = Landscape::new(&self.rasters, self.limit.max_cells);

        let (start, unit) = (frames.start(), self.rasters.time_unit);
        let scale = unit.filter(|_| start.is_dated()).map_or(1.0, TimeUnit::per_day);
        let mut onset = Onset::new(frames.first(&mut land)?.1.size(), self.above)?;
        let missing = frames.each(&mut land, "below the threshold", |moment, frame| {
            Ok(onset.add(moment.time() * scale, frame)?)
        })?;
        if start.is_dated() {
            let unit = unit.map_or("days".to_owned(), |unit| unit.to_string());
            print::note(format_args!(
                "Times are in {unit} from the start of {:.10}.",
                start.to_string()
            ));
        }

        let (times, summary) = summarise(&land, onset.into_times(), "Closed");
        if let Some((first, _)) = summary.range {
            print::note(format_args!("The first closes at {}.", land.time(first)));
        }
        results.write_times(land.georef()?, &times)?;
        let terrain = land.terrain(Moves::Four)?;
        results.draw(&land, Field::Arrival, || Ok(Scene::spread(&terrain, &times)))?;
        if self.json {
            let report = json!({
                "frames": frames.files().count(),
                "closed": times.size().count() - summary.missing,
                "first": summary.range.map(|(first, _)| Time(first)),
                "last": summary.range.map(|(_, last)| Time(last)),
                "missing": missing,
            });
            json::write(out, &report)?;
        }
        Ok(Answer::Yes)
    }
}
