//! How GeoTIFF describes a coordinate system: numbered keys, in three tags.

use std::collections::BTreeMap;

use super::prj::US_FOOT;
use super::{Crs, Unit};

const MODEL: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC: u16 = 2048;
const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR: u16 = 2057;
const SEMI_MINOR: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

const DOUBLES_TAG: u16 = 34736;
const TEXT_TAG: u16 = 34737;
const USER_DEFINED: u16 = 32767;

/// GDAL and ArcGIS keep well-known text in a citation, after these words.
const WKT_FOLLOWS: &str = "ESRI PE String = ";

/// Each projection's key, its name in well-known text, and what that calls its origin.
const METHODS: &[(u16, &str, [&str; 2])] = &[
    (1, "Transverse_Mercator", AT_ORIGIN),
    (8, "Lambert_Conformal_Conic_2SP", AT_ORIGIN),
    (9, "Lambert_Conformal_Conic_1SP", AT_ORIGIN),
    (10, "Lambert_Azimuthal_Equal_Area", AT_CENTRE),
    (11, "Albers_Conic_Equal_Area", AT_CENTRE),
    (15, "Polar_Stereographic", AT_ORIGIN),
    (16, "Oblique_Stereographic", AT_ORIGIN),
];
const AT_ORIGIN: [&str; 2] = ["latitude_of_origin", "central_meridian"];
const AT_CENTRE: [&str; 2] = ["latitude_of_center", "longitude_of_center"];

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Short(u16),
    Doubles(Vec<f64>),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GeoKeys(BTreeMap<u16, Value>);

impl GeoKeys {
    /// Keys that point outside their tags are passed over, as GDAL does.
    pub fn from_tags(directory: &[u16], doubles: &[f64], text: &str) -> Self {
        let entries = directory.as_chunks::<4>().0.iter().skip(1);
        let value = |&[key, tag, count, first]: &[u16; 4]| {
            let range = usize::from(first)..usize::from(first) + usize::from(count);
            let value = match tag {
                0 => Value::Short(first),
                DOUBLES_TAG => Value::Doubles(doubles.get(range)?.to_vec()),
                TEXT_TAG => Value::Text(text.get(range)?.trim_end_matches(['|', '\0']).to_owned()),
                _ => return None,
            };
            Some((key, value))
        };
        Self(entries.filter_map(value).collect())
    }

    /// The directory, the doubles and the text, for a raster whose origin is a cell's corner.
    pub fn to_tags(&self) -> (Vec<u16>, Vec<f64>, String) {
        let mut keys = self.0.clone();
        keys.insert(RASTER_TYPE, Value::Short(1));
        let (mut directory, mut doubles, mut text) =
            (vec![1, 1, 0, keys.len() as u16], Vec::new(), String::new());
        for (key, value) in keys {
            match value {
                Value::Short(short) => directory.extend([key, 0, 1, short]),
                Value::Doubles(own) => {
                    directory.extend([key, DOUBLES_TAG, own.len() as u16, doubles.len() as u16]);
                    doubles.extend(own);
                }
                Value::Text(own) => {
                    let own = own.replace(|letter: char| !matches!(letter, ' '..='~'), " ") + "|";
                    directory.extend([key, TEXT_TAG, own.len() as u16, text.len() as u16]);
                    text += &own;
                }
            }
        }
        (directory, doubles, text)
    }

    /// Whether the tie point is the centre of a cell, not its corner.
    pub fn pixel_is_point(&self) -> bool {
        self.short(RASTER_TYPE) == Some(2)
    }

    /// Whether its coordinates are angles, but not degrees.
    pub fn has_odd_angles(&self) -> bool {
        self.short(MODEL) == Some(2) && !matches!(self.code(ANGULAR_UNIT), None | Some(9102 | 9122))
    }

    pub fn crs(&self) -> Option<Crs> {
        let is_geographic = self.short(MODEL) == Some(2);
        let code = self.code(if is_geographic { GEOGRAPHIC } else { PROJECTED });
        let cited = || {
            [PROJECTED_CITATION, CITATION]
                .iter()
                .find_map(|&key| Crs::from_wkt(self.text(key)?.strip_prefix(WKT_FOLLOWS)?))
        };
        let unit_only = || {
            let unit = if is_geographic { Unit::Degrees } else { Unit::Metres(self.metres()?) };
            Some(Crs {
                name: self.name().to_owned(),
                unit,
                code,
                prj: None,
                keys: None,
                proj: None,
            })
        };
        let crs = code
            .and_then(Crs::from_epsg)
            .or_else(cited)
            .or_else(|| Crs::from_wkt(&self.wkt(is_geographic)?))
            .or_else(unit_only)?;
        // A unit beside a code overrides the code's own, which makes it another system.
        let crs = match (crs.unit, self.metres()) {
            (Unit::Metres(own), Some(metres)) if (own / metres - 1.0).abs() > 1e-4 => Crs {
                name: format!("{} in another unit", crs.name),
                unit: Unit::Metres(metres),
                code: None,
                prj: None,
                keys: None,
                proj: None,
            },
            _ => crs,
        };
        Some(Crs { keys: Some(self.clone()), ..crs })
    }

