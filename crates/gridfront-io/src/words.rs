//! Numbers in sentences.

use std::fmt;

/// A number as people read it: up to six decimals, and none that are zero.
///
/// ```
/// use gridfront_io::Decimal;
///
/// assert_eq!(Decimal(2.899_999_999_441).to_string(), "2.9");
/// assert_eq!(format!("{:.1}", Decimal(255.079)), "255.1");
/// assert_eq!(Decimal(3e-9).to_string(), "3e-9");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Decimal(pub f64);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(value) = *self;
        if value.fract() == 0.0 && value.abs() < 1e15 {
            return write!(f, "{}", value as i64);
        }
        let rounded = format!("{value:.*}", f.precision().unwrap_or(6).max(1));
        match rounded.trim_end_matches('0').trim_end_matches('.') {
            short if !matches!(short, "0" | "-0") && value.abs() < 1e15 => f.write_str(short),
            _ => f.write_str(&format!("{value:.2e}").replace(".00e", "e")),
        }
    }
}

/// `1 row`, `2 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
