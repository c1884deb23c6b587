//! Dijkstra's algorithm by blocks: the queue holds squares of cells, and the one with the least
//! improved label is settled as a whole. Under the rule of `level`, this is a priority flood. Roads
//! loosen that order: see [`Leads`].
//!
//! Every rule is monotone, so the labels have one fixed point, in whatever order blocks are taken.
//! Threads therefore share the queue, and take a batch of its first blocks at a time.

use std::sync::Mutex;
use std::thread::{self, ScopedJoinHandle};

use fearless_simd::Level;

use super::labels::Labels;
use super::leads::Leads;
use super::queue::{BlockQueue, PendingBlock, Updates};
use super::road_prices::{RoadPrices, room_for_prices};
use super::worker::Worker;
use super::{Rule, Steps};
use crate::model::Node;
use crate::model::block::home_of;
use crate::model::threads::lock;
use crate::{Cell, Error, Field, Grid, Mask, Terrain, check_memory, start_helper};

/// Another thread starts once the queue has this many blocks for each.
const BLOCKS_PER_THREAD: usize = 48;

/// A batch has this share of a thread's blocks, so that it keeps close to the queue's order.
const BATCHES_PER_THREAD: usize = 8;

/// Enough to make the cost of the lock and of the queue small, on one thread too.
const LARGEST_BATCH: usize = 16;

/// Finds the least label of every cell.
pub(crate) struct Search<'t> {
    terrain: &'t Terrain<'t>,
    level: Level,
    labels: Labels,
    blocks: BlockQueue,
}

/// What the threads of a search take turns with.
struct Shared<'q> {
    blocks: &'q mut BlockQueue,
    /// No block with a greater label is needed. NaN stops the search.
    goal_label: f64,
    threads: usize,
    /// How many cells were settled since the watcher last heard.
    cells: usize,
}

impl<'t> Search<'t> {
    pub fn new(terrain: &'t Terrain<'t>) -> Result<Self, Error> {
        check_memory::<f64>(terrain.nodes())?;
        let blocks = BlockQueue::new(terrain.size(), Leads::new(terrain).slack);
        Ok(Self { terrain, level: Level::new(), labels: Labels::new(terrain), blocks })
    }

    /// Infinity if it is unreached, and NaN for a wall.
    pub fn label(&self, cell: Cell) -> f64 {
        self.labels.get(cell)
    }

    /// Each label, changed.
    pub fn into_field(self, change: impl Fn(f64) -> f64 + Sync) -> Field {
        self.labels.into_field(self.terrain, change)
    }

    /// As [`Search::into_field`], for the cells alone.
    pub fn into_grid(self, change: impl Fn(f64) -> f64 + Sync) -> Grid<f64> {
        self.into_field(change).into_cells()
    }

    /// Starts from `cell`, unless it is a wall.
    pub fn seed(&mut self, cell: Cell, label: f64) {
        self.terrain.entries(cell).for_each(|entry| self.seed_node(entry, label));
    }

    pub fn seed_node(&mut self, node: Node, label: f64) {
        match node {
            _ if label >= self.labels.of(node) => {}
            Node::Cell(cell) => {
                self.labels.set(cell, label);
                self.blocks.push_cell(cell, label, None);
            }
            Node::Stop(stop) => {
                self.labels.improve_stop(stop, label);
                let home = home_of(self.terrain.size(), self.terrain.cell_of(node));
                self.blocks.push(home, PendingBlock::on_roads(label));
            }
        }
    }

    /// Labels all that can be reached. With `goals`, it ends once all labels up to that of the
    /// nearest goal are known.
    ///
    /// The calling thread tells the watcher, and starts helpers while the front is wide. A helper
    /// ends as soon as it finds no work, so no thread ever has to be woken.
    pub fn run(&mut self, rule: &impl Rule, goals: Option<&Mask>) -> Result<(), Error> {
        let (terrain, steps) = (self.terrain, Steps::new(self.terrain, rule));
        let mut room = room_for_prices(steps.timing)?;
        let roads = terrain.roads.as_deref();
        let prices = roads.map(|roads| RoadPrices::new(roads, steps.timing, self.level, &mut room));
        let new_worker =
            |id| Worker::new(id, self.level, &steps, prices.as_ref(), &self.labels, goals);
        let shared =
            Shared { blocks: &mut self.blocks, goal_label: f64::INFINITY, threads: 1, cells: 0 };
        let shared = &Mutex::new(shared);
        let help = |id| {
            let mut worker = new_worker(id);
            while lock(shared).exchange(&mut worker) {
                worker.settle_batch();
            }
        };
        thread::scope(|scope| {
            let (mut worker, mut progress) = (new_worker(1), terrain.progress());
            let (mut helpers, mut last_id) = (Vec::<ScopedJoinHandle<()>>::new(), 1);
            let mut most_threads = terrain.threads;
            loop {
                helpers.retain(|helper| !helper.is_finished());
                let mut turn = lock(shared);
                turn.threads = helpers.len() + 1;
                let has_work = turn.exchange(&mut worker);
                let wanted = (turn.blocks.len() / BLOCKS_PER_THREAD).min(most_threads);
                let cells = std::mem::take(&mut turn.cells);
                drop(turn);

                progress.add(cells).inspect_err(|_| lock(shared).goal_label = f64::NAN)?;
                if has_work && helpers.len() + 1 < wanted {
                    last_id += 1;
                    match start_helper(scope, move || help(last_id)) {
                        Some(helper) => helpers.push(helper),
                        None => most_threads = helpers.len() + 1,
                    }
                }
                match has_work {
                    true => worker.settle_batch(),
                    false if helpers.is_empty() => return Ok(()),
                    false => thread::yield_now(),
                }
            }
        })
    }
}

impl Shared<'_> {
    /// Takes what `worker` has found, and gives it its next batch. Returns whether there is one.
    fn exchange(&mut self, worker: &mut Worker<impl Rule>) -> bool {
        self.cells += std::mem::take(&mut worker.cells);
        if worker.goal_label < self.goal_label {
            self.goal_label = worker.goal_label;
        }
        worker.batch.drain(..).for_each(|(block, _)| self.blocks.release(block));
        self.blocks.push_all(&mut worker.updates);

        let share = self.blocks.len() / (BATCHES_PER_THREAD * self.threads);
        let count = share.clamp(1, LARGEST_BATCH);
        self.blocks.take(worker.id, count, self.goal_label, &mut worker.batch);
        !worker.batch.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use gridfront_oracle::weighted::Ground;

    use super::*;
    use crate::weighted::{Heading, Travel};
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

        let mut search = Search::new(&terrain).unwrap();
        search.seed(Cell::new(0, 0), 0.0);
        search.level = Level::fallback();
        search.run(&Travel(Heading::Forward), None).unwrap();
        let expected = Ground {
            pace,
            cells: vec![(1.0, 1.0); 20],
            squares: None,
            diagonals: true,
            cut_corners: false,
            ..Ground::default()
        }
        .spread(&[(0, 0)]);
        for (found, expected) in
            search.into_grid(|time| time).values().iter().zip(expected.concat())
        {
            assert!(found.min(f64::INFINITY) == expected || (found - expected).abs() < 1e-6);
        }
    }
}
