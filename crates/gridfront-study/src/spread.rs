//! Travel times where nothing closes.

use std::sync::{Arc, OnceLock};

use gridfront::{Mask, Routes, Terrain};

use crate::basins::cached;
use crate::finder::Finder;
use crate::ground::Laid;
use crate::snap::Snap;
use crate::{Area, Basins, Error, Exit, Ground, Options, Roads, Site, Times, Warning};

/// When a front reaches each cell, and the ground that it crossed.
#[derive(Clone, Debug)]
pub struct Arrivals {
    /// From the start of the front.
    pub times: Times,
    /// The ground in the terms of the `gridfront` crate.
    pub terrain: Terrain<'static>,
    /// The roads, if the ground has any.
    pub roads: Option<Arc<Roads>>,
    /// What was odd about the ground and the sources.
    pub warnings: Vec<Warning>,
    pub(crate) snap: Option<Snap>,
    pub(crate) is_outward: bool,
    site: Site,
    places: Arc<[Exit]>,
    cells: Mask,
    basins: OnceLock<Arc<Basins>>,
}

/// Spreads a front from `sources` at time 0. A source that is moved off a wall starts at once.
pub fn spread(
    site: &Site,
    ground: Ground,
    sources: &[Area],
    options: &Options,
) -> Result<Arrivals, Error> {
    Arrivals::new(site, ground, sources, options, true)
}

/// The least time from each cell to any of `places`. On a slope it is not that of [`spread`].
pub fn spread_to(
    site: &Site,
    ground: Ground,
    places: &[Area],
    options: &Options,
) -> Result<Arrivals, Error> {
    Arrivals::new(site, ground, places, options, false)
}

impl Arrivals {
    fn new(
        site: &Site,
        ground: Ground,
        places: &[Area],
        options: &Options,
        is_outward: bool,
    ) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let Laid { terrain, roads, not_land } = ground.lay(site, options, None, &mut warnings)?;
        let snap = Snap::new(site, options, not_land, &mut warnings)?;
        let finder = Finder::new(site, &terrain, snap.as_ref());
        let places = Exit::find(&finder, &Vec::from_iter(places), options, &mut warnings)?;
        let cells = Mask::from_cells(terrain.size(), places.iter().flat_map(Exit::cells))?;
        let verb = if is_outward { gridfront::spread } else { gridfront::spread_to };
        let (times, site, basins) =
            (Times::new(verb(&terrain, &cells)?), site.clone(), OnceLock::new());
        Ok(Self { times, terrain, roads, warnings, snap, is_outward, site, places, cells, basins })
    }

    /// The sources, or the goals.
    pub fn places(&self) -> &[Exit] {
        &self.places
    }

    /// Which of the places is nearest to each cell, and by which route.
    pub fn basins(&self) -> Result<Arc<Basins>, Error> {
        let routes = if self.is_outward { Routes::out_of } else { Routes::to };
        cached(&self.basins, || {
            Basins::new(&self.site, &self.places, routes(&self.terrain, &self.cells)?)
        })
    }
}
