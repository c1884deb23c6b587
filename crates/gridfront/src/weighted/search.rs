use std::convert::identity;

use fearless_simd::{Level, dispatch, f64x4, prelude::*};

use super::clock::{Clock, add};
use super::queue::{Entry, Queue};
use super::{Closing, lesser};
use crate::model::neighbours::{DIRECTIONS, around, prefetch_around};
use crate::{Cell, Error, Grid, Mask, Moves, Terrain};

/// What a rule knows of a step.
pub(crate) struct Step {
    /// How long it takes, rounded up to the tick.
    pub time: f64,
    /// When the cell that it leads to closes.
    pub closes: f64,
    /// When the first of the cells closes that it has to pass between.
    pub sides_close: f64,
}

/// What makes one verb differ from another.
pub(crate) trait Rule {
    /// When cells close, if that matters.
    fn closing(&self) -> Option<&Closing<'_>>;

    /// The label after a step, which is no less than the one before, or infinity to refuse it.
    /// With no branches in it, the eight steps from a cell are priced at once.
    fn offer(label: f64, step: Step) -> f64;
}

/// The rule for ground on which nothing closes.
pub(crate) struct Travel;

impl Rule for Travel {
    #[inline(always)]
    fn closing(&self) -> Option<&Closing<'_>> {
        None
    }

    #[inline(always)]
    fn offer(time: f64, step: Step) -> f64 {
        add(time, step.time)
    }
}

/// A best-first search for the least label of every cell.
pub(crate) struct Search<'t> {
    terrain: &'t Terrain<'t>,
    clock: Clock,
    seeds: Vec<Entry>,
    /// Infinity where unreached. Walls hold NaN, which no offer is less than.
    pub labels: Grid<f64>,
}

impl<'t> Search<'t> {
    pub fn new(terrain: &'t Terrain<'t>) -> Self {
        Self { terrain, clock: Clock::new(terrain), seeds: Vec::new(), labels: terrain.unreached() }
    }

    /// Starts from `cell`, unless it is a wall.
    pub fn seed(&mut self, cell: Cell, label: f64) {
        if label < self.labels[cell] {
            self.labels[cell] = label;
            self.seeds.push(Entry::new(cell, label));
        }
    }

    /// Labels all that can be reached.
    pub fn run(&mut self, rule: &impl Rule) -> Result<(), Error> {
        self.run_at(Level::new(), rule, None, None)
    }

    /// As [`Search::run`], keeping the step by which each cell got its label. With `goals`, it ends
    /// once all labels up to that of the nearest goal are known.
    pub fn run_with_trail(
        &mut self,
        rule: &impl Rule,
        goals: Option<&Mask>,
    ) -> Result<Trail, Error> {
        let mut trail = Trail(Grid::filled(self.terrain.size(), 0));
        self.run_at(Level::new(), rule, goals, Some(trail.0.values_mut()))?;
        Ok(trail)
    }

    fn run_at(
        &mut self,
        level: Level,
        rule: &impl Rule,
        goals: Option<&Mask>,
        trail: Option<&mut [u8]>,
    ) -> Result<(), Error> {
        match self.terrain.moves {
            Moves::Four => {
                dispatch!(level, simd => self.settle::<4, _, _>(simd, rule, goals, trail))
            }
            Moves::Eight | Moves::EightCut => {
                dispatch!(level, simd => self.settle::<8, _, _>(simd, rule, goals, trail))
            }
        }
    }

