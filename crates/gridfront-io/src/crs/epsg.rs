//! The built-in table of EPSG systems, which `build.rs` packs.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::sync::{Mutex, PoisonError};

use flate2::read::DeflateDecoder;

#[derive(Clone)]
pub(super) struct Definition {
    pub code: u16,
    pub proj: String,
    pub wkt: String,
}

/// The first definition that `fits`. A search unpacks much of the table, and every frame of a
/// stack asks again, so its result is kept under `key`.
pub(super) fn find(key: String, fits: impl Fn(&Definition) -> bool) -> Option<Definition> {
    static FOUND: Mutex<BTreeMap<String, Option<Definition>>> = Mutex::new(BTreeMap::new());
    let search = || {
        let packed = &include_bytes!(concat!(env!("OUT_DIR"), "/epsg.deflate"))[..];
        let lines = BufReader::new(DeflateDecoder::new(packed)).lines().map_while(Result::ok);
        let definition = |line: String| {
            let (code, rest) = line.split_once('\t')?;
            let (proj, wkt) = rest.split_once('\t')?;
            Some(Definition { code: code.parse().ok()?, proj: proj.into(), wkt: wkt.into() })
        };
        lines.filter_map(definition).find(fits)
    };
    FOUND.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(search).clone()
}
