//! From segments to stops, gates and links.

use std::sync::OnceLock;

use super::gates::Pieces;
use super::junctions::Joiner;
use super::{Groups, Junctions, Roads, Segment, Stop};
use crate::error::{no_overflow, not_negative};
use crate::model::block::{blocks_in, home_of};
use crate::model::memory::room_for;
use crate::{Cell, Error, Mask, Position, Size, check_memory};

/// A segment that is in a cell for less than this share of it only touches a corner.
const TOUCH: f64 = 1e-9;

/// Roads that are laid, but not yet joined to each other.
struct Builder<'b> {
    size: Size,
    barred: Option<&'b Mask>,
    stops: Vec<Stop>,
    pieces: Pieces,
    /// The first stop of each run, under the number of its block.
    runs: Vec<(usize, u32)>,
    cells: Mask,
    /// The cells that may have a junction: those with several pieces of road, or several ends.
    crowded: Mask,
    /// Whether the road that is being laid leads on from the last stop.
    is_unbroken: bool,
}

impl Roads {
    /// No road passes the `barred` cells. Fails if a segment is not on a grid of this `size`, or its
    /// pace is negative or over 1e200. Time and memory are linear in the number of stops. It is
    /// quickest where each segment starts at the end of the one before it.
    pub fn new(
        size: Size,
        segments: impl IntoIterator<Item = Segment, IntoIter: Clone>,
        junctions: Junctions,
        barred: Option<&Mask>,
    ) -> Result<Self, Error> {
        let segments = segments.into_iter();
        let room = most_stops(size, segments.clone())?;
        let paces = segments.clone().map(|segment| segment.pace).filter(|&pace| pace > 0.0);
        let least_positive_pace = paces.fold(f64::INFINITY, f64::min);

        let mut builder = Builder {
            size,
            barred,
            stops: room_for(room),
            pieces: Pieces::with_room(room),
            runs: Vec::new(),
            cells: Mask::empty(size),
            crowded: Mask::empty(size),
            is_unbroken: false,
        };
        segments.for_each(|segment| builder.lay(segment));
        let runs = builder.runs_by_block();

        let Builder { mut stops, pieces, cells, crowded, .. } = builder;
        let (mut joiner, mut sorted) = (Joiner::new(&mut stops, pieces, junctions), Vec::new());
        for block in 0..blocks_in(size).count() {
            let own = runs.of(block).iter().flat_map(|&[first, end]| first..end);
            let cell = |stop: u32| joiner.stops[stop as usize].cell();
            let own = own.filter(|&stop| crowded.contains(cell(stop)));
            sorted.extend(own.map(|stop| (size.index(cell(stop)) as u32, stop)));
            sorted.sort_unstable();
            for in_cell in sorted.chunk_by(|a, b| a.0 == b.0) {
                joiner.join(in_cell.iter().map(|&(_, stop)| stop as usize));
            }
            sorted.clear();
        }
        let links = joiner.into_links();
        Ok(Self { size, stops, runs, links, gates: OnceLock::new(), cells, least_positive_pace })
    }
}

/// How many stops the `segments` can have. Fails if one is invalid, or there is no room for them.
fn most_stops(size: Size, segments: impl Iterator<Item = Segment>) -> Result<usize, Error> {
    const BYTES_PER_STOP: usize = 96;
    let mut stops = 0usize;
    for Segment { ends: [from, to], pace } in segments {
        no_overflow("pace of a road", not_negative("pace of a road", pace)?)?;
        let cells = size.check_position(from)?.steps_to(size.check_position(to)?) + 1;
        stops = stops.saturating_add(cells + 2);
    }
    // Cells and stops are numbered together in 32 bits, and a stop has up to four links.
    if size.count().saturating_add(stops.saturating_mul(4)) >= Size::MAX_CELLS {
        return Err(Error::OutOfMemory { bytes: stops.saturating_mul(BYTES_PER_STOP) });
    }
    check_memory::<[u8; BYTES_PER_STOP]>(stops).map(|()| stops)
}

impl Builder<'_> {
    /// In each cell that a segment crosses, its stop is as near to the centre as it gets.
    fn lay(&mut self, Segment { ends: ends @ [from, to], pace }: Segment) {
        let [first, last] = ends.map(|end| self.size.cell_at(end).expect("it was checked"));
        self.is_unbroken &=
            self.stops.last().is_some_and(|stop| stop.at == from && stop.pace == pace);
        if !self.is_unbroken {
            self.add(Stop::end(first, from, pace));
        }
        let (right, down) = (to.0 - from.0, to.1 - from.1);
        let square = right * right + down * down;
        for (cell, [enters, leaves]) in self.size.crossings(ends) {
            let (x, y) = cell.centre();
            let nearest = ((x - from.0) * right + (y - from.1) * down) / square;
            let share = nearest.max(enters).min(leaves);
            if !(cell == first && share == 0.0 || cell == last && share == 1.0) {
                let is_crossed = (leaves - enters).powi(2) * square > TOUCH * TOUCH;
                let at = (from.0 + share * right, from.1 + share * down);
                let is_gate = is_crossed || cell == first || cell == last;
                self.add(Stop { is_gate, is_end: false, ..Stop::end(cell, at, pace) });
            }
        }
        self.add(Stop::end(last, to, pace));
        if first == last {
            self.crowded.insert(last);
        }
    }

    #[inline(always)]
    fn add(&mut self, stop: Stop) {
        let (cell, number) = (stop.cell(), self.stops.len());
        let is_open = self.barred.is_none_or(|barred| !barred.contains(cell));
        let follows = std::mem::replace(&mut self.is_unbroken, is_open);
        if !is_open {
            return;
        }
        self.stops.push(Stop { follows, ..stop });
        self.pieces.push();
        if follows && self.stops[number - 1].cell() == cell {
            return self.pieces.join(&mut self.stops, number - 1, number);
        }
        let block = blocks_in(self.size).index(home_of(self.size, cell));
        if self.runs.last().is_none_or(|&(last, _)| last != block) {
            self.runs.push((block, number as u32));
            self.stops[number].starts_run = true;
        }
        if stop.is_gate {
            if self.cells.contains(cell) { &mut self.crowded } else { &mut self.cells }
                .insert(cell);
        }
    }

    fn runs_by_block(&self) -> Groups<[u32; 2]> {
        let ends = self.runs.iter().skip(1).map(|run| run.1).chain([self.stops.len() as u32]);
        let runs = self.runs.iter().zip(ends).map(|(&(block, first), end)| (block, [first, end]));
        Groups::new(blocks_in(self.size).count(), runs)
    }
}

impl Stop {
    fn end(cell: Cell, at: Position, pace: f64) -> Self {
        let (row, col) = (cell.row as u32, cell.col as u32);
        Self {
            at,
            pace,
            row,
            col,
            is_gate: true,
            is_junction: false,
            starts_run: false,
            is_end: true,
            follows: false,
        }
    }
}
