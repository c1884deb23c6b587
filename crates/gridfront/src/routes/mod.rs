//! A route from every cell at once: a shortest-path forest.

mod flow;
mod forest;

pub use flow::Flow;
use forest::{Forest, NONE};

use crate::deadline::binds;
use crate::model::Node;
use crate::weighted::{Closing, Heading, Search, Steps, Travel, lesser};
use crate::{Cell, Error, Field, Grid, Hazard, Mask, Position, Terrain, check_memory};

/// For each cell, a route that joins it to one of some places. Routes that meet go on together.
///
/// It costs one search and a few passes, and 24 bytes a cell.
///
/// ```
/// use gridfront::{Cell, Exits, Front, Hazard, Layer, Mask, Routes, Size, Terrain, deadline};
///
/// // E . @ . . E, where the nearer exit burns first.
/// let (size, home) = (Size::new(1, 6)?, Cell::new(0, 2));
/// let exits = Mask::from_cells(size, [Cell::new(0, 0), Cell::new(0, 5)])?;
/// let fire = Front::timed(Layer::from_f64(size, vec![5.0, 20.0, 20.0, 20.0, 9.0, 20.0])?);
/// let hazard = Hazard::new(Terrain::open(size), fire, Exits::Cells(exits.clone()))?;
///
/// let routes = Routes::keeping(&hazard, &deadline(&hazard)?.into_field())?;
/// assert_eq!((routes.end(home), routes.times()[home]), (Some(Cell::new(0, 5)), 3.0));
/// assert_eq!(routes.limit(home), Some(Cell::new(0, 4)));
/// assert_eq!(Routes::to(hazard.terrain(), &exits)?.end(home), Some(Cell::new(0, 0)));
/// # Ok::<(), gridfront::Error>(())
/// ```
#[derive(Debug)]
pub struct Routes {
    /// The grid and the roads alone, to place the nodes by.
    map: Terrain<'static>,
    /// The cells that only roads cross. The next node of each is the gate that it starts at.
    off_ground: Mask,
    times: Field,
    forest: Forest,
    /// For each node, the cell where its route ends, and the one that sets its deadline.
    ends: Vec<u32>,
    limits: Vec<u32>,
}

/// A point of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// The same for all routes that pass here, and for no other point.
    pub number: usize,
    /// The cell that it closes with.
    pub cell: Cell,
    /// The centre of that cell, or a point on a road in it.
    pub position: Position,
    /// The time between here and the end.
    pub time: f64,
}

impl Routes {
    /// The fastest way from each cell to any of `places`.
    pub fn to(terrain: &Terrain, places: &Mask) -> Result<Self, Error> {
        Self::fastest(terrain, places, Heading::Backward)
    }

    /// The fastest way to each cell from any of `sources`. It is listed backward, ending there.
    pub fn out_of(terrain: &Terrain, sources: &Mask) -> Result<Self, Error> {
        Self::fastest(terrain, sources, Heading::Forward)
    }

    /// The fastest way out by steps that *keep* the `deadlines` of this very `hazard`: each can be
    /// taken at any time before the deadline of its start. So a route is safe at every departure
    /// before the deadline, and for a cell that is never cut off it runs over cells that never close.
    pub fn keeping(hazard: &Hazard, deadlines: &Field) -> Result<Self, Error> {
        let (terrain, closing) = (hazard.terrain(), Closing::new(hazard)?);
        terrain.size().check_same("deadlines", deadlines.cells().size())?;
        let serves = |&exit: &Node| deadlines[exit] <= closing.as_exit(terrain.cell_of(exit));
        let exits = closing.exits.cells().flat_map(|exit| terrain.entries(exit)).filter(serves);
        let is_best = |entry| deadlines[entry] == deadlines.cells[terrain.cell_of(entry)];
        let mut routes = Self::new(terrain, exits, Heading::Keeping(deadlines, &closing), is_best)?;

        routes.limits = routes.forest.inherit(|own, next| {
            let (own, next) = (terrain.node(own), terrain.node(next));
            if !deadlines[own].is_finite() {
                return Some(NONE);
            }
            let here = binds(terrain, &closing, deadlines, own, own);
            let limit = here.or_else(|| binds(terrain, &closing, deadlines, own, next));
            limit.map(|cell| terrain.size().index(cell) as u32)
        });
        Ok(routes)
    }

