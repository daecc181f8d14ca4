"""A quick estimate of what a person can deduce, for work that asks thousands of times.

It builds no reasons and tries no rare technique. All that it marks is sound, so a board that it
fills has one solution. How hard that board feels is for the rating to say.
"""

from enum import IntEnum
from functools import cache
from typing import TypeAlias

from aqre.engine.budget import Budget
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.ladder import BareMarks, Quotas, bridge, quad, quota
from aqre.engine.lines import in_line_with, lines_in

MOST_LISTED = 10
"""The fillings of a region are listed only while it has this many open cells, or fewer."""
MOST_CASES = 6
REMEMBERED = 100_000

_Situation: TypeAlias = tuple[Cells, int, Cells, Cells]
"""A region, its number, and the shaded and the white cells in line with it."""


class Skill(IntEnum):
    """How much the reasoner knows. Each skill includes those before it."""

    RULES = 0
    JOINING = 1
    COUNTING = 2
    CASES = 3
    SHORT_WHAT_IFS = 4
    LONG_WHAT_IFS = 5


ROUNDS = {Skill.SHORT_WHAT_IFS: 3, Skill.LONG_WHAT_IFS: 7}
"""How many rounds of forced marks a what-if is followed for."""


class Reasoner:
    """A step of its budget is one pass of the rules over a board of about a hundred cells."""

    def __init__(self, grid: Grid, skill: Skill, budget: Budget) -> None:
        self.grid, self.skill, self.budget = grid, skill, budget
        self._weight = 1 + grid.all.bit_length() // 250
        self._halos: dict[Cells, Cells] = {}
        self._counted: dict[_Situation, BareMarks | None] = {}

    def start(self, quotas: Quotas) -> BareMarks | None:
        """What follows from these numbers on the blank board."""
        return self.follow(quotas, (0, 0), self.grid.all)

    def finishes(self, quotas: Quotas, answer: Cells) -> bool:
        """Whether the skill fills the board, from numbers that were read off this answer."""
        board = self.grid.all
        followed = self.follow(quotas, (0, 0), board)
        last = followed and self.suppose(quotas, followed, (answer, board ^ answer))
        return last == (answer, board ^ answer)

    def follow(
        self, quotas: Quotas, position: BareMarks, changed: Cells, rounds: int = 10_000
    ) -> BareMarks | None:
        """All that follows with no what-if, from a position that had stalled but for `changed`."""
        grid, skill = self.grid, self.skill
        shaded, white = position
        uncounted, bridged, passes = changed, shaded | white, 0
        after: BareMarks | None
        if changed & bridged:
            bridged = 0
        while passes < rounds:
            passes += 1
            if (after := quota(quotas, shaded, white, changed)) is None:
                break
            counted = after[0] | after[1]
            if (after := quad(grid, *after)) is None:
                break
            uncounted |= (after[0] | after[1]) ^ (shaded | white)
            if after[0] | after[1] == counted:
                if skill >= Skill.COUNTING and uncounted:
                    after, uncounted = self._count(quotas, *after, uncounted), 0
                if after and bridged != counted == after[0] | after[1]:
                    after = bridge(grid, *after) if skill else _unless_parted(grid, *after)
                    bridged = after[0] | after[1] if after else 0
                if after is None:
                    break
            shaded, white = after
            changed = (shaded | white) ^ counted
            uncounted |= changed
            if not changed:
                break
        self.budget.spend((passes + 1) * (self._weight + len(quotas) // 40))
        return after

    def suppose(
        self, quotas: Quotas, position: BareMarks, right: BareMarks = (0, 0)
    ) -> BareMarks | None:
        """Tries what-ifs on a followed position, but not on marks that are known to be `right`."""
        if (rounds := ROUNDS.get(self.skill)) is None:
            return position
        grid = self.grid
        shaded, white = position
        may_shade, may_whiten = right
        while untried := grid.all & ~(shaded | white | may_shade & may_whiten):
            cell = untried & -untried
            shade, whiten = (0, cell) if cell & may_shade else (cell, 0)
            if trial := self.follow(quotas, (shaded | shade, white | whiten), cell, rounds):
                may_shade |= trial[0]
                may_whiten |= trial[1]
            elif after := self.follow(quotas, (shaded | whiten, white | shade), cell):
                near = self._near(quotas, (after[0] | after[1]) ^ (shaded | white))
                shaded, white = after
                may_shade = may_shade & ~near | right[0]
                may_whiten = may_whiten & ~near | right[1]
            else:
                return None
        return shaded, white

    def _near(self, quotas: Quotas, cells: Cells) -> Cells:
        """Where new marks in these cells are likely to matter."""
        grid = self.grid
        near = cells | grid.rim(cells)
        near |= grid.rim(near) | in_line_with(grid, cells)
        for region, _ in quotas:
            if region & cells:
                near |= region
        return near

    def _count(
        self, quotas: Quotas, shaded: Cells, white: Cells, changed: Cells
    ) -> BareMarks | None:
        """What the regions near a change give, each taken alone."""
        halos, counted, unknown = self._halos, self._counted, ~(shaded | white)
        to_shade, to_whiten = shaded, white
        for region, number in quotas:
            if region & unknown:
                if (halo := halos.get(region)) is None:
                    halo = halos[region] = in_line_with(self.grid, region)
                if halo & changed:
                    situation = region, number, shaded & halo, white & halo
                    if situation not in counted:
                        if len(counted) > REMEMBERED:
                            counted.clear()
                        counted[situation] = self._weigh(*situation)
                    if (found := counted[situation]) is None:
                        return None
                    to_shade |= found[0]
                    to_whiten |= found[1]
        return None if to_shade & to_whiten else (to_shade, to_whiten)

    def _weigh(self, region: Cells, number: int, shaded: Cells, white: Cells) -> BareMarks | None:
        """The marks that one region's number forces together with the lines of four across it."""
        unknown = region & ~(shaded | white)
        size, owed = unknown.bit_count(), number - (region & shaded).bit_count()
        if size < 3:
            return 0, 0
        self.budget.spend(1 + size // 6)
        # Each of these sets of open cells needs a shaded cell, or a white one.
        to_shade = [n for line in lines_in(self.grid, unknown | white) if (n := line & unknown)]
        to_whiten = [n for line in lines_in(self.grid, unknown | shaded) if (n := line & unknown)]
        spare_white = _spared(to_shade, unknown, owed)
        spare_shaded = _spared(to_whiten, unknown, size - owed)
        if spare_white is None or spare_shaded is None:
            return None
        if spare_shaded | spare_white or self.skill < Skill.CASES or size > MOST_LISTED:
            return spare_shaded, spare_white
        return _agreed(unknown, owed, to_shade, to_whiten) if to_shade or to_whiten else (0, 0)


def _unless_parted(grid: Grid, shaded: Cells, white: Cells) -> BareMarks | None:
    return None if shaded & ~grid.flood(shaded & -shaded, grid.all ^ white) else (shaded, white)


def _spared(needs: list[Cells], unknown: Cells, supply: int) -> Cells | None:
    """The cells left out when disjoint needs take a whole supply. None if they take more."""
    spared = 0
    if len(needs) >= supply:
        for order in (needs, needs[::-1], sorted(needs, key=int.bit_count)):
            covered = taken = 0
            for need in order:
                if not need & covered:
                    covered |= need
                    taken += 1
            if taken > supply:
                return None
            if taken == supply:
                spared |= unknown ^ covered
    return spared


def _agreed(
    unknown: Cells, owed: int, to_shade: list[Cells], to_whiten: list[Cells]
) -> BareMarks | None:
    """The marks shared by the fillings that meet every need, if they are few. None if none does."""
    shading, totals = _truth_table(unknown.bit_count())
    columns = [(1 << cell, rows) for cell, rows in zip(each(unknown), shading, strict=True)]
    alive = totals[owed]
    for flip, needs in ((0, to_shade), (-1, to_whiten)):
        for need in needs:
            met = 0
            for cell, rows in columns:
                if cell & need:
                    met |= rows ^ flip
            alive &= met
    if not alive:
        return None
    if alive.bit_count() > MOST_CASES:
        return 0, 0
    return (
        sum(cell for cell, rows in columns if not alive & ~rows),
        sum(cell for cell, rows in columns if not alive & rows),
    )


@cache
def _truth_table(size: int) -> tuple[list[int], list[int]]:
    """All fillings of some cells, a bit each: those that shade each cell, and each total."""
    rows = range(1 << size)
    return (
        [sum(1 << row for row in rows if row >> cell & 1) for cell in range(size)],
        [sum(1 << row for row in rows if row.bit_count() == total) for total in range(size + 1)],
    )
