//! Text for people to read.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use gridfront::{Cell, Grid, Terrain};
use gridfront_io::Decimal;

/// A larger map would only scroll by on a terminal.
const LARGEST_ON_TERMINAL: usize = 200;

/// A line on standard error. If that is closed too, there is nobody to tell.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// Names from a file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}

pub fn warn(line: impl Display) {
    note(format_args!("warning: {line}"));
}

/// How times and cells are written in a sentence.
pub trait Wording {
    fn time(&self, time: f64) -> String;
    fn locate(&self, cell: Cell) -> String;
}

/// The wording for a text map.
pub struct Plain;

impl Wording for Plain {
    fn time(&self, time: f64) -> String {
        Decimal(time).to_string()
    }

    fn locate(&self, cell: Cell) -> String {
        cell.to_string()
    }
}

/// How wide a line of standard output may be.
pub fn columns() -> usize {
    let asked = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let own = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    asked.or_else(own).unwrap_or(100).min(usize::from(u16::MAX))
}

/// The map after an empty line, with `marks` drawn over it.
pub fn map(
    out: &mut impl Write,
    mut symbols: Grid<u8>,
    marks: impl IntoIterator<Item = (Cell, u8)>,
) -> io::Result<()> {
    let size = symbols.size();
    if size.rows().max(size.cols()) > LARGEST_ON_TERMINAL && io::stdout().is_terminal() {
        out.flush()?;
        note("The map is too large for a terminal. `gridfront show` scales it to fit.");
        return Ok(());
    }
    marks.into_iter().for_each(|(cell, mark)| symbols[cell] = mark);
    writeln!(out)?;
    symbols.rows().try_for_each(|row| out.write_all(row).and_then(|()| writeln!(out)))
}

/// A time for each cell, in columns. A wall is `#`, and `special` names what is not finite.
pub fn field(
    out: &mut impl Write,
    terrain: &Terrain,
    times: &Grid<f64>,
    special: impl Fn(f64) -> &'static str,
) -> io::Result<()> {
    let text = |cell| match times[cell] {
        _ if terrain.is_wall(cell) => "#".to_owned(),
        value if value.is_finite() => Decimal(value).to_string(),
        value => special(value).to_owned(),
    };
    let width = times.size().cells().map(|cell| text(cell).len()).max().unwrap_or(1);
    times.size().cells().try_for_each(|cell| {
        let end = if cell.col + 1 == times.size().cols() { '\n' } else { ' ' };
        write!(out, "{:>width$}{end}", text(cell))
    })
}
