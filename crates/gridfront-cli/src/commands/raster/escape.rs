use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gridfront::{Outcome, escape, reach};
use gridfront_draw::{Field, Scene};
use gridfront_io::route::Vertex;

use crate::commands::Answer;
use crate::commands::escape::{describe, report};
use crate::json;
use crate::landscape::{self, HazardArgs, Landscape, RasterArgs, ResultArgs};
use crate::progress::Watch;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = landscape::HEADING)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    hazard: HazardArgs,

    /// Write the route, with the time and the slack at each vertex
    #[arg(long, value_name = "OUT.geojson")]
    route: Option<PathBuf>,

    #[command(flatten)]
    rasters: RasterArgs,

    #[command(flatten)]
    results: ResultArgs,
}

impl Args {
    pub fn run(
        &self,
        out: &mut impl Write,
        max_cells: usize,
        depart: f64,
        margin: f64,
        json: bool,
    ) -> Result<Answer> {
        let mut results = self.results.prepare(self.route.as_deref(), self.hazard.files())?;
        let (mut land, watch) = (Landscape::new(&self.rasters, max_cells), Watch::new());
        let (hazard, start) = self.hazard.read(&mut land, &watch)?;
        let (hazard, start) =
            (hazard.with_margin(margin)?, start.context("give the start with --from")?);

        let outcome = escape(&hazard, start, depart)?;
        let times = results.wants_times().then(|| reach(&hazard, start, depart)).transpose()?;
        watch.finish();
        if let Some(times) = times {
            results
                .write_times(land.georef()?, &super::summarise(&land, times, "Within reach").0)?;
        }
        let route = if let Outcome::Escaped(way) = &outcome { &way.route[..] } else { &[] };
        let vertices: Vec<_> = route
            .iter()
            .map(|point| Vertex { cell: point.cell, time: point.time, slack: point.slack })
            .collect();
        results.write_route(land.georef()?, &vertices)?;
        results.draw(&land, Field::Arrival, || Scene::escape(&hazard, start, depart))?;

        if json { json::write(out, &report(&outcome)) } else { describe(out, &outcome, &land) }?;
        Ok((!route.is_empty()).into())
    }
}
