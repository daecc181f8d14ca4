"""The rule ladder: four fixed rule sets, each including those below it.

These are the hot loops of grading and generating, so they pass bare cell sets around and build
no reasons. Every deduction stays true as marks are added, so the marks at which a level stalls
do not depend on the order of the work.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeAlias

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import Cells, Grid
from aqre.engine.lines import fourths
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import check

Quotas: TypeAlias = Sequence[tuple[Cells, int]]
"""The cells and the number of each numbered region."""
BareMarks: TypeAlias = tuple[Cells, Cells]
"""The shaded and the white cells: `Marks` without the cost of a named tuple."""


class Grade(StrEnum):
    QUOTA = "quota"
    QUAD = "quad"
    BRIDGE = "bridge"
    PROBE = "probe"
    SEARCH = "search"


LADDER = (Grade.QUOTA, Grade.QUAD, Grade.BRIDGE, Grade.PROBE)


def propagate(
    puzzle: Puzzle, marks: Marks, level: Grade, *, pulse: Pulse = no_pulse
) -> Marks | None:
    """The marks at which a level stalls, or None if a rule broke. `search` stalls with `probe`."""
    position = climb(puzzle.grid, puzzle.quotas, marks, level, pulse=pulse)
    # The lower levels do not watch the rules that they do not use.
    if position is None or check(puzzle, Marks(*position)):
        return None
    return Marks(*position)


def climb(
    grid: Grid,
    quotas: Quotas,
    position: BareMarks,
    level: Grade,
    *,
    solution: Cells | None = None,
    pulse: Pulse = no_pulse,
) -> BareMarks | None:
    """`propagate` on bare parts. The shaded cells of a known `solution` halve the probing."""
    if level is Grade.QUOTA:
        return quota(quotas, *position, grid.all)
    settled = settle(grid, quotas, *position, grid.all, level is not Grade.QUAD)
    if settled is None or level in (Grade.QUAD, Grade.BRIDGE):
        return settled
    return probe(grid, quotas, *settled, grid.all, solution, pulse)


def quota(quotas: Quotas, shaded: Cells, white: Cells, changed: Cells) -> BareMarks | None:
    """One pass of `quota` over the regions that hold a changed cell."""
    for region, number in quotas:
        if region & changed:
            least, most = (region & shaded).bit_count(), (region & ~white).bit_count()
            if least == number:
                white |= region & ~shaded
            elif most == number:
                shaded |= region & ~white
            elif not least < number < most:
                return None
    return shaded, white


def quad(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """One pass of `quad` over every line of four."""
    shaded, white = shaded | fourths(grid, white), white | fourths(grid, shaded)
    return None if shaded & white else (shaded, white)


def bridge(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    """One pass of `bridge`: pockets turn white, and cells on every route are shaded."""
    if not shaded:
        return shaded, white
    step, flood = grid.stride, grid.flood
    passable = grid.all & ~white
    tight = narrows(passable, step) & ~shaded
    # Spread from one shaded cell, and stop to test each narrow cell on the way. Once all the
    # shading is reached, no further cell can lie on every route.
    reached = flood(shaded & -shaded, passable & ~tight)
    bridges = 0
    while shaded & ~reached:
        gates = (reached << 1 | reached >> 1 | reached << step | reached >> step) & tight
        if not gates:
            return None
        gate = gates & -gates
        tight ^= gate
        detour, around = passable ^ gate, reached
        sides = (gate << 1 | gate >> 1 | gate << step | gate >> step) & passable
        while sides & ~around:
            grown = (around | around << 1 | around >> 1 | around << step | around >> step) & detour
            if grown == around:
                if shaded & ~around:
                    bridges |= gate
                break
            around = grown
        reached = flood(reached | gate, passable & ~tight)
    return shaded | bridges, grid.all & ~flood(reached, passable)


def narrows(cells: Cells, step: int) -> Cells:
    """The cells whose neighbours do not all join within the eight cells around them.

    Only these can be articulation points. Going clockwise, each run of joined neighbours ends
    once, so a narrow cell has two ends or more.
    """
    north, east, south, west = cells << step, cells >> 1, cells >> step, cells << 1
    a = north & ~(east & north >> 1)
    b = east & ~(south & south >> 1)
    c = south & ~(west & south << 1)
    d = west & ~(north & north << 1)
    return cells & (a & b | c & d | (a | b) & (c | d))


def settle(
    grid: Grid, quotas: Quotas, shaded: Cells, white: Cells, changed: Cells, joined: bool = True
) -> BareMarks | None:
    """Follow `quota`, `quad` and, if `joined`, `bridge` until they stall.

    The regions that hold no `changed` cell must have nothing left to give.
    """
    bridged = None
    while True:
        position = quota(quotas, shaded, white, changed)
        if position is None:
            return None
        counted = position[0] | position[1]
        position = quad(grid, *position)
        # Bridge is slow, so it waits for the others to stall. Twice running it finds nothing new.
        if joined and position and position != bridged and position[0] | position[1] == counted:
            position = bridged = bridge(grid, *position)
        if position is None:
            return None
        shaded, white = position
        changed = (shaded | white) ^ counted
        if not changed:
            return position


def probe(
    grid: Grid,
    quotas: Quotas,
    shaded: Cells,
    white: Cells,
    within: Cells,
    solution: Cells | None = None,
    pulse: Pulse = no_pulse,
) -> BareMarks | None:
    """Try the cells `within` a settled position until no trial breaks a rule.

    A mark that follows from a harmless trial is harmless too, and so is a mark of a solution:
    neither is tried.
    """
    safe = (0, 0) if solution is None else (solution, grid.all & ~solution)
    may_shade, may_whiten = safe
    cell = 1
    while untried := within & ~(shaded | white | may_shade & may_whiten):
        pulse()
        # Carry on from the last cell: what one success opens up is most often close by.
        onward = untried & -cell or untried
        cell = onward & -onward
        shade, whiten = (0, cell) if cell & may_shade else (cell, 0)
        trial = settle(grid, quotas, shaded | shade, white | whiten, cell)
        if trial is not None:
            may_shade |= trial[0]
            may_whiten |= trial[1]
            continue
        position = settle(grid, quotas, shaded | whiten, white | shade, cell)
        if position is None:
            return None
        shaded, white = position
        may_shade, may_whiten = safe
    return shaded, white
