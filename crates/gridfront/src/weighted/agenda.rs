//! Which blocks have work to do, and in what order.
//!
//! Neighbouring blocks share a row or a column, so every step lies within some block. A block
//! waits under the least label that has fallen on its rim. When that is the least of all it is
//! final, so a block is taken at most once for each cell of its rim, and mostly once or twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lesser;
use crate::model::block::{Block, SIDE};
use crate::{Cell, Grid, Size};

/// From one block's corner to the next.
pub(super) const PITCH: usize = SIDE - 1;

pub(super) struct Agenda {
    blocks: Grid<Visit>,
    /// Labels as integers in the same order, each with its block.
    queue: BinaryHeap<Reverse<(i64, Cell)>>,
}

/// What is known of a block since it was last taken.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub label: f64,
    /// Bits for the rows, and for the columns, in which labels have fallen.
    pub rows: u16,
    pub cols: u16,
}

const IDLE: Visit = Visit { label: f64::INFINITY, rows: 0, cols: 0 };

impl Agenda {
    pub fn new(size: Size) -> Self {
        let [rows, cols] =
            [size.rows(), size.cols()].map(|cells| (cells - 1).div_ceil(PITCH).max(1));
        let size = Size::new(rows, cols).expect("there are no more blocks than cells");
        Self { blocks: Grid::filled(size, IDLE), queue: BinaryHeap::new() }
    }

    /// The corner of the next block.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(Cell, Visit)> {
        loop {
            let Reverse((rank, at)) = self.queue.pop()?;
            let waiting = &mut self.blocks[at];
            if rank == rank_of(waiting.label) {
                return Some((
                    Cell::new(at.row * PITCH, at.col * PITCH),
                    std::mem::replace(waiting, IDLE),
                ));
            }
        }
    }

    /// Tells each block that holds `cell` of its new label, but for the one at `except`.
    pub fn wake_at(&mut self, cell: Cell, label: f64, except: Option<Cell>) {
        for row in cell.row.saturating_sub(1) / PITCH..=cell.row / PITCH {
            for col in cell.col.saturating_sub(1) / PITCH..=cell.col / PITCH {
                let corner = Cell::new(row * PITCH, col * PITCH);
                if except != Some(corner) {
                    let (rows, cols) = (1 << (cell.row - corner.row), 1 << (cell.col - corner.col));
                    self.wake(Cell::new(row, col), Visit { label, rows, cols });
                }
            }
        }
    }

    /// Tells the blocks around the one at `corner` what has fallen on its rim.
    #[inline(always)]
    pub fn wake_around(&mut self, corner: Cell, before: &Block, after: &Block) {
        let at = Cell::new(corner.row / PITCH, corner.col / PITCH);
        let fallen = |row: usize, col: usize| {
            if after[row][col] < before[row][col] { after[row][col] } else { f64::INFINITY }
        };
        for (toward, own, theirs) in [(-1, 0, 1 << PITCH), (1, PITCH, 1)] {
            let (label, cols) = along(|col| fallen(own, col));
            self.wake(at.moved((toward, 0)), Visit { label, rows: theirs, cols });
            let (label, rows) = along(|row| fallen(row, own));
            self.wake(at.moved((0, toward)), Visit { label, rows, cols: theirs });
            self.wake(
                at.moved((toward, -1)),
                Visit { label: fallen(own, 0), rows: theirs, cols: 1 << PITCH },
            );
            self.wake(
                at.moved((toward, 1)),
                Visit { label: fallen(own, PITCH), rows: theirs, cols: 1 },
            );
        }
    }

    #[inline(always)]
    fn wake(&mut self, block: Cell, news: Visit) {
        if news.label < f64::INFINITY && self.blocks.size().contains(block) {
            let waiting = &mut self.blocks[block];
            (waiting.rows, waiting.cols) = (waiting.rows | news.rows, waiting.cols | news.cols);
            if news.label < waiting.label {
                waiting.label = news.label;
                self.queue.push(Reverse((rank_of(news.label), block)));
            }
        }
    }
}

/// The least label along one side, and a bit for each that is not infinity.
#[inline(always)]
fn along(label: impl Fn(usize) -> f64) -> (f64, u16) {
    (0..SIDE).fold((f64::INFINITY, 0), |(least, bits), at| {
        (lesser(label(at), least), bits | u16::from(label(at) < f64::INFINITY) << at)
    })
}

#[inline(always)]
fn rank_of(label: f64) -> i64 {
    let bits = label.to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
