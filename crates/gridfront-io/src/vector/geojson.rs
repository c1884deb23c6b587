//! GeoJSON, by RFC 7946, and the `crs` member that files from before it have.

use std::borrow::Cow;

use geojson::{Geometry, GeometryValue, Position};
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::decode::decode;
use super::shape::is_lonlat;
use super::{Features, Options, Shape, System, Table, Value};
use crate::Error;
use crate::crs::Crs;
use crate::raster::coordinates;

/// Any object. Properties stay the text that they were, which is smaller and loses no digit.
#[derive(Deserialize)]
#[serde(expecting = "a GeoJSON object")]
struct Object<'a> {
    #[serde(rename = "type", borrow)]
    kind: Text<'a>,
    features: Option<Vec<Object<'a>>>,
    geometry: Option<Converted>,
    #[serde(borrow)]
    properties: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    crs: Option<&'a RawValue>,
}

#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
#[serde(try_from = "Geometry")]
struct Converted(Shape);

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Features, Error> {
    let mut warnings = Vec::new();
    let text = decode(bytes, options.encoding, &mut warnings)?;
    let invalid = |error| Error::Invalid(format!("it is not valid GeoJSON: {error}"));
    let mut root: Object = serde_json::from_str(&text).map_err(invalid)?;
    let crs = root.crs;
    let features = match &*root.kind.0 {
        "FeatureCollection" => root.features.take(),
        "Feature" => Some(vec![root]),
        _ => {
            let geometry = Some(serde_json::from_str(&text).map_err(invalid)?);
            Some(vec![Object { kind: Text("Feature".into()), geometry, ..root }])
        }
    };
    let features = features.ok_or_else(|| Error::Invalid("it has no list of features".into()))?;

    let (mut shapes, mut table, mut names) = (Vec::new(), Table::default(), IndexSet::new());
    for (number, feature) in (1..).zip(features) {
        let faulty = |what: &str| Error::Invalid(format!("feature {number}: {what}"));
        if feature.kind.0 != "Feature" {
            return Err(faulty("its type is not Feature"));
        }
        let properties = feature.properties.map_or("{}", RawValue::get);
        let mut properties: IndexMap<Text, &RawValue> =
            serde_json::from_str(properties).map_err(|_| faulty("its properties are no object"))?;
        if let Some(id) = feature.id.filter(|_| !properties.contains_key(&Text("id".into()))) {
            properties.shift_insert(0, Text("id".into()), id);
        }
        for (name, value) in properties {
            let column = names.insert_full(name.0).0;
            match value.get() {
                "null" => {}
                json if json.starts_with('"') => {
                    let Text(text) = serde_json::from_str(json)
                        .map_err(|_| faulty("its text is not Unicode"))?;
                    table.set(column, Value::Text(&text));
                }
                json => table.set(column, Value::Json(json)),
            }
        }
        table.end_row();
        shapes.push(feature.geometry.map_or(Shape::NOTHING, |geometry| geometry.0));
    }
    table.names = names.into_iter().map(Cow::into_owned).collect();
    let system = system(crs, &shapes, options)?;
    Ok(Features { shapes, table, system, format: "GeoJSON", columns: None, warnings })
}

fn system(crs: Option<&RawValue>, shapes: &[Shape], options: &Options) -> Result<System, Error> {
    let doubt = if let Some(crs) = crs {
        let crs: serde_json::Value = serde_json::from_str(crs.get()).unwrap_or_default();
        let name = crs["properties"]["name"].as_str().unwrap_or_default().to_ascii_uppercase();
        let code = name.rsplit([':', '/']).next().unwrap_or_default();
        match code.parse::<Crs>() {
            _ if code == "CRS84" => return Ok(System::lonlat()),
            Ok(crs) if name.contains("EPSG") => return Ok(crs.into()),
            _ => format!("its coordinate system is unknown: {crs}"),
        }
    } else {
        match shapes.iter().flat_map(Shape::vertices).find(|&point| !is_lonlat(point)) {
            None => return Ok(System::lonlat()),
            Some(point) => {
                format!(
                    "GeoJSON has longitude, then latitude, but {} is not so",
                    coordinates(point)
                )
            }
        }
    };
    options.system.clone().ok_or_else(|| {
        Error::Invalid(format!("{doubt}; give its system with --points-crs EPSG:N, or `raster`"))
    })
}

impl TryFrom<Geometry> for Converted {
    type Error = &'static str;

    fn try_from(geometry: Geometry) -> Result<Self, Self::Error> {
        shape(&geometry).map(Self).ok_or("a position has fewer than two numbers")
    }
}

fn shape(geometry: &Geometry) -> Option<Shape> {
    fn all<T, U>(list: &[T], convert: impl Fn(&T) -> Option<U>) -> Option<Vec<U>> {
        list.iter().map(convert).collect()
    }
    let position = |numbers: &Position| numbers.as_slice().first_chunk().map(|&[x, y]| (x, y));
    let point = |numbers: &Position| position(numbers).map(Shape::Point);
    let path = |positions: &Vec<Position>| all(positions, position);
    let line = |positions: &Vec<Position>| path(positions).map(Shape::Line);
    let polygon = |rings: &Vec<Vec<Position>>| all(rings, path).map(Shape::Polygon);
    let parts = match &geometry.value {
        GeometryValue::Point { coordinates } if coordinates.is_empty() => Some(Vec::new()),
        GeometryValue::Point { coordinates } => return point(coordinates),
        GeometryValue::LineString { coordinates } => return line(coordinates),
        GeometryValue::Polygon { coordinates } => return polygon(coordinates),
        GeometryValue::MultiPoint { coordinates } => all(coordinates, point),
        GeometryValue::MultiLineString { coordinates } => all(coordinates, line),
        GeometryValue::MultiPolygon { coordinates } => all(coordinates, polygon),
        GeometryValue::GeometryCollection { geometries } => all(geometries, shape),
    };
    parts.map(Shape::from_parts)
}
