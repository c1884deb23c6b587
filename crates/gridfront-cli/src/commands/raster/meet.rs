use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gridfront::{Cell, Front, Moves, Terrain, Thaw, level, meet};
use gridfront_draw::{Field, Scene};
use gridfront_io::route::Vertex;

use crate::commands::Answer;
use crate::commands::meet::report;
use crate::json;
use crate::landscape::{self, Area, Landscape, MovesArg, Place, RasterArgs, ResultArgs};
use crate::print::{self, Wording};
use crate::progress::Watch;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = landscape::HEADING)]
#[group(skip)]
pub struct Args {
    /// A raster of the times, or the levels, at which cells open
    #[arg(long, value_name = "TIMES")]
    opens: Option<PathBuf>,

    /// X,Y or cell:ROW,COL or lonlat:LON,LAT, a mask raster, or `edge`; -o gives when each cell joins one of these
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    from: Vec<Place>,

    /// More places, which must all be joined to the others
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    to: Vec<Place>,

    /// 8 joins what 4 does; 8-cut also joins cells that touch at a corner [default: 4]
    #[arg(long, value_enum)]
    moves: Option<MovesArg>,

    /// Write the route, with the opening time at each vertex
    #[arg(long, value_name = "OUT.geojson")]
    route: Option<PathBuf>,

    #[command(flatten)]
    rasters: RasterArgs,

    #[command(flatten)]
    results: ResultArgs,
}

impl Args {
    pub fn run(&self, out: &mut impl Write, max_cells: usize, json: bool) -> Result<Answer> {
        let path = self.opens.as_deref().context("give the opening times with --opens")?;
        let is_meeting = self.from.len() + self.to.len() > 1;
        ensure!(!self.from.is_empty(), "give a place with --from");
        ensure!(
            is_meeting || !self.results.is_empty() && self.route.is_none(),
            "give a second place with --to, or only a file for the levels with -o"
        );
        let masks = self.from.iter().chain(&self.to).filter_map(Place::file);
        let mut results = self.results.prepare(self.route.as_deref(), masks.chain([path]))?;

        let (mut land, watch) = (Landscape::new(&self.rasters, max_cells), Watch::new());
        let opens = land.layer(path, "never opening")?;
        let (from, to) =
            (Area::read_all(&self.from, &mut land)?, Area::read_all(&self.to, &mut land)?);
        let georef = land.georef()?;
        let terrain = Terrain::open(georef.size)
            .with_spacing(georef.spacing().with_context(|| land.name())?)?;
        let terrain = watch.over(terrain.with_moves(self.moves.map_or(Moves::Four, Moves::from)));
        let cells = |area: &Area| Ok(area.free_cells(&land, &terrain, None)?.cells().collect());
        let places: Vec<Vec<Cell>> = from.iter().chain(&to).map(cells).collect::<Result<_>>()?;
        for place in
            places.iter().filter(|cells| cells.iter().all(|&cell| opens.get(cell).is_nan()))
        {
            print::warn(format_args!(
                "the place at {} is missing from {}, so it never opens",
                land.locate(place[0]),
                path.display()
            ));
        }
        let sources = Area::union(&from, &land, &terrain, None)?;
        let thaw = Thaw::new(terrain, Front::timed(opens.view()))?;

        let meeting = if is_meeting { meet(&thaw, &places)? } else { None };
        let levels = results.wants_times().then(|| level(&thaw, &sources)).transpose()?;
        watch.finish();
        if let Some(levels) = levels {
            results.write_times(georef, &super::summarise(&land, levels, "Joined").0)?;
        }
        let vertices = meeting.iter().flat_map(|meeting| {
            meeting.route.iter().map(|&cell| Vertex {
                cell,
                time: opens.get(cell),
                slack: meeting.time - opens.get(cell),
            })
        });
        results.write_route(georef, &vertices.collect::<Vec<_>>())?;
        results.draw(&land, Field::Level, || Scene::lake(&thaw, &places))?;

        match &meeting {
            _ if json => json::write(out, &report(meeting.as_ref(), is_meeting))?,
            Some(meeting) => writeln!(
                out,
                "Joined at {}.\nThe pass is at {}.",
                land.time(meeting.time),
                land.locate(meeting.pass)
            )?,
            None if is_meeting => {
                writeln!(out, "Never joined: cells that never open keep the places apart.")?
            }
            None => {}
        }
        Ok((meeting.is_some() || !is_meeting).into())
    }
}
