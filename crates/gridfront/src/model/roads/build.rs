//! From segments to a network that is stored block by block, as a search reads it.

use std::sync::OnceLock;

use super::junctions::Joiner;
use super::lay::Layout;
use super::runs::{Run, runs_by_block};
use super::{Branch, Endpoint, Groups, Junctions, Link, Roads, Segment, Stop};
use crate::error::{no_overflow, not_negative};
use crate::model::block::{blocks_in, corner_of, place_in};
use crate::model::memory::{prefetch, room_for};
use crate::{Cell, Error, Mask, Size, check_memory};

/// The part of a network that is built so far.
struct Builder<'b> {
    layout: Layout<'b>,
    stops: Groups<Stop>,
    places: Vec<u8>,
    cells: Mask,
    /// Each becomes two branches.
    links: Vec<(Link, [Endpoint; 2])>,
    /// For the border at the start of each run, the stop on the side that was built first.
    borders: Vec<Option<Endpoint>>,
    joiner: Joiner,
}

impl Roads {
    /// No road passes the `barred` cells. Fails if a segment is not on a grid of this `size`, or its
    /// pace is negative or over 1e200. Time and memory are linear in the number of stops. It is
    /// quickest where each segment starts at the end of the one before it.
    pub fn new(
        size: Size,
        segments: &[Segment],
        junctions: Junctions,
        barred: Option<&Mask>,
    ) -> Result<Self, Error> {
        let room = most_stops(size, segments)?;
        let (mut least_positive_pace, mut has_zero_pace) = (f64::INFINITY, false);
        for &Segment { pace, .. } in segments {
            match pace > 0.0 {
                true => least_positive_pace = least_positive_pace.min(pace),
                false => has_zero_pace = true,
            }
        }

        let (blocks, runs) = (blocks_in(size), runs_by_block(size, segments));
        let mut builder = Builder {
            layout: Layout { size, segments, barred },
            stops: Groups::with_room(room),
            places: room_for(room),
            cells: Mask::empty(size),
            // A guess that suits most networks. Growing a large vector is slow.
            links: room_for(room / 4),
            borders: vec![None; runs.items.len()],
            joiner: Joiner::new(junctions),
        };
        for (number, block) in blocks.cells().enumerate() {
            runs.of((number + 1) % blocks.count()).iter().for_each(|run| builder.prefetch(run));
            builder.add_block(block, runs.of(number));
        }

        // Spare room counts where address space is limited, and the branches need theirs next.
        let Builder { mut stops, mut places, cells, mut links, borders, .. } = builder;
        drop((runs, borders));
        stops.items.shrink_to_fit();
        places.shrink_to_fit();
        links.shrink_to_fit();
        let branches = links.iter().flat_map(|&(link, [a, b])| {
            [(a.stop, b), (b.stop, a)].map(|(from, to)| (from as usize, Branch { link, from, to }))
        });
        let (branches, gates) = (Groups::new(stops.items.len(), branches), OnceLock::new());
        Ok(Self { size, stops, places, branches, gates, cells, least_positive_pace, has_zero_pace })
    }
}

/// How many stops the `segments` can have. Fails if one is invalid, or there is no room for them.
fn most_stops(size: Size, segments: &[Segment]) -> Result<usize, Error> {
    const BYTES_PER_STOP: usize = 160;
    let mut stops = 0usize;
    for &Segment { ends: [from, to], pace } in segments {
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
    /// The runs of a block come from all over the input.
    fn prefetch(&self, run: &Run) {
        const USUAL_SEGMENTS: usize = 8;
        let segments = &self.layout.segments[run.segment..];
        prefetch(&segments[..segments.len().min(USUAL_SEGMENTS)]);
        prefetch(&self.borders[run.number..=run.number]);
    }

    /// Lays the `runs` of `block`, and joins them to each other and to the blocks before.
    fn add_block(&mut self, block: Cell, runs: &[Run]) {
        let (stops, corner) = (&mut self.stops.items, corner_of(block));
        // The stops from which a road goes over a border, each with the number of that border.
        let (first, mut at_borders) = (stops.len(), Vec::with_capacity(2 * runs.len()));
        for run in runs {
            let start = stops.len();
            if self.layout.lay(run, stops) {
                at_borders.push((stops.len() - 1 - first, run.number + 1));
            }
            if stops.get_mut(start).is_some_and(|stop| std::mem::take(&mut stop.follows)) {
                at_borders.push((start - first, run.number));
            }
        }
        let own = &mut stops[first..];
        let place = |stop: &Stop| place_in(corner, stop.cell()).expect("it is in the block");
        self.places.extend(own.iter().map(place));

        self.joiner.join(own, &self.places[first..]);
        let endpoint = |stop| Endpoint::new(first + self.joiner.merged_into(stop), &own[stop]);
        let junctions = self.joiner.links().iter();
        self.links.extend(junctions.map(|&(ends, link)| (link, ends.map(endpoint))));
        for (stop, border) in at_borders {
            let other = self.borders[border].replace(endpoint(stop));
            self.links.extend(other.map(|other| (own[stop].along(), [other, endpoint(stop)])));
        }
        own.iter().filter(|stop| stop.is_gate).for_each(|gate| self.cells.insert(gate.cell()));
        self.stops.end_group();
    }
}

impl Endpoint {
    fn new(number: usize, &Stop { row, col, .. }: &Stop) -> Self {
        Self { stop: number as u32, row, col }
    }
}
