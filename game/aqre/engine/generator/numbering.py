"""Finding numbers for a layout, by placing them as the solve goes and taking a few back.

No answer is drawn beforehand: it is whatever the numbers force. Numbers are placed one at a time,
each chosen for how far it takes the solve. Where that leaves cells open, a few numbers nearby are
taken back and placed afresh. The change is kept if it leaves fewer open, and sometimes if it does
not, which is how the work gets out of a dead end.
"""

from collections.abc import Callable, Iterator, Sequence
from math import inf, isqrt
from typing import NamedTuple

from aqre.engine.generator.dice import Dice
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.reasoner import Reasoner
from aqre.engine.generator.themes import Layout
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.rules import ANYWHERE, BareMarks, Constraints, Sum

GAIN = 30
"""The worth of a number is this, times the square root of the marks that it gives."""
SLACK = 40
"""What a number loses by lying far from both the least and the most that its region can hold."""
IDEA = 40
"""What a number gains if the board's idea has something to say once it is placed."""
GIVEAWAY = 60
"""What one loses for being a giveaway, where those are limited."""
NOISE = 60
"""A number's worth is raised at random, by up to this, so that no two tries go the same way."""
TINY = 25
"""What a one-cell shape loses where other shapes could be chosen."""
CONTACT = 4
"""What such a shape loses for each cell at which it touches another."""
COMPARED = 3
"""How many regions compete for the next number."""
COMPARED_SHAPES = 14
"""The same, where the shapes overlap and so are chosen too."""
NUMBERS_AT_EACH_END = 2
FOLLOWED = 4
"""How many of the best numbers may turn out to break a rule, before that is a dead end."""
MOST_TAKEN_BACK = 4
UNUSED = 7
"""What each missing use of the idea counts as, in open cells."""
DEAD_END = 8
"""What a broken rule counts as, in open cells."""


class Choices(NamedTuple):
    """What limits the numbers, beyond the layout."""

    given: Constraints
    answer: Cells | None = None
    """The shading that all numbers must be read from, if there is one."""
    allows: Callable[[Cells, int], bool] = lambda _shape, _number: True
    """Whether a shape may be given a number."""
    giveaways: float = inf
    """How many may be added."""
    uses: int = 0
    """How often the solve must need the idea."""


class Numbered(NamedTuple):
    sums: list[Sum]
    """Without those that were given."""
    answer: Cells


class _Try(NamedTuple):
    cost: int
    """The cells left open."""
    sums: list[Sum]
    position: BareMarks


