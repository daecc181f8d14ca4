"""The shapes that regions take, their symmetry, and what makes a region plain or ugly."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from aqre.engine.grid import Cell, Cells, Grid, Symmetry

Pictures: TypeAlias = tuple[str, ...]
"""Shapes, each as its rows joined by `/`. Every quarter turn of a picture counts."""


class ShapeKit(NamedTuple):
    """A board keeps to one family of shapes and repeats one of them, so that it looks meant."""

    family: Pictures
    motif: Pictures


def _blocks(*sizes: tuple[int, int]) -> Pictures:
    return tuple("/".join(["#" * columns] * rows) for rows, columns in sizes)


_SMALL = _blocks((1, 1), (1, 2), (1, 3), (2, 2), (2, 3))
_BARS = _blocks((1, 4), (1, 5), (1, 6), (2, 4), (2, 5))
_BLOCKS = _blocks((3, 3), (2, 4), (3, 4), (1, 4))
_ANGLES = ("##/#.", "###/#../#..", "###/##./#..", "####/#.../#.../#...", *_blocks((3, 3)))
_CROSSES = (".#./###/.#.", "###/.#.", "###/.#./.#.", *_blocks((3, 3)))
SHAPE_KITS = (
    *(ShapeKit(_SMALL + _BARS, (motif,)) for motif in _blocks((1, 3), (1, 4), (1, 5), (2, 4))),
    *(ShapeKit(_SMALL + _BLOCKS, (motif,)) for motif in _blocks((1, 3), (2, 2), (2, 3), (3, 3))),
    *(ShapeKit(_SMALL + _ANGLES, (motif,)) for motif in _ANGLES[:3]),
    *(ShapeKit(_SMALL + _CROSSES, (motif,)) for motif in _CROSSES[:2]),
)
RECTANGLES = _SMALL + _BARS + _BLOCKS
ALL_SHAPES = RECTANGLES + _ANGLES + _CROSSES

_CRAMPED = {1: 50, 2: 16, 3: 3}


@dataclass(frozen=True)
class Canvas:
    """A grid, with the symmetry and the size limit that its regions must keep."""

    grid: Grid
    symmetry: Symmetry
    largest: int

    def twin(self, cells: Cells) -> Cells:
        return self.grid.twin(cells, self.symmetry)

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
def shapes_near(canvas: Canvas, pictures: Pictures, cell: Cell) -> tuple[Cells, ...]:
    """Every place for one of these shapes within two steps of a cell."""
    zone = canvas.around(1 << cell, 2)
    return tuple(shape for shape in placements(canvas, pictures) if shape & zone)


@lru_cache(maxsize=16)
def placements(canvas: Canvas, pictures: Pictures) -> tuple[Cells, ...]:
    """Every place for one of these shapes that is its own twin, or clear of its twin."""
    grid, found = canvas.grid, set()
    for picture in pictures:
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
