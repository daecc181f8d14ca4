"""The shapes that regions take, their symmetry, and what makes a region plain or ugly."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from aqre.engine.generator.shapes import blocks, everywhere, turns
from aqre.engine.grid import Cell, Cells, Grid, Symmetry

Pictures: TypeAlias = tuple[str, ...]
"""Shapes, each as its rows joined by `/`. Every turn of a picture counts."""


class ShapeKit(NamedTuple):
    """A board keeps to one family of shapes and repeats one of them, so that it looks meant."""

    family: Pictures
    motif: Pictures


_SMALL = blocks((1, 1), (1, 2), (1, 3), (2, 2), (2, 3))
_BARS = blocks((1, 4), (1, 5), (1, 6), (2, 4), (2, 5))
_BLOCKS = blocks((3, 3), (2, 4), (3, 4), (1, 4))
_ANGLES = ("##/#.", "###/#../#..", "###/##./#..", "####/#.../#.../#...", *blocks((3, 3)))
_CROSSES = (".#./###/.#.", "###/.#.", "###/.#./.#.", *blocks((3, 3)))
SHAPE_KITS = (
    *(ShapeKit(_SMALL + _BARS, (motif,)) for motif in blocks((1, 3), (1, 4), (1, 5), (2, 4))),
    *(ShapeKit(_SMALL + _BLOCKS, (motif,)) for motif in blocks((1, 3), (2, 2), (2, 3), (3, 3))),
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


@lru_cache(maxsize=1 << 11)
def shapes_near(canvas: Canvas, pictures: Pictures, cell: Cell) -> tuple[Cells, ...]:
    """Every place for one of these shapes within two steps of a cell."""
    zone = canvas.grid.around(1 << cell, 2)
    return tuple(shape for shape in placements(canvas, pictures) if shape & zone)


@lru_cache(maxsize=16)
def placements(canvas: Canvas, pictures: Pictures) -> tuple[Cells, ...]:
    """Every place for one of these shapes that is its own twin, or clear of its twin."""
    return tuple(
        shape
        for shape in sorted(everywhere(canvas.grid, turns(*pictures)))
        if shape.bit_count() <= canvas.largest and canvas.twin(shape) & shape in (0, shape)
    )
