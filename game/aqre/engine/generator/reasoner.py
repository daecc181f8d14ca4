"""The reasoner estimates what a person can deduce, quickly enough to ask thousands of times.

It builds no reasons, and leaves out the slow techniques unless a board is to be built on them. All
that it marks is sound, so a board that it fills has one solution. How hard that board feels is for
the rating to say.
"""

from functools import partial
from typing import NamedTuple, TypeAlias

from aqre.engine.budget import Budget
from aqre.engine.families import Family
from aqre.engine.grid import Cells, Grid
from aqre.engine.ladder import probe
from aqre.engine.lines import in_line_with, lines_in
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, bridge, unless_parted
from aqre.engine.techniques.position import Finder, Position
from aqre.engine.techniques.table import DIRECT, is_plain, up_to

REMEMBERED = 100_000
_ALWAYS = ("owed", "barrier")
"""These techniques give much for little work."""
RARE = (Family.ONE_EACH, Family.SPANNING, Family.WEAVING)
"""These families seldom turn up by chance."""
_FINDER_STEPS = 8

_Situation: TypeAlias = tuple[Cells, int, Cells, Cells]
"""A situation is a region, its number, and the shaded and the white cells in line with it."""


class Skill(NamedTuple):
    """A skill says how much the reasoner knows."""

    family: Family
    """This is the hardest family that it knows."""
    rounds: int = 0
    """It follows a what-if for so many rounds of forced marks."""
    may_count: bool = False
    """With this, a skill below counting still counts lines, but only as a last resort."""


