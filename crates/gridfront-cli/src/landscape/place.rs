//! How a place is written.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use gridfront::Cell;
use gridfront_io::crs::Xy;

/// A place as it was given.
#[derive(Clone, PartialEq)]
pub struct Place {
    pub(super) text: String,
    pub(super) kind: Kind,
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Point(Xy),
    LonLat(Xy),
    Cell(Cell),
    Edge,
    Safe,
    File(PathBuf),
}

/// Puts a space before a place such as `-105.1,39.5`, which would otherwise be taken for a flag.
pub fn protect_negative_places(
    args: impl Iterator<Item = OsString>,
) -> impl Iterator<Item = OsString> {
    let (mut among_places, mut options_ended) = (false, false);
    args.map(move |arg| {
        let text = arg.to_str().unwrap_or_default();
        options_ended |= text == "--";
        if !text.starts_with('-') || options_ended {
            return arg;
        }
        among_places =
            matches!(text, "--from" | "--to") || among_places && pair::<f64>(text).is_some();
        if among_places && text.contains(',') { format!(" {text}").into() } else { arg }
    })
}

fn pair<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (first, second) = text.split_once(',')?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let kind = match text.split_once(':').unwrap_or((text, "")) {
            ("edge", "") => Kind::Edge,
            ("safe", "") => Kind::Safe,
            ("cell", rest) => pair(rest)
                .map(|(row, col)| Kind::Cell(Cell::new(row, col)))
                .ok_or("expected cell:ROW,COL, counted from 0")?,
            ("lonlat", rest) => Kind::LonLat(pair(rest).ok_or("expected lonlat:LON,LAT")?),
            _ => pair(text).map_or_else(|| Kind::File(text.into()), Kind::Point),
        };
        Ok(Self { text: text.to_owned(), kind })
    }
}

impl Place {
    pub fn file(&self) -> Option<&Path> {
        if let Kind::File(path) = &self.kind { Some(path) } else { None }
    }
}
