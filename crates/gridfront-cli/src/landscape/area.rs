//! Which cells a place is.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gridfront::{Cell, Front, Layer, Mask, Terrain};
use gridfront_io::crs::{Crs, Xy};
use gridfront_io::raster::{Georef, cell_at};
use gridfront_io::vector::{Features, Placing, Shape, Snapper};
use gridfront_io::{Decimal, count};

use super::place::Kind;
use super::{Landscape, Place, Vectors};
use crate::print::{self, Wording};

/// A place, with its file read if it has one.
pub struct Area<'p> {
    place: &'p Place,
    file: Option<File>,
}

enum File {
    Mask(Mask),
    Vectors(Box<Vectors>),
}

impl<'p> Area<'p> {
    pub fn read_all(places: &'p [Place], land: &mut Landscape) -> Result<Vec<Self>> {
        let mut read = |path: &Path| {
            let forms = "X,Y, cell:ROW,COL, lonlat:LON,LAT, edge or safe";
            ensure!(path.exists(), "the place `{}` is no file, nor one of {forms}", path.display());
            if Features::are_in(path) {
                return Ok(File::Vectors(land.vectors(path)?.into()));
            }
            let values = land.read(path)?.values;
            Ok(File::Mask(Mask::from_fn(values.size(), |cell| values.get(cell).abs() > 0.0)))
        };
        places
            .iter()
            .map(|place| Ok(Self { place, file: place.file().map(&mut read).transpose()? }))
            .collect()
    }
}

/// A cell of a feature, which may be a wall.
#[derive(Clone, Copy)]
pub struct Spot {
    pub cell: Cell,
    /// The point itself or the middle of the cell, in the grid's columns and rows.
    pub position: Xy,
    /// How far the point was moved to get there.
    pub moved: f64,
}

/// Finds places on a terrain.
pub struct Finder<'a> {
    pub(super) land: &'a Landscape<'a>,
    terrain: &'a Terrain<'a>,
    snap: Option<(Snapper<'a>, f64)>,
}

impl<'a> Finder<'a> {
    pub fn new(land: &'a Landscape, terrain: &'a Terrain, snap: Option<f64>) -> Result<Self> {
        let georef = land.georef()?;
        Ok(Self { land, terrain, snap: snap.map(|within| (Snapper::new(georef, terrain), within)) })
    }

    pub fn snaps(&self) -> bool {
        self.snap.is_some()
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.terrain.is_wall(cell)
    }

    /// Calls `visit` with each cell of a placed `shape`, after moving its points off the walls.
    pub fn spots(&self, shape: &Shape, mut visit: impl FnMut(Spot)) {
        for part in shape.parts() {
            part.burn(self.terrain.size(), &mut |cell| {
                let Shape::Point(position) = *part else {
                    return visit(Spot { cell, position: middle(cell), moved: 0.0 });
                };
                let snap = self.snap.as_ref().filter(|_| self.is_wall(cell));
                let nearest = snap.and_then(|(snapper, within)| snapper.nearest(position, *within));
                let (cell, moved) = nearest.unwrap_or((cell, 0.0));
                visit(Spot { cell, position, moved });
            });
        }
    }

    /// The free cells of all `areas`. One that is outside the grid gives a warning, unless all
    /// are. `closes` says which cells are safe.
    pub fn union(&self, areas: &[Area], closes: Option<&Layer>) -> Result<Mask> {
        let (mut union, mut strays) = (Mask::empty(self.terrain.size()), Vec::new());
        for area in areas {
            match self.cells(area, closes)? {
                Ok(cells) => self.free(cells, area)?.cells().for_each(|cell| union.insert(cell)),
                Err(stray) => strays.push(stray),
            }
        }
        ensure!(!union.is_empty(), strays.join("\n"));
        strays.iter().for_each(print::warn);
        Ok(union)
    }

    pub fn single_cell(&self, area: &Area) -> Result<Cell> {
        match self.union(std::slice::from_ref(area), None)?.cells().take(2).collect::<Vec<_>>()[..]
        {
            [cell] => Ok(cell),
            _ => bail!(
                "the start must be one cell, and `{}` is several; `deadline --at` takes many",
                area.place.text
            ),
        }
    }

    /// The inner error says how the area is outside the grid.
    fn cells(&self, area: &Area, closes: Option<&Layer>) -> Result<Result<Mask, String>> {
        let size = self.terrain.size();
        Ok(Ok(match (&area.place.kind, &area.file) {
            (_, Some(File::Mask(mask))) => mask.clone(),
            (_, Some(File::Vectors(file))) => return self.features(file),
            (Kind::Edge, _) => Mask::border(size),
            (Kind::Safe, _) => {
                let closes = closes.context(
                    "`safe` means the cells that never close, so it can only be an exit",
                )?;
                Mask::from_fn(size, |cell| {
                    closes.get(cell).is_nan() || closes.get(cell) >= Front::NEVER
                })
            }
            _ => return self.point(area.place),
        }))
    }

