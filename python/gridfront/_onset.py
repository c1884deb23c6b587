"""Closing times from frames or from perimeters."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from gridfront import _arguments, _native
from gridfront._axes import grid_dims
from gridfront._inputs import Inputs
from gridfront._labels import decoded, is_labelled
from gridfront._maps import Map
from gridfront._study import Amount, Features, Raster
from gridfront._verbs import Times


def onset(
    frames: Raster = None,
    *,
    above: float | None = None,
    times: Iterable[Amount] | Amount | None = None,
    time_unit: str | None = None,
    missing: Literal["below", "hit"] = "below",
    variable: str | None = None,
    frame_names: str | None = None,
    perimeters: Features = None,
    time_field: str | None = None,
    like: Raster | Features = None,
    cell_size: Amount | None = None,
    resample: bool = False,
    crs: str | int | None = None,
    points_crs: str | int | None = None,
    encoding: str | None = None,
    max_cells: int | None = None,
) -> Times:
    """When each cell closes, or NaN for never, as `gridfront onset` has it.

    A cell closes at the time of the frame before the first in which it is `above` a value or at it.

    Args:
        frames: A folder, a NetCDF file or a raster with bands; a DataArray with a time axis; or an
            array, frames first, with `times`. They are read one at a time, also from Dask. Dates
            and durations on an axis count from the first frame, in days or in `time_unit`.
        perimeters: In place of frames, with `time_field` or `times`, and `like` or `cell_size`.

    A DataArray gives a DataArray. The other keywords are the command's flags.

    >>> onset([[[0.9, 0, 0]], [[0, 0.1, 0]], [[0, 0.5, 0]]], above=0.5, times=[10, 20, 30])
    array([[10., 20., nan]])
    """
    keywords = dict(locals())
    if (frames is None) == (perimeters is None):
        raise TypeError("onset takes either frames or perimeters")
    if perimeters is None:
        above = _arguments.number("above", above)
    if above is None or perimeters is not None or isinstance(frames, str | os.PathLike):
        inputs = Inputs.of(**keywords)
        values, unit, placement = _native.onset(inputs.words, inputs.given)
        return Map.at(placement, values, unit)
    if like is not None or cell_size is not None:
        raise TypeError("like and cell_size are for files; Study(resample=True) moves the result")

    stack = _frames_first(frames) if is_labelled(frames) else _arguments.layer("frames", frames)
    if stack.ndim > 3:
        raise ValueError(
            f"frames must have one dimension beside the grid, but have the shape {stack.shape}"
        )
    if times is None and is_labelled(stack) and stack.ndim == 3 and stack.dims[0] in stack.coords:
        times = _on_axis(stack[stack.dims[0]])
        time_unit = time_unit or ("d" if any(isinstance(own, str) for own in times) else None)
    values = stack.data if is_labelled(stack) else stack
    words = Inputs.of(times=times, time_unit=time_unit, missing=missing).words
    closes = _of_frames(values if values.ndim == 3 else values[None], above, words)
    if not is_labelled(stack):
        return closes
    first = stack.isel({stack.dims[0]: 0}, drop=True) if stack.ndim == 3 else stack
    result = type(stack)(closes, first.coords, first.dims, "closes")
    if time_unit:
        result.attrs["units"] = time_unit
    if system := frames.encoding.get("grid_mapping", frames.attrs.get("grid_mapping")):
        result.encoding["grid_mapping"] = system
    return result


def _of_frames(stack: Any, above: float, words: dict[str, list[str]]) -> Any:
    closing = _native.Onset(stack.shape[1:], above, words)
    if len(closing.times) != len(stack):
        raise ValueError(f"there are {len(stack)} frames and {len(closing.times)} times")
    for time, at in sorted(zip(closing.times, range(len(stack)), strict=True)):
        closing.add(time, _arguments.for_engine(stack[at]))
    return closing.result()


def _frames_first(array: Any) -> Any:
    timed = [dim for dim in array.dims if dim in array.coords and array[dim].dtype.kind in "MmO"]
    grid = grid_dims(array.isel({timed[0]: 0}) if timed and array.ndim > 2 else array)
    return _arguments.layer("frames", _unpacked(array).transpose(..., *grid))


def _unpacked(array: Any) -> Any:
    """Packed values as the decimals that they stand for. In 32 bits, 30 times 0.01 is under 0.3."""
    given = array.encoding | array.attrs
    packing = [given[key] for key in ("scale_factor", "add_offset") if key in given]
    places = [len(np.format_float_positional(own).partition(".")[2]) for own in packing]
    is_whole = np.dtype(array.encoding.get("dtype", array.dtype)).kind in "iu"
    if is_whole and 0 < max(places, default=0) <= 6:
        return decoded(array).round(max(places))
    return decoded(array)


def _on_axis(axis: Any) -> list[Amount]:
    """Dates, durations and numbers with a unit count from the first frame."""
    values, unit = axis.values, str(axis.attrs.get("units", "")).partition(" ")[0]
    if values.dtype.kind in "fiu" and unit.isalpha():
        return [f"{own}{unit}" for own in (values - values.min()).tolist()]
    if values.dtype.kind in "fiu":
        return list(values.tolist())
    seconds = np.asarray(values - values.min(), "m8[ns]") / np.timedelta64(1, "s")
    return [f"{own}s" for own in seconds]
