use std::ops::Range;
use std::path::Path;

use gridfront::{Layer, Size};
use tiff_reader::{Ifd, TiffError, TiffFile};

use super::samples::SampleType;
use super::{GDAL_METADATA, GDAL_NODATA, SUBFILE_TYPE, placement, text};
use crate::raster::{Options, Raster};
use crate::{Error, parallel, sidecar};

/// About this many cells are decoded at a time, so that no second copy of the raster is held.
const BATCH: usize = 1 << 20;

/// None, LZW, JPEG, Deflate under both its numbers, PackBits, LERC and ZSTD.
const COMPRESSIONS: [u16; 8] = [1, 5, 7, 8, 32946, 32773, 34887, 50000];

pub(super) fn damaged(error: TiffError) -> Error {
    Error::Invalid(format!(
        "it is damaged or cut short, or not a kind of TIFF that gridfront reads: {error}"
    ))
}

pub(in crate::raster) fn read(path: &Path, options: &Options) -> Result<Raster, Error> {
    let file = TiffFile::open(path).map_err(damaged)?;
    let image = file.ifd(0).map_err(damaged)?;
    let size = options.size(image.height() as usize, image.width() as usize)?;
    if !COMPRESSIONS.contains(&image.compression()) {
        let name = [(34925, "LZMA"), (50001, "WebP"), (3, "CCITT"), (4, "CCITT")]
            .into_iter()
            .find(|known| known.0 == image.compression());
        let name =
            name.map_or(format!("number {}", image.compression()), |(_, name)| name.to_owned());
        return Err(Error::Invalid(format!(
            "its compression, {name}, is not handled; convert it with `gdal_translate -co COMPRESS=DEFLATE`"
        )));
    }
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
    let blocks = Blocks::of(image, size, band, path.metadata()?.len())?;
    let (nodata, (scale, offset)) = (nodata(image)?, scale_and_offset(image, band)?);
    let is_nodata = sample.matcher(nodata.unwrap_or(f64::NAN));
    // GDAL keeps a mask of the valid cells as a further image, of this type.
    let mask = file
        .ifds()
        .iter()
        .find(|other| other.tag(SUBFILE_TYPE).and_then(|tag| tag.value.as_u32()) == Some(4));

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
        warnings: unread_sidecars(path),
    })
}

/// The strips or tiles of one band.
struct Blocks {
    rows: usize,
    cols: usize,
    /// Row by row, which of them a sparse file leaves out.
    absent: Vec<bool>,
}

impl Blocks {
    fn of(image: &Ifd, size: Size, band: usize, file_length: u64) -> Result<Self, Error> {
        let (rows, cols, offsets, lengths) = match image.tile_height().zip(image.tile_width()) {
            Some((rows, cols)) => {
                (rows as usize, cols as usize, image.tile_offsets(), image.tile_byte_counts())
            }
            None => (
                size.rows().min(image.rows_per_strip() as usize),
                size.cols(),
                image.strip_offsets(),
                image.strip_byte_counts(),
            ),
        };
        let spans: Vec<_> =
            offsets.into_iter().flatten().zip(lengths.into_iter().flatten()).collect();
        let end =
            spans.iter().map(|&(offset, length)| offset.saturating_add(length)).max().unwrap_or(0);
        if end > file_length {
            return Err(Error::Invalid(format!(
                "it is cut short: its data runs to byte {end}, but it has only {file_length}; copy it again"
            )));
        }
        let (rows, cols) = (rows.max(1), cols.max(1));
        let count = size.rows().div_ceil(rows) * size.cols().div_ceil(cols);
        let first = if image.planar_configuration() == 2 { band * count } else { 0 };
        let too_few = || {
            Error::Invalid(format!(
                "it is damaged: its header promises {size}, but it has only {} blocks",
                spans.len()
            ))
        };
        let absent = spans
            .get(first..first + count)
            .ok_or_else(too_few)?
            .iter()
            .map(|&(offset, length)| offset == 0 || length == 0);
        Ok(Self { rows, cols, absent: absent.collect() })
    }

    /// The decoder gives zeros for an absent block, where GDAL means nodata.
    fn blank_absent(&self, batch: &mut [f64], size: Size, rows: Range<usize>) {
        let across = size.cols().div_ceil(self.cols);
        for (row, values) in rows.zip(batch.chunks_mut(size.cols())) {
            let blocks = values.chunks_mut(self.cols).zip(&self.absent[row / self.rows * across..]);
            blocks.filter(|(_, absent)| **absent).for_each(|(values, _)| values.fill(f64::NAN));
        }
    }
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
