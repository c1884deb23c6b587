use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gridfront::Terrain;
use gridfront_draw::{Field, Scene};
use gridfront_io::Decimal;
use gridfront_study::{Closings, Frames, When, perimeters};
use serde_json::json;

use crate::console::{Answer, Console, note};
use crate::input::Limit;
use crate::json::Number;
use crate::progress;
use crate::rasters::{
    Files, FrameArgs, GridArgs, ReadArgs, ResultArgs, VectorArgs, summarise_frames,
};
use crate::wording::{Wording, summarise_missing};

/// Turn frames of a hazard, such as depths of water or perimeters of a fire, into the times at which cells close
///
/// A cell closes at the time of the frame before the first in which it is at or above the
/// threshold, since the hazard arrived somewhere between the two. Dated frames count days from the
/// start of the first date, or the unit of --time-unit. A NetCDF time axis counts from its first frame.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridfront onset --frames examples/harbour/depth --above 0.5 -o closes.tif\n  \
    gridfront onset --perimeters fire.geojson --time-field minutes --cell-size 30m -o closes.tif"
)]
pub struct Args {
    /// A cell is hit once its value is this or more
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    above: Option<f64>,

    /// What a missing value counts as [default: below]
    #[arg(long, value_enum, value_name = "MEANING")]
    missing: Option<Missing>,

    /// Polygons or closed lines; a cell is hit once one of them, filled, holds any of it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["frames", "above", "missing"])]
    perimeters: Option<PathBuf>,

    /// The column that has each perimeter's time or date
    #[arg(long, value_name = "NAME", requires = "perimeters", conflicts_with = "times")]
    time_field: Option<String>,

    #[command(flatten)]
    limit: Limit,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    frames: FrameArgs,

    #[command(flatten)]
    grid: GridArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    vectors: VectorArgs,

    #[command(flatten)]
    results: ResultArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Missing {
    Below,
    Hit,
}

impl Args {
    pub fn run(self, out: &mut Console) -> Result<Answer> {
        ensure!(
            self.frames.frames.is_some() || self.perimeters.is_some(),
            "give the hazard with --frames or --perimeters"
        );
        ensure!(!self.results.is_empty() || self.json, "name a file for the times with -o");
        let mut options = self.vectors.added_to(self.read.options(self.limit.max_cells));
        options.resample = self.grid.resample;
        let mut files = Files::new(options, out);
        let frames = self.frames.open(&mut files)?;
        let inputs = frames.iter().flat_map(Frames::files).chain(self.perimeters.as_deref());
        let mut results = self
            .results
            .prepare(None, inputs.chain(self.grid.like.as_deref()).map(Into::into).collect())?;
        let closings = match &frames {
            Some(frames) => self.of_frames(&mut files, frames)?,
            None => self.of_perimeters(&mut files)?,
        };
        let (site, out) = files.finish()?;
        let Closings { times, moments, missing, warnings, .. } = &closings;
        out.warn_all(warnings);

        let (start, count, words) = (moments[0], moments.len(), Wording(Some(&site)));
        if start.has_unit() {
            let unit = site.time_unit().map_or("days".to_owned(), |unit| unit.to_string());
            let start = match start.to_string() {
                date if start.is_dated()
                    && (start.time() > 0.0 || date.len() <= 10 || date.ends_with("T00:00:00")) =>
                {
                    format!("the start of {date:.10}")
                }
                _ => "the first frame".to_owned(),
            };
            note(format_args!("Times are in {unit} from {start}."));
        }
        words.summarise("Closed", times);
        times
            .first()
            .into_iter()
            .for_each(|first| note(format_args!("The first closes at {}.", words.limit(first))));
        results.write_times(out, &closings.timed(&site), times.grid())?;
        let open = Terrain::open(site.georef().size);
        results
            .draw(Field::Arrival, || Ok(site.dress(Scene::spread(&open, times.grid()), None)))?;
        if self.json {
            let [first, last] = [times.first(), times.last()].map(|time| time.map(Number));
            out.json(json!({ "frames": count, "closed": times.reached(), "first": first, "last": last, "missing": missing }))?;
        }
        Ok(Answer::Yes)
    }

    fn of_frames(&self, files: &mut Files, frames: &Frames) -> Result<Closings> {
        let above = self.above.context("give the value at which a cell is hit with --above")?;
        files.set_grid(&self.grid, frames.files().first().copied())?;
        let (is_hit, counter) = (
            self.missing == Some(Missing::Hit),
            progress::counter("Reading frames", frames.moments().len()),
        );
        let closings = files.read(|loader| frames.onset(loader, (above, is_hit), counter))?;
        summarise_frames(&frames.name(), &closings.moments, self.read.time_unit);
        let means = if is_hit { "hit" } else { "below the threshold" };
        summarise_missing(&frames.name(), closings.missing, &format!(" in all, read as {means}"));
        Ok(closings)
    }

    fn of_perimeters(&self, files: &mut Files) -> Result<Closings> {
        let when = self.time_field.as_deref().map(When::Column);
        let when = when
            .or(Some(When::Given(&self.frames.times)).filter(|_| !self.frames.times.is_empty()));
        let when =
            when.context("give the column of times with --time-field, or one time with --times")?;
        let path = self.perimeters.as_deref().context("give the perimeters")?;
        let lines = files.read(|loader| loader.vectors(path))?;
        match self.grid.like {
            Some(_) => files.set_grid(&self.grid, None)?,
            None => files.read(|loader| loader.around(&lines, self.grid.cell_size))?,
        }
        let site = files.read(|loader| loader.site())?;
        let (closings, (width, height)) = (
            perimeters(&site, &lines, when)?,
            site.georef().cell_size(site.georef().size.rows() / 2),
        );
        summarise_frames(&lines.name, &closings.moments, site.time_unit());
        note(format_args!(
            "The grid has {}, of {:.2} by {:.2}.",
            site.georef().size,
            Decimal(width),
            Decimal(height)
        ));
        Ok(closings)
    }
}
