//! A hazard on real ground, and the ways out of it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use gridfront::{Cell, Exits, Front, Grid, Hazard, Layer, Mask, Routes, Terrain, spread_to};

use crate::basins::cached;
use crate::exits::safe_area;
use crate::finder::Finder;
use crate::ground::Laid;
use crate::snap::Snap;
use crate::{
    Area, Basins, Error, Exit, Ground, NamedLayer, Options, Roads, SafePatches, Site, Walk, Warning,
};

/// Ground, the times at which its cells close, and the exits. A clone shares them.
#[derive(Clone, Debug)]
pub struct Study(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    site: Site,
    hazard: Hazard<'static>,
    exits: Arc<[Exit]>,
    nearest: OnceLock<Arc<Basins>>,
    exit_cells: Mask,
    exit_limits: BTreeMap<Cell, (f64, Cell)>,
    safe: Option<SafePatches>,
    roads: Option<Arc<Roads>>,
    snap: Option<Snap>,
    warnings: Vec<Warning>,
}

/// Where one traveller sets out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Start {
    /// The first free cell.
    pub cell: Cell,
    /// The way there, for one who stands on a wall.
    pub walk: Option<Walk>,
    /// The walls that it stands on, which must be left before any of them closes.
    pub(crate) footprint: Vec<Cell>,
    /// What was odd about the place.
    pub warnings: Vec<Warning>,
}

impl Study {
    /// `closes` has the time at which each cell closes.
    pub fn new(
        site: Site,
        ground: Ground,
        closes: NamedLayer,
        exits: &[Area],
        options: &Options,
    ) -> Result<Self, Error> {
        let (mut warnings, margin) = (Vec::new(), site.time(options.margin)?);
        site.check_size("closing times", closes.values.size())?;
        if let times @ 1.. = Front::placeholders(&closes.values) {
            warnings.push(Warning::HugeTimes { file: closes.name.clone(), times });
        }
        let wants_safe = exits.iter().any(Area::is_safe);
        let barred = options.missing_is_wall.then(|| closes.values.mask(f64::is_nan));
        let Laid { terrain, roads, not_land } =
            ground.lay(&site, options, barred, &mut warnings)?;

        let safe = wants_safe
            .then(|| safe_area(&site, &terrain, &closes, &not_land, options, &mut warnings));
        let (safe_area, safe) = safe.transpose()?.unzip();
        let snap = Snap::new(&site, options, not_land, &mut warnings)?;
        let areas: Vec<_> = exits
            .iter()
            .map(|area| safe_area.as_ref().filter(|_| area.is_safe()).unwrap_or(area))
            .collect();
        let exits = Exit::find(
            &Finder::new(&site, &terrain, snap.as_ref()),
            &areas,
            options,
            &mut warnings,
        )?;
        let exit_cells = Mask::from_cells(terrain.size(), exits.iter().flat_map(Exit::cells))?;

        let exit_limits = moved_exit_limits(&closes.values, &exits, &terrain);
        let front = Front::timed(closes.values);
        let hazard = Hazard::new(terrain, front, Exits::Cells(exit_cells.clone()))?
            .with_margin(margin)?
            .with_exit_limits(exit_limits.iter().map(|(&cell, &(last, _))| (cell, last)).collect());
        Ok(Self(Arc::new(Shared {
            site,
            hazard,
            exits,
            nearest: OnceLock::new(),
            exit_cells,
            exit_limits,
            safe,
            roads,
            snap,
            warnings,
        })))
    }

    /// The grid.
    pub fn site(&self) -> &Site {
        &self.0.site
    }

