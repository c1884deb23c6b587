use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use gridfront::{Outcome, escape, reach, spread};
use gridfront_draw::{Field, Scene};
use gridfront_io::route::Vertex;

use crate::commands::Answer;
use crate::commands::escape::{describe, report};
use crate::json;
use crate::landscape::{self, Common, HazardArgs, Scenario};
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
    common: Common,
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
        let mut results =
            self.common.results.prepare(self.route.as_deref(), self.hazard.files())?;
        let (mut land, watch) = (self.common.landscape(max_cells), Watch::new());
        let Scenario { hazard, start, exits, roads } =
            self.hazard.read(&mut land, &watch, margin, self.common.snap)?;
        let start = start.context("give the start with --from")?;

        let outcome = escape(&hazard, start, depart)?;
        let times = results.wants_times().then(|| reach(&hazard, start, depart)).transpose()?;
        let to_exits =
            roads.cells().next().map(|_| spread(hazard.terrain(), &exits)).transpose()?;
        watch.finish();
        if let Some(to_exits) = to_exits {
            roads.report("reach no exit", |cell| to_exits[cell].is_infinite());
        }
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
        results.draw(&land, Field::Arrival, || {
            Ok(roads.over(Scene::escape(&hazard, start, depart)?))
        })?;

        if json { json::write(out, &report(&outcome)) } else { describe(out, &outcome, &land) }?;
        Ok((!route.is_empty()).into())
    }
}
