//! The priority queue of blocks. A block's key is its least improved label, less any lead of its roads.
//!
//! Neighbouring blocks share a row or a column, so every step lies within some block. No key exceeds
//! its label, so all labels below the least key are final, as in Dijkstra's algorithm. With no lead, a
//! block is taken at most once for each cell of its border, and mostly once or twice.

use fearless_simd::Simd;
use prefetch_index::prefetch_index;

use super::buckets::Buckets;
use super::lesser;
use crate::model::block::{BLOCK_STRIDE, Block, SIDE, blocks_in, row_and_col, where_less};
use crate::model::memory::push_if;
use crate::model::neighbours::DIRECTIONS;
use crate::{Cell, Grid, Size};

pub(super) struct BlockQueue {
    blocks: Grid<PendingBlock>,
    /// Outdated entries are skipped.
    order: Buckets,
    waiting: usize,
    /// The worker that has each block, or 0, and how many blocks are out.
    holders: Grid<u32>,
    held: usize,
}

/// What has improved in a block since it was last taken.
#[derive(Clone, Copy)]
pub(super) struct PendingBlock {
    /// When its ground is due. That is no later than the least improved label.
    pub ground: f64,
    /// Likewise for its roads, which have their turns apart from the ground.
    pub roads: f64,
    /// Bits for the rows, and for the columns, that have improved labels.
    pub rows: u16,
    pub cols: u16,
    /// Whether its roads have been followed, and may improve its ground.
    pub at_gates: bool,
    /// Whether all that has improved came from other blocks. Then it lies on the border, and they have
    /// taken the steps along that.
    pub is_from_neighbours: bool,
}

const IDLE: PendingBlock = PendingBlock::from_neighbour(f64::INFINITY, 0, 0);

impl PendingBlock {
    pub const fn from_neighbour(ground: f64, rows: u16, cols: u16) -> Self {
        Self { ground, roads: f64::INFINITY, rows, cols, at_gates: false, is_from_neighbours: true }
    }

    pub fn on_roads(roads: f64) -> Self {
        Self { roads, ..IDLE }
    }

    pub fn off_roads(ground: f64) -> Self {
        Self { ground, at_gates: true, ..IDLE }
    }

    #[inline(always)]
    pub fn has_roads_due(&self) -> bool {
        self.roads < f64::INFINITY
    }

    #[inline(always)]
    fn key(&self) -> f64 {
        lesser(self.ground, self.roads)
    }

    #[inline(always)]
    fn merge(&mut self, other: Self) {
        self.ground = lesser(other.ground, self.ground);
        self.roads = lesser(other.roads, self.roads);
        (self.rows, self.cols) = (self.rows | other.rows, self.cols | other.cols);
        self.at_gates |= other.at_gates;
        self.is_from_neighbours &= other.is_from_neighbours;
    }

    /// Notes that the cell at this place in the block has improved.
    #[inline(always)]
    pub fn mark(&mut self, row: usize, col: usize) {
        (self.rows, self.cols) = (self.rows | 1 << row, self.cols | 1 << col);
        self.is_from_neighbours = false;
    }

    /// Notes all the cells whose labels are less `after` than `before`.
    #[inline(always)]
    pub fn mark_improved<S: Simd>(&mut self, simd: S, before: &Block, after: &Block) {
        for (row, (before, after)) in before.iter().zip(after).enumerate() {
            let cols = where_less(simd, after, before);
            (self.rows, self.cols) = (self.rows | u16::from(cols != 0) << row, self.cols | cols);
        }
        self.is_from_neighbours = false;
    }

    /// Bits for the rows, and for the columns, that a sweep has to start from.
    #[inline(always)]
    pub fn unswept(&self) -> [u16; 2] {
        // From a neighbour, only the steps away from the border are left.
        let lines = if self.is_from_neighbours { 1 | 1 << BLOCK_STRIDE } else { u16::MAX };
        [self.rows & lines, self.cols & lines]
    }

    /// Whether the cell at this place in the block may have improved.
    #[inline(always)]
    pub fn is_marked(&self, place: u8) -> bool {
        let (row, col) = row_and_col(place);
        self.rows >> row & self.cols >> col & 1 == 1
    }
}

impl BlockQueue {
    /// Blocks whose keys are within `slack` of each other may come in any order.
    pub fn new(size: Size, slack: f64) -> Self {
        let size = blocks_in(size);
        let (blocks, holders) = (Grid::filled(size, IDLE), Grid::filled(size, 0));
        Self { blocks, order: Buckets::new(slack), waiting: 0, holders, held: 0 }
    }

    /// How many blocks wait.
    pub fn len(&self) -> usize {
        self.waiting
    }

