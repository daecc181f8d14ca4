"""The shapes that regions take, their symmetry, and what makes a region plain or ugly."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from aqre.engine.grid import Cell, Cells, Grid

Symmetry: TypeAlias = Literal["none", "rotate", "mirror"]


class Style(NamedTuple):
    """A board keeps to one family of shapes, which is what makes it look meant."""

    pictures: tuple[str, ...]
    """Rows joined by `/`. Every turn is used."""
    contact: int
    """The cost of each cell at which a new shape touches an earlier one."""


def _blocks(*sizes: tuple[int, int]) -> tuple[str, ...]:
    return tuple("/".join(["#" * columns] * rows) for rows, columns in sizes)


_SMALL = _blocks((1, 1), (1, 2), (1, 3), (2, 2), (2, 3))
_BARS = _SMALL + _blocks((1, 4), (1, 5), (1, 6), (2, 4), (2, 5))
_BLOCKS = _SMALL + _blocks((3, 3), (2, 4), (3, 4), (1, 4))
_ANGLES = (*_SMALL, "##/#.", "###/#../#..", "###/##./#..", "###/###/###", "####/#.../#.../#...")
_CROSSES = (*_SMALL, ".#./###/.#.", "###/.#.", "###/.#./.#.", "###/###/###")
STYLES = (
    Style(_BARS, 0),
    Style(_BLOCKS, 0),
    Style(_BLOCKS, 5),
    Style(_BARS + _BLOCKS, 4),
    Style(_ANGLES, 2),
    Style(_CROSSES, 4),
)
RECTANGLES = Style(_BARS + _BLOCKS, 0)
ALL_SHAPES = Style(_BARS + _BLOCKS + _ANGLES + _CROSSES, 0)

_CRAMPED = {1: 50, 2: 16, 3: 3}


@dataclass(frozen=True)
class Canvas:
    """A grid, with the symmetry and the size limit that its regions must keep."""

    grid: Grid
    symmetry: Symmetry
    largest: int

    def twin(self, cells: Cells) -> Cells:
        """The image of a set under the symmetry: itself, if there is none."""
        if self.symmetry == "none":
            return cells
        step, length = self.grid.stride, self.grid.stride * self.grid.height
        bits = f"{cells:0{length}b}"[::-1]
        if self.symmetry == "mirror":
            bits = "".join(bits[start : start + step] for start in range(length - step, -1, -step))
        # Reversing a row brings its gutter to the front.
        return int(bits, 2) >> 1

    def ugliness(self, cells: Cells) -> int:
        """The cost of a region's looks, where a mark is worth 10: tiny or ragged is bad."""
        return _CRAMPED.get(cells.bit_count(), 0) + 3 * (self.corners(cells) - 4)

    def corners(self, cells: Cells) -> int:
        edges = cells ^ cells << 1
        return (edges ^ edges << self.grid.stride).bit_count()

    def rings(self, centre: Cells) -> list[Cells]:
        """The whole grid, by distance from some cells."""
        rings = [centre]
        while ring := self.grid.rim(centre):
            rings.append(ring)
            centre |= ring
        return rings

    def around(self, cells: Cells, distance: int) -> Cells:
        for _ in range(distance):
            cells |= self.grid.rim(cells)
        return cells


@lru_cache(maxsize=1 << 11)
def shapes_near(canvas: Canvas, style: Style, cell: Cell) -> tuple[Cells, ...]:
    """Every place for a shape of the style within two steps of a cell."""
    zone = canvas.around(1 << cell, 2)
    return tuple(shape for shape in placements(canvas, style) if shape & zone)


@lru_cache(maxsize=16)
def placements(canvas: Canvas, style: Style) -> tuple[Cells, ...]:
    """Every place for a shape of the style that is its own twin, or clear of its twin."""
    grid, found = canvas.grid, set()
    for picture in style.pictures:
        rows = picture.split("/")
        for _ in range(4):
            rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
            shape = sum(
                1 << grid.cell(r, c)
                for r, row in enumerate(rows)
                for c, symbol in enumerate(row)
                if symbol == "#"
            )
            found |= {
                shape << grid.cell(row, column)
                for row in range(grid.height - len(rows) + 1)
                for column in range(grid.width - len(rows[0]) + 1)
            }
    return tuple(
        shape
        for shape in sorted(found)
        if shape.bit_count() <= canvas.largest and canvas.twin(shape) & shape in (0, shape)
    )
