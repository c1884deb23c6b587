//! Asks the solvers, and keeps what they say.

use gridfront::{Cell, Error, Exits, Hazard, Mask, Outcome, Size, Thaw};
use gridfront::{deadline, escape, meet, reach, waters};
use gridfront_io::Decimal;
use gridfront_io::text::Legend;

use super::{Marker, Point, Scene, Stop, Story};
use crate::look::Pin;
use crate::ticks::Timeline;

/// More pins of one kind than this would hide the map.
const MOST_PINS: usize = 24;

impl<'a> Scene<'a> {
    /// A traveller who leaves `start` at `depart`, until he is out or cut off.
    pub fn escape(hazard: &'a Hazard, start: Cell, depart: f64) -> Result<Self, Error> {
        let size = hazard.terrain().size();
        let (outcome, reach) = (escape(hazard, start, depart)?, reach(hazard, start, depart)?);
        let exits = match hazard.exits() {
            Exits::OffGrid => Mask::empty(size),
            Exits::Cells(cells) => cells.clone(),
        };
        let mut markers = always(Pin::Exit, exits.cells());
        markers.extend(always(Pin::Traveller, [start]));

        let mut route = Vec::new();
        let (end, verdict) = match outcome {
            Outcome::Escaped(way) => {
                route.extend(
                    way.route.iter().map(|point| Stop { at: point.cell.into(), time: point.time }),
                );
                if let (Exits::OffGrid, Some(last)) = (hazard.exits(), way.route.last()) {
                    route.push(Stop { at: just_outside(size, last.cell), time: way.time });
                }
                (way.time, format!("Escaped at time {}.", Decimal(way.time)))
            }
            Outcome::CutOff(cut) => {
                markers.push(Marker { pin: Pin::Crux, at: cut.cell.into(), from: cut.time });
                (
                    cut.time.max(depart),
                    format!("No way out: cut off at {} at time {}.", cut.cell, Decimal(cut.time)),
                )
            }
            Outcome::WalledIn => (
                latest(reach.values().iter().copied(), depart),
                "No way out: walled in.".to_owned(),
            ),
        };
        Ok(Self {
            title: String::new(),
            verdict,
            legend: Legend::BUILDING,
            timeline: Timeline::covering(depart.min(0.0), end, 1.0),
            walls: hazard.terrain().walls(),
            front: hazard.front_times()?.view(),
            story: Story::Closing {
                exits,
                margin: hazard.margin(),
                reach,
                deadlines: deadline(hazard)?.into_times(),
            },
            route,
            markers,
        })
    }

    /// A lake, until `places` are joined or nothing is left to melt.
    pub fn lake(thaw: &'a Thaw, places: &[impl AsRef<[Cell]>]) -> Result<Self, Error> {
        let (front, waters) = (thaw.front_times()?.view(), waters(thaw, places)?);
        let mut markers = always(Pin::Swan, places.iter().flat_map(AsRef::as_ref).copied());

        let mut route = Vec::new();
        let (end, verdict) = match meet(thaw, places)? {
            Some(meeting) => {
                route.extend(
                    meeting.route.iter().map(|&cell| Stop { at: cell.into(), time: meeting.time }),
                );
                if meeting.pass != meeting.route[0] {
                    markers.push(Marker {
                        pin: Pin::Crux,
                        at: meeting.pass.into(),
                        from: meeting.time,
                    });
                }
                (meeting.time, format!("Joined on day {}.", Decimal(meeting.time)))
            }
            None => (latest(front.values(), 0.0), "Never joined.".to_owned()),
        };
        let places = places.iter().map(|cells| cells.as_ref().to_vec()).collect();
        Ok(Self {
            title: String::new(),
            verdict,
            legend: Legend::LAKE,
            timeline: Timeline::covering(0.0, end, 1.0),
            walls: thaw.terrain().walls(),
            front,
            story: Story::Opening { levels: waters.levels, owners: waters.owners, places },
            route,
            markers,
        })
    }

    /// Names the picture.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Uses the symbols that the map was written in.
    pub fn with_legend(self, legend: Legend) -> Self {
        Self { legend, ..self }
    }
}

/// A pin on each of `cells` for the whole run, unless they are too many.
fn always(pin: Pin, cells: impl IntoIterator<Item = Cell>) -> Vec<Marker> {
    let marker = |cell: Cell| Marker { pin, at: cell.into(), from: f64::MIN };
    let markers: Vec<_> = cells.into_iter().take(MOST_PINS + 1).map(marker).collect();
    if markers.len() > MOST_PINS { Vec::new() } else { markers }
}

fn latest(times: impl Iterator<Item = f64>, at_least: f64) -> f64 {
    times.filter(|time| time.is_finite()).fold(at_least, f64::max)
}

/// Where a traveller who steps off the grid from `cell` is drawn.
fn just_outside(size: Size, cell: Cell) -> Point {
    let Point { x, y } = cell.into();
    match cell {
        Cell { row: 0, .. } => Point { x, y: y - 0.8 },
        Cell { col: 0, .. } => Point { x: x - 0.8, y },
        _ if cell.col + 1 == size.cols() => Point { x: x + 0.8, y },
        _ => Point { x, y: y + 0.8 },
    }
}
