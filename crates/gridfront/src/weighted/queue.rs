//! A queue that hands out cells in nearly the order of their labels.
//!
//! Labels are dropped into a ring of buckets, each a few steps wide, and a bucket is worked first
//! come, first served. That keeps neighbours together in the cache, and a cell that is taken too
//! early is simply taken again. Where that happens too often, the rest of the bucket is worked in
//! exact order, so the waste is bounded.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};

use super::clock::power_of_two_below;
use crate::{Cell, Grid};

const RING: usize = 1024;
const REPEATS_PER_CELL: isize = 3;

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
    /// The number of the bucket being emptied, its slot in the ring, and its cells.
    number: f64,
    slot: usize,
    open: Vec<Entry>,
    taken: usize,
    /// How many more repeats it can afford. Each new cell earns some.
    credit: isize,
    /// Takes over from `open` once the credit is spent.
    exact: Exact,
    ring: Box<[Vec<Waiting>; RING]>,
    occupied: [u64; RING / 64],
    beyond_ring: BinaryHeap<Entry>,
}

/// Entries in exact order. Those level with the last one taken skip the heap.
#[derive(Default)]
struct Exact {
    heap: BinaryHeap<Entry>,
    level: VecDeque<Entry>,
    last: Option<f64>,
}

impl Exact {
    fn push(&mut self, entry: Entry) {
        if Some(entry.label) == self.last {
            self.level.push_back(entry)
        } else {
            self.heap.push(entry)
        }
    }

    #[inline(never)]
    fn pop(&mut self) -> Option<Entry> {
        let entry = self.level.pop_front().or_else(|| self.heap.pop());
        self.last = entry.map(|entry| entry.label);
        entry
    }
}

impl Queue {
    /// A queue of `seeds`, with buckets about `width` wide.
    pub fn new(width: f64, seeds: Vec<Entry>) -> Self {
        let mut queue = Self {
            per_width: power_of_two_below(width).recip(),
            number: 0.0,
            slot: 0,
            open: Vec::new(),
            taken: 0,
            credit: 0,
            exact: Exact::default(),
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
        let (ahead, is_repeat) = (number - self.number, number == self.bucket(was));
        if number == self.number && self.credit > 0 {
            self.credit += if is_repeat { -1 } else { REPEATS_PER_CELL };
            self.open.push(entry);
            if self.credit == 0 {
                self.turn_exact();
            }
        } else if !(1.0..RING as f64).contains(&ahead) {
            self.push_elsewhere(number, entry);
        } else if !is_repeat || !self.beyond_ring.is_empty() {
            // Otherwise the cell is in that very slot already.
            let slot = (self.slot + ahead as i32 as usize) % RING;
            self.occupied[slot / 64] |= 1 << (slot % 64);
            self.ring[slot].push([entry.row, entry.col]);
        }
    }

    #[cold]
    fn turn_exact(&mut self) {
        self.exact.heap.extend(self.open.drain(self.taken..));
    }

    #[inline(never)]
    fn push_elsewhere(&mut self, number: f64, entry: Entry) {
        if number == self.number { self.exact.push(entry) } else { self.beyond_ring.push(entry) }
    }

    /// The next cell, with a label that it has or once had.
    #[inline(always)]
    pub fn pop(&mut self, labels: &Grid<f64>) -> Option<Entry> {
        // One bucket can hold most of a grid, where steps are free or nothing is ever cut off.
        if self.taken >= 1 << 16 && self.taken > self.open.len() / 2 {
            self.open.drain(..std::mem::take(&mut self.taken));
        }
        loop {
            if let Some(&entry) = self.open.get(self.taken) {
                self.taken += 1;
                return Some(entry);
            }
            if self.credit == 0
                && let Some(entry) = self.exact.pop()
            {
                return Some(entry);
            }
            self.open_next(labels)?;
        }
    }

    /// A cell that will be taken shortly, so that its neighbours can be fetched in the meantime.
    #[inline(always)]
    pub fn upcoming(&self) -> Option<Cell> {
        self.open.get(self.taken + 8).map(|entry| entry.cell())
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
        self.open.clear();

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
        (self.taken, self.credit) = (0, REPEATS_PER_CELL * (self.open.len() as isize + 8));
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
