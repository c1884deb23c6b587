use super::clock::Clock;
use super::queue::{Entry, Queue};
use super::sides;
use crate::model::neighbours::{DIRECTIONS, around, prefetch_around};
use crate::{Cell, Error, Grid, Moves, Terrain};

/// A step that a rule is asked to price.
pub(crate) struct Step {
    pub to: Cell,
    /// The cells that must be open for a diagonal step to pass between them.
    pub sides: Option<[Cell; 2]>,
    /// How long it takes, rounded up to the tick.
    pub time: f64,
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

    /// Labels all that can be reached. `rule` turns the label before a step into the label after
    /// it, which must be no less than `add(label, step.time)`, or infinity to refuse the step.
    /// `taken(index, direction)` hears of each step that improves a label. The search ends early
    /// once all labels up to that of the first `goal` are known.
    pub fn run(
        &mut self,
        rule: impl Fn(f64, &Step) -> f64,
        goal: impl Fn(Cell) -> bool,
        taken: impl FnMut(usize, usize),
    ) -> Result<(), Error> {
        match self.terrain.moves {
            Moves::Four => self.run_with::<4>(rule, goal, taken),
            Moves::Eight | Moves::EightCut => self.run_with::<8>(rule, goal, taken),
        }
    }

    fn run_with<const MOVES: usize>(
        &mut self,
        rule: impl Fn(f64, &Step) -> f64,
        goal: impl Fn(Cell) -> bool,
        mut taken: impl FnMut(usize, usize),
    ) -> Result<(), Error> {
        let (terrain, size, clock) = (self.terrain, self.terrain.size(), self.clock);
        let mut queue = Queue::new(bucket_width(terrain), std::mem::take(&mut self.seeds));
        let labels = self.labels.values_mut();
        let (mut done, mut enough) = (0, f64::INFINITY);
        while let Some(entry) = queue.pop() {
            if let Some(upcoming) = queue.upcoming() {
                prefetch_around(labels, size, upcoming.cell());
                terrain.pace.prefetch_around(upcoming.cell());
            }
            let (from, label) = (entry.cell(), entry.label);
            if label > labels[size.index(from)] {
                continue;
            }
            if goal(from) {
                enough = enough.min(label);
            }
            if label > enough && queue.floor() > enough {
                break;
            }
            done += 1;
            terrain.report(done)?;

            let (known, paces) = (around(labels, size, from, f64::NAN), terrain.pace.around(from));
            let (pace, lengths) =
                (terrain.pace.at(size.index(from)), terrain.spacing.half_lengths(from.row));
            let times: [f64; MOVES] = std::array::from_fn(|at| lengths[at] * (pace + paces[at]));
            // Most steps fail this plain sum, and are spared the rounding and the rule.
            let mut hopeful = (0..MOVES)
                .fold(0u32, |bits, at| bits | u32::from(label + times[at] <= known[at]) << at);
            while hopeful != 0 {
                let direction = hopeful.trailing_zeros() as usize % MOVES;
                hopeful &= hopeful - 1;
                let to = from.moved(DIRECTIONS[direction]);
                let sides = sides(terrain.moves, from, to).filter(|_| MOVES == 8);
                if sides.is_some_and(|[a, b]| {
                    labels[size.index(a)].is_nan() || labels[size.index(b)].is_nan()
                }) {
                    continue;
                }
                let offered = rule(label, &Step { to, sides, time: clock.up(times[direction]) });
                if offered < known[direction] {
                    labels[size.index(to)] = offered;
                    queue.push(Entry::new(to, offered));
                    taken(size.index(to), direction);
                }
            }
        }
        Ok(())
    }

    /// As [`Search::run`], keeping the step by which each cell got its label.
    pub fn run_with_trail(
        &mut self,
        rule: impl Fn(f64, &Step) -> f64,
        goal: impl Fn(Cell) -> bool,
    ) -> Result<Trail, Error> {
        let mut trail = Trail(Grid::filled(self.terrain.size(), 0));
        self.run(rule, goal, |to, direction| trail.0.values_mut()[to] = direction as u8 + 1)?;
        Ok(trail)
    }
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

/// As wide as all but the very shortest steps, unless the ring would then not span an ordinary one.
fn bucket_width(terrain: &Terrain) -> f64 {
    let count = terrain.size().count();
    let sample = (0..count).step_by((count / 1000) | 1).map(|index| terrain.pace.at(index));
    let mut paces: Vec<f64> = sample.filter(|&pace| 0.0 < pace && pace < f64::INFINITY).collect();
    paces.sort_unstable_by(f64::total_cmp);
    let percentile =
        |percent: usize| paces.get(paces.len() * percent / 100).copied().unwrap_or(1.0);
    percentile(1).max(percentile(90) / 2048.0) * terrain.spacing.shortest()
}
