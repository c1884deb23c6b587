"""xarray's labels: which dimensions are the grid, how large its cells are, and what is missing."""

import sys
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from xarray import DataArray

NORTHWARD = {"y", "lat", "latitude", "northing"}
EASTWARD = {"x", "lon", "longitude", "easting"}


def is_labelled(value: object) -> bool:
    # With xarray not imported, nothing can be a DataArray.
    return "xarray" in sys.modules and isinstance(value, sys.modules["xarray"].DataArray)


class Labels:
    """The dimensions and coordinates of all the DataArrays of a call, which must agree."""

    def __init__(self, arrays: Mapping[str, "DataArray"]) -> None:
        import xarray

        (self.name, self.first), *others = arrays.items()
        self.grid = _grid_dims(self.first)
        for name, other in others:
            if not set(self.grid) <= set(other.dims):
                raise ValueError(f"{name} lacks the dimensions {self.grid} of {self.name}")
        try:
            xarray.align(*arrays.values(), join="exact", copy=False)
        except ValueError as error:
            raise ValueError(f"{' and '.join(arrays)} differ in coordinates: {error}") from None
        self.given_order = list(dict.fromkeys(dim for one in arrays.values() for dim in one.dims))
        self.dims = [dim for dim in self.given_order if dim not in self.grid] + list(self.grid)
        self.coords = {
            name: coord.variable
            for one in reversed([*arrays.values()])
            for name, coord in one.coords.items()
        }

    def strip(self, array: "DataArray") -> Any:
        """Its values, with the grid last, and a length of 1 for each dimension that it lacks."""
        variable: Any = _decoded(array).variable
        return variable.set_dims(self.dims).data

    def put_on(self, values: Any, name: str) -> "DataArray":
        import xarray

        if values.ndim != len(self.dims):
            raise ValueError(f"{self.name} is a DataArray, so any stack beside it must be one too")
        result = xarray.DataArray(values, self.coords, self.dims, name).transpose(*self.given_order)
        if system := self._system_name():
            result.encoding["grid_mapping"] = system
        return result

    def cell_size(self) -> tuple[tuple[float, float], float | None]:
        """As `Geometry` has it, with the first latitude."""
        height, width = (self._step(dim) for dim in self.grid)
        if height is None or width is None:
            # A single row or column has no step of its own.
            height = width = height or width or 1.0
        if not self._is_in_degrees():
            return (abs(height), abs(width)), None
        if str(self.grid[0]).lower() in EASTWARD:
            raise ValueError(f"{self.name} must have latitude before longitude; transpose it")
        return (height, abs(width)), float(self.coords[self.grid[0]][0])

    def _step(self, dim: Hashable) -> float | None:
        values = self.coords[dim].values if dim in self.coords else np.empty(0)
        if values.dtype.kind not in "fiu" or len(values) < 2:
            return None
        even, step = np.linspace(float(values[0]), float(values[-1]), len(values), retstep=True)
        rounding = max(0.01 * abs(step), 2 * float(np.spacing(np.abs(values).max())))
        if step == 0 or not (np.abs(values - even) <= rounding).all():
            raise ValueError(f"{self.name} is not evenly spaced along {dim!r}; give cell_size")
        return float(step)

    def _system_name(self) -> str | None:
        named = self.first.encoding.get("grid_mapping", self.first.attrs.get("grid_mapping"))
        return next((name for name in (named, "spatial_ref") if name in self.coords), None)

    def _is_in_degrees(self) -> bool:
        if not all(dim in self.coords for dim in self.grid):
            return False
        if system := self._system_name():
            if kind := self.coords[system].attrs.get("grid_mapping_name"):
                return bool(kind == "latitude_longitude")
        return all(
            str(dim).lower() in ("lat", "latitude", "lon", "longitude")
            or str(self.coords[dim].attrs.get("units")).startswith("degree")
            for dim in self.grid
        )


def _grid_dims(array: "DataArray") -> tuple[Hashable, ...]:
    """Those that are named like axes, or else the last two."""
    named = tuple(dim for dim in array.dims if str(dim).lower() in NORTHWARD | EASTWARD)
    return named if len(named) == 2 else array.dims[-2:]


def _decoded(array: "DataArray") -> "DataArray":
    """By default, rioxarray leaves the nodata value and any scale in the attributes."""
    if array.dtype.kind not in "fiu":
        return array
    attrs = array.attrs
    marks = [attrs[key] for key in ("_FillValue", "missing_value", "nodata") if key in attrs]
    for nodata in np.hstack([[], *(mark for mark in marks if mark is not None)]).tolist():
        if not np.isnan(nodata):
            array = array.where(array != nodata)
    scale, offset = attrs.get("scale_factor", 1), attrs.get("add_offset", 0)
    return array if (scale, offset) == (1, 0) else array * float(scale) + float(offset)
