"""The ladder is four fixed rule sets, each including those below it, and the one probe.

Every deduction stays true as marks are added, so the marks at which a level stalls do not depend
on the order of the work.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeAlias

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import Cells
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, bridge

Follow: TypeAlias = Callable[[Cells, Cells, Cells], BareMarks | None]
"""This takes the shaded, white and new cells, and gives what follows, or None if a rule breaks."""


class Grade(StrEnum):
    QUOTA = "quota"
    QUAD = "quad"
    BRIDGE = "bridge"
    PROBE = "probe"
    SEARCH = "search"


LADDER = (Grade.QUOTA, Grade.QUAD, Grade.BRIDGE, Grade.PROBE)


def climb(
    constraints: Constraints,
    marks: Marks,
    level: Grade,
    *,
    solution: Marks = BLANK,
    pulse: Pulse = no_pulse,
) -> Marks | None:
    """Return the marks at which a level stalls, or None if a rule breaks.

    The `search` level stalls where `probe` does. A known `solution` halves the probing.
    """
    position: BareMarks | None = marks
    if level is Grade.QUOTA:
        while position and (after := constraints.quota(*position)) != position:
            position = after
    else:
        position = constraints.propagate(*marks, ANYWHERE, None if level is Grade.QUAD else bridge)
    if position and level in (Grade.PROBE, Grade.SEARCH):
        position = probe(position, constraints.grid.all, constraints.propagate, solution, pulse)
    # The lower levels do not watch the rules that they do not use.
    return None if position is None or constraints.check(Marks(*position)) else Marks(*position)


def probe(
    position: BareMarks,
    within: Cells,
    follow: Follow,
    right: BareMarks = BLANK,
    pulse: Pulse = no_pulse,
    *,
    trial: Follow | None = None,
    near: Callable[[Cells], Cells] | None = None,
) -> BareMarks | None:
    """Try the cells `within` a stalled position, shaded then white, until no trial breaks a rule.

    Where one does, the cell takes the other colour and that is followed. A mark that follows from
    a harmless trial is not tried, nor one known to be `right`. Trials are made by `follow` too,
    unless there is a `trial`. New marks put every cell in doubt again, or only those `near` them.
    """
    trial = trial or follow
    shaded, white = position
    may_shade, may_whiten = right
    cell = 1
    while untried := within & ~(shaded | white | may_shade & may_whiten):
        pulse()
        # Carry on from the last cell: what one success opens up is most often close by.
        onward = untried if near else untried & -cell or untried
        cell = onward & -onward
        shade, whiten = (0, cell) if cell & may_shade else (cell, 0)
        if harmless := trial(shaded | shade, white | whiten, cell):
            may_shade |= harmless[0]
            may_whiten |= harmless[1]
        elif after := follow(shaded | whiten, white | shade, cell):
            doubted = near((after[0] | after[1]) ^ (shaded | white)) if near else ANYWHERE
            shaded, white = after
            may_shade = may_shade & ~doubted | right[0]
            may_whiten = may_whiten & ~doubted | right[1]
        else:
            return None
    return shaded, white
