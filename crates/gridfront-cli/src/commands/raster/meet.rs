use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridfront::{Cell, Front, Layer, Mask, Moves, Terrain, Thaw, is_joined, level, meet};
use gridfront_draw::{Field, Scene};
use gridfront_io::frames::Moment;
use gridfront_io::route::Vertex;
use gridfront_io::{Decimal, count};
use serde_json::json;

use crate::commands::Answer;
use crate::commands::meet::report;
use crate::json::{self, Time};
use crate::landscape::{self, Area, Common, Finder, FrameArgs, Frames, Landscape, Place};
use crate::print::{self, Wording};
use crate::progress::Watch;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = landscape::HEADING)]
#[group(skip)]
pub struct Args {
    /// A raster of the times, or the levels, at which cells open
    #[arg(long, value_name = "TIMES")]
    opens: Option<PathBuf>,

    #[command(flatten)]
    frames: FrameArgs,

    /// With --frames: a cell is open in a frame where its value is below this
    #[arg(
        long,
        value_name = "V",
        allow_negative_numbers = true,
        requires = "frames",
        conflicts_with = "opens"
    )]
    below: Option<f64>,

    /// X,Y or cell:ROW,COL or lonlat:LON,LAT, a vector file, a mask raster, or `edge`; -o gives when each cell joins one of these
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    from: Vec<Place>,

    /// More places, which must all be joined to the others
    #[arg(long, value_name = "PLACE", num_args = 1..)]
    to: Vec<Place>,

    /// 8 joins what 4 does; 8-cut also joins cells that touch at a corner [default: 4]
    #[arg(long, value_parser = landscape::moves())]
    moves: Option<Moves>,

    /// Write the route, with the opening time at each vertex
    #[arg(long, value_name = "OUT.geojson")]
    route: Option<PathBuf>,

    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(&self, out: &mut impl Write, max_cells: usize, json: bool) -> Result<Answer> {
        let land = self.common.landscape(max_cells);
        match self.frames.list()? {
            Some(frames) => self.in_frames(out, land, &frames, json),
            None => self.at_first(out, land, json),
        }
    }

    fn at_first(&self, out: &mut impl Write, mut land: Landscape, json: bool) -> Result<Answer> {
        let path =
            self.opens.as_deref().context("give the opening times with --opens, or --frames")?;
        let is_meeting = self.from.len() + self.to.len() > 1;
        ensure!(!self.from.is_empty(), "give a place with --from");
        ensure!(
            is_meeting || !self.common.results.is_empty() && self.route.is_none(),
            "give a second place with --to, or only a file for the levels with -o"
        );
        let masks = self.from.iter().chain(&self.to).filter_map(Place::file);
        let mut results =
            self.common.results.prepare(self.route.as_deref(), masks.chain([path]))?;

        let opens = land.layer(path, "never opening")?;
        let (places, watch) = (self.places(&mut land, &opens, path)?, Watch::new());
        let (georef, terrain) = (land.georef()?, watch.over(land.terrain(self.moves())?));
        let sources = Mask::from_cells(georef.size, places[..self.from.len()].concat())?;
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

    fn in_frames(
        &self,
        out: &mut impl Write,
        mut land: Landscape,
        frames: &Frames,
        json: bool,
    ) -> Result<Answer> {
        ensure!(self.opens.is_none(), "give either --opens or --frames");
        let below = self.below.context("give the value below which a cell is open with --below")?;
        ensure!(self.from.len() + self.to.len() > 1, "give two places with --from and --to");
        ensure!(
            self.common.results.is_empty() && self.route.is_none(),
            "each frame is judged alone, so there is nothing for -o or --route to hold; --opens takes one frame"
        );
        let (path, first) = frames.first(&mut land)?;
        let places = self.places(&mut land, &first, path)?;
        drop(first);

        let mut joined = Vec::new();
        let missing = frames.each(&mut land, "shut", |moment, frame| {
            joined.push((moment, is_joined(frame, below, self.moves(), &places)?));
            Ok(())
        })?;
        let runs = joined.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1);
        let windows: Vec<_> =
            runs.map(|run| ([run[0].0, run[run.len() - 1].0], run.len())).collect();

        if json {
            let time = |moment: Moment| {
                if moment.is_dated() {
                    json!(moment.to_string())
                } else {
                    json!(Time(moment.time()))
                }
            };
            let ends: Vec<_> = windows.iter().map(|(ends, _)| ends.map(time)).collect();
            json::write(
                out,
                &json!({ "met": !ends.is_empty(), "windows": ends, "missing": missing }),
            )?;
        } else if windows.is_empty() {
            writeln!(
                out,
                "Never joined: in no frame do cells below {} join the places.",
                Decimal(below)
            )?;
        } else {
            for ([first, last], frames) in &windows {
                writeln!(out, "Joined from {first} to {last} ({}).", count(*frames, "frame"))?;
            }
        }
        Ok((!windows.is_empty()).into())
    }

    fn moves(&self) -> Moves {
        self.moves.unwrap_or(Moves::Four)
    }

    /// The cells of each place. To `--snap`, the cells that `layer` lacks are the walls.
    fn places(&self, land: &mut Landscape, layer: &Layer, path: &Path) -> Result<Vec<Vec<Cell>>> {
        let mut areas = Area::read_all(&self.from, land)?;
        areas.extend(Area::read_all(&self.to, land)?);
        let (mut ground, is_missing) =
            (Terrain::open(layer.size()), |cell| layer.get(cell).is_nan());
        if self.common.snap.is_some() {
            ground = ground.with_walls(Mask::from_fn(layer.size(), is_missing))?;
        }
        let finder = Finder::new(land, &ground, self.common.snap)?;
        let cells = |area| Ok(finder.union(std::slice::from_ref(area), None)?.cells().collect());
        let places: Vec<Vec<Cell>> = areas.iter().map(cells).collect::<Result<_>>()?;
        for place in places.iter().filter(|cells| cells.iter().copied().all(is_missing)) {
            print::warn(format_args!(
                "the place at {} is missing from {}, so it never opens there; --snap moves it",
                land.locate(place[0]),
                path.display()
            ));
        }
        Ok(places)
    }
}
