//! The small files that lie beside a raster or a Shapefile.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The file beside `path` with this extension, in lower or upper case.
pub(crate) fn find(path: &Path, extension: &str) -> Option<PathBuf> {
    [extension.to_owned(), extension.to_uppercase()]
        .map(|own| path.with_extension(own))
        .into_iter()
        .find(|own| own.is_file())
}

pub(crate) fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    encoding_rs_io::DecodeReaderBytes::new(File::open(path)?)
        .take(1 << 20)
        .read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).replace('\u{feff}', ""))
}
