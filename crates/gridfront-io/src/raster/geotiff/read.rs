use std::ops::Range;
use std::path::Path;

use gridfront::Layer;
use tiff_reader::{Ifd, TiffError, TiffFile};

use super::blocks::Blocks;
use super::samples::SampleType;
use super::{GDAL_METADATA, GDAL_NODATA, SUBFILE_TYPE, placement, text};
use crate::raster::{Options, Raster};
use crate::{Error, parallel, sidecar};

/// About this many cells are decoded at a time, so that no second copy of the raster is held.
const BATCH: usize = 1 << 20;

pub(super) fn damaged(error: TiffError) -> Error {
    Error::Invalid(format!(
        "it is damaged or cut short, or not a kind of TIFF that gridfront reads: {error}"
    ))
}

pub(in crate::raster) fn read(path: &Path, options: &Options) -> Result<Raster, Error> {
    let file = TiffFile::open(path).map_err(damaged)?;
    let image = file.ifd(0).map_err(damaged)?;
    let size = options.size(image.height() as usize, image.width() as usize)?;
    let bands = usize::from(image.samples_per_pixel());
    let band = if bands == 1 { 0 } else { options.band.get() - 1 };
    if band >= bands {
        return Err(Error::Invalid(format!(
            "it has {bands} bands, so --band {} is none of them",
            options.band
        )));
    }

    let georef = placement::georef(path, image, size)?;
    let sample = SampleType::of(image)?;
    let length = path.metadata()?.len();
    let blocks = Blocks::of(image, size, band, length)?;
    let (nodata, (scale, offset)) = (nodata(image)?, scale_and_offset(image, band)?);
    let pages = file.ifds().iter().filter(|other| kind(other) == 0).count();
    let more_pages = (pages > 1).then(|| format!("reading the first of its {pages} images"));
    let is_nodata = sample.matcher(nodata.unwrap_or(f64::NAN));
    // GDAL keeps a mask of the valid cells as a further image, of this type.
    let mask = file.ifds().iter().find(|other| kind(other) == 4);
    mask.map(|mask| Blocks::of(mask, size, 0, length)).transpose()?;

    let narrow = sample.fits_f32 && (scale, offset) == (1.0, 0.0);
    let step = (BATCH / size.cols()).max(1).next_multiple_of(blocks.rows);
    let decode = |rows: &Range<usize>| {
        let window = |image, band| {
            file.read_band_window_bytes_from_ifd(
                image,
                band,
                rows.start,
                0,
                rows.len(),
                size.cols(),
            )
            .map_err(damaged)
        };
        let mut batch = Vec::new();
        (sample.decode)(&window(image, band)?, &mut batch);
        batch.iter_mut().for_each(|value| {
            *value = if is_nodata(*value) { f64::NAN } else { *value * scale + offset }
        });
        if nodata.is_some() {
            blocks.blank_absent(&mut batch, size, rows.clone());
        }
        if let Some(mask) = mask {
            batch
                .iter_mut()
                .zip(window(mask, 0)?)
                .filter(|(_, valid)| *valid == 0)
                .for_each(|(value, _)| *value = f64::NAN);
        }
        Ok::<_, Error>(batch)
    };
    let (mut singles, mut doubles) = (Vec::new(), Vec::new());
    if narrow {
        singles.try_reserve_exact(size.count())
    } else {
        doubles.try_reserve_exact(size.count())
    }
    .map_err(|_| Error::Invalid(format!("there is not enough memory for its {size}")))?;
    let batches = (0..size.rows()).step_by(step).map(|first| first..size.rows().min(first + step));
    parallel::in_order(&batches.collect::<Vec<_>>(), decode, |batch| {
        batch.map(|batch| match narrow {
            true => singles.extend(batch.iter().map(|&value| value as f32)),
            false => doubles.extend(batch),
        })
    })?;

    let values =
        if narrow { Layer::from_f32(size, singles) } else { Layer::from_f64(size, doubles) };
    Ok(Raster {
        georef,
        values: values.map_err(|error| Error::Invalid(format!("it is damaged: {error}")))?,
        nodata: nodata.map(|nodata| nodata * scale + offset),
        bands,
        format: format!("GeoTIFF, {}", sample.name),
        warnings: more_pages.into_iter().chain(unread_sidecars(path)).collect(),
    })
}

/// 0 for an image in its own right, as against an overview or a mask.
fn kind(image: &Ifd) -> u32 {
    image.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()).unwrap_or(0)
}

fn number(text: &str, what: &str) -> Result<f64, Error> {
    let text = text.trim_matches(|letter: char| letter == '\0' || letter.is_whitespace());
    let parsed = text.replace(',', ".").parse();
    parsed.map_err(|_| {
        Error::Invalid(format!(
            "its {what}, `{}`, is not a number; gdal_edit sets another",
            text.escape_debug()
        ))
    })
}

fn nodata(image: &Ifd) -> Result<Option<f64>, Error> {
    text(image, GDAL_NODATA)
        .filter(|text| !text.trim().is_empty())
        .map(|text| number(text, "nodata value"))
        .transpose()
}

/// GDAL writes them as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
fn scale_and_offset(image: &Ifd, band: usize) -> Result<(f64, f64), Error> {
    let item = |role: &str| {
        let attributes = [format!(r#"role="{role}""#), format!(r#"sample="{band}""#)];
        let mut items =
            text(image, GDAL_METADATA)?.split("<Item").filter_map(|item| item.split_once('>'));
        let (_, rest) =
            items.find(|(tag, _)| attributes.iter().all(|attribute| tag.contains(attribute)))?;
        Some(number(rest.split('<').next()?, role))
    };
    Ok((item("scale").transpose()?.unwrap_or(1.0), item("offset").transpose()?.unwrap_or(0.0)))
}

/// GDAL lets files beside a raster override what it says of itself.
fn unread_sidecars(path: &Path) -> Vec<String> {
    let (notes, mask) = (path.with_added_extension("aux.xml"), path.with_added_extension("msk"));
    let overrides = |text: String| {
        ["<NoDataValue", "<Scale", "<Offset", "<GeoTransform", "<SRS"]
            .iter()
            .any(|tag| text.contains(tag))
    };
    let unread = [
        sidecar::read(&notes).is_ok_and(overrides).then_some(notes),
        mask.is_file().then_some(mask),
    ];
    let warning = |path: std::path::PathBuf| {
        format!(
            "{} changes how GDAL reads it, and is not read here; gdal_translate folds it in",
            path.display()
        )
    };
    unread.into_iter().flatten().map(warning).collect()
}
