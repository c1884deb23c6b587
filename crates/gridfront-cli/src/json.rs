//! How times, cells and fields are written in JSON.

use std::io::{self, Write};

use gridfront::{Cell, Grid};
use serde::{Serialize, Serializer};

/// A time. A whole one has no decimal point, and one that is not finite is `null`.
#[derive(Clone, Copy)]
pub struct Time(pub f64);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 && self.0.abs() < 1e15 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

pub type Pair = [usize; 2];

pub fn pair(cell: Cell) -> Pair {
    [cell.row, cell.col]
}

/// A list of rows, each value converted as it is written so that no second grid is held.
pub struct Field<'a, T>(pub &'a Grid<f64>, pub fn(f64) -> T);

impl<T: Serialize> Serialize for Field<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.0.rows().map(|row| row.iter().copied().map(self.1).collect::<Vec<_>>()),
        )
    }
}

pub fn write(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
