use std::io::Write;

use anyhow::Result;
use gridfront::{Exits, Grid, Hazard, Terrain, Thaw};
use gridfront_io::text::Legend;
use gridfront_judge::Question;
use serde::Serialize;

use super::Answer;
use crate::input::TextMap;
use crate::json::{self, Field, Time};
use crate::print;

/// Find when the front reaches each cell
///
/// The map is a building as for `escape`, or a lake as for `meet`; it needs no `@` or `L`. A wall
/// is printed as `#`, and a cell that the front never reaches as `-`.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridfront spread examples/office.txt\n  \
    gridfront spread --pace pace.tif --from cell:9,4 -o times.tif")]
pub struct Args {
    #[command(flatten)]
    map: TextMap,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rasters: super::raster::spread::Args,
}

#[derive(Serialize)]
struct Report<'a> {
    times: Field<'a, Time>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<Answer> {
        if self.map.gives_way_to(&self.rasters)? {
            return self.rasters.run(out, self.map.text.limit.max_cells, self.json);
        }
        let (terrain, times) = self.front_times()?;
        if self.json {
            json::write(out, &Report { times: Field(&times, Time) })?;
        } else {
            print::field(out, &terrain, &times, |_| "-")?;
        }
        Ok(Answer::Yes)
    }

    fn front_times(&self) -> Result<(Terrain<'static>, Grid<f64>)> {
        if self.map.problem.is_some() {
            return match self.map.read(None)?.question {
                Question::Building(hazard, _) => of_building(&hazard),
                Question::Lake(thaw, _) => of_lake(&thaw),
            };
        }
        self.map.text.read(|mut reader| {
            let legend = reader.fitting_legend()?;
            let map = reader.bare_map(&legend.with_optional_traveller())?;
            if legend == Legend::LAKE {
                of_lake(&map.into_thaw()?)
            } else {
                of_building(&map.into_hazard(Exits::OffGrid, 1.0)?)
            }
        })
    }
}

fn of_building(hazard: &Hazard<'static>) -> Result<(Terrain<'static>, Grid<f64>)> {
    Ok((hazard.terrain().clone(), hazard.front_times()?.to_grid()))
}

fn of_lake(thaw: &Thaw<'static>) -> Result<(Terrain<'static>, Grid<f64>)> {
    Ok((thaw.terrain().clone(), thaw.front_times()?.to_grid()))
}
