//! How stored samples become values: which of them are missing, and their scale and offset.

use crate::Error;

/// As far as a file gives it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Packing {
    pub nodata: Option<f64>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
}

impl Packing {
    /// With what it lacks taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            nodata: self.nodata.or(other.nodata),
            scale: self.scale.or(other.scale),
            offset: self.offset.or(other.offset),
        }
    }

    pub fn rescales(self) -> bool {
        (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0)) != (1.0, 0.0)
    }

    pub fn rescale(self, sample: f64) -> f64 {
        sample * self.scale.unwrap_or(1.0) + self.offset.unwrap_or(0.0)
    }

    /// Rounds the value of a whole sample to the decimals of the scale and the offset, if those have
    /// few. Otherwise 30 times 0.01 in 32 bits would be below a threshold of 0.3.
    pub fn rounding(self) -> impl Fn(f64) -> f64 {
        let is_whole_at = |power: f64, number: f64| {
            let decimal = (number * power).round() / power;
            number == decimal || number == f64::from(decimal as f32)
        };
        let fits = |&power: &f64| {
            self.scale.into_iter().chain(self.offset).all(|number| is_whole_at(power, number))
        };
        let power = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6].into_iter().find(fits);
        move |value| power.map_or(value, |power| (value * power).round() / power)
    }

    /// Turns samples into values, with NaN for the missing ones.
    ///
    /// The nodata value is written as text, and samples that are not `whole` may have passed
    /// through 32 bits, so the two need only agree that far. The largest 32-bit float is a usual
    /// choice, and is often written with five or six digits.
    pub fn unpack(self, samples: &mut [f64], whole: bool) {
        let nodata = self.nodata.unwrap_or(f64::NAN);
        let tolerance = match nodata.abs() {
            size if whole || size.is_infinite() => 0.0,
            size @ 1e38.. => size * 1e-4,
            size => size * f64::from(f32::EPSILON),
        };
        let rounding = self.rescales().then(|| self.rounding());
        for sample in samples {
            let is_missing = *sample == nodata || (*sample - nodata).abs() <= tolerance;
            *sample = match &rounding {
                _ if is_missing => f64::NAN,
                Some(round) if sample.fract() == 0.0 => round(self.rescale(*sample)),
                _ => self.rescale(*sample),
            };
        }
    }
}

/// With a decimal point or comma. The usual words for "missing" are NaN, and so are those that
/// Windows' C library prints for it.
pub(super) fn parse_number(word: &str) -> Option<f64> {
    let special = || {
        let word = word.to_ascii_lowercase().replace(',', ".");
        match word.trim_start_matches(['-', '+']).trim_end_matches('0') {
            "null" | "na" | "*" | "1.#qnan" | "1.#snan" | "1.#ind" | "nan(ind)" | "nan(snan)" => {
                Some(f64::NAN)
            }
            "1.#inf" if word.starts_with('-') => Some(f64::NEG_INFINITY),
            "1.#inf" => Some(f64::INFINITY),
            _ => None,
        }
    };
    word.parse().ok().or_else(|| word.replacen(',', ".", 1).parse().ok()).or_else(special)
}

/// A number among a file's metadata. `what` names it for the message.
pub(super) fn setting(text: &str, what: &str) -> Result<f64, Error> {
    let text = text.trim_matches(|letter: char| letter == '\0' || letter.is_whitespace());
    parse_number(text).ok_or_else(|| {
        Error::Invalid(format!(
            "its {what}, `{:.40}`, is not a number; gdal_edit sets another",
            text.escape_debug().to_string()
        ))
    })
}
