"""An illustrated solution has a picture for each key step, and gathers up the easy ones."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aqre import wording
from aqre.engine import walkthrough
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Grid
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import FAMILY_OF
from aqre.formats import plain
from aqre.language import say
from aqre.printing import figure, layout
from aqre.printing.fonts import Typeface
from aqre.printing.layout import MARGIN, Paper
from aqre.printing.sheet import LEADING, Ink, PenLine, PrintedSheet, TextLine, moved, paragraph
from aqre.wording.arguments import Teller
from aqre.wording.diagram import NO_DIAGRAM, Diagram, Point, Shape, Sign, signs_of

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


def taken(puzzle: Puzzle, pulse: Pulse = no_pulse) -> Iterator[tuple[Marks, Deduction]]:
    """Yield each step of a solve, after the board that it is taken on."""
    marks = BLANK
    for step in walkthrough.steps(puzzle, pulse=pulse):
        yield marks, step
        marks = marks.plus(step.marks)


def panels(puzzle: Puzzle, pulse: Pulse) -> Iterator[StepPicture]:
    """Yield the pictures of a solve. None gathers more easy steps than a sixth of the cells."""
    marks, most = BLANK, max(4, puzzle.grid.all.bit_count() // 6)
    easy: list[Deduction] = []
    for before, step in taken(puzzle, pulse):
        is_key = not (step.reason and FAMILY_OF[step.technique].is_plain)
        if easy and (is_key or len(easy) == most):
            yield _gathered(puzzle, easy, before)
            easy = []
        if is_key:
            yield key_step(puzzle, before, step)
        else:
            easy.append(step)
        marks = before.plus(step.marks)
    if easy:
        yield _gathered(puzzle, easy, marks)
    if marks.known != puzzle.grid.all:
        words = say("The puzzle has several solutions or none, or the search reached its limit.")
        yield StepPicture(say("Nothing more follows"), words, marks)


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
    if len(steps) == 1:
        return key_step(puzzle, marks.only(~added), steps[0])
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
    most = _PAGES_FOR_100_CELLS * max(1, puzzle.grid.all.bit_count() / 100)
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
) -> Iterator[layout.InkBlock]:
    """Set pictures side by side, as many to a row as stay legible."""
    columns, room = _columns(puzzle.grid, width)
    for start in range(0, len(shown), columns):
        ink, height = list[Ink](), 0.0
        for place, panel in enumerate(shown[start : start + columns]):
            y = 0.0
            for block, tall in _blocks(
                puzzle, start + place + 1, panel, room, tallest, _SETTINGS[0]
            ):
                ink += moved(block, place * (room + _GAP), y)
                y += tall
            height = max(height, y)
        yield ink, height


def _columns(grid: Grid, width: float) -> tuple[int, float]:
    """Return how many pictures stay legible side by side, and the room for each."""
    rooms = ((n, (width + _GAP) / n - _GAP) for n in (3, 2, 1))
    return next((n, r) for n, r in rooms if n == 1 or (r - _RULER) / grid.width >= _SMALLEST_CELL)


def _blocks(
    puzzle: Puzzle, number: int, panel: StepPicture, room: float, tallest: float, setting: _Setting
) -> Iterator[layout.InkBlock]:
    """Yield a panel's title with its picture and first line, and then each other line."""
    grid, size = puzzle.grid, setting.type_size
    head = paragraph(f"{number}. {panel.title}", 0, 0, size + 1, room, Typeface.NUMBER)
    ink, y = list[Ink](head), head[-1].baseline + 2
    if panel.load >= setting.pictured:
        cell = (room * setting.picture - _RULER) / grid.width
        cell = min(cell, tallest / grid.height, _LARGEST_CELL)
        ink += _picture(puzzle, panel, _RULER, y + _RULER + 2, cell)
        y += _RULER + grid.height * cell + 5
    first_line, *others = paragraph(panel.words, 0, y, size, room)
    yield [*ink, first_line], first_line.baseline + size * (LEADING - 1)
    for line in others:
        yield [line._replace(baseline=size)], size * LEADING
    yield [], size


def _picture(puzzle: Puzzle, panel: StepPicture, x: float, y: float, cell: float) -> Iterator[Ink]:
    grid, small = puzzle.grid, min(6.5, cell * 0.45)
    board = list(figure.board(puzzle, panel.marks, x, y, cell))
    yield from (ink for ink in board if not isinstance(ink, TextLine))
    yield from figure.dots(grid, panel.marks.white, x, y, cell)
    for column in range(grid.width):
        yield TextLine(
            str(column + 1), x + (column + 0.5) * cell, y - 3.5, small, Typeface.TEXT, 0.5
        )
    for row in range(grid.height):
        yield TextLine(str(row + 1), x - 3.5, y + (row + 0.5) * cell + 2, small, Typeface.TEXT, 1)
    clued = sum(cells & -cells for cells, clue in puzzle.regions if clue is not None)
    signs = signs_of(grid, panel.diagram, panel.marks, clued, 0.48)
    yield from moved([ink for sign in signs for ink in _inked(sign, cell)], x, y)
    for clue in (
        ink for ink in board if isinstance(ink, TextLine)
    ):  # No sign runs through a number.
        centre = (clue.x, clue.baseline - 0.32 * clue.size)
        row, column = int((centre[1] - y) / cell), int((centre[0] - x) / cell)
        ground = figure.SHADE_GREY if panel.marks.shaded >> grid.cell(row, column) & 1 else 1
        yield from (PenLine((centre, centre), 0.52 * cell, ground), clue)


def _inked(sign: Sign, side: float) -> Iterator[Ink]:
    """Draw a sign in greys, on cells of this side."""
    shape, start, end, size, words, is_dark = sign
    ends = (x, y), (to_x, to_y) = start, end

    def stroke(points: Sequence[Point], width: float, grey: float) -> PenLine:
        return PenLine(tuple((x * side, y * side) for x, y in points), width * side, grey)

    if shape in (Shape.FRAME, Shape.RING):
        turn, points = math.atan2(to_y - y, to_x - x) + math.pi / 2, list[Point]()
        for half, (across, down) in enumerate(ends):
            angles = (turn + math.pi * (half + n / 8) for n in range(9))
            points += (
                (across + size / 2 * math.cos(a), down + size / 2 * math.sin(a)) for a in angles
            )
        yield stroke([*points, points[0]], 0.045, 0)
    elif start != end:
        yield stroke(ends, size * (1.4 if shape in (Shape.WALL, Shape.BAR) else 0.8), _SIGN)
    else:
        yield stroke(ends, size + 0.05, 0)
        yield stroke(ends, size, 0.2 if is_dark else 1)
        baseline = (y + size * 0.27) * side
        yield TextLine(
            words, x * side, baseline, 0.84 * size * side, Typeface.NUMBER, 0.5, 1 if is_dark else 0
        )
