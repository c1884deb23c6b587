//! ESRI Shapefiles: the `.shp`, and the `.dbf`, `.prj` and `.cpg` beside it.

use std::fs::{self, File};
use std::io::{BufReader, Cursor};
use std::path::Path;

use dbase::encoding::EncodingRs;
use dbase::{FieldType, ReaderBuilder};
use shapefile::record::traits::HasXY;
use shapefile::{PolygonRing, Shape as Record, ShapeReader};

use super::shape::{crossing, sides, signed_area};
use super::table::is_number;
use super::{Encoding, Features, Options, Shape, System, Table, Value};
use crate::Error;
use crate::crs::{Crs, Xy};
use crate::sidecar;

pub(super) fn read(path: &Path, options: &Options) -> Result<Features, Error> {
    let (mut shapes, mut warnings) = (shapes(path)?, Vec::new());
    let table = match sidecar::find(path, "dbf") {
        Some(dbf) => attributes(&dbf, &mut shapes, options, &mut warnings)
            .map_err(|error| Error::Invalid(format!("{}: {error}", dbf.display())))?,
        None => {
            warnings.push("it has no .dbf beside it, and so no attributes".to_owned());
            let mut table = Table::default();
            shapes.iter().for_each(|_| table.end_row());
            table
        }
    };
    let prj = sidecar::find(path, "prj").map(|prj| sidecar::read(&prj)).transpose()?;
    let remedy = "--points-crs gives its system";
    let system = match (prj.as_deref().map(Crs::from_prj), &options.system) {
        (Some(Some(crs)), _) if crs.is_located() => crs.into(),
        (_, Some(given)) => given.clone(),
        (Some(Some(crs)), None) => crs.into(),
        (Some(None), None) => {
            return Err(Error::Invalid(format!("its .prj is not understood; {remedy}")));
        }
        (None, None) => {
            warnings.push(format!("it has no .prj, so the raster's is assumed; {remedy}"));
            System::Raster
        }
    };
    Ok(Features { shapes, table, system, format: "Shapefile", columns: None, warnings })
}

fn shapes(path: &Path) -> Result<Vec<Shape>, Error> {
    let damaged = |error| Error::Invalid(format!("it is damaged or cut short: {error}"));
    let open = |path: &Path| File::open(path).map(BufReader::new);
    let reader = match sidecar::find(path, "shx") {
        Some(index) => ShapeReader::with_shx(open(path)?, open(&index)?),
        None => ShapeReader::new(open(path)?),
    };
    let mut reader = reader.map_err(damaged)?;
    let records = (1..).zip(reader.iter_shapes());
    let converted = records.map(|(number, record)| {
        let faulty = |what: &str| Error::Invalid(format!("shape {number} {what}"));
        let shape = shape(record.map_err(damaged)?)
            .ok_or_else(|| faulty("is a multipatch; ogr2ogr turns it into polygons"))?;
        let finite = shape.vertices().all(|(x, y)| x.is_finite() && y.is_finite());
        finite.then_some(shape).ok_or_else(|| faulty("has a coordinate that is no number"))
    });
    converted.collect()
}

fn shape(record: Record) -> Option<Shape> {
    Some(match record {
        Record::NullShape => Shape::NOTHING,
        Record::Point(point) => points(&[point]),
        Record::PointM(point) => points(&[point]),
        Record::PointZ(point) => points(&[point]),
        Record::Multipoint(many) => points(many.points()),
        Record::MultipointM(many) => points(many.points()),
        Record::MultipointZ(many) => points(many.points()),
        Record::Polyline(line) => lines(line.parts()),
        Record::PolylineM(line) => lines(line.parts()),
        Record::PolylineZ(line) => lines(line.parts()),
        Record::Polygon(polygon) => polygons(polygon.rings()),
        Record::PolygonM(polygon) => polygons(polygon.rings()),
        Record::PolygonZ(polygon) => polygons(polygon.rings()),
        Record::Multipatch(_) => return None,
    })
}

fn path(points: &[impl HasXY]) -> Vec<Xy> {
    points.iter().map(|point| (point.x(), point.y())).collect()
}

fn points(points: &[impl HasXY]) -> Shape {
    Shape::from_parts(path(points).into_iter().map(Shape::Point))
}

fn lines(parts: &[Vec<impl HasXY>]) -> Shape {
    Shape::from_parts(parts.iter().map(|part| Shape::Line(path(part))))
}

