//! The label of every cell and stop, where all threads can reach it.
//!
//! The queue never gives two threads blocks that touch, and its lock orders their turns. So labels
//! need no ordering of their own, and are atomic only so that sharing them is safe.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use prefetch_index::prefetch_index;

use crate::model::Node;
use crate::model::block::{self, Block, SIDE};
use crate::model::memory::{prefetch, room_for};
use crate::model::threads::each_chunk;
use crate::{Cell, Field, Grid, Size, Terrain};

/// Infinity where unreached. Walls hold NaN, which no offer is less than.
pub(crate) struct Labels {
    size: Size,
    bits: Vec<AtomicU64>,
    stops: Vec<AtomicU64>,
    /// For each stop, whether its links have yet to be followed.
    improved: Vec<AtomicBool>,
}

/// Those of the stops alone. A loop can keep this in registers.
#[derive(Clone, Copy)]
pub(super) struct StopLabels<'l>(&'l [AtomicU64]);

impl StopLabels<'_> {
    #[inline(always)]
    pub fn get(self, stop: usize) -> f64 {
        load(&self.0[stop])
    }

    #[inline(always)]
    pub fn set(self, stop: usize, label: f64) {
        self.0[stop].store(label.to_bits(), Relaxed);
    }
}

impl Labels {
    pub fn new(terrain: &Terrain) -> Self {
        let values = terrain.unreached().into_values().into_iter();
        // This reuses the memory, and compiles to nothing.
        let bits = values.map(|label| label.to_bits().into()).collect();
        let (mut stops, mut improved) =
            (room_for(terrain.stop_count()), room_for(terrain.stop_count()));
        stops.resize_with(terrain.stop_count(), || f64::INFINITY.to_bits().into());
        improved.resize_with(terrain.stop_count(), || false.into());
        Self { size: terrain.size(), bits, stops, improved }
    }

    /// Each label, changed.
    pub fn into_field(self, terrain: &Terrain, change: impl Fn(f64) -> f64 + Sync) -> Field {
        let [mut cells, mut stops] = [self.bits, self.stops].map(|labels| {
            Vec::from_iter(labels.into_iter().map(|bits| f64::from_bits(bits.into_inner())))
        });
        // Finding the cells that only roads cross is slow, so that is done only if this pass finds a wall.
        let has_walls = AtomicBool::new(false);
        each_chunk(terrain.threads, &mut cells, |_, labels| {
            let pass = |any, own: &mut f64| any | std::mem::replace(own, change(*own)).is_nan();
            has_walls.fetch_or(labels.iter_mut().fold(false, pass), Relaxed);
        });
        if has_walls.into_inner() {
            for cell in terrain.off_ground() {
                let best =
                    terrain.gates_at(cell).map(|gate| stops[gate]).fold(f64::INFINITY, f64::min);
                cells[self.size.index(cell)] = change(best);
            }
        }
        each_chunk(terrain.threads, &mut stops, |_, labels| {
            labels.iter_mut().for_each(|own| *own = change(*own))
        });
        Field { cells: Grid::new(self.size, cells).expect("one label for each cell"), stops }
    }

    #[inline(always)]
    pub fn of(&self, node: Node) -> f64 {
        match node {
            Node::Cell(cell) => self.get(cell),
            Node::Stop(stop) => self.stops().get(stop),
        }
    }

