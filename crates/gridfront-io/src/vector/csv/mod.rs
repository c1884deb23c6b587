//! Tables, as spreadsheets save them.

mod columns;
mod header;
mod well_known;

use std::borrow::Cow;
use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

pub use columns::Columns;
use header::{Header, Source};

use super::decode::decode;
use super::shape::is_lonlat;
use super::table::is_number;
use super::{Features, Options, Shape, System, Table, Value};
use crate::Error;
use crate::crs::Unit;
use crate::raster::coordinates;

pub(super) fn read(bytes: &[u8], options: &Options) -> Result<Features, Error> {
    let mut warnings = Vec::new();
    let text = decode(bytes, options.encoding, &mut warnings)?;
    let header = Header::find(&text, &options.columns)?;
    let columns = header.source.columns(&header.names);
    let says_lonlat = columns.as_ref().is_some_and(Columns::say_lonlat);
    let in_lonlat = says_lonlat && options.system.is_none();

    let (mut shapes, mut surveys) = (Vec::new(), vec![Survey::default(); header.names.len()]);
    let mut rows = Rows::under(&text, &header);
    while rows.advance() {
        let shape = rows.check(&header).and_then(|()| shape(&rows.fields, &header, in_lonlat));
        shapes
            .push(shape.map_err(|fault| Error::Invalid(format!("line {}: {fault}", rows.line())))?);
        surveys.iter_mut().zip(&rows.fields).for_each(|(survey, field)| survey.note(field));
    }
    let table = table(&text, &header, &surveys);
    let are_degrees = || says_lonlat && shapes.iter().flat_map(Shape::vertices).all(is_lonlat);
    let system = match &options.system {
        // A projected system cannot be meant for these, but for another table of the command.
        Some(System::Own(crs)) if crs.unit() != Unit::Degrees && are_degrees() => System::lonlat(),
        Some(given) => given.clone(),
        None if says_lonlat => System::lonlat(),
        None => System::Raster,
    };
    Ok(Features { shapes, table, system, format: "CSV", columns, warnings })
}

fn shape(fields: &StringRecord, header: &Header, in_lonlat: bool) -> Result<Shape, String> {
    let field = |column| fields.get(column).unwrap_or_default();
    let not = |column: usize, what: &str| match (header.names[column].trim(), field(column).trim())
    {
        (name, "") => format!("{name} is empty"),
        (name, text) => {
            format!("{name} is `{:.40}`, which is {what}", text.escape_debug().to_string())
        }
    };
    match header.source {
        Source::WellKnownText(column) => {
            well_known::parse(field(column)).ok_or_else(|| not(column, "no geometry"))
        }
        Source::Pair(pair) => {
            let [x, y] =
                pair.map(|column| number(field(column)).ok_or_else(|| not(column, "no number")));
            match (x?, y?) {
                point if in_lonlat && !is_lonlat(point) => Err(format!(
                    "{} is no longitude and latitude; --points-crs gives another system",
                    coordinates(point)
                )),
                point => Ok(Shape::Point(point)),
            }
        }
    }
}

fn number(field: &str) -> Option<f64> {
    let parse = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    parse(field).or_else(|| parse(&field.trim().replace(',', ".").replace('−', "-")))
}

/// What the fields of one column have been so far.
#[derive(Clone, Copy, Default)]
struct Survey {
    has_value: bool,
    has_text: bool,
    has_comma: bool,
    has_point: bool,
}

impl Survey {
    fn note(&mut self, field: &str) {
        if !self.has_text && !field.trim().is_empty() {
            self.has_value = true;
            self.has_comma |= field.contains(',');
            self.has_point |= field.contains('.');
            self.has_text = !is_number(&with_point(field));
        }
    }
}

fn with_point(field: &str) -> Cow<'_, str> {
    if field.contains(',') { field.trim().replace(',', ".").into() } else { field.trim().into() }
}

/// A column of numbers gets decimal points, and one with neither a name nor a value is dropped.
fn table(text: &str, header: &Header, surveys: &[Survey]) -> Table {
    // `1,234` is a fraction only between semicolons, or where the coordinates are written so too.
    let in_coordinates =
        matches!(header.source, Source::Pair(pair) if pair.iter().any(|&at| surveys[at].has_comma));
    let decimal_comma = header.delimiter == b';' || in_coordinates;
    let is_kept =
        |&column: &usize| surveys[column].has_value || !header.names[column].trim().is_empty();
    let kept: Vec<_> = (0..surveys.len()).filter(is_kept).collect();
    let mut table = Table::new(kept.iter().map(|&at| header.names[at].trim().into()).collect());
    let mut rows = Rows::under(text, header);
    while rows.advance() {
        for (column, &at) in kept.iter().enumerate().take_while(|&(_, &at)| at < rows.fields.len())
        {
            let (field, Survey { has_text, has_comma, has_point, .. }) =
                (&rows.fields[at], surveys[at]);
            if field.trim().is_empty() {
                continue;
            } else if has_text || has_comma && (has_point || !decimal_comma) {
                table.set(column, Value::Text(field));
            } else {
                table.set(column, Value::Json(&with_point(field)));
            }
        }
        table.end_row();
    }
    table
}

/// The rows that are not empty, one at a time.
struct Rows<'t> {
    text: &'t str,
    reader: csv::Reader<&'t [u8]>,
    fields: StringRecord,
}

impl<'t> Rows<'t> {
    fn new(text: &'t str, delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { text, reader: builder.from_reader(text.as_bytes()), fields: StringRecord::new() }
    }

    fn under(text: &'t str, header: &Header) -> Self {
        let mut rows = Self::new(text, header.delimiter);
        (0..header.rows).for_each(|_| _ = rows.advance());
        rows
    }

    fn advance(&mut self) -> bool {
        // Text in memory, with rows of any length, gives the reader nothing to fail on.
        while self.reader.read_record(&mut self.fields).unwrap_or(false) {
            // Old programs end a file with Ctrl-Z.
            if !self.fields.as_slice().trim_end_matches('\u{1a}').trim().is_empty() {
                return true;
            }
        }
        false
    }

    /// The row as it is written.
    fn source(&self) -> Range<usize> {
        let start = self.fields.position().map_or(0, |position| position.byte() as usize);
        let breaks = self.text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte));
        start + breaks.count()..self.reader.position().byte() as usize
    }

    fn line(&self) -> usize {
        let before = &self.text[..self.source().start];
        1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
    }

    fn check(&self, header: &Header) -> Result<(), String> {
        let (found, expected) = (self.fields.len(), header.names.len());
        if self.fields.iter().skip(expected).any(|field| !field.trim().is_empty()) {
            return Err(format!("it has {found} fields, but the header has {expected}"));
        }
        // An open quote would swallow the rows after it without a word.
        let spans_lines = self.fields.as_slice().contains(['\r', '\n']);
        if spans_lines && has_stray_quote(&self.text[self.source()], header.delimiter) {
            return Err("a quote is never closed".to_owned());
        }
        Ok(())
    }
}

/// Whether a quote is never closed, or is closed in the middle of a field.
fn has_stray_quote(row: &str, delimiter: u8) -> bool {
    let ends_field = |after: &str| {
        after
            .trim_start_matches(' ')
            .bytes()
            .next()
            .is_none_or(|next| [delimiter, b'\r', b'\n'].contains(&next))
    };
    row.matches('"').count() % 2 == 1 || !row.split('"').step_by(2).skip(1).all(ends_field)
}
