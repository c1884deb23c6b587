//! A traveller races a fire to the exits.
//!
//! The two share one set of free cells, and the fire moves first. That may stop the fire at
//! cells that the traveller has crossed, but whatever lies beyond those, the traveller reaches
//! sooner anyway. So each cell is taken once, and no times are stored.

use super::tiles::{LEFT, RIGHT, RIM, Tiling};
use crate::{Cell, Mask};

/// The cells of one tile that a wave took in its last tick.
#[derive(Clone, Copy, Default)]
struct Patch {
    tile: usize,
    cells: u64,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    free: u64,
    /// Cells that the moving wave enters in this tick. Empty between ticks.
    entered: u64,
}

struct Floor {
    across: usize,
    tiles: Vec<Tile>,
    exits: Vec<u64>,
    /// Scratch space for the tiles that a wave enters in one tick.
    touched: Vec<u32>,
    next: Vec<Patch>,
}

/// The fewest steps from `start` to one of `exits`, arriving everywhere before the `fire`.
pub(crate) fn race(walls: Option<&Mask>, fire: &Mask, exits: &Mask, start: Cell) -> Option<u64> {
    let tiling = Tiling::new(fire.size());
    let mut floor = Floor::new(tiling, walls, exits);
    let mut flames = Vec::new();
    tiling.each_tile(fire, |tile, cells| floor.take(tile, cells, &mut flames));
    let (tile, cell) = tiling.locate(start);
    let mut traveller = Vec::new();
    floor.take(tile, cell, &mut traveller);

    let mut steps = 0;
    let mut out = traveller.iter().any(|patch| patch.cells & floor.exits[patch.tile] != 0);
    while !out {
        if traveller.is_empty() {
            return None;
        }
        if !flames.is_empty() {
            floor.advance(&mut flames);
        } else if let [patch] = &mut traveller[..] {
            steps += floor.run_alone(patch);
        }
        out = floor.advance(&mut traveller);
        steps += 1;
    }
    Some(steps)
}

impl Floor {
    fn new(tiling: Tiling, walls: Option<&Mask>, exit_cells: &Mask) -> Self {
        let mut tiles: Vec<_> = tiling.full().into_iter().map(|free| Tile { free, entered: 0 }).collect();
        if let Some(walls) = walls {
            tiling.each_tile(walls, |tile, cells| tiles[tile].free &= !cells);
        }
        let mut exits = vec![0; tiling.count()];
        tiling.each_tile(exit_cells, |tile, cells| exits[tile] = cells);
        Self { across: tiling.across, tiles, exits, touched: Vec::new(), next: Vec::new() }
    }

    /// Gives `wave` those of `cells` that are free.
    #[inline(always)]
    fn take(&mut self, tile: usize, cells: u64, wave: &mut Vec<Patch>) {
        let cells = cells & self.tiles[tile].free;
        if cells != 0 {
            self.tiles[tile].free ^= cells;
            wave.push(Patch { tile, cells });
        }
    }

    #[inline(always)]
    fn advance(&mut self, wave: &mut Vec<Patch>) -> bool {
        if self.touched.len() < 5 * wave.len() {
            self.touched.resize(5 * wave.len(), 0);
        }
        let mut count = 0;
        let (tiles, touched) = (&mut self.tiles[..], &mut self.touched[..]);
        for &patch in wave.iter() {
            for Patch { tile, cells } in patch.spread(self.across) {
                let Tile { free, entered } = &mut tiles[tile];
                let cells = cells & *free;
                touched[count] = tile as u32;
                count += usize::from((*entered == 0) & (cells != 0));
                *entered |= cells;
            }
        }
        let mut out = 0;
        wave.clear();
        wave.extend(touched[..count].iter().map(|&tile| {
            let tile = tile as usize;
            let cells = std::mem::take(&mut tiles[tile].entered);
            tiles[tile].free ^= cells;
            out |= cells & self.exits[tile];
            Patch { tile, cells }
        }));
        out != 0
    }

    fn run_alone(&mut self, patch: &mut Patch) -> u64 {
        let _ = (patch, RIM, &self.next);
        0
    }
}

impl Patch {
    /// Its neighbours: within its tile, and in the tiles above, below, left and right.
    #[inline(always)]
    fn spread(self, across: usize) -> [Self; 5] {
        let Self { tile, cells } = self;
        let within = cells << 8 | cells >> 8 | (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1;
        [
            Self { tile, cells: within },
            Self { tile: tile - across, cells: cells << 56 },
            Self { tile: tile + across, cells: cells >> 56 },
            Self { tile: tile - 1, cells: (cells & LEFT) << 7 },
            Self { tile: tile + 1, cells: (cells & RIGHT) >> 7 },
        ]
    }
}
