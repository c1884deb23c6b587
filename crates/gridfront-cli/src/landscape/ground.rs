//! The terrain, from its arguments.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridfront::{Cell, Grid, Layer, Moves, Terrain};
use gridfront_io::Decimal;
use gridfront_io::crs::Unit;
use gridfront_io::units::SpeedUnit;

use super::rate::{Rate, rate, speed};
use super::{Landscape, Roads, Vectors};
use crate::print::{self, Wording};

/// How fast the ground is crossed.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = super::HEADING)]
pub struct Ground {
    /// Distance per unit of time: a raster, or a number such as 1.2m/s, 40km/h or 25mph; 0 is a wall
    #[arg(long, value_name = "RASTER|NUMBER", value_parser = rate(), allow_hyphen_values = true)]
    speed: Option<Rate>,

    /// The unit of a raster of speeds
    #[arg(long, value_name = "UNIT", requires = "speed")]
    speed_unit: Option<SpeedUnit>,

    /// Time per unit of distance: a raster or a number
    #[arg(long, value_name = "RASTER|NUMBER", value_parser = rate(), allow_hyphen_values = true, conflicts_with = "speed")]
    pace: Option<Rate>,

    /// Lines in a GeoJSON, Shapefile or CSV; with --speed 0, nothing else can be crossed
    #[arg(long, value_name = "FILE", requires = "road_speed")]
    roads: Option<PathBuf>,

    /// The speed on every cell that a road touches, such as 40km/h
    #[arg(long, value_name = "NUMBER", value_parser = speed(), allow_hyphen_values = true, requires = "roads")]
    road_speed: Option<(f64, Option<SpeedUnit>)>,

    /// The steps to take; 8-cut slips through diagonal walls [default: 8]
    #[arg(long, value_parser = moves())]
    moves: Option<Moves>,
}

pub fn moves() -> impl TypedValueParser<Value = Moves> {
    PossibleValuesParser::new(["4", "8", "8-cut"]).try_map(|name| name.parse())
}

/// The ground as it was read, before the grid is settled.
pub struct Rates<'g> {
    ground: &'g Ground,
    off_road: OffRoad<'g>,
    unit: Option<SpeedUnit>,
    roads: Option<Vectors>,
}

enum OffRoad<'g> {
    Even(f64),
    Varied(&'g Path, Layer<'static>),
}

impl Ground {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let rasters = self.speed.iter().chain(&self.pace).filter_map(|rate| {
            if let Rate::Raster(path) = rate { Some(path.as_path()) } else { None }
        });
        rasters.chain(self.roads.as_deref())
    }

    pub fn read(&self, land: &mut Landscape) -> Result<Rates<'_>> {
        let rate = self.speed.as_ref().or(self.pace.as_ref());
        let rate = rate.context(match self.roads {
            Some(_) => {
                "give the ground off the roads with --speed or --pace; --speed 0 keeps to the roads"
            }
            None => "give the ground with --speed or --pace",
        })?;
        let unit = self.checked_unit(rate, land)?;
        let off_road = match rate {
            Rate::Number(number, _) => OffRoad::Even(*number),
            Rate::Raster(path) => OffRoad::Varied(path, land.layer(path, "walls")?),
        };
        let roads = self.roads.as_deref().map(|path| land.vectors(path)).transpose()?;
        Ok(Rates { ground: self, off_road, unit, roads })
    }

    /// The unit of the speed off the roads.
    fn checked_unit(&self, rate: &Rate, land: &Landscape) -> Result<Option<SpeedUnit>> {
        let own_unit = if let Rate::Number(_, unit) = rate { *unit } else { None };
        ensure!(
            own_unit.is_none() || self.speed.is_some(),
            "--pace takes a bare number; a speed with a unit goes to --speed"
        );
        ensure!(
            own_unit.and(self.speed_unit).is_none(),
            "the speed has a unit of its own, so leave out --speed-unit"
        );
        let (unit, road_unit) = (own_unit.or(self.speed_unit), self.road_unit());
        ensure!(
            unit.or(road_unit).is_none() || land.args.time_unit.is_some(),
            "a speed with a unit needs --time-unit s, min, h or d: the unit of the time layers and of the results\n\
             hint: FARSITE and FlamMap write minutes, and ELMFIRE seconds"
        );
        let is_moving = self.speed.is_some() && !matches!(rate, Rate::Number(0.0, _));
        if is_moving && self.roads.is_some() && unit.is_some() != road_unit.is_some() {
            print::warn(format_args!(
                "{} has no unit, so it is in map units for each unit of time",
                if unit.is_some() { "--road-speed" } else { "--speed" }
            ));
        }
        Ok(unit)
    }

    fn road_unit(&self) -> Option<SpeedUnit> {
        self.road_speed.and_then(|(_, unit)| unit)
    }
}

