"""Dead exit: shading a cell puts up white cells that seal shading in.

A shaded cell that makes three in a line, or that completes a region's number, forces white
cells at once. If those alone part some shading from the rest, the cell cannot be shaded.
"""

from collections.abc import Sequence

from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.marks import Colour, Marks
from aqre.engine.rules import Rule
from aqre.engine.techniques import owed, pocket, quad, quota
from aqre.engine.techniques.chains import Line, cut_down, shown
from aqre.engine.techniques.following import Follower
from aqre.engine.techniques.routes import parts
from aqre.engine.techniques.view import View

NAME = "dead-exit"
_LONGEST = 4


def find(follower: Follower, marks: Marks, suspects: Sequence[Ghost]) -> Deduction | None:
    board = follower.board
    follower = follower._replace(further=(pocket.find, owed.find)).untiring()
    exits = board.grid.rim(marks.shaded)
    for suspect in suspects:
        if suspect.colour is Colour.WHITE or not exits >> suspect.cell & 1:
            continue
        follower.effort.pulse()
        view = View.of(board, marks.plus(suspect.marks))._replace(changed=1 << suspect.cell)
        wall = 0
        for forced in (*quota.find(view), *quad.find(view)):
            wall |= forced.marks.white
        if not wall or len(parts(board.grid, marks.white | wall)) < 2:
            continue
        plan = cut_down(follower, marks, (Line(suspect, wall | 1 << suspect.cell),))
        found = shown(NAME, follower, marks, plan) if plan else None
        if found and found.chain <= _LONGEST:
            broken = found.branches[0].broken
            if broken and broken.rule is Rule.CONNECTIVITY:
                return found
    return None
