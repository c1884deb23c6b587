//! The eight cells around a cell, in a slice that holds a grid row by row.

use crate::{Cell, Size};

/// `(down, right)` of each step, the four straight ones first.
pub(crate) const DIRECTIONS: [(isize, isize); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The value in each of [`DIRECTIONS`], or `outside` beyond the edge.
#[inline(always)]
pub(crate) fn around<T: Copy>(values: &[T], size: Size, cell: Cell, outside: T) -> [T; 8] {
    let (index, cols) = (size.index(cell), size.cols());
    if cell.row == 0 || cell.col == 0 || cell.row + 1 == size.rows() || cell.col + 1 == cols {
        return at_the_edge(values, size, cell, outside);
    }
    let three = |middle: usize| values[middle - 1..].first_chunk::<3>().expect("not at the edge");
    let (above, here, below) = (three(index - cols), three(index), three(index + cols));
    [above[1], below[1], here[0], here[2], above[0], above[2], below[0], below[2]]
}

#[cold]
fn at_the_edge<T: Copy>(values: &[T], size: Size, cell: Cell, outside: T) -> [T; 8] {
    DIRECTIONS
        .map(|step| cell.moved(step))
        .map(|cell| if size.contains(cell) { values[size.index(cell)] } else { outside })
}
