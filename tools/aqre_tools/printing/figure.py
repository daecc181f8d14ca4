"""One puzzle in ink: its caption and its board."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid, each, first
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.formats import plain
from aqre.language import say
from aqre.wording.diagram import enclosed
from aqre.wording.variants import rule_words
from aqre_tools.printing.sheet import BLACK, Box, Face, Ink, Stroke, Words, width_of, words

_GRID_GREY = 0.55
SHADE_GREY = 0.7  # Light enough for black borders and clues to show on it.
_DIGIT_HEIGHT = 0.64  # Of the font's size.


class Figure(NamedTuple):
    puzzle: Puzzle
    number: int | None
    marks: Marks = BLANK
    note: str = ""
    """What stands under the board."""
    dotted: bool = False
    """Whether white marks show, as they must on a board that is not finished."""

    @property
    def rules(self) -> list[str]:
        """A line under the board for each extra rule."""
        return [
            say("{name}: {rule}", name=one.title, rule=one.short)
            for one in map(rule_words, self.puzzle.variants)
        ]

    def draw(self, x: float, y: float, cell: float, type_size: float, room: float) -> list[Ink]:
        """The board with its corner at x, y. Text may use `room`, and is centred if it must."""
        grid = self.puzzle.grid
        width = grid.width * cell
        ink: list[Ink] = list(board(self.puzzle, self.marks, x, y, cell))
        ink += dots(grid, self.marks.white, x, y, cell) if self.dotted else []
        number = "" if self.number is None else f"{self.number}"
        indent = width_of(number, type_size, Face.NUMBER) + 0.6 * type_size if number else 0
        baseline = y - 0.7 * type_size
        title = words(plain(self.puzzle.title), 0, baseline, type_size, Face.TITLE, room - indent)
        left = x - max(0, indent + width_of(title.text, title.size, title.face) - width) / 2
        ink += [Words(number, left, baseline, type_size, Face.NUMBER)]
        ink += [title._replace(x=left + indent)]
        baseline = y + grid.height * cell + 1.1 * type_size
        for rule in self.rules:
            line = words(rule, x + width / 2, baseline, 0.78 * type_size, Face.TEXT, room)
            ink += [line._replace(align=0.5)]
            baseline += type_size
        note = words(self.note, 0, baseline, 0.78 * type_size, Face.CREDIT, room)
        right = x + width + max(0, width_of(note.text, note.size, note.face) - width) / 2
        ink += [note._replace(x=right, align=1)]
        return [mark for mark in ink if not isinstance(mark, Words) or mark.text]


def full_rules(puzzles: Sequence[Puzzle]) -> list[str]:
    """All that some puzzles have beyond plain Aqre, each rule in full."""
    found = {rule for puzzle in puzzles for rule in puzzle.variants}
    every = [rule_words(variant) for variant in Variant if variant in found]
    lines = [say("{name}: {rule}", name=one.title, rule=one.rule) for one in every]
    if any(puzzle.grid.holes for puzzle in puzzles):
        words = "Holes: {rule} A hole inside the board is crossed out."
        lines.append(say(words, rule=rule_words(None).rule))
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