class Numbering:
    """Its work is limited only by the reasoner's budget, which ends it with `OutOfBudget`."""

    def __init__(self, layout: Layout, choices: Choices, reasoner: Reasoner, dice: Dice) -> None:
        self._layout, self._choices, self._reasoner, self._dice = layout, choices, reasoner, dice
        self._grid = reasoner.grid
        self._shapes_at: dict[Cell, list[Cells]] = {}
        for shape in (shape for shape in layout.shapes if not shape & choices.given.summed):
            for cell in each(shape):
                self._shapes_at.setdefault(cell, []).append(shape)
        self._covered = sum(1 << cell for cell in self._shapes_at)
        self._start = reasoner.follow(choices.given, 0, 0, ANYWHERE)

    def attempt(self, patience: int) -> Numbered | None:
        """One start, improved until it is finished or the patience is used up.

        That is how many changes in a row may set no record, on a board of a hundred cells.
        """
        if self._start is None:
            return None
        dice, size = self._dice, self._grid.all.bit_count()
        current = self._weighed(self._place([], self._start, self._any_of(self._grid.all)))
        record, stale = current.cost, 0
        while current.cost:
            changed = self._change(current, self._start)
            # The square of a fraction is mostly small: a much worse board is rarely kept.
            if changed.cost <= current.cost + dice.below(4) * dice.below(4) + dice.below(2):
                current = changed
            record, stale = min(record, current.cost), 0 if current.cost < record else stale + 1
            if stale > patience * (20 + size) // 120:
                return None
        return Numbered(current.sums, current.position[0])

    def varied(self, found: Numbered) -> Numbered | None:
        """Numbers that differ a little and also finish the board, if one change gives any."""
        assert self._start
        answer = found.answer, self._grid.all ^ found.answer
        changed = self._change(_Try(0, found.sums, answer), self._start)
        is_new = not changed.cost and set(changed.sums) != set(found.sums)
        return Numbered(changed.sums, changed.position[0]) if is_new else None

    def _change(self, current: _Try, start: BareMarks) -> _Try:
        """Takes back a few numbers, most often near where the solve stalls, and places others."""
        grid, dice = self._grid, self._dice
        known = current.position[0] | current.position[1]
        front = grid.rim(known) or grid.all
        focus = self._any_of(front if dice.below(5) else grid.all)
        count = 1 + dice.below(MOST_TAKEN_BACK)
        regions = dice.shuffled(region for region, _ in current.sums)
        nearest: list[Cells] = []
        for ring in self._grid.rings(focus):
            nearest += [r for r in regions if r & ring and r not in nearest]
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
        """Numbers shape after shape, outwards from the focus, while any has open cells."""
        board, reasoner = self._grid.all, self._reasoner
        constraints = self._choices.given.with_regions(*sums)
        taken, passed = constraints.summed, 0
        giveaways = self._choices.giveaways - sum(is_giveaway(*one) for one in sums)
        while unknown := board & ~(position[0] | position[1]):
            wanted = unknown & self._covered & ~(taken | passed)
            if not wanted:
                last = reasoner.suppose(constraints, position)
                if last is None:
                    return _Try(unknown.bit_count() + DEAD_END, sums, position)
                return _Try((board ^ (last[0] | last[1])).bit_count(), sums, last)
            shapes, looked_at = self._candidates(focus, wanted, taken)
            options = [
                option
                for shape in shapes
                for option in self._options(shape, constraints, position, giveaways)
            ]
            for _, region, glanced in sorted(options, reverse=True)[:FOLLOWED]:
                more = constraints.with_regions(region)
                if after := reasoner.follow(more, *glanced, 0):
                    sums.append(region)
                    constraints, position, taken = more, after, taken | region[0]
                    giveaways -= is_giveaway(*region)
                    break
            else:
                if options:
                    return _Try(unknown.bit_count() + DEAD_END, sums, position)
                passed |= looked_at
        return _Try(0, sums, position)

    def _candidates(self, focus: Cells, wanted: Cells, taken: Cells) -> tuple[list[Cells], Cells]:
        """Free shapes on the wanted cells nearest the focus, and the cells that they came from."""
        dice, is_open = self._dice, self._layout.is_open
        shapes: dict[Cells, None] = {}
        looked_at = 0
        for ring in self._grid.rings(focus):
            for cell in dice.shuffled(each(ring & wanted)):
                looked_at |= 1 << cell
                free = [shape for shape in self._shapes_at[cell] if not shape & taken]
                for _ in range(min(len(free), COMPARED_SHAPES // 3)):
                    shapes[dice.pick(free)] = None
                if len(shapes) >= (COMPARED_SHAPES if is_open else COMPARED):
                    return list(shapes), looked_at
            if looked_at == wanted:
                break
        return list(shapes), looked_at

    def _options(
        self, shape: Cells, constraints: Constraints, position: BareMarks, giveaways: float
    ) -> Iterator[tuple[int, Sum, BareMarks]]:
        """A shape's promising numbers, each with its worth and the marks that it plainly gives."""
        shaded, white = position
        known, reasoner = shaded | white, self._reasoner
        least, most = (shape & shaded).bit_count(), (shape & ~white).bit_count()
        looks = 0
        if self._layout.is_open:
            looks = CONTACT * (self._grid.rim(shape) & constraints.summed).bit_count()
            looks += TINY * (shape.bit_count() == 1)
        for numbers in self._numbers(shape, least, most):
            left = NUMBERS_AT_EACH_END
            for number in numbers:
                is_given_away = is_giveaway(shape, number)
                if (is_given_away and giveaways < 1) or not self._choices.allows(shape, number):
                    continue
                more = constraints.with_regions((shape, number))
                if after := reasoner.glance(more, shaded, white, shape & ~known):
                    gain = ((after[0] | after[1]) ^ known).bit_count()
                    slack = min(number - least, most - number)
                    worth = isqrt(GAIN * GAIN * gain) - SLACK * slack // (most - least) - looks
                    worth -= GIVEAWAY * (is_given_away and giveaways < inf)
                    worth += (
                        IDEA
                        * (1 + 2 * self._choices.uses)
                        * reasoner.calls_for_idea(more, position, after)
                    )
                    yield worth + self._dice.below(NOISE), (shape, number), after
                    if not (left := left - 1):
                        break

    def _numbers(self, shape: Cells, least: int, most: int) -> list[Sequence[int]]:
        """The numbers to try, in runs that each go from the most telling to the least."""
        if self._choices.answer is not None:
            return [[(shape & self._choices.answer).bit_count()]]
        if self._layout.numbers is not None:
            return [[number for number in self._layout.numbers if least <= number <= most]]
        # Shading that can join fills well over half of a large region.
        middle = least + (most - least) * 3 // 5
        return [range(least, middle + 1), range(most, middle, -1)]

    def _any_of(self, cells: Cells) -> Cells:
        return 1 << self._dice.pick(list(each(cells)))
