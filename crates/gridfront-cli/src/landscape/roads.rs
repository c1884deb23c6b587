//! Roads on the grid.

use anyhow::{Result, ensure};
use gridfront::{Cell, Mask};
use gridfront_draw::Scene;
use gridfront_io::count;
use gridfront_io::crs::Xy;
use gridfront_io::vector::Shape;

use super::{Landscape, Vectors};
use crate::print;

/// There may be none.
#[derive(Default)]
pub struct Roads {
    cells: Option<Mask>,
    segments: Vec<[Xy; 2]>,
}

impl Roads {
    /// A polygon is a paved area. Points, such as an export's junctions, are passed over.
    pub(super) fn lay(file: &Vectors, land: &Landscape) -> Result<Self> {
        let is_road = |part: &&Shape| !matches!(part, Shape::Point(_));
        ensure!(
            file.features.shapes.iter().flat_map(Shape::parts).any(|part| is_road(&part)),
            "{} has no lines, so it cannot be the roads",
            file.path.display()
        );
        let size = land.georef()?.size;
        let (mut cells, mut segments) = (Mask::empty(size), Vec::new());
        for shape in file.placed(land)? {
            for road in shape.parts().iter().filter(is_road) {
                road.burn(size, &mut |cell| cells.insert(cell));
                segments.extend(road.segments(size));
            }
        }
        ensure!(!cells.is_empty(), file.astray(land));
        Ok(Self { cells: Some(cells), segments })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().flat_map(Mask::cells)
    }

    /// Says how many of the cells are cut off, and returns that and how many there are.
    pub fn report(&self, fate: &str, is_cut_off: impl Fn(Cell) -> bool) -> Option<(usize, usize)> {
        let (cut_off, all) =
            (self.cells().filter(|&cell| is_cut_off(cell)).count(), self.cells.as_ref()?.count());
        let share = 100.0 * cut_off as f64 / all as f64;
        print::note(format_args!(
            "Roads: {}, of which {cut_off} ({share:.1}%) {fate}.",
            count(all, "cell")
        ));
        Some((cut_off, all))
    }

    pub fn over<'s>(&self, scene: Scene<'s>) -> Scene<'s> {
        scene.with_roads(self.segments.iter().copied())
    }
}
