"""A setter can draw with these symmetries."""

from typing import get_args

from aqre.engine.generator import shapes
from aqre.engine.generator.shapes import Pattern
from aqre.engine.grid import Grid
from aqre.engine.puzzle import Borders


def offered(grid: Grid) -> list[Pattern]:
    return [kind for kind in get_args(Pattern) if kind != "quarter" or grid.width == grid.height]


def keeps(grid: Grid, symmetry: Pattern, borders: Borders) -> bool:
    return shapes.keeps(grid, symmetry, borders.rooms(grid))