    /// The question in the terms of the `gridfront` crate.
    pub fn hazard(&self) -> &Hazard<'static> {
        &self.0.hazard
    }

    /// The exits that are on the grid, in the order given.
    pub fn exits(&self) -> &[Exit] {
        &self.0.exits
    }

    /// What `safe` came to, if it is among the exits.
    pub fn safe_patches(&self) -> Option<SafePatches> {
        self.0.safe
    }

    /// The roads, if the ground has any.
    pub fn roads(&self) -> Option<&Roads> {
        self.0.roads.as_deref()
    }

    /// What was odd about the ground, the closing times and the exits.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.warnings
    }

    /// The least time from each cell to an exit when nothing closes, or infinity.
    pub fn travel_times(&self) -> Result<Grid<f64>, Error> {
        Ok(spread_to(self.terrain(), &self.0.exit_cells)?)
    }

    /// The nearest exit of each cell when nothing closes.
    pub fn nearest(&self) -> Result<Arc<Basins>, Error> {
        cached(&self.0.nearest, || self.basins(Routes::to(self.terrain(), &self.0.exit_cells)?))
    }

    pub(crate) fn basins(&self, routes: Routes) -> Result<Arc<Basins>, Error> {
        Basins::new(self.site(), &self.0.exits, routes)
    }

    /// Finds `area`, which must be one cell. From a wall it may move to a cell that leads to an exit.
    pub fn start(&self, area: &Area) -> Result<Start, Error> {
        let (site, terrain, mut warnings) = (self.site(), self.terrain(), Vec::new());
        let mut found = Finder::with_mover(site, terrain, None).find([area], &mut warnings);
        if let (Err(Error::OnAWall { .. } | Error::OnWalls { .. }), Some(snap)) =
            (&found, self.snap())
        {
            let connected = Layer::from(self.travel_times()?).mask(f64::is_finite);
            let mover = snap.toward(&connected, terrain);
            found = Finder::with_mover(site, terrain, Some(mover)).find([area], &mut warnings);
        }
        let parts: Vec<_> = found?.into_iter().flatten().collect();
        let mut cells = parts.iter().flat_map(|part| part.cells.cells());
        match cells.next() {
            Some(cell) if cells.all(|other| other == cell) => {
                let footprint = parts.iter().flat_map(|part| part.walls.iter().copied()).collect();
                Ok(Start { cell, footprint, walk: parts[0].walks.first().copied(), warnings })
            }
            _ => Err(Error::SeveralStarts(area.name.clone())),
        }
    }

    pub(crate) fn terrain(&self) -> &Terrain<'static> {
        self.hazard().terrain()
    }

    pub(crate) fn snap(&self) -> Option<&Snap> {
        self.0.snap.as_ref()
    }

    /// The cell that really closes, if `cell` fails the traveller at `time` by being a moved exit.
    pub(crate) fn cause(&self, cell: Cell, time: f64) -> Cell {
        let limit = self.0.exit_limits.get(&cell);
        limit
            .filter(|(last, _)| time <= last - self.hazard().margin())
            .map_or(cell, |&(_, cause)| cause)
    }

    /// When `cell` closes, after the margin, whether or not it is a wall.
    pub fn closing_time(&self, cell: Cell) -> f64 {
        let times = self.hazard().front_times().expect("they were given, and need no search");
        closing_time(times, cell) - self.hazard().margin()
    }
}

fn closing_time(closes: &Layer, cell: Cell) -> f64 {
    let time = closes.get(cell);
    if time < Front::NEVER { time } else { f64::INFINITY }
}

/// An exit that was moved is only safe if the walk from its new cell back to it is. So for each such
/// cell, this gives the last time to set out on that walk, and the cell whose closing sets it.
fn moved_exit_limits(
    closes: &Layer,
    exits: &[Exit],
    terrain: &Terrain,
) -> BTreeMap<Cell, (f64, Cell)> {
    let mut limits = BTreeMap::new();
    for walk in exits.iter().flat_map(|exit| &exit.walks) {
        let cells = walk.cells(terrain).into_iter();
        let each =
            cells.map(|(cell, time)| (closing_time(closes, cell) - (walk.time - time), cell));
        let own = each.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::INFINITY, walk.to));
        let best: &mut (f64, Cell) = limits.entry(walk.to).or_insert(own);
        *best = if own.0 > best.0 { own } else { *best };
    }
    for exit in exits {
        let is_its_own = |cell: &Cell| exit.walks.iter().all(|walk| walk.to != *cell);
        exit.cells().filter(is_its_own).for_each(|cell| _ = limits.remove(&cell));
    }
    limits.retain(|&cell, (last, _)| *last < closing_time(closes, cell));
    limits
}
