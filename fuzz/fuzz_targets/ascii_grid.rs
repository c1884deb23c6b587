//! ESRI ASCII grids.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !matches!(bytes, [b'I', b'I', ..] | [b'M', b'M', ..]) {
        gridfront_fuzz::read_raster(bytes);
    }
});