    fn fastest(terrain: &Terrain, places: &Mask, heading: Heading) -> Result<Self, Error> {
        terrain.size().check_same("places", places.size())?;
        let entries = places.cells().flat_map(|place| terrain.entries(place));
        Self::new(terrain, entries, heading, |_| true)
    }

    /// A cell off the ground starts at the nearest of its gates that `may_start`.
    fn new(
        terrain: &Terrain,
        ends: impl Iterator<Item = Node>,
        heading: Heading,
        may_start: impl Fn(Node) -> bool,
    ) -> Result<Self, Error> {
        check_memory::<[u8; 28]>(terrain.nodes())?;
        let (mut search, mut next) = (Search::new(terrain)?, vec![NONE; terrain.nodes()]);
        for end in ends {
            search.seed_node(end, 0.0);
            next[terrain.number(end)] = terrain.number(end) as u32;
        }
        let rule = Travel(heading);
        search.run(&rule, None)?;
        let mut times = search.into_field(|time| lesser(time, f64::INFINITY));
        forest::find_next(&Steps::new(terrain, &rule), &times, &mut next);

        let (size, mut off_ground) = (terrain.size(), Mask::empty(terrain.size()));
        for cell in terrain.off_ground() {
            let gates =
                terrain.entries(cell).filter(|&gate| may_start(gate) && times[gate].is_finite());
            if let Some(gate) = gates.min_by(|&a, &b| times[a].total_cmp(&times[b])) {
                (next[size.index(cell)], times.cells[cell]) =
                    (terrain.number(gate) as u32, times[gate]);
                off_ground.insert(cell);
            }
        }

        let (forest, mut map) = (Forest::new(next), Terrain::open(size));
        map.roads.clone_from(&terrain.roads);
        let cell = |node| size.index(map.cell_of(map.node(node))) as u32;
        let ends = forest.inherit(|own, next| (own == next).then(|| cell(own)));
        Ok(Self { map, off_ground, times, forest, ends, limits: Vec::new() })
    }

    /// How long each cell's route takes, or infinity if it has none.
    pub fn times(&self) -> &Grid<f64> {
        self.times.cells()
    }

    /// Where the route of `cell` ends, if it has one.
    pub fn end(&self, cell: Cell) -> Option<Cell> {
        self.look_up(&self.ends, cell)
    }

    /// For routes that keep deadlines, the cell whose closing sets that of `cell`, if it is finite.
    pub fn limit(&self, cell: Cell) -> Option<Cell> {
        self.look_up(&self.limits, cell)
    }

    /// From `cell` to the end. It is empty if there is no route.
    pub fn route(&self, cell: Cell) -> impl Iterator<Item = Turn> {
        let first = self.end(cell).map(|_| self.first_node(cell));
        std::iter::successors(first, |&node| self.forest.next(node)).map(|number| {
            let node = self.map.node(number);
            let (cell, position) = (self.map.cell_of(node), self.map.position_of(node));
            Turn { number, cell, position, time: self.times[node] }
        })
    }

    fn first_node(&self, cell: Cell) -> usize {
        let own = self.map.size().index(cell);
        self.forest.next(own).filter(|_| self.off_ground.contains(cell)).unwrap_or(own)
    }

    fn look_up(&self, cells: &[u32], cell: Cell) -> Option<Cell> {
        let size = self.map.size();
        let found = *cells.get(size.contains(cell).then(|| size.index(cell))?)?;
        (found != NONE).then(|| size.cell(found as usize))
    }
}
