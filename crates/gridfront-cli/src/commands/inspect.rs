use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use gridfront_io::Decimal;
use gridfront_io::count;
use gridfront_io::crs::{Crs, Unit, Xy};
use gridfront_io::raster::Summary;
use gridfront_io::vector::{Features, Shape, System};
use serde_json::json;

use super::Answer;
use crate::input::Limit;
use crate::json::{self, Time};
use crate::landscape::{Landscape, RasterArgs, VectorArgs, check_nodata};
use crate::print::printable;

/// Describe a raster or a vector file as gridfront reads it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridfront inspect examples/valley/speed.asc")]
pub struct Args {
    /// A GeoTIFF, an ESRI ASCII grid, a GeoJSON, a Shapefile or a CSV
    file: PathBuf,

    #[command(flatten)]
    limit: Limit,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rasters: RasterArgs,

    #[command(flatten)]
    vectors: VectorArgs,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let land = Landscape::new(&self.rasters, self.limit.max_cells).with_vectors(&self.vectors);
        if Features::are_in(&self.file) {
            self.features(out, land)
        } else {
            self.raster(out, land)
        }?;
        Ok(Answer::Yes)
    }

    fn features(&self, out: &mut impl Write, mut land: Landscape) -> Result<()> {
        let Features { shapes, table, system, format, columns, .. } =
            land.vectors(&self.file)?.features;
        land.check_columns()?;
        let parts = |is_kind: fn(&&Shape) -> bool| {
            shapes.iter().flat_map(Shape::parts).filter(is_kind).count()
        };
        let points = parts(|part| matches!(part, Shape::Point(_)));
        let lines = parts(|part| matches!(part, Shape::Line(_)));
        let polygons = parts(|part| matches!(part, Shape::Polygon(_)));
        let [xs, ys] = [|(x, _)| x, |(_, y)| y].map(|axis: fn(Xy) -> f64| {
            Summary::of(shapes.iter().flat_map(Shape::vertices).map(axis)).range
        });
        let extent = xs.zip(ys).map(|((west, east), (south, north))| [west, south, east, north]);
        let crs = if let System::Own(crs) = &system { Some(&**crs) } else { None };
        if self.json {
            let report = json!({
                "features": shapes.len(),
                "points": points,
                "lines": lines,
                "polygons": polygons,
                "extent": extent.map(|extent| extent.map(Time)),
                "crs": crs.map(Crs::to_string),
                "epsg": crs.and_then(Crs::epsg),
                "columns": table.names(),
            });
            return Ok(json::write(out, &report)?);
        }

        let source =
            columns.map_or(String::new(), |columns| format!(", with points from {columns}"));
        let kinds = [count(points, "point"), count(lines, "line"), count(polygons, "polygon")];
        writeln!(out, "Format     {}", printable(&format!("{format}{source}")))?;
        writeln!(out, "Features   {}: {}", shapes.len(), kinds.join(", "))?;
        extent.into_iter().try_for_each(|extent| write_extent(out, extent))?;
        writeln!(out, "System     {}", crs.map_or("the raster's".to_owned(), Crs::to_string))?;
        Ok(writeln!(out, "Columns    {}", printable(&table.names().join(", ")))?)
    }

    fn raster(&self, out: &mut impl Write, mut land: Landscape) -> Result<()> {
        let raster = land.read(&self.file)?;
        let (georef, summary) = (land.georef()?, raster.summary());
        check_nodata(&self.file, &raster, &summary);
        let ([(west, south), (east, north)], (width, height)) =
            (georef.extent(), (georef.step.0, georef.step.1.abs()));
        if self.json {
            let report = json!({
                "rows": georef.size.rows(),
                "cols": georef.size.cols(),
                "bands": raster.bands,
                "cell_size": [Time(width), Time(height)],
                "extent": ([west, south, east, north].map(Time)),
                "crs": georef.crs.as_ref().map(Crs::to_string),
                "epsg": georef.crs.as_ref().and_then(Crs::epsg),
                "min": summary.range.map(|(least, _)| Time(least)),
                "max": summary.range.map(|(_, most)| Time(most)),
                "nodata": raster.nodata.map(Time),
                "missing": summary.missing,
                "infinite": summary.infinite,
            });
            return Ok(json::write(out, &report)?);
        }

        let unit = match georef.unit() {
            None => String::new(),
            Some(Unit::Degrees) => " degrees".to_owned(),
            Some(Unit::Metres(1.0)) => " m".to_owned(),
            Some(Unit::Metres(metres)) => format!(" units of {} m", Decimal(metres)),
        };

        let range =
            summary.range.map(|(least, most)| format!("{} to {}", Decimal(least), Decimal(most)));
        let nodata = raster
            .nodata
            .map_or("no nodata value".to_owned(), |nodata| format!("nodata {}", Decimal(nodata)));
        writeln!(out, "Format     {}, {}", raster.format, count(raster.bands, "band"))?;
        writeln!(out, "Size       {}", georef.size)?;
        writeln!(out, "Cell size  {:.9} × {:.9}{unit}", Decimal(width), Decimal(height))?;
        write_extent(out, [west, south, east, north])?;
        writeln!(
            out,
            "System     {}",
            georef.crs.as_ref().map_or("none".to_owned(), Crs::to_string)
        )?;
        writeln!(out, "Range      {}", range.as_deref().unwrap_or("no finite value"))?;
        writeln!(out, "Missing    {} ({nodata})", count(summary.missing, "cell"))?;
        if summary.infinite > 0 {
            writeln!(out, "Infinite   {}", count(summary.infinite, "cell"))?;
        }
        Ok(())
    }
}

fn write_extent(out: &mut impl Write, extent: [f64; 4]) -> io::Result<()> {
    let [west, south, east, north] = extent.map(Decimal);
    writeln!(out, "Extent     x {west} to {east}, y {south} to {north}")
}
