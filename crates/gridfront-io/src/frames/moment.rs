use std::fmt;

use time::{Date, Duration, PrimitiveDateTime, Time};

use super::scan::{date_at, split_zone};
use crate::units::TimeUnit;

/// When a frame is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// In seconds if it `has_unit`, and otherwise a bare number.
    time: f64,
    has_unit: bool,
    date: Option<Date>,
    clock: Option<Time>,
}

impl Moment {
    /// The number in its name, or else days: since the start of the first frame's date, or on a
    /// NetCDF axis, since the first frame.
    pub fn time(self) -> f64 {
        self.time_in(None)
    }

    /// As [`Moment::time`], with `unit` in place of days.
    pub fn time_in(self, unit: Option<TimeUnit>) -> f64 {
        if self.has_unit {
            TimeUnit::SECOND.convert(self.time, unit.unwrap_or(TimeUnit::DAY))
        } else {
            self.time
        }
    }

    /// Whether it has a date.
    pub fn is_dated(self) -> bool {
        self.date.is_some()
    }

    /// Whether its time is more than a bare number.
    pub fn has_unit(self) -> bool {
        self.has_unit
    }

    /// Dates such as `2016-08-24` or `2013/02/16 23:00:00+11:00`, if all `texts` are, and all or none
    /// have a time zone. They are put in that of the earliest, as summer time may end between them.
    pub fn of_dates(texts: &[&str]) -> Option<Vec<Self>> {
        let parse = |text: &&str| {
            let text = text.replace('/', "-");
            let (local, zone) = split_zone(&text);
            let (stamp, rest) = date_at(local)?;
            let is_fraction = rest.chars().all(|own| own == '.' || own.is_ascii_digit());
            is_fraction.then(|| (stamp.at - zone.unwrap_or_default(), zone))
        };
        let in_utc: Vec<_> = texts.iter().map(parse).collect::<Option<_>>()?;
        let first = in_utc.iter().min().and_then(|&(_, zone)| zone);
        let local = |&(at, zone): &(PrimitiveDateTime, Option<Duration>)| {
            (zone.is_some() == first.is_some()).then(|| at + first.unwrap_or_default())
        };
        Some(Self::dated(&in_utc.iter().map(local).collect::<Option<Vec<_>>>()?))
    }

    pub(super) fn dated(stamps: &[PrimitiveDateTime]) -> Vec<Self> {
        let start = stamps.iter().min().map_or(Date::MIN, |first| first.date()).midnight();
        Self::after(stamps.iter().map(|&stamp| (stamp - start).as_seconds_f64()), Some(stamps))
    }

    /// So many `seconds` after some start, and if they are known, at these `stamps`.
    pub(crate) fn after(
        seconds: impl Iterator<Item = f64>,
        stamps: Option<&[PrimitiveDateTime]>,
    ) -> Vec<Self> {
        let stamps = stamps.unwrap_or_default();
        let by_the_hour = stamps.iter().any(|stamp| stamp.time() != stamps[0].time());
        let moment = |(at, time)| {
            let stamp: Option<&PrimitiveDateTime> = stamps.get(at);
            let clock = stamp.filter(|_| by_the_hour).map(|stamp| stamp.time());
            Self { time, has_unit: true, date: stamp.map(|stamp| stamp.date()), clock }
        };
        seconds.enumerate().map(moment).collect()
    }
}

/// A bare number.
impl From<f64> for Moment {
    fn from(time: f64) -> Self {
        Self { time, has_unit: false, date: None, clock: None }
    }
}

/// The number, or `YYYY-MM-DD`, with `THH:MM:SS` if the frames differ in the time of day.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.date, self.clock.map(Time::as_hms)) {
            (Some(date), Some((h, m, s))) => write!(f, "{date}T{h:02}:{m:02}:{s:02}"),
            (Some(date), None) => write!(f, "{date}"),
            (None, _) => write!(f, "{}", self.time()),
        }
    }
}
