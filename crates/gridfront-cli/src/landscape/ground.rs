//! The terrain, from its arguments.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{OsStringValueParser, TypedValueParser};
use gridfront::{Cell, Layer, Moves, Terrain};
use gridfront_io::Decimal;
use gridfront_io::crs::Unit;
use gridfront_io::units::SpeedUnit;

use super::Landscape;
use crate::output::extension;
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

    /// The steps to take; 8-cut slips through diagonal walls [default: 8]
    #[arg(long, value_enum)]
    moves: Option<MovesArg>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum MovesArg {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    #[value(name = "8-cut")]
    EightCut,
}

impl From<MovesArg> for Moves {
    fn from(moves: MovesArg) -> Self {
        match moves {
            MovesArg::Four => Self::Four,
            MovesArg::Eight => Self::Eight,
            MovesArg::EightCut => Self::EightCut,
        }
    }
}

#[derive(Clone, PartialEq)]
enum Rate {
    Number(f64, Option<SpeedUnit>),
    Raster(PathBuf),
}

/// A number, perhaps with a unit, or else a file. `2020/speed.tif` starts like the first.
fn rate() -> impl TypedValueParser<Value = Rate> {
    OsStringValueParser::new().try_map(|word: OsString| {
        let text = word.to_str().unwrap_or_default();
        let split = (1..=text.len())
            .rev()
            .find_map(|end| Some((text.get(..end)?.trim().parse::<f64>().ok()?, &text[end..])));
        let path = Path::new(&word);
        let is_file = path.exists() || matches!(extension(path).as_str(), "tif" | "tiff" | "asc");
        match split {
            Some((number, "")) if number >= 0.0 && number.is_finite() => {
                Ok(Rate::Number(number, None))
            }
            Some((number, unit)) => match unit.parse() {
                Ok(unit) if number >= 0.0 && number.is_finite() => {
                    Ok(Rate::Number(number, Some(unit)))
                }
                Err(_) if is_file && !unit.is_empty() => Ok(Rate::Raster(word.into())),
                Err(error) if !unit.is_empty() => Err(error),
                _ => Err("it must be finite, and not negative".to_owned()),
            },
            None => Ok(Rate::Raster(word.into())),
        }
    })
}

/// The ground as it was read, before the grid is settled.
pub struct Rates<'g> {
    ground: &'g Ground,
    rate: &'g Rate,
    layer: Option<Layer<'static>>,
    unit: Option<SpeedUnit>,
}

impl Ground {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.speed.iter().chain(&self.pace).filter_map(|rate| {
            if let Rate::Raster(path) = rate { Some(path.as_path()) } else { None }
        })
    }

    pub fn read(&self, land: &mut Landscape) -> Result<Rates<'_>> {
        let rate = self
            .speed
            .as_ref()
            .or(self.pace.as_ref())
            .context("give the ground with --speed or --pace")?;
        let own_unit = if let Rate::Number(_, unit) = rate { *unit } else { None };
        ensure!(
            own_unit.is_none() || self.speed.is_some(),
            "--pace takes a bare number; a speed with a unit goes to --speed"
        );
        ensure!(
            own_unit.and(self.speed_unit).is_none(),
            "the speed has a unit of its own, so leave out --speed-unit"
        );
        let unit = own_unit.or(self.speed_unit);
        ensure!(
            unit.is_none() || land.args.time_unit.is_some(),
            "a speed with a unit needs --time-unit s, min, h or d: the unit of the time layers and of the results\n\
             hint: FARSITE and FlamMap write minutes, and ELMFIRE seconds"
        );
        let layer = self.files().next().map(|path| land.layer(path, "walls")).transpose()?;
        Ok(Rates { ground: self, rate, layer, unit })
    }
}

impl Rates<'_> {
    pub fn into_terrain(self, land: &Landscape) -> Result<Terrain<'static>> {
        let georef = land.georef()?;
        let (is_speed, pace_at_speed_one) =
            (self.ground.speed.is_some(), self.pace_at_speed_one(land)?);
        let terrain = Terrain::open(georef.size)
            .with_spacing(georef.spacing().with_context(|| land.name())?)?
            .with_moves(self.ground.moves.map_or(Moves::Eight, Moves::from));
        let layer = match (self.rate, self.layer) {
            (Rate::Raster(path), Some(layer)) => {
                if let Some((index, value)) =
                    layer.values().enumerate().find(|&(_, value)| value < 0.0)
                {
                    let cell = Cell::new(index / georef.size.cols(), index % georef.size.cols());
                    let what = if is_speed { "speed" } else { "pace" };
                    bail!(
                        "{}: the {what} at {} is negative: {}\nhint: if that marks missing cells, make it the nodata value",
                        path.display(),
                        land.locate(cell),
                        Decimal(value)
                    );
                }
                layer
            }
            (&Rate::Number(0.0, _), _) if is_speed => bail!("a speed of 0 makes every cell a wall"),
            (&Rate::Number(number, _), _) => {
                return Ok(terrain.with_pace(if is_speed {
                    pace_at_speed_one / number
                } else {
                    number
                })?);
            }
            (Rate::Raster(_), None) => unreachable!("it was read"),
        };
        let paces = if is_speed {
            layer.to_grid().map(|speed| pace_at_speed_one / speed.abs()).into()
        } else {
            layer
        };
        Ok(terrain.with_paces(paces)?)
    }

    /// In the unit of time, over the grid's unit of length.
    fn pace_at_speed_one(&self, land: &Landscape) -> Result<f64> {
        let georef = land.georef()?;
        if georef.crs.as_ref().is_some_and(|crs| crs.is_mercator()) {
            print::warn(format_args!(
                "{} is in a Mercator projection, which stretches distances; a local one is truer",
                land.name()
            ));
        }
        let Some((speed, time)) = self.unit.zip(land.args.time_unit) else {
            return Ok(1.0);
        };
        let metres = match georef.unit() {
            Some(Unit::Metres(metres)) => metres,
            Some(Unit::Degrees) => 1.0,
            None => {
                print::warn(format_args!(
                    "{} names no coordinate system, so metres are assumed; --crs gives one",
                    land.name()
                ));
                1.0
            }
        };
        Ok(metres / speed.metres_in(time))
    }
}
