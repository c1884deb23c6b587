use super::cell::check_length;
use crate::{Cell, Error, Size};

/// A set of cells, one bit each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    size: Size,
    /// Laid out as [`Mask::from_words`] says, with the bits past the last column clear.
    words: Vec<u64>,
}

impl Mask {
    /// No cells.
    pub fn empty(size: Size) -> Self {
        Self { size, words: vec![0; size.rows() * stride(size)] }
    }

    /// The cells of the outermost rows and columns.
    pub fn border(size: Size) -> Self {
        let mut mask = Self::empty(size);
        let (last_row, last_col) = (size.rows() - 1, size.cols() - 1);
        let sides = (0..size.rows()).flat_map(|row| [0, last_col].map(|col| Cell::new(row, col)));
        let ends = (0..size.cols()).flat_map(|col| [0, last_row].map(|row| Cell::new(row, col)));
        sides.chain(ends).for_each(|cell| mask.insert(cell));
        mask
    }

    /// Fails if a cell is outside the grid.
    pub fn from_cells(size: Size, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let mut mask = Self::empty(size);
        for cell in cells {
            size.check_cell(cell)?;
            mask.insert(cell);
        }
        Ok(mask)
    }

    /// The cells for which `includes` is true.
    pub fn from_fn(size: Size, mut includes: impl FnMut(Cell) -> bool) -> Self {
        let mut words = Vec::with_capacity(size.rows() * stride(size));
        for row in 0..size.rows() {
            words.extend((0..size.cols()).step_by(64).map(|first| {
                let cols = first..size.cols().min(first + 64);
                cols.fold(0, |word, col| {
                    word | u64::from(includes(Cell::new(row, col))) << (col % 64)
                })
            }));
        }
        Self { size, words }
    }

    /// Takes packed bits without a copy. Each row starts a new word, and column `c` is bit
    /// `c % 64` of the row's word `c / 64`. Bits past the last column are dropped.
    pub fn from_words(size: Size, mut words: Vec<u64>) -> Result<Self, Error> {
        check_length(size.rows() * stride(size), words.len())?;
        let used = u64::MAX >> (stride(size) * 64 - size.cols());
        words.chunks_exact_mut(stride(size)).for_each(|row| row[row.len() - 1] &= used);
        Ok(Self { size, words })
    }

    /// The rows and columns of its grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is in the set. A cell outside the grid is not.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.words[self.word(cell)] >> (cell.col % 64) & 1 == 1
    }

    /// Adds `cell`. Panics if it is outside the grid.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.size.strict_index(cell);
        let word = self.word(cell);
        self.words[word] |= 1 << (cell.col % 64);
    }

    /// How many cells are in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether no cell is in the set.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The cells in the set, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let stride = stride(self.size);
        self.words.iter().enumerate().filter(|&(_, &word)| word != 0).flat_map(
            move |(at, &word)| {
                let (row, first) = (at / stride, at % stride * 64);
                std::iter::successors(Some(word), |rest| {
                    Some(rest & (rest - 1)).filter(|&rest| rest != 0)
                })
                .map(move |rest| Cell::new(row, first + rest.trailing_zeros() as usize))
            },
        )
    }

    pub(crate) fn union(mut self, other: &Self) -> Self {
        self.words.iter_mut().zip(&other.words).for_each(|(word, more)| *word |= more);
        self
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.words[row * stride(self.size)..][..stride(self.size)]
    }

    #[inline]
    fn word(&self, cell: Cell) -> usize {
        cell.row * stride(self.size) + cell.col / 64
    }
}

#[inline]
fn stride(size: Size) -> usize {
    size.cols().div_ceil(64)
}