/// Outlines run clockwise and holes the other way, in any order. A hole belongs to the smallest
/// outline around it, and with none around it, it is an outline that was drawn backward.
fn polygons(rings: &[PolygonRing<impl HasXY>]) -> Shape {
    let rings = rings.iter().map(|ring| path(ring.points()));
    let rings = rings.map(|ring| (signed_area(&ring), vec![ring]));
    let (mut outlines, holes): (Vec<_>, Vec<_>) = rings.partition(|&(area, _)| area <= 0.0);
    outlines.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut strays = Vec::new();
    for (_, hole) in holes {
        // A hole may touch its outline at a corner, but not along a side.
        let (x, y) = sides(&hole[0])
            .map(|[a, b]| (a.0.midpoint(b.0), a.1.midpoint(b.1)))
            .next()
            .unwrap_or_default();
        let is_around = |ring: &[Xy]| {
            sides(ring).filter(|&side| crossing(side, y).is_some_and(|at| at < x)).count() % 2 == 1
        };
        match outlines.iter_mut().find(|(_, rings)| is_around(&rings[0])) {
            Some((_, rings)) => rings.extend(hole),
            None => strays.push(hole),
        }
    }
    let outlines = outlines.into_iter().map(|(_, rings)| rings);
    Shape::from_parts(outlines.chain(strays).map(Shape::Polygon))
}

/// The table, less the records that are marked deleted, whose shapes go too. The values are cut
/// from the records' own text, since `dbase` would round some numbers to 32 bits.
fn attributes(
    dbf: &Path,
    shapes: &mut Vec<Shape>,
    options: &Options,
    warnings: &mut Vec<String>,
) -> Result<Table, Error> {
    let bytes = fs::read(dbf)?;
    let header_in = |Encoding(encoding)| {
        let builder = ReaderBuilder::new().with_encoding(EncodingRs::from(encoding));
        let reader = builder.build(Cursor::new(&bytes));
        reader.map_err(|error| Error::Invalid(format!("it is damaged: {error}")))
    };
    let header = *header_in(Encoding(encoding_rs::WINDOWS_1252))?.header();
    let count = header.num_records as usize;
    if count != shapes.len() {
        return Err(Error::Invalid(format!("it has {count} records for {} shapes", shapes.len())));
    }
    let width = usize::from(u16::from_le_bytes([bytes[10], bytes[11]]).max(header.size_of_record));
    let records = bytes.get(header.offset_to_first_record.into()..);
    let records = records.and_then(|rest| rest.get(..count * width));
    let records = records.ok_or_else(|| Error::Invalid("it is cut short".to_owned()))?;

    let cpg = sidecar::find(dbf, "cpg").map(|cpg| sidecar::read(&cpg)).transpose()?;
    let stated = options.encoding.or(cpg.and_then(|name| name.parse().ok()));
    let encoding = stated.unwrap_or_else(|| Encoding::of(records, None, warnings));
    let reader = header_in(encoding)?;
    let mut table = Table::new(reader.fields().iter().map(|field| field.name().into()).collect());
    let is_kept = |record: &[u8]| record[0] != b'*';
    for record in records.chunks(width.max(1)).filter(|record| is_kept(record)) {
        let mut rest = &record[1..];
        for (column, field) in reader.fields().iter().enumerate() {
            let own = rest.split_off(..usize::from(field.length())).unwrap_or_default();
            let text = encoding.0.decode_without_bom_handling(own).0;
            table.set(column, value(field.field_type(), text.trim_end_matches([' ', '\0'])));
        }
        table.end_row();
    }
    let mut records = records.chunks(width.max(1));
    shapes.retain(|_| records.next().is_some_and(is_kept));
    Ok(table)
}

fn value(kind: FieldType, text: &str) -> Value<'_> {
    match (kind, text.trim_start()) {
        (_, "") | (FieldType::Logical, "?") | (FieldType::Date, "00000000") => Value::Null,
        (FieldType::Logical, "T" | "t" | "Y" | "y") => Value::Json("true"),
        (FieldType::Logical, "F" | "f" | "N" | "n") => Value::Json("false"),
        (FieldType::Numeric | FieldType::Float, number) => match number {
            _ if number.starts_with('*') => Value::Null,
            _ if !is_number(number) => Value::Text(number),
            // Fields are padded with zeros.
            _ if number.contains('.') && !number.contains(['e', 'E']) => {
                Value::Json(number.trim_end_matches('0').trim_end_matches('.'))
            }
            _ => Value::Json(number),
        },
        _ => Value::Text(text),
    }
}
