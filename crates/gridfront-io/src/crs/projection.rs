//! How a system's coordinates relate to the Earth.

use proj4rs::Proj;

use super::epsg::{self, Definition};
use super::wkt::{argument, arguments, descendant};

/// What `proj4wkt` may write where the text gives no shift to WGS 84.
const NO_SHIFT: &str = "+towgs84=0,0,0,0,0,0,0";

/// The equatorial radius of the satellite age. Datums on it agree to a metre or two.
const MODERN_RADIUS: f64 = 6_378_137.0;

/// Words in the names of datums that nobody surveyed, and that so have no shift.
const MADE_UP: &[&str] =
    &["unknown", "unnamed", "undefined", "notspecified", "custom", "user", "sphere", "hughes"];

#[derive(Clone, Debug)]
pub(super) struct Projection {
    text: String,
    /// The name of its datum, if that may be hundreds of metres from WGS 84 in an unknown way.
    pub lone_datum: Option<String>,
}

impl Projection {
    /// `wkt` must not nest deeply. ESRI's names a datum and leaves its shift to be looked up.
    pub fn from_wkt(wkt: &str) -> Option<Self> {
        let text = proj4wkt::wkt_to_projstring(wkt).ok()?;
        if descendant(wkt, &["TOWGS84"]).is_some() {
            return Self::usable(text, None);
        }
        let names @ [datum, _] = &names(wkt);
        let is_same = |known: &Definition| {
            known.wkt.starts_with("GEOGCS")
                && self::names(&known.wkt).iter().zip(names).any(|(a, b)| a == b)
        };
        let known = if datum == "wgs84" { None } else { epsg::find(names.join(" "), is_same) };
        if let Some(shift) = known.as_ref().and_then(|known| descendant(&known.wkt, &["TOWGS84"])) {
            let shift = arguments(shift).collect::<Vec<_>>().join(",");
            return Self::usable(format!("{} +towgs84={shift}", text.replace(NO_SHIFT, "")), None);
        }
        let radius = descendant(wkt, &["SPHEROID", "ELLIPSOID"])
            .and_then(|node| argument(node, 1)?.parse().ok());
        let is_lone =
            radius != Some(MODERN_RADIUS) && !MADE_UP.iter().any(|word| datum.contains(word));
        let name = known.map_or(datum.clone(), |known| known.code.to_string());
        Self::usable(text, is_lone.then_some(name))
    }

    /// The table's own PROJ string is preferred, unless its text shows that it lacks a shift.
    pub fn of_definition(definition: &Definition, from_wkt: Option<Self>) -> Option<Self> {
        match from_wkt {
            Some(lone) if lone.lone_datum.is_some() => Some(lone),
            other => Self::usable(definition.proj.clone(), None).or(other),
        }
    }

    pub fn is_mercator(&self) -> bool {
        self.text.contains("+proj=merc") || self.text.contains("+proj=webmerc")
    }

    pub fn to_proj(&self) -> Option<Proj> {
        Proj::from_proj_string(&self.text).ok()
    }

    fn usable(text: String, lone_datum: Option<String>) -> Option<Self> {
        Some(Self { text, lone_datum }).filter(|projection| projection.to_proj().is_some())
    }
}

/// Of the datum and of the geographic system, with what ESRI and EPSG spell differently left out.
fn names(wkt: &str) -> [String; 2] {
    [&["DATUM", "ENSEMBLE"][..], &["GEOGCS", "GEOGCRS", "BASEGEOGCRS"]].map(|keywords| {
        let name = descendant(wkt, keywords).and_then(|node| argument(node, 0)).unwrap_or_default();
        let name = name.trim_start_matches("D_").trim_start_matches("GCS_").to_lowercase();
        name.replace([' ', '_', '-'], "").replace("datum", "").replacen("19", "", 1)
    })
}
