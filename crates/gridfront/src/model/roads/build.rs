//! From segments to a network that is stored block by block, as a search reads it.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};

use super::draft::{BLOCKS_PER_DRAFT, Draft};
use super::junctions::Connections;
use super::runs::Runs;
use super::stops::Stops;
use super::survey::Survey;
use super::{Branch, Endpoint, Groups, Junctions, Roads, Segment};
use crate::model::block::blocks_in;
use crate::model::threads::fill_in_order;
use crate::{Cell, Error, Mask, Size, Terrain, check_memory};

/// About a quarter of the work on a draft is done by one thread at a time, so more would only wait.
const MOST_THREADS: usize = 4;

impl Roads {
    /// Builds them for the grid of `terrain`, on its threads. They suit any terrain of that size.
    ///
    /// No road passes the `barred` cells. Fails if a segment is not on the grid, or its pace is
    /// negative or over 1e200. Time and memory are linear in the number of stops. It is quickest where
    /// each segment starts at the end of the one before it.
    pub fn new(
        terrain: &Terrain,
        segments: &[Segment],
        junctions: Junctions,
        barred: Option<&Mask>,
    ) -> Result<Self, Error> {
        let (size, threads, level) =
            (terrain.size(), terrain.threads.min(MOST_THREADS), Level::new());
        let Survey { most_stops, paces, breaks } = Survey::of(size, segments, threads)?;
        check_room(size, most_stops)?;
        let runs = Runs::new(size, segments, &breaks, barred, threads);
        drop(breaks);
        let mut roads = Self {
            size,
            stops: Stops::with_room(most_stops),
            // A guess that suits most networks. Growing a large vector is slow.
            branches: Groups::with_room(most_stops, most_stops / 2),
            starts: vec![[0, 0]],
            gates: OnceLock::new(),
            cells: Mask::empty(size),
            paces,
        };
        let (blocks, mut branch_at_cut) = (blocks_in(size).count(), vec![u32::MAX; runs.count()]);
        let lay = |number: usize, (draft, connections): &mut (Draft, Connections)| {
            let first = number * BLOCKS_PER_DRAFT;
            dispatch!(level, _ => {
                draft.lay(size, &runs, first..blocks.min(first + BLOCKS_PER_DRAFT));
                if let Some(barred) = barred {
                    draft.bar(barred);
                }
                *connections = Connections::new(draft, junctions);
            });
        };
        fill_in_order(threads, blocks.div_ceil(BLOCKS_PER_DRAFT), lay, |(draft, connections)| {
            dispatch!(level, _ => roads.add(draft, connections, &mut branch_at_cut));
        });
        // Spare room counts where address space is limited.
        roads.stops.shrink_to_fit();
        roads.branches.shrink_to_fit();
        Ok(roads)
    }

    /// Takes the stops of `draft`. `branch_at_cut` has the number of the branch from the side that came
    /// first, and until then a number that no branch has.
    #[inline(always)]
    fn add(&mut self, draft: &mut Draft, connections: &Connections, branch_at_cut: &mut [u32]) {
        let (first, branches) = (self.stops.len(), &mut self.branches);
        let number = |stop| first + connections.merged_into(stop);
        let endpoint = |stop| Endpoint::new(number(stop), draft.cell(stop));
        let linked = connections.links.iter().flat_map(|&(ends, _)| ends);
        let at_cuts = draft.at_cuts.iter().map(|&(stop, ..)| stop);
        branches.add_groups(draft.stops.len(), linked.chain(at_cuts).map(number));

        for &([a, b], link) in &connections.links {
            for (from, to) in [(number(a), endpoint(b)), (number(b), endpoint(a))] {
                branches.insert(from, Branch { link, from: from as u32, to });
            }
        }
        for &(stop, cut, link) in &draft.at_cuts {
            // Until the other side comes, the branch ends where it starts.
            let (own, other) =
                (endpoint(stop), branches.items.get_mut(branch_at_cut[cut] as usize));
            let to = other.map_or(own, |other| std::mem::replace(&mut other.to, own));
            branch_at_cut[cut] =
                branches.insert(number(stop), Branch { link, from: own.stop, to }) as u32;
        }
        let (gate_cells, _) = connections.gate_cells.as_chunks();
        for ((corner, stops), &gates) in draft.blocks.iter().zip(gate_cells) {
            self.cells.insert_square(*corner, gates);
            let end = first + stops.end;
            self.starts.push([end, branches.span(0..end).end].map(|own| own as u32));
        }
        self.stops.append(&mut draft.stops);
    }
}

fn check_room(size: Size, stops: usize) -> Result<(), Error> {
    const BYTES_PER_STOP: usize = 160;
    // Cells and stops are numbered together in 32 bits, and a stop has up to four links.
    if size.count().saturating_add(stops.saturating_mul(4)) >= Size::MAX_CELLS {
        return Err(Error::OutOfMemory { bytes: stops.saturating_mul(BYTES_PER_STOP) });
    }
    check_memory::<[u8; BYTES_PER_STOP]>(stops)
}

impl Endpoint {
    #[inline(always)]
    fn new(stop: usize, cell: Cell) -> Self {
        Self { stop: stop as u32, row: cell.row as u32, col: cell.col as u32 }
    }
}
