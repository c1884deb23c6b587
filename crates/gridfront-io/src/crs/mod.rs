//! Coordinate systems: what their unit is, whether two are the same, and where they are on Earth.

mod geokeys;
mod prj;
mod transformer;

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufRead, BufReader};
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};

use flate2::read::DeflateDecoder;
use proj4rs::Proj;

pub(crate) use geokeys::GeoKeys;
pub use transformer::Transformer;

/// `(x, y)`, or `(longitude, latitude)`.
pub type Xy = (f64, f64);

/// A coordinate system, as far as its file described it.
#[derive(Clone, Debug)]
pub struct Crs {
    name: String,
    unit: Unit,
    code: Option<u16>,
    /// What a `.prj` file would say.
    prj: Option<String>,
    /// The keys that it was read from, which are written back as they were.
    keys: Option<GeoKeys>,
    /// Its PROJ string, if that is known and can be used.
    proj: Option<String>,
}

/// What coordinates count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// Longitude and latitude.
    Degrees,
    /// Lengths of this many metres.
    Metres(f64),
}

impl Crs {
    /// The system with this EPSG code, if the built-in table has it.
    pub fn from_epsg(code: u16) -> Option<Self> {
        // A search unpacks much of the table, and every frame of a stack asks again.
        static FOUND: Mutex<BTreeMap<u16, Option<Crs>>> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        found.entry(code).or_insert_with(|| Self::look_up(code)).clone()
    }

    fn look_up(code: u16) -> Option<Self> {
        let table =
            DeflateDecoder::new(&include_bytes!(concat!(env!("OUT_DIR"), "/epsg.deflate"))[..]);
        let prefix = format!("{code}\t");
        let line = BufReader::new(table)
            .lines()
            .map_while(Result::ok)
            .find(|line| line.starts_with(&prefix))?;
        let (proj, wkt) = line[prefix.len()..].split_once('\t')?;
        Some(Self { code: Some(code), proj: usable(proj.to_owned()), ..Self::from_wkt(wkt)? })
    }

    /// Longitude and latitude on WGS 84.
    pub fn lonlat() -> Self {
        Self::from_epsg(4326).expect("the table has it")
    }

    /// What its coordinates count.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// Its EPSG code, if it was given one.
    pub fn epsg(&self) -> Option<u16> {
        self.code
    }

    /// The text of a `.prj` file for it, if it can be put that way.
    pub fn prj(&self) -> Option<&str> {
        self.prj.as_deref()
    }

    /// Whether enough is known of it to place its coordinates on Earth.
    pub fn is_located(&self) -> bool {
        self.proj.is_some()
    }

    /// Whether it is a Mercator projection, whose unit is true only near one latitude.
    pub fn is_mercator(&self) -> bool {
        self.proj
            .as_ref()
            .is_some_and(|proj| proj.contains("+proj=merc") || proj.contains("+proj=webmerc"))
    }

    fn is_spelled_like(&self, other: &Self) -> bool {
        self.code.is_some() && self.code == other.code
            || self.prj.is_some() && self.prj == other.prj
            || self.keys.is_some() && self.keys == other.keys
    }

    /// Whether both put each of `points` within `tolerance` of the same place, however they are
    /// spelled. `None` if too little is known of them to tell.
    pub(crate) fn agrees_with(&self, other: &Self, points: &[Xy], tolerance: f64) -> Option<bool> {
        let same_unit = match (self.unit, other.unit) {
            (Unit::Metres(own), Unit::Metres(theirs)) => (own / theirs - 1.0).abs() < 1e-7,
            (own, theirs) => own == theirs,
        };
        if let (Some(own), Some(theirs)) = (self.code, other.code) {
            return Some(own == theirs);
        }
        if !same_unit {
            return Some(false);
        }
        let transformer = Transformer::between(self, other)?;
        let stays = |&point: &Xy| {
            let moved = transformer.apply(point);
            moved.is_some_and(|(x, y)| (x - point.0).hypot(y - point.1) <= tolerance)
        };
        Some(points.iter().all(stays))
    }
}

fn usable(proj: String) -> Option<String> {
    Proj::from_proj_string(&proj).is_ok().then_some(proj)
}

/// Parses `EPSG:N`.
impl FromStr for Crs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_uppercase();
        let code: u32 = text
            .trim_start_matches("EPSG:")
            .parse()
            .map_err(|_| "expected a code such as EPSG:32613")?;
        code.try_into()
            .ok()
            .and_then(Self::from_epsg)
            .ok_or_else(|| format!("EPSG:{code} is not a system that gridfront knows"))
    }
}

impl PartialEq for Crs {
    fn eq(&self, other: &Self) -> bool {
        (self.code, &self.prj, &self.keys) == (other.code, &other.prj, &other.keys)
    }
}

impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code.iter().try_for_each(|code| write!(f, "EPSG:{code}, "))?;
        f.write_str(&self.name.replace(char::is_control, " "))
    }
}
