use std::io::{self, Write};

use anyhow::{Result, ensure};
use gridfront::{Cell, Deadlines, Status, deadline};
use gridfront_io::Decimal;
use serde::Serialize;

use super::Answer;
use crate::input::{Puzzle, TextMap};
use crate::json::{self, Field, Pair, Time, pair};
use crate::print::{self, Plain, Wording};

/// Find how long you may wait, and which cell sets that
///
/// The map is as for `escape`, which succeeds exactly when it leaves before the deadline.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridfront deadline examples/office.txt --all\n  \
    gridfront deadline --closes fire.tif --speed 1.2m/s --time-unit min --to edge -o deadline.tif")]
pub struct Args {
    #[command(flatten)]
    map: TextMap,

    /// Treat every cell as closing this much earlier
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_negative_numbers = true)]
    margin: f64,

    /// Give the deadline of every cell too
    #[arg(long)]
    all: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rasters: super::raster::deadline::Args,
}

#[derive(Serialize)]
struct Report<'a> {
    status: String,
    deadline: Time,
    limit: Option<Pair>,
    deadlines: Option<Field<'a, Time>>,
    statuses: Option<Field<'a, String>>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        if self.map.gives_way_to(&self.rasters)? {
            ensure!(!self.all, "--all is for text maps; -o writes the deadline of every cell");
            return self.rasters.run(out, self.map.text.limit.max_cells, self.margin, self.json);
        }
        let Puzzle { symbols, question: (hazard, start) } = self.map.building()?;
        let hazard = hazard.with_margin(self.margin)?;
        let deadlines = deadline(&hazard)?;
        let (times, limit) = (deadlines.times(), deadlines.limit(start));
        let status = Status::of(times[start]);
        if self.json {
            let report = Report {
                status: status.to_string(),
                deadline: Time(times[start]),
                limit: limit.map(pair),
                deadlines: self.all.then_some(Field(times, Time)),
                statuses: self.all.then_some(Field(times, |time| Status::of(time).to_string())),
            };
            json::write(out, &report)?;
        } else {
            describe(out, &deadlines, start, &Plain)?;
            if status == Status::LeaveBefore {
                writeln!(
                    out,
                    "The longest wait in whole ticks is {}.",
                    Decimal(times[start].ceil() - 1.0)
                )?;
            }
            if self.all {
                writeln!(out)?;
                print::field(out, hazard.terrain(), times, |time| {
                    if time.is_nan() { "-" } else { "inf" }
                })?;
            } else {
                print::map(out, symbols, limit.map(|cell| (cell, b'!')))?;
            }
        }
        Ok(is_in_time(times[start]).into())
    }
}

pub fn is_in_time(deadline: f64) -> bool {
    matches!(Status::of(deadline), Status::LeaveBefore | Status::NeverCutOff)
}

pub fn describe(
    out: &mut impl Write,
    deadlines: &Deadlines,
    start: Cell,
    words: &impl Wording,
) -> io::Result<()> {
    let before = deadlines.times()[start];
    match Status::of(before) {
        Status::LeaveBefore => writeln!(out, "Leave before time {}.", words.time(before)),
        Status::TooLate => {
            writeln!(out, "Too late: you had to leave before time {}.", words.time(before))
        }
        Status::NeverCutOff => writeln!(out, "Never cut off: you may wait as long as you like."),
        Status::NoWayOut => writeln!(out, "No way out: no exit can be reached, front or no front."),
    }?;
    deadlines
        .limit(start)
        .map_or(Ok(()), |cell| writeln!(out, "The closing of {} sets that.", words.locate(cell)))
}