    /// The keys for `crs`, unless too little is known of it.
    pub fn of(crs: &Crs) -> Option<Self> {
        let short = |key, value| (key, Value::Short(value));
        let keys = match (&crs.keys, crs.code, crs.unit) {
            (Some(keys), ..) => return Some(keys.clone()),
            (_, Some(code), Unit::Degrees) => [short(MODEL, 2), short(GEOGRAPHIC, code)],
            (_, Some(code), Unit::Metres(_)) => [short(MODEL, 1), short(PROJECTED, code)],
            _ => {
                let wkt = crs.prj.as_ref().filter(|prj| prj.contains('[') && prj.len() < 60_000)?;
                [
                    short(MODEL, USER_DEFINED),
                    (PROJECTED_CITATION, Value::Text(format!("{WKT_FOLLOWS}{wkt}"))),
                ]
            }
        };
        Some(Self(keys.into()))
    }

    fn short(&self, key: u16) -> Option<u16> {
        if let Value::Short(short) = self.0.get(&key)? { Some(*short) } else { None }
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.short(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    fn double(&self, key: u16) -> Option<f64> {
        if let Value::Doubles(doubles) = self.0.get(&key)? {
            doubles.first().copied()
        } else {
            None
        }
    }

    fn text(&self, key: u16) -> Option<&str> {
        if let Value::Text(text) = self.0.get(&key)? { Some(text) } else { None }
    }

    fn name(&self) -> &str {
        let citation = self.text(CITATION).or(self.text(PROJECTED_CITATION));
        citation.and_then(|text| text.split(['|', '"', '[']).next()).unwrap_or("unnamed")
    }

    fn metres(&self) -> Option<f64> {
        match self.short(LINEAR_UNIT)? {
            9001 => Some(1.0),
            9002 => Some(0.3048),
            9003 => Some(US_FOOT),
            9036 => Some(1000.0),
            _ => self.double(LINEAR_UNIT_SIZE).filter(|&metres| metres > 0.0 && metres.is_finite()),
        }
    }

    /// A system that is spelled out key by key, if its projection is a common one.
    fn wkt(&self, is_geographic: bool) -> Option<String> {
        // EPSG numbers most datums 2000 above their geographic systems.
        let code = self.code(GEOGRAPHIC).or_else(|| self.code(DATUM)?.checked_sub(2000));
        let geographic = code.and_then(Crs::from_epsg).and_then(|crs| crs.prj).or_else(|| {
            let major = self.double(SEMI_MAJOR)?;
            let from_minor = || self.double(SEMI_MINOR).map(|minor| if minor < major { major / (major - minor) } else { 0.0 });
            let spheroid = format!(r#"SPHEROID["unknown",{major},{}]"#, self.double(INVERSE_FLATTENING).or_else(from_minor)?);
            Some(format!(r#"GEOGCS["unknown",DATUM["unknown",{spheroid}],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]"#))
        })?;
        if is_geographic {
            return Some(geographic);
        }
        let &(_, method, [latitude, longitude]) =
            METHODS.iter().find(|method| Some(method.0) == self.short(METHOD))?;
        // Writers differ in which of several keys they use for one parameter.
        let parameters: [(&str, &[u16]); 7] = [
            (latitude, &[3081, 3085, 3089]),
            (longitude, &[3095, 3080, 3084, 3088]),
            ("standard_parallel_1", &[3078]),
            ("standard_parallel_2", &[3079]),
            ("scale_factor", &[3092, 3093]),
            ("false_easting", &[3082, 3086, 3090]),
            ("false_northing", &[3083, 3087, 3091]),
        ];
        let parameter = |(name, keys): &(&str, &[u16])| {
            Some(format!(
                r#"PARAMETER["{name}",{}],"#,
                keys.iter().find_map(|&key| self.double(key))?
            ))
        };
        let (name, parameters) =
            (self.name(), parameters.iter().filter_map(parameter).collect::<String>());
        Some(format!(
            r#"PROJCS["{name}",{geographic},PROJECTION["{method}"],{parameters}UNIT["unit",{}]]"#,
            self.metres()?
        ))
    }
}
