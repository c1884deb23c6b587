//! Joins roads to each other, within each cell.

use super::gates::Pieces;
use super::{Junctions, Link, Stop};
use crate::model::block::SIDE;

/// It takes one block after another, and numbers the stops of each from 0.
pub(super) struct Joiner {
    junctions: Junctions,
    pieces: Pieces,
    /// Two stops, and the way between them.
    links: Vec<([usize; 2], Link)>,
    merged_into: Vec<usize>,
    /// Room to sort the stops of a block in, and the ends of a cell.
    sorted: Vec<(u8, usize)>,
    ends: Vec<([u64; 3], usize)>,
}

impl Joiner {
    pub fn new(junctions: Junctions) -> Self {
        let (links, merged_into, sorted, ends) = Default::default();
        Self { junctions, pieces: Pieces::default(), links, merged_into, sorted, ends }
    }

    /// Makes the gates and the junctions among the `stops` of a block, which are at these `places`.
    pub fn join(&mut self, stops: &mut [Stop], places: &[u8]) {
        self.pieces.reset(stops.len());
        self.links.clear();
        self.merged_into.clear();
        self.merged_into.extend(0..stops.len());

        // Only a cell with several pieces of road, or several ends, can have a junction.
        let mut counts = [[0u8; 2]; SIDE * SIDE];
        for (stop, &place) in places.iter().enumerate() {
            let is_new_piece = !stops[stop].follows || places[stop - 1] != place;
            let [pieces, ends] = &mut counts[usize::from(place)];
            *pieces = pieces.saturating_add(is_new_piece.into());
            *ends = ends.saturating_add(stops[stop].is_end.into());
            if !is_new_piece {
                self.pieces.join(stops, stop - 1, stop);
            }
        }
        let is_crowded = |place| counts[usize::from(place)].iter().any(|&count| count > 1);
        let mut sorted = std::mem::take(&mut self.sorted);
        sorted.extend(places.iter().copied().zip(0..).filter(|&(place, _)| is_crowded(place)));
        sorted.sort_unstable();
        for in_cell in sorted.chunk_by(|a, b| a.0 == b.0) {
            let in_cell = in_cell.iter().map(|&(_, stop)| stop);
            self.merge_shared_ends(stops, in_cell.clone());
            if self.junctions == Junctions::Cells {
                self.join_gates(stops, in_cell);
            }
        }
        sorted.clear();
        self.sorted = sorted;
    }

    /// Those that it made in the last block. Their stops may have been merged since.
    pub fn links(&self) -> &[([usize; 2], Link)] {
        &self.links
    }

    /// The stop that stands for `stop`. That is itself, unless it was merged.
    pub fn merged_into(&self, stop: usize) -> usize {
        self.merged_into[stop]
    }

    /// Of the ends at one position, that of the fastest road takes the place of the others.
    fn merge_shared_ends(&mut self, stops: &mut [Stop], in_cell: impl Iterator<Item = usize>) {
        let mut ends = std::mem::take(&mut self.ends);
        ends.extend(in_cell.filter(|&end| stops[end].is_end).map(|end| {
            let Stop { at, pace, .. } = stops[end];
            // Adding zero turns -0 into 0.
            ([at.0, at.1, pace].map(|own| (own + 0.0).to_bits()), end)
        }));
        ends.sort_unstable();
        let merges = ends
            .chunk_by(|a, b| a.0[..2] == b.0[..2])
            .flat_map(|same| same[1..].iter().map(|&(_, other)| (same[0].1, other)));
        merges.clone().for_each(|(kept, other)| self.pieces.join(stops, kept, other));
        merges.for_each(|(kept, other)| self.merge(stops, kept, other));
        ends.clear();
        self.ends = ends;
    }

    /// Cuts `other` out of its road, and gives its links and its gate to `kept`.
    fn merge(&mut self, stops: &mut [Stop], kept: usize, other: usize) {
        let link = stops[other].along();
        for later in other..stops.len().min(other + 2) {
            if std::mem::take(&mut stops[later].follows) {
                self.links.push(([later - 1, later], link));
            }
        }
        stops[kept].is_gate |= std::mem::take(&mut stops[other].is_gate);
        self.merged_into[other] = kept;
    }

    /// Joins the gates through the most central, so that links stay linear in number.
    fn join_gates(&mut self, stops: &[Stop], in_cell: impl Iterator<Item = usize> + Clone) {
        let gates = in_cell.map(|at| (at, &stops[at])).filter(|(_, own)| own.is_gate);
        let central = gates.clone().min_by(|a, b| a.1.off_centre().total_cmp(&b.1.off_centre()));
        if let Some((hub, central)) = central {
            let others = gates.filter(|&(gate, _)| gate != hub);
            self.links.extend(others.map(|(gate, own)| ([hub, gate], central.change(own.pace))));
        }
    }
}
