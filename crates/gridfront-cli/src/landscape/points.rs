//! The deadlines of many features, and the table that holds them.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridfront::{Grid, Status};
use gridfront_io::count;
use gridfront_io::crs::{Crs, Transformer, Xy};
use gridfront_io::raster::Georef;
use gridfront_io::vector::{Shape, System, Table, Value, write_csv, write_geojson};

use super::area::Spot;
use super::results::warn_if_unplaced;
use super::{Finder, Landscape, Vectors};
use crate::json::Time;
use crate::output::{Target, extension};
use crate::print::{self, Wording};

const OUTSIDE: &str = "outside";

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = super::HEADING)]
pub struct PointArgs {
    /// Look up the deadline of each feature of a CSV, GeoJSON or Shapefile
    #[arg(long, value_name = "POINTS")]
    at: Option<PathBuf>,

    /// Write those features again, with status, deadline and travel_time, as .csv or .geojson
    #[arg(long, value_name = "OUT.csv", requires = "at")]
    table: Option<PathBuf>,
}

/// The features, and where their table goes.
pub struct Points {
    file: Vectors,
    target: Option<Target>,
}

/// The features, each with the cell that decides its deadline unless it is outside the grid.
pub struct Found<'d> {
    points: Points,
    spots: Vec<Option<Spot>>,
    deadlines: &'d Grid<f64>,
    snapped: bool,
}

impl PointArgs {
    pub fn file(&self) -> Option<&Path> {
        self.at.as_deref()
    }

    pub fn wants_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn read<'p>(
        &self,
        land: &mut Landscape,
        inputs: impl Iterator<Item = &'p Path>,
    ) -> Result<Option<Points>> {
        let inputs: Vec<_> = inputs.map(Path::to_owned).collect();
        let prepare = |path: &Path| {
            ensure!(
                matches!(extension(path).as_str(), "csv" | "geojson" | "json"),
                "cannot tell what to write from the name {}: end it in .csv or .geojson",
                path.display()
            );
            Target::prepare(path, &inputs)
        };
        let target = self.table.as_deref().map(prepare).transpose()?;
        self.file().map(|path| Ok(Points { file: land.vectors(path)?, target })).transpose()
    }
}

impl Points {
    /// A feature takes its most urgent cell. A point with no way out is the most urgent of all,
    /// but a line or a polygon may well have some such cells, and those come last.
    pub fn look_up<'d>(self, finder: &Finder, deadlines: &'d Grid<f64>) -> Result<Found<'d>> {
        let deciding = |shape: Shape| {
            let is_points = shape.parts().iter().all(|part| matches!(part, Shape::Point(_)));
            let urgency =
                |spot: Spot| (deadlines[spot.cell].is_nan() != is_points, deadlines[spot.cell]);
            let mut most = None;
            finder.spots(&shape, |spot| {
                if most.is_none_or(|most| urgency(spot) < urgency(most)) {
                    most = Some(spot);
                }
            });
            most
        };
        let spots: Vec<_> = self.file.placed(finder.land)?.map(deciding).collect();

        let walled = spots.iter().flatten().filter(|spot| finder.is_wall(spot.cell)).count();
        if spots.iter().all(Option::is_none) {
            print::warn(self.file.astray(finder.land));
        } else if walled > 0 {
            let (name, all) = (self.file.path.display(), count(spots.len(), "feature"));
            print::warn(format_args!(
                "{name}: {walled} of {all} on walls, with no way out; {}",
                finder.wall_remedy()
            ));
        }
        Ok(Found { points: self, spots, deadlines, snapped: finder.snaps() })
    }
}

