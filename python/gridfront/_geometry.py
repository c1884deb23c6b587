"""The grid that all the arguments of one call share."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Geometry:
    shape: tuple[int, int]
    cell_size: tuple[float, float]
    """From one row to the next, and from one column to the next."""
    first_latitude: float | None
    """If it is given, `cell_size` is in degrees, and negative where the rows run south."""
    moves: str
