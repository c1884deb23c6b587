//! The connected pieces of road within cells, each of which keeps one gate.

use std::hint::select_unpredictable;

use super::draft::Draft;

/// A stop that is this far from the centre, squared, is in a corner of its cell.
const IN_CORNER: f64 = 0.5 - 1e-9;

/// The pieces of a draft. Its stops and its pieces are both numbered from 0.
pub(super) struct Pieces {
    of_stops: Vec<u32>,
    /// For each, its stop that is nearest to the centre of the cell.
    central: Vec<u32>,
    /// A union-find, in which the root is the piece that comes nearest to the centre.
    parents: Vec<u32>,
}

impl Pieces {
    /// Stops that follow each other within a cell are one piece.
    #[inline(always)]
    pub fn new(Draft { stops, cells, off_centre, .. }: &Draft) -> Self {
        let (mut of_stops, mut central) = (vec![0; stops.len()], vec![0; stops.len()]);
        let (mut count, mut last_cell, mut best, mut least) = (0, 0, 0, 0);
        let all = cells.iter().zip(&stops.follows).zip(off_centre).zip(&mut of_stops);
        // No branches, since neither new cells nor nearer stops can be predicted. The bits of
        // distances sort as they do.
        for (stop, (((&cell, &follows), off_centre), piece)) in all.enumerate() {
            let goes_on = follows & (cell == std::mem::replace(&mut last_cell, cell));
            let (stays, own) = (goes_on & (least <= off_centre.to_bits()), stop as u32);
            (best, least) = select_unpredictable(stays, (best, least), (own, off_centre.to_bits()));
            count += u32::from(!goes_on);
            (*piece, central[count as usize - 1]) = (count - 1, best);
        }
        Self { of_stops, central, parents: (0..count).collect() }
    }

    /// Joins the pieces of two `stops` of one cell.
    pub fn join(&mut self, draft: &Draft, stops: [usize; 2]) {
        let [a, b] = stops.map(|stop| self.root(self.of_stops[stop] as usize));
        let off_centre = |piece: usize| draft.off_centre[self.central[piece] as usize];
        let (root, other) = if off_centre(a) <= off_centre(b) { (a, b) } else { (b, a) };
        self.parents[other] = root as u32;
    }

    /// The most central stop of `piece`. It has no gate if it was joined to a more central piece, if it
    /// only touches a corner of its cell on the way past, or if it is barred.
    #[inline(always)]
    pub fn gate(&self, draft: &Draft, piece: usize) -> Option<usize> {
        let (stop, piece) = (self.central[piece] as usize, piece as u32);
        let has_vertex =
            || draft.vertices.binary_search_by_key(&piece, |&own| self.of_stops[own]).is_ok();
        let is_root = self.parents[piece as usize] == piece;
        (is_root && (draft.off_centre[stop] < IN_CORNER || has_vertex())).then_some(stop)
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }
}