impl Found<'_> {
    /// In the grid's columns and rows.
    pub fn positions(&self) -> impl Iterator<Item = Xy> {
        self.spots.iter().flatten().map(|spot| spot.position)
    }

    /// Counts the features in each state, and names the most urgent one that can still be left.
    pub fn summarise(&self, land: &Landscape) -> Vec<(String, usize)> {
        let times = || self.spots.iter().map(|spot| spot.map(|spot| self.deadlines[spot.cell]));
        let states = Status::ALL.map(Some).into_iter().chain([None]);
        let counts: Vec<_> = states
            .map(|state| {
                (name(state), times().filter(|time| time.map(Status::of) == state).count())
            })
            .collect();
        print::note(format_args!("In {}:", self.points.file.path.display()));
        for (state, features) in &counts {
            print::note(format_args!("  {:15}{features}", format!("{state}:")));
        }
        let timed = (1..).zip(times()).filter_map(|(number, time)| Some((number, time?)));
        let timed = timed.filter(|&(_, time)| Status::of(time) == Status::LeaveBefore);
        if let Some((number, time)) = timed.min_by(|a, b| a.1.total_cmp(&b.1)) {
            print::note(format_args!(
                "The first of them to leave is number {number}, before {}.",
                land.time(time)
            ));
        }
        counts
    }

    /// `travel` is the time from each cell to the nearest exit, with no front in the way.
    pub fn write_table(mut self, georef: &Georef, travel: &Grid<f64>) -> Result<()> {
        let Some(target) = self.points.target.take() else {
            return Ok(());
        };
        let is_csv = extension(target.path()) == "csv";
        let added = self.added_columns(georef, travel, is_csv);
        let Vectors { path, mut features } = self.points.file;
        for (old, new) in features.table.make_way_for(added.names()) {
            print::warn(format_args!(
                "{}: the name `{old}` is taken, so that column becomes `{new}`",
                path.display()
            ));
        }
        let tables = [&features.table, &added];
        if is_csv {
            return target.write(|out| write_csv(out, &tables));
        }
        let own = if let System::Own(crs) = &features.system {
            Transformer::between(crs, &Crs::lonlat())
        } else {
            None
        };
        let to_lonlat = own.or_else(|| {
            warn_if_unplaced(georef, &target);
            georef.to_lonlat()
        });
        target.write(|out| write_geojson(out, &features.shapes, to_lonlat.as_ref(), &tables))
    }

    fn added_columns(&self, georef: &Georef, travel: &Grid<f64>, is_csv: bool) -> Table {
        // A CSV has no geometry, so features from another format would lose their place in it.
        let features = &self.points.file.features;
        let has = |axis| features.table.names().iter().any(|name| name.eq_ignore_ascii_case(axis));
        let needs_position = is_csv && features.format != "CSV" && !(has("x") && has("y"));

        type Column<'c> = (&'c str, bool, &'c dyn Fn(Spot) -> f64);
        let numbers: [Column; _] = [
            ("deadline", true, &|spot| self.deadlines[spot.cell]),
            ("travel_time", true, &|spot| travel[spot.cell]),
            ("snap_distance", self.snapped, &|spot| spot.moved),
            ("x", needs_position, &|spot| georef.point(spot.position).0),
            ("y", needs_position, &|spot| georef.point(spot.position).1),
        ];
        let numbers: Vec<_> = numbers.into_iter().filter(|&(_, is_wanted, _)| is_wanted).collect();
        let names = ["status"].into_iter().chain(numbers.iter().map(|&(name, ..)| name));
        let mut table = Table::new(names.map(String::from).collect());
        for &spot in &self.spots {
            let status = name(spot.map(|spot| Status::of(self.deadlines[spot.cell])));
            let texts: Vec<_> = (numbers.iter())
                .map(|(.., of)| spot.map(of).filter(|number| number.is_finite()))
                .map(|number| serde_json::to_string(&Time(number?)).ok())
                .collect();
            let values = texts.iter().map(|text| text.as_deref().map_or(Value::Null, Value::Json));
            table.push([Value::Text(&status)].into_iter().chain(values));
        }
        table
    }
}

fn name(state: Option<Status>) -> String {
    state.map_or(OUTSIDE.to_owned(), |status| status.to_string())
}
