use std::io::{self, Write};

use anyhow::Result;
use gridfront::{Cell, Escape, Exits, Grid, Hazard, Outcome, escape};
use serde::Serialize;

use super::Answer;
use crate::input::{Puzzle, TextMap};
use crate::json::{self, Pair, Time, pair};
use crate::print::{self, Plain, Wording};

/// Find the earliest way out, or say why there is none
///
/// A map is rows of `.` floor, `#` wall, `@` you, `*` front and `E` exit. With no `E`, the way out
/// is off the grid. Arriving together with the front is too late.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridfront escape examples/office.txt --depart 1\n  \
    gridfront escape --closes fire.tif --speed 1.2m/s --time-unit min --from cell:9,4 --to edge")]
pub struct Args {
    #[command(flatten)]
    map: TextMap,

    /// Leave at this time
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_negative_numbers = true)]
    depart: f64,

    /// Treat every cell as closing this much earlier
    #[arg(long, value_name = "T", default_value_t = 0.0, allow_negative_numbers = true)]
    margin: f64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rasters: super::raster::escape::Args,
}

#[derive(Default, Serialize)]
pub struct Report {
    escaped: bool,
    time: Option<Time>,
    route: Option<Vec<Pair>>,
    slack: Option<Time>,
    tightest: Option<Pair>,
    reason: Option<&'static str>,
    cut_off: Option<CutOff>,
}

#[derive(Serialize)]
struct CutOff {
    cell: Pair,
    time: Time,
    deadline: Time,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        if self.map.gives_way_to(&self.rasters)? {
            return self.rasters.run(
                out,
                self.map.text.limit.max_cells,
                self.depart,
                self.margin,
                self.json,
            );
        }
        let Puzzle { symbols, question: (hazard, start) } = self.map.building()?;
        let hazard = hazard.with_margin(self.margin)?;
        let outcome = escape(&hazard, start, self.depart)?;
        if self.json {
            json::write(out, &report(&outcome))?;
        } else {
            describe(out, &outcome, &Plain)?;
            draw(out, symbols, &hazard, &outcome)?;
        }
        Ok(matches!(outcome, Outcome::Escaped(_)).into())
    }
}

pub fn report(outcome: &Outcome) -> Report {
    match outcome {
        Outcome::Escaped(way) => Report {
            escaped: true,
            time: Some(Time(way.time)),
            route: Some(way.route.iter().map(|point| pair(point.cell)).collect()),
            slack: Some(Time(way.slack)),
            tightest: way.tightest.map(pair),
            ..Report::default()
        },
        Outcome::WalledIn => Report { reason: Some("walled-in"), ..Report::default() },
        Outcome::CutOff(cut) => Report {
            reason: Some("cut-off"),
            cut_off: Some(CutOff {
                cell: pair(cut.cell),
                time: Time(cut.time),
                deadline: Time(cut.deadline),
            }),
            ..Report::default()
        },
    }
}

pub fn describe(out: &mut impl Write, outcome: &Outcome, words: &impl Wording) -> io::Result<()> {
    match outcome {
        Outcome::Escaped(way) => {
            writeln!(out, "Escaped at time {}.", words.time(way.time))?;
            match way.tightest {
                Some(cell) => writeln!(
                    out,
                    "Slack {}, tightest at {}.",
                    words.time(way.slack),
                    words.locate(cell)
                ),
                None => writeln!(out, "The front never reaches the route."),
            }
        }
        Outcome::WalledIn => {
            writeln!(out, "No way out: walled in. No exit can be reached, front or no front.")
        }
        Outcome::CutOff(cut) => {
            let (cell, time) = (words.locate(cut.cell), words.time(cut.time));
            writeln!(out, "No way out: cut off at {cell}, which closes at time {time}.")?;
            writeln!(out, "You had to leave before time {}.", words.time(cut.deadline))
        }
    }
}

fn draw(
    out: &mut impl Write,
    symbols: Grid<u8>,
    hazard: &Hazard,
    outcome: &Outcome,
) -> io::Result<()> {
    match outcome {
        Outcome::Escaped(way) => print::map(out, symbols, arrows(hazard, way)),
        Outcome::WalledIn => print::map(out, symbols, []),
        Outcome::CutOff(cut) => print::map(out, symbols, [(cut.cell, b'!')]),
    }
}

/// An arrow on each cell of the route, but for the start and a marked exit.
fn arrows(hazard: &Hazard, way: &Escape) -> Vec<(Cell, u8)> {
    let cells: Vec<Cell> = way.route.iter().skip(1).map(|point| point.cell).collect();
    let arrow = |from: Cell, to: Cell| match to {
        _ if to.row < from.row => b'^',
        _ if to.row > from.row => b'v',
        _ if to.col < from.col => b'<',
        _ => b'>',
    };
    let off_grid =
        cells.last().filter(|_| *hazard.exits() == Exits::OffGrid).map(|&last| match last {
            Cell { row: 0, .. } => (last, b'^'),
            Cell { col: 0, .. } => (last, b'<'),
            _ if last.col + 1 == hazard.terrain().size().cols() => (last, b'>'),
            _ => (last, b'v'),
        });
    cells.windows(2).map(|step| (step[0], arrow(step[0], step[1]))).chain(off_grid).collect()
}
