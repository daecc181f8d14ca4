"""Dead exit: shading a cell puts up white cells that seal shading in.

A shaded cell that makes three in a line, or that completes a region's number, forces white
cells at once. If those alone part some shading from the rest, the cell cannot be shaded.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.rules import Rule
from aqre.engine.techniques.direct import owed, pocket, quad, quota
from aqre.engine.techniques.support.chains import Leg, cut_down, shown
from aqre.engine.techniques.support.inquiry import Inquiry
from aqre.engine.techniques.support.position import Position
from aqre.engine.techniques.support.routes import parts

NAME = "dead-exit"
_LONGEST = 4


def find(inquiry: Inquiry, best: Deduction | None) -> Iterator[Deduction]:
    survey, marks = inquiry.basic.survey, inquiry.marks
    follower = inquiry.basic._replace(further=(pocket.find, owed.find)).unlimited()
    exits = survey.grid.rim(marks.shaded)
    for suspect in inquiry.suspects:
        if suspect.colour is Colour.WHITE or not exits >> suspect.cell & 1:
            continue
        follower.budget.pulse()
        position = Position.of(survey, marks.plus(suspect.marks))
        position.changed = 1 << suspect.cell
        wall = 0
        for forced in (*quota.find(position), *quad.find(position)):
            wall |= forced.marks.white
        if not wall or len(parts(survey.grid, marks.white | wall)) < 2:
            continue
        plan = cut_down(follower, marks, (Leg(suspect, wall | 1 << suspect.cell),))
        found = shown(NAME, follower, marks, plan) if plan else None
        if found and found.chain <= _LONGEST:
            broken = found.branches[0].broken
            if broken and broken.rule is Rule.CONNECTIVITY:
                yield found
                return
