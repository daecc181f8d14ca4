"""From a look-ahead that works to one that can be shown: cut it down, then give its reasons."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Branch, Deduction, Ghost, Kind
from aqre.engine.grid import Cells, each
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.techniques.direct import bridge, quad, quota, way_out
from aqre.engine.techniques.support.following import Follower
from aqre.engine.techniques.support.geometry import distance
from aqre.engine.techniques.support.position import Position

LONGEST = 16
"""A look-ahead with more ghosts than this, all branches together, explains nothing."""
SHORT = 8
"""One with no more than this is easy enough to hold in the head, so no shorter is looked for."""
SLACK = 3
"""How many ghosts cutting down may be hoped to save."""


class Leg(NamedTuple):
    """A branch before its reasons are known: what it supposes, and all the cells it marks."""

    supposed: Ghost
    cells: Cells
    after: int | None = None
    goal: Marks = BLANK
    """What it must arrive at. Without a goal or a later leg after it, it must break a rule."""


Plan: TypeAlias = tuple[Leg, ...]


def length(plan: Plan) -> int:
    return sum(leg.cells.bit_count() for leg in plan)


def cut_down(follower: Follower, marks: Marks, plan: Plan) -> Plan | None:
    """The plan without any ghost that it can spare. None if it does not work at all."""
    if not _works(follower, marks, plan):
        return None
    for i in reversed(range(len(plan))):
        for cell in each(plan[i].cells & ~(1 << plan[i].supposed.cell)):
            leg = plan[i]._replace(cells=plan[i].cells ^ 1 << cell)
            if _works(follower, marks, shorter := (*plan[:i], leg, *plan[i + 1 :])):
                plan = shorter
    return plan


def _works(follower: Follower, marks: Marks, plan: Plan) -> bool:
    reached: dict[int | None, Marks] = {None: marks}
    for i, leg in enumerate(plan):
        start = reached[leg.after]
        if start.at(leg.supposed.cell):
            return False
        ghosts = Marks(start.shaded ^ marks.shaded, start.white ^ marks.white)
        end = follower.settle(marks, ghosts.plus(leg.supposed.marks), leg.cells)
        if (end is None) != _must_break(plan, i) or (end and not leg.goal.within(end)):
            return False
        reached[i] = end or marks
    return True


def _must_break(plan: Plan, index: int) -> bool:
    return plan[index].goal == BLANK and all(leg.after != index for leg in plan)


def shown(name: str, follower: Follower, marks: Marks, plan: Plan) -> Deduction | None:
    """The plan as a deduction, with the easiest reason for each ghost."""
    reached: dict[int | None, Marks] = {None: marks}
    branches = []
    for i, leg in enumerate(plan):
        branch, reached[i] = _branch(follower, marks, reached[leg.after], leg)
        if bool(branch.broken) != _must_break(plan, i) or not leg.goal.within(reached[i]):
            return None
        branches.append(branch)
    endings = [branch.ending for branch in branches if branch.ending]
    reasons = [*endings, *(reason for branch in branches for reason in branch.reasons)]
    cited = area = 0
    for reason in reasons:
        cited |= reason.cells & marks.known
    for cells in (*(leg.cells for leg in plan), *(ending.area for ending in endings)):
        area |= cells
    return Deduction(
        name,
        plan[0].goal if plan[0].goal.known else plan[0].supposed.opposite.marks,
        Kind.LOOKAHEAD,
        cells=cited,
        regions=tuple(sorted({region for reason in reasons for region in reason.regions})),
        lines=endings[0].lines if len(endings) == 1 else (),
        branches=tuple(branches),
        area=area,
    )


def _branch(follower: Follower, real: Marks, marks: Marks, leg: Leg) -> tuple[Branch, Marks]:
    survey = follower.survey
    ghosts, marks = [leg.supposed], marks.plus(leg.supposed.marks)
    reasons: list[Deduction] = []
    while True:
        supposed = marks.known & ~real.known
        position = Position.of(survey, marks)
        position.changed = position.supposed = supposed
        findings = list(_findings(follower, position))
        for find in follower.slow:
            if not any(found.broken or found.marks.known & leg.cells for found in findings):
                findings += find(position)
        ending = next((found for found in findings if found.broken), None)
        useful = [found for found in findings if found.marks.known & leg.cells]
        if ending or not useful:
            broken = ending.broken if ending else None
            return Branch(tuple(ghosts), broken, tuple(reasons), ending, leg.after), marks
        choices = (
            (distance(survey.grid, cell, ghosts[-1].cell), cell, found)
            for found in useful
            if found.technique == useful[0].technique
            for cell in each(found.marks.known & leg.cells)
        )
        _, cell, reason = min(choices, key=lambda choice: choice[:2])
        ghosts.append(Ghost(cell, reason.marks.at(cell) or Colour.WHITE))
        reasons.append(reason)
        marks = marks.plus(ghosts[-1].marks)


def _findings(follower: Follower, position: Position) -> Iterator[Deduction]:
    for find in (quota.find, quad.find, *follower.further):
        if find is bridge.find:
            yield from way_out.find(position)
        yield from find(position)


def shortest(
    name: str, follower: Follower, marks: Marks, plans: Sequence[Plan], limit: int
) -> Deduction | None:
    """The first of the shortest plans that can be shown with at most `limit` ghosts."""
    for plan in sorted(plans, key=length):
        cut = cut_down(follower, marks, plan)
        if cut and length(cut) <= limit and (found := shown(name, follower, marks, cut)):
            return found
    return None
