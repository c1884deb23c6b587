use std::io::Write;

use anyhow::Result;
use gridfront::{Deadlines, Status, deadline, spread};
use gridfront_draw::{Field, Scene};
use gridfront_io::count;
use serde_json::json;

use crate::commands::Answer;
use crate::commands::deadline::{describe, is_in_time};
use crate::json::{self, Time, pair};
use crate::landscape::{self, Common, Finder, HazardArgs, Landscape, PointArgs, Scenario};
use crate::print::{self, Wording};
use crate::progress::Watch;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = landscape::HEADING)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    hazard: HazardArgs,

    #[command(flatten)]
    points: PointArgs,

    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(
        &self,
        out: &mut impl Write,
        max_cells: usize,
        margin: f64,
        json: bool,
    ) -> Result<Answer> {
        let inputs = || self.hazard.files().chain(self.points.file());
        let mut results = self.common.results.prepare(None, inputs())?;
        let (mut land, watch) = (self.common.landscape(max_cells), Watch::new());
        let points = self.points.read(&mut land, inputs())?;
        let Scenario { hazard, start, exits, roads } =
            self.hazard.read(&mut land, &watch, margin, self.common.snap)?;

        let deadlines = deadline(&hazard)?;
        let times = deadlines.times();
        let points = points
            .map(|points| {
                points.look_up(&Finder::new(&land, hazard.terrain(), self.common.snap)?, times)
            })
            .transpose()?;
        let travel =
            self.points.wants_table().then(|| spread(hazard.terrain(), &exits)).transpose()?;
        watch.finish();

        let counts = summarise(&land, &deadlines);
        let road_counts = roads.report("reach no exit", |cell| times[cell].is_nan());
        let point_counts = points.as_ref().map(|points| points.summarise(&land));
        results.write_times(land.georef()?, times)?;
        results.draw(&land, Field::Deadline, || {
            let scene = roads.over(Scene::deadlines(&hazard, times)?);
            Ok(scene.with_points(points.iter().flat_map(|points| points.positions())))
        })?;
        if let Some((points, travel)) = points.zip(travel) {
            points.write_table(land.georef()?, &travel)?;
        }

        if json {
            let report = json!({
                "status": start.map(|start| Status::of(times[start]).to_string()),
                "deadline": start.map(|start| Time(times[start])),
                "limit": start.and_then(|start| deadlines.limit(start)).map(pair),
                "cells": counts.map(|(status, count)| (status.to_string(), count)).into_iter().collect::<serde_json::Value>(),
                "points": point_counts.map(serde_json::Value::from_iter),
                "roads": road_counts.map(|(cut_off, all)| json!({ "cells": all, "no-way-out": cut_off })),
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
