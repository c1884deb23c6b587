//! Finds the numbers and the dates in a name.

use time::{Date, Month, PrimitiveDateTime, Time};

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
    fn two_digits<'t>(text: &'t str, separators: &[char]) -> Option<(u8, &'t str)> {
        let (digits, rest) = text.strip_prefix(separators).unwrap_or(text).split_at_checked(2)?;
        digits.chars().all(is_digit).then_some((digits.parse().ok()?, rest))
    }
    let (year, rest) = text.split_at_checked(4)?;
    let year = year.parse().ok().filter(|year| (1800..2400).contains(year))?;
    let (month, rest) = two_digits(rest, &['-', '_', '.'])?;
    let (day, after_date) = two_digits(rest, &['-', '_', '.'])?;
    let date = Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()?;

    let (mut clock, mut clock_parts, mut rest) = ([0; 3], 0, after_date);
    for part in &mut clock {
        let Some(found) = two_digits(rest, &['T', 't', '-', '_', ':', ' ', 'h', 'm']) else {
            break;
        };
        (*part, rest) = found;
        clock_parts += 1;
    }
    let timed = Time::from_hms(clock[0], clock[1], clock[2])
        .ok()
        .map(|time| (Stamp { at: date.with_time(time), clock_parts }, rest));
    [timed, Some((Stamp { at: date.midnight(), clock_parts: 0 }, after_date))]
        .into_iter()
        .flatten()
        .find(|(_, rest)| !rest.starts_with(is_digit))
}
