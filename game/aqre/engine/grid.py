"""A grid is a board's cells, and a set of cells is held as the bits of an int.

Each row is followed by one unused bit. A set shifted sideways spills into that gutter instead
of the next row, so neighbours and runs are a shift and a mask.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from aqre.language import say

Cell: TypeAlias = int
"""A cell is the position of its bit. Cells sort in reading order."""
Cells: TypeAlias = int
"""A set of cells has a bit for each member."""
Symmetry: TypeAlias = Literal["none", "rotate", "mirror"]
"""A symmetry is none, a half turn, or a mirror from left to right."""

MAX_SIDE = 64
_FEW = 4
"""So few cells are measured one by one, which beats a search outwards for the nearest."""


class PuzzleError(ValueError):
    """The input is no Aqre puzzle. The message names the cause and is fit to show a user."""


def refusal(sentence: str, /, **fields: object) -> PuzzleError:
    """Return the error that gives this cause in the player's language, as `say` would."""
    return PuzzleError(say(sentence, **fields))


def each(cells: Cells) -> Iterator[Cell]:
    """Yield the cells of a set, in reading order."""
    while cells:
        low = cells & -cells
        yield low.bit_length() - 1
        cells ^= low


def singly(cells: Cells) -> Iterator[Cells]:
    """Yield each cell of a set as a set of its own, in reading order."""
    while cells:
        yield (low := cells & -cells)
        cells ^= low


def union(sets: Iterable[Cells]) -> Cells:
    """Return the cells that lie in any of some sets. `sum` does as well for sets that are apart."""
    cells = 0
    for one in sets:
        cells |= one
    return cells


def first(cells: Cells) -> Cell:
    """Return the first cell of a non-empty set, in reading order."""
    return (cells & -cells).bit_length() - 1


@dataclass(frozen=True, slots=True)
class Grid:
    """A grid is the shape of a board. Rows and columns count from 0."""

    width: int
    height: int
    holes: Cells = field(default=0, repr=False)
    """These places in the rectangle have no cell."""
    stride: int = field(init=False, repr=False, compare=False)
    """This is the distance from a cell to the one below it."""
    box: Cells = field(init=False, repr=False, compare=False)
    """This is the whole rectangle, holes included."""
    all: Cells = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not (1 <= self.width <= MAX_SIDE and 1 <= self.height <= MAX_SIDE):
            raise refusal(
                "bad size {width}×{height}: boards run from 1×1 to {most}×{most}",
                width=self.width,
                height=self.height,
                most=MAX_SIDE,
            )
        object.__setattr__(self, "stride", self.width + 1)
        object.__setattr__(self, "box", self.block(0, 0, self.height, self.width))
        object.__setattr__(self, "all", self.box & ~self.holes)
        if not self.all:
            raise refusal("the board has no cell: every place in it is a hole")

    def __reduce__(self) -> tuple[type["Grid"], tuple[int, int, Cells]]:
        """Pickle the shape alone."""
        return Grid, (self.width, self.height, self.holes)

    @property
    def cell_count(self) -> int:
        return self.all.bit_count()

    def cell(self, row: int, column: int) -> Cell:
        return row * self.stride + column

    def place(self, cell: Cell) -> tuple[int, int]:
        """Return a cell's row and column."""
        return divmod(cell, self.stride)

    def name(self, cell: Cell) -> str:
        """Return a cell in words for a user, counting from 1."""
        row, column = self.place(cell)
        return say("row {row}, column {column}", row=row + 1, column=column + 1)

    def distance(self, one: Cell, other: Cell) -> int:
        """Return the square of the straight distance, which sorts the same with no rounding."""
        (row, column), (other_row, other_column) = self.place(one), self.place(other)
        return (row - other_row) ** 2 + (column - other_column) ** 2

    def nearest(self, cells: Cells, near: Cell) -> Cell:
        """Return one of the cells that are fewest rows and columns away."""
        if cells.bit_count() == 1:
            return cells.bit_length() - 1
        if cells.bit_count() > _FEW:
            square = 1 << near
            while not square & cells:
                square = self.with_touching(square)
            cells &= square
        near_row, near_column = self.place(near)

        def remoteness(cell: Cell) -> tuple[int, int]:
            row, column = self.place(cell)
            down, across = abs(row - near_row), abs(column - near_column)
            return (down, across) if down > across else (across, down)

        return min(each(cells), key=remoteness)

    def clamp(self, row: int, column: int) -> Cell:
        """Return the place in the rectangle that is nearest to a given one. It may be a hole."""
        return self.cell(min(max(row, 0), self.height - 1), min(max(column, 0), self.width - 1))

    def block(self, row: int, column: int, rows: int, columns: int) -> Cells:
        """Return the rectangle with this top left corner and size."""
        line = (1 << columns) - 1
        return sum(line << self.cell(r, column) for r in range(row, row + rows))

    def flags(self, cells: Cells) -> str:
        """Return a "0" or "1" at the index of each cell, for reading a whole set quickly."""
        return format(cells & self.box, f"0{self.stride * self.height}b")[::-1]

    def twin(self, cells: Cells, symmetry: Symmetry) -> Cells:
        """Return the image of a set under a symmetry: itself, if there is none."""
        if symmetry == "none":
            return cells
        bits, step = self.flags(cells), self.stride
        if symmetry == "mirror":
            bits = "".join(bits[at : at + step] for at in range(len(bits) - step, -1, -step))
        # Reversing a row brings its gutter to the front.
        return int(bits, 2) >> 1

    def rim(self, cells: Cells) -> Cells:
        """Return the cells outside a set that share an edge with it."""
        step = self.stride
        return (cells << 1 | cells >> 1 | cells << step | cells >> step) & self.all & ~cells

    def with_touching(self, cells: Cells) -> Cells:
        """Return a set with every place that touches it, corners and holes included."""
        wide = (cells | cells << 1 | cells >> 1) & self.box
        return (wide | wide << self.stride | wide >> self.stride) & self.box

    def rings(self, centre: Cells) -> Iterator[Cells]:
        """Yield a set, and then the rest of the rectangle by its distance from that set."""
        ring, step = centre, self.stride
        while ring:
            yield ring
            ring = (ring << 1 | ring >> 1 | ring << step | ring >> step) & self.box & ~centre
            centre |= ring

    def around(self, cells: Cells, distance: int) -> Cells:
        """Return a set with every cell up to so many steps from it."""
        for _ in range(distance):
            cells |= self.rim(cells)
        return cells

    def flood(self, start: Cells, within: Cells) -> Cells:
        """Return the cells of `within` that join `start`, a subset of it, through edges."""
        step = self.stride
        while True:
            # Adding carries a cell to the right-hand end of its run at once.
            grown = (start | (within + start) ^ within | start >> 1) & within
            grown = (grown | grown << step | grown >> step) & within
            if grown == start:
                return grown
            start = grown

    def groups(self, cells: Cells) -> Iterator[Cells]:
        """Yield the edge-joined parts of a set, in the order of their first cells."""
        while cells:
            group = self.flood(cells & -cells, cells)
            yield group
            cells ^= group

    def enclosed(self) -> Cells:
        """Return the holes that have cells all round them. Any other only shapes the board."""
        box, step = self.box, self.stride
        inner = box << 1 & box >> 1 & box << step & box >> step
        return self.holes & ~self.flood(self.holes & ~inner, self.holes)
