"""The symmetries that a setter can draw with."""

from typing import Literal, TypeAlias, get_args

from aqre.engine.generator import packing
from aqre.engine.grid import Cells, Grid
from aqre.engine.puzzle import Borders

Symmetry: TypeAlias = Literal["none", "rotate", "mirror", "flip", "both mirrors", "quarter"]
"""A `mirror` swaps left and right, and a `flip` top and bottom."""


def offered(grid: Grid) -> list[Symmetry]:
    return [kind for kind in get_args(Symmetry) if kind != "quarter" or grid.width == grid.height]


def images(grid: Grid, symmetry: Symmetry, cells: Cells) -> tuple[Cells, ...]:
    """A set, and the others that a symmetry takes it to."""
    if symmetry == "flip":
        return tuple(dict.fromkeys((cells, grid.twin(grid.twin(cells, "rotate"), "mirror"))))
    return packing.images(grid, symmetry if symmetry in offered(grid) else "rotate", cells)


def keeps(grid: Grid, symmetry: Symmetry, borders: Borders) -> bool:
    rooms = set(borders.rooms(grid))
    return all(rooms.issuperset(images(grid, symmetry, room)) for room in rooms)
