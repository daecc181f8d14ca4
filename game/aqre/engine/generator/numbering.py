"""Finding numbers for a layout, by placing them as the solve goes and taking a few back.

No answer is drawn beforehand: it is whatever the numbers force. Numbers are placed one at a time,
each chosen for how far it takes the solve. Where that leaves cells open, a few numbers nearby are
taken back and placed afresh. The change is kept if it leaves fewer open, and sometimes if it does
not, which is how the work gets out of a dead end.
"""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from aqre.engine.generator.dice import Dice
from aqre.engine.generator.reasoner import Reasoner
from aqre.engine.generator.themes import Layout
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.rules import BareMarks, Constraints, Sum

GAIN = 30
"""The worth of a number is this, times the square root of the marks that it gives."""
SLACK = 40
"""What a number loses by lying far from both the least and the most that its region can hold."""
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
NUMBERS_AT_EACH_END = 4
MOST_TAKEN_BACK = 4
DEAD_END = 8
"""What a broken rule counts as, in open cells."""


class Choices(NamedTuple):
    """What limits the numbers, beyond the layout."""

    given: Constraints
    answer: Cells | None = None
    """The shading that all numbers must be read from, if there is one."""
    giveaway: int = 0
    """What a number loses if it fills its region by a plain count."""
    allows_giveaways: bool = True


class Numbered(NamedTuple):
    sums: list[Sum]
    """Without those that were given."""
    answer: Cells


class _Placed(NamedTuple):
    sum: Sum
    position: BareMarks
    """What follows from this number and those placed before it."""


class _Try(NamedTuple):
    cost: int
    """The cells left open."""
    placed: list[_Placed]
    position: BareMarks


