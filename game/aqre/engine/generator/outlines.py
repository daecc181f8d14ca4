"""Outlines give boards a shape of their own, at any size."""

from collections.abc import Callable, Mapping
from itertools import product
from math import hypot

from aqre.engine.grid import Grid

OUTLINES: Mapping[str, Callable[[float, float], bool]] = {
    "leaf": lambda x, y: max(hypot(x - 0.62, y - 0.62), hypot(x + 0.62, y + 0.62)) < 1.62,
    "flower": lambda x, y: hypot(abs(x) - 0.55, abs(y) - 0.55) < 0.46 or 0.2 < hypot(x, y) < 0.75,
    "pond": lambda x, y: 0.3 < hypot(x, y) < 1.06,
    "heart": lambda x, y: hypot(abs(x) - 0.5, y + 0.4) < 0.54 or -0.5 < y < 1.12 - abs(x) * 1.05,
}
"""Each tells whether a point is on the board. From its middle, `x` and `y` each run to 1."""
LEAST_SIDE = 6


def outlined(width: int, height: int, shape: str | None) -> Grid:
    """Return a rectangle, less the places whose middles lie outside the shape."""
    box = Grid(width, height)
    holes = sum(
        1 << box.cell(row, column)
        for row, column in product(range(height), range(width))
        if shape and not OUTLINES[shape]((2 * column + 1) / width - 1, (2 * row + 1) / height - 1)
    )
    return Grid(width, height, holes)
