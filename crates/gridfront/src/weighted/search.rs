//! A best-first search whose units are blocks of cells.

use std::collections::VecDeque;

use fearless_simd::{Level, Simd, dispatch};

use super::agenda::{Agenda, PITCH, Visit};
use super::sweep::Sweeper;
use super::{Rule, Steps};
use crate::model::bits;
use crate::model::block::{self, SIDE};
use crate::model::neighbours::around;
use crate::{Cell, Error, Grid, Mask, Terrain};

/// A block is first tried cell by cell if no more labels than this have fallen, and no more are
/// waiting at any time. That is a passage, where a sweep would mostly price walls.
const NARROW: usize = 4;

/// A sweep takes about as long as this many cells do one by one.
const LONGEST_WALK: usize = 64;

/// Finds the least label of every cell.
pub(crate) struct Search<'t> {
    terrain: &'t Terrain<'t>,
    /// Infinity where unreached. Walls hold NaN, which no offer is less than.
    pub labels: Grid<f64>,
    agenda: Agenda,
    walkers: VecDeque<Cell>,
}

impl<'t> Search<'t> {
    pub fn new(terrain: &'t Terrain<'t>) -> Self {
        Self {
            terrain,
            labels: terrain.unreached(),
            agenda: Agenda::new(terrain.size()),
            walkers: VecDeque::new(),
        }
    }

    /// Starts from `cell`, unless it is a wall.
    pub fn seed(&mut self, cell: Cell, label: f64) {
        if label < self.labels[cell] {
            self.labels[cell] = label;
            self.agenda.wake_at(cell, label, None);
        }
    }

    /// Labels all that can be reached. With `goals`, it ends once all labels up to that of the
    /// nearest goal are known.
    pub fn run(&mut self, rule: &impl Rule, goals: Option<&Mask>) -> Result<(), Error> {
        dispatch!(Level::new(), simd => self.settle(simd, rule, goals))
    }

    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        rule: &impl Rule,
        goals: Option<&Mask>,
    ) -> Result<(), Error> {
        let (size, steps) = (self.terrain.size(), Steps::new(self.terrain, rule));
        let (mut sweeper, mut before) = (Sweeper::new(&steps), [[0.0; SIDE]; SIDE]);
        let (mut progress, mut enough) = (self.terrain.progress(), f64::INFINITY);
        while let Some((corner, mut visit)) =
            self.agenda.next().filter(|(_, visit)| visit.label <= enough)
        {
            if self.walk(&steps, corner, &mut visit) {
                progress.add(PITCH)?;
            } else {
                block::read(self.labels.values(), size, corner, &mut before);
                let after = sweeper.settle(simd, corner, &before, visit);
                block::write(self.labels.values_mut(), size, corner, after);
                self.agenda.wake_around(corner, &before, after);
                progress.add(PITCH * PITCH)?;
            }
            for goal in goals.iter().flat_map(|goals| goals.cells_in_square(corner, SIDE)) {
                enough = enough.min(self.labels[goal]);
            }
        }
        Ok(())
    }

    /// Tries to settle a block cell by cell. If it gives up, `visit` has what fell meanwhile too.
    #[inline(always)]
    fn walk(&mut self, steps: &Steps<impl Rule>, corner: Cell, visit: &mut Visit) -> bool {
        if (visit.rows.count_ones() * visit.cols.count_ones()) as usize > NARROW {
            return false;
        }
        self.walkers.clear();
        for row in bits(visit.rows.into()) {
            self.walkers.extend(
                bits(visit.cols.into()).map(|col| Cell::new(corner.row + row, corner.col + col)),
            );
        }
        for _ in 0..LONGEST_WALK {
            let Some(from) = self.walkers.pop_front() else {
                return true;
            };
            let (label, known) = (
                self.labels[from],
                around(self.labels.values(), self.labels.size(), from, f64::NAN),
            );
            for (&step, known) in steps.directions().iter().zip(known) {
                let to = from.moved(step);
                let (row, col) = (to.row.wrapping_sub(corner.row), to.col.wrapping_sub(corner.col));
                if label < known
                    && row < SIDE
                    && col < SIDE
                    && let offer = steps.offer(from, label, to)
                    && offer < known
                {
                    self.labels[to] = offer;
                    self.walkers.push_back(to);
                    (visit.rows, visit.cols) = (visit.rows | 1 << row, visit.cols | 1 << col);
                    if row % PITCH == 0 || col % PITCH == 0 {
                        self.agenda.wake_at(to, offer, Some(corner));
                    }
                }
            }
            if self.walkers.len() > NARROW {
                break;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use gridfront_oracle::weighted::Ground;

    use super::*;
    use crate::weighted::Travel;
    use crate::{Layer, Moves, Size};

    #[test]
    fn the_portable_path_gives_the_least_sums() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut row =
            || (0..30).map(|_| if rng.u8(..5) == 0 { f64::NAN } else { rng.f64() }).collect();
        let pace: Vec<Vec<f64>> =
            (0..20).map(|at| if at == 0 { vec![1.0; 30] } else { row() }).collect();
        let paces = Layer::from_f64(Size::new(20, 30).unwrap(), pace.concat()).unwrap();
        let terrain =
            Terrain::open(paces.size()).with_paces(paces).unwrap().with_moves(Moves::Eight);

        let mut search = Search::new(&terrain);
        search.seed(Cell::new(0, 0), 0.0);
        dispatch!(Level::fallback(), simd => search.settle(simd, &Travel, None)).unwrap();
        let expected =
            Ground { pace, cells: vec![(1.0, 1.0); 20], diagonals: true, cut_corners: false }
                .spread(&[(0, 0)]);
        for (found, expected) in search.labels.values().iter().zip(expected.concat()) {
            assert!(found.min(f64::INFINITY) == expected || (found - expected).abs() < 1e-6);
        }
    }
}
