//! From the runs of a few blocks to their stops.

use std::ops::Range;

use super::runs::{Run, Runs};
use super::stops::{Stops, centre_of};
use super::{Link, Segment};
use crate::model::block::{SIDE, blocks_in, cell_at, corner_of};
use crate::model::float::{to_float, to_index};
use crate::model::line::Line;
use crate::{Cell, Mask, Position, Size};

/// How many blocks a draft has at most. Loops over the stops of a single one would be too short.
pub(super) const BLOCKS_PER_DRAFT: usize = 64;

/// The stops of some blocks while they are made, numbered from 0.
#[derive(Default)]
pub(super) struct Draft {
    pub stops: Stops,
    /// The corner of each block, and the numbers of its stops.
    pub blocks: Vec<(Cell, Range<usize>)>,
    /// For each stop, a number for its cell that is less than [`Draft::cell_count`].
    pub cells: Vec<u16>,
    /// For each stop, the square of its distance from the centre of its cell.
    pub off_centre: Vec<f64>,
    /// The stops at the ends of segments, in order.
    pub vertices: Vec<usize>,
    /// The stops from which a road goes on to another block, each with the number of that cut.
    pub at_cuts: Vec<(usize, usize, Link)>,
    /// For each stop, the ends of its segment and the number of its cell on that line. Both ends of a
    /// vertex are the vertex itself.
    lines: Vec<[Position; 2]>,
    numbers: Vec<f64>,
}

impl Draft {
    /// Starts again with the stops of these `blocks`: one at each end of a segment, and one in each
    /// cell that it crosses, as near to the centre as it gets.
    #[inline(always)]
    pub fn lay(&mut self, size: Size, runs: &Runs, blocks: Range<usize>) {
        self.blocks.clear();
        self.vertices.clear();
        self.at_cuts.clear();
        runs.prefetch(blocks.clone());
        for block in blocks {
            let first = self.lines.len();
            for (run, segments) in runs.in_block(block) {
                self.add_run(size, run, segments);
            }
            self.blocks.push((corner_of(blocks_in(size).cell(block)), first..self.lines.len()));
        }
        self.locate(size);
        // A coarse grid can have the whole network in one draft, and its junctions need the room.
        const USUAL_STOPS: usize = 1 << 16;
        self.lines.clear();
        self.lines.shrink_to(USUAL_STOPS);
        self.numbers.clear();
        self.numbers.shrink_to(USUAL_STOPS);
    }

    /// Cuts the stops in `barred` cells off from all others.
    pub fn bar(&mut self, barred: &Mask) {
        for stop in 0..self.stops.len() {
            if barred.contains(self.cell(stop)) {
                self.off_centre[stop] = f64::INFINITY;
                self.stops.follows[stop..].iter_mut().take(2).for_each(|own| *own = false);
            }
        }
        self.vertices.retain(|&stop| self.off_centre[stop].is_finite());
    }

    pub fn cell_count(&self) -> usize {
        self.blocks.len() * SIDE * SIDE
    }

    #[inline(always)]
    pub fn cell(&self, stop: usize) -> Cell {
        let [block, place] = self.cells[stop].to_be_bytes();
        cell_at(self.blocks[usize::from(block)].0, place)
    }

    /// The run may take only a part of the first and of the last of its `segments`.
    #[inline(always)]
    fn add_run(&mut self, size: Size, run: &Run, segments: &[Segment]) {
        let ([start, end], first) = (run.cuts, self.lines.len());
        let (mut skipped, Segment { ends: [from, _], pace }) =
            (start.crossing as usize, segments[0]);
        if skipped == 0 {
            self.add_vertex(from);
        }
        let (finished, cut) = segments.split_at(segments.len() - usize::from(end.crossing > 0));
        for &Segment { ends, .. } in finished {
            let cells = Line::new(size, ends).cells_between_ends();
            self.add_crossings(ends, cells.start.max(std::mem::take(&mut skipped))..cells.end);
            self.add_vertex(ends[1]);
        }
        for &Segment { ends, .. } in cut {
            let cells = Line::new(size, ends).cells_between_ends();
            self.add_crossings(ends, cells.start.max(skipped)..end.crossing as usize);
        }

        let (count, link) = (self.lines.len(), Link::along(pace));
        self.stops.paces.resize(count, pace);
        self.stops.follows.resize(count, true);
        self.stops.follows[first] = false;
        self.at_cuts.extend(start.is_open.then_some((first, run.number as usize, link)));
        self.at_cuts.extend(end.is_open.then_some((count - 1, run.number as usize + 1, link)));
    }

    #[inline(always)]
    fn add_vertex(&mut self, at: Position) {
        self.vertices.push(self.lines.len());
        self.lines.push([at; 2]);
        self.numbers.push(0.0);
    }

    /// Adds several at a time and drops the spare ones, since their count cannot be predicted.
    #[inline(always)]
    fn add_crossings(&mut self, ends: [Position; 2], cells: Range<usize>) {
        const LANES: [f64; 4] = [0.0, 1.0, 2.0, 3.0];
        let (count, mut first) = (self.lines.len() + cells.len(), cells.start);
        loop {
            self.lines.extend_from_slice(&[ends; LANES.len()]);
            self.numbers.extend_from_slice(&LANES.map(|lane| to_float(first) + lane));
            first += LANES.len();
            if first >= cells.end {
                break;
            }
        }
        self.lines.truncate(count);
        self.numbers.truncate(count);
    }

    /// Works out where the stops are, in loops that vectorise.
    #[inline(always)]
    fn locate(&mut self, size: Size) {
        let Self { stops: Stops { positions, places, .. }, cells, off_centre, .. } = self;
        positions.resize(self.lines.len(), (0.0, 0.0));
        for ((own, &ends), &number) in positions.iter_mut().zip(&self.lines).zip(&self.numbers) {
            *own = Line::new(size, ends).nearest_in(number);
        }
        off_centre.resize(positions.len(), 0.0);
        cells.resize(positions.len(), 0);
        for (block, (corner, own)) in self.blocks.iter().enumerate() {
            let ((left, top), first) = (corner.centre(), block * SIDE * SIDE);
            let found = cells[own.clone()].iter_mut().zip(&mut off_centre[own.clone()]);
            for (&at, (cell, off_centre)) in positions[own.clone()].iter().zip(found) {
                let (x, y) = centre_of(at);
                *cell = (first + to_index((y - top) * SIDE as f64 + (x - left))) as u16;
                *off_centre = (at.0 - x).powi(2) + (at.1 - y).powi(2);
            }
        }
        places.extend(cells.iter().map(|&cell| cell as u8));
    }
}
