"""The complete, bounded search."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from pysat.solvers import Minicard

from aqre.engine.grid import each, first
from aqre.engine.marks import BLANK, Marks
from aqre.engine.pulse import Pulse, no_pulse
from aqre.engine.puzzle import Puzzle

DEFAULT = 20_000


class OutOfBudget(Exception):
    """The search reached its limit before it had an answer."""


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


class Verdict(NamedTuple):
    status: Status
    solutions: tuple[Marks, ...] = ()


class Count(NamedTuple):
    count: int  # type: ignore[assignment]
    complete: bool


def _literals(marks: Marks) -> list[int]:
    return [c + 1 for c in each(marks.shaded)] + [-c - 1 for c in each(marks.white)]


class Search:
    def __init__(self, puzzle: Puzzle) -> None:
        self.grid = grid = puzzle.grid
        self._sat = sat = Minicard()
        self._next = grid.all.bit_length() + 1
        sat.add_clause([self._next])
        for window in grid.windows:
            sat.add_clause(_literals(Marks(window, 0)))
            sat.add_clause(_literals(Marks(0, window)))
        for cells, number in puzzle.quotas:
            sat.add_atmost(_literals(Marks(cells, 0)), number)
            sat.add_atmost(_literals(Marks(0, cells)), cells.bit_count() - number)

    def _find(self, assumed: list[int], budget: int, pulse: Pulse) -> Marks | None:
        sat, grid = self._sat, self.grid
        for _ in range(budget):
            pulse()
            sat.conf_budget(500)
            found = sat.solve_limited(assumed)
            if found is None:
                continue
            if not found:
                return None
            shaded = sum(1 << v - 1 for v in sat.get_model() if v > 0) & grid.all
            groups = sorted(grid.groups(shaded), key=int.bit_count)
            if len(groups) < 2:
                return Marks(shaded, grid.all ^ shaded)
            for group in groups[:-1]:
                ends = 1 << first(group) | 1 << first(groups[-1])
                sat.add_clause(_literals(Marks(grid.rim(group), ends)))
        raise OutOfBudget

    def complete(
        self, marks: Marks = BLANK, *, budget: int = DEFAULT, pulse: Pulse = no_pulse
    ) -> Marks | None:
        return self._find(_literals(marks), budget, pulse)

    def forced(
        self, marks: Marks = BLANK, *, budget: int = DEFAULT, pulse: Pulse = no_pulse
    ) -> Marks:
        shared = other = self.complete(marks, budget=budget, pulse=pulse)
        if shared is None:
            return marks
        while other is not None:
            shared = Marks(shared.shaded & other.shaded, shared.white & other.white)
            self._next += 1
            self._sat.add_clause([-self._next, *_literals(Marks(shared.white, shared.shaded))])
            other = self._find([self._next, *_literals(marks)], budget, pulse)
        return shared

    def _all(self, marks: Marks, budget: int, pulse: Pulse) -> Iterator[Marks]:
        while (found := self.complete(marks, budget=budget, pulse=pulse)) is not None:
            yield found
            self._sat.add_clause(_literals(Marks(found.white, found.shaded)))


def solve(
    puzzle: Puzzle, marks: Marks = BLANK, *, budget: int = DEFAULT, pulse: Pulse = no_pulse
) -> Verdict:
    try:
        found = tuple(islice(Search(puzzle)._all(marks, budget, pulse), 2))
    except OutOfBudget:
        return Verdict(Status.UNKNOWN)
    return Verdict((Status.NONE, Status.UNIQUE, Status.MULTIPLE)[len(found)], found)


def count(puzzle: Puzzle, limit: int, *, budget: int = DEFAULT, pulse: Pulse = no_pulse) -> Count:
    total = 0
    try:
        for _ in Search(puzzle)._all(BLANK, budget, pulse):
            if total == limit:
                return Count(total, False)
            total += 1
    except OutOfBudget:
        return Count(total, False)
    return Count(total, True)
