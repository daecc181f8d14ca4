"""The reasoner estimates what a person can deduce, quickly enough to ask thousands of times.

It builds no reasons, and leaves out the slow techniques unless a board is to be built on them. All
that it marks is sound, so a board that it fills has one solution. How hard that board feels is for
the rating to say.
"""

from functools import cache, lru_cache, partial
from typing import NamedTuple

from aqre.engine.budget import Budget
from aqre.engine.families import Family
from aqre.engine.grid import Cells, Grid, union
from aqre.engine.ladder import probe
from aqre.engine.lines import in_line_with, lines_in
from aqre.engine.marks import BLANK
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, bridge, unless_parted
from aqre.engine.techniques.position import Position
from aqre.engine.techniques.table import Technique, is_plain, up_to

REMEMBERED = 100_000
_ALWAYS = ("owed", "barrier")
"""These techniques give much for little work."""
RARE = (Family.ONE_EACH, Family.SPANNING, Family.WEAVING)
"""These families seldom turn up by chance."""
_FINDER_STEPS = 8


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
        self.knows_only_lines = skill.family is Family.LINES
        self.is_eager = skill.family.rank >= Family.COUNTING.rank
        """An eager reasoner counts lines whenever it can."""
        self.can_count = self.is_eager or skill.may_count
        self._counting = self._count if self.can_count else None
        self._is_counting = idea == Family.COUNTING
        rows = [row for row in up_to(skill.family) if row.find and not is_plain(row.id)]
        rows = [row for row in rows if not (self._is_counting and row.family == idea)]
        self._ideas = [row for row in rows if idea in (row.id, row.family)]
        always = (*_ALWAYS, "too-costly") if idea in RARE else _ALWAYS
        self._rows = [row for row in rows if row.id in always or row in self._ideas]
        self._variant_rows = [row for row in rows if row.variants] + self._rows
        """These are the techniques for a board with an extra rule."""

        @lru_cache(REMEMBERED)
        def charged(*situation: int) -> BareMarks | None:
            budget.spend(1)
            return weighed(grid, *situation)

        self._weighed, self._in_line_with = charged, cache(partial(in_line_with, grid))

    def unknown(self, position: BareMarks | None) -> Cells:
        """Return the open cells of a position. If it has broken a rule, those are all."""
        return self.grid.all ^ union(position or BLANK)

    def left_open(
        self, constraints: Constraints, answer: Cells, opening: BareMarks = BLANK
    ) -> Cells:
        """Return the cells that the skill cannot decide, by numbers that fit this answer."""
        return self.unknown(self.solve(constraints, answer, opening))

    def solve(self, constraints: Constraints, answer: Cells, start: BareMarks) -> BareMarks | None:
        """Return all that the skill can decide, by numbers that fit this answer."""
        followed = self.follow(constraints, *start)
        return followed and self.suppose(constraints, followed, (answer, self.grid.all ^ answer))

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
        self,
        constraints: Constraints,
        shaded: Cells = 0,
        white: Cells = 0,
        changed: Cells = ANYWHERE,
    ) -> BareMarks | None:
        """Return all that follows with no what-if."""
        rows = self._rows if constraints.is_plain else self._variant_rows
        while position := self.glance(constraints, shaded, white, changed):
            if not self.unknown(position):
                break
            found = self._find(rows, constraints, position)
            if found is None or found == position:
                return found
            shaded, white = found
            changed = (shaded | white) ^ union(position)
        return position

    def calls_for_idea(
        self, constraints: Constraints, before: BareMarks = BLANK, after: BareMarks = BLANK
    ) -> bool:
        """Tell whether the idea gives a mark, `before` the last number is glanced at or `after`."""
        if self._is_counting:
            last = constraints._replace(sums=constraints.sums[-1:])
            return self._count(last, *before, ANYWHERE) not in (None, before)
        return self._find(self._ideas, constraints, after) not in (None, after)

    def suppose(
        self, constraints: Constraints, position: BareMarks, right: BareMarks = BLANK
    ) -> BareMarks | None:
        """Try what-ifs on a followed position, but not on marks that are known to be `right`."""
        if not self.skill.rounds:
            return position
        follow, near = partial(self.follow, constraints), partial(self._near, constraints)
        trial = partial(self.glance, constraints, rounds=self.skill.rounds)
        return probe(position, self.grid.all, follow, right, trial=trial, near=near)

    def _find(
        self, rows: list[Technique], constraints: Constraints, position: BareMarks
    ) -> BareMarks | None:
        """Return the position with all the marks of the first technique that has any."""
        shaded, white = position
        for row in rows:
            assert row.find
            self.budget.spend(_FINDER_STEPS * self._weight)
            for to_shade, to_whiten, _ in row.find(Position(constraints, *position)):
                shaded, white = shaded | to_shade, white | to_whiten
                if shaded & white or not to_shade | to_whiten:
                    return None
            if (shaded, white) != position:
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
        to_shade, to_whiten, unknown = shaded, white, ~(shaded | white)
        for region, number in constraints.sums:
            if region & unknown and (halo := self._in_line_with(region)) & changed:
                if (found := self._weighed(region, number, shaded & halo, white & halo)) is None:
                    return None
                to_shade |= found[0]
                to_whiten |= found[1]
        return None if to_shade & to_whiten else (to_shade, to_whiten)


def weighed(
    grid: Grid, region: Cells, number: int, shaded: Cells = 0, white: Cells = 0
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
