//! Finds the numbers and the dates in a name.

use std::sync::LazyLock;

use regex_lite::Regex;
use time::{Date, Duration, Month, PrimitiveDateTime, Time};

/// A date, and how many of hour, minute and second came with it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    pub at: PrimitiveDateTime,
    pub clock_parts: usize,
}

type DateForm = (&'static str, fn(u64) -> bool);

/// Forms of date that would pass for numbers, and be put in the wrong order or far apart.
pub(super) const OTHER_DATES: &[DateForm] = &[
    ("YYYYMM", |n| is_year(n / 100) && (1..=12).contains(&(n % 100))),
    ("YYYYDDD", |n| is_year(n / 1000) && (1..=366).contains(&(n % 1000))),
    ("YYMMDD", |n| (100_000..1_000_000).contains(&n) && is_day(n / 100 % 100, n % 100)),
    ("DDMMYYYY", |n| is_year(n % 10_000) && is_day(n / 10_000 % 100, n / 1_000_000)),
    ("MMDDYYYY", |n| is_year(n % 10_000) && is_day(n / 1_000_000, n / 10_000 % 100)),
];

fn is_year(year: u64) -> bool {
    (1900..2200).contains(&year)
}

fn is_day(month: u64, day: u64) -> bool {
    (1..=12).contains(&month) && (1..=31).contains(&day)
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// A hyphen is a minus sign only where it cannot be joining two words.
pub(super) fn numbers(text: &str) -> Vec<f64> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:(?:^|[_=])-)?\d+(?:\.\d+)?"));
    let found = NUMBER.find_iter(text).map(|found| found.as_str().trim_start_matches(['_', '=']));
    found
        .filter_map(|number| number.parse().ok())
        .filter(|number: &f64| number.is_finite())
        .collect()
}

pub(super) fn dates(text: &str) -> Vec<Stamp> {
    let (mut dates, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(is_digit) {
        let found = date_at(&rest[start..]);
        dates.extend(found.map(|(stamp, _)| stamp));
        rest = found.map_or(rest[start..].trim_start_matches(is_digit), |(_, after)| after);
    }
    dates
}

/// The year, month and day that `text` starts with, any hour, minute and second, and what is left.
pub(super) fn date_at(text: &str) -> Option<(Stamp, &str)> {
    static DATE: LazyLock<Regex> = LazyLock::new(|| {
        let part = r"[-Tt_: hm]?(\d\d)";
        regex(&format!(
            r"^(1[89]\d\d|2[0-3]\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:{part}(?:{part}(?:{part})?)?)?"
        ))
    });
    let found = DATE.captures(text)?;
    let number = |group: usize| found.get(group)?.as_str().parse::<u8>().ok();
    let month = Month::try_from(number(2)?).ok()?;
    let date = Date::from_calendar_date(found[1].parse().ok()?, month, number(3)?).ok()?;

    let clock = [4, 5, 6].map(number);
    let [hour, minute, second] = clock.map(Option::unwrap_or_default);
    let timed = Time::from_hms(hour, minute, second).ok().map(|time| {
        let clock_parts = clock.iter().flatten().count();
        (Stamp { at: date.with_time(time), clock_parts }, &text[found[0].len()..])
    });
    let untimed = (Stamp { at: date.midnight(), clock_parts: 0 }, &text[found.get(3)?.end()..]);
    timed.into_iter().chain([untimed]).find(|(_, rest)| !rest.starts_with(is_digit))
}

/// A date and a time less the zone at its end, such as `Z`, `+11`, `-0800` or `+05:30`, and how far
/// that is ahead of UTC.
pub(super) fn split_zone(text: &str) -> (&str, Option<Duration>) {
    static ZONED: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"^(?:(.*?) ?(?:Z|UTC)|(.*(?::\d\d|T\d{4})[\d.]*) ?([-+])(\d\d)(?::?(\d\d))?)$")
    });
    let Some(found) = ZONED.captures(text) else { return (text, None) };
    let number = |group| found.get(group).and_then(|own| own.as_str().parse().ok()).unwrap_or(0);
    let offset = Duration::hours(number(4)) + Duration::minutes(number(5));
    let is_behind = found.get(3).is_some_and(|sign| sign.as_str() == "-");
    let local = found.get(1).or(found.get(2)).map_or(text, |own| own.as_str());
    (local, Some(if is_behind { -offset } else { offset }))
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}
