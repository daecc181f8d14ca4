"""A layout's numbers are placed as the solve goes, or else read from an answer."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import inf, isqrt
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.reasoner import Reasoner
from aqre.engine.generator.themes import Layout, Sketch, sums_of
from aqre.engine.grid import Cell, Cells, each, union
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import BareMarks, Constraints, Sum
from aqre.engine.search import Search
from aqre.engine.variants import ties

GAIN, MOST_GAIN = 45, 12
"""A number is worth the first, times the square root of its marks, which count up to the second."""
DENSE = 8
"""It loses this for each shaded cell past two for each white one. Chasing marks alone would fill
every board with the same self-solving lattice."""
EDGE = 5
"""It loses this for each cell that it adds to the front, since a ragged front leaves holes."""
LOOSE = 15
"""It loses this for each cell of its own that stays open, since no other shape can cover that."""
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
NOISE = 30
"""A worth is raised at random by up to this."""
COMPARED, COMPARED_SHAPES = 3, 30
"""So many regions compete for the next number: the second many, where shapes are chosen too."""
NUMBERS_AT_EACH_END = 2
FOLLOWED = 4
"""So many of the best numbers may turn out to break a rule, before that is a dead end."""
AHEAD, AHEAD_TRIALS = 2, 40
"""A number must leave a way to fill the cells within so many steps, found in so many trials."""
MOST_TAKEN_BACK = 4
DEAD_END = 8
"""A broken rule counts as so many open cells."""
_FIRST_SEARCH, _LATER_SEARCH = 4000, 60
"""A search may take the first many steps to find a solution, and the second to alter one."""
_ONLY_SEARCH = 300_000
"""A first solution of balanced rows gets more: it is slow to find, but fits every layout."""


class Numbered(NamedTuple):
    """This is a try at numbering a layout. It is finished when it has no cost."""

    sums: list[Sum]
    """These leave out the numbers that were given."""
    answer: Cells
    unknown: Cells = 0
    """The numbers leave these cells open."""
    faults: int = 0

    @property
    def cost(self) -> int:
        return self.unknown.bit_count() + self.faults


class Task(NamedTuple):
    """A task is a layout that is to be numbered, with all that limits its numbers."""

    layout: Layout
    given: Constraints
    build: Callable[[Sketch], Puzzle | None]
    """It makes the puzzle of a sketch, unless the sketch will not do."""
    allows: Callable[[Cells, int], bool] = lambda _shape, _number: True
    """It tells whether a shape may be given a number."""
    answer: Cells | None = None
    """All numbers must be read from this shading, if there is one."""
    giveaways: float = inf
    """So many giveaways may be added."""
    uses: int = 0
    """A rare idea is wanted so often, and a number that calls for it is worth that much more."""
    opening: BareMarks = BLANK
    """The given numbers open with these marks, which may be beyond the reasoner's skill."""
    is_full: bool = False
    """A full layout looks best with a number in most shapes, needed or not."""

    def suits(self, shape: Cells, answer: Cells) -> bool:
        """Tell whether a shape may have the number that an answer gives it."""
        number = (shape & answer).bit_count()
        return self.layout.has_use_for(number) and self.allows(shape, number)

    def constraints(self, sketch: Sketch) -> Constraints:
        return self.given._replace(sums=tuple(sums_of(sketch)))

    def giveaways_left(self, sums: Sequence[Sum]) -> float:
        return self.giveaways - sum(is_giveaway(*one) for one in sums)

    def filled(self, sums: Sequence[Sum], answer: Cells) -> Sketch:
        """Return the sketch that has these numbers, and every other that is allowed."""
        sketch = self.layout.sketch(self.given.grid, [*self.given.sums, *sums])
        giveaways = self.giveaways_left(sums)
        for shape in sorted(sketch, key=int.bit_count):
            number = (shape & answer).bit_count()
            price = 1 if is_giveaway(shape, number) else 0
            if sketch[shape] is None and self.suits(shape, answer) and giveaways >= price:
                sketch[shape] = number
                giveaways -= price
        return sketch


