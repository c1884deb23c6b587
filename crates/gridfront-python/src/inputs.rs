//! Arguments, borrowed from Python as the model's types.

use gridfront::{Cell, Error, Exits, Front, Hazard, Layer, Mask, Moves, Size, Spacing, Terrain};
use gridfront_io::crs::Crs;
use gridfront_io::raster::Georef;
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::call::{Watcher, value_error};

/// Indices into the grid, row by row.
pub type Cells<'py> = PyReadonlyArray1<'py, isize>;

/// A C-contiguous grid.
#[derive(FromPyObject)]
pub enum Numbers<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
}

impl Numbers<'_> {
    pub fn layer(&self) -> PyResult<Layer<'_>> {
        let size = |shape: &[usize]| Size::new(shape[0], shape[1]).map_err(value_error);
        match self {
            Self::Single(array) => Layer::from_f32(size(array.shape())?, array.as_slice()?),
            Self::Double(array) => Layer::from_f64(size(array.shape())?, array.as_slice()?),
        }
        .map_err(value_error)
    }

    pub fn closing_times(&self, py: Python) -> PyResult<Layer<'_>> {
        let layer = self.layer()?;
        if py.detach(|| Front::placeholders(&layer)) > 0 {
            let warning = c"closes has times too large to be meant, which are read as never closing (or if negative, as always closed)";
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), warning, 1)?;
        }
        Ok(layer)
    }
}

#[derive(FromPyObject)]
pub enum Pace<'py> {
    Varied(Numbers<'py>),
    Even(f64),
}

/// A [`Pace`] that can be used without the GIL.
pub enum PaceView<'a> {
    Varied(Layer<'a>),
    Even(f64),
}

impl Pace<'_> {
    pub fn view(&self) -> PyResult<PaceView<'_>> {
        match self {
            Self::Varied(numbers) => numbers.layer().map(PaceView::Varied),
            Self::Even(pace) => Ok(PaceView::Even(*pace)),
        }
    }
}

impl<'a> PaceView<'a> {
    pub fn over(self, terrain: Terrain<'a>) -> Result<Terrain<'a>, Error> {
        match self {
            Self::Varied(layer) => terrain.with_paces(layer),
            Self::Even(pace) => terrain.with_pace(pace),
        }
    }
}

/// The grid and the steps on it.
pub struct Geometry {
    size: Size,
    spacing: Spacing,
    moves: Moves,
}

/// The class of that name in `_geometry.py`.
#[derive(FromPyObject)]
struct Fields {
    shape: (usize, usize),
    cell_size: (f64, f64),
    first_latitude: Option<f64>,
    moves: String,
}

impl FromPyObject<'_, '_> for Geometry {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let Fields { shape, cell_size: (height, width), first_latitude, moves } =
            object.extract()?;
        let size = Size::new(shape.0, shape.1).map_err(value_error)?;
        let top = first_latitude.unwrap_or_default() - height / 2.0;
        let mut georef = Georef::new(size, (0.0, top), (width, height)).map_err(value_error)?;
        georef.crs = first_latitude.map(|_| Crs::lonlat());
        let spacing = georef.spacing().map_err(value_error)?;
        Ok(Self { size, spacing, moves: moves.parse().map_err(value_error)? })
    }
}

impl Geometry {
    pub fn terrain(self, watcher: Watcher<'_>) -> Result<Terrain<'_>, Error> {
        Terrain::open(self.size)
            .with_moves(self.moves)
            .with_watcher(watcher)
            .with_spacing(self.spacing)
    }
}

pub fn cells(size: Size, indices: &[isize]) -> impl Iterator<Item = Cell> {
    indices.iter().map(move |&at| Cell::new(at as usize / size.cols(), at as usize % size.cols()))
}

pub fn mask(size: Size, indices: &[isize]) -> Result<Mask, Error> {
    Mask::from_cells(size, cells(size, indices))
}

pub fn hazard<'a>(
    terrain: Terrain<'a>,
    closes: Layer<'a>,
    exits: &[isize],
    margin: f64,
) -> Result<Hazard<'a>, Error> {
    let exits = Exits::Cells(mask(terrain.size(), exits)?);
    Hazard::new(terrain, Front::timed(closes), exits)?.with_margin(margin)
}
