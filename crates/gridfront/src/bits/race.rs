//! A traveller races a fire to the exits.
//!
//! The two share one set of free cells, and the fire moves first. That may stop the fire at
//! cells that the traveller has crossed, but whatever lies beyond those, the traveller reaches
//! sooner anyway. So each cell is taken once, and no times are stored.

use super::tiles::{LEFT, RIGHT, RIM, Tiling};
use crate::{Cell, Mask};

/// A wave of up to this many patches is a few walkers in corridors, not a line across a hall.
const THIN: usize = 12;

/// Some cells of one tile. A wave is a list of these: the cells that it took in its last tick.
#[derive(Clone, Copy)]
struct Patch {
    tile: usize,
    cells: u64,
}

#[derive(Clone, Copy)]
struct Tile {
    free: u64,
    /// What a wide wave is entering. Empty between ticks.
    entered: u64,
}

struct Floor {
    across: usize,
    tiles: Vec<Tile>,
    exits: Vec<u64>,
    /// Room for the tiles that a wide wave enters in one tick.
    touched: Vec<u32>,
}

/// The fewest steps from `start` to one of `exits`, arriving everywhere before the `fire`.
pub(crate) fn race(walls: Option<&Mask>, fire: &Mask, exits: &Mask, start: Cell) -> Option<u64> {
    let tiling = Tiling::new(fire.size());
    let mut floor = Floor::new(tiling, walls, exits);
    let (mut flames, mut traveller) = (Vec::new(), Vec::new());
    tiling.each_tile(fire, |tile, cells| _ = floor.take(Patch { tile, cells }, &mut flames));
    let (tile, cells) = tiling.locate(start);
    let mut out = floor.take(Patch { tile, cells }, &mut traveller);

    let mut steps = 0;
    while !out {
        match &mut traveller[..] {
            [] => return None,
            _ if !flames.is_empty() => _ = floor.advance(&mut flames),
            [alone] => steps += floor.run_to_the_brink(alone),
            _ => {}
        }
        out = floor.advance(&mut traveller);
        steps += 1;
    }
    Some(steps)
}

impl Floor {
    fn new(tiling: Tiling, walls: Option<&Mask>, exit_cells: &Mask) -> Self {
        let mut tiles = tiling.full(|free| Tile { free, entered: 0 });
        if let Some(walls) = walls {
            tiling.each_tile(walls, |tile, cells| tiles[tile].free &= !cells);
        }
        let mut exits = vec![0; tiles.len()];
        tiling.each_tile(exit_cells, |tile, cells| exits[tile] = cells);
        Self { across: tiling.across, tiles, exits, touched: Vec::new() }
    }

    /// Gives `wave` what is free of `patch`, and says whether that holds an exit.
    #[inline(always)]
    fn take(&mut self, Patch { tile, cells }: Patch, wave: &mut Vec<Patch>) -> bool {
        let cells = cells & self.tiles[tile].free;
        if cells == 0 {
            return false;
        }
        self.tiles[tile].free ^= cells;
        wave.push(Patch { tile, cells });
        cells & self.exits[tile] != 0
    }

    /// Moves `wave` on by a tick, and says whether it has reached an exit.
    #[inline(always)]
    fn advance(&mut self, wave: &mut Vec<Patch>) -> bool {
        if wave.len() <= THIN { self.advance_thin(wave) } else { self.advance_wide(wave) }
    }

    /// Walkers mostly stay in their tiles, so each moves in place and looks around only at the rim.
    #[inline(always)]
    fn advance_thin(&mut self, wave: &mut Vec<Patch>) -> bool {
        let mut out = false;
        for at in (0..wave.len()).rev() {
            let patch = wave[at];
            if patch.cells & RIM != 0 {
                for beyond in patch.beyond(self.across) {
                    out |= self.take(beyond, wave);
                }
            }
            let cells = within(patch.cells) & self.tiles[patch.tile].free;
            self.tiles[patch.tile].free ^= cells;
            out |= cells & self.exits[patch.tile] != 0;
            wave[at].cells = cells;
            if cells == 0 {
                wave.swap_remove(at);
            }
        }
        out
    }

    /// A line enters most tiles from several sides, and is gathered into one patch for each.
    /// Which sides is anyone's guess on rough ground, so there is no branch on it.
    #[inline(never)]
    fn advance_wide(&mut self, wave: &mut Vec<Patch>) -> bool {
        let most = (5 * wave.len()).min(self.tiles.len());
        self.touched.resize(self.touched.len().max(most), 0);
        let (tiles, touched, mut count) = (&mut self.tiles[..], &mut self.touched[..], 0);
        let mut enter = |Patch { tile, cells }| {
            let Tile { free, entered } = &mut tiles[tile];
            let cells = cells & *free;
            touched[count] = tile as u32;
            count += usize::from((*entered == 0) & (cells != 0));
            *entered |= cells;
        };
        for patch in wave.drain(..) {
            enter(Patch { cells: within(patch.cells), ..patch });
            patch.beyond(self.across).into_iter().for_each(&mut enter);
        }

        let mut exits_reached = 0;
        wave.extend(touched[..count].iter().map(|&tile| {
            let tile = tile as usize;
            let cells = std::mem::take(&mut tiles[tile].entered);
            tiles[tile].free ^= cells;
            exits_reached |= cells & self.exits[tile];
            Patch { tile, cells }
        }));
        exits_reached != 0
    }

    /// Runs the only patch on the floor, in registers, until its next step could leave the tile
    /// or reach an exit. Returns the ticks that took.
    #[inline(always)]
    fn run_to_the_brink(&mut self, patch: &mut Patch) -> u64 {
        let Patch { tile, mut cells } = *patch;
        let free_at = |tile: usize| self.tiles[tile].free;
        let brink = free_at(tile - self.across) >> 56
            | free_at(tile + self.across) << 56
            | (free_at(tile - 1) & RIGHT) >> 7
            | (free_at(tile + 1) & LEFT) << 7
            | within(self.exits[tile]);
        let (mut free, mut ticks) = (free_at(tile), 0);
        while cells != 0 && cells & brink == 0 {
            cells = within(cells) & free;
            free ^= cells;
            ticks += 1;
        }
        (self.tiles[tile].free, patch.cells) = (free, cells);
        ticks
    }
}

/// The neighbours of `cells` in their own tile.
#[inline(always)]
fn within(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1
}

impl Patch {
    /// Its neighbours in the tiles above, below, to the left and to the right.
    #[inline(always)]
    fn beyond(self, across: usize) -> [Self; 4] {
        let Self { tile, cells } = self;
        [
            Self { tile: tile - across, cells: cells << 56 },
            Self { tile: tile + across, cells: cells >> 56 },
            Self { tile: tile - 1, cells: (cells & LEFT) << 7 },
            Self { tile: tile + 1, cells: (cells & RIGHT) >> 7 },
        ]
    }
}
