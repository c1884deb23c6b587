use crate::weighted::Flood;
use crate::{Cell, Error, Grid, Mask, Thaw};

/// The first time at which open cells join each cell to one of `sources`, or infinity for never.
///
/// Time is `O(n log n)` at worst and close to linear on smooth ground; memory is 8 bytes a cell.
///
/// ```
/// use gridfront::{Cell, Front, Layer, Mask, Size, Terrain, Thaw, level};
///
/// let size = Size::new(1, 4)?;
/// let heights = Layer::from_f64(size, vec![1.0, 7.0, 2.0, 9.0])?;
/// let thaw = Thaw::new(Terrain::open(size), Front::timed(heights))?;
/// let levels = level(&thaw, &Mask::from_cells(size, [Cell::new(0, 0)])?)?;
/// assert_eq!(levels.values(), [1.0, 7.0, 7.0, 9.0]);
/// # Ok::<(), gridfront::Error>(())
/// ```
pub fn level(thaw: &Thaw, sources: &Mask) -> Result<Grid<f64>, Error> {
    thaw.terrain().size().check_same("sources", sources.size())?;
    let mut flood = Flood::new(thaw)?;
    sources.cells().for_each(|cell| flood.seed(cell));
    flood.run(|_, _| ())
}

/// Which place each cell is joined to first, and when.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waters {
    /// As [`level`] gives it for all the places together.
    pub levels: Grid<f64>,
    /// The index of a place that the cell is joined to at its level. It is 0 where that is never.
    pub owners: Grid<u32>,
}

/// As [`level`], and says for each cell whose waters it becomes part of.
pub fn waters(thaw: &Thaw, places: &[impl AsRef<[Cell]>]) -> Result<Waters, Error> {
    let places = thaw.check_places(places)?;
    let mut flood = Flood::new(thaw)?;
    let mut owners = Grid::filled(thaw.terrain().size(), 0);
    for (owner, cells) in (0..).zip(places) {
        for &cell in cells {
            owners[cell] = owner;
            flood.seed(cell);
        }
    }
    let levels = flood.run(|from, to| owners[to] = owners[from])?;
    Ok(Waters { levels, owners })
}
