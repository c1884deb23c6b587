//! A place as it is written, and as it is once its file has been read.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use gridfront::{Cell, Mask};
use gridfront_io::crs::Xy;

use crate::{Error, Site, Vectors, Warning};

/// `X,Y`, `cell:ROW,COL`, `lonlat:LON,LAT`, `edge`, `safe`, or the path of a vector file or a mask.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    text: String,
    pub(crate) source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Given(Given),
    File(PathBuf),
}

/// A place that needs no file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Given {
    Point(Point),
    Edge,
    Safe,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Point {
    OnMap(Xy),
    LonLat(Xy),
    Cell(Cell),
}

/// A place that is ready to be found on a site.
#[derive(Clone, Debug)]
pub struct Area {
    pub(crate) name: String,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Given(Given),
    Mask(Mask),
    Features(Box<Vectors>),
}

impl Place {
    /// The file that it names, if it does.
    pub fn file(&self) -> Option<&Path> {
        if let Source::File(path) = &self.source { Some(path) } else { None }
    }

    /// Whether it is the cells that never close.
    pub fn is_safe(&self) -> bool {
        self.source == Source::Given(Given::Safe)
    }
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        fn pair<T: FromStr>(text: &str) -> Option<(T, T)> {
            let (first, second) = text.split_once(',')?;
            first.trim().parse().ok().zip(second.trim().parse().ok())
        }
        let (text, point) = (text.trim(), |point| Source::Given(Given::Point(point)));
        let source = match text.split_once(':').unwrap_or((text, "")) {
            ("edge", "") => Source::Given(Given::Edge),
            ("safe", "") => Source::Given(Given::Safe),
            ("cell", rest) => {
                let (row, col) = pair(rest).ok_or("expected cell:ROW,COL, counted from 0")?;
                point(Point::Cell(Cell::new(row, col)))
            }
            ("lonlat", rest) => point(Point::LonLat(pair(rest).ok_or("expected lonlat:LON,LAT")?)),
            _ => pair(text).map_or_else(|| Source::File(text.into()), |xy| point(Point::OnMap(xy))),
        };
        Ok(Self { text: text.to_owned(), source })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl Area {
    /// The cells of `mask`, which must be of the site's size.
    pub fn mask(name: impl Into<String>, mask: Mask) -> Self {
        Self { name: name.into(), content: Content::Mask(mask) }
    }

    /// Its cells, with no gap however thin it is.
    pub(crate) fn as_walls(&self, site: &Site, warnings: &mut Vec<Warning>) -> Result<Mask, Error> {
        match &self.content {
            Content::Mask(mask) => {
                let file = self.name.clone();
                warnings.extend(mask.is_empty().then_some(Warning::NoWalls { file }));
                Ok(mask.clone())
            }
            Content::Features(vectors) => {
                let (size, mut walls) = (site.georef.size, Mask::empty(site.georef.size));
                site.place(vectors, warnings)?
                    .for_each(|shape| shape.burn_unbroken(size, &mut |cell| walls.insert(cell)));
                warnings.extend(walls.is_empty().then(|| site.all_outside(vectors)));
                Ok(walls)
            }
            Content::Given(_) => Err(Error::NoSuchPlace(self.name.clone())),
        }
    }
}

impl From<Vectors> for Area {
    fn from(vectors: Vectors) -> Self {
        Self { name: vectors.name.clone(), content: Content::Features(Box::new(vectors)) }
    }
}
