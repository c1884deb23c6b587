//! Where a TIFF is: by its geo tags, or by a world file beside it.

use std::path::Path;

use gridfront::Size;
use tiff_reader::Ifd;

use super::{
    KEY_DIRECTORY, KEY_DOUBLES, KEY_TEXT, PIXEL_SCALE, TIE_POINTS, TRANSFORMATION, doubles, text,
};
use crate::crs::GeoKeys;
use crate::raster::Georef;
use crate::{Error, sidecar};

pub(super) fn georef(path: &Path, image: &Ifd, size: Size) -> Result<Georef, Error> {
    let directory =
        image.tag(KEY_DIRECTORY).and_then(|tag| tag.value.as_u16_slice()).unwrap_or_default();
    let keys = GeoKeys::from_tags(
        directory,
        &doubles(image, KEY_DOUBLES),
        text(image, KEY_TEXT).unwrap_or_default(),
    );
    let warp = |cause: &str| {
        Error::Invalid(format!("{cause}; gdalwarp resamples it to a grid with north up"))
    };

    if keys.has_odd_angles() {
        return Err(Error::Invalid(
            "its angles are not in degrees; `gdalwarp -t_srs EPSG:4326` converts them".to_owned(),
        ));
    }

    // x = a col + b row + c, and y = d col + e row + f.
    let tags = [PIXEL_SCALE, TIE_POINTS, TRANSFORMATION].map(|tag| doubles(image, tag));
    let ([a, b, c, d, e, f], from_centre) = match tags.each_ref().map(Vec::as_slice) {
        [&[width, height, ..], &[col, row, _, x, y, ..], _] => {
            // By the standard a negative height runs south to north, but GDAL takes it for a slip.
            let height = height.abs();
            ([width, 0.0, x - col * width, 0.0, -height, y + row * height], keys.pixel_is_point())
        }
        [_, _, &[a, b, _, c, d, e, _, f, ..]] => ([a, b, c, d, e, f], keys.pixel_is_point()),
        [_, [_, ..], _] => return Err(warp("it is placed by control points")),
        _ => match world_file(path)? {
            Some([a, d, b, e, c, f]) => ([a, b, c, d, e, f], true),
            None => return Ok(Georef::unplaced(size)),
        },
    };
    if (b * size.rows() as f64).abs() > 1e-3 * a.abs()
        || (d * size.cols() as f64).abs() > 1e-3 * e.abs()
    {
        return Err(warp("its grid is rotated"));
    }
    let origin = if from_centre { (c - a / 2.0, f - e / 2.0) } else { (c, f) };
    Ok(Georef { crs: keys.crs(), ..Georef::new(size, origin, (a, e))? })
}

fn world_file(path: &Path) -> Result<Option<[f64; 6]>, Error> {
    let Some(path) =
        ["tfw", "tifw", "wld"].iter().find_map(|extension| sidecar::find(path, extension))
    else {
        return Ok(None);
    };
    let numbers: Option<Vec<f64>> = sidecar::read(&path)?
        .split_whitespace()
        .map(|word| word.replace(',', ".").parse().ok())
        .collect();
    let six = numbers.and_then(|numbers| numbers.try_into().ok());
    six.map(Some).ok_or_else(|| {
        Error::Invalid(format!("its world file {} is not six numbers", path.display()))
    })
}
