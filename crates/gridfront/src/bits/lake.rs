//! A lake with no rock thaws many days at once.
//!
//! After `d` days the water is all cells within `d` steps of the first water. Shifting that set
//! `s` cells in each of the four directions and joining the copies gives day `d + s`, as long as
//! `s <= d / 2 + 1`: a cell more than `d` steps from a source is at least that far from it along
//! one axis, so the cell it is copied from lies between them, on the grid.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::shore::joined;
use crate::{Cell, Mask, Size};

/// Water as rows of bits, with a row of ice above and below and at least a column of it beside.
pub(super) struct Lake {
    size: Size,
    /// Words in a row: a whole number of vectors.
    stride: usize,
    words: Vec<u64>,
}

/// The first day on which water joins `a` and `b`, which are both in `water`.
pub(crate) fn days_to_join(level: Level, water: &Mask, a: Cell, b: Cell) -> usize {
    let mut lake = Lake::new(water);
    let mut probe = Lake::frozen(water.size());
    // `lake` is at day `apart`. By day `met` even solid ice has melted from both ends.
    let (mut apart, mut met) = (0, a.steps_to(b) / 2);
    while met - apart > 1 {
        let days = (apart / 2 + 1).min((met - apart) / 2);
        dispatch!(level, simd => lake.thaw_into(simd, days, &mut probe));
        if joined(&probe, a, b) {
            met = apart + days;
        } else {
            apart += days;
            std::mem::swap(&mut lake, &mut probe);
        }
    }
    // Day 0 has by far the longest shores, so it is tried only when nothing else is left.
    if apart == 0 && joined(&lake, a, b) { 0 } else { met }
}

impl Lake {
    fn frozen(size: Size) -> Self {
        let stride = (size.cols() / 64 + 1).next_multiple_of(4);
        Self { size, stride, words: vec![0; (size.rows() + 2) * stride] }
    }

    fn new(water: &Mask) -> Self {
        let mut lake = Self::frozen(water.size());
        for row in 0..water.size().rows() {
            let (start, words) = (lake.row_start(row), water.row(row));
            lake.words[start..][..words.len()].copy_from_slice(words);
        }
        lake
    }

    fn row_start(&self, row: usize) -> usize {
        (row + 1) * self.stride
    }

    /// Bits from a cell to the one below it.
    pub fn pitch(&self) -> usize {
        self.stride * 64
    }

    /// The number of the bit that holds `cell`.
    pub fn bit(&self, cell: Cell) -> usize {
        self.row_start(cell.row) * 64 + cell.col
    }

    #[inline]
    pub fn is_water(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Writes the lake as it is `days` later.
    #[inline(always)]
    fn thaw_into<S: Simd>(&self, simd: S, days: usize, later: &mut Self) {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        // A sideways shift drags in bits from the next row. These masks keep them out.
        let from_left = self.columns(days, cols);
        let from_right = self.columns(0, cols.saturating_sub(days));
        let (words, bits) = (days.min(cols) / 64, (days % 64) as u32);

        let (from_left, from_right) = (from_left.as_chunks::<4>().0, from_right.as_chunks::<4>().0);
        // Within each of these bands of rows, every copy comes from the same distance.
        let mut borders = [0, days.min(rows), rows.saturating_sub(days), rows];
        borders.sort_unstable();
        for &[first, end] in borders.array_windows().filter(|[first, end]| first < end) {
            let (start, length) = (self.row_start(first), (end - first) * self.stride);
            let above = if first >= days { start - days * self.stride } else { start };
            let below = if first + days < rows { start + days * self.stride } else { start };
            let from = |start: usize| self.words[start..][..length].as_chunks::<4>().0;
            let (here, above, below) = (from(start), from(above), from(below));
            let (left, far_left) = (from(start - words), from(start - words - 1));
            let (right, far_right) = (from(start + words), from(start + words + 1));
            let mut column = 0;
            for (at, out) in
                later.words[start..][..length].as_chunks_mut::<4>().0.iter_mut().enumerate()
            {
                let load = |vector: [u64; 4]| u64x4::simd_from(simd, vector);
                // Two shifts, because one of 64 is undefined.
                let rightward = load(left[at]) << bits | load(far_left[at]) >> 1 >> (63 - bits);
                let leftward = load(right[at]) >> bits | load(far_right[at]) << 1 << (63 - bits);
                let sideways =
                    rightward & load(from_left[column]) | leftward & load(from_right[column]);
                (load(here[at]) | load(above[at]) | load(below[at]) | sideways).store_slice(out);
                column = if column + 1 == from_left.len() { 0 } else { column + 1 };
            }
        }
    }

    /// A row in which the columns from `first` up to `end` are set.
    fn columns(&self, first: usize, end: usize) -> Vec<u64> {
        let below = |col: usize, word: usize| {
            !u64::MAX.unbounded_shl(col.saturating_sub(word * 64).min(64) as u32)
        };
        (0..self.stride).map(|word| below(end, word) & !below(first, word)).collect()
    }
}

#[cfg(test)]
mod tests {
    use gridfront_oracle::{random, text};

    use super::*;

    fn water_of(map: &text::Map) -> Mask {
        Mask::from_fn(Size::new(map.len(), map[0].len()).unwrap(), |cell| {
            map[cell.row][cell.col] != b'X'
        })
    }

    #[test]
    fn the_longest_jumps_give_the_very_cells_that_daily_thaw_does() {
        for seed in 0..300 {
            let map = random::lake(&mut fastrand::Rng::with_seed(seed), 300, 2, false);
            let (water, opens) = (water_of(&map), text::opening_days(&map));
            for level in [Level::fallback(), Level::baseline(), Level::new()] {
                let (mut lake, mut day) = (Lake::new(&water), 0);
                while day < 400 {
                    let mut later = Lake::frozen(water.size());
                    dispatch!(level, simd => lake.thaw_into(simd, day / 2 + 1, &mut later));
                    (lake, day) = (later, day + day / 2 + 1);
                    let open = Mask::from_fn(water.size(), |cell| {
                        opens[cell.row][cell.col] <= Some(day as i64)
                    });
                    assert!(
                        lake.words == Lake::new(&open).words,
                        "seed {seed}, day {day}, {level:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_portable_path_finds_the_day() {
        for seed in 0..500 {
            let map = random::lake(&mut fastrand::Rng::with_seed(seed), 65, 2, false);
            let [a, b] = [0, 1]
                .map(|swan| text::find(&map, b"L")[swan])
                .map(|(row, col)| Cell::new(row, col));
            let day = days_to_join(Level::fallback(), &water_of(&map), a, b);
            assert_eq!(Some(day as i64), text::meet(&map), "seed {seed}");
        }
    }
}