    #[inline(always)]
    pub(super) fn stops(&self) -> StopLabels<'_> {
        StopLabels(&self.stops)
    }

    /// Sets the label of a `stop` whose block will be taken later.
    pub fn improve_stop(&self, stop: usize, label: f64) {
        self.stops().set(stop, label);
        self.improved[stop].store(true, Relaxed);
    }

    /// Those of the `stops` that have been improved since this was last asked.
    #[inline(always)]
    pub fn take_improved(&self, stops: Range<usize>) -> impl Iterator<Item = usize> {
        let improved =
            stops.clone().zip(&self.improved[stops]).filter(|(_, own)| own.load(Relaxed));
        improved.inspect(|(_, own)| own.store(false, Relaxed)).map(|(stop, _)| stop)
    }

    #[inline(always)]
    pub fn of_stops(&self, stops: Range<usize>) -> impl Iterator<Item = f64> {
        self.stops[stops].iter().map(load)
    }

    #[inline(always)]
    pub fn prefetch_stops(&self, stops: Range<usize>) {
        prefetch(&self.stops[stops]);
    }

    #[inline(always)]
    pub fn prefetch_improved(&self, stops: Range<usize>) {
        prefetch(&self.improved[stops]);
    }

    #[inline(always)]
    pub fn prefetch_stop(&self, stop: usize) {
        prefetch_index(&self.stops, stop);
    }

    #[inline(always)]
    pub fn prefetch_block(&self, corner: Cell) {
        block::prefetch(&self.bits, self.size, corner);
    }

    /// NaN outside the grid.
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> f64 {
        if self.size.contains(cell) { load(&self.bits[self.size.index(cell)]) } else { f64::NAN }
    }

    #[inline(always)]
    pub fn set(&self, cell: Cell, label: f64) {
        self.bits[self.size.index(cell)].store(label.to_bits(), Relaxed);
    }

    /// The labels in each of [`DIRECTIONS`](crate::model::neighbours::DIRECTIONS) from `cell`.
    #[inline(always)]
    pub fn around(&self, cell: Cell) -> [f64; 8] {
        let (index, cols) = (self.size.index(cell), self.size.cols());
        if cell.row == 0
            || cell.col == 0
            || cell.row + 1 == self.size.rows()
            || cell.col + 1 == cols
        {
            return self.around_at_the_edge(cell);
        }
        let three = |middle: usize| &self.bits[middle - 1..][..3];
        let (above, here, below) = (three(index - cols), three(index), three(index + cols));
        [
            load(&above[1]),
            load(&below[1]),
            load(&here[0]),
            load(&here[2]),
            load(&above[0]),
            load(&above[2]),
            load(&below[0]),
            load(&below[2]),
        ]
    }

    #[cold]
    fn around_at_the_edge(&self, cell: Cell) -> [f64; 8] {
        crate::model::neighbours::DIRECTIONS.map(|step| self.get(cell.moved(step)))
    }

    /// Fills `block` from `corner` on, with NaN beyond the edge.
    #[inline(always)]
    pub fn read_block(&self, corner: Cell, block: &mut Block) {
        for (row, own) in (corner.row..).zip(block) {
            let labels = self.row_from(Cell::new(row, corner.col));
            match labels.first_chunk::<SIDE>() {
                Some(whole) => {
                    own.iter_mut().zip(whole).for_each(|(own, label)| *own = load(label))
                }
                None => *own = std::array::from_fn(|col| labels.get(col).map_or(f64::NAN, load)),
            }
        }
    }

    #[inline(always)]
    pub fn write_block(&self, corner: Cell, block: &Block) {
        let store = |(label, own): (&AtomicU64, &f64)| label.store(own.to_bits(), Relaxed);
        for (row, own) in (corner.row..).zip(block) {
            let labels = self.row_from(Cell::new(row, corner.col));
            match labels.first_chunk::<SIDE>() {
                Some(whole) => whole.iter().zip(own).for_each(store),
                None => labels.iter().zip(own).for_each(store),
            }
        }
    }

    /// The labels from `cell` to the end of its row.
    #[inline(always)]
    fn row_from(&self, cell: Cell) -> &[AtomicU64] {
        self.bits.get(self.size.index(cell)..(cell.row + 1) * self.size.cols()).unwrap_or_default()
    }
}

#[inline(always)]
fn load(label: &AtomicU64) -> f64 {
    f64::from_bits(label.load(Relaxed))
}
