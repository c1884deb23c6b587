//! A speed or a pace, as it is written.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use gridfront_io::units::SpeedUnit;

use crate::output::extension;

#[derive(Clone, PartialEq)]
pub enum Rate {
    Number(f64, Option<SpeedUnit>),
    Raster(PathBuf),
}

/// A number, perhaps with a unit, or else a file. `2020/speed.tif` starts like the first.
pub fn rate() -> impl TypedValueParser<Value = Rate> {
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

/// A number above 0, perhaps with a unit.
pub fn speed() -> impl TypedValueParser<Value = (f64, Option<SpeedUnit>)> {
    rate().try_map(|rate| match rate {
        Rate::Number(speed, unit) if speed > 0.0 => Ok((speed, unit)),
        _ => Err("expected a number above 0, such as 40km/h"),
    })
}
