//! GeoJSON.

#![no_main]

use gridfront_io::vector::{Features, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridfront_fuzz::allow_panics_in_dependencies();
    let mut options = Options::default();
    options.system = "raster".parse().ok();
    Features::from_geojson(bytes, &options).into_iter().for_each(gridfront_fuzz::use_features);
});
