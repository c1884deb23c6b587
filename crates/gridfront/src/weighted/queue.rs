//! A priority queue for labels that never fall below the one last taken.
//!
//! Labels are dropped into a ring of buckets. While no step is shorter than a bucket is wide,
//! the cells in one bucket cannot improve each other, and their order does not matter. The first
//! step that is shorter has the rest of its bucket sorted, so no cell is taken more than twice.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use super::clock::power_of_two_below;
use crate::{Cell, Grid};

const RING: usize = 1024;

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

/// A cell in the ring, as `[row, col]`. Its label is looked up when its bucket is opened.
type Waiting = [u32; 2];

pub(super) struct Queue {
    /// A power of two, so that finding a label's bucket is exact.
    per_width: f64,
    /// The number of the bucket being emptied, its slot in the ring, and what is left of it.
    number: f64,
    slot: usize,
    open: Vec<Entry>,
    sorted: bool,
    last: f64,
    /// Late arrivals in the open bucket: those level with the `last` label taken, and the others.
    level: VecDeque<Entry>,
    late: BinaryHeap<Entry>,
    ring: Box<[Vec<Waiting>; RING]>,
    occupied: [u64; RING / 64],
    beyond_ring: BinaryHeap<Entry>,
}

impl Queue {
    /// A queue of `seeds`, with buckets about `width` wide.
    pub fn new(width: f64, seeds: Vec<Entry>) -> Self {
        let mut queue = Self {
            per_width: power_of_two_below(width).recip(),
            number: 0.0,
            slot: 0,
            open: Vec::new(),
            sorted: false,
            last: f64::NAN,
            level: VecDeque::new(),
            late: BinaryHeap::new(),
            ring: Box::new([const { Vec::new() }; RING]),
            occupied: [0; RING / 64],
            beyond_ring: BinaryHeap::new(),
        };
        queue.number = seeds.iter().max().map_or(0.0, |first| queue.bucket(first.label) - 1.0);
        seeds.into_iter().for_each(|seed| queue.push(seed, f64::INFINITY));
        queue
    }

    /// No label still to come is less than this.
    pub fn floor(&self) -> f64 {
        self.number / self.per_width
    }

    /// Adds a cell whose label has just fallen from `was`.
    #[inline(always)]
    pub fn push(&mut self, entry: Entry, was: f64) {
        let number = self.bucket(entry.label);
        let ahead = number - self.number;
        if !(1.0..RING as f64).contains(&ahead) {
            self.push_outside_ring(number, entry);
        } else if number != self.bucket(was) || !self.beyond_ring.is_empty() {
            // Otherwise the cell is in that very bucket already.
            let slot = (self.slot + ahead as i32 as usize) % RING;
            self.occupied[slot / 64] |= 1 << (slot % 64);
            self.ring[slot].push([entry.row, entry.col]);
        }
    }

    #[inline(never)]
    fn push_outside_ring(&mut self, number: f64, entry: Entry) {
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

    /// The next cell, with a label that it has or once had.
    #[inline(always)]
    pub fn pop(&mut self, labels: &Grid<f64>) -> Option<Entry> {
        loop {
            if let Some(entry) = if self.sorted { self.pop_sorted() } else { self.open.pop() } {
                return Some(entry);
            }
            self.open_next(labels)?;
        }
    }

    #[inline(never)]
    fn pop_sorted(&mut self) -> Option<Entry> {
        let late_first = self.late.peek() > self.open.last();
        let entry = self
            .level
            .pop_front()
            .or_else(|| if late_first { self.late.pop() } else { self.open.pop() })?;
        self.last = entry.label;
        Some(entry)
    }

    /// A cell that will be taken shortly, so that its neighbours can be fetched in the meantime.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<Cell> {
        self.open.get(self.open.len().wrapping_sub(6)).map(|entry| entry.cell())
    }

    #[inline(always)]
    fn bucket(&self, label: f64) -> f64 {
        (label * self.per_width).floor()
    }

    /// Moves on to the next bucket that holds anything.
    #[inline(always)]
    fn open_next(&mut self, labels: &Grid<f64>) -> Option<()> {
        let beyond = self.beyond_ring.peek().map(|entry| self.bucket(entry.label));
        (self.number, self.slot) = match (self.next_in_ring(), beyond) {
            (Some(ahead), _)
                if beyond.is_none_or(|beyond| self.number + ahead as f64 <= beyond) =>
            {
                (self.number + ahead as f64, (self.slot + ahead) % RING)
            }
            (Some(_), Some(beyond)) => {
                (beyond, (self.slot + (beyond - self.number) as usize) % RING)
            }
            _ => (beyond?, self.slot),
        };
        self.occupied[self.slot / 64] &= !(1 << (self.slot % 64));
        self.sorted = false;

        // A cell that has moved to an earlier bucket since is done with.
        let (bucket, floor, cols) =
            (&mut self.ring[self.slot], self.number / self.per_width, labels.size().cols());
        let with_label = |[row, col]: Waiting| Entry {
            label: labels.values()[row as usize * cols + col as usize],
            row,
            col,
        };
        self.open.extend(bucket.drain(..).map(with_label));
        self.open.retain(|entry| entry.label >= floor);
        // Every slot gets its turn, and they must not all keep room for the whole front.
        if bucket.capacity() > 256 {
            *bucket = Vec::new();
        }
        while self.beyond_ring.peek().is_some_and(|entry| self.bucket(entry.label) == self.number) {
            self.open.extend(self.beyond_ring.pop());
        }
        Some(())
    }

    /// How far ahead the next occupied slot is.
    #[inline(always)]
    fn next_in_ring(&self) -> Option<usize> {
        let mut ahead = 1;
        while ahead < RING {
            let slot = (self.slot + ahead) % RING;
            match self.occupied[slot / 64] >> (slot % 64) {
                0 => ahead += 64 - slot % 64,
                bits => return Some(ahead + bits.trailing_zeros() as usize),
            }
        }
        None
    }
}
