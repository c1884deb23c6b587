//! Cells that open, and places that they join.

use gridfront::{
    Cell, Front, Mask, Meeting, Moves, Position, Terrain, Thaw, Waters, level, meet, waters,
};
use gridfront_io::raster::Lengths;
use gridfront_io::route::Vertex;

use crate::finder::Finder;
use crate::snap::Snap;
use crate::{Area, Error, NamedLayer, Options, Site, Times, Warning};

/// The times or levels at which cells open, and places among them.
#[derive(Clone, Debug)]
pub struct Opening {
    thaw: Thaw<'static>,
    places: Vec<Vec<Cell>>,
    warnings: Vec<Warning>,
}

impl Opening {
    /// Each of `places` is reached at any of its open cells. A missing cell never opens.
    pub fn new(
        site: &Site,
        opens: NamedLayer,
        places: &[Area],
        moves: Moves,
        options: &Options,
    ) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let terrain = site.terrain(moves, Lengths::Map, options, &mut warnings)?;
        let places = find_places(site, &terrain, &opens, places, options, &mut warnings)?;
        Ok(Self { thaw: Thaw::new(terrain, Front::timed(opens.values))?, places, warnings })
    }

    /// The question in the terms of the `gridfront` crate.
    pub fn thaw(&self) -> &Thaw<'static> {
        &self.thaw
    }

    /// The cells of each place.
    pub fn places(&self) -> &[Vec<Cell>] {
        &self.places
    }

    /// What was odd about the grid and the places.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// When all the places are first joined, or `None` for never. There must be two or more.
    pub fn meet(&self) -> Result<Option<Meeting>, Error> {
        Ok(meet(&self.thaw, &self.places)?)
    }

    /// When each cell is joined to one of the first `places` places.
    pub fn levels(&self, places: usize) -> Result<Times, Error> {
        let cells = self.places.iter().take(places).flatten().copied();
        let sources = Mask::from_cells(self.thaw.terrain().size(), cells)?;
        Ok(Times::new(level(&self.thaw, &sources)?))
    }

    /// Which place each cell is joined to first, and when.
    pub fn waters(&self) -> Result<Waters, Error> {
        Ok(waters(&self.thaw, &self.places)?)
    }

    /// The route of `meeting`, with when each cell opens and how long before the meeting that is.
    pub fn route(&self, meeting: &Meeting) -> Result<Vec<(Position, Vertex)>, Error> {
        let opens = self.thaw.front_times()?;
        let vertex = |&cell: &Cell| {
            (
                cell.centre(),
                Vertex { cell, time: opens.get(cell), slack: meeting.time - opens.get(cell) },
            )
        };
        Ok(meeting.route.iter().map(vertex).collect())
    }
}

/// The cells of each place. For snapping, the cells that `layer` lacks are the walls.
pub(crate) fn find_places(
    site: &Site,
    open: &Terrain,
    layer: &NamedLayer,
    places: &[Area],
    options: &Options,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Vec<Cell>>, Error> {
    let missing = layer.values.mask(f64::is_nan);
    let snap = Snap::new(site, options, missing.clone(), warnings)?;
    let walls = if snap.is_some() { missing.clone() } else { Mask::empty(missing.size()) };
    let terrain = open.clone().with_walls(walls)?;
    let finder = Finder::new(site, &terrain, snap.as_ref());
    let cells = |place| {
        let cells: Vec<_> = finder.union([place], warnings)?.cells().collect();
        if cells.iter().all(|&cell| missing.contains(cell)) {
            warnings.push(Warning::PlaceNeverOpens {
                at: site.locate(cells[0]),
                file: layer.name.clone(),
            });
        }
        Ok(cells)
    };
    places.iter().map(cells).collect()
}
