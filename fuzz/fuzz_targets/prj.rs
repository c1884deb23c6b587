//! `.prj` files, and transformations with what they describe.

#![no_main]

use gridfront_io::crs::{Crs, Transformer};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(crs) = Crs::from_prj(text) else { return };
    let _ = crs.to_string();
    for (from, to) in [(&crs, &Crs::lonlat()), (&Crs::lonlat(), &crs)] {
        let Some(transformer) = Transformer::between(from, to) else { return };
        for point in [(0.0, 0.0), (-105.0, 39.0), (180.0, 90.0), (5e5, 4.4e6), (1e300, -1e300)] {
            assert!(transformer.apply(point).is_none_or(|(x, y)| x.is_finite() && y.is_finite()));
        }
    }
});
