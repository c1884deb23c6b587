use std::io::Write;

use anyhow::Result;
use gridfront::{Deadlines, Status, deadline};
use gridfront_draw::{Field, Scene};
use gridfront_io::count;
use serde_json::json;

use crate::commands::Answer;
use crate::commands::deadline::{describe, is_in_time};
use crate::json::{self, Time, pair};
use crate::landscape::{self, HazardArgs, Landscape, RasterArgs, ResultArgs};
use crate::print::{self, Wording};
use crate::progress::Watch;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = landscape::HEADING)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    hazard: HazardArgs,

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
        margin: f64,
        json: bool,
    ) -> Result<Answer> {
        let mut results = self.results.prepare(None, self.hazard.files())?;
        let (mut land, watch) = (Landscape::new(&self.rasters, max_cells), Watch::new());
        let (hazard, start) = self.hazard.read(&mut land, &watch)?;
        let hazard = hazard.with_margin(margin)?;

        let deadlines = deadline(&hazard)?;
        watch.finish();
        let (times, counts) = (deadlines.times(), summarise(&land, &deadlines));
        results.write_times(land.georef()?, times)?;
        results.draw(&land, Field::Deadline, || Scene::deadlines(&hazard, times))?;

        if json {
            let report = json!({
                "status": start.map(|start| Status::of(times[start]).to_string()),
                "deadline": start.map(|start| Time(times[start])),
                "limit": start.and_then(|start| deadlines.limit(start)).map(pair),
                "cells": counts.map(|(status, count)| (status.to_string(), count)).into_iter().collect::<serde_json::Value>(),
            });
            json::write(out, &report)?;
        } else if let Some(start) = start {
            describe(out, &deadlines, start, &land)?;
        }
        Ok(start.is_none_or(|start| is_in_time(times[start])).into())
    }
}

/// Counts the cells in each state, and names the most urgent one that can still be left.
fn summarise(land: &Landscape, deadlines: &Deadlines) -> [(Status, usize); 4] {
    let (times, mut counts) = (deadlines.times(), Status::ALL.map(|status| (status, 0)));
    for status in times.values().iter().copied().map(Status::of) {
        counts.iter_mut().for_each(|(own, count)| *count += usize::from(*own == status));
    }
    counts.iter().for_each(|&(status, cells)| {
        print::note(format_args!("{:15}{}", format!("{status}:"), count(cells, "cell")))
    });

    let timed = times
        .size()
        .cells()
        .zip(times.values())
        .filter(|&(_, &time)| Status::of(time) == Status::LeaveBefore);
    if let Some((cell, &time)) = timed.min_by(|a, b| a.1.total_cmp(b.1)) {
        let limit = deadlines
            .limit(cell)
            .map_or(String::new(), |limit| format!(", set by {}", land.locate(limit)));
        print::note(format_args!(
            "The first deadline is {} at {}{limit}.",
            land.time(time),
            land.locate(cell)
        ));
    }
    counts
}
