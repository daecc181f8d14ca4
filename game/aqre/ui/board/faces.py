"""What each cell of a picture looks like is worked out for the whole board at once.

A cell's face is a number of yes-or-no facts. Each fact is held as a set of cells, so comparing two
pictures set by set finds the cells to draw again without visiting the others.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from operator import xor
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from aqre.engine.grid import Cell, Cells, Grid, first, union
from aqre.ui.picture import BoardPrint, Picture

GROUP_COLOURS = 8
UNDER_POINTER = 3

_T = TypeVar("_T")
_Sets: TypeAlias = Sequence[Cells]


class CellFace(NamedTuple, Generic[_T]):
    """Each field of a face is a number for one cell, or for a board a set of cells per bit."""

    sides: _T
    """These have a border: the left, top, right and bottom, from the lowest bit."""
    corners: _T
    """A border meets these: the top left, top right, bottom left and bottom right."""
    pencil: _T
    """This has the bit of its pencil, if it has one."""
    group: _T
    """This is which of the palette's group colours its shading has."""
    shaded: _T
    white: _T
    """This says whether a white tile lies on it. In the plain look a dot stands for one."""
    dot: _T
    bare: _T
    """This says whether its ground is white paper."""
    tentative: _T
    region: _T
    hover: _T
    """This is 1 in the region under the pointer, and `UNDER_POINTER` for the very cell."""
    beckon: _T
    error: _T
    settled: _T
    finished: _T
    lit: _T
    diamond: _T


class Faces:
    """These are the faces of all the cells of a picture."""

    def __init__(self, picture: Picture) -> None:
        self._grid, self._clues = picture.drawing.grid, _clues(picture.drawing)
        fields = _fields(picture)
        self._sets = list(chain(*fields))
        self._widths = tuple(map(len, fields))

    def changes(self, other: "Faces") -> Cells:
        """Return the cells that look otherwise in another picture on the same grid."""
        changed = union(map(xor, self._sets, other._sets))
        if self._clues != other._clues:
            for cell, _ in self._clues.items() ^ other._clues.items():
                changed |= 1 << cell
        return changed

    def of(self, cells: Iterable[Cell]) -> Iterator[tuple[Cell, CellFace[int], str]]:
        """Yield each of some cells with its face and its clue."""
        sheet = "".join(_flags(self._grid, fact) for fact in self._sets)
        length = self._grid.stride * self._grid.height
        for cell in cells:
            yield cell, _read(sheet[cell::length], self._widths), self._clues.get(cell, "")


_flags = lru_cache(maxsize=128)(Grid.flags)


@lru_cache(maxsize=4096)
def _read(bits: str, widths: tuple[int, ...]) -> CellFace[int]:
    spans = pairwise(accumulate(widths, initial=0))
    return CellFace(*(int(bits[start:end][::-1], 2) for start, end in spans))


def _fields(picture: Picture) -> CellFace[_Sets]:
    grid, marks = picture.drawing.grid, picture.marks
    plain = picture.plain_look or not picture.dotted
    dots = marks.white if plain else grid.all & ~marks.known
    pointed = around = 0
    if picture.hover is not None:
        pointed = 1 << picture.hover
        around = sum(region for region in _regions(picture.drawing) if region & pointed)
    sides, corners = _borders(picture.drawing)
    return CellFace(
        sides=sides,
        corners=corners,
        pencil=picture.notes.pencils,
        group=_groups(grid, marks.shaded if picture.tint_groups else 0),
        shaded=(marks.shaded,),
        white=(0 if plain else marks.white,),
        dot=(dots if picture.dotted else 0,),
        bare=(grid.all if plain else 0,),
        tentative=(picture.tentative,),
        region=(picture.region,),
        hover=(around, pointed),
        beckon=(picture.beckon,),
        error=(picture.errors,),
        settled=(picture.settled,),
        finished=(picture.finished,),
        lit=(picture.lit,),
        diamond=(picture.diamonds,),
    )


@lru_cache(maxsize=4)
def _borders(drawing: BoardPrint) -> tuple[_Sets, _Sets]:
    """Return the `sides` and the `corners` of the faces."""
    grid, step = drawing.grid, drawing.grid.stride
    right, below = drawing.borders.inside(grid)
    right |= grid.all & ~(grid.all >> 1)
    below |= grid.all & ~(grid.all >> step)
    left = right << 1 | grid.all & ~(grid.all << 1)
    top = below << step | grid.all & ~(grid.all << step)
    upper = (left << step | top << 1, right << step | top >> 1)
    lower = (left >> step | below << 1, right >> step | below >> 1)
    return (left, top, right, below), upper + lower


@lru_cache(maxsize=4)
def _clues(drawing: BoardPrint) -> dict[Cell, str]:
    return {cell: str(clue) for cell, clue in drawing.clues}


@lru_cache(maxsize=2)
def _regions(drawing: BoardPrint) -> list[Cells]:
    return drawing.borders.rooms(drawing.grid)


@lru_cache(maxsize=4)
def _groups(grid: Grid, shaded: Cells) -> _Sets:
    """Colour each shaded group by its first cell, so that other groups keep their colours."""
    bits = [0] * (GROUP_COLOURS - 1).bit_length()
    groups = sorted(grid.groups(shaded), key=int.bit_count, reverse=True)
    for group in groups[1:]:  # The largest keeps the ordinary shade.
        row, column = grid.place(first(group))
        colour = 1 + (3 * row + column) % (GROUP_COLOURS - 1)
        bits = [cells | group if colour >> bit & 1 else cells for bit, cells in enumerate(bits)]
    return bits
