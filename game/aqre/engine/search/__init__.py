"""The complete search is exact, bounded and repeatable. docs/search.md tells how it works."""

from enum import StrEnum
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget, Pulse, no_pulse
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Constraints
from aqre.engine.search.finder import DEFAULT, Search

__all__ = ["DEFAULT", "Count", "OutOfBudget", "Search", "Status", "Uniqueness", "count", "solve"]


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNKNOWN = "unknown"


class Uniqueness(NamedTuple):
    status: Status
    solutions: tuple[Marks, ...] = ()
    """There are up to two. `unknown` has one if only the proof that it is alone was missing."""


class Count(NamedTuple):
    count: int  # type: ignore[assignment]  # It hides tuple.count, which nothing here needs.
    complete: bool
    """The count is incomplete if there are more than the limit, or if the budget ran out."""


def solve(
    puzzle: Puzzle | Constraints,
    marks: Marks = BLANK,
    *,
    budget: int = DEFAULT,
    pulse: Pulse = no_pulse,
) -> Uniqueness:
    """Find out whether these marks have no completion, one or several."""
    found: list[Marks] = []
    try:
        for solution in Search(puzzle, marks).solutions(Budget(budget, pulse)):
            found.append(solution)
            if len(found) == 2:
                return Uniqueness(Status.MULTIPLE, tuple(found))
    except OutOfBudget:
        return Uniqueness(Status.UNKNOWN, tuple(found))
    return Uniqueness(Status.UNIQUE if found else Status.NONE, tuple(found))


def count(puzzle: Puzzle, limit: int, *, budget: int = DEFAULT, pulse: Pulse = no_pulse) -> Count:
    """Count a puzzle's solutions, up to a limit."""
    total = 0
    try:
        for _ in Search(puzzle).solutions(Budget(budget, pulse)):
            if total >= limit:
                return Count(total, complete=False)
            total += 1
    except OutOfBudget:
        return Count(total, complete=False)
    return Count(total, complete=True)
