//! How much earlier than their labels the blocks are due where there are roads.
//!
//! A road crosses many blocks while the ground between two roads fills. So that a block is swept once
//! for all its roads, they are followed early. That changes no label, and can only repeat work within
//! a few blocks of the front.

use crate::model::block::BLOCK_STRIDE;
use crate::{Cell, Terrain};

// These count the quickest steps that fit in each time.
const ROADS: usize = 6 * BLOCK_STRIDE;
/// For the white and for the black squares of a chessboard of blocks.
const GATES: [usize; 2] = [2 * BLOCK_STRIDE, 4 * BLOCK_STRIDE];
const SLACK: usize = BLOCK_STRIDE / 2;

#[derive(Clone, Copy)]
pub(super) struct Leads {
    /// For following the roads of a block.
    pub roads: f64,
    gates: [f64; 2],
    /// Blocks that are due within this time of each other may come in any order.
    pub slack: f64,
}

impl Leads {
    pub fn new(terrain: &Terrain) -> Self {
        // Ground alone gains nothing by them. Where steps take no time, any lead or slack would reach
        // over all those steps.
        let roads_take_time = terrain.roads.as_ref().is_some_and(|roads| roads.paces.least > 0.0);
        let step = terrain.quickest_step().filter(|_| roads_take_time).unwrap_or(0.0);
        let time = |steps: usize| steps as f64 * step;
        let slack = if terrain.pace.least() > 0.0 { time(SLACK) } else { 0.0 };
        Self { roads: time(ROADS), gates: GATES.map(time), slack }
    }

    /// For the sweep from the roads of `block`, which then comes before most news from other blocks.
    /// The black blocks go first, so that the white ones need no second sweep.
    #[inline(always)]
    pub fn gates(&self, block: Cell) -> f64 {
        self.gates[(block.row + block.col) % 2]
    }
}
