"""A diagram is what an argument draws over a board, on the screen or on a printed page.

There are five signs: an outline round a region whose number is used, a frame round a line of four,
a wall, a thread through a fact or along a way, and a ring round a cell that is being decided. Small
tags carry letters and numbers that the words refer to.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Note
from aqre.engine.grid import Cell, Cells, Grid, each, first, union
from aqre.engine.marks import Marks

Point: TypeAlias = tuple[float, float]
"""A point is measured across and down from the board's top left corner, in cells."""
_Way: TypeAlias = tuple[int, int]
"""A way leads across and down from a cell to one that touches it."""
_SIDES, _CORNERS = [(-1, 0), (1, 0), (0, -1), (0, 1)], [(-1, -1), (-1, 1), (1, -1), (1, 1)]
_STUB, _DASH, _INSET, _BESIDE_CLUE = 0.45, 0.3, 0.42, 0.14


class Diagram(NamedTuple):
    regions: tuple[Cells, ...] = ()
    lines: tuple[Cells, ...] = ()
    wall: Cells = 0
    """These white cells part the board."""
    bars: tuple[Cells, ...] = ()
    """Each bar is two neighbours that cannot both be shaded. The wall runs between them."""
    gap: Cells = 0
    """This is the way through the wall, if it has one."""
    facts: tuple[Marks, ...] = ()
    """The marks of each fact cannot stand together."""
    path: Cells = 0
    """This shading is tried as a way through."""
    tags: tuple[tuple[Cell, str], ...] = ()
    ghosts: tuple[tuple[Cell, int], ...] = ()
    """These are the supposed marks so far, with their numbers."""
    ringed: Cells = 0
    crossed: Cells = 0
    """These marks are wrong."""
    flagged: Cells = 0
    """This mark began a trial."""
    is_row: bool = False
    """This says whether what is outlined as a region is a row."""
    arrived: float = 1.0
    """This is how far the drawing has come, from 0 as it appears to 1 at rest."""

    @property
    def cells(self) -> Cells:
        """Return the cells that the diagram draws on, but for its ghosts and its flag."""
        tagged = (1 << cell for cell, _ in self.tags)
        noted = (fact.known for fact in self.facts)
        sets = self.wall, self.path, self.gap, self.ringed, self.crossed
        return union((*self.regions, *self.lines, *self.bars, *tagged, *noted, *sets))


NO_DIAGRAM = Diagram()


def showing_facts(facts: Sequence[Note], diagram: Diagram = NO_DIAGRAM) -> Diagram:
    """Return a diagram with some facts on it, each under its name."""
    names = [(list(each(fact.marks.known))[n % 2], fact.name) for n, fact in enumerate(facts)]
    forbidden = tuple(fact.marks.opposite for fact in facts)
    return diagram._replace(facts=forbidden, tags=(*diagram.tags, *names))


class Shape(Enum):
    OUTLINE = auto()
    FRAME = auto()
    WALL = auto()
    BAR = auto()
    THREAD = auto()
    CHIP = auto()
    GHOST = auto()
    RING = auto()
    CROSS = auto()
    FLAG = auto()
    TAG = auto()


class Sign(NamedTuple):
    """A sign is a stroke from one point to another, or a figure on a point, measured in cells."""

    shape: Shape
    start: Point
    end: Point
    size: float
    """This is the width of a stroke, or of a figure."""
    words: str = ""
    is_dark: bool = False


def signs_of(grid: Grid, diagram: Diagram, marks: Marks, clued: Cells, size: float) -> list[Sign]:
    """Lay out a diagram in the order of drawing. Its figures have about that `size`.

    They keep to the side of a cell's clue.
    """

    def strokes(shape: Shape, pieces: Iterable[tuple[Point, Point]], width: float) -> list[Sign]:
        return [Sign(shape, start, end, width) for start, end in pieces]

    def figure(shape: Shape, cell: Cell, scale: float, words: str = "", dark: Cells = 0) -> Sign:
        (x, y), aside = middle(grid, cell), _BESIDE_CLUE if clued >> cell & 1 else 0.0
        if shape is Shape.CHIP and cell in ghosts:
            aside += 0.25
        spot = x + aside, y + aside
        if shape is Shape.TAG:  # A cost stands at the foot, and a letter where no clue is.
            corner = 0.46 - size * scale / 2
            is_low, is_left = words.isdigit() or bool(aside), bool(aside) and not words.isdigit()
            spot = x + (-corner if is_left else corner), y + (corner if is_low else -corner)
        return Sign(shape, spot, spot, size * scale, words, bool(dark >> cell & 1))

    ghosts = dict(diagram.ghosts)
    ends = ((first(line), line.bit_length() - 1) for line in diagram.lines)
    return [
        *(sign for cells in diagram.regions for sign in outline_of(grid, cells)),
        *strokes(Shape.FRAME, ((middle(grid, a), middle(grid, b)) for a, b in ends), 0.74),
        *strokes(Shape.WALL, wall_pieces(grid, diagram.wall, diagram.bars, diagram.gap), 0.075),
        *strokes(Shape.BAR, (_bar(grid, pair) for pair in diagram.bars), 0.15),
        *strokes(Shape.THREAD, _threads(grid, diagram), 0.055),
        *(figure(Shape.CHIP, c, 0.8, "", f.shaded) for f in diagram.facts for c in each(f.known)),
        *(figure(Shape.GHOST, cell, 1, str(n), marks.shaded) for cell, n in ghosts.items()),
        *(figure(Shape.RING, cell, 1.3) for cell in each(diagram.ringed)),
        *(figure(Shape.CROSS, cell, 1.2) for cell in each(diagram.crossed)),
        *(figure(Shape.FLAG, cell, 1.2) for cell in each(diagram.flagged)),
        *(figure(Shape.TAG, cell, 0.86, tag) for cell, tag in diagram.tags),
    ]


