//! Text in whatever encoding it was saved in.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::Error;

/// How letters are stored as bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// Parses a name such as `windows-1252` or `euc-kr`, or the number of a code page.
impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_ascii_lowercase();
        let number = name.trim_start_matches("ansi ").trim_start_matches("cp").parse().ok();
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
            .or_else(|| codepage::to_encoding_no_replacement(number?))
            .map(Self)
            .ok_or("expected a name such as windows-1252, euc-kr or shift_jis")
    }
}

impl Encoding {
    /// UTF-8 if `bytes` are that, or else `given`, or else a guess, which is added to `warnings`.
    pub(super) fn of(bytes: &[u8], given: Option<Self>, warnings: &mut Vec<String>) -> Self {
        if str::from_utf8(bytes).is_ok() {
            return Self(UTF_8);
        }
        given.unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let first = encoding_rs::Encoding::ascii_valid_up_to(bytes).saturating_sub(64);
            let sample = &bytes[first..bytes.len().min(first + (1 << 20))];
            detector.feed(sample, first + sample.len() == bytes.len());
            let guess = detector.guess(None, Utf8Detection::Deny);
            warnings.push(format!(
                "its text is not Unicode, and is read as {}; --encoding names another",
                guess.name()
            ));
            Self(guess)
        })
    }
}

/// The text of a whole file.
pub(super) fn decode<'b>(
    bytes: &'b [u8],
    given: Option<Encoding>,
    warnings: &mut Vec<String>,
) -> Result<Cow<'b, str>, Error> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (Encoding::of(bytes, given, warnings).0, 0),
    });
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    text.filter(|text| !text.contains('\0')).ok_or_else(|| {
        Error::Invalid(format!("it is not text in {}; --encoding names another", encoding.name()))
    })
}