class Reasoner:
    """A reasoner charges one step for a pass of the rules over about a hundred cells."""

    def __init__(self, grid: Grid, skill: Skill, idea: str | None, budget: Budget) -> None:
        """The `idea` is the family or the technique that the board is to be built on."""
        self.grid, self.skill, self.budget = grid, skill, budget
        self._weight = 1 + grid.all.bit_length() // 250
        self._joining = bridge if skill.family.rank >= Family.JOINING.rank else unless_parted
        self.is_reluctant = skill.may_count and skill.family.rank < Family.COUNTING.rank
        self.can_count = skill.may_count or skill.family.rank >= Family.COUNTING.rank
        self._counting = self._count if self.can_count else None
        rows = [row for row in DIRECT if row in up_to(skill.family) and not is_plain(row.id)]
        self._is_counting = idea == Family.COUNTING
        rows = [row for row in rows if not (self._is_counting and row.family == idea)]
        self._ideas = [row.find for row in rows if row.find and idea in (row.id, row.family)]
        always = (*_ALWAYS, "too-costly") if idea in RARE else _ALWAYS
        self._finders = [
            row.find for row in rows if row.find and (row.id in always or row.find in self._ideas)
        ]
        self._variant_finders = [
            row.find for row in rows if row.find and row.variants
        ] + self._finders
        """These are the finders for a board with an extra rule."""
        self._uses = 0
        self._halos: dict[Cells, Cells] = {}
        self._counted: dict[_Situation, BareMarks | None] = {}

    def left_open(self, constraints: Constraints, answer: Cells, opening: BareMarks) -> Cells:
        """Return the cells that the skill cannot decide, by numbers that fit this answer."""
        board = self.grid.all
        followed = self.follow(constraints, *opening, ANYWHERE)
        last = followed and self.suppose(constraints, followed, (answer, board ^ answer))
        return board ^ (last[0] | last[1]) if last else board

    def glance(
        self,
        constraints: Constraints,
        shaded: Cells,
        white: Cells,
        changed: Cells,
        rounds: int = -1,
    ) -> BareMarks | None:
        """Return what the rules and counting give, where all had stalled but for `changed`."""
        return constraints.propagate(
            shaded, white, changed, self._joining, self._counting, rounds, self._charge
        )

    def follow(
        self, constraints: Constraints, shaded: Cells, white: Cells, changed: Cells
    ) -> BareMarks | None:
        """Return all that follows with no what-if."""
        finders = self._finders if constraints.is_plain else self._variant_finders
        while position := self.glance(constraints, shaded, white, changed):
            known = position[0] | position[1]
            if known == self.grid.all:
                return position
            if (found := self._find(finders, constraints, position)) is None:
                break
            shaded, white = found
            if not (changed := (shaded | white) ^ known):
                return position
        return None

    def uses_of_idea(self, constraints: Constraints) -> int:
        """Count how often a solve from the blank board stalls until it takes the idea."""
        self._uses = 0
        self.follow(constraints, 0, 0, ANYWHERE)
        return self._uses

    def calls_for_idea(
        self, constraints: Constraints, before: BareMarks, after: BareMarks | None = None
    ) -> bool:
        """Tell whether the idea gives a mark, `before` the last number is glanced at or `after`."""
        if self._is_counting:
            last = constraints._replace(sums=constraints.sums[-1:])
            return self._count(last, *before, ANYWHERE) not in (None, before)
        position = after or before
        return self._find(self._ideas, constraints, position) not in (None, position)

    def suppose(
        self, constraints: Constraints, position: BareMarks, right: BareMarks = (0, 0)
    ) -> BareMarks | None:
        """Try what-ifs on a followed position, but not on marks that are known to be `right`."""
        if not self.skill.rounds:
            return position
        follow, near = partial(self.follow, constraints), partial(self._near, constraints)
        trial = partial(self.glance, constraints, rounds=self.skill.rounds)
        return probe(position, self.grid.all, follow, right, trial=trial, near=near)

    def _find(
        self, finders: list[Finder], constraints: Constraints, position: BareMarks
    ) -> BareMarks | None:
        """Return the position with all the marks of the first finder that has any."""
        shaded, white = position
        for find in finders:
            self.budget.spend(_FINDER_STEPS * self._weight)
            for to_shade, to_whiten, _ in find(Position(constraints, *position)):
                shaded, white = shaded | to_shade, white | to_whiten
                if shaded & white or not to_shade | to_whiten:
                    return None
            if (shaded, white) != position:
                self._uses += find in self._ideas
                break
        return shaded, white

    def _charge(self, constraints: Constraints, rounds: int) -> None:
        self.budget.spend((rounds + 1) * (self._weight + len(constraints.sums) // 40))

    def _near(self, constraints: Constraints, cells: Cells) -> Cells:
        """Return where new marks in these cells are likely to matter."""
        near = self.grid.around(cells, 2) | in_line_with(self.grid, cells)
        for region, _ in constraints.sums:
            if region & cells:
                near |= region
        return near

    def _count(
        self, constraints: Constraints, shaded: Cells, white: Cells, changed: Cells
    ) -> BareMarks | None:
        """Return what the regions near a change give, each taken alone."""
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
                        self.budget.spend(1)
                        counted[situation] = weighed(self.grid, *situation)
                    if (found := counted[situation]) is None:
                        return None
                    to_shade |= found[0]
                    to_whiten |= found[1]
        return None if to_shade & to_whiten else (to_shade, to_whiten)


def weighed(
    grid: Grid, region: Cells, number: int, shaded: Cells, white: Cells
) -> BareMarks | None:
    """Return the marks that one region's number forces with the lines of four across it."""
    unknown = region & ~(shaded | white)
    size, owed = unknown.bit_count(), number - (region & shaded).bit_count()
    if size < 3:
        return 0, 0
    # Each of these sets of open cells needs a shaded cell, or a white one.
    to_shade = [n for line in lines_in(grid, unknown | white) if (n := line & unknown)]
    to_whiten = [n for line in lines_in(grid, unknown | shaded) if (n := line & unknown)]
    spare_white = _spared(to_shade, unknown, owed)
    spare_shaded = _spared(to_whiten, unknown, size - owed)
    if spare_white is None or spare_shaded is None:
        return None
    return spare_shaded, spare_white


def _spared(needs: list[Cells], unknown: Cells, supply: int) -> Cells | None:
    """Return the cells left out when disjoint needs take a whole supply, or None if more."""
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
