"""The three rules, and the visible ways in which marks break them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from aqre.engine.grid import Cells
from aqre.engine.lines import runs
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle


class Rule(StrEnum):
    COUNT = "count"
    RUN = "run"
    CONNECTIVITY = "connectivity"


class Conflict(NamedTuple):
    """A broken rule, with its region, its line, or the shaded cells that are kept apart."""

    rule: Rule
    cells: Cells


def check(puzzle: Puzzle, marks: Marks) -> list[Conflict]:
    """Every rule that the marks already break. None found does not mean they can be finished."""
    return [*_counts(puzzle, marks), *_runs(puzzle, marks), *_splits(puzzle, marks)]


def is_solved(puzzle: Puzzle, marks: Marks) -> bool:
    return marks.known == puzzle.grid.all and not check(puzzle, marks)


def _counts(puzzle: Puzzle, marks: Marks) -> Iterator[Conflict]:
    """A numbered region holds exactly that many shaded cells."""
    for region, number in puzzle.quotas:
        if not (region & marks.shaded).bit_count() <= number <= (region & ~marks.white).bit_count():
            yield Conflict(Rule.COUNT, region)


def _runs(puzzle: Puzzle, marks: Marks) -> Iterator[Conflict]:
    """No four cells of one colour stand in a line."""
    for cells in marks:
        for run in runs(puzzle.grid, cells):
            yield Conflict(Rule.RUN, run)


def _splits(puzzle: Puzzle, marks: Marks) -> Iterator[Conflict]:
    """The shaded cells can all still join."""
    grid, shaded = puzzle.grid, marks.shaded
    if shaded & ~grid.flood(shaded & -shaded, grid.all & ~marks.white):
        yield Conflict(Rule.CONNECTIVITY, shaded)
