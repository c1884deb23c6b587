use std::io::Write;

use anyhow::Result;
use gridfront::{Grid, Terrain};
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
            return self.rasters.run(out, self.map.text.max_cells, self.json);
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
        let question = match self.map.problem {
            Some(_) => self.map.read(None)?.question,
            None => self.map.text.read(|mut reader| {
                let legend = reader.fitting_legend()?;
                let mut map = reader.bare_map(&legend.with_optional_traveller())?;
                if legend != Legend::LAKE {
                    map.travellers.clear();
                }
                // With nobody to escape, a fire is only a front that gives cells their times.
                Ok(Question::Lake(map.into_thaw()?, Vec::new()))
            })?,
        };
        Ok(match &question {
            Question::Building(hazard, _) => {
                (hazard.terrain().clone(), hazard.front_times()?.to_grid())
            }
            Question::Lake(thaw, _) => (thaw.terrain().clone(), thaw.front_times()?.to_grid()),
        })
    }
}
