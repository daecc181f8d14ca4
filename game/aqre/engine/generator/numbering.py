"""The numbering finds numbers for a layout, by placing them as the solve goes.

No answer is drawn beforehand: it is whatever the numbers force. Numbers are placed one at a time,
each chosen for how far it takes the solve. Where that leaves cells open, a few numbers nearby are
taken back and placed afresh. The change is kept if it leaves fewer open, and sometimes if it does
not, which is how the work gets out of a dead end.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import inf, isqrt
from typing import NamedTuple

from aqre.engine.families import Family
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.reasoner import Reasoner
from aqre.engine.generator.themes import Layout
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, Sum

GAIN, MOST_GAIN = 45, 12
"""A number is worth the first, times the square root of its marks, which count up to the second."""
DENSE = 8
"""It loses this for each shaded cell past two for each white one. Chasing marks alone would fill
every board with the same self-solving lattice."""
EDGE = 5
"""It loses this for each cell that it adds to the front, since a ragged front leaves holes."""
LOOSE = 15
"""It loses this for each cell of its own that stays open, since no other shape can cover that."""
UNSETTLING = 30
"""It loses this for each mark that it reverses, since later numbers were chosen to suit that."""
SLACK = 40
"""It loses this by lying far from both the least and the most that its region can hold."""
GIVEAWAY = 40
"""It loses this for being a giveaway, or half as much where those are not limited."""
IDEA = 40
"""It gains this if the board's idea has something to say once it is placed."""
TINY = 30
"""A shape that could be another loses this for each cell that it is short of three, and for each
single cell of ground that it cuts off."""
CONTACT = 6
"""Such a shape also loses this for each cell at which it touches another."""
NOISE, HEAT = 30, 15
"""A worth is raised at random by up to the first, and the second more for each fruitless change."""
COMPARED, COMPARED_SHAPES = 3, 30
"""So many regions compete for the next number: the second many, where shapes are chosen too."""
NUMBERS_AT_EACH_END = 2
FOLLOWED = 4
"""So many of the best numbers may turn out to break a rule, before that is a dead end."""
AHEAD, AHEAD_TRIALS = 2, 40
"""A number must leave a way to fill the cells within so many steps, found in so many trials."""
MOST_TAKEN_BACK = 4
UNUSED, DEAD_END = 7, 8
"""Each missing use of the idea counts as so many open cells, and a broken rule as the second."""


class Choices(NamedTuple):
    """The choices limit the numbers, beyond what the layout does."""

    given: Constraints
    answer: Cells | None = None
    """All numbers must be read from this shading, if there is one."""
    allows: Callable[[Cells, int], bool] = lambda _shape, _number: True
    """It tells whether a shape may be given a number."""
    giveaways: float = inf
    """So many giveaways may be added."""
    uses: int = 0
    """The solve must need the idea so often."""
    opening: BareMarks = (0, 0)
    """The given numbers open with these marks, which may be beyond the reasoner's skill."""


class Numbered(NamedTuple):
    sums: list[Sum]
    """These leave out the numbers that were given."""
    answer: Cells


class _Try(NamedTuple):
    cost: int
    """This counts the cells that are left open."""
    sums: list[Sum]
    position: BareMarks


