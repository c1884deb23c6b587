use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Numbered things, the one with the least label first.
///
/// Label and number make one integer, which a heap can compare without branches.
#[derive(Default)]
pub(super) struct MinHeap(BinaryHeap<Reverse<i128>>);

impl MinHeap {
    #[inline(always)]
    pub fn push(&mut self, label: f64, number: usize) {
        self.0.push(Reverse(i128::from(sortable(label.to_bits() as i64)) << 64 | number as i128));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, usize)> {
        self.0.pop().map(|Reverse(entry)| (label_of(entry), entry as usize))
    }

    /// Infinity if it is empty.
    #[inline(always)]
    pub fn least(&self) -> f64 {
        self.0.peek().map_or(f64::INFINITY, |&Reverse(entry)| label_of(entry))
    }
}

#[inline(always)]
fn label_of(entry: i128) -> f64 {
    f64::from_bits(sortable((entry >> 64) as i64) as u64)
}

/// Turns the bits of a float into an integer that sorts as it does, and back.
#[inline(always)]
fn sortable(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}