impl Rates<'_> {
    pub fn into_terrain(self, land: &Landscape) -> Result<(Terrain<'static>, Roads)> {
        let (Self { ground, off_road, unit, roads }, georef) = (self, land.georef()?);
        let terrain = land.terrain(ground.moves.unwrap_or(Moves::Eight))?;
        let metres = metres_in_map_unit(land, unit.or(ground.road_unit()).is_some())?;
        let pace_at = |speed: f64, unit: Option<SpeedUnit>| {
            let units = unit.zip(land.args.time_unit);
            units.map_or(1.0, |(unit, time)| metres / unit.metres_in(time)) / speed.abs()
        };
        let is_speed = ground.speed.is_some();
        let pace = |rate: f64| if is_speed { pace_at(rate, unit) } else { rate };
        if let OffRoad::Varied(path, layer) = &off_road {
            check_signs(layer, if is_speed { "speed" } else { "pace" }, land)
                .with_context(|| path.display().to_string())?;
        }

        let mut paces = match (off_road, &roads) {
            (OffRoad::Even(0.0), None) if is_speed => {
                bail!("a speed of 0 makes every cell a wall; it goes with --roads")
            }
            (OffRoad::Even(rate), None) => {
                return Ok((terrain.with_pace(pace(rate))?, Roads::default()));
            }
            (OffRoad::Varied(_, layer), None) if !is_speed => {
                return Ok((terrain.with_paces(layer)?, Roads::default()));
            }
            (OffRoad::Even(rate), Some(_)) => Grid::filled(georef.size, pace(rate)),
            (OffRoad::Varied(_, layer), _) => layer.to_grid().map(pace),
        };
        let roads = roads.map(|lines| Roads::lay(&lines, land)).transpose()?.unwrap_or_default();
        if let Some((speed, unit)) = ground.road_speed {
            roads.cells().for_each(|cell| paces[cell] = pace_at(speed, unit));
        }
        Ok((terrain.with_paces(paces.into())?, roads))
    }
}

fn check_signs(layer: &Layer, what: &str, land: &Landscape) -> Result<()> {
    let Some((index, value)) = layer.values().enumerate().find(|&(_, value)| value < 0.0) else {
        return Ok(());
    };
    let cols = layer.size().cols();
    bail!(
        "the {what} at {} is negative: {}\nhint: if that marks missing cells, make it the nodata value",
        land.locate(Cell::new(index / cols, index % cols)),
        Decimal(value)
    )
}

/// Warns where lengths on the grid may not be what the user takes them for.
fn metres_in_map_unit(land: &Landscape, is_needed: bool) -> Result<f64> {
    let (georef, name) = (land.georef()?, land.name());
    match &georef.crs {
        Some(crs) if crs.is_mercator() => print::warn(format_args!(
            "{name} is in a Mercator projection, which stretches distances; a local one is truer"
        )),
        None if is_needed => print::warn(format_args!(
            "{name} names no coordinate system, so metres are assumed; --crs gives one"
        )),
        _ => {}
    }
    Ok(if let Some(Unit::Metres(metres)) = georef.unit() { metres } else { 1.0 })
}
