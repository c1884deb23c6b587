"""Rasters that know where they are: DataArrays on their way in, and results on their way out."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gridfront._axes import EASTWARD, NORTHWARD, Axes, grid_dims
from gridfront._geometry import Layout, Placement
from gridfront._labels import decoded

if TYPE_CHECKING:
    from xarray import DataArray


class Map(np.ndarray[Any, np.dtype[np.float64]]):
    """A NumPy array from `Study` or `onset`. It keeps its place, also when copied or pickled."""

    placement: Placement | None = None
    time_unit: str | None = None

    @classmethod
    def at(cls, placement: Placement | None, values: Any, time_unit: str | None = None) -> "Map":
        placed: Map = values.view(cls)
        placed.placement, placed.time_unit = placement, time_unit
        return placed

    def copy(self, order: Any = "C") -> "Map":
        return Map.at(self.placement, np.array(self, order=order), self.time_unit)

    def __copy__(self) -> "Map":
        return self.copy()

    def __deepcopy__(self, memo: Any, /) -> "Map":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return Map.at, (self.placement, np.asarray(self), self.time_unit)

    def __array_wrap__(
        self, array: Any, context: Any = None, return_scalar: bool = False, /
    ) -> Any:
        """What is computed from it is a plain array, or a number."""
        return np.asarray(array)[()]


class Labelled:
    """A DataArray with north up and its columns running east, as files have them."""

    def __init__(self, name: str, array: "DataArray") -> None:
        self.name, self.unit = name, str(array.attrs.get("units", ""))
        self.order, array = array.dims, _with_straight_axes(decoded(array))
        axes = Axes(name, array, grid_dims(array))
        # Without both axes it has no place, and is left as it is.
        has_axes = axes.rows is not None and axes.cols is not None
        self.grid = axes.dims[::-1] if has_axes and axes.is_x_first() else axes.dims
        axes = Axes(name, array, self.grid)
        falls = [axis is not None and bool(axis[0] > axis[-1]) for axis in (axes.rows, axes.cols)]
        turned = (has_axes and not falls[0], has_axes and falls[1])
        self.flips = {
            dim: slice(None, None, -1) for dim, turn in zip(self.grid, turned, strict=True) if turn
        }
        self.array = array.isel(self.flips).transpose(..., *self.grid)
        self.system_name = axes.system_name()
        self.placement = Axes(name, self.array, self.grid).on_earth()
        self.values = self.array.data
        self.layout = Layout(
            self.order.index(self.grid[0]) > self.order.index(self.grid[1]),
            turned,
            (self.array.shape[-2], self.array.shape[-1]),
        )

    def result(self, values: Any, placement: Placement, name: str) -> "DataArray":
        """In this array's own orientation, or if it was resampled, with new coordinates."""
        import xarray

        dims = self.array.dims[-values.ndim :]
        is_same = self.placement is None or self.placement.is_like(placement)
        coords: dict[Any, Any] = {
            key: coord.variable
            for key, coord in self.array.coords.items()
            if set(coord.dims) <= set(dims)
            and (is_same or key != self.system_name and not set(coord.dims) & set(self.grid))
        }
        system_name = self.system_name if is_same else placement.system and "spatial_ref"
        if not is_same:
            coords |= dict(zip(self.grid, placement.axes(), strict=True))
            coords |= {system_name: ((), 0, {"crs_wkt": placement.system})} if system_name else {}
        result = xarray.DataArray(values, coords, dims, name)
        if is_same:
            result = result.isel(self.flips).transpose(*(dim for dim in self.order if dim in dims))
        if system_name:
            result.encoding["grid_mapping"] = system_name
        return result


def _with_straight_axes(array: "DataArray") -> "DataArray":
    """An x or a y of two dimensions that changes along only one is an axis like any other."""
    for name, coord in array.coords.items():
        if coord.ndim == 2 and str(name).lower() in EASTWARD | NORTHWARD:
            for dim in coord.dims:
                if (coord.max(dim) == coord.min(dim)).all():
                    array = array.assign_coords({name: coord.max(dim, keep_attrs=True).variable})
    return array
