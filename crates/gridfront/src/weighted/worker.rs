//! One thread's part of a search: it settles blocks, and notes which others that improves.

use fearless_simd::{Level, Simd, dispatch};

use super::labels::Labels;
use super::on_roads::RoadSolver;
use super::queue::{PendingBlock, Updates};
use super::road_prices::RoadPrices;
use super::sweep::BlockSolver;
use super::{Rule, Steps};
use crate::model::bits;
use crate::model::block::{BLOCK_STRIDE, Block, SIDE, cell_at, corner_of, place_in};
use crate::model::neighbours::DIRECTIONS;
use crate::{Cell, Mask};

/// A block is first tried cell by cell, for as long as it has no more cells than this queued
/// besides those that it starts from. That suits a corridor, where a sweep would spend most of its work on walls.
const MOST_QUEUED_CELLS: usize = 4;

/// A sweep takes about as long as this many cells do one by one.
const MOST_SINGLE_STEPS: usize = 64;

pub(super) struct Worker<'s, 'p, R> {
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
    roads: Option<RoadSolver<'s, 'p, R>>,
    level: Level,
    goals: Option<&'s Mask>,
    solver: BlockSolver<'s, R>,
    before: Block,
}

impl<'s, 'p, R: Rule> Worker<'s, 'p, R> {
    pub fn new(
        id: u32,
        level: Level,
        steps: &'s Steps<'s, R>,
        road_prices: Option<&'s RoadPrices<'p>>,
        labels: &'s Labels,
        goals: Option<&'s Mask>,
    ) -> Self {
        Self {
            id,
            batch: Vec::new(),
            updates: Vec::new(),
            goal_label: f64::INFINITY,
            cells: 0,
            level,
            steps,
            labels,
            roads: road_prices.map(|prices| RoadSolver::new(prices, steps, labels)),
            goals,
            solver: BlockSolver::new(steps),
            before: [[0.0; SIDE]; SIDE],
        }
    }

    pub fn settle_batch(&mut self) {
        let terrain = self.steps.timing.terrain;
        // In a corridor a batch is one block, of which too little is read to be worth fetching.
        if let [(first, pending), _, ..] = self.batch[..] {
            if let Some(roads) = &self.roads {
                self.batch.iter().for_each(|&(block, _)| roads.prefetch_block(block));
            }
            self.prefetch(first, pending);
        }
        for at in 0..self.batch.len() {
            if let Some(&(next, pending)) = self.batch.get(at + 1) {
                self.prefetch(next, pending);
            }
            let (block, pending) = self.batch[at];
            match &mut self.roads {
                // Its roads come first, and its ground goes back to wait for its own turn.
                Some(roads) if pending.has_roads_due() => {
                    self.cells +=
                        dispatch!(self.level, _ => roads.follow(block, &mut self.updates));
                    self.updates.push((block, PendingBlock { roads: f64::INFINITY, ..pending }));
                }
                _ => self.settle_ground(block, pending),
            }
            let corner = corner_of(block);
            let goals = self.goals.iter().flat_map(|goals| goals.cells_in_square(corner, SIDE));
            for goal in goals.flat_map(|goal| terrain.entries(goal)) {
                self.goal_label = self.goal_label.min(self.labels.of(goal));
            }
        }
    }

    /// Starts to fetch what the turn of `block` will read, which is seldom in the cache.
    fn prefetch(&self, block: Cell, pending: PendingBlock) {
        match &self.roads {
            Some(roads) if pending.has_roads_due() => roads.prefetch_links(block),
            roads => {
                let corner = corner_of(block);
                roads.iter().for_each(|roads| roads.prefetch_changes(block));
                self.labels.prefetch_block(corner);
                self.steps.layers().for_each(|layer| layer.prefetch_block(corner));
            }
        }
    }

    fn settle_ground(&mut self, block: Cell, mut pending: PendingBlock) {
        if pending.at_gates
            || !dispatch!(self.level, _ => self.settle_by_cells(corner_of(block), &mut pending))
        {
            dispatch!(self.level, simd => self.sweep(simd, block, pending));
        } else if let Some(roads) = &self.roads {
            let label = |place| match pending.is_marked(place) {
                true => self.labels.get(cell_at(corner_of(block), place)),
                false => f64::INFINITY,
            };
            dispatch!(self.level, _ => roads.enter(block, label, &mut self.updates));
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
    fn sweep<S: Simd>(&mut self, simd: S, block: Cell, mut pending: PendingBlock) {
        let corner = corner_of(block);
        self.labels.read_block(corner, &mut self.before);
        let labels = self.solver.start_from(&self.before);
        if let Some(roads) = self.roads.as_ref().filter(|_| pending.at_gates) {
            dispatch!(self.level, _ => roads.leave(block, labels));
            pending.mark_improved(simd, &self.before, labels);
        }
        if pending.rows == 0 {
            return;
        }
        let after = self.solver.settle(simd, corner, pending.unswept());
        self.labels.write_block(corner, after);
        self.updates.push_neighbours(corner, &self.before, after);
        if let Some(roads) = &self.roads {
            let label = |place| after.as_flattened()[usize::from(place)];
            dispatch!(self.level, _ => roads.enter(block, label, &mut self.updates));
        }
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
            let from = cell_at(corner, queue[next % RING]);
            let label = labels.get(from);
            if label < f64::INFINITY {
                let known = labels.around(from);
                // Unrolled, each direction has constant offsets and branches that are well predicted.
                macro_rules! step_in {
                    ($($direction:literal)*) => {$(
                        if label < known[$direction]
                            && $direction < steps.directions().len()
                            && let to = from.moved(DIRECTIONS[$direction])
                            && let Some(place) = place_in(corner, to)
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
