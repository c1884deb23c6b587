//! From segments to a network that is stored block by block, as a search reads it.

use std::sync::OnceLock;

use super::junctions::Joiner;
use super::lay::Laid;
use super::{Branch, Endpoint, Groups, Junctions, Link, Roads, Segment, Stop};
use crate::error::{no_overflow, not_negative};
use crate::model::block::{blocks_in, corner_of, place_in};
use crate::model::memory::room_for;
use crate::{Cell, Error, Mask, Size, check_memory};

/// The part of a network that is built so far.
struct Builder {
    stops: Groups<Stop>,
    places: Vec<u8>,
    cells: Mask,
    /// Each becomes two branches.
    links: Vec<(Link, [Endpoint; 2])>,
    /// For each run of the laid roads, the numbers that its first and its last stop now have.
    run_bounds: Vec<[usize; 2]>,
    joiner: Joiner,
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
        let (mut least_positive_pace, mut has_zero_pace) = (f64::INFINITY, false);
        for Segment { pace, .. } in segments.clone() {
            match pace > 0.0 {
                true => least_positive_pace = least_positive_pace.min(pace),
                false => has_zero_pace = true,
            }
        }

        let mut laid = Laid::with_room(room, size, barred);
        segments.for_each(|segment| laid.lay(segment));

        let mut builder = Builder {
            stops: Groups::with_room(laid.stops.len()),
            places: room_for(laid.stops.len()),
            cells: Mask::empty(size),
            links: Vec::new(),
            run_bounds: vec![[0; 2]; laid.runs.len()],
            joiner: Joiner::new(junctions),
        };
        let runs = laid.runs.iter().enumerate().map(|(run, &(block, _))| (block, run));
        let runs = Groups::new(blocks_in(size).count(), runs);
        for (number, block) in blocks_in(size).cells().enumerate() {
            builder.add_block(block, &laid, runs.of(number));
        }
        builder.join_runs(laid);

        let Builder { stops, places, cells, links, .. } = builder;
        let branches = links.iter().flat_map(|&(link, [a, b])| {
            [(a.stop, b), (b.stop, a)].map(|(from, to)| (from as usize, Branch { link, from, to }))
        });
        let (branches, gates) = (Groups::new(stops.items.len(), branches), OnceLock::new());
        Ok(Self { size, stops, places, branches, gates, cells, least_positive_pace, has_zero_pace })
    }
}

/// How many stops the `segments` can have. Fails if one is invalid, or there is no room for them.
fn most_stops(size: Size, segments: impl Iterator<Item = Segment>) -> Result<usize, Error> {
    const BYTES_PER_STOP: usize = 160;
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

impl Builder {
    /// Adds the `runs` that lie in `block`, and joins them to each other.
    fn add_block(&mut self, block: Cell, laid: &Laid, runs: &[usize]) {
        let (stops, corner) = (&mut self.stops.items, corner_of(block));
        let first = stops.len();
        for &run in runs {
            let start = stops.len();
            stops.extend_from_slice(&laid.stops[laid.runs[run].1.clone()]);
            stops[start].follows = false;
            self.run_bounds[run] = [start, stops.len() - 1];
        }
        let own = &mut stops[first..];
        let place = |stop: &Stop| place_in(corner, stop.cell()).expect("it is in the block");
        self.places.extend(own.iter().map(place));

        self.joiner.join(own, &self.places[first..]);
        let kept = |stop| first + self.joiner.merged_into(stop);
        for &(ends, link) in self.joiner.links() {
            self.links.push((link, ends.map(|end| Endpoint::new(kept(end), &own[end]))));
        }
        for &run in runs {
            self.run_bounds[run] = self.run_bounds[run].map(|end| kept(end - first));
        }
        own.iter().filter(|stop| stop.is_gate).for_each(|gate| self.cells.insert(gate.cell()));
        self.stops.end_group();
    }

    /// Joins each road again where it goes from one block to the next.
    fn join_runs(&mut self, laid: Laid) {
        let later_runs = laid.runs.iter().skip(1).map(|(_, run)| run);
        for (&[[_, last], [first, _]], run) in self.run_bounds.array_windows().zip(later_runs) {
            let (before, after) = (&laid.stops[run.start - 1], &laid.stops[run.start]);
            if after.follows {
                self.links.push((
                    after.along(),
                    [Endpoint::new(last, before), Endpoint::new(first, after)],
                ));
            }
        }
    }
}

impl Endpoint {
    fn new(number: usize, &Stop { row, col, .. }: &Stop) -> Self {
        Self { stop: number as u32, row, col }
    }
}
