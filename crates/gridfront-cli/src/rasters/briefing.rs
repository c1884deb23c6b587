//! Who goes where, in sentences.

use gridfront::Status;
use gridfront_study::{Bands, Bottleneck, DeadlineMap, LeastSpeeds, Lookup, Tally};

use crate::console::note;
use crate::wording::Wording;

const MOST_EXITS: usize = 10;
const MOST_BOTTLENECKS: usize = 3;

pub fn deadlines(deadlines: &DeadlineMap, lookup: &Lookup, bands: &Bands) {
    let (study, words) = (deadlines.study(), Wording(Some(deadlines.study().site())));
    note(format_args!("In {}:", lookup.vectors().name));
    lookup
        .counts()
        .iter()
        .for_each(|(state, features)| note(format_args!("  {:15}{features}", format!("{state}:"))));
    if let Some((index, row)) = lookup.most_urgent() {
        let (name, exit) =
            (lookup.name_of(index), row.exit().map_or("", |exit| study.exits()[exit].name()));
        let any_too_late = lookup.tally(|row| row.status() == Status::TooLate).features > 0;
        let first = if any_too_late { "Of those not too late, the first" } else { "The first" };
        note(format_args!(
            "{first} to leave is {name:.80}: before {}, by exit {exit:.40}.",
            words.limit(row.deadline)
        ));
    }
    list(
        lookup,
        "By deadline:",
        bands.names().iter().map(String::as_str).zip(lookup.by_band(bands)),
    );
    exits(lookup, "By exit:");
    let diverted = lookup.tally(|row| row.exit() != row.nearest_exit());
    if diverted.features > 0 {
        note(format_args!(
            "The nearest exit is not the one to take for {}.",
            lookup.describe(diverted)
        ));
    }
    let margin = if study.hazard().margin() > 0.0 { " with the margin" } else { "" };
    for (letter, Bottleneck { cell, tally, .. }) in
        ('A'..).zip(lookup.bottlenecks(MOST_BOTTLENECKS))
    {
        let (place, closes, tally) =
            (words.cell(cell), words.limit(study.closing_time(cell)), lookup.describe(tally));
        note(format_args!(
            "Bottleneck {letter}: {place} closes at {closes}{margin}, and sets the deadline of {tally}."
        ));
    }
}

pub fn exits(lookup: &Lookup, heading: &str) {
    let mut used = lookup.by_exit();
    used.retain(|(_, tally)| tally.features > 0);
    used.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
    list(lookup, heading, used.iter().take(MOST_EXITS).map(|(exit, tally)| (exit.name(), *tally)));
    if let more @ 1.. = used.len().saturating_sub(MOST_EXITS) {
        note(format_args!("  and {more} more"));
    }
}

pub fn speeds(lookup: &Lookup, speeds: &LeastSpeeds) {
    list(lookup, "By the least speed that gets out:", lookup.by_least_speed(speeds).into_iter());
}

/// Those that have any features.
fn list<'n>(lookup: &Lookup, heading: &str, tallies: impl Iterator<Item = (&'n str, Tally)>) {
    let lines = Vec::from_iter(tallies.filter(|(_, tally)| tally.features > 0));
    if let Some(width) = lines.iter().map(|(name, _)| name.chars().count().min(40) + 2).max() {
        note(heading);
        lines.iter().for_each(|&(name, tally)| {
            note(format_args!("  {:width$}{}", format!("{name:.40}:"), lookup.describe(tally)))
        });
    }
}
