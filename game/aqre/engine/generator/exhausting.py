"""What the generator asks of the search, above all every way to number a draft."""

from collections.abc import Iterator, Sequence
from itertools import islice

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.limits import is_giveaway
from aqre.engine.generator.numbering import Choices, Numbered
from aqre.engine.grid import Cells
from aqre.engine.rules import Constraints
from aqre.engine.search import Search, Status, solve

_SOON = 3000
_SEARCH_STEPS = 3
"""What a search is charged for each cell, besides its own steps."""


def numberings(
    blank: Sequence[Cells], choices: Choices, dice: Dice, budget: Budget
) -> Iterator[Numbered | None]:
    """Each unique puzzle that has every allowed number of its answer, with None between searches.

    A number that is read off the answer never spoils a unique puzzle. So if there is none of
    these, there is none with fewer numbers either. Raises `OutOfBudget` if a search is too hard.
    """

    def extend(counted: Constraints, rest: Sequence[Cells]) -> Iterator[Numbered | None]:
        yield None
        if not counted.propagate(0, 0) or not (found := answers(counted, 2, budget)):
            return
        if len(found) == 1:
            every = ((shape, (shape & found[0]).bit_count()) for shape in blank)
            sums = [one for one in every if choices.allows(*one)]
            if len(answers(choices.given.with_regions(*sums), 2, budget)) == 1:
                yield Numbered([] if counted == choices.given else sums, found[0])
        elif rest:
            numbers = dice.shuffled(range(rest[0].bit_count() + 1))
            numbers.sort(key=lambda n: (not choices.allows(rest[0], n), is_giveaway(rest[0], n)))
            for number in numbers:
                yield from extend(counted.with_regions((rest[0], number)), rest[1:])

    return extend(choices.given, sorted(blank, key=int.bit_count, reverse=True))


def has_solution(given: Constraints, budget: Budget) -> bool:
    """False only if that is proved."""
    try:
        return bool(answers(given, 1, budget))
    except OutOfBudget:
        return True


def is_unique(constraints: Constraints, budget: Budget) -> bool:
    """True only if that is soon proved."""
    budget.spend(_SEARCH_STEPS * constraints.grid.all.bit_count())
    return solve(constraints, budget=_SOON, pulse=budget.pulse).status is Status.UNIQUE


def answers(constraints: Constraints, most: int, budget: Budget) -> list[Cells]:
    own = Budget(10 * _SOON, budget.pulse)
    found = [marks.shaded for marks in islice(Search(constraints).solutions(own), most)]
    budget.spend(own.spent + _SEARCH_STEPS * constraints.grid.all.bit_count())
    return found
