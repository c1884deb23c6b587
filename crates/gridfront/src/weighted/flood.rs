//! The *level* of a cell is the first time at which open cells join it to a source.
//!
//! A neighbour that opens no earlier than a cell's level has its own opening time as its level,
//! whatever else happens. So the flood runs uphill with no ordering at all, and a cell waits in
//! the heap only to spill into a neighbour that opened earlier.

use std::collections::{BinaryHeap, HashMap, VecDeque};

use super::DIRECTIONS;
use super::queue::Entry;
use crate::{Cell, Error, Grid, Layer, Mask, Moves, Terrain, Thaw};

pub(crate) struct Flood<'t> {
    terrain: &'t Terrain<'t>,
    opens: Layer<'t>,
    /// Cells whose level is known, and cells that never open.
    settled: Mask,
    levels: Grid<f64>,
    climbing: VecDeque<Entry>,
    spilling: BinaryHeap<Entry>,
    /// The places that each cell is part of, and whether the flood has yet to enter each place.
    places_of: HashMap<Cell, Vec<usize>>,
    dry_places: Vec<Option<&'t [Cell]>>,
}

impl<'t> Flood<'t> {
    pub fn new(thaw: &'t Thaw) -> Result<Self, Error> {
        let (terrain, opens) = (thaw.terrain(), thaw.front_times()?.view());
        let size = terrain.size();
        Ok(Self {
            settled: Mask::from_fn(size, |cell| {
                let time = opens.get(cell);
                time.is_nan() || time == f64::INFINITY || terrain.is_wall(cell)
            }),
            terrain,
            opens,
            levels: Grid::filled(size, f64::INFINITY),
            climbing: VecDeque::new(),
            spilling: BinaryHeap::new(),
            places_of: HashMap::new(),
            dry_places: Vec::new(),
        })
    }

    /// Makes `cells` one place: when the flood reaches any of them, it goes on from all.
    pub fn link(&mut self, cells: &'t [Cell]) {
        for &cell in cells {
            self.places_of.entry(cell).or_default().push(self.dry_places.len());
        }
        self.dry_places.push(Some(cells));
    }

    /// Starts from `cell` as soon as it opens.
    pub fn seed(&mut self, cell: Cell) {
        self.reach(cell, f64::NEG_INFINITY);
    }

    /// The level of every cell, or infinity. `taken(from, to)` hears of each step.
    pub fn run(mut self, mut taken: impl FnMut(Cell, Cell)) -> Result<Grid<f64>, Error> {
        // A diagonal that needs both its sides open joins nothing that they do not.
        let directions = &DIRECTIONS[..if self.terrain.moves == Moves::EightCut { 8 } else { 4 }];
        let size = self.terrain.size();
        let (mut done, mut water) = (0, f64::NEG_INFINITY);
        loop {
            let entry = if let Some(entry) = self.climbing.pop_front() {
                done += 1;
                self.terrain.report(done)?;
                entry
            } else if let Some(entry) = self.spilling.pop() {
                water = entry.label;
                entry
            } else {
                return Ok(self.levels);
            };
            let (from, level) = (entry.cell(), entry.label);
            // Above the water, a lower way to a neighbour may yet turn up.
            let under_water = level <= water;
            let mut must_wait = false;
            for &direction in directions {
                let to = from.moved(direction);
                if size.contains(to) && !self.settled.contains(to) {
                    if under_water || self.opens.at(size.index(to)) >= level {
                        self.reach(to, level);
                        taken(from, to);
                    } else {
                        must_wait = true;
                    }
                }
            }
            if !self.places_of.is_empty() && self.places_of.contains_key(&from) {
                if under_water {
                    self.enter_places(from, level);
                } else {
                    must_wait = true;
                }
            }
            if must_wait {
                self.spilling.push(entry);
            }
        }
    }

    #[inline]
    fn reach(&mut self, cell: Cell, from_level: f64) {
        if !self.settled.contains(cell) {
            let level = self.opens.get(cell).max(from_level);
            self.settled.insert(cell);
            self.levels[cell] = level;
            self.climbing.push_back(Entry::new(cell, level));
        }
    }

    fn enter_places(&mut self, cell: Cell, level: f64) {
        for place in self.places_of.remove(&cell).unwrap_or_default() {
            for &cell in self.dry_places[place].take().unwrap_or_default() {
                self.reach(cell, level);
            }
        }
    }
}