    /// Gives `worker` the next `count` blocks, except those that touch another worker's. It gives none
    /// once all keys are beyond `most` and the slack.
    pub fn take(
        &mut self,
        worker: u32,
        count: usize,
        most: f64,
        batch: &mut Vec<(Cell, PendingBlock)>,
    ) {
        // The order is rough, so only a key beyond this shows that none up to `most` is left.
        let most = most + self.order.width();
        let (is_alone, mut left) = (self.held == 0, Vec::new());
        while batch.len() < count
            && left.len() < 8 * count
            && let Some((label, index)) = self.order.pop()
        {
            self.order.upcoming().inspect(|&later| prefetch_index(self.blocks.values(), later));
            if label != self.blocks.values()[index].key() {
                continue;
            }
            let block = self.blocks.size().cell(index);
            if label <= most && (is_alone || !self.touches_another(block, worker)) {
                batch.push((block, std::mem::replace(&mut self.blocks[block], IDLE)));
                (self.holders[block], self.held, self.waiting) =
                    (worker, self.held + 1, self.waiting - 1);
            } else {
                left.push((label, index));
            }
        }
        left.into_iter().for_each(|(label, index)| self.order.push(label, index));
    }

    /// Takes the `updates`, whose blocks are seldom in the cache.
    pub fn push_all(&mut self, updates: &mut Vec<(Cell, PendingBlock)>) {
        let size = self.blocks.size();
        for &(block, _) in updates.iter().filter(|&&(block, _)| size.contains(block)) {
            prefetch_index(self.blocks.values(), size.index(block));
        }
        updates.drain(..).for_each(|(block, update)| self.push(block, update));
    }

    pub fn release(&mut self, block: Cell) {
        (self.holders[block], self.held) = (0, self.held - 1);
    }

    fn touches_another(&self, block: Cell, worker: u32) -> bool {
        let near = DIRECTIONS.into_iter().chain([(0, 0)]).map(|step| block.moved(step));
        near.filter(|&near| self.holders.size().contains(near))
            .any(|near| ![0, worker].contains(&self.holders[near]))
    }
}

/// What takes news of improved blocks: the queue, or a list for it.
pub(super) trait Updates {
    /// `block` may be outside the grid.
    fn push(&mut self, block: Cell, update: PendingBlock);

    /// Queues each block that holds `cell`, except the one that it was `improved_by`, given by its corner.
    fn push_cell(&mut self, cell: Cell, label: f64, improved_by: Option<Cell>) {
        for row in cell.row.saturating_sub(1) / BLOCK_STRIDE..=cell.row / BLOCK_STRIDE {
            for col in cell.col.saturating_sub(1) / BLOCK_STRIDE..=cell.col / BLOCK_STRIDE {
                let corner = Cell::new(row * BLOCK_STRIDE, col * BLOCK_STRIDE);
                if improved_by != Some(corner) {
                    let (rows, cols) = (1 << (cell.row - corner.row), 1 << (cell.col - corner.col));
                    let update = PendingBlock::from_neighbour(label, rows, cols);
                    let update =
                        PendingBlock { is_from_neighbours: improved_by.is_some(), ..update };
                    self.push(Cell::new(row, col), update);
                }
            }
        }
    }

    /// Queues the blocks around the one at `corner` whose shared border has improved.
    #[inline(always)]
    fn push_neighbours(&mut self, corner: Cell, before: &Block, after: &Block) {
        let at = Cell::new(corner.row / BLOCK_STRIDE, corner.col / BLOCK_STRIDE);
        let improved = |row: usize, col: usize| {
            if after[row][col] < before[row][col] { after[row][col] } else { f64::INFINITY }
        };
        for (toward, own, theirs) in [(-1, 0, 1 << BLOCK_STRIDE), (1, BLOCK_STRIDE, 1)] {
            let (label, cols) = along(|col| improved(own, col));
            self.push(at.moved((toward, 0)), PendingBlock::from_neighbour(label, theirs, cols));
            let (label, rows) = along(|row| improved(row, own));
            self.push(at.moved((0, toward)), PendingBlock::from_neighbour(label, rows, theirs));
            self.push(
                at.moved((toward, -1)),
                PendingBlock::from_neighbour(improved(own, 0), theirs, 1 << BLOCK_STRIDE),
            );
            self.push(
                at.moved((toward, 1)),
                PendingBlock::from_neighbour(improved(own, BLOCK_STRIDE), theirs, 1),
            );
        }
    }
}

impl Updates for BlockQueue {
    #[inline(always)]
    fn push(&mut self, block: Cell, update: PendingBlock) {
        if self.blocks.size().contains(block) {
            let pending = &mut self.blocks[block];
            let before = pending.key();
            pending.merge(update);
            if update.key() < before {
                self.waiting += usize::from(before == f64::INFINITY);
                self.order.push(update.key(), self.blocks.size().index(block));
            }
        }
    }
}

impl Updates for Vec<(Cell, PendingBlock)> {
    #[inline(always)]
    fn push(&mut self, block: Cell, update: PendingBlock) {
        push_if(self, update.key() < f64::INFINITY, (block, update));
    }
}

/// The least label along one side, and a bit for each that is not infinity.
#[inline(always)]
fn along(label: impl Fn(usize) -> f64) -> (f64, u16) {
    (0..SIDE).fold((f64::INFINITY, 0), |(least, bits), at| {
        (lesser(label(at), least), bits | u16::from(label(at) < f64::INFINITY) << at)
    })
}
