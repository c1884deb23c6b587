//! The connected pieces of road within cells, each of which keeps one gate.

use super::Stop;

/// A union-find of stops, in which the root is the one that is nearest to the centre of its cell.
#[derive(Default)]
pub(super) struct Pieces {
    parents: Vec<u32>,
}

impl Pieces {
    /// Starts again, with so many `stops` that are each a piece of their own.
    pub fn reset(&mut self, stops: usize) {
        self.parents.clear();
        self.parents.extend(0..stops as u32);
    }

    /// Joins the pieces of two stops of one cell, and closes the gate that is further off.
    #[inline(always)]
    pub fn join(&mut self, stops: &mut [Stop], a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        let is_first = stops[a].off_centre() <= stops[b].off_centre();
        let (root, other) = std::hint::select_unpredictable(is_first, (a, b), (b, a));
        self.parents[other] = root as u32;
        stops[other].is_gate = other == root;
    }

    #[inline(always)]
    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }
}