class Numbering:
    """Its work is limited only by the reasoner's budget, which ends it with `OutOfBudget`."""

    def __init__(self, layout: Layout, choices: Choices, reasoner: Reasoner, dice: Dice) -> None:
        self._layout, self._choices, self._reasoner, self._dice = layout, choices, reasoner, dice
        self._grid = reasoner.grid
        self._shapes_at: dict[Cell, list[Cells]] = {}
        for shape in layout.shapes:
            for cell in each(shape):
                self._shapes_at.setdefault(cell, []).append(shape)
        self._covered = sum(1 << cell for cell in self._shapes_at)
        self._start = reasoner.start(choices.given)

    def attempt(self, patience: int) -> Numbered | None:
        """One start, improved until it is finished or the patience is used up.

        That is how many changes in a row may set no record, on a board of a hundred cells.
        """
        if self._start is None:
            return None
        dice, size = self._dice, self._grid.all.bit_count()
        current = self._place([], self._start, self._any_of(self._grid.all))
        record, stale = current.cost, 0
        while current.cost:
            changed = self._change(current, self._start)
            # The square of a fraction is mostly small: a much worse board is rarely kept.
            if changed.cost <= current.cost + dice.below(4) * dice.below(4) + dice.below(2):
                current = changed
            record, stale = min(record, current.cost), 0 if current.cost < record else stale + 1
            if stale > patience * (20 + size) // 120:
                return None
        return Numbered([placed.sum for placed in current.placed], current.position[0])

    def varied(self, found: Numbered) -> Numbered | None:
        """Numbers that differ a little and also finish the board, if one change gives any."""
        assert self._start
        placed, constraints, position = [], self._choices.given, self._start
        for region in found.sums:
            constraints = constraints.with_regions(region)
            position = self._reasoner.follow(constraints, *position, region[0]) or position
            placed.append(_Placed(region, position))
        changed = self._change(_Try(0, placed, position), self._start)
        sums = [one.sum for one in changed.placed]
        is_new = not changed.cost and set(sums) != set(found.sums)
        return Numbered(sums, changed.position[0]) if is_new else None

    def _change(self, current: _Try, start: BareMarks) -> _Try:
        """Takes back a few numbers, most often near where the solve stalls, and places others."""
        grid, dice = self._grid, self._dice
        known = current.position[0] | current.position[1]
        front = grid.rim(known) or grid.all
        focus = self._any_of(front if dice.below(5) else grid.all)
        count = 1 + dice.below(MOST_TAKEN_BACK)
        regions = dice.shuffled(placed.sum[0] for placed in current.placed)
        nearest: list[Cells] = []
        for ring in self._grid.rings(focus):
            nearest += [r for r in regions if r & ring and r not in nearest]
            if len(nearest) >= min(count + 2, len(regions)):
                break
        gone = sum(dice.shuffled(nearest[: count + 2])[:count])

        kept: list[_Placed] = []
        constraints, position, is_intact = self._choices.given, start, True
        for placed in current.placed:
            region = placed.sum[0]
            if region & gone:
                is_intact = False
                continue
            more = constraints.with_regions(placed.sum)
            after = placed.position if is_intact else self._reasoner.follow(more, *position, region)
            if after is not None:
                constraints = more
                kept.append(_Placed(placed.sum, position := after))
        return self._place(kept, position, focus)

    def _place(self, placed: list[_Placed], position: BareMarks, focus: Cells) -> _Try:
        """Numbers shape after shape, outwards from the focus, while any has open cells."""
        board, reasoner = self._grid.all, self._reasoner
        constraints = self._choices.given.with_regions(*(one.sum for one in placed))
        taken, passed = constraints.summed, 0
        while unknown := board & ~(position[0] | position[1]):
            wanted = unknown & self._covered & ~(taken | passed)
            if not wanted:
                last = reasoner.suppose(constraints, position)
                if last is None:
                    return _Try(unknown.bit_count() + DEAD_END, placed, position)
                return _Try((board ^ (last[0] | last[1])).bit_count(), placed, last)
            shapes, looked_at = self._candidates(focus, wanted, taken)
            best: tuple[int, _Placed] | None = None
            for shape in shapes:
                option = self._best_number(shape, constraints, position, taken)
                is_free = self._layout.numbers is None and self._choices.allows_giveaways
                if option is None and is_free:
                    return _Try(unknown.bit_count() + DEAD_END, placed, position)
                if option and (best is None or option[0] > best[0]):
                    best = option
            if best is None:
                passed |= looked_at
                continue
            placed.append(best[1])
            constraints = constraints.with_regions(best[1].sum)
            taken, position = taken | best[1].sum[0], best[1].position
        return _Try(0, placed, position)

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

    def _best_number(
        self, shape: Cells, constraints: Constraints, position: BareMarks, taken: Cells
    ) -> tuple[int, _Placed] | None:
        """A shape's most promising number with its worth, or None if every one breaks a rule."""
        shaded, white = position
        known = shaded | white
        least, most = (shape & shaded).bit_count(), (shape & ~white).bit_count()
        looks = 0
        if self._layout.is_open:
            looks = CONTACT * (self._grid.rim(shape) & taken).bit_count()
            looks += TINY * (shape.bit_count() == 1)
        best, barred = None, () if self._choices.allows_giveaways else (0, shape.bit_count())
        for numbers in self._numbers(shape, least, most):
            left = NUMBERS_AT_EACH_END
            for number in (number for number in numbers if number not in barred):
                more = constraints.with_regions((shape, number))
                if after := self._reasoner.follow(more, shaded, white, shape & ~known):
                    gain = ((after[0] | after[1]) ^ known).bit_count()
                    slack = min(number - least, most - number)
                    worth = isqrt(GAIN * GAIN * gain) - SLACK * slack // (most - least) - looks
                    worth -= self._choices.giveaway * (number in (0, shape.bit_count()))
                    worth += self._dice.below(NOISE)
                    if best is None or worth > best[0]:
                        best = worth, _Placed((shape, number), after)
                    if not (left := left - 1):
                        break
        return best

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
