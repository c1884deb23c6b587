//! Vector files, and where their features are on the grid.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use gridfront_io::crs::{Transformer, Unit};
use gridfront_io::raster::{Georef, coordinates};
use gridfront_io::vector::{Columns, Encoding, Features, Options, Placing, Shape, System};

use super::Landscape;
use crate::print;

/// How to read vector files.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Vector files")]
pub struct VectorArgs {
    /// The columns of a CSV that hold the coordinates; repeat it for several files
    #[arg(long, value_name = "X,Y")]
    columns: Vec<Columns>,

    /// The system of a CSV, and of other files that give none [default: by the columns' names]
    #[arg(long, value_name = "EPSG:N|raster")]
    points_crs: Option<System>,

    /// The encoding of text that is not Unicode, such as windows-1252 [default: a guess]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl VectorArgs {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.columns.clone_from(&self.columns);
        (options.system, options.encoding) = (self.points_crs.clone(), self.encoding);
        options
    }
}

/// The features of one file.
pub struct Vectors {
    pub path: PathBuf,
    pub features: Features,
}

impl Vectors {
    pub(super) fn read(path: &Path, options: &Options) -> Result<Self> {
        let name = path.display();
        let features =
            Features::read(path, options).with_context(|| format!("cannot read {name}"))?;
        features.warnings.iter().for_each(|warning| print::warn(format_args!("{name}: {warning}")));
        Ok(Self { path: path.to_owned(), features })
    }

    /// Each feature, in the grid's columns and rows.
    pub fn placed(&self, land: &Landscape) -> Result<impl Iterator<Item = Shape>> {
        let placing = Placing::new(land.georef()?, self.transformer(land)?);
        Ok(self.features.shapes.iter().map(move |shape| placing.place(shape)))
    }

    /// Why none of the features may be on the grid.
    pub fn astray(&self, land: &Landscape) -> String {
        let (name, first) =
            (self.path.display(), self.features.shapes.iter().flat_map(Shape::vertices).next());
        let (Some(first), Ok(georef)) = (first, land.georef()) else {
            return format!("{name} has no geometry");
        };
        let system = match &self.features.system {
            System::Own(crs) => crs.to_string(),
            System::Raster => "the raster's system".to_owned(),
        };
        format!(
            "all of {name} is outside {}\nhint: it starts at {}, read in {system}; --points-crs gives another system, and --columns X,Y other columns",
            land.extent(georef),
            coordinates(first)
        )
    }

    fn transformer(&self, land: &Landscape) -> Result<Transformer> {
        let (name, raster, georef) = (self.path.display(), land.name(), land.georef()?);
        match (&self.features.system, &georef.crs) {
            (System::Raster, _) => Ok(Transformer::IDENTITY),
            (System::Own(_), None) if land.shares_its_system() => Ok(Transformer::IDENTITY),
            (System::Own(own), Some(theirs)) => georef.transformer_from(own).with_context(|| {
                let remedy = if own.is_located() { "gdalwarp puts the raster in a system of today" } else { "ogr2ogr reprojects it, or say --points-crs raster if both are in the same" };
                format!("{name} is in {own} and {raster} in {theirs}, and one cannot be turned into the other; {remedy}")
            }),
            (System::Own(own), None) if own.unit() != Unit::Degrees && self.overlaps(georef) => {
                print::warn(format_args!(
                    "{raster} names no coordinate system, so that of {name} is assumed; --crs gives one"
                ));
                Ok(Transformer::IDENTITY)
            }
            (System::Own(own), None) => bail!(
                "{name} is in {own}, but {raster} names no coordinate system; give it with --crs EPSG:N, or say --points-crs raster if both are in the same"
            ),
        }
    }

    fn overlaps(&self, georef: &Georef) -> bool {
        self.features
            .shapes
            .iter()
            .flat_map(Shape::vertices)
            .any(|point| georef.cell(point).is_some())
    }
}
