//! Units of time and speed.

use std::fmt;
use std::str::FromStr;

const TIMES: &[(&str, f64)] = &[("s", 1.0), ("min", 60.0), ("h", 3600.0), ("d", 86_400.0)];
const LENGTHS: &[(&str, f64)] =
    &[("m", 1.0), ("km", 1000.0), ("ft", 0.3048), ("mi", 1609.344), ("nmi", 1852.0)];
const SHORT_SPEEDS: &[(&str, &str)] =
    &[("mph", "mi/h"), ("kph", "km/h"), ("kmh", "km/h"), ("kn", "nmi/h")];

fn look_up<T: Copy>(table: &[(&'static str, T)], name: &str) -> Option<(&'static str, T)> {
    table.iter().copied().find(|(own, _)| own.eq_ignore_ascii_case(name.trim()))
}

/// `s`, `min`, `h` or `d`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeUnit {
    name: &'static str,
    seconds: f64,
}

impl TimeUnit {
    /// How many of it make a day.
    pub fn per_day(self) -> f64 {
        86_400.0 / self.seconds
    }
}

impl FromStr for TimeUnit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, seconds) = look_up(TIMES, text).ok_or("expected s, min, h or d")?;
        Ok(Self { name, seconds })
    }
}

impl fmt::Display for TimeUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A length over a time, such as `m/s` or `km/h`, or `mph`, `kph` or `kn`.
///
/// ```
/// use gridfront_io::units::SpeedUnit;
///
/// let unit: SpeedUnit = "mph".parse()?;
/// assert!((unit.metres_in("min".parse()?) - 26.8224).abs() < 1e-12);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedUnit {
    metres: f64,
    seconds: f64,
}

impl SpeedUnit {
    /// How many metres a speed of 1 covers in one `time`.
    pub fn metres_in(self, time: TimeUnit) -> f64 {
        self.metres * time.seconds / self.seconds
    }
}

impl FromStr for SpeedUnit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unit = look_up(SHORT_SPEEDS, text).map_or(text, |(_, long)| long).split_once('/');
        unit.and_then(|(length, time)| {
            Some(Self { metres: look_up(LENGTHS, length)?.1, seconds: look_up(TIMES, time)?.1 })
        })
        .ok_or_else(|| {
            format!("`{text}` is no unit of speed; write one like m/s, km/h, ft/min or mph")
        })
    }
}
