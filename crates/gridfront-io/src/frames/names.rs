//! The times in the names of frames.

use std::fmt;
use std::str::FromStr;

use time::{Date, Month, PrimitiveDateTime, Time};

use crate::Error;

const REMEDY: &str = "--frame-names picks the files and marks the time, as in 'depth_{}_v*'";

/// When a frame is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    time: f64,
    date: Option<Date>,
    clock: Option<Time>,
}

impl Moment {
    /// The number in its name, or the days since the first frame's date.
    pub fn time(self) -> f64 {
        self.time
    }

    /// Whether its name has a date.
    pub fn is_dated(self) -> bool {
        self.date.is_some()
    }
}

/// The number, or `YYYY-MM-DD`, with `THH:MM:SS` if the frames differ in the time of day.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.date, self.clock.map(Time::as_hms)) {
            (Some(date), Some((h, m, s))) => write!(f, "{date}T{h:02}:{m:02}:{s:02}"),
            (Some(date), None) => write!(f, "{date}"),
            (None, _) => write!(f, "{}", self.time),
        }
    }
}

/// What the names of frames look like: `{}` stands for the time, and `*` for any letters.
/// The extension may be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    before: String,
    after: String,
}

impl FromStr for Pattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split("{}").collect::<Vec<_>>()[..] {
            [before, after] => Ok(Self { before: before.to_owned(), after: after.to_owned() }),
            _ => Err("it must have {} once, where the time is"),
        }
    }
}

impl Pattern {
    /// The longest date or number in `name` that the rest fits around.
    pub(super) fn time_in<'n>(&self, name: &'n str) -> Option<&'n str> {
        let splits_digits = |at: usize| {
            at > 0
                && name
                    .as_bytes()
                    .get(at - 1..=at)
                    .is_some_and(|two| two.iter().all(u8::is_ascii_digit))
        };
        let cuts =
            || (0..=name.len()).filter(|&at| name.is_char_boundary(at) && !splits_digits(at));
        let fits_after = |rest: &str| fits(&self.after, rest) || fits(&self.after, stem(rest));
        let ends: Vec<_> = cuts().filter(|&end| fits_after(&name[end..])).collect();
        let starts = cuts().filter(|&start| fits(&self.before, &name[..start]));
        let spans =
            starts.flat_map(|start| ends.iter().filter_map(move |&end| name.get(start..end)));
        let is_time = |text: &&str| {
            date_at(text).is_some_and(|(_, rest)| rest.is_empty())
                || text
                    .trim_start_matches('-')
                    .bytes()
                    .all(|byte| matches!(byte, b'0'..=b'9' | b'.'))
                    && text.parse::<f64>().is_ok()
        };
        spans.filter(is_time).max_by_key(|text| text.len())
    }
}

