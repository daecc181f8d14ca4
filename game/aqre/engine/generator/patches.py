"""Under an extra rule, numbers are found by changing the answer that they are read from.

Numbers that are placed one by one soon run into such a rule. So every shape is numbered from some
solution, and that is altered a patch at a time, for as long as the solve gets no less far.
"""

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.numbering import Choices, Numbered
from aqre.engine.generator.reasoner import Reasoner
from aqre.engine.generator.themes import Layout, sums_of
from aqre.engine.generator.thinning import filled
from aqre.engine.grid import Cells, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.search import Search
from aqre.engine.variants import ties

_FIRST_SEARCH, _LATER_SEARCH = 4000, 60
"""A search may take the first many steps to find a solution, and the second to alter one."""
_ONLY_SEARCH = 300_000
"""A first solution of balanced rows gets more: it is slow to find, but fits every layout."""


class PatchNumbering:
    """A patch numbering does what `Numbering` does, for a layout whose shapes do not overlap."""

    def __init__(self, layout: Layout, choices: Choices, reasoner: Reasoner, dice: Dice) -> None:
        self._layout, self._choices, self._reasoner, self._dice = layout, choices, reasoner, dice
        self._grid, self._search = reasoner.grid, Search(choices.given)

    def start(self, earlier: Cells | None) -> Cells | None:
        """Return the answer of an earlier layout if it fits, or else a new one."""
        given, board = self._choices.given, self._grid.all
        if earlier is not None and given.is_solved(Marks(earlier, board ^ earlier)):
            answer: Cells | None = earlier
        else:
            answer = self._solution(BLANK, _FIRST_SEARCH if ties(given) else _ONLY_SEARCH)
        for _ in range(board.bit_count() // (3 if answer != earlier else 12)):
            answer = answer and (self._altered(answer, board) or answer)
        return answer

    def attempt(self, answer: Cells, patience: int) -> Numbered | None:
        """Alter the answer until its numbers settle it, or so many changes bring no gain."""
        (found, unknown), stale = self._numbered(answer), 0
        patience *= 1 + self._grid.all.bit_count() // 25
        while unknown and stale < patience:
            other, left = self._changed(found, unknown) or (found, unknown)
            stale = 0 if left.bit_count() < unknown.bit_count() else stale + 1
            if left.bit_count() <= unknown.bit_count():
                found, unknown = other, left
        return None if unknown else found

    def varied(self, found: Numbered) -> Numbered | None:
        changed = self._changed(found, self._grid.all)
        return changed[0] if changed and not changed[1] else None

    def _changed(self, found: Numbered, among: Cells) -> tuple[Numbered, Cells] | None:
        other = self._altered(found.answer, among)
        return None if other is None else self._numbered(other)

    def _altered(self, shaded: Cells, among: Cells) -> Cells | None:
        """Give one of these cells the other colour, and let those near it follow as they must."""
        grid, answer = self._grid, Marks(shaded, self._grid.all ^ shaded)
        cell = 1 << self._dice.pick(list(each(among)))
        loose = grid.around(cell, 1 + self._dice.below(3))
        for pairs in self._choices.given.pairs:
            loose |= pairs.partners(loose)
        loose |= sum(block for block in self._choices.given.blocks if block & loose)
        return self._solution(answer.only(~loose).plus(answer.opposite.only(cell)), _LATER_SEARCH)

    def _solution(self, marks: Marks, most: int) -> Cells | None:
        budget = self._reasoner.budget
        own = Budget(most, budget.pulse)
        try:
            found = self._search.complete_within(marks, own)
        except OutOfBudget:
            found = None
        budget.spend(own.spent + self._grid.all.bit_count() // 4)
        return found.shaded if found else None

    def _numbered(self, answer: Cells) -> tuple[Numbered, Cells]:
        """Return an answer's numbers, and the cells that they leave open."""
        sketch, given = (
            filled(self._layout, self._choices, Numbered([], answer)),
            self._choices.given,
        )
        sums = [one for one in sums_of(sketch) if not one[0] & given.summed]
        constraints = given.with_regions(*sums)
        return Numbered(sums, answer), self._reasoner.left_open(constraints, answer, (0, 0))
