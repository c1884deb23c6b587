//! Joins roads to each other, within each cell.

use std::hint::select_unpredictable;

use super::draft::Draft;
use super::gates::Pieces;
use super::stops::Stops;
use super::vertices::shared_vertices;
use super::{Junctions, Link};
use crate::model::block::SIDE;

/// How the roads of a draft are joined.
#[derive(Default)]
pub(super) struct Connections {
    /// Two stops, and the way between them. Either may have been merged.
    pub links: Vec<([usize; 2], Link)>,
    /// For each row of each block, a bit for each cell with a gate.
    pub gate_cells: Vec<u16>,
    merged_into: Vec<u32>,
}

/// The gates of a cell join through the most central, so that links stay linear in number.
struct Hubs {
    /// For each row of each block, a bit for each cell that has a hub, and so a gate.
    cells: Vec<u16>,
    by_cell: Vec<u32>,
    /// The gates that are no hub.
    spokes: Vec<usize>,
}

impl Connections {
    /// Also makes the gates of `draft`.
    #[inline(always)]
    pub fn new(draft: &mut Draft, junctions: Junctions) -> Self {
        let (count, mut pieces) = (draft.stops.len(), Pieces::new(draft));
        let merged_into = (0..count as u32).collect();
        let mut connections =
            Self { links: Vec::with_capacity(count / 4), merged_into, ..Self::default() };
        for [kept, other] in shared_vertices(draft) {
            pieces.join(draft, [kept, other]);
            connections.merge(&mut draft.stops, kept, other);
        }

        let (mut hubs, mut is_gate) = (Hubs::new(draft), vec![false; count]);
        for piece in 0..pieces.len() {
            let Some(gate) = pieces.gate(draft, piece) else { continue };
            let gate = connections.merged_into(gate);
            is_gate[gate] = true;
            hubs.add(draft, gate);
        }
        if junctions == Junctions::Cells {
            connections.links.extend(hubs.links(draft));
        }
        (draft.stops.is_gate, connections.gate_cells) = (is_gate, hubs.cells);
        connections
    }

    /// The stop that stands for `stop`. That is itself, unless it was merged.
    #[inline(always)]
    pub fn merged_into(&self, stop: usize) -> usize {
        self.merged_into[stop] as usize
    }

    /// Cuts `other` out of its road, and gives its links to `kept`.
    fn merge(&mut self, stops: &mut Stops, kept: usize, other: usize) {
        let link = Link::along(stops.paces[other]);
        for later in other..stops.len().min(other + 2) {
            if std::mem::take(&mut stops.follows[later]) {
                self.links.push(([later - 1, later], link));
            }
        }
        self.merged_into[other] = kept as u32;
    }
}

impl Hubs {
    #[inline(always)]
    fn new(draft: &Draft) -> Self {
        let (count, spokes) = (draft.cell_count(), Vec::with_capacity(draft.stops.len() / 4));
        Self { cells: vec![0; count / SIDE], by_cell: vec![0; count], spokes }
    }

    #[inline(always)]
    fn add(&mut self, Draft { cells, off_centre, .. }: &Draft, gate: usize) {
        let cell = usize::from(cells[gate]);
        let (row, bit, hub) =
            (&mut self.cells[cell / SIDE], 1 << (cell % SIDE), &mut self.by_cell[cell]);
        let (had_hub, known) = (*row & bit != 0, std::mem::replace(hub, gate as u32));
        *row |= bit;
        if had_hub {
            let is_nearer = off_centre[gate] < off_centre[known as usize];
            let [own, spoke] =
                select_unpredictable(is_nearer, [gate as u32, known], [known, gate as u32]);
            *hub = own;
            self.spokes.push(spoke as usize);
        }
    }

    #[inline(always)]
    fn links(
        &self,
        Draft { stops, cells, .. }: &Draft,
    ) -> impl Iterator<Item = ([usize; 2], Link)> {
        self.spokes.iter().map(|&spoke| {
            let hub = self.by_cell[usize::from(cells[spoke])] as usize;
            ([hub, spoke], Link::change(stops.paces[hub], stops.paces[spoke]))
        })
    }
}