    #[inline(always)]
    fn settle<const MOVES: usize, S: Simd, R: Rule>(
        &mut self,
        simd: S,
        rule: &R,
        goals: Option<&Mask>,
        mut trail: Option<&mut [u8]>,
    ) -> Result<(), Error> {
        let (terrain, size) = (self.terrain, self.terrain.size());
        let mut queue = Queue::new(bucket_width(terrain), std::mem::take(&mut self.seeds));
        let (mut done, mut enough) = (0, f64::INFINITY);
        while let Some(entry) = queue.pop(&self.labels) {
            if let Some(upcoming) = queue.upcoming() {
                prefetch_around(self.labels.values(), size, upcoming);
                terrain.pace.prefetch_around(upcoming);
                rule.closing().inspect(|closing| closing.prefetch_around(upcoming));
            }
            let (from, label) = (entry.cell(), entry.label);
            if label > self.labels.values()[size.index(from)] {
                continue;
            }
            if let Some(goals) = goals {
                enough = if goals.contains(from) { enough.min(label) } else { enough };
                if label > enough && queue.floor() > enough {
                    break;
                }
            }
            done += 1;
            terrain.report(done)?;

            let known = around(self.labels.values(), size, from, f64::NAN);
            let offers = self.offers::<MOVES, R>(rule, from, label);
            let mut better = less_than(simd, &offers[..4], &known[..4]);
            if MOVES == 8 {
                better |= (less_than(simd, &offers[4..], &known[4..])
                    & open_diagonals(simd, terrain.moves, &known))
                    << 4;
            }
            // An attribute on a closure is allowed only where it is an argument.
            let mut improve = identity(
                #[inline(always)]
                |direction: usize| {
                    let to = from.moved(DIRECTIONS[direction]);
                    self.labels.values_mut()[size.index(to)] = offers[direction];
                    queue.push(Entry::new(to, offers[direction]), known[direction]);
                    if let Some(trail) = &mut trail {
                        trail[size.index(to)] = direction as u8 + 1;
                    }
                },
            );
            // Along a passage there is one way on. As a branch, the processor can guess it and go
            // ahead; as a number, it would have to wait for the arithmetic of every cell in turn.
            match better {
                0b0001 => improve(0),
                0b0010 => improve(1),
                0b0100 => improve(2),
                0b1000 => improve(3),
                _ => {
                    while better != 0 {
                        improve(better.trailing_zeros() as usize % MOVES);
                        better &= better - 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// The label that the step in each direction would give.
    #[inline(always)]
    fn offers<const MOVES: usize, R: Rule>(&self, rule: &R, from: Cell, label: f64) -> [f64; 8] {
        let (terrain, never) = (self.terrain, f64::INFINITY);
        let (pace, paces) =
            (terrain.pace.at(terrain.size().index(from)), terrain.pace.around(from));
        let lengths = terrain.spacing.half_lengths(from.row);
        let closes = match rule.closing() {
            Some(closing) => closing.around(from),
            None => [never; 8],
        };
        let mut sides_close = [never; 8];
        if MOVES == 8 && terrain.moves == Moves::Eight {
            for (diagonal, (upright, level)) in SIDES.into_iter().enumerate() {
                sides_close[4 + diagonal] = lesser(closes[upright], closes[level]);
            }
        }
        let mut offers = [never; 8];
        for at in 0..MOVES {
            let time = self.clock.up(lengths[at] * (pace + paces[at]));
            offers[at] =
                R::offer(label, Step { time, closes: closes[at], sides_close: sides_close[at] });
        }
        offers
    }
}

/// For each diagonal in [`DIRECTIONS`], the two straight directions that it passes between.
const SIDES: [(usize, usize); 4] = [(0, 2), (0, 3), (1, 2), (1, 3)];

/// A bit for each of four values that is less than its partner.
#[inline(always)]
fn less_than<S: Simd>(simd: S, values: &[f64], partners: &[f64]) -> u64 {
    f64x4::from_slice(simd, values).simd_lt(f64x4::from_slice(simd, partners)).to_bitmask()
}

/// A bit for each diagonal that no wall beside it forbids, given the `labels` around a cell.
#[inline(always)]
fn open_diagonals<S: Simd>(simd: S, moves: Moves, labels: &[f64; 8]) -> u64 {
    let straight = f64x4::from_slice(simd, &labels[..4]);
    let free = straight.simd_eq(straight).to_bitmask();
    if moves == Moves::EightCut {
        return 0b1111;
    }
    // The same pairs as in `SIDES`: left and right, if up is free, and again if down is.
    (free >> 2) * ((free & 1) | (free & 2) << 1)
}

/// For each cell, 1 + the direction of the step into it, or 0 at a seed.
pub(crate) struct Trail(Grid<u8>);

impl Trail {
    /// The cells from `cell` back to the seed that it was reached from.
    pub fn back_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| {
            let (down, right) = DIRECTIONS[usize::from(self.0[cell].checked_sub(1)?)];
            Some(cell.moved((-down, -right)))
        })
    }

    /// The cells from the seed to `cell`.
    pub fn route_to(&self, cell: Cell) -> Vec<Cell> {
        let mut route: Vec<_> = self.back_from(cell).collect();
        route.reverse();
        route
    }
}

/// Many times the shortest common step, so that a bucket holds a band of cells and not a scatter.
/// Where some steps are free or nearly so, cells would be taken over and over in one that wide.
fn bucket_width(terrain: &Terrain) -> f64 {
    let count = terrain.size().count();
    let sample = (0..count).step_by((count / 1000) | 1).map(|index| terrain.pace.at(index));
    let mut paces: Vec<f64> = sample.filter(|pace| pace.is_finite()).collect();
    paces.sort_unstable_by(f64::total_cmp);
    let percentile =
        |percent: usize| paces.get(paces.len() * percent / 100).copied().unwrap_or(1.0);
    let pace = (32.0 * percentile(1)).max(percentile(50));
    terrain.spacing.shortest() * if pace > 0.0 { pace } else { 1.0 }
}

#[cfg(test)]
mod tests {
    use gridfront_oracle::weighted::Ground;

    use super::*;
    use crate::{Layer, Size};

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
        search.run_at(Level::fallback(), &Travel, None, None).unwrap();
        let expected =
            Ground { pace, cells: vec![(1.0, 1.0); 20], diagonals: true, cut_corners: false }
                .spread(&[(0, 0)]);
        for (found, expected) in search.labels.values().iter().zip(expected.concat()) {
            assert!(found.min(f64::INFINITY) == expected || (found - expected).abs() < 1e-6);
        }
    }
}
