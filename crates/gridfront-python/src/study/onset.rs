//! Closing times, from files or from frames that Python hands over one at a time.

use std::collections::HashMap;
use std::path::PathBuf;

use gridfront::Size;
use gridfront_io::raster::Georef;
use gridfront_study::{Error, Frames, Site, Time, When, perimeters};
use pyo3::prelude::*;

use super::keywords::{Given, Keywords};
use crate::call::{answer, check_signals, value_error};
use crate::geometry::Placement;
use crate::inputs::Numbers;
use crate::results::{Times, to_array};

#[pyfunction(name = "onset")]
pub fn from_files<'py>(
    py: Python<'py>,
    keywords: Keywords,
    given: HashMap<String, Given>,
) -> PyResult<(Times<'py>, Option<String>, Placement)> {
    let (mut loader, frames, above) =
        (keywords.loader(given)?, keywords.frames()?, keywords.one("above")?);
    let (like, cell_size) = (keywords.one::<PathBuf>("like")?, keywords.one("cell_size")?);
    let (lines, column) =
        (keywords.one::<PathBuf>("perimeters")?, keywords.one::<String>("time_field")?);
    let (times, is_hit) = (keywords.all("times")?, keywords.is("missing", ["below", "hit"])?);
    let (closings, site) = answer(py, |warnings| {
        let frames =
            frames.map(|(path, options)| Frames::open(&loader, &path, &options)).transpose()?;
        let first = frames.as_ref().map(|frames| frames.files()[0].to_owned());
        like.clone()
            .or(first.filter(|_| cell_size.is_some()))
            .map(|path| loader.like(path, cell_size))
            .transpose()?;
        let closings = match frames.zip(above) {
            Some((frames, above)) => frames.onset(&mut loader, (above, is_hit), check_signals)?,
            None => {
                let lines = loader.vectors(lines.unwrap_or_default())?;
                like.map_or_else(|| loader.around(&lines, cell_size), |_| Ok(()))?;
                perimeters(
                    &loader.site()?,
                    &lines,
                    column.as_deref().map_or(When::Given(&times), When::Column),
                )?
            }
        };
        let site = closings.timed(&loader.site()?);
        warnings.extend(loader.take_warnings().into_iter().chain(closings.warnings));
        Ok((closings.times, site))
    })?;
    let unit = site.time_unit().map(|unit| unit.to_string());
    Ok((to_array(py, closings.into_grid())?, unit, site.georef().into()))
}

#[pyclass]
pub struct Onset {
    onset: gridfront::Onset,
    /// In the unit of the result.
    #[pyo3(get)]
    times: Vec<f64>,
}

#[pymethods]
impl Onset {
    #[new]
    fn new(py: Python, shape: (usize, usize), above: f64, keywords: Keywords) -> PyResult<Self> {
        let (times, unit): (Vec<Time>, _) = (keywords.all("times")?, keywords.one("time_unit")?);
        let is_hit = keywords.is("missing", ["below", "hit"])?;
        let size = Size::new(shape.0, shape.1).map_err(value_error)?;
        let site = Site::new(
            "frames",
            Georef::new(size, (0.0, 0.0), (1.0, 1.0)).map_err(value_error)?,
            unit,
        );
        answer(py, |_| {
            let times =
                times.into_iter().map(|time| site.time(time)).collect::<Result<_, Error>>()?;
            Ok(Self {
                onset: gridfront::Onset::new(size, above)?.with_missing_as_hit(is_hit),
                times,
            })
        })
    }

    fn add(&mut self, py: Python, time: f64, frame: Numbers) -> PyResult<()> {
        let frame = frame.layer()?;
        answer(py, |_| Ok(self.onset.add(time, &frame)?))
    }

    /// NaN is never.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Times<'py>> {
        to_array(
            py,
            self.onset
                .clone()
                .into_times()
                .map(|time| if time.is_finite() { time } else { f64::NAN }),
        )
    }
}
