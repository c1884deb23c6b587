use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use gridfront_io::Decimal;
use gridfront_io::count;
use gridfront_io::crs::{Crs, Unit};
use serde_json::json;

use super::Answer;
use crate::input::Limit;
use crate::json::{self, Time};
use crate::landscape::{Landscape, RasterArgs, check_nodata};

/// Describe a raster as gridfront reads it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridfront inspect examples/valley/speed.asc")]
pub struct Args {
    /// A GeoTIFF or an ESRI ASCII grid
    file: PathBuf,

    #[command(flatten)]
    limit: Limit,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rasters: RasterArgs,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        let mut land = Landscape::new(&self.rasters, self.limit.max_cells);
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
            json::write(out, &report)?;
            return Ok(Answer::Yes);
        }

        let unit = match georef.unit() {
            None => String::new(),
            Some(Unit::Degrees) => " degrees".to_owned(),
            Some(Unit::Metres(1.0)) => " m".to_owned(),
            Some(Unit::Metres(metres)) => format!(" units of {} m", Decimal(metres)),
        };
        let [west, south, east, north] = [west, south, east, north].map(Decimal);
        let range =
            summary.range.map(|(least, most)| format!("{} to {}", Decimal(least), Decimal(most)));
        let nodata = raster
            .nodata
            .map_or("no nodata value".to_owned(), |nodata| format!("nodata {}", Decimal(nodata)));
        writeln!(out, "Format     {}, {}", raster.format, count(raster.bands, "band"))?;
        writeln!(out, "Size       {}", georef.size)?;
        writeln!(out, "Cell size  {:.9} × {:.9}{unit}", Decimal(width), Decimal(height))?;
        writeln!(out, "Extent     x {west} to {east}, y {south} to {north}")?;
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
        Ok(Answer::Yes)
    }
}
