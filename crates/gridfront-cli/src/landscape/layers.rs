//! Reads the files of a command, and holds them all to one grid.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridfront::{Cell, Layer, Moves, Terrain};
use gridfront_io::Decimal;
use gridfront_io::count;
use gridfront_io::crs::Crs;
use gridfront_io::raster::{Georef, Mismatch, Options, Raster, Summary, coordinates};
use gridfront_io::units::TimeUnit;
use gridfront_io::vector::{self, Columns, System};

use super::{VectorArgs, Vectors};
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
    /// The warnings so far, so that a stack of frames gives each once.
    warnings: HashSet<String>,
    vector_options: vector::Options,
    unused_columns: Vec<Columns>,
}

impl<'a> Landscape<'a> {
    pub fn new(args: &'a RasterArgs, max_cells: usize) -> Self {
        let mut options = Options::default();
        (options.band, options.max_cells) = (args.band.unwrap_or(options.band), max_cells);
        Self {
            args,
            options,
            first: None,
            has_bands: false,
            warnings: HashSet::new(),
            vector_options: vector::Options::default(),
            unused_columns: Vec::new(),
        }
    }

    pub fn with_vectors(self, args: &VectorArgs) -> Self {
        let vector_options = args.options();
        Self { unused_columns: vector_options.columns.clone(), vector_options, ..self }
    }

    pub fn vectors(&mut self, path: &Path) -> Result<Vectors> {
        let vectors = Vectors::read(path, &self.vector_options)?;
        if let Some(used) = &vectors.features.columns {
            self.unused_columns.retain(|given| !given.is_like(used));
        }
        Ok(vectors)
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
        self.read_in(path, None)
    }

    /// As `read`, with the system of a raster that names none.
    pub fn read_in(&mut self, path: &Path, system: Option<&Crs>) -> Result<Raster> {
        let name = path.display();
        let mut raster =
            Raster::read(path, &self.options).with_context(|| format!("cannot read {name}"))?;
        raster.georef.crs = raster.georef.crs.or_else(|| system.cloned());
        let first_band = (raster.bands > 1 && self.args.band.is_none())
            .then(|| format!("reading the first of {} bands; --band picks another", raster.bands));
        raster.warnings.drain(..).chain(first_band).for_each(|text| self.warn_once(path, text));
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
            Ok(false) => {
                let doubt = format!(
                    "cannot tell whether it is in the coordinate system of {}",
                    first.display()
                );
                self.warn_once(path, doubt);
            }
            Err(Mismatch { what, own, other, .. }) => {
                bail!(
                    "the rasters differ in {what}\n  {}: {own}\n  {name}: {other}\nhint: gdalwarp puts one on the other's grid",
                    first.display()
                )
            }
        }
        Ok(raster)
    }

    /// Whether features were said to be in the raster's own system.
    pub fn shares_its_system(&self) -> bool {
        self.vector_options.system == Some(System::Raster)
    }

    fn warn_once(&mut self, path: &Path, warning: String) {
        if self.warnings.insert(warning.clone()) {
            print::warn(format_args!("{}: {warning}", path.display()));
        }
    }

    /// Call once every file has been read.
    pub fn georef(&self) -> Result<&Georef> {
        ensure!(
            self.has_bands || self.options.band.get() == 1,
            "no raster has a band {}",
            self.options.band
        );
        self.check_columns()?;
        let (_, georef) =
            self.first.as_ref().context("no raster gives the grid; name one with --like")?;
        Ok(georef)
    }

    pub fn check_columns(&self) -> Result<()> {
        match self.unused_columns.first() {
            Some(columns) => bail!(
                "no CSV is read by the columns {columns}; each takes the first pair of --columns that it has"
            ),
            None => Ok(()),
        }
    }

    /// The grid, with no walls yet.
    pub fn terrain(&self, moves: Moves) -> Result<Terrain<'static>> {
        let georef = self.georef()?;
        let spacing = georef.spacing().with_context(|| self.name())?;
        Ok(Terrain::open(georef.size).with_spacing(spacing)?.with_moves(moves))
    }

    /// The grid in words, to follow "outside".
    pub fn extent(&self, georef: &Georef) -> String {
        let [[west, south], [east, north]] = georef.extent().map(|(x, y)| [Decimal(x), Decimal(y)]);
        format!(
            "{}, which has {} and covers x {west} to {east}, y {south} to {north}",
            self.name(),
            georef.size
        )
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

/// Returns whether it warned.
pub fn check_nodata(path: &Path, raster: &Raster, summary: &Summary) -> bool {
    if let (Some(nodata), Some((least, most))) = (raster.nodata, summary.range)
        && least < nodata
        && nodata < most
    {
        let [nodata, least, most] = [nodata, least, most].map(Decimal);
        print::warn(format_args!(
            "{}: its nodata value {nodata} lies among its values, {least} to {most}, so real values may be lost",
            path.display()
        ));
        return true;
    }
    false
}
