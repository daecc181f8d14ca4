"""A figure is one puzzle in ink: its caption, its board and the words under it."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from aqre.engine.grid import Cell, Cells, Grid, each, first
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.formats import plain
from aqre.language import say, say_n
from aqre.printing.fonts import SANS, SANS_BOLD, SERIF_BOLD, SERIF_ITALIC, width_of
from aqre.printing.sheet import BLACK, Ink, PenLine, Rectangle, TextLine, words, wrap
from aqre.rule_words import rule_in_full, rule_words

_GRID_GREY = 0.55
SHADE_GREY = 0.7  # Light enough for black borders and clues to show on it.
_SMALL = 0.78
"""The words under a board have this share of the size of its title."""
_SPACE = 7.0
"""So many points lie between the parts of a caption."""
_DIGIT_HEIGHT = 0.64
"""A digit is as tall as this share of the size of its type."""


class Figure(NamedTuple):
    """A figure is a puzzle with all that is printed on it and around it."""

    puzzle: Puzzle
    number: int | None
    marks: Marks = BLANK
    note: str = ""
    """The note stands under the board, at its right."""
    dotted: bool = False
    """With this, white marks show, as they must on a board that is not finished."""
    points: int = 0
    words: str = ""
    """These are the setter's own words."""
    link: str = ""

    @property
    def rules(self) -> list[str]:
        """Return a line for each extra rule, to stand under the board."""
        return [
            say("{name}: {rule}", name=one.title, rule=one.short)
            for one in map(rule_words, self.puzzle.variants)
        ]

    def lines(self, type_size: float, room: float) -> list[str]:
        """Return the extra rules and the setter's words, as they stand under the board."""
        text = "\n".join(filter(None, (*self.rules, self.words)))
        return wrap(text, _SMALL * type_size, room)

    def draw(self, cell: float, type_size: float, room: float) -> list[Ink]:
        """Draw the board with its corner at 0, 0. Text may use `room`, and is centred if it
        must."""
        puzzle, small = self.puzzle, _SMALL * type_size
        width, marks = puzzle.width * cell, self.marks if self.dotted else Marks(self.marks.shaded)
        text = list(numbers(puzzle, cell).values())

        def taken(*parts: TextLine) -> float:
            return sum(one.width + _SPACE for one in parts)

        def spread(*parts: TextLine, last: TextLine) -> Iterator[TextLine]:
            """Set a line with `last` at the right of the board, and the others at its left."""
            shown = [one for one in parts if one.text]
            over = max(0, taken(*shown) + last.width - width) / 2
            for place, one in enumerate(shown):
                yield one._replace(x=taken(*shown[:place]) - over)
            yield last._replace(x=width + over, align=1)

        baseline = -0.7 * type_size
        number = TextLine(str(self.number or ""), 0, baseline, type_size, SANS_BOLD)
        worth = say_n("1 point", "{n} points", self.points) if self.points else ""
        points = TextLine(worth, 0, baseline, small, SANS_BOLD)
        spare = room - taken(number, points) - _SPACE
        title = words(plain(puzzle.title), 0, baseline, type_size, SERIF_BOLD, spare)
        text += spread(number, title, last=points)

        baseline = puzzle.height * cell + 1.1 * type_size
        lines = self.lines(type_size, room)
        widest = max((width_of(line, small, SANS) for line in lines), default=0)
        for line in lines:
            text.append(TextLine(line, min(0, (width + room) / 2 - widest), baseline, small))
            baseline += type_size
        site = (
            say("Solve it on puzz.link")
            if "//puzz.link" in self.link
            else say("Solve it in Penpa+")
        )
        link = words(site if self.link else "", 0, baseline, small, SANS, room / 2)
        note = words(self.note, 0, baseline, small, SERIF_ITALIC, room - taken(link))
        text += spread(link._replace(link=self.link, grey=0.35), last=note)
        return [*board(puzzle, marks, cell), *(line for line in text if line.text)]


def full_rules(figures: Sequence[Figure]) -> list[str]:
    """Return in full each rule that these figures have beyond plain Aqre."""
    return [
        say("{name}: {rule}", name=rule_words(one).title, rule=rule_in_full(one))
        for one in extra_rules(figures)
    ]


def extra_rules(figures: Sequence[Figure]) -> list[Variant | None]:
    """Return the variants that these figures have, and last of all None if any has a hole."""
    puzzles = [figure.puzzle for figure in figures]
    variants = [one for one in Variant if any(one in puzzle.variants for puzzle in puzzles)]
    return [*variants, None] if any(puzzle.grid.holes for puzzle in puzzles) else [*variants]


def _runs(grid: Grid, cells: Cells, step: int) -> Iterator[tuple[int, int, int]]:
    """Yield the row and column at which each run of cells begins, and its length."""
    for start in each(cells & ~(cells << step)):
        yield *grid.place(start), next(n for n in count(1) if not cells >> start + n * step & 1)


def board(puzzle: Puzzle, marks: Marks, cell: float) -> Iterator[Ink]:
    """Draw a board's marks, holes and lines, with its corner at 0, 0."""
    grid = puzzle.grid
    thin, thick = min(0.5, cell / 40), min(2.6, max(0.9, cell / 11))

    def line(
        row: float, column: float, down: int, across: int, weight: float, grey: float
    ) -> Rectangle:
        """Draw from a place in the grid, with square ends so that lines join cleanly."""
        left, top = column * cell - weight / 2, row * cell - weight / 2
        return Rectangle(left, top, across * cell + weight, down * cell + weight, grey)

    for row, column in map(grid.place, each(marks.shaded)):
        yield line(row, column, 1, 1, 0, SHADE_GREY)
    for row, column in map(grid.place, each(grid.enclosed())):
        for start, end in ((row, row + 1), (row + 1, row)):
            ends = [cell * complex(column, start), cell * complex(column + 1, end)]
            yield PenLine(ends, thin, _GRID_GREY)
    inner, cells, step = Borders(grid.all, grid.all).inside(grid), grid.all, grid.stride
    # Each is drawn at the right or the foot of its cells, or with no shift at the left or the top.
    for right, below, shift, weight, grey in (
        (*inner, 1, thin, _GRID_GREY),
        (*puzzle.borders, 1, thick, BLACK),
        (cells & ~inner.right, cells & ~inner.below, 1, 1.25 * thick, BLACK),
        (cells & ~(cells << 1), cells & ~(cells << step), 0, 1.25 * thick, BLACK),
    ):
        for row, column, length in _runs(grid, right, step):
            yield line(row, column + shift, length, 0, weight, grey)
        for row, column, length in _runs(grid, below, 1):
            yield line(row + shift, column, 0, length, weight, grey)
    # The dot of a white mark keeps clear of a number.
    for row, column in map(grid.place, each(marks.white)):
        yield line(row + 0.75, column + 0.75, 0, 0, max(1.2, cell / 8), BLACK)


def numbers(puzzle: Puzzle, cell: float) -> dict[Cell, TextLine]:
    """Set each clue of a `board` in the first cell of its region."""
    lines = {}
    for cells, clue in puzzle.regions:
        if clue is not None:
            size = cell * min(0.62, 1.5 / len(str(clue)))
            row, column = puzzle.grid.place(first(cells))
            x, baseline = (column + 0.5) * cell, (row + 0.5) * cell + size * _DIGIT_HEIGHT / 2
            lines[first(cells)] = TextLine(str(clue), x, baseline, size, SANS_BOLD, align=0.5)
    return lines
