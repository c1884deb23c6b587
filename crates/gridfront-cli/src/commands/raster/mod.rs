//! The four verbs on rasters. Each is chosen by giving any of its options.

pub mod deadline;
pub mod escape;
pub mod meet;
pub mod spread;

use gridfront::Grid;
use gridfront_io::count;
use gridfront_io::raster::Summary;

use crate::landscape::Landscape;
use crate::print::{self, Wording};

/// Says how many cells got a time, and marks the others as missing.
pub fn summarise(land: &Landscape, times: Grid<f64>, done: &str) -> (Grid<f64>, Summary) {
    let times = times.map(|time| if time == f64::INFINITY { f64::NAN } else { time });
    let summary = Summary::of(times.values().iter().copied());
    let last = summary
        .range
        .map_or(String::new(), |(_, last)| format!(", the last at {}", land.time(last)));
    let reached = times.size().count() - summary.missing;
    print::note(format_args!(
        "{done}: {}{last}. Never: {}.",
        count(reached, "cell"),
        count(summary.missing, "cell")
    ));
    (times, summary)
}
