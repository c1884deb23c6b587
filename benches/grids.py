"""The rasters that the benchmarks run on, as float32."""

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float32]


def smooth(side: int) -> Grid:
    """From 1 to 10, with hills and basins a few hundred cells across."""
    y, x = np.arange(side, dtype=np.float32)[:, None], np.arange(side, dtype=np.float32)
    waves = np.sin(x / 97 + 1) * np.cos(y / 131) + np.sin((x + 2 * y) / 411)
    return np.asarray(1 + 9 * (waves + 0.3 * np.sin((x - y) / 29) + 2.3) / 4.6, np.float32)


def fire(side: int) -> Grid:
    """Closing times of a front from the top left, a third as fast as a traveller on `smooth`."""
    steps = np.arange(side, dtype=np.float32)
    return np.asarray(16 * np.hypot(steps[:, None], steps) + 222 * (smooth(side).T - 1), order="C")


def noise(side: int) -> Grid:
    return np.random.default_rng(1).random((side, side), np.float32)


def six_decades(side: int) -> Grid:
    return np.asarray(10 ** (6 * noise(side)), np.float32)


def some_free(side: int) -> Grid:
    """30% of the cells take no time."""
    return np.where(noise(side).T < 0.3, 0, 1 + noise(side)).astype(np.float32, order="C")


def rubble(side: int) -> Grid:
    """30% walls, but none in the middle row."""
    pace = np.where(noise(side) < 0.3, np.inf, 1).astype(np.float32)
    pace[side // 2] = 1
    return pace


def corridor(side: int) -> Grid:
    """One passage that winds over all the grid, through its middle."""
    rows, cols = np.ogrid[:side, :side]
    is_free = (rows % 2 == side // 2 % 2) | (cols == np.where(rows // 2 % 2, 0, side - 1))
    return np.where(is_free, 1 + noise(side), np.inf).astype(np.float32)


def border(side: int) -> NDArray[np.bool_]:
    return np.pad(np.zeros((side - 2, side - 2), bool), 1, constant_values=True)