class Numbering:
    """A numbering is limited only by the reasoner's budget, which ends it with `OutOfBudget`."""

    def __init__(self, layout: Layout, choices: Choices, reasoner: Reasoner, dice: Dice) -> None:
        self._layout, self._choices, self._reasoner, self._dice = layout, choices, reasoner, dice
        self._grid, self._noise = reasoner.grid, NOISE
        self._earlier: BareMarks = 0, 0
        """These were the marks before the present change."""
        self._shapes_at: dict[Cell, list[Cells]] = {}
        given = choices.given.summed
        for shape in (shape for shape in layout.shapes if not shape & given):
            for cell in each(shape):
                self._shapes_at.setdefault(cell, []).append(shape)
        self._covered = sum(1 << cell for cell in self._shapes_at)
        self._start = reasoner.follow(choices.given, *choices.opening, ANYWHERE)
        # Where any shape will do, one that gives no mark at once would only be in the way.
        self._is_choosy = layout.is_open and choices.answer is None

    def attempt(self, patience: int) -> Numbered | None:
        """Make one start, and improve it until it is finished or the patience is used up.

        That is how many changes in a row may set no record, on a board of a hundred cells that is
        nearly finished. A start that has not come far is dropped much sooner.
        """
        if self._start is None:
            return None
        dice, size = self._dice, self._grid.all.bit_count()
        current = self._weighed(self._place([], self._start, self._any_of(self._grid.all)))
        record, stale = current.cost, 0
        while current.cost:
            self._noise = NOISE + HEAT * stale
            changed = self._change(current, self._start)
            # The square of a fraction is mostly small: a much worse board is rarely kept.
            if changed.cost <= current.cost + dice.below(4) * dice.below(4) + dice.below(2):
                current = changed
            stale = 0 if current.cost < record else stale + 1
            record = min(record, current.cost)
            done = max(0, size - record) if self._is_choosy else size
            if stale > patience * (20 + size) * done**4 // (120 * size**4):
                return None
        self._noise = NOISE
        return Numbered(current.sums, current.position[0])

    def varied(self, found: Numbered) -> Numbered | None:
        """Return numbers that differ a little and also finish the board, if one change does."""
        assert self._start
        answer = found.answer, self._grid.all ^ found.answer
        changed = self._change(_Try(0, found.sums, answer), self._start)
        is_new = not changed.cost and set(changed.sums) != set(found.sums)
        return Numbered(changed.sums, changed.position[0]) if is_new else None

    def _change(self, current: _Try, start: BareMarks) -> _Try:
        """Take back a few numbers, most often near where the solve stalls, and place others."""
        grid, dice, self._earlier = self._grid, self._dice, current.position
        known = current.position[0] | current.position[1]
        front = grid.rim(known) or grid.all
        focus = self._any_of(front if dice.below(5) else grid.all)
        count = 1 + dice.below(MOST_TAKEN_BACK)
        regions = dice.shuffled(region for region, _ in current.sums)
        nearest: list[Cells] = []
        for ring in self._grid.rings(focus):
            nearest += [region for region in regions if region & ring and region not in nearest]
            if len(nearest) >= min(count + 2, len(regions)):
                break
        gone = sum(dice.shuffled(nearest[: count + 2])[:count])

        kept = [one for one in current.sums if not one[0] & gone]
        position = self._reasoner.follow(self._choices.given.with_regions(*kept), *start, ANYWHERE)
        return self._weighed(self._place(kept, position, focus)) if position else current

    def _weighed(self, tried: _Try) -> _Try:
        if not (wanted := self._choices.uses):
            return tried
        uses = self._reasoner.uses_of_idea(self._choices.given.with_regions(*tried.sums))
        return tried._replace(cost=tried.cost + UNUSED * max(0, wanted - uses))

    def _place(self, sums: list[Sum], position: BareMarks, focus: Cells) -> _Try:
        """Number shape after shape, outwards from the focus, while any has open cells."""
        grid, reasoner = self._grid, self._reasoner
        constraints, passed = self._choices.given.with_regions(*sums), 0
        giveaways = self._choices.giveaways - sum(is_giveaway(*one) for one in sums)
        # A reluctant reasoner tries a number that needs a count only when no other is left.
        may_count = is_eager = reasoner.can_count and not reasoner.is_reluctant
        while unknown := grid.all & ~(position[0] | position[1]):
            wanted = unknown & self._covered & ~(constraints.summed | passed)
            if self._is_choosy:
                wanted &= grid.rim(grid.all ^ unknown) or grid.all
            if not wanted and self._is_choosy and reasoner.can_count and not may_count:
                passed, may_count = 0, True
                continue
            if not wanted:
                last = reasoner.suppose(constraints, position)
                if last is None:
                    return _Try(unknown.bit_count() + DEAD_END, sums, position)
                return _Try((grid.all ^ (last[0] | last[1])).bit_count(), sums, last)
            shapes, looked_at = self._candidates(focus, wanted, constraints)
            options = [
                option
                for shape in shapes
                for option in self._options(shape, constraints, position, giveaways, may_count)
            ]
            for _, region, glanced in sorted(options, reverse=True)[:FOLLOWED]:
                more = constraints.with_regions(region)
                after = reasoner.follow(more, *glanced, 0)
                if after and self._has_future(more, after, new := (after[0] | after[1]) & unknown):
                    sums.append(region)
                    constraints, position, may_count = more, after, is_eager
                    passed &= ~grid.around(new, 1)
                    giveaways -= is_giveaway(*region)
                    break
            else:
                if options:
                    return _Try(unknown.bit_count() + DEAD_END, sums, position)
                passed |= looked_at
        return _Try(0, sums, position)

    def _has_future(self, constraints: Constraints, position: BareMarks, latest: Cells) -> bool:
        """Tell whether a short search can fill in the cells round the latest marks.

        A doomed board would otherwise take many more numbers before it broke a rule.
        """
        if self._choices.answer is not None:
            return True
        rings = list(islice(self._grid.rings(latest), AHEAD + 1))
        pending = [(*position, 0)]
        for _ in range(AHEAD_TRIALS):
            if not pending:
                break
            self._reasoner.budget.spend(3)
            if after := constraints.propagate(*pending.pop()):
                shaded, white = after
                unknown = self._grid.all & ~(shaded | white)
                if not (nearest := next(filter(None, (ring & unknown for ring in rings)), 0)):
                    return True
                cell = nearest & -nearest
                pending += [(shaded, white | cell, cell), (shaded | cell, white, cell)]
        return False

    def _candidates(
        self, focus: Cells, wanted: Cells, constraints: Constraints
    ) -> tuple[list[Cells], Cells]:
        """Return free shapes on the wanted cells nearest the focus, and the cells looked at."""
        dice, compared = self._dice, COMPARED
        if self._layout.is_open:
            compared = min(COMPARED_SHAPES, 6 + self._grid.all.bit_count() // 4)
            # A skill that cannot count needs more numbers, and weighs each one sooner.
            if self._reasoner.skill.family is Family.LINES:
                compared *= 3
        drawn = self._layout.sketch(self._grid, constraints.sums)
        blank, taken = {shape for shape in drawn if drawn[shape] is None}, sum(drawn)
        shapes: dict[Cells, None] = {}
        looked_at = 0
        for ring in self._grid.rings(focus):
            for cell in dice.shuffled(each(ring & wanted)):
                looked_at |= 1 << cell
                free = [s for s in self._shapes_at[cell] if not s & taken or s in blank]
                for _ in range(min(len(free), compared // 3 or 1)):
                    shapes[dice.pick(free)] = None
                if len(shapes) >= compared:
                    return list(shapes), looked_at
            if looked_at == wanted:
                break
        return list(shapes), looked_at

    def _options(
        self,
        shape: Cells,
        constraints: Constraints,
        position: BareMarks,
        giveaways: float,
        may_count: bool,
    ) -> Iterator[tuple[int, Sum, BareMarks]]:
        """Yield a shape's promising numbers, each with its worth and the marks that it gives."""
        shaded, white = position
        unknown, reasoner = shape & ~(shaded | white), self._reasoner
        least, most = (shape & shaded).bit_count(), (shape & ~white).bit_count()
        for numbers in self._numbers(shape, least, most, may_count):
            left = NUMBERS_AT_EACH_END
            for number in numbers:
                is_given_away = is_giveaway(shape, number)
                if (is_given_away and giveaways < 1) or not self._choices.allows(shape, number):
                    continue
                more = constraints.with_regions((shape, number))
                after = reasoner.glance(more, shaded, white, unknown)
                if after is None or (after == position and self._is_choosy):
                    continue
                worth = self._worth(shape, constraints, position, after)
                worth -= SLACK * min(number - least, most - number) // (most - least)
                if is_given_away:
                    worth -= GIVEAWAY if giveaways < inf else GIVEAWAY // 2
                if reasoner.calls_for_idea(more, position, after):
                    worth += IDEA * (1 + 2 * self._choices.uses)
                yield worth + self._dice.below(self._noise), (shape, number), after
                if not (left := left - 1):
                    break

    def _worth(
        self, shape: Cells, constraints: Constraints, before: BareMarks, after: BareMarks
    ) -> int:
        """Return what a shape is worth, by its looks and by the marks that its number gives."""
        grid, marked = self._grid, after[0] | after[1]
        shaded, white = (after[0] ^ before[0]).bit_count(), (after[1] ^ before[1]).bit_count()
        worth = isqrt(GAIN * GAIN * min(shaded + white, MOST_GAIN))
        worth -= DENSE * max(0, shaded - 2 * white)
        worth -= EDGE * grid.rim(marked).bit_count() + LOOSE * (shape & ~marked).bit_count()
        worth -= (
            UNSETTLING * (after[0] & self._earlier[1] | after[1] & self._earlier[0]).bit_count()
        )
        if self._layout.is_open:
            ground, step = grid.all & ~(constraints.summed | shape), grid.stride
            lone = ground & ~(ground << 1 | ground >> 1 | ground << step | ground >> step)
            worth -= TINY * (max(0, 3 - shape.bit_count()) + (grid.rim(shape) & lone).bit_count())
            worth -= CONTACT * (grid.rim(shape) & ~ground).bit_count()
        return worth

    def _numbers(self, shape: Cells, least: int, most: int, may_count: bool) -> list[Sequence[int]]:
        """Return the numbers to try, in runs that each go from the most telling to the least."""
        if self._choices.answer is not None:
            return [[(shape & self._choices.answer).bit_count()]]
        if self._layout.numbers is not None:
            return [[number for number in self._layout.numbers if least <= number <= most]]
        # Shading that can join fills well over half of a large region.
        middle = least + (most - least) * 3 // 5
        runs = range(least, middle + 1), range(most, middle, -1)
        if self._is_choosy:
            return [run[: 4 if may_count else 1] for run in runs]
        return list(runs)

    def _any_of(self, cells: Cells) -> Cells:
        return 1 << self._dice.pick(list(each(cells)))
