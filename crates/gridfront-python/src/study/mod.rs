//! The native half of `gridfront.Study` and `gridfront.onset`.

mod answer;
mod keywords;
mod lookup;
mod onset;

use std::collections::HashMap;
use std::path::PathBuf;

use gridfront_io::limit_threads;
use gridfront_study::{
    Area, Error, Frames, Ground, Loader, NamedLayer, Opening, Options, Place, Role, Scenario, Site,
    Vectors,
};
use pyo3::prelude::*;

pub use answer::Answer;
use keywords::{Given, Keywords};
pub use lookup::Lookup;
pub use onset::{Onset, from_files};

use crate::call::{answer, check_signals, value_error};
use crate::geometry::Placement;
use crate::results::{Meeting, meeting};

/// All the inputs of a study, read once.
#[pyclass(frozen)]
pub struct Question {
    /// For the features and the members that come later.
    loader: Loader,
    site: Site,
    options: Options,
    ground: Option<Ground>,
    /// When cells close, or else open.
    times: Option<NamedLayer>,
    from: Vec<Area>,
    to: Vec<Area>,
    keywords: Keywords,
}

/// Features that have been read.
#[pyclass(frozen)]
pub struct Features(Vectors);

/// A place that has been read.
#[pyclass(frozen)]
pub struct Start(Area);

#[pymethods]
impl Features {
    fn __len__(&self) -> usize {
        self.0.features.shapes.len()
    }
}

#[pymethods]
impl Question {
    #[new]
    fn new(py: Python, keywords: Keywords, given: HashMap<String, Given>) -> PyResult<Self> {
        let (mut loader, options, files) =
            (keywords.loader(given)?, keywords.options()?, keywords.ground()?);
        let (like, cell_size) = (keywords.one::<PathBuf>("like")?, keywords.one("cell_size")?);
        let (closes, opens) =
            (keywords.one::<PathBuf>("closes")?, keywords.one::<PathBuf>("opens")?);
        let places: [Vec<Place>; 2] = [keywords.all("from_")?, keywords.all("to")?];
        let frames = keywords.frames()?;
        let (site, ground, times, from, to) = answer(py, |warnings| {
            let first = closes.as_deref().or(opens.as_deref()).or(files.paths().next());
            if let Some(path) = like.as_deref().or(first.filter(|_| cell_size.is_some())) {
                loader.like(path, cell_size)?;
            }
            let times = closes
                .iter()
                .map(|path| (path, role(&options)))
                .chain(opens.iter().map(|path| (path, Role::Opens)))
                .next();
            let times = times.map(|(path, role)| loader.layer(path, role)).transpose()?;
            if let Some((path, options)) = &frames {
                Frames::open(&loader, path, options)?.set_grid(&mut loader)?;
            }
            let ground =
                (opens.is_none() && frames.is_none()).then(|| loader.ground(&files)).transpose()?;
            let [from, to] = places.map(|own| {
                own.iter().map(|place| loader.area(place)).collect::<Result<Vec<_>, _>>()
            });
            let (from, to) = (from?, to?);
            warnings.extend(loader.take_warnings());
            Ok((loader.grid()?, ground, times, from, to))
        })?;
        Ok(Self { loader, site, options, ground, times, from, to, keywords })
    }

    fn placement(&self) -> Placement {
        self.site.georef().into()
    }

    fn features(&self, py: Python, name: &str, given: Option<Given>) -> PyResult<Features> {
        self.read(py, name, given, |loader| loader.vectors(name)).map(Features)
    }

    /// Deadlines, or with no closing times, travel times. `member` stands for the closing times.
    fn answer(&self, py: Python, member: Option<Given>) -> PyResult<Answer> {
        limit_threads(self.options.threads);
        let ground = self
            .ground
            .clone()
            .ok_or_else(|| value_error("this study has no ground, only cells that open"))?;
        let read = |member| {
            self.read(py, "closes", Some(member), |loader| {
                loader.layer("closes", role(&self.options))
            })
        };
        match member.map(read).transpose()?.or_else(|| self.times.clone()) {
            Some(closes) => Answer::of_deadlines(py, self.scenario(ground, closes)),
            None => Answer::of_travel(py, self, ground),
        }
    }

    fn place(&self, py: Python, place: &str, given: Option<Given>) -> PyResult<Start> {
        let parsed: Place = place.parse().map_err(value_error)?;
        self.read(py, place, given, |loader| loader.area(&parsed)).map(Start)
    }

    fn meet(&self, py: Python) -> PyResult<Option<Meeting>> {
        let opens = self
            .times
            .clone()
            .filter(|_| self.ground.is_none())
            .ok_or_else(|| value_error("meet needs opens"))?;
        let moves = self.keywords.one("moves")?.unwrap_or_default();
        answer(py, |warnings| {
            let opening = Opening::new(&self.site, opens, &self.places(), moves, &self.options)?;
            warnings.extend_from_slice(opening.warnings());
            Ok(opening.meet()?.map(meeting))
        })
    }

    /// The first and the last frame of each run that joins the places.
    fn windows(&self, py: Python, below: f64) -> PyResult<Vec<[String; 2]>> {
        let (path, frames) =
            self.keywords.frames()?.ok_or_else(|| value_error("windows needs frames"))?;
        let moves = self.keywords.one("moves")?.unwrap_or_default();
        let (windows, _) = self.read(py, "frames", None, |loader| {
            Frames::open(loader, &path, &frames)?.windows(
                loader,
                (&self.places(), below),
                moves,
                &self.options,
                check_signals,
            )
        })?;
        Ok(windows
            .iter()
            .map(|window| [window.first, window.last].map(|own| own.to_string()))
            .collect())
    }
}

impl Question {
    fn places(&self) -> Vec<Area> {
        [&self.from[..], &self.to].concat()
    }

    fn scenario(&self, ground: Ground, closes: NamedLayer) -> Scenario {
        Scenario {
            site: self.site.clone(),
            ground,
            closes,
            exits: self.to.clone(),
            options: self.options.clone(),
        }
    }

    /// Each read has a loader of its own, so that threads do not wait for each other.
    fn read<T: Send>(
        &self,
        py: Python,
        name: &str,
        given: Option<Given>,
        read: impl FnOnce(&mut Loader) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        limit_threads(self.options.threads);
        let mut loader = self.loader.clone();
        given.into_iter().try_for_each(|given| given.provide(name, &mut loader))?;
        answer(py, |warnings| {
            let result = read(&mut loader);
            warnings.extend(loader.take_warnings());
            result
        })
    }
}

fn role(options: &Options) -> Role {
    if options.missing_is_wall { Role::ClosesOrWalls } else { Role::Closes }
}