    fn free(&self, all: Mask, area: &Area) -> Result<Mask> {
        let free = Mask::from_cells(all.size(), all.cells().filter(|&cell| !self.is_wall(cell)))?;
        let (text, remedy) = (&area.place.text, self.wall_remedy());
        match all.cells().take(2).collect::<Vec<_>>()[..] {
            _ if !free.is_empty() => Ok(free),
            [] => bail!("the place `{text}` has no free cell: it is empty"),
            [cell] => {
                bail!("the place {text} is on a wall, at {}; {remedy}", self.land.locate(cell))
            }
            _ => bail!("the place `{text}` has no free cell: all of it is wall; {remedy}"),
        }
    }

    pub(super) fn wall_remedy(&self) -> &'static str {
        if self.snaps() {
            "no free cell is within --snap"
        } else {
            "--snap DISTANCE moves a point to the nearest free cell"
        }
    }

    fn features(&self, file: &Vectors) -> Result<Result<Mask, String>> {
        let (mut cells, mut outside, mut walled) = (Mask::empty(self.terrain.size()), 0, 0);
        for shape in file.placed(self.land)? {
            let (mut is_inside, mut is_free) = (false, false);
            self.spots(&shape, |Spot { cell, .. }| {
                cells.insert(cell);
                (is_inside, is_free) = (true, is_free || !self.is_wall(cell));
            });
            outside += usize::from(!is_inside);
            walled += usize::from(is_inside && !is_free);
        }
        let (name, all) = (file.path.display(), file.features.shapes.len());
        if outside == all {
            return Ok(Err(file.astray(self.land)));
        }
        let leave_out = |some: usize, why: String| {
            if some > 0 && outside + walled < all {
                print::warn(format_args!(
                    "{name}: {some} of {} left out, {why}",
                    count(all, "feature")
                ));
            }
        };
        leave_out(outside, format!("outside {}", self.land.name()));
        leave_out(walled, format!("on walls; {}", self.wall_remedy()));
        Ok(Ok(cells))
    }

    fn point(&self, place: &Place) -> Result<Result<Mask, String>> {
        let (georef, text) = (self.land.georef()?, &place.text);
        let (position, hint) = match place.kind {
            Kind::Cell(cell) => {
                let swapped = georef.size.contains(Cell::new(cell.col, cell.row));
                (Some(middle(cell)), swapped.then(|| "the row comes first".to_owned()))
            }
            Kind::LonLat((lon, lat)) => {
                ensure!(
                    georef.knows_lonlat(),
                    "{text} cannot be used, since where {} lies on Earth is not known; give X,Y, or --crs if it names no system; gdalwarp converts an old datum",
                    self.land.name()
                );
                let swapped = at_lonlat(georef, (lat, lon));
                (
                    at_lonlat(georef, (lon, lat)),
                    swapped.map(|_| "the longitude comes first".to_owned()),
                )
            }
            Kind::Point(point) => (Some(georef.position(point)), guess(georef, point)),
            Kind::Edge | Kind::Safe | Kind::File(_) => unreachable!("those are areas"),
        };
        let mut found = None;
        position
            .into_iter()
            .for_each(|at| self.spots(&Shape::Point(at), |spot| found = Some(spot)));
        let Some(Spot { cell, moved, .. }) = found else {
            let hint = hint.map_or(String::new(), |hint| format!("\nhint: {hint}"));
            return Ok(Err(format!(
                "the place {text} is outside {}{hint}",
                self.land.extent(georef)
            )));
        };
        if moved > 0.0 {
            print::note(format_args!(
                "Moved {text} by {:.1} to {}.",
                Decimal(moved),
                self.land.locate(cell)
            ));
        }
        Ok(Ok(Mask::from_cells(georef.size, [cell])?))
    }
}

fn middle(cell: Cell) -> Xy {
    (cell.col as f64 + 0.5, cell.row as f64 + 0.5)
}

/// Its position on the grid, if it is on it.
fn at_lonlat(georef: &Georef, lonlat: Xy) -> Option<Xy> {
    let transformer = georef.transformer_from(&Crs::lonlat())?;
    let placed = Placing::new(georef, transformer).place(&Shape::Point(lonlat));
    placed.vertices().find(|&position| cell_at(georef.size, position).is_some())
}

/// What a point outside the raster may have been meant as.
fn guess(georef: &Georef, (x, y): Xy) -> Option<String> {
    let as_lonlat =
        [(x, y), (y, x)].into_iter().find(|&lonlat| at_lonlat(georef, lonlat).is_some());
    match as_lonlat {
        _ if georef.cell((y, x)).is_some() => Some(format!("x and y look swapped; {y},{x} is inside")),
        Some((lon, lat)) => Some(format!("that looks like longitude and latitude; write lonlat:{lon},{lat}")),
        None if x >= 0.0 && y >= 0.0 && x.fract() + y.fract() == 0.0 && georef.size.contains(Cell::new(x as usize, y as usize)) => {
            Some(format!("for a row and a column, write cell:{x},{y}"))
        }
        None if x.abs() <= 180.0 && y.abs() <= 180.0 && !georef.knows_lonlat() => {
            Some("if that is longitude and latitude, write lonlat:LON,LAT, and give the raster's system with --crs".to_owned())
        }
        None => None,
    }
}
