"""Takes xarray's labels off the arguments, and puts them on the result."""

import sys
from collections.abc import Mapping
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from gridfront._axes import Axes, are_near, grid_dims

if TYPE_CHECKING:
    from xarray import DataArray


def is_labelled(value: object) -> bool:
    # With xarray not imported, nothing can be a DataArray.
    return "xarray" in sys.modules and isinstance(value, sys.modules["xarray"].DataArray)


class Labels:
    """The dimensions and coordinates of all the DataArrays of a call, which must agree."""

    def __init__(self, arrays: Mapping[str, "DataArray"]) -> None:
        import xarray

        (self.name, first), *others = arrays.items()
        self.grid = grid_dims(first)
        for name, other in others:
            if not set(self.grid) <= set(other.dims):
                raise ValueError(f"{name} lacks the dimensions {self.grid} of {self.name}")
        each = [Axes(name, array, self.grid) for name, array in arrays.items()]
        for own, theirs in combinations(each, 2):
            own.check_system(theirs)
        # A mask that was made by hand often has no system, or no coordinates at all.
        self.axes = max(each, key=lambda own: (own.rows is not None, bool(own.system_name())))
        on_one_grid = [_with_axes_of(self.axes, own) for own in each]
        try:
            xarray.align(*on_one_grid, join="exact", copy=False)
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
        variable: Any = decoded(array).variable
        return variable.set_dims(self.dims).data

    def put_on(self, values: Any, name: str) -> "DataArray":
        import xarray

        if values.ndim != len(self.dims):
            raise ValueError(f"{self.name} is a DataArray, so any stack beside it must be one too")
        result = xarray.DataArray(values, self.coords, self.dims, name).transpose(*self.given_order)
        if system := self.axes.system_name():
            result.encoding["grid_mapping"] = system
        return result


def _with_axes_of(axes: Axes, own: Axes) -> "DataArray":
    """The array of `own`, with the coordinates of `axes` where they differ by rounding only."""
    array = own.array
    for theirs, axis in ((axes.rows, own.rows), (axes.cols, own.cols)):
        if theirs is None or axis is None:
            continue
        if not are_near(theirs.values, axis.values):
            raise ValueError(f"{axes.name} and {own.name} differ in coordinates: {axis.name!r}")
        array = array.assign_coords({axis.name: theirs.variable})
    return array


def decoded(array: "DataArray") -> "DataArray":
    """By default, rioxarray leaves the nodata value and any scale in the attributes."""
    if array.dtype.kind not in "fiu":
        return array
    attrs = array.attrs
    keys = ("_FillValue", "missing_value", "nodata")
    marks = [attrs[key] for key in keys if attrs.get(key) is not None]
    if array.dtype.kind == "i" and str(attrs.get("_Unsigned")).lower() == "true":
        unsigned = f"u{array.dtype.itemsize}"
        array, marks = array.astype(unsigned), [np.array(own).astype(unsigned) for own in marks]
    for nodata in np.hstack([[], *marks]).tolist():
        if not np.isnan(nodata):
            array = array.where(array != nodata)
    scale, offset = attrs.get("scale_factor", 1), attrs.get("add_offset", 0)
    return array if (scale, offset) == (1, 0) else array * float(scale) + float(offset)
