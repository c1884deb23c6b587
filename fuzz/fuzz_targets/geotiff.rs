//! GeoTIFF, with its geo keys.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gridfront_fuzz::allow_panics_in_dependencies();
    gridfront_fuzz::read_raster(bytes);
});
