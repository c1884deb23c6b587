//! Places on a raster: how they are written, and which cells they are.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use gridfront::{Cell, Front, Layer, Mask, Terrain};
use gridfront_io::Decimal;
use gridfront_io::crs::{Unit, Xy};
use gridfront_io::raster::Georef;

use super::Landscape;
use crate::print::Wording;

/// A place as it was given.
#[derive(Clone, PartialEq)]
pub struct Place {
    text: String,
    kind: Kind,
}

#[derive(Clone, PartialEq)]
enum Kind {
    Point(Xy),
    LonLat(Xy),
    Cell(Cell),
    Edge,
    Safe,
    Mask(PathBuf),
}

/// Puts a space before a place such as `-105.1,39.5`, which would otherwise be taken for a flag.
pub fn protect_negative_places(
    args: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let (mut among_places, mut options_ended) = (false, false);
    args.map(move |arg| {
        let text = arg.to_str().unwrap_or_default();
        options_ended |= text == "--";
        if !text.starts_with('-') || options_ended {
            return arg;
        }
        among_places =
            matches!(text, "--from" | "--to") || among_places && pair::<f64>(text).is_some();
        if among_places && text.contains(',') { format!(" {text}").into() } else { arg }
    })
}

fn pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (first, second) = text.split_once(',')?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let kind = match text.split_once(':').unwrap_or((text, "")) {
            ("edge", "") => Kind::Edge,
            ("safe", "") => Kind::Safe,
            ("cell", rest) => pair(rest)
                .map(|(row, col)| Kind::Cell(Cell::new(row, col)))
                .ok_or("expected cell:ROW,COL, counted from 0")?,
            ("lonlat", rest) => Kind::LonLat(pair(rest).ok_or("expected lonlat:LON,LAT")?),
            _ => pair(text).map_or_else(|| Kind::Mask(text.into()), Kind::Point),
        };
        Ok(Self { text: text.to_owned(), kind })
    }
}

impl Place {
    pub fn file(&self) -> Option<&Path> {
        if let Kind::Mask(path) = &self.kind { Some(path) } else { None }
    }
}

/// A place, with its raster read if it has one.
pub struct Area<'p> {
    place: &'p Place,
    mask: Option<Mask>,
}

impl<'p> Area<'p> {
    pub fn read_all(places: &'p [Place], land: &mut Landscape) -> Result<Vec<Self>> {
        let mut read = |path: &Path| {
            let forms = "X,Y, cell:ROW,COL, lonlat:LON,LAT, edge or safe";
            ensure!(
                path.exists(),
                "the place `{}` is no mask raster, nor one of {forms}",
                path.display()
            );
            let values = land.read(path)?.values;
            Ok(Mask::from_fn(values.size(), |cell| values.get(cell).abs() > 0.0))
        };
        places
            .iter()
            .map(|place| Ok(Self { place, mask: place.file().map(&mut read).transpose()? }))
            .collect()
    }

    /// The free cells of all `areas`. `closes` says which cells are safe.
    pub fn union(
        areas: &[Self],
        land: &Landscape,
        terrain: &Terrain,
        closes: Option<&Layer>,
    ) -> Result<Mask> {
        let mut union = Mask::empty(terrain.size());
        for area in areas {
            area.free_cells(land, terrain, closes)?.cells().for_each(|cell| union.insert(cell));
        }
        Ok(union)
    }

    pub fn single_cell(&self, land: &Landscape, terrain: &Terrain) -> Result<Cell> {
        match self.free_cells(land, terrain, None)?.cells().take(2).collect::<Vec<_>>()[..] {
            [cell] => Ok(cell),
            _ => bail!("the start must be one cell, and `{}` is several", self.place.text),
        }
    }

    /// Never empty.
    pub fn free_cells(
        &self,
        land: &Landscape,
        terrain: &Terrain,
        closes: Option<&Layer>,
    ) -> Result<Mask> {
        let (size, text) = (terrain.size(), &self.place.text);
        let all = match (&self.place.kind, &self.mask) {
            (_, Some(mask)) => mask.clone(),
            (Kind::Edge, _) => Mask::border(size),
            (Kind::Safe, _) => {
                let closes = closes.context(
                    "`safe` means the cells that never close, so it can only be an exit",
                )?;
                Mask::from_fn(size, |cell| {
                    closes.get(cell).is_nan() || closes.get(cell) >= Front::NEVER
                })
            }
            _ => {
                let cell = self.point(land)?;
                ensure!(
                    !terrain.is_wall(cell),
                    "the place {text} is on a wall, at {}; choose a cell that can be crossed",
                    land.locate(cell)
                );
                Mask::from_cells(size, [cell])?
            }
        };
        let free = Mask::from_cells(size, all.cells().filter(|&cell| !terrain.is_wall(cell)))?;
        ensure!(
            !free.is_empty(),
            "the place `{text}` has no free cell: {}",
            if all.is_empty() { "it is empty" } else { "all of it is wall" }
        );
        Ok(free)
    }

    fn point(&self, land: &Landscape) -> Result<Cell> {
        let (georef, text, name) = (land.georef()?, &self.place.text, land.name());
        let (found, hint) = match self.place.kind {
            Kind::Cell(cell) => {
                let swapped = georef.size.contains(Cell::new(cell.col, cell.row));
                (
                    Some(cell).filter(|&cell| georef.size.contains(cell)),
                    swapped.then(|| "the row comes first".to_owned()),
                )
            }
            Kind::LonLat((lon, lat)) => {
                ensure!(
                    georef.knows_lonlat(),
                    "{text} cannot be used, since where {name} lies on Earth is not known; give X,Y, or --crs if it names no system"
                );
                (
                    at_lonlat(georef, (lon, lat)),
                    at_lonlat(georef, (lat, lon)).map(|_| "the longitude comes first".to_owned()),
                )
            }
            Kind::Point(point) => (georef.cell(point), guess(georef, point)),
            Kind::Edge | Kind::Safe | Kind::Mask(_) => unreachable!("those are areas"),
        };
        found.with_context(|| {
            let [[west, south], [east, north]] = georef.extent().map(|(x, y)| [Decimal(x), Decimal(y)]);
            let hint = hint.map_or(String::new(), |hint| format!("\nhint: {hint}"));
            format!("the place {text} is outside {name}, which has {} and covers x {west} to {east}, y {south} to {north}{hint}", georef.size)
        })
    }
}

fn at_lonlat(georef: &Georef, lonlat: Xy) -> Option<Cell> {
    let (x, y) = georef.crs.as_ref()?.project(lonlat)?;
    // Some grids count longitude from 0 to 360.
    georef
        .cell((x, y))
        .or_else(|| georef.cell((x + 360.0, y)).filter(|_| georef.unit() == Some(Unit::Degrees)))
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
