//! A priority queue for labels that never fall below the one last taken.
//!
//! Labels are dropped into a ring of buckets. While no step is shorter than a bucket is wide,
//! the cells in one bucket cannot improve each other, and their order does not matter. The first
//! step that is shorter has the rest of its bucket sorted, so no cell is taken more than twice.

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
    /// The number of the bucket being emptied, what it held when opened, and the label last taken.
    number: i64,
    open: Vec<Entry>,
    sorted: bool,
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
    /// A queue of `seeds`, with buckets about `width` wide.
    pub fn new(width: f64, seeds: Vec<Entry>) -> Self {
        let mut queue = Self {
            per_width: power_of_two_below(width).recip(),
            number: i64::MIN,
            open: Vec::new(),
            sorted: false,
            last: f64::NEG_INFINITY,
            level: VecDeque::new(),
            late: BinaryHeap::new(),
            ring: Vec::new(),
            occupied: [0; RING / 64],
            spare: Vec::new(),
            beyond_ring: BinaryHeap::new(),
        };
        queue.number =
            seeds.iter().max().map_or(0, |first| queue.bucket(first.label).saturating_sub(1));
        seeds.into_iter().for_each(|seed| queue.push(seed));
        queue
    }

    /// No label still to come is less than this.
    pub fn floor(&self) -> f64 {
        self.last - 2.0 / self.per_width
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        let number = self.bucket(entry.label);
        if (1..RING as u64).contains(&number.abs_diff(self.number)) {
            self.slot(number).push(entry);
        } else {
            self.push_outside_ring(number, entry);
        }
    }

    #[inline(never)]
    fn push_outside_ring(&mut self, number: i64, entry: Entry) {
        if number != self.number {
            self.beyond_ring.push(entry);
        } else if !std::mem::replace(&mut self.sorted, true) {
            self.open.sort_unstable();
            self.last = f64::NAN;
            self.late.push(entry);
        } else if entry.label == self.last {
            self.level.push_back(entry);
        } else {
            self.late.push(entry);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry> {
        let entry = if self.sorted { self.pop_sorted() } else { self.open.pop() };
        let entry = entry.or_else(|| self.open_next())?;
        self.last = entry.label;
        Some(entry)
    }

    fn pop_sorted(&mut self) -> Option<Entry> {
        let late_first = self.late.peek() > self.open.last();
        self.level
            .pop_front()
            .or_else(|| if late_first { self.late.pop() } else { self.open.pop() })
    }

    /// An entry that will be taken shortly, so that its cells can be fetched in the meantime.
    #[inline]
    pub fn upcoming(&self) -> Option<&Entry> {
        self.open.get(self.open.len().wrapping_sub(6))
    }

    #[inline]
    fn bucket(&self, label: f64) -> i64 {
        let scaled = label * self.per_width;
        let toward_zero = scaled as i64;
        toward_zero.saturating_sub(i64::from(scaled < toward_zero as f64))
    }

    #[inline(always)]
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

    /// Moves on to the next bucket that holds anything, and takes an entry from it.
    fn open_next(&mut self) -> Option<Entry> {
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
        self.sorted = false;
        self.open.pop()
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
