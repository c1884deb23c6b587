use std::io::Write;

use anyhow::Result;
use gridfront::{Meeting, meet};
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
#[command(after_help = "Examples:\n  gridfront meet examples/lake.txt\n  \
    gridfront meet --opens dem.tif --from cell:9,4 --to cell:2,30")]
pub struct Args {
    #[command(flatten)]
    map: TextMap,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rasters: super::raster::meet::Args,
}

#[derive(Serialize)]
pub struct Report {
    met: Option<bool>,
    time: Option<Time>,
    pass: Option<Pair>,
    route: Option<Vec<Pair>>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        if self.map.gives_way_to(&self.rasters)? {
            return self.rasters.run(out, self.map.text.limit.max_cells, self.json);
        }
        let Puzzle { symbols, question: (thaw, swans) } = self.map.lake()?;
        let meeting = meet(&thaw, &swans)?;
        if self.json {
            json::write(out, &report(meeting.as_ref(), true))?;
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

/// `asked` is false where there was only one place, and so no meeting to look for.
pub fn report(meeting: Option<&Meeting>, asked: bool) -> Report {
    Report {
        met: asked.then_some(meeting.is_some()),
        time: meeting.map(|meeting| Time(meeting.time)),
        pass: meeting.map(|meeting| pair(meeting.pass)),
        route: meeting.map(|meeting| meeting.route.iter().copied().map(pair).collect()),
    }
}
