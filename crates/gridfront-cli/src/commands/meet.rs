use std::io::Write;

use anyhow::Result;
use gridfront::meet;
use gridfront_io::Decimal;
use serde::Serialize;

use super::Answer;
use crate::input::{Puzzle, TextMap};
use crate::json::{self, Pair, Time, pair};
use crate::print;

/// Find when the swans are first joined, and by which route
///
/// A map is rows of `.` water, `X` ice, `L` swan and `#` rock. Each day all ice beside water melts.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridfront meet examples/lake.txt")]
pub struct Args {
    #[command(flatten)]
    map: TextMap,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    met: bool,
    time: Option<Time>,
    pass: Option<Pair>,
    route: Option<Vec<Pair>>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let Puzzle { symbols, question: (thaw, swans) } = self.map.lake()?;
        let meeting = meet(&thaw, &swans)?;
        if self.json {
            let meeting = meeting.as_ref();
            let report = Report {
                met: meeting.is_some(),
                time: meeting.map(|meeting| Time(meeting.time)),
                pass: meeting.map(|meeting| pair(meeting.pass)),
                route: meeting.map(|meeting| meeting.route.iter().copied().map(pair).collect()),
            };
            json::write(out, &report)?;
        } else if let Some(meeting) = &meeting {
            let pass = (meeting.time > 0.0).then_some(meeting.pass);
            let why = pass.map_or("before any ice melts".to_owned(), |pass| {
                format!("when the pass at {pass} melts")
            });
            writeln!(out, "Joined on day {}, {why}.", Decimal(meeting.time))?;
            let between_swans = meeting.route.iter().skip(1).rev().skip(1);
            print::map(
                out,
                symbols,
                between_swans.map(|&cell| (cell, if Some(cell) == pass { b'!' } else { b'o' })),
            )?;
        } else {
            writeln!(out, "The swans never meet: rock keeps them apart.")?;
        }
        Ok(meeting.is_some().into())
    }
}
