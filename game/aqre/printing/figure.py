"""One puzzle in ink: its caption and its board."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from typing import NamedTuple

from aqre.content.rule_words import holes_rule, rule_words
from aqre.engine.geometry import enclosed
from aqre.engine.grid import Cells, Grid, each, first
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.formats import plain
from aqre.language import say, say_n
from aqre.printing.fonts import Face, width_of
from aqre.printing.sheet import BLACK, Box, Ink, Stroke, Words, paragraph, words

_GRID_GREY = 0.55
SHADE_GREY = 0.7  # Light enough for black borders and clues to show on it.
_SMALL, _SPACE = 0.78, 7.0
"""The size of the words under a board, as a share of its title's; the points between captions."""
_DIGIT_HEIGHT = 0.64  # Of the font's size.


class Figure(NamedTuple):
    puzzle: Puzzle
    number: int | None
    marks: Marks = BLANK
    note: str = ""
    """What stands under the board."""
    dotted: bool = False
    """Whether white marks show, as they must on a board that is not finished."""
    points: int = 0
    words: str = ""
    """The setter's own."""
    link: str = ""

    @property
    def rules(self) -> list[str]:
        """A line under the board for each extra rule."""
        return [
            say("{name}: {rule}", name=one.title, rule=one.short)
            for one in map(rule_words, self.puzzle.variants)
        ]

    def lines(self, type_size: float, room: float) -> list[str]:
        """The extra rules and the setter's words, as they stand under the board."""
        text = "\n".join(filter(None, (*self.rules, self.words)))
        return [line.text for line in paragraph(text, 0, 0, _SMALL * type_size, room) if text]

    def draw(self, x: float, y: float, cell: float, type_size: float, room: float) -> list[Ink]:
        """The board with its corner at x, y. Text may use `room`, and is centred if it must."""
        grid, small = self.puzzle.grid, _SMALL * type_size
        width = grid.width * cell
        ink: list[Ink] = list(board(self.puzzle, self.marks, x, y, cell))
        ink += dots(grid, self.marks.white, x, y, cell) if self.dotted else []

        def apart(*parts: Words, last: Words) -> list[Words]:
            """A line with `last` at the right of the board, and the others at its left."""
            widths = [
                width_of(one.text, one.size, one.face) + _SPACE * bool(one.text) for one in parts
            ]
            over = max(0, sum(widths) + width_of(last.text, last.size, last.face) - width) / 2
            lefts = accumulate(widths, initial=x - over)
            placed = [one._replace(x=left) for one, left in zip(parts, lefts, strict=False)]
            return [*placed, last._replace(x=x + width + over, align=1)]

        def spare(*taken: Words) -> float:
            return room - sum(width_of(one.text, one.size, one.face) + _SPACE for one in taken)

        baseline = y - 0.7 * type_size
        number = Words(str(self.number or ""), 0, baseline, type_size, Face.NUMBER)
        worth = say_n("1 point", "{n} points", self.points) if self.points else ""
        points = Words(worth, 0, baseline, small, Face.NUMBER)
        title = words(
            plain(self.puzzle.title),
            0,
            baseline,
            type_size,
            Face.TITLE,
            spare(number, points) - _SPACE,
        )
        ink += apart(number, title, last=points)
        baseline = y + grid.height * cell + 1.1 * type_size
        lines = self.lines(type_size, room)
        widest = max((width_of(line, small, Face.TEXT) for line in lines), default=0)
        left = min(x, x + (width + room) / 2 - widest)
        for line in lines:
            ink += [Words(line, left, baseline, small, Face.TEXT)]
            baseline += type_size
        site = (
            say("Solve it on puzz.link")
            if "//puzz.link" in self.link
            else say("Solve it in Penpa+")
        )
        link = words(site if self.link else "", 0, baseline, small, Face.TEXT, room / 2)
        link = link._replace(link=self.link, grey=0.35)
        ink += apart(link, last=words(self.note, 0, baseline, small, Face.CREDIT, spare(link)))
        return [mark for mark in ink if not isinstance(mark, Words) or mark.text]


def full_rules(puzzles: Sequence[Puzzle]) -> list[str]:
    """All that some puzzles have beyond plain Aqre, each rule in full."""
    found = {rule for puzzle in puzzles for rule in puzzle.variants}
    every = [rule_words(variant) for variant in Variant if variant in found]
    lines = [say("{name}: {rule}", name=one.title, rule=one.rule) for one in every]
    if any(puzzle.grid.holes for puzzle in puzzles):
        lines.append(say("{name}: {rule}", name=rule_words(None).title, rule=holes_rule()))
    return lines


def dots(grid: Grid, cells: Cells, x: float, y: float, cell: float) -> list[Ink]:
    """The sign of a white mark. It keeps clear of a number."""
    side = max(1.2, cell / 8)
    return [
        Box(x + (column + 0.75) * cell - side / 2, y + (row + 0.75) * cell - side / 2, side, side)
        for row, column in map(grid.place, each(cells))
    ]


def _runs(grid: Grid, cells: Cells, step: int) -> Iterator[tuple[int, int, int]]:
    """Where each run of cells begins, across or down, and its length."""
    for start in each(cells & ~(cells << step)):
        yield *grid.place(start), next(n for n in count(1) if not cells >> start + n * step & 1)


def board(puzzle: Puzzle, marks: Marks, x: float, y: float, cell: float) -> Iterator[Ink]:
    grid = puzzle.grid
    thin, thick = min(0.5, cell / 40), min(2.6, max(0.9, cell / 11))

    def line(row: int, column: int, down: int, across: int, weight: float) -> Box:
        """From a corner of the grid, with square ends so that lines join cleanly."""
        left, top = x + column * cell - weight / 2, y + row * cell - weight / 2
        return Box(left, top, across * cell + weight, down * cell + weight)

    for row, column in map(grid.place, each(marks.shaded)):
        yield line(row, column, 1, 1, 0)._replace(grey=SHADE_GREY)
    for row, column in map(grid.place, each(enclosed(grid))):
        for start, end in ((row, row + 1), (row + 1, row)):
            ends = (x + column * cell, y + start * cell), (x + (column + 1) * cell, y + end * cell)
            yield Stroke(ends, thin, _GRID_GREY)
    inner, cells, step = Borders(grid.all, grid.all).inside(grid), grid.all, grid.stride
    # Each is drawn at the right or the foot of its cells, or with no shift at the left or the top.
    for right, below, shift, weight, grey in (
        (*inner, 1, thin, _GRID_GREY),
        (*puzzle.borders, 1, thick, BLACK),
        (cells & ~inner.right, cells & ~inner.below, 1, 1.25 * thick, BLACK),
        (cells & ~(cells << 1), cells & ~(cells << step), 0, 1.25 * thick, BLACK),
    ):
        for row, column, length in _runs(grid, right, step):
            yield line(row, column + shift, length, 0, weight)._replace(grey=grey)
        for row, column, length in _runs(grid, below, 1):
            yield line(row + shift, column, 0, length, weight)._replace(grey=grey)
    for region in puzzle.regions:
        if region.clue is not None:
            text = str(region.clue)
            size = cell * min(0.62, 1.5 / len(text))
            row, column = grid.place(first(region.cells))
            baseline = y + (row + 0.5) * cell + size * _DIGIT_HEIGHT / 2
            yield Words(text, x + (column + 0.5) * cell, baseline, size, Face.NUMBER, align=0.5)