def outline_of(grid: Grid, cells: Cells) -> Iterator[Sign]:
    """Yield a band just inside the edge of some cells."""
    for cell in each(cells):
        (x, y), inside = middle(grid, cell), _ways_into(grid, cells, cell)
        for across, down in _SIDES:
            if (across, down) in inside:
                continue
            ends = []
            for a, d in ((-down, -across), (down, across)):
                reach = _INSET
                if (a, d) in inside:  # The band goes on, perhaps round an inner corner.
                    reach = 1 - _INSET if (a + across, d + down) in inside else 0.5
                ends.append((x + (_INSET * across + reach * a), y + (_INSET * down + reach * d)))
            yield Sign(Shape.OUTLINE, ends[0], ends[1], 0.07)


@lru_cache(maxsize=4)
def wall_pieces(
    grid: Grid, wall: Cells, bars: tuple[Cells, ...], gap: Cells
) -> list[tuple[Point, Point]]:
    """Return strokes that join a wall's cells to each other, its bars and gap, holes and edges."""
    pieces = [_bar(grid, pair) for pair in bars]
    corners = {end for piece in pieces for end in piece}
    for cell in each(wall):
        x, y = middle(grid, cell)
        ways = _direct(_ways_into(grid, wall | gap, cell))
        touched = [(a, d) for a, d in _CORNERS if (x + a / 2, y + d / 2) in corners]
        # These are the strokes from the cell. Of two cells of the wall, the first joins them.
        strokes = []
        for across, down in ways:
            if gap >> cell + grid.cell(down, across) & 1:
                strokes.append((across, down, _STUB))
            elif grid.cell(down, across) > 0:
                strokes.append((across, down, 1))
        strokes += [(a, d, 0.5) for a, d in touched]
        onward, board = ways + touched, _ways_into(grid, grid.all, cell)
        for across, down in _direct([way for way in _SIDES + _CORNERS if way not in board]):
            # It meets the edge of the board, unless it only runs along it.
            if len(onward) < 2 or any(across * a + down * d < 0 for a, d in onward):
                strokes.append((across, down, 0.5))
        pieces += [((x, y), (x + length * a, y + length * d)) for a, d, length in strokes]
        if not (strokes or ways):  # A dot would pass for an undecided cell's.
            pieces.append(((x - _DASH, y), (x + _DASH, y)))
    return pieces


def _threads(grid: Grid, diagram: Diagram) -> Iterator[tuple[Point, Point]]:
    """Yield strokes through the cells of each fact, and along the path."""
    for fact in diagram.facts:
        yield from pairwise(middle(grid, cell) for cell in each(fact.known))
    for step in (1, grid.stride):
        for cell in each(diagram.path & diagram.path >> step):
            yield middle(grid, cell), middle(grid, cell + step)


def middle(grid: Grid, cell: Cell) -> Point:
    row, column = grid.place(cell)
    return column + 0.5, row + 0.5


def _bar(grid: Grid, pair: Cells) -> tuple[Point, Point]:
    """Return the side that two neighbours share."""
    row, column = grid.place(pair.bit_length() - 1)
    return (column, row), (column, row + 1) if pair & pair >> 1 else (column + 1, row)


def _ways_into(grid: Grid, cells: Cells, cell: Cell) -> list[_Way]:
    """Return the ways from a cell to those of a set that touch it, in reading order."""
    return [
        (across, down)
        for down, across in product((-1, 0, 1), repeat=2)
        if (other := cell + grid.cell(down, across)) >= 0 and other != cell and cells >> other & 1
    ]


def _direct(ways: list[_Way]) -> list[_Way]:
    """Return some ways, less those past a corner that one of the others already goes round."""
    return [(a, d) for a, d in ways if not (a and d and ((a, 0) in ways or (0, d) in ways))]
