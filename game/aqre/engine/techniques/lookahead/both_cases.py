"""Both cases: a cell is shaded or white, and either way the same mark follows.

Every solution falls under one of the two cases, so every solution has that mark.
"""

from collections.abc import Iterator, Sequence

from aqre.engine.budget import OutOfBudget
from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.grid import Cell, each
from aqre.engine.marks import Colour, Marks
from aqre.engine.techniques.support.chains import SHORT, Leg, Plan, length, shortest
from aqre.engine.techniques.support.following import Follower
from aqre.engine.techniques.support.geometry import outwards
from aqre.engine.techniques.support.inquiry import Inquiry, limit_to_beat
from aqre.engine.techniques.support.position import painted

NAME = "both-cases"
_SHORTEST = 4
_MOST_PIVOTS = 24


def find(inquiry: Inquiry, best: Deduction | None) -> Iterator[Deduction]:
    follower, marks = inquiry.counting, inquiry.marks
    grid = follower.survey.grid
    pivots = outwards(grid, grid.all & ~marks.known, inquiry.near)
    limit = min(limit_to_beat(best), SHORT)
    if not inquiry.thorough and (
        found := _shortest_of(follower, marks, pivots[:_MOST_PIVOTS], limit)
    ):
        yield found


def _shortest_of(
    follower: Follower, marks: Marks, pivots: Sequence[Cell], limit: int
) -> Deduction | None:
    """The shortest such argument of at most `limit` ghosts; among equals, the earliest pivot's."""
    plans: list[Plan] = []
    bound = limit
    try:
        for pivot in pivots:
            if bound < _SHORTEST:
                break
            if plan := min(_plans(follower, marks, pivot, bound), key=length, default=None):
                plans.append(plan)
                bound = length(plan) - 1
    except OutOfBudget:
        if not plans:
            raise
    return shortest(NAME, follower.unlimited(), marks, plans, limit)


def _plans(follower: Follower, marks: Marks, pivot: Cell, bound: int) -> list[Plan]:
    cases = Ghost(pivot, Colour.SHADED), Ghost(pivot, Colour.WHITE)
    shaded = white = ~marks.known
    for case in cases:
        if (end := follower.settle(marks, case.marks)) is None:
            return []
        shaded &= end.shaded
        white &= end.white
        if not (shaded | white) & ~(1 << pivot):
            return []
    one, other = (follower.supports(marks, case.marks, bound - 2).of for case in cases)
    plans: list[Plan] = []
    for colour, cells in ((Colour.SHADED, shaded), (Colour.WHITE, white)):
        for cell in each(cells):
            if cell in one and cell in other:
                goal = painted(1 << cell, colour)
                plans.append(
                    (Leg(cases[0], one[cell], goal=goal), Leg(cases[1], other[cell], goal=goal))
                )
    return [plan for plan in plans if length(plan) <= bound]
