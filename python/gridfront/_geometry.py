"""The grid that all the arguments of one call share."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

Cell: TypeAlias = tuple[int, int]


@dataclass(frozen=True)
class Placement:
    """Where the cells are. Rust works out their sizes on the ground from it."""

    shape: tuple[int, int]
    step: tuple[float, float] = (1.0, 1.0)
    """From one column to the next, which is positive, and from one row to the next."""
    first: tuple[float, float] = (0.0, 0.0)
    """The x and y of the centre of cell (0, 0)."""
    system: str | None = None
    """WKT, or `EPSG:N`."""

    def axes(self) -> list[Any]:
        """The y of each row, and the x of each column."""
        return [self.first[at] + self.step[at] * np.arange(self.shape[1 - at]) for at in (1, 0)]

    def is_like(self, other: "Placement") -> bool:
        """Whether the cells of both are in the same places, but for rounding."""
        pairs = zip(self.axes(), other.axes(), strict=True)
        return self.shape == other.shape and all(
            np.allclose(a, b, 0, self.step[0] / 50) for a, b in pairs
        )


@dataclass(frozen=True)
class Layout:
    """How the user's arrays are turned from the engine's, whose rows run south and columns east."""

    is_transposed: bool = False
    is_flipped: tuple[bool, bool] = (False, False)
    """The engine's rows, and its columns."""
    shape: tuple[int, int] = (0, 0)
    """The engine's."""

    @property
    def is_turned(self) -> bool:
        return self.is_transposed or any(self.is_flipped)

    def upright(self, grid: Any) -> Any:
        return self._flip(grid.swapaxes(-1, -2) if self.is_transposed else grid)

    def as_given(self, grid: Any) -> Any:
        return self._flip(grid).swapaxes(-1, -2) if self.is_transposed else self._flip(grid)

    def upright_cell(self, cell: Cell) -> Cell:
        upright = self._flip_cell(self._swap(cell))
        if self.is_turned and min(upright) < 0:
            raise ValueError(f"cell {cell} is outside the grid of shape {self._swap(self.shape)}")
        return upright

    def cell_as_given(self, cell: Cell) -> Cell:
        return self._swap(self._flip_cell(cell))

    def _flip(self, grid: Any) -> Any:
        down, across = (-1 if is_flipped else 1 for is_flipped in self.is_flipped)
        return grid[..., ::down, ::across]

    def _flip_cell(self, cell: Cell) -> Cell:
        axes = zip(cell, self.shape, self.is_flipped, strict=True)
        row, col = (length - 1 - at if is_flipped else at for at, length, is_flipped in axes)
        return row, col

    def _swap(self, cell: Cell) -> Cell:
        return (cell[1], cell[0]) if self.is_transposed else cell


NORTH_UP = Layout()


@dataclass(frozen=True)
class Geometry:
    placement: Placement
    moves: str
    threads: int | None = None
    """None is one for each core."""
