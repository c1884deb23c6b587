//! Text for people to read.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use gridfront::{Cell, Grid, Terrain};

/// A larger map would only scroll by on a terminal.
const LARGEST_ON_TERMINAL: usize = 200;

/// A line on standard error. If that is closed too, there is nobody to tell.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A time with up to six decimals.
pub fn time(time: f64) -> String {
    if time.fract() == 0.0 && time.abs() < 1e15 {
        return (time as i64).to_string();
    }
    let rounded = format!("{time:.6}");
    match rounded.trim_end_matches('0').trim_end_matches('.') {
        "0" | "-0" => format!("{time:.1e}"),
        short => short.to_owned(),
    }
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
        note("The map is too large for a terminal. Send the output to a file to see it.");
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
        value if value.is_finite() => time(value),
        value => special(value).to_owned(),
    };
    let width = times.size().cells().map(|cell| text(cell).len()).max().unwrap_or(1);
    times.size().cells().try_for_each(|cell| {
        let end = if cell.col + 1 == times.size().cols() { '\n' } else { ' ' };
        write!(out, "{:>width$}{end}", text(cell))
    })
}
