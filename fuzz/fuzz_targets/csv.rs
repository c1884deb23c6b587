//! Tables: their encoding, delimiter, header, columns and well-known text.

#![no_main]

use gridfront_io::vector::{Features, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridfront_fuzz::allow_panics_in_dependencies();
    let mut options = Options::default();
    options.columns.extend("a,b".parse().ok().filter(|_| bytes.len() % 2 == 1));
    Features::from_csv(bytes, &options).into_iter().for_each(gridfront_fuzz::use_features);
});
