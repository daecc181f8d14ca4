"""A quick estimate of what a person can deduce, for work that asks thousands of times.

It builds no reasons and tries no rare technique. All that it marks is sound, so a board that it
fills has one solution. How hard that board feels is for the rating to say.
"""

from enum import IntEnum
from functools import cache, partial
from typing import TypeAlias

from aqre.engine.budget import Budget
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.ladder import probe
from aqre.engine.lines import in_line_with, lines_in
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, bridge, unless_parted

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
        self._joining = bridge if skill >= Skill.JOINING else unless_parted
        self._counting = self._count if skill >= Skill.COUNTING else None
        self._halos: dict[Cells, Cells] = {}
        self._counted: dict[_Situation, BareMarks | None] = {}

    def start(self, constraints: Constraints) -> BareMarks | None:
        """What follows on the blank board."""
        return self.follow(constraints, 0, 0, ANYWHERE)

    def finishes(self, constraints: Constraints, answer: Cells) -> bool:
        """Whether the skill fills the board, from numbers that were read off this answer."""
        solution = answer, self.grid.all ^ answer
        followed = self.follow(constraints, 0, 0, ANYWHERE)
        return (followed and self.suppose(constraints, followed, solution)) == solution

    def follow(
        self,
        constraints: Constraints,
        shaded: Cells,
        white: Cells,
        changed: Cells,
        rounds: int = -1,
    ) -> BareMarks | None:
        """All that follows with no what-if, from a position that had stalled but for `changed`."""
        return constraints.propagate(
            shaded, white, changed, self._joining, self._counting, rounds, self._charge
        )

    def suppose(
        self, constraints: Constraints, position: BareMarks, right: BareMarks = (0, 0)
    ) -> BareMarks | None:
        """Tries what-ifs on a followed position, but not on marks that are known to be `right`."""
        if (rounds := ROUNDS.get(self.skill)) is None:
            return position
        follow, near = partial(self.follow, constraints), partial(self._near, constraints)
        trial = partial(follow, rounds=rounds)
        return probe(position, self.grid.all, follow, right, trial=trial, near=near)

    def _charge(self, constraints: Constraints, rounds: int) -> None:
        self.budget.spend((rounds + 1) * (self._weight + len(constraints.sums) // 40))

    def _near(self, constraints: Constraints, cells: Cells) -> Cells:
        """Where new marks in these cells are likely to matter."""
        near = self.grid.around(cells, 2) | in_line_with(self.grid, cells)
        for region, _ in constraints.sums:
            if region & cells:
                near |= region
        return near

    def _count(
        self, constraints: Constraints, shaded: Cells, white: Cells, changed: Cells
    ) -> BareMarks | None:
        """What the regions near a change give, each taken alone."""
        halos, counted, unknown = self._halos, self._counted, ~(shaded | white)
        to_shade, to_whiten = shaded, white
        for region, number in constraints.sums:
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
