//! Reads rasters, and holds them all to one grid.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridfront::{Cell, Layer};
use gridfront_io::Decimal;
use gridfront_io::count;
use gridfront_io::crs::Crs;
use gridfront_io::raster::{Georef, Mismatch, Options, Raster, Summary, coordinates};
use gridfront_io::units::TimeUnit;

use crate::print::{self, Wording};

/// How to read rasters.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = super::HEADING)]
pub struct RasterArgs {
    /// The unit of the time layers and of the results: s, min, h or d
    #[arg(long, value_name = "UNIT")]
    pub time_unit: Option<TimeUnit>,

    /// The coordinate system of rasters that name none
    #[arg(long, value_name = "EPSG:N")]
    pub crs: Option<Crs>,

    /// Which band of rasters that have several, counted from 1
    #[arg(long, value_name = "N")]
    pub band: Option<NonZeroUsize>,
}

/// The grid that the rasters read so far share.
pub struct Landscape<'a> {
    pub args: &'a RasterArgs,
    options: Options,
    first: Option<(PathBuf, Georef)>,
    has_bands: bool,
}

impl<'a> Landscape<'a> {
    pub fn new(args: &'a RasterArgs, max_cells: usize) -> Self {
        let mut options = Options::default();
        (options.band, options.max_cells) = (args.band.unwrap_or(options.band), max_cells);
        Self { args, options, first: None, has_bands: false }
    }

    /// Reads a layer, and says how many of its cells are missing and what that `means`.
    pub fn layer(&mut self, path: &Path, means: &str) -> Result<Layer<'static>> {
        let raster = self.read(path)?;
        let (name, summary) = (path.display(), raster.summary());
        match summary.missing {
            0 => print::note(format_args!("{name}: no cells are missing.")),
            missing => print::note(format_args!(
                "{name}: {} missing, read as {means}.",
                count(missing, "cell")
            )),
        }
        check_nodata(path, &raster, &summary);
        Ok(raster.values)
    }

    pub fn read(&mut self, path: &Path) -> Result<Raster> {
        let name = path.display();
        let mut raster =
            Raster::read(path, &self.options).with_context(|| format!("cannot read {name}"))?;
        raster.warnings.iter().for_each(|warning| print::warn(format_args!("{name}: {warning}")));
        if raster.bands > 1 && self.args.band.is_none() {
            print::warn(format_args!(
                "{name}: reading the first of {} bands; --band picks another",
                raster.bands
            ));
        }
        self.has_bands |= raster.bands > 1;

        if let Some(crs) = &self.args.crs {
            let mut given = raster.georef.clone();
            given.crs = Some(crs.clone());
            let differs = |Mismatch { own, .. }| {
                anyhow!(
                    "{name} is in {own}, but --crs gives {crs}; --crs is only for rasters that name no system"
                )
            };
            raster.georef.align(&given).map_err(differs)?;
        }
        let (first, shared) =
            self.first.get_or_insert_with(|| (path.to_owned(), raster.georef.clone()));
        match shared.align(&raster.georef) {
            Ok(true) => {}
            Ok(false) => print::warn(format_args!(
                "cannot tell whether {} and {name} are in one coordinate system",
                first.display()
            )),
            Err(Mismatch { what, own, other }) => {
                bail!(
                    "the rasters differ in {what}\n  {}: {own}\n  {name}: {other}\nhint: gdalwarp puts one on the other's grid",
                    first.display()
                )
            }
        }
        Ok(raster)
    }

    /// Call once every raster has been read.
    pub fn georef(&self) -> Result<&Georef> {
        ensure!(
            self.has_bands || self.options.band.get() == 1,
            "no raster has a band {}",
            self.options.band
        );
        let (_, georef) =
            self.first.as_ref().context("no raster gives the grid; name one with --like")?;
        Ok(georef)
    }

    /// The first raster's name, for messages about the grid.
    pub fn name(&self) -> String {
        self.first.iter().map(|(path, _)| path.display().to_string()).collect()
    }
}

impl Wording for Landscape<'_> {
    fn time(&self, time: f64) -> String {
        format!(
            "{}{}",
            Decimal(time),
            self.args.time_unit.map_or(String::new(), |unit| format!(" {unit}"))
        )
    }

    /// In map coordinates, and as a cell: both as the command line takes them.
    fn locate(&self, cell: Cell) -> String {
        let centre: String =
            self.first.iter().map(|(_, georef)| coordinates(georef.centre(cell))).collect();
        format!("{centre} (cell:{},{})", cell.row, cell.col)
    }
}

pub fn check_nodata(path: &Path, raster: &Raster, summary: &Summary) {
    if let (Some(nodata), Some((least, most))) = (raster.nodata, summary.range)
        && least < nodata
        && nodata < most
    {
        let [nodata, least, most] = [nodata, least, most].map(Decimal);
        print::warn(format_args!(
            "{}: its nodata value {nodata} lies among its values, {least} to {most}, so real values may be lost",
            path.display()
        ));
    }
}
