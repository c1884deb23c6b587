//! The files that a raster command writes.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use gridfront::Grid;
use gridfront_draw::{Field, Scene};
use gridfront_io::raster::{Georef, write_ascii, write_geotiff};
use gridfront_io::route::{Vertex, write_geojson};

use super::Landscape;
use crate::output::{Target, extension};
use crate::picture::{Picture, Style};
use crate::print;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = super::HEADING)]
pub struct ResultArgs {
    /// Write the times as .tif or .asc, or draw them as .png, .gif or .html; may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    #[command(flatten)]
    style: Style,
}

/// Paths that are known to be writable, before any work is done.
pub struct Results<'a> {
    geotiffs: Vec<Target>,
    /// Each with its `.prj`.
    ascii_grids: Vec<(Target, Target)>,
    pictures: Vec<Picture<'a>>,
    route: Option<Target>,
}

impl ResultArgs {
    pub fn is_empty(&self) -> bool {
        self.output.is_empty()
    }

    pub fn prepare<'p>(
        &self,
        route: Option<&Path>,
        inputs: impl Iterator<Item = &'p Path>,
    ) -> Result<Results<'_>> {
        let mut inputs: Vec<_> = inputs.map(Path::to_owned).collect();
        // `-o roads.asc` would write over the system of `roads.shp`.
        let shapefiles = inputs.iter().filter(|path| extension(path) == "shp");
        inputs.extend(shapefiles.map(|path| path.with_extension("prj")).collect::<Vec<_>>());
        let mut results = Results {
            geotiffs: Vec::new(),
            ascii_grids: Vec::new(),
            pictures: Vec::new(),
            route: None,
        };
        for path in &self.output {
            match extension(path).as_str() {
                "tif" | "tiff" => results.geotiffs.push(Target::prepare(path, &inputs)?),
                "asc" => results.ascii_grids.push((
                    Target::prepare(path, &inputs)?,
                    Target::prepare(&path.with_extension("prj"), &inputs)?,
                )),
                "png" | "gif" | "html" | "htm" => {
                    results.pictures.push(Picture::prepare(path, &self.style, &inputs)?)
                }
                _ => bail!(
                    "cannot tell what to write from the name {}: end it in .tif, .asc, .png, .gif or .html",
                    path.display()
                ),
            }
        }
        ensure!(
            self.style == Style::default() || !results.pictures.is_empty(),
            "--ticks, --field and --title are for a picture: name one with -o"
        );
        if let Some(path) = route {
            ensure!(
                matches!(extension(path).as_str(), "geojson" | "json"),
                "a route is GeoJSON: end {} in .geojson",
                path.display()
            );
            results.route = Some(Target::prepare(path, &inputs)?);
        }
        Ok(results)
    }
}

impl Results<'_> {
    pub fn wants_times(&self) -> bool {
        !self.geotiffs.is_empty() || !self.ascii_grids.is_empty()
    }

    /// NaN is written as nodata.
    pub fn write_times(&mut self, georef: &Georef, times: &Grid<f64>) -> Result<()> {
        let lost = |target: &Path| {
            print::warn(format_args!(
                "{} is written without its coordinate system, which does not fit the format",
                target.display()
            ))
        };
        for target in self.geotiffs.drain(..) {
            let path = target.path().to_owned();
            if !target.write(|out| write_geotiff(out, georef, times))? {
                lost(&path);
            }
        }
        for (grid, prj) in self.ascii_grids.drain(..) {
            match georef.crs.as_ref().map(|crs| crs.prj()) {
                Some(None) => lost(grid.path()),
                None if prj.path().exists() => print::warn(format_args!(
                    "{} is an older file, and is left as it was",
                    prj.path().display()
                )),
                _ => {}
            }
            grid.write(|out| write_ascii(out, georef, times))?;
            if let Some(text) = georef.crs.as_ref().and_then(|crs| crs.prj()) {
                prj.write(|out| writeln!(out, "{text}"))?;
            }
        }
        Ok(())
    }

    /// With no route the file is still written, empty, so that no older route is taken for this one.
    pub fn write_route(&mut self, georef: &Georef, route: &[Vertex]) -> Result<()> {
        let Some(target) = self.route.take() else {
            return Ok(());
        };
        warn_if_unplaced(georef, &target);
        target.write(|out| write_geojson(out, georef, route))
    }

    /// A PNG shows `field`, unless the arguments ask for ticks or another field.
    pub fn draw<'s>(
        self,
        land: &Landscape,
        field: Field,
        scene: impl FnOnce() -> Result<Scene<'s>, gridfront::Error>,
    ) -> Result<()> {
        let Some(title) =
            self.pictures.first().map(|picture| picture.title().unwrap_or_default().to_owned())
        else {
            return Ok(());
        };
        let (georef, unit) =
            (land.georef()?, land.args.time_unit.map_or(String::new(), |unit| unit.to_string()));
        let scene =
            scene()?.with_units(unit, georef.cell_size(georef.size.rows() / 2)).with_title(title);
        self.pictures.into_iter().try_for_each(|picture| picture.write(&scene, Some(field)))
    }
}

/// GeoJSON should be in longitude and latitude.
pub(super) fn warn_if_unplaced(georef: &Georef, target: &Target) {
    if !georef.knows_lonlat() {
        print::warn(format_args!(
            "{} is in the raster's own coordinates, since they cannot be placed on Earth; if it names no system, --crs gives one",
            target.path().display()
        ));
    }
}
