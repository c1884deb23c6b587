//! Joins roads to each other, a cell at a time.

use super::gates::Pieces;
use super::{Groups, Junctions, Link, Stop};

pub(super) struct Joiner<'s> {
    pub stops: &'s mut [Stop],
    pieces: Pieces,
    junctions: Junctions,
    /// Two stops, and the way between them.
    links: Vec<([u32; 2], Link)>,
    /// For each stop, the one that stands for it. That is itself, unless it was merged.
    merged_into: Vec<u32>,
    /// Room to sort the ends of a cell in.
    ends: Vec<([u64; 3], usize)>,
}

impl<'s> Joiner<'s> {
    pub fn new(stops: &'s mut [Stop], pieces: Pieces, junctions: Junctions) -> Self {
        let merged_into = Vec::from_iter(0..stops.len() as u32);
        Self { stops, pieces, junctions, links: Vec::new(), merged_into, ends: Vec::new() }
    }

    /// Makes the junctions among all the `stops` of one cell.
    pub fn join(&mut self, stops: impl Iterator<Item = usize> + Clone) {
        self.merge_shared_ends(stops.clone());
        if self.junctions == Junctions::Cells {
            self.join_gates(stops);
        }
    }

    /// For each stop, the links that are not to the stop before or after it.
    pub fn into_links(self) -> Groups<(u32, Link)> {
        let both_ways = self.links.iter().flat_map(|&(ends, link)| {
            let [a, b] = ends.map(|end| self.merged_into[end as usize]);
            [(a as usize, (b, link)), (b as usize, (a, link))]
        });
        both_ways.clone().for_each(|(stop, _)| self.stops[stop].is_junction = true);
        Groups::new(self.stops.len(), both_ways)
    }

    /// Of the ends at one position, that of the fastest road takes the place of the others.
    fn merge_shared_ends(&mut self, stops: impl Iterator<Item = usize>) {
        let mut ends = std::mem::take(&mut self.ends);
        ends.extend(stops.filter(|&end| self.stops[end].is_end).map(|end| {
            let Stop { at, pace, .. } = self.stops[end];
            // Adding zero turns -0 into 0.
            ([at.0, at.1, pace].map(|own| (own + 0.0).to_bits()), end)
        }));
        ends.sort_unstable();
        let merges = ends
            .chunk_by(|a, b| a.0[..2] == b.0[..2])
            .flat_map(|same| same[1..].iter().map(|&(_, other)| (same[0].1, other)));
        merges.clone().for_each(|(kept, other)| self.pieces.join(self.stops, kept, other));
        merges.for_each(|(kept, other)| self.merge(kept, other));
        ends.clear();
        self.ends = ends;
    }

    /// Cuts `other` out of its road, and gives its links and its gate to `kept`.
    fn merge(&mut self, kept: usize, other: usize) {
        let link = self.stops[other].along();
        for later in other..self.stops.len().min(other + 2) {
            if std::mem::take(&mut self.stops[later].follows) {
                self.links.push(([later as u32 - 1, later as u32], link));
            }
        }
        self.stops[kept].is_gate |= std::mem::take(&mut self.stops[other].is_gate);
        self.merged_into[other] = kept as u32;
    }

    /// Joins the gates through the most central, so that links stay linear in number.
    fn join_gates(&mut self, stops: impl Iterator<Item = usize> + Clone) {
        let gates = stops.map(|at| (at as u32, &self.stops[at])).filter(|(_, own)| own.is_gate);
        let central = gates.clone().min_by(|a, b| a.1.off_centre().total_cmp(&b.1.off_centre()));
        if let Some((hub, central)) = central {
            let others = gates.filter(|&(gate, _)| gate != hub);
            self.links.extend(others.map(|(gate, own)| ([hub, gate], central.change(own.pace))));
        }
    }
}
