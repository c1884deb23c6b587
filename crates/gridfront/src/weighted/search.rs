use super::clock::Clock;
use super::queue::{Entry, Queue};
use super::{DIRECTIONS, sides};
use crate::model::Pace;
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
    queue: Queue,
    /// Infinity where unreached. Walls hold NaN, which no offer is less than.
    pub labels: Grid<f64>,
}

impl<'t> Search<'t> {
    pub fn new(terrain: &'t Terrain<'t>) -> Self {
        let (clock, queue) = (Clock::new(terrain), queue_for(terrain));
        Self { terrain, clock, queue, labels: terrain.unreached() }
    }

    /// Starts from `cell`, unless it is a wall.
    pub fn seed(&mut self, cell: Cell, label: f64) {
        if label < self.labels[cell] {
            self.labels[cell] = label;
            self.queue.push(Entry::new(cell, label));
        }
    }

    /// Labels all that can be reached. `rule` turns the label before a step into the label after
    /// it, which must be no less than `add(label, step.time)`, or infinity to refuse the step.
    /// `taken(to, direction)` hears of each step that improves a label. The search ends early
    /// once all labels up to that of the first `goal` are known.
    pub fn run(
        &mut self,
        rule: impl Fn(f64, &Step) -> f64,
        goal: impl Fn(Cell) -> bool,
        mut taken: impl FnMut(Cell, usize),
    ) -> Result<(), Error> {
        let (terrain, size) = (self.terrain, self.terrain.size());
        let labels = self.labels.values_mut();
        let (mut done, mut enough) = (0, f64::INFINITY);
        while let Some(entry) = self.queue.pop() {
            let (from, label) = (entry.cell(), entry.label);
            if label > labels[size.index(from)] {
                continue;
            }
            if goal(from) {
                enough = enough.min(label);
            }
            if label > enough && self.queue.floor() > enough {
                break;
            }
            done += 1;
            terrain.report(done)?;

            let pace = terrain.pace.at(size.index(from));
            let above = terrain.spacing.lengths(from.row.saturating_sub(1));
            let here = terrain.spacing.lengths(from.row);
            let mut offer = |direction: usize, length: f64| {
                let to = from.moved(DIRECTIONS[direction]);
                if !size.contains(to) {
                    return;
                }
                let index = size.index(to);
                let time = length * 0.5 * (pace + terrain.pace.at(index));
                // Most offers fail this plain sum, and are spared the rounding and the rule.
                if label + time <= labels[index] {
                    let sides = sides(terrain.moves, from, to);
                    if sides.is_some_and(|sides| {
                        sides.iter().any(|&side| labels[size.index(side)].is_nan())
                    }) {
                        return;
                    }
                    let offered = rule(label, &Step { to, sides, time: self.clock.up(time) });
                    if offered < labels[index] {
                        labels[index] = offered;
                        self.queue.push(Entry::new(to, offered));
                        taken(to, direction);
                    }
                }
            };
            offer(0, above.down);
            offer(1, here.across);
            offer(2, here.across);
            offer(3, here.down);
            if terrain.moves != Moves::Four {
                offer(4, above.diagonal);
                offer(5, above.diagonal);
                offer(6, here.diagonal);
                offer(7, here.diagonal);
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
        self.run(rule, goal, |to, direction| trail.0[to] = direction as u8 + 1)?;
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

/// Buckets as wide as the shortest step need no sorting. But where that step is a rare outlier,
/// they would be too narrow for the ring to span an ordinary one.
fn queue_for(terrain: &Terrain) -> Queue {
    let length = terrain.spacing.shortest();
    let (least, ordinary) = match &terrain.pace {
        Pace::Uniform(pace) => (*pace, *pace),
        Pace::Varied { layer, least, least_positive } => {
            let count = layer.size().count();
            let sample = (0..count).step_by((count / 1000) | 1).map(|index| layer.at(index));
            let mut sample: Vec<f64> =
                sample.filter(|pace| (0.0 < *pace) & pace.is_finite()).collect();
            sample.sort_unstable_by(f64::total_cmp);
            (*least, sample.get(sample.len() / 2).copied().unwrap_or(*least_positive))
        }
    };
    Queue::new(least.max(ordinary / 128.0) * length, least * length)
}
