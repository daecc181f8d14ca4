"""An illustrated solution has a picture for each key step, and gathers up the easy ones."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from aqre import wording
from aqre.engine import walkthrough
from aqre.engine.budget import Pulse
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Grid
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import FAMILY_OF
from aqre.formats import plain
from aqre.language import say
from aqre.printing import figure, layout
from aqre.printing.fonts import SANS_BOLD
from aqre.printing.layout import MARGIN, Paper
from aqre.printing.sheet import (
    LEADING,
    Ink,
    InkBlock,
    PenLine,
    PrintedSheet,
    TextLine,
    moved,
    paragraph,
    stacked,
)
from aqre.wording.arguments import Teller
from aqre.wording.diagram import NO_DIAGRAM, Diagram, Shape, Sign, signs_of

_GAP, _RULER, _LARGEST_CELL, _SMALLEST_CELL = 18.0, 10.0, 22.0, 13.0
_PAGES_FOR_100_CELLS = 5
_SIGN = 0.35
"""A sign is drawn in this grey."""


class StepPicture(NamedTuple):
    """This is one picture of a solve, with its words."""

    title: str
    words: str
    marks: Marks
    diagram: Diagram = NO_DIAGRAM
    load: int = 0


class _Setting(NamedTuple):
    """A setting says how tightly a solution is printed."""

    type_size: float
    picture: float
    """This is the share of a column's width that a picture takes."""
    pictured: int
    """Only a step with this load has a picture. With 0, the easy steps have pictures too."""


_SETTINGS = (_Setting(8.5, 1, 0), _Setting(8, 0.8, 1), _Setting(7.5, 0.72, 4), _Setting(7, 0.72, 7))


