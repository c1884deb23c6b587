//! A pattern, and then the name of a frame, or the date of a perimeter, on each line.

#![no_main]

use gridfront_io::frames::{Moment, moments};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (pattern, names) = text.split_once('\n').unwrap_or_default();
    let names: Vec<_> = names.lines().filter(|name| name.len() < 256).map(String::from).collect();
    let dates = Moment::of_dates(&Vec::from_iter(names.iter().map(String::as_str)));
    assert!(dates.into_iter().flatten().all(|date| date.time() >= 0.0));
    let Ok(found) = moments(&names, pattern.parse().ok().as_ref()) else { return };
    assert_eq!(found.len(), names.len());
    for (at, moment) in found.iter().enumerate() {
        assert!(moment.time().is_finite());
        assert!(
            found[..at]
                .iter()
                .all(|other| other.time() != moment.time()
                    && other.to_string() != moment.to_string())
        );
    }
});
