//! A route as GeoJSON.

use std::io::{self, Write};

use gridfront::Cell;
use serde_json::{Value, json};

use crate::raster::Georef;

/// One point of a route. What is not finite is written as `null`.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// Its cell, whose centre it is on.
    pub cell: Cell,
    /// When the traveller is there, or when the cell opens.
    pub time: f64,
    /// The time to spare there.
    pub slack: f64,
}

/// Writes the route as one line, and then each vertex as a point with its time and slack. With no
/// vertices, the collection is empty. Positions are in longitude and latitude, as RFC 7946 has it,
/// or in the raster's own coordinates if [`Georef::knows_lonlat`] is false.
pub fn write_geojson(mut out: impl Write, georef: &Georef, route: &[Vertex]) -> io::Result<()> {
    let position = |vertex: &Vertex| match (georef.centre(vertex.cell), &georef.crs) {
        (centre, Some(crs)) if georef.knows_lonlat() => {
            let lonlat = crs
                .to_lonlat(centre)
                .ok_or_else(|| io::Error::other("the route has no longitude and latitude"))?;
            Ok([lonlat.0, lonlat.1].map(|degrees| (degrees * 1e9).round() / 1e9))
        }
        ((x, y), _) => Ok([x, y]),
    };
    let mut line = route.iter().map(position).collect::<io::Result<Vec<_>>>()?;
    let feature = |kind: &str, coordinates: Value, properties: Value| json!({ "type": "Feature", "geometry": { "type": kind, "coordinates": coordinates }, "properties": properties });

    write!(out, r#"{{"type":"FeatureCollection","features":["#)?;
    if let Some(&first) = line.first() {
        // A line string needs two positions.
        line.resize(line.len().max(2), first);
        let (times, slacks): (Vec<_>, Vec<_>) =
            route.iter().map(|vertex| (vertex.time, vertex.slack)).unzip();
        write!(
            out,
            "\n{}",
            feature("LineString", json!(line), json!({ "times": times, "slacks": slacks }))
        )?;
    }
    for (Vertex { cell, time, slack }, position) in route.iter().zip(line) {
        let properties = json!({ "row": cell.row, "col": cell.col, "time": time, "slack": slack });
        write!(out, ",\n{}", feature("Point", json!(position), properties))?;
    }
    writeln!(out, "\n]}}")
}