def panels(puzzle: Puzzle, pulse: Pulse) -> Iterator[StepPicture]:
    """Yield the pictures of a solve. None gathers more easy steps than a sixth of the cells."""
    marks, most = BLANK, max(4, puzzle.grid.cell_count // 6)
    for is_easy, alike in groupby(walkthrough.steps(puzzle, pulse=pulse), _is_easy):
        while some := list(islice(alike, most if is_easy else 1)):
            before = marks
            for step in some:
                marks = marks.plus(step.marks)
            yield (
                _gathered(puzzle, some, marks)
                if len(some) > 1
                else key_step(puzzle, before, some[0])
            )
    if marks.known != puzzle.grid.all:
        words = say("The puzzle has several solutions or none, or the search reached its limit.")
        yield StepPicture(say("Nothing more follows"), words, marks)


def _is_easy(step: Deduction) -> bool:
    return bool(step.reason) and FAMILY_OF[step.technique].is_plain


def key_step(puzzle: Puzzle, board: Marks, step: Deduction) -> StepPicture:
    """Return a step's panel. Its words give every frame, and its picture is the fullest of them."""
    frame = wording.fullest(wording.frames(puzzle, board, step))
    shown = board.plus(frame.supposed if frame.supposed.known else step.marks)
    diagram = frame.diagram._replace(ringed=step.marks.known)
    words = "\n".join(wording.lines(wording.frames(puzzle, board, step, drawn=False)))
    return StepPicture(wording.title(step.technique), words, shown, diagram, step.load)


def _gathered(puzzle: Puzzle, steps: Sequence[Deduction], marks: Marks) -> StepPicture:
    """Return one panel for several easy steps, which have led to these `marks`."""
    added = sum(step.marks.known for step in steps)
    teller, used = Teller(puzzle, marks, drawn=False), dict[str, Marks]()
    for step in steps:
        title = wording.title(step.technique)
        used[title] = used.get(title, BLANK).plus(step.marks)
    words = "\n".join(title + teller.at_marks(found) for title, found in used.items())
    return StepPicture(say("Easy steps"), words, marks, Diagram(ringed=added))


def pages(puzzle: Puzzle, paper: Paper, pulse: Pulse) -> list[PrintedSheet]:
    """Set a puzzle's solution as roomily as its share of pages allows."""
    title = plain(puzzle.title)
    key = (
        say(
            "A dot is a white mark, and r2c3 is row 2, column 3. A ring marks what a step decides."
        ),
        say("A frame is a line of four, an inner outline a region, and a grey line a wall."),
        say("Numbered discs are the marks of a what-if, which are only supposed."),
        *figure.Figure(puzzle, None).rules,
    )
    heading = say("Solving {title}", title=title) if title else say("The solution")
    shown, (width, height) = list(panels(puzzle, pulse)), paper
    columns, room = _columns(puzzle.grid, width - 2 * MARGIN)
    most = _PAGES_FOR_100_CELLS * max(1, puzzle.grid.cell_count / 100)
    for setting in _SETTINGS:  # The roomiest that keeps the solution short is taken.
        blocks = (
            block
            for numbered in enumerate(shown, 1)
            for block in _blocks(puzzle, *numbered, room, height - 330, setting)
        )
        sheets = list(layout.flowed(heading, blocks, paper, key, columns, room + _GAP))
        if len(sheets) <= most:
            break
    return sheets


def rows(
    puzzle: Puzzle, shown: Sequence[StepPicture], width: float, tallest: float
) -> Iterator[InkBlock]:
    """Set pictures side by side, as many to a row as stay legible."""
    columns, room = _columns(puzzle.grid, width)
    ink, height = list[Ink](), 0.0
    for number, panel in enumerate(shown, 1):
        block, tall = stacked(_blocks(puzzle, number, panel, room, tallest, _SETTINGS[0]))
        ink += moved(block, (number - 1) % columns * (room + _GAP), 0)
        height = max(height, tall)
        if number % columns == 0 or number == len(shown):
            yield ink, height
            ink, height = [], 0


def _columns(grid: Grid, width: float) -> tuple[int, float]:
    """Return how many pictures stay legible side by side, and the room for each."""
    rooms = ((n, (width + _GAP) / n - _GAP) for n in (3, 2, 1))
    return next((n, r) for n, r in rooms if n == 1 or (r - _RULER) / grid.width >= _SMALLEST_CELL)


def _blocks(
    puzzle: Puzzle, number: int, panel: StepPicture, room: float, tallest: float, setting: _Setting
) -> Iterator[InkBlock]:
    """Yield a panel's title with its picture and first line, and then each other line."""
    grid, size = puzzle.grid, setting.type_size
    head = paragraph(f"{number}. {panel.title}", 0, 0, size + 1, room, SANS_BOLD)
    ink, y = list[Ink](head), head[-1].baseline + 2
    if panel.load >= setting.pictured:
        cell = (room * setting.picture - _RULER) / grid.width
        cell = min(cell, tallest / grid.height, _LARGEST_CELL)
        ink += moved(_picture(puzzle, panel, cell), _RULER, y + _RULER + 2)
        y += _RULER + grid.height * cell + 5
    first_line, *others = paragraph(panel.words, 0, y, size, room)
    yield [*ink, first_line], first_line.baseline + size * (LEADING - 1)
    for line in others:
        yield [line._replace(baseline=size)], size * LEADING
    yield [], size


def _picture(puzzle: Puzzle, panel: StepPicture, cell: float) -> Iterator[Ink]:
    grid, small, clues = puzzle.grid, min(6.5, cell * 0.45), figure.numbers(puzzle, cell)
    yield from figure.board(puzzle, panel.marks, cell)
    for column in range(grid.width):
        yield TextLine(str(column + 1), (column + 0.5) * cell, -3.5, small, align=0.5)
    for row in range(grid.height):
        yield TextLine(str(row + 1), -3.5, (row + 0.5) * cell + 2, small, align=1)
    for sign in signs_of(grid, panel.diagram, panel.marks, sum(1 << at for at in clues), 0.48):
        yield from _inked(sign, cell)
    for at, clue in clues.items():  # No sign runs through a number.
        centre = complex(clue.x, clue.baseline - 0.32 * clue.size)
        ground = figure.SHADE_GREY if panel.marks.shaded >> at & 1 else 1
        yield PenLine([centre, centre], 0.52 * cell, ground)
        yield clue


def _inked(sign: Sign, cell: float) -> Iterator[Ink]:
    """Draw a sign in greys, on cells of this side."""
    start, end, size = cell * complex(*sign.start), cell * complex(*sign.end), cell * sign.size
    if sign.shape in (Shape.FRAME, Shape.RING):
        turn = cmath.phase(end - start) + cmath.pi / 2
        arc = [cmath.rect(size / 2, turn + cmath.pi * n / 8) for n in range(9)]
        points = [start + spoke for spoke in arc] + [end - spoke for spoke in arc]
        yield PenLine([*points, points[0]], 0.045 * cell)
    elif start != end:
        weight = 1.4 if sign.shape in (Shape.WALL, Shape.BAR) else 0.8
        yield PenLine([start, end], weight * size, _SIGN)
    else:
        disc, letters = (0.2, 1) if sign.is_dark else (1, 0)
        yield PenLine([start, end], size + 0.05 * cell)
        yield PenLine([start, end], size, disc)
        baseline = start.imag + 0.27 * size
        yield TextLine(sign.words, start.real, baseline, 0.84 * size, SANS_BOLD, 0.5, letters)
