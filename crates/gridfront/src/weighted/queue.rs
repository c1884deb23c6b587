//! A priority queue for labels that never fall below the one last taken.
//!
//! Labels are dropped into a ring of buckets. While no step is shorter than a bucket is wide,
//! the cells in one bucket cannot improve each other, and their order does not matter.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use super::clock::power_of_two_below;
use crate::Cell;

const RING: usize = 4096;

/// A cell that waits with its label. The least label is the greatest entry, as heaps want it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub label: f64,
    row: u32,
    col: u32,
}

impl Entry {
    #[inline]
    pub fn new(cell: Cell, label: f64) -> Self {
        Self { label, row: cell.row as u32, col: cell.col as u32 }
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

impl Ord for Entry {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }
}

#[expect(clippy::non_canonical_partial_ord_impl, reason = "one float comparison is the hot path")]
impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.label.partial_cmp(&self.label)
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Eq for Entry {}

pub(super) struct Queue {
    /// A power of two, so that finding a label's bucket is exact.
    per_width: f64,
    /// Whether some steps are shorter than a bucket is wide, so that order within it matters.
    ordered: bool,
    /// The number of the bucket being emptied, what it held when opened, and the label last taken.
    number: i64,
    open: Vec<Entry>,
    last: f64,
    /// Late arrivals in the open bucket: those level with `last`, and the others.
    level: VecDeque<Entry>,
    late: BinaryHeap<Entry>,
    ring: Vec<Vec<Entry>>,
    occupied: [u64; RING / 64],
    /// Emptied buckets. Reusing them keeps memory to the size of the front, and warm.
    spare: Vec<Vec<Entry>>,
    beyond_ring: BinaryHeap<Entry>,
}

impl Queue {
    /// A queue with buckets about `width` wide, for steps no shorter than `least_step`.
    pub fn new(width: f64, least_step: f64) -> Self {
        let width = power_of_two_below(width);
        Self {
            per_width: width.recip(),
            ordered: least_step < width,
            number: i64::MIN,
            open: Vec::new(),
            last: f64::NEG_INFINITY,
            level: VecDeque::new(),
            late: BinaryHeap::new(),
            ring: Vec::new(),
            occupied: [0; RING / 64],
            spare: Vec::new(),
            beyond_ring: BinaryHeap::new(),
        }
    }

    /// No label still to come is less than this.
    pub fn floor(&self) -> f64 {
        self.last - 2.0 / self.per_width
    }

    #[inline]
    pub fn push(&mut self, entry: Entry) {
        let number = self.bucket(entry.label);
        match number.abs_diff(self.number) {
            0 if entry.label == self.last => self.level.push_back(entry),
            0 => self.late.push(entry),
            ahead if ahead < RING as u64 => self.slot(number).push(entry),
            _ => self.beyond_ring.push(entry),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        if let Some(entry) = self.level.pop_front() {
            return Some(entry);
        }
        if self.open.is_empty() && self.late.is_empty() {
            self.open_next()?;
        }
        let entry =
            if self.late.peek() > self.open.last() { self.late.pop() } else { self.open.pop() }?;
        self.last = entry.label;
        Some(entry)
    }

    #[inline]
    fn bucket(&self, label: f64) -> i64 {
        let scaled = label * self.per_width;
        let toward_zero = scaled as i64;
        toward_zero.saturating_sub(i64::from(scaled < toward_zero as f64))
    }

    #[inline]
    fn slot(&mut self, number: i64) -> &mut Vec<Entry> {
        let slot = number as usize % RING;
        if self.occupied[slot / 64] >> (slot % 64) & 1 == 0 {
            self.occupied[slot / 64] |= 1 << (slot % 64);
            // The ring grows on demand, so that a search of a tiny map stays cheap.
            if self.ring.len() <= slot {
                self.ring.resize_with(slot + 1, Vec::new);
            }
            self.ring[slot] = self.spare.pop().unwrap_or_default();
        }
        &mut self.ring[slot]
    }

    fn open_next(&mut self) -> Option<()> {
        let beyond = self.beyond_ring.peek().map(|entry| self.bucket(entry.label));
        self.number = self.next_in_ring().into_iter().chain(beyond).min()?;
        let slot = self.number as usize % RING;
        if self.occupied[slot / 64] >> (slot % 64) & 1 == 1 {
            self.occupied[slot / 64] ^= 1 << (slot % 64);
            let bucket = std::mem::take(&mut self.ring[slot]);
            self.spare.push(std::mem::replace(&mut self.open, bucket));
        }
        while self.beyond_ring.peek().is_some_and(|entry| self.bucket(entry.label) == self.number) {
            self.open.extend(self.beyond_ring.pop());
        }
        if self.ordered {
            self.open.sort_unstable();
        }
        Some(())
    }

    fn next_in_ring(&self) -> Option<i64> {
        let mut ahead = 1;
        while ahead < RING {
            let slot = (self.number as usize).wrapping_add(ahead) % RING;
            match self.occupied[slot / 64] >> (slot % 64) {
                0 => ahead += 64 - slot % 64,
                bits => return Some(self.number + ahead as i64 + i64::from(bits.trailing_zeros())),
            }
        }
        None
    }
}