fn fits(pattern: &str, text: &str) -> bool {
    let Some((first, more)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = more.rsplit_once('*').unwrap_or(("", more));
    let between = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    between.is_some_and(|rest| {
        middle.split('*').try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    })
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The moment of each file name: the date or else the number in which they differ.
///
/// ```
/// let names = ["ice_20160302_v2.tif", "ice_20160228_v2.tif"].map(String::from);
/// let moments = gridfront_io::frames::moments(&names, None)?;
/// assert_eq!((moments[0].to_string(), moments[0].time()), ("2016-03-02".to_owned(), 3.0));
/// # Ok::<(), gridfront_io::Error>(())
/// ```
pub fn moments(names: &[String], pattern: Option<&Pattern>) -> Result<Vec<Moment>, Error> {
    let refuse = |fault: String| Error::Invalid(format!("{fault}; {REMEDY}"));
    let texts = names.iter().map(|name| match pattern {
        Some(pattern) => pattern.time_in(name).unwrap_or_default(),
        None => stem(name),
    });
    let (dates, numbers): (Vec<_>, Vec<_>) = texts.map(|text| (dates(text), numbers(text))).unzip();
    let share_a_date = names.len() > 1 && dates.iter().all(|own| *own == dates[0]);
    let moments: Vec<_> = if dates.iter().all(Vec::is_empty) || share_a_date {
        let times = varying(&numbers, names, "number").map_err(refuse)?;
        times.into_iter().map(|time| Moment { time, date: None, clock: None }).collect()
    } else {
        dated(&varying(&dates, names, "date").map_err(refuse)?)
    };

    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by(|&a, &b| moments[a].time.total_cmp(&moments[b].time));
    match order.array_windows().find(|&&[a, b]| moments[a].time == moments[b].time) {
        Some(&[a, b]) => Err(refuse(format!("{} and {} have the same time", names[a], names[b]))),
        None => Ok(moments),
    }
}

/// Of the values in each name, the one that is not the same in all.
fn varying<T: Copy + PartialEq>(
    values: &[Vec<T>],
    names: &[String],
    what: &str,
) -> Result<Vec<T>, String> {
    if let Some(at) = values.iter().position(Vec::is_empty) {
        return Err(format!("{} has no {what} in its name to give its time", names[at]));
    }
    let first = values.first().map_or(&[][..], Vec::as_slice);
    if let Some(at) = values.iter().position(|own| own.len() != first.len()) {
        return Err(format!("{} is not named like {}", names[at], names[0]));
    }
    let differs =
        |&place: &usize| names.len() == 1 || values.iter().any(|own| own[place] != first[place]);
    match (0..first.len()).filter(differs).collect::<Vec<_>>()[..] {
        [] => Ok(values.iter().map(|own| own[0]).collect()),
        [place] => Ok(values.iter().map(|own| own[place]).collect()),
        _ => Err(format!("more than one {what} in names such as {} could be the time", names[0])),
    }
}

fn dated(stamps: &[PrimitiveDateTime]) -> Vec<Moment> {
    let first = stamps.iter().copied().min().unwrap_or(PrimitiveDateTime::MIN);
    let by_the_hour = stamps.iter().any(|stamp| stamp.time() != first.time());
    let start = if by_the_hour { first.date().midnight() } else { first };
    let moment = |&stamp: &PrimitiveDateTime| Moment {
        time: (stamp - start).as_seconds_f64() / 86_400.0,
        date: Some(stamp.date()),
        clock: by_the_hour.then_some(stamp.time()),
    };
    stamps.iter().map(moment).collect()
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// A hyphen is a minus sign only where it cannot be joining two words.
fn numbers(text: &str) -> Vec<f64> {
    let (mut numbers, mut end) = (Vec::new(), 0);
    let digits_end = |from: usize| text.len() - text[from..].trim_start_matches(is_digit).len();
    while let Some(start) = text[end..].find(is_digit).map(|at| end + at) {
        end = digits_end(start);
        if text[end..].strip_prefix('.').is_some_and(|rest| rest.starts_with(is_digit)) {
            end = digits_end(end + 1);
        }
        let before_sign = text[..start].strip_suffix('-');
        let negative =
            before_sign.is_some_and(|rest| rest.is_empty() || rest.ends_with(['_', '=']));
        numbers.extend(
            text[start - usize::from(negative)..end].parse::<f64>().ok().filter(|n| n.is_finite()),
        );
    }
    numbers
}

fn dates(text: &str) -> Vec<PrimitiveDateTime> {
    let (mut dates, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(is_digit) {
        let found = date_at(&rest[start..]);
        dates.extend(found.map(|(stamp, _)| stamp));
        rest = found.map_or(rest[start..].trim_start_matches(is_digit), |(_, after)| after);
    }
    dates
}

/// The year, month and day that `text` starts with, any hour, minute and second, and what is left.
fn date_at(text: &str) -> Option<(PrimitiveDateTime, &str)> {
    fn two_digits<'t>(text: &'t str, separators: &[char]) -> Option<(u8, &'t str)> {
        let (digits, rest) = text.strip_prefix(separators).unwrap_or(text).split_at_checked(2)?;
        digits.chars().all(is_digit).then_some((digits.parse().ok()?, rest))
    }
    let (year, rest) = text.split_at_checked(4)?;
    let year = year.parse().ok().filter(|year| (1800..2400).contains(year))?;
    let (month, rest) = two_digits(rest, &['-', '_', '.'])?;
    let (day, after_date) = two_digits(rest, &['-', '_', '.'])?;
    let date = Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?;

    let (mut clock, mut rest) = ([0; 3], after_date);
    for part in &mut clock {
        let Some(found) = two_digits(rest, &['T', 't', '-', '_', ':', ' ']) else { break };
        (*part, rest) = found;
    }
    let timed =
        Time::from_hms(clock[0], clock[1], clock[2]).ok().map(|time| (date.with_time(time), rest));
    [timed, Some((date.midnight(), after_date))]
        .into_iter()
        .flatten()
        .find(|(_, rest)| !rest.starts_with(is_digit))
}
