//! Finds the vertices that roads share.

use std::iter::successors;
use std::mem::replace;

use super::draft::Draft;

/// Of the vertices at one position, that of the fastest road is paired with each of the others.
#[inline(always)]
pub(super) fn shared_vertices(
    draft @ Draft { stops, cells, vertices, .. }: &Draft,
) -> Vec<[usize; 2]> {
    // Sorting them all would be slow, so those of each cell are first put in a linked list.
    const END: u32 = u32::MAX;
    let (mut heads, mut next) = (vec![END; draft.cell_count()], vec![END; vertices.len()]);
    for (vertex, &stop) in vertices.iter().enumerate() {
        next[vertex] = replace(&mut heads[usize::from(cells[stop])], vertex as u32);
    }
    let unless_end = |vertex: u32| (vertex != END).then_some(vertex as usize);

    let (mut pairs, mut in_cell) = (Vec::new(), Vec::new());
    // Most are alone in their cells, and have no next. Taking the head gives each list once.
    for (&stop, _) in vertices.iter().zip(&next).filter(|&(_, &next)| next != END) {
        let head = replace(&mut heads[usize::from(cells[stop])], END);
        let list = successors(unless_end(head), |&vertex| unless_end(next[vertex]));
        in_cell.clear();
        in_cell.extend(list.map(|vertex| vertices[vertex]).map(|stop| {
            let ((x, y), pace) = (stops.positions[stop], stops.paces[stop]);
            // Adding zero turns -0 into 0.
            ([x, y, pace].map(|own| (own + 0.0).to_bits()), stop)
        }));
        in_cell.sort_unstable();
        for same in in_cell.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
            pairs.extend(same[1..].iter().map(|other| [same[0].1, other.1]));
        }
    }
    pairs
}
