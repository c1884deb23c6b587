use std::io::{self, Write};

use anyhow::Result;
use gridfront::{Cell, Deadlines, Status, deadline};
use gridfront_io::Decimal;
use serde::Serialize;

use super::Answer;
use crate::input::{Puzzle, TextMap};
use crate::json::{self, Field, Pair, Time, pair};
use crate::print;

/// Find how long you may wait, and which cell sets that
///
/// The map is as for `escape`, which succeeds exactly when it leaves before the deadline.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridfront deadline examples/office.txt --all")]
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
            describe(out, &deadlines, start)?;
            if self.all {
                writeln!(out)?;
                print::field(out, hazard.terrain(), times, |time| {
                    if time.is_nan() { "-" } else { "inf" }
                })?;
            } else {
                print::map(out, symbols, limit.map(|cell| (cell, b'!')))?;
            }
        }
        Ok(matches!(status, Status::LeaveBefore | Status::NeverCutOff).into())
    }
}

fn describe(out: &mut impl Write, deadlines: &Deadlines, start: Cell) -> io::Result<()> {
    let before = deadlines.times()[start];
    match Status::of(before) {
        Status::LeaveBefore => {
            let wait = Decimal(before.ceil() - 1.0);
            writeln!(
                out,
                "Leave before time {}: the longest wait in whole ticks is {wait}.",
                Decimal(before)
            )
        }
        Status::TooLate => {
            writeln!(out, "Too late: you had to leave before time {}.", Decimal(before))
        }
        Status::NeverCutOff => writeln!(out, "Never cut off: you may wait as long as you like."),
        Status::NoWayOut => writeln!(out, "No way out: no exit can be reached, front or no front."),
    }?;
    deadlines.limit(start).map_or(Ok(()), |cell| writeln!(out, "The closing of {cell} sets that."))
}
