"""One puzzle in ink: its caption and its board."""

from collections.abc import Iterator
from typing import NamedTuple

from aqre.engine.grid import Cells, Grid, each, first
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.formats import plain
from aqre_tools.printing.sheet import Box, Face, Ink, Words, width_of, words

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
        note = words(self.note, 0, baseline, 0.78 * type_size, Face.CREDIT, room)
        right = x + width + max(0, width_of(note.text, note.size, note.face) - width) / 2
        ink += [note._replace(x=right, align=1)]
        return [mark for mark in ink if not isinstance(mark, Words) or mark.text]


def dots(grid: Grid, cells: Cells, x: float, y: float, cell: float) -> list[Ink]:
    """The sign of a white mark. It keeps clear of a number."""
    side = max(1.2, cell / 8)
    return [
        Box(x + (column + 0.75) * cell - side / 2, y + (row + 0.75) * cell - side / 2, side, side)
        for row, column in map(grid.place, each(cells))
    ]


def board(puzzle: Puzzle, marks: Marks, x: float, y: float, cell: float) -> Iterator[Ink]:
    grid = puzzle.grid
    thin, thick = min(0.5, cell / 40), min(2.6, max(0.9, cell / 11))

    def line(row: int, column: int, down: int, across: int, weight: float) -> Box:
        """From a corner of the grid, with square ends so that lines join cleanly."""
        left, top = x + column * cell - weight / 2, y + row * cell - weight / 2
        return Box(left, top, across * cell + weight, down * cell + weight)

    for row, column in map(grid.place, each(marks.shaded)):
        yield line(row, column, 1, 1, 0)._replace(grey=SHADE_GREY)
    for row in range(1, grid.height):
        yield line(row, 0, 0, grid.width, thin)._replace(grey=_GRID_GREY)
    for column in range(1, grid.width):
        yield line(0, column, grid.height, 0, thin)._replace(grey=_GRID_GREY)
    for row, column in map(grid.place, each(puzzle.borders.right)):
        yield line(row, column + 1, 1, 0, thick)
    for row, column in map(grid.place, each(puzzle.borders.below)):
        yield line(row + 1, column, 0, 1, thick)
    for row in (0, grid.height):
        yield line(row, 0, 0, grid.width, 1.25 * thick)
    for column in (0, grid.width):
        yield line(0, column, grid.height, 0, 1.25 * thick)
    for region in puzzle.regions:
        if region.clue is not None:
            text = str(region.clue)
            size = cell * min(0.62, 1.5 / len(text))
            row, column = grid.place(first(region.cells))
            baseline = y + (row + 0.5) * cell + size * _DIGIT_HEIGHT / 2
            yield Words(text, x + (column + 0.5) * cell, baseline, size, Face.NUMBER, align=0.5)
