//! Rasters: GeoTIFF and ESRI ASCII, with where they are on Earth.

mod ascii;
mod georef;
mod geotiff;

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use gridfront::{Grid, Layer, Size};

pub use ascii::write_ascii;
pub use georef::{Georef, Mismatch, cell_at, coordinates};
pub use geotiff::write_geotiff;

use crate::crs::Crs;
use crate::text::DEFAULT_MAX_CELLS;
use crate::{Error, sidecar};

/// One band of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Raster {
    /// Where its cells are.
    pub georef: Georef,
    /// After any scale and offset, with NaN for what is missing.
    pub values: Layer<'static>,
    /// The value that stood for "missing", after any scale and offset.
    pub nodata: Option<f64>,
    /// How many bands the file has.
    pub bands: usize,
    /// The format and the type of the samples, in words.
    pub format: String,
    /// What was odd about the file, and how it was read.
    pub warnings: Vec<String>,
}

/// How to read a raster.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Which band of a file that has several, counted from 1.
    pub band: NonZeroUsize,
    /// Any raster with more cells is refused.
    pub max_cells: usize,
}

/// What a raster holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The least and the greatest finite value, if there is any.
    pub range: Option<(f64, f64)>,
    /// How many cells are missing.
    pub missing: usize,
    /// How many are infinite.
    pub infinite: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { band: NonZeroUsize::MIN, max_cells: DEFAULT_MAX_CELLS }
    }
}

impl Options {
    fn size(&self, rows: usize, cols: usize) -> Result<Size, Error> {
        match Size::new(rows, cols) {
            Ok(size) if size.count() <= self.max_cells => Ok(size),
            Ok(size) => Err(Error::Invalid(format!(
                "its {size} are over the limit of {} cells; --max-cells raises that",
                self.max_cells
            ))),
            Err(error) => Err(Error::Invalid(error.to_string())),
        }
    }
}

impl Raster {
    /// Reads a GeoTIFF or an ESRI ASCII grid, whatever its name. A `.prj` file beside it gives the
    /// coordinate system, if the file itself does not.
    pub fn read(path: &Path, options: &Options) -> Result<Self, Error> {
        let mut magic = Vec::new();
        let mut file = File::open(path)?;
        file.by_ref().take(4).read_to_end(&mut magic)?;
        let mut raster = match magic[..] {
            [b'I', b'I', 42 | 43, 0] | [b'M', b'M', 0, 42 | 43] => {
                Error::guard(|| geotiff::read(path, options))?
            }
            _ => ascii::read(magic.as_slice().chain(file), options)?,
        };
        if let (None, Some(prj)) = (&raster.georef.crs, sidecar::find(path, "prj")) {
            let text = sidecar::read(&prj)?;
            raster.georef.crs = Crs::from_prj(&text);
            if raster.georef.crs.is_none() && !text.trim().is_empty() {
                raster.warnings.push(format!(
                    "{} is not understood; --crs can name the system",
                    prj.display()
                ));
            }
        }
        Ok(raster)
    }

    /// Whether the file starts as an ESRI ASCII grid does. Those are often named `.txt`, as tables are.
    pub(crate) fn is_ascii_grid(path: &Path) -> bool {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
        start.retain(|&byte| byte != 0);
        let start = String::from_utf8_lossy(&start).to_lowercase();
        let words = || start.split_whitespace();
        read.is_ok() && ["ncols", "nrows"].iter().all(|key| words().any(|word| word.ends_with(key)))
    }

    /// Its range, and how many cells have no finite value.
    pub fn summary(&self) -> Summary {
        Summary::of(self.values.values())
    }
}

impl Summary {
    /// Of any values, where NaN is missing.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let (mut least, mut most, mut missing, mut infinite) =
            (f64::INFINITY, f64::NEG_INFINITY, 0, 0);
        values.for_each(|value| {
            // This makes infinity NaN, which is neither less nor greater than anything.
            let finite = value + 0.0 * value;
            least = if finite < least { finite } else { least };
            most = if finite > most { finite } else { most };
            missing += usize::from(value.is_nan());
            infinite += usize::from(value.is_infinite());
        });
        Self { range: (least <= most).then_some((least, most)), missing, infinite }
    }
}

fn check_size(georef: &Georef, values: &Grid<f64>) -> io::Result<()> {
    let mismatch =
        || io::Error::new(io::ErrorKind::InvalidInput, "the values are not of the raster's size");
    (georef.size == values.size()).then_some(()).ok_or_else(mismatch)
}
