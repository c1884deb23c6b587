//! Roads, as a network beside the grid.

mod build;
mod draft;
mod gates;
mod groups;
mod junctions;
mod runs;
pub(crate) mod stops;
mod survey;
mod vertices;

use std::ops::Range;
use std::str::FromStr;
use std::sync::OnceLock;

use groups::Groups;
use prefetch_index::prefetch_index;
use stops::Stops;
use survey::Paces;

use super::block::blocks_in;
use super::float::lesser;
use crate::{Cell, Mask, Position, Size};

/// A straight piece of road, which runs both ways.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Both are on the grid.
    pub ends: [Position; 2],
    /// Time per unit of distance.
    pub pace: f64,
}

/// Where roads join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Junctions {
    /// At shared ends, and wherever they pass through one cell.
    #[default]
    Cells,
    /// At shared ends only, which keeps a bridge apart from the road below.
    Vertices,
}

/// Parses `cells` or `vertices`.
impl FromStr for Junctions {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "cells" => Ok(Self::Cells),
            "vertices" => Ok(Self::Vertices),
            _ => Err("junctions must be cells or vertices"),
        }
    }
}

/// Segments with their true lengths, for [`Terrain::with_roads`](crate::Terrain::with_roads).
///
/// A road has a *stop* at each end of a segment and in each cell that it crosses. A stop closes
/// with its cell. Each connected piece of road within a cell has one *gate*, its stop nearest to the
/// centre, unless it only passes through a corner. Only there does one change to the ground or to
/// another piece, so more vertices give no short cut. A change takes the straight distance at the
/// faster of the two paces.
#[derive(Debug)]
pub struct Roads {
    size: Size,
    /// By block, and within a block in the order of the segments. A stop's number is its index here.
    stops: Stops,
    /// For each stop, its links besides those to the stop before and the stop after it.
    branches: Groups<Branch>,
    /// The first stop and the first branch of each block, and last the counts of both.
    starts: Vec<[u32; 2]>,
    /// For each row, the column and the number of each gate, in order. A search needs none of it.
    gates: OnceLock<Groups<(u32, u32)>>,
    cells: Mask,
    pub(crate) paces: Paces,
}

/// A straight way that is not a step between two cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    pub pace: f64,
    pub is_change: bool,
}

/// A link to another road, or to the same road in another block.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Branch {
    pub link: Link,
    from: u32,
    to: Endpoint,
}

/// The number of a stop, with a copy of its cell, since the stop itself is seldom in the cache.
#[derive(Clone, Copy, Debug, Default)]
struct Endpoint {
    stop: u32,
    row: u32,
    col: u32,
}

impl Roads {
    /// The cells in which one can get on and off.
    pub fn cells(&self) -> &Mask {
        &self.cells
    }

    #[inline(always)]
    pub(crate) fn stops(&self) -> &Stops {
        &self.stops
    }

    /// The numbers of the stops, and of the branches, in the `blocks` with these numbers.
    #[inline(always)]
    pub(crate) fn in_blocks(&self, blocks: Range<usize>) -> [Range<usize>; 2] {
        let (start, end) = (self.starts[blocks.start], self.starts[blocks.end]);
        [0, 1].map(|at| start[at] as usize..end[at] as usize)
    }

    #[inline(always)]
    pub(crate) fn prefetch_block(&self, block: Cell) {
        prefetch_index(&self.starts, blocks_in(self.size).index(block));
    }

    /// None outside the grid.
    pub(crate) fn gates_at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let row = if self.cells.contains(cell) { self.gates().of(cell.row) } else { &[] };
        let rest = &row[row.partition_point(|&(col, _)| (col as usize) < cell.col)..];
        let own = rest.iter().take_while(move |&&(col, _)| col as usize == cell.col);
        own.map(|&(_, gate)| gate as usize)
    }

    fn gates(&self) -> &Groups<(u32, u32)> {
        self.gates.get_or_init(|| {
            let gates = (0..self.stops.len()).filter(|&stop| self.stops.is_gate[stop]);
            let cells = gates.map(|gate| (self.stops.get(gate).cell(), gate as u32));
            let by_row = cells.map(|(cell, gate)| (cell.row, (cell.col as u32, gate)));
            Groups::new(self.size.rows(), by_row).sorted()
        })
    }

    /// The stops before and after `stop` on its road.
    #[inline(always)]
    pub(crate) fn beside(&self, stop: usize) -> [Option<usize>; 2] {
        let follows = |stop: usize| self.stops.follows.get(stop) == Some(&true);
        [follows(stop).then(|| stop - 1), follows(stop + 1).then_some(stop + 1)]
    }

    #[inline(always)]
    pub(crate) fn branches(&self) -> &[Branch] {
        &self.branches.items
    }

    /// The numbers of the branches from these `stops`.
    #[inline(always)]
    pub(crate) fn branches_from(&self, stops: Range<usize>) -> Range<usize> {
        self.branches.span(stops)
    }

    #[inline(always)]
    pub(crate) fn prefetch_branches(&self, stops: Range<usize>, branches: Range<usize>) {
        self.branches.prefetch(stops, branches);
    }
}

impl Link {
    /// Along a road of this `pace`.
    #[inline(always)]
    pub fn along(pace: f64) -> Self {
        Self { pace, is_change: false }
    }

    /// Between a road and the ground or another road, of these paces. The second may be NaN.
    #[inline(always)]
    pub fn change(road: f64, other: f64) -> Self {
        Self { pace: lesser(other, road), is_change: true }
    }
}

impl Branch {
    /// Where it starts and where it ends.
    #[inline(always)]
    pub fn stops(&self) -> [usize; 2] {
        [self.from as usize, self.to.stop as usize]
    }

    #[inline(always)]
    pub fn end_cell(&self) -> Cell {
        Cell::new(self.to.row as usize, self.to.col as usize)
    }
}
