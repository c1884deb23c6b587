//! Geometries as well-known text.

use wkt::Wkt;
use wkt::types::{LineString, Point, Polygon};

use crate::crs::Xy;
use crate::vector::Shape;

/// The parser recurses, so text that nests deeper than any real geometry is kept from it.
const DEEPEST: i32 = 16;

pub(super) fn parse(text: &str) -> Option<Shape> {
    let mut depths = text.bytes().scan(0, |depth, byte| {
        *depth += i32::from(byte == b'(') - i32::from(byte == b')');
        Some(*depth)
    });
    let geometry =
        depths.all(|depth| (0..=DEEPEST).contains(&depth)).then(|| text.parse().ok())??;
    Some(shape(&geometry)).filter(|shape| shape.vertices().all(|(x, y)| (x + y).is_finite()))
}

fn shape(geometry: &Wkt) -> Shape {
    let path =
        |line: &LineString| -> Vec<Xy> { line.coords().iter().map(|at| (at.x, at.y)).collect() };
    let point =
        |point: &Point| point.coord().map_or(Shape::NOTHING, |at| Shape::Point((at.x, at.y)));
    let line = |line: &LineString| Shape::Line(path(line));
    let polygon = |polygon: &Polygon| Shape::Polygon(polygon.rings().iter().map(path).collect());
    match geometry {
        Wkt::Point(one) => point(one),
        Wkt::LineString(one) => line(one),
        Wkt::Polygon(one) => polygon(one),
        Wkt::MultiPoint(many) => Shape::from_parts(many.points().iter().map(point)),
        Wkt::MultiLineString(many) => Shape::from_parts(many.line_strings().iter().map(line)),
        Wkt::MultiPolygon(many) => Shape::from_parts(many.polygons().iter().map(polygon)),
        Wkt::GeometryCollection(many) => Shape::from_parts(many.geometries().iter().map(shape)),
    }
}