class Numbering:
    """A numbering places numbers one at a time, each chosen for how far it takes the solve.

    No answer is drawn beforehand: it is whatever the numbers force. Where that leaves cells open, a
    few numbers nearby are taken back and placed afresh. The change is kept if it leaves fewer open,
    and sometimes if it does not, which is how the work gets out of a dead end.
    """

    def __init__(self, task: Task, reasoner: Reasoner, dice: Dice) -> None:
        self._task, self._reasoner, self._dice = task, reasoner, dice
        self._grid = reasoner.grid
        self._shapes_at = defaultdict[Cell, list[Cells]](list)
        for shape in task.layout.shapes:
            for cell in each(shape):
                self._shapes_at[cell].append(shape)
        self._covered = union(task.layout.shapes)
        # Where any shape will do, one that gives no mark at once would only be in the way.
        self._is_choosy = task.layout.is_open and task.answer is None

    def attempt(self, patience: int) -> Numbered | None:
        """Make one start, and improve it until it is finished or the patience is used up.

        That is how many changes in a row may set no record, on a board of a hundred cells that is
        nearly finished. A start that has not come far is dropped much sooner.
        """
        dice, size, task = self._dice, self._grid.cell_count, self._task
        if (start := self._reasoner.follow(task.given, *task.opening)) is None:
            return None
        current = self._placed([], start, dice.cell(self._grid.all))
        record, stale = current.cost, 0
        while current.cost:
            changed = self._changed(current, start)
            # The square of a fraction is mostly small: a much worse board is rarely kept.
            if changed.cost <= current.cost + dice.below(4) * dice.below(4) + dice.below(2):
                current = changed
            stale = 0 if current.cost < record else stale + 1
            record = min(record, current.cost)
            done = max(0, size - record) if self._is_choosy else size
            if stale > patience * (20 + size) * done**4 // (120 * size**4):
                return None
        return current

    def _changed(self, current: Numbered, start: BareMarks) -> Numbered:
        """Take back a few numbers, most often near where the solve stalls, and place others."""
        grid, dice = self._grid, self._dice
        front = grid.rim(grid.all ^ current.unknown) or grid.all
        focus = dice.cell(front if dice.below(5) else grid.all)
        count = 1 + dice.below(MOST_TAKEN_BACK)
        sums = dice.shuffled(current.sums)
        nearest = dict.fromkeys(one for ring in grid.rings(focus) for one in sums if one[0] & ring)
        gone = dice.shuffled(islice(nearest, count + 2))[:count]
        kept = [one for one in current.sums if one not in gone]
        position = self._reasoner.follow(self._task.given.with_regions(*kept), *start)
        return self._placed(kept, position, focus) if position else current

    def _placed(self, sums: list[Sum], position: BareMarks, focus: Cells) -> Numbered:
        """Number shape after shape, outwards from the focus, while any has open cells."""
        task, grid, reasoner = self._task, self._grid, self._reasoner
        constraints, passed, faults = task.given.with_regions(*sums), 0, 0
        giveaways = task.giveaways_left(sums)
        # A reasoner that is not eager tries a number that needs a count only when no other is left.
        may_count = reasoner.is_eager
        while unknown := reasoner.unknown(position):
            wanted = unknown & self._covered & ~(constraints.summed | passed)
            if self._is_choosy:
                wanted &= grid.rim(grid.all ^ unknown) or grid.all
                if not wanted and reasoner.can_count and not may_count:
                    passed, may_count = 0, True
                    continue
            if not wanted:
                if last := reasoner.suppose(constraints, position):
                    position = last
                else:
                    faults = DEAD_END
                break
            shapes, looked_at = self._candidates(focus, wanted, constraints)
            options = self._options(shapes, constraints, position, giveaways, may_count)
            best = sorted(options, reverse=True)[:FOLLOWED]
            for _, region, glanced in best:
                more = constraints.with_regions(region)
                after = reasoner.follow(more, *glanced, 0)
                if after and self._has_future(more, after, new := union(after) & unknown):
                    sums.append(region)
                    constraints, position, may_count = more, after, reasoner.is_eager
                    passed &= ~grid.around(new, 1)
                    if is_giveaway(*region):
                        giveaways -= 1
                    break
            else:
                if best:
                    faults = DEAD_END
                    break
                passed |= looked_at
        return Numbered(sums, position[0], reasoner.unknown(position), faults)

    def _has_future(self, constraints: Constraints, position: BareMarks, latest: Cells) -> bool:
        """Tell whether a short search can fill in the cells round the latest marks.

        A doomed board would otherwise take many more numbers before it broke a rule.
        """
        if self._task.answer is not None:
            return True
        rings = list(islice(self._grid.rings(latest), AHEAD + 1))
        pending = [(*position, 0)]
        for _ in range(AHEAD_TRIALS):
            if not pending:
                break
            self._reasoner.budget.spend(3)
            if after := constraints.propagate(*pending.pop()):
                shaded, white = after
                unknown = self._reasoner.unknown(after)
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
        if self._task.layout.is_open:
            compared = min(COMPARED_SHAPES, 6 + self._grid.cell_count // 4)
            # A skill that cannot count needs more numbers, and weighs each one sooner.
            if self._reasoner.knows_only_lines:
                compared *= 3
        drawn = self._task.layout.sketch(self._grid, constraints.sums)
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
        return list(shapes), looked_at

    def _options(
        self,
        shapes: list[Cells],
        constraints: Constraints,
        position: BareMarks,
        giveaways: float,
        may_count: bool,
    ) -> Iterator[tuple[int, Sum, BareMarks]]:
        """Yield the shapes' promising numbers, each with its worth and the marks that it gives."""
        task, reasoner, (shaded, white) = self._task, self._reasoner, position
        for shape in shapes:
            least, most = (shape & shaded).bit_count(), (shape & ~white).bit_count()
            for numbers in self._numbers(shape, least, most, may_count):
                left = NUMBERS_AT_EACH_END
                for number in numbers:
                    is_given_away = is_giveaway(shape, number)
                    if (is_given_away and giveaways < 1) or not task.allows(shape, number):
                        continue
                    more = constraints.with_regions((shape, number))
                    after = reasoner.glance(more, *position, shape & ~(shaded | white))
                    if after is None or (after == position and self._is_choosy):
                        continue
                    worth = self._worth(shape, constraints, position, after)
                    worth -= SLACK * min(number - least, most - number) // (most - least)
                    if is_given_away:
                        worth -= GIVEAWAY if giveaways < inf else GIVEAWAY // 2
                    if reasoner.calls_for_idea(more, position, after):
                        worth += IDEA * (1 + 2 * task.uses)
                    yield worth + self._dice.below(NOISE), (shape, number), after
                    if not (left := left - 1):
                        break

    def _worth(
        self, shape: Cells, constraints: Constraints, before: BareMarks, after: BareMarks
    ) -> int:
        """Return what a shape is worth, by its looks and by the marks that its number gives."""
        grid, marked = self._grid, union(after)
        shaded, white = (after[0] ^ before[0]).bit_count(), (after[1] ^ before[1]).bit_count()
        worth = isqrt(GAIN * GAIN * min(shaded + white, MOST_GAIN))
        worth -= DENSE * max(0, shaded - 2 * white)
        worth -= EDGE * grid.rim(marked).bit_count() + LOOSE * (shape & ~marked).bit_count()
        if self._task.layout.is_open:
            ground, step = grid.all & ~(constraints.summed | shape), grid.stride
            rim = grid.rim(shape)
            lone = ground & ~(ground << 1 | ground >> 1 | ground << step | ground >> step)
            worth -= TINY * (max(0, 3 - shape.bit_count()) + (rim & lone).bit_count())
            worth -= CONTACT * (rim & ~ground).bit_count()
        return worth

    def _numbers(self, shape: Cells, least: int, most: int, may_count: bool) -> list[Sequence[int]]:
        """Return the numbers to try, in runs that each go from the most telling to the least."""
        task = self._task
        if task.answer is not None:
            return [[(shape & task.answer).bit_count()]]
        if task.layout.numbers:
            return [[number for number in task.layout.numbers if least <= number <= most]]
        # Shading that can join fills well over half of a large region.
        middle = least + (most - least) * 3 // 5
        runs = range(least, middle + 1), range(most, middle, -1)
        if self._is_choosy:
            return [run[: 4 if may_count else 1] for run in runs]
        return list(runs)


def patched(
    task: Task, reasoner: Reasoner, dice: Dice, earlier: Cells, patience: int
) -> Numbered | None:
    """Number every shape from some solution, and alter that until its numbers settle it.

    This serves under an extra rule, which numbers that are placed one by one soon run into. It
    starts from the answer of an `earlier` layout if that fits, and gives None if it finds no
    solution. It stops unfinished once the patience is used up on changes that bring no gain.
    """
    given, grid, budget = task.given, reasoner.grid, reasoner.budget
    search, size = Search(given), grid.cell_count

    def solution(marks: Marks, most: int) -> Marks | None:
        own, found = Budget(most, budget.pulse), None
        with suppress(OutOfBudget):
            found = search.complete_within(marks, own)
        budget.spend(own.spent + size // 4)
        return found

    def altered(answer: Marks, among: Cells) -> Marks | None:
        """Give one of these cells the other colour, and let those near it follow as they must."""
        cell = dice.cell(among)
        loose = grid.around(cell, 1 + dice.below(3))
        for pairs in given.pairs:
            loose |= pairs.partners(loose)
        loose |= sum(block for block in given.blocks if block & loose)
        return solution(answer.only(~loose).plus(answer.opposite.only(cell)), _LATER_SEARCH)

    def numbered(answer: Cells) -> Numbered:
        sums = [one for one in sums_of(task.filled([], answer)) if one not in given.sums]
        return Numbered(sums, answer, reasoner.left_open(given.with_regions(*sums), answer))

    answer, stirs = Marks(earlier, grid.all ^ earlier), size // 12
    if not given.is_solved(answer):
        if (new := solution(BLANK, _FIRST_SEARCH if ties(given) else _ONLY_SEARCH)) is None:
            return None
        answer, stirs = new, size // 3
    for _ in range(stirs):
        answer = altered(answer, grid.all) or answer
    current, stale = numbered(answer.shaded), 0
    while current.cost and stale < patience * (1 + size // 25):
        stale += 1
        if other := altered(answer, current.unknown):
            changed = numbered(other.shaded)
            if changed.cost < current.cost:
                stale = 0
            if changed.cost <= current.cost:
                current, answer = changed, other
    return current
