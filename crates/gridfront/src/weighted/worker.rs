//! One thread's part of a search: it settles blocks, and notes which others that improves.

use fearless_simd::{Level, Simd, dispatch};

use super::labels::Labels;
use super::on_roads::RoadSolver;
use super::queue::{PendingBlock, Updates};
use super::sweep::BlockSolver;
use super::{Rule, Steps, lesser};
use crate::model::bits;
use crate::model::block::{BLOCK_STRIDE, Block, SIDE, corner_of};
use crate::model::neighbours::DIRECTIONS;
use crate::{Cell, Mask};

/// A block is first tried cell by cell, for as long as it has no more cells than this queued
/// besides those that it starts from. That suits a corridor, where a sweep would spend most of its work on walls.
const MOST_QUEUED_CELLS: usize = 4;

/// A sweep takes about as long as this many cells do one by one.
const MOST_SINGLE_STEPS: usize = 64;

pub(super) struct Worker<'s, R> {
    /// Not 0.
    pub id: u32,
    pub batch: Vec<(Cell, PendingBlock)>,
    pub updates: Vec<(Cell, PendingBlock)>,
    /// The least label that it has seen on a goal.
    pub goal_label: f64,
    /// About how many cells it has settled.
    pub cells: usize,
    steps: &'s Steps<'s, R>,
    labels: &'s Labels,
    roads: Option<RoadSolver<'s, R>>,
    /// What the roads of a block offer its cells.
    offers: Vec<(Cell, f64)>,
    level: Level,
    goals: Option<&'s Mask>,
    solver: BlockSolver<'s, R>,
    before: Block,
}

impl<'s, R: Rule> Worker<'s, R> {
    pub fn new(
        id: u32,
        level: Level,
        steps: &'s Steps<'s, R>,
        labels: &'s Labels,
        goals: Option<&'s Mask>,
    ) -> Self {
        let roads = steps.timing.terrain.roads.as_ref();
        Self {
            id,
            batch: Vec::new(),
            updates: Vec::new(),
            goal_label: f64::INFINITY,
            cells: 0,
            level,
            steps,
            labels,
            roads: roads.map(|roads| RoadSolver::new(roads, steps, labels)),
            offers: Vec::new(),
            goals,
            solver: BlockSolver::new(steps),
            before: [[0.0; SIDE]; SIDE],
        }
    }

    pub fn settle_batch(&mut self) {
        let terrain = self.steps.timing.terrain;
        for at in 0..self.batch.len() {
            let (block, mut pending) = self.batch[at];
            let corner = corner_of(block);
            if let Some(roads) = &mut self.roads {
                self.cells += dispatch!(self.level, _ => roads.follow(block, &mut self.updates));
                dispatch!(self.level, _ => roads.leave(&mut self.offers));
            }
            let needs_sweep = !self.offers.is_empty()
                || !dispatch!(self.level, _ => self.settle_by_cells(corner, &mut pending));
            if needs_sweep {
                dispatch!(self.level, simd => self.sweep(simd, corner, pending));
            }
            if let Some(roads) = self.roads.as_ref().filter(|_| needs_sweep || pending.rows != 0) {
                dispatch!(self.level, _ => roads.enter(&mut self.updates));
            }
            let goals = self.goals.iter().flat_map(|goals| goals.cells_in_square(corner, SIDE));
            for goal in goals.flat_map(|goal| terrain.entries(goal)) {
                self.goal_label = self.goal_label.min(self.labels.of(goal));
            }
        }
    }

    /// Lowers the label of a `cell` of the block at `corner`.
    #[inline(always)]
    fn improve_cell(&mut self, cell: Cell, label: f64, corner: Cell, pending: &mut PendingBlock) {
        let (row, col) = (cell.row - corner.row, cell.col - corner.col);
        self.labels.set(cell, label);
        pending.mark(row, col);
        if row % BLOCK_STRIDE == 0 || col % BLOCK_STRIDE == 0 {
            self.updates.push_cell(cell, label, Some(corner));
        }
    }

    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, corner: Cell, mut pending: PendingBlock) {
        self.labels.read_block(corner, &mut self.before);
        let labels = self.solver.start_from(&self.before);
        for (cell, offer) in self.offers.drain(..) {
            let (row, col) = (cell.row - corner.row, cell.col - corner.col);
            labels[row][col] = lesser(offer, labels[row][col]);
            pending.mark(row, col);
        }
        let after = self.solver.settle(simd, corner, pending);
        self.labels.write_block(corner, after);
        self.updates.push_neighbours(corner, &self.before, after);
        self.cells += BLOCK_STRIDE * BLOCK_STRIDE;
    }

    /// Tries to settle a block cell by cell. If it gives up, `pending` includes what it improved.
    #[inline(always)]
    fn settle_by_cells(&mut self, corner: Cell, pending: &mut PendingBlock) -> bool {
        let seeds = (pending.rows.count_ones() * pending.cols.count_ones()) as usize;
        if seeds > SIDE {
            return false;
        }
        // A ring, of the cells' places in the block.
        const RING: usize = 2 * SIDE;
        let (mut queue, mut end) = ([0u8; RING], 0);
        for row in bits(pending.rows.into()) {
            for col in bits(pending.cols.into()) {
                queue[end % RING] = (row * SIDE + col) as u8;
                end += 1;
            }
        }
        let (steps, labels) = (self.steps, self.labels);
        for next in 0..MOST_SINGLE_STEPS {
            if next == end {
                self.cells += next;
                return true;
            } else if end - next.max(seeds) > MOST_QUEUED_CELLS {
                break;
            }
            let place = usize::from(queue[next % RING]);
            let from = Cell::new(corner.row + place / SIDE, corner.col + place % SIDE);
            let label = labels.get(from);
            if label < f64::INFINITY {
                let known = labels.around(from);
                // Unrolled, each direction has constant offsets and branches that are well predicted.
                macro_rules! step_in {
                    ($($direction:literal)*) => {$(
                        if label < known[$direction]
                            && $direction < steps.directions().len()
                            && let to = from.moved(DIRECTIONS[$direction])
                            && let Some(place) = place_in_block(corner, to)
                            && let offer = steps.offer(from, label, to)
                            && offer < known[$direction]
                        {
                            self.improve_cell(to, offer, corner, pending);
                            queue[end % RING] = place;
                            end += 1;
                        }
                    )*};
                }
                step_in!(0 1 2 3 4 5 6 7);
            }
        }
        false
    }
}

#[inline(always)]
fn place_in_block(corner: Cell, cell: Cell) -> Option<u8> {
    let (row, col) = (cell.row.wrapping_sub(corner.row), cell.col.wrapping_sub(corner.col));
    (row < SIDE && col < SIDE).then(|| (row * SIDE + col) as u8)
}
