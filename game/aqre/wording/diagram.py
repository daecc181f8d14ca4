"""A diagram is what an argument draws over a board, on the screen or on a printed page.

There are five signs: an outline round a region whose number is used, a frame round a line of four,
a wall, a thread through a fact or along a way, and a ring round a cell that is being decided. Small
tags carry letters and numbers that the words refer to.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache, partial, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Note
from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.marks import Marks

Point: TypeAlias = tuple[float, float]
"""A point is measured across and down from the board's top left corner, in cells."""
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
        parts = (*self.regions, *self.lines, *self.bars, *tagged, *noted)
        return reduce(or_, parts, self.wall | self.path | self.gap | self.ringed | self.crossed)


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
    holds = partial(_holds, grid, cells)
    for row, column in map(grid.place, each(cells)):
        for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            if holds(row + down, column + across):
                continue
            ends = []
            for way in (-1, 1):
                beside = row + way * across, column + way * down
                reach = _INSET if not holds(*beside) else 0.5
                if holds(*beside) and holds(beside[0] + down, beside[1] + across):
                    reach = 1 - _INSET  # It turns round an inner corner.
                x, y = _INSET * across + reach * way * down, _INSET * down + reach * way * across
                ends.append((column + 0.5 + x, row + 0.5 + y))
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
        ways = list(_beside(grid, wall | gap, cell))
        before = len(pieces)
        for other, across, down in ways:
            if gap >> other & 1 or other > cell:
                reach = _STUB if gap >> other & 1 else 1
                pieces.append(((x, y), (x + reach * across, y + reach * down)))
        touched = [(a, d) for a in (-1, 1) for d in (-1, 1) if (x + a / 2, y + d / 2) in corners]
        pieces += [((x, y), (x + a / 2, y + d / 2)) for a, d in touched]
        onward = [way[1:] for way in ways] + touched
        for across, down in _edges(grid, cell):
            # It meets the edge of the board, unless it only runs along it.
            if len(onward) < 2 or any(across * a + down * d < 0 for a, d in onward):
                pieces.append(((x, y), (x + across / 2, y + down / 2)))
        if len(pieces) == before and not ways:  # A dot would pass for an undecided cell's.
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


def _holds(grid: Grid, cells: Cells, row: int, column: int) -> bool:
    """Say whether a set has the cell at a place, which may be off the board."""
    is_inside = 0 <= row < grid.height and 0 <= column < grid.width
    return is_inside and bool(cells >> grid.cell(row, column) & 1)


def _bar(grid: Grid, pair: Cells) -> tuple[Point, Point]:
    """Return the side that two neighbours share."""
    row, column = grid.place(pair.bit_length() - 1)
    return (column, row), (column, row + 1) if pair & pair >> 1 else (column + 1, row)


def _edges(grid: Grid, cell: Cell) -> list[tuple[int, int]]:
    """Return the ways from a cell to where there is none: across a side, or else past a corner."""
    row, column = grid.place(cell)

    def lacks(across: int, down: int) -> bool:
        return not _holds(grid, grid.all, row + down, column + across)

    sides = [way for way in ((-1, 0), (1, 0), (0, -1), (0, 1)) if lacks(*way)]
    corners = ((a, d) for a in (-1, 1) for d in (-1, 1) if not {(a, 0), (0, d)} & set(sides))
    return sides + [way for way in corners if lacks(*way)]


def _beside(grid: Grid, wall: Cells, cell: Cell) -> Iterator[tuple[Cell, int, int]]:
    """Yield the wall's cells that touch this one, but for corners that it already goes round."""
    row, column = grid.place(cell)

    def holds(down: int, across: int) -> bool:
        return _holds(grid, wall, row + down, column + across)

    for down in (-1, 0, 1):
        for across in (-1, 0, 1):
            cut = down and across and (holds(down, 0) or holds(0, across))
            if (down or across) and holds(down, across) and not cut:
                yield grid.cell(row + down, column + across), across, down
