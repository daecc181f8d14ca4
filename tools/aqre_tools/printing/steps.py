"""An illustrated solution: a picture for each key step, with the easy ones gathered up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aqre import wording
from aqre.engine import walkthrough
from aqre.engine.budget import Pulse
from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.grid import Cells, each
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import TIERS, Tier
from aqre.formats import plain
from aqre_tools.printing import figure, layout
from aqre_tools.printing.layout import MARGIN, PageStyle
from aqre_tools.printing.sheet import LEADING, Box, Face, Ink, Sheet, Words, moved, paragraph

_KEY = (
    "A dot is a white mark, and the cells that a picture adds are framed.",
    "Small numbers count the marks of a what-if, which are only supposed: dark for shaded, "
    "pale for white.",
)
_TYPE, _GAP, _RULER, _LARGEST_CELL, _SMALLEST_CELL = 9.0, 24.0, 10.0, 22.0, 13.0


class Stage(NamedTuple):
    """One picture of a solve."""

    title: str
    words: str
    marks: Marks
    added: Cells
    ghosts: tuple[Ghost, ...] = ()


def stages(puzzle: Puzzle, pulse: Pulse, gather: int | None = None) -> Iterator[Stage]:
    """No picture gathers more than `gather` easy steps: by default, a sixth as many as cells."""
    marks, most = BLANK, gather or max(4, puzzle.grid.all.bit_count() // 6)
    easy: list[Deduction] = []
    for step in walkthrough.steps(puzzle, pulse=pulse):
        is_key = TIERS[step.technique] > Tier.JOINING or step.branches
        if easy and (is_key or len(easy) == most):
            yield _gathered(puzzle, easy, marks)
            easy = []
        marks = marks.plus(step.marks)
        if is_key:
            yield _key_step(puzzle, step, marks)
        else:
            easy.append(step)
    if easy:
        yield _gathered(puzzle, easy, marks)
    if marks.known != puzzle.grid.all:
        words = "The puzzle has several solutions or none, or the search reached its limit."
        yield Stage("Nothing more follows", words, marks, 0)


def _key_step(puzzle: Puzzle, step: Deduction, marks: Marks) -> Stage:
    reasons = wording.branch_steps(puzzle, step)
    listed = " ".join(f"({n}) {reason}." for n, reason in enumerate(reasons, 1) if len(reasons) > 4)
    ghosts = tuple(ghost for branch in step.branches for ghost in branch.ghosts)
    words = f"{wording.sentence(puzzle, step)} {listed}"
    return Stage(wording.title(step.technique), words, marks, step.marks.known, ghosts)


def _gathered(puzzle: Puzzle, steps: Sequence[Deduction], marks: Marks) -> Stage:
    if len(steps) == 1:
        return _key_step(puzzle, steps[0], marks)
    used = Counter(wording.title(step.technique).lower() for step in steps)
    words = ", ".join(f"{title} ({count})" for title, count in used.items())
    added = sum(step.marks.known for step in steps)
    return Stage("Easy steps", f"By {words}.", marks, added)


def pages(puzzle: Puzzle, paper: tuple[float, float], pulse: Pulse) -> Iterator[Sheet]:
    title = plain(puzzle.title)
    style = PageStyle(f"Solving {title}" if title else "The solution", _KEY, (), 0, 0, 0)
    (width, height), top = paper, MARGIN + 70
    ink, y = layout.heading(style, width), top
    for row, row_height in rows(
        puzzle, list(stages(puzzle, pulse)), width - 2 * MARGIN, height - 330
    ):
        if y + row_height > height - MARGIN and y > top:
            yield Sheet(width, height, ink)
            ink, y = layout.heading(style, width), top
        ink += moved(row, MARGIN, y)
        y += row_height + _GAP / 2
    yield Sheet(width, height, ink)


def rows(
    puzzle: Puzzle, shown: Sequence[Stage], width: float, tallest: float
) -> Iterator[tuple[list[Ink], float]]:
    """The pictures side by side, as many to a row as stay legible, each row with its height."""
    grid = puzzle.grid

    def room(columns: int) -> float:
        return (width + _GAP) / columns - _GAP

    columns = next((n for n in (3, 2) if (room(n) - _RULER) / grid.width >= _SMALLEST_CELL), 1)
    cell = min((room(columns) - _RULER) / grid.width, tallest / grid.height, _LARGEST_CELL)
    for start in range(0, len(shown), columns):
        ink: list[Ink] = []
        height = 0.0
        for place, stage in enumerate(shown[start : start + columns]):
            x, foot = place * (room(columns) + _GAP), _RULER + grid.height * cell + 6
            ink += _picture(puzzle, stage, x + _RULER, _RULER, cell)
            title = f"{start + place + 1}. {stage.title}"
            ink += (head := paragraph(title, x, foot, _TYPE + 1, room(columns), Face.NUMBER))
            ink += (body := paragraph(stage.words, x, head[-1].baseline + 3, _TYPE, room(columns)))
            height = max(height, body[-1].baseline + _TYPE * (LEADING - 1))
        yield ink, height


def _picture(puzzle: Puzzle, stage: Stage, x: float, y: float, cell: float) -> Iterator[Ink]:
    grid, small = puzzle.grid, min(6.5, cell * 0.45)
    yield from figure.board(puzzle, stage.marks, x, y, cell)
    yield from figure.dots(grid, stage.marks.white, x, y, cell)
    for column in range(grid.width):
        yield Words(str(column + 1), x + (column + 0.5) * cell, y - 3.5, small, Face.TEXT, 0.5)
    for row in range(grid.height):
        yield Words(str(row + 1), x - 3.5, y + (row + 0.5) * cell + 2, small, Face.TEXT, 1)
    inset, side, weight = cell * 0.14, cell * 0.72, max(0.3, cell / 60)
    for row, column in map(grid.place, each(stage.added)):
        left, top = x + column * cell + inset, y + row * cell + inset
        for far in (0, side - weight):
            yield Box(left + far, top, weight, side)
            yield Box(left, top + far, side, weight)
    seen = Counter[int]()
    for number, (at, colour) in enumerate(stage.ghosts, 1):
        (row, column), side = grid.place(at), cell * 0.46
        down, across = divmod(seen[at] % 4, 2)
        left, top = x + column * cell + 0.5 + across * side, y + row * cell + 0.5 + down * side
        seen[at] += 1
        yield Box(left, top, side, side, 0.2 if colour is Colour.SHADED else 0.9)
        grey = 1 if colour is Colour.SHADED else 0
        yield Words(
            str(number), left + side / 2, top + side * 0.8, side * 0.9, Face.NUMBER, 0.5, grey
        )
