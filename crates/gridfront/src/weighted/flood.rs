//! The *level* of a cell is the first time at which open cells join it to a source.
//!
//! A neighbour that opens no earlier than a cell's level has its own opening time as its level,
//! whatever else happens. So the flood runs uphill with no ordering at all, along rows as far as
//! it can. A cell waits in the heap only if it is left with a neighbour that opened earlier.

use std::collections::{BinaryHeap, HashMap};

use super::lesser;
use super::queue::Entry;
use crate::model::neighbours::{DIRECTIONS, around};
use crate::{Cell, Error, Grid, Layer, Moves, Terrain, Thaw};

/// The level of a cell that the flood has yet to reach. One that never opens holds NaN.
const DRY: f64 = f64::INFINITY;

pub(crate) struct Flood<'t> {
    terrain: &'t Terrain<'t>,
    opens: Layer<'t>,
    levels: Grid<f64>,
    climbing: Vec<Entry>,
    /// The places that each cell is part of, and those that the flood has yet to enter.
    places_of: HashMap<Cell, Vec<usize>>,
    dry_places: Vec<Option<&'t [Cell]>>,
}

impl<'t> Flood<'t> {
    pub fn new(thaw: &'t Thaw) -> Result<Self, Error> {
        let (terrain, opens) = (thaw.terrain(), thaw.front_times()?.view());
        let mut levels = opens.map(|time| if time < f64::INFINITY { DRY } else { f64::NAN });
        terrain.walls().cells().for_each(|wall| levels[wall] = f64::NAN);
        Ok(Self {
            terrain,
            opens,
            levels,
            climbing: Vec::new(),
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
        self.pour(cell, f64::NEG_INFINITY);
    }

    /// The level of every cell, or infinity. `taken(from, to)` hears of each step.
    pub fn run(self, taken: impl FnMut(Cell, Cell)) -> Result<Grid<f64>, Error> {
        match self.terrain.moves {
            // A diagonal that needs both its sides open joins nothing that they do not.
            Moves::Four | Moves::Eight => self.run_with::<4>(taken),
            Moves::EightCut => self.run_with::<8>(taken),
        }
    }

    fn run_with<const MOVES: usize>(
        mut self,
        mut taken: impl FnMut(Cell, Cell),
    ) -> Result<Grid<f64>, Error> {
        let size = self.terrain.size();
        let (mut held_up, mut spilling) = (Vec::new(), BinaryHeap::new());
        let (mut done, mut water) = (0, f64::NEG_INFINITY);
        loop {
            while let Some(entry) = self.climbing.pop() {
                done += 1;
                self.terrain.report(done)?;
                let (from, level) = (entry.cell(), entry.label);
                // Above the water, a lower way to a lower neighbour may yet turn up.
                let under_water = level <= water;
                if under_water && self.is_in_a_place(from) {
                    self.enter_places(from, level);
                }
                let mut must_wait = self.is_in_a_place(from);
                let (known, opens) =
                    (around(self.levels.values(), size, from, f64::NAN), self.opens.around(from));
                for at in 0..MOVES {
                    if known[at] != DRY {
                        continue;
                    }
                    if under_water || opens[at] >= level {
                        let to = from.moved(DIRECTIONS[at]);
                        self.settle(to, if opens[at] > level { opens[at] } else { level });
                        taken(from, to);
                    } else {
                        must_wait = true;
                    }
                }
                if must_wait {
                    held_up.push(entry);
                }
                // Most of these have lost their dry neighbours by now, to the climb from below.
                if held_up.len() == 1 << 16 || self.climbing.is_empty() {
                    spilling.extend(
                        held_up.drain(..).filter(|entry| self.can_spill::<MOVES>(entry.cell())),
                    );
                }
            }
            let Some(lowest) = spilling.pop() else {
                return Ok(self.levels.map(|level| lesser(level, f64::INFINITY)));
            };
            water = lowest.label;
            self.climbing.push(lowest);
        }
    }

    #[inline(always)]
    fn settle(&mut self, cell: Cell, level: f64) {
        self.levels.values_mut()[self.terrain.size().index(cell)] = level;
        self.climbing.push(Entry::new(cell, level));
    }

    fn pour(&mut self, cell: Cell, water: f64) {
        if self.levels[cell] == DRY {
            self.settle(cell, self.opens.get(cell).max(water));
        }
    }

    #[inline(always)]
    fn can_spill<const MOVES: usize>(&self, cell: Cell) -> bool {
        around(self.levels.values(), self.terrain.size(), cell, f64::NAN)[..MOVES].contains(&DRY)
            || self.is_in_a_place(cell)
    }

    #[inline(always)]
    fn is_in_a_place(&self, cell: Cell) -> bool {
        !self.places_of.is_empty() && self.places_of.contains_key(&cell)
    }

    fn enter_places(&mut self, cell: Cell, water: f64) {
        for place in self.places_of.remove(&cell).unwrap_or_default() {
            self.dry_places[place]
                .take()
                .into_iter()
                .flatten()
                .for_each(|&cell| self.pour(cell, water));
        }
    }
}
