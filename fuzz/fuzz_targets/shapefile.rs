//! A `.shp`, its `.dbf` and its `.shx`, with four bars between them.

#![no_main]

use gridfront_fuzz::file;
use gridfront_io::vector::{Features, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridfront_fuzz::allow_panics_in_dependencies();
    let (mut rest, mut paths) = (bytes, Vec::new());
    for name in ["a.shp", "a.dbf", "a.shx"] {
        let end = rest.windows(4).position(|four| four == b"||||").unwrap_or(rest.len());
        paths.push(file(name, &rest[..end]));
        if end == 0 {
            std::fs::remove_file(&paths[paths.len() - 1]).unwrap();
        }
        rest = rest.get(end + 4..).unwrap_or_default();
    }
    Features::read(&paths[0], &Options::default())
        .into_iter()
        .for_each(gridfront_fuzz::use_features);
});
