"""Choosing the easiest step in a position, for hints and for the walkthrough."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import product

from aqre.engine.budget import Budget, OutOfBudget, Pulse
from aqre.engine.deduction import Deduction, Ghost, Kind
from aqre.engine.grid import Cell, each, first
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import DEFAULT, Search, Status, solve
from aqre.engine.techniques.lookahead import probe
from aqre.engine.techniques.support.chains import LONGEST, SHORT
from aqre.engine.techniques.support.following import Follower
from aqre.engine.techniques.support.geometry import around, distance, nearest, outwards
from aqre.engine.techniques.support.inquiry import Inquiry
from aqre.engine.techniques.support.position import Position, Survey
from aqre.engine.techniques.support.standing import Standing
from aqre.engine.techniques.table import (
    DIRECT,
    SEARCH,
    TABLE,
    TECHNIQUES,
    TIERS,
    Chained,
    Direct,
    LookAhead,
    Technique,
    Tier,
    rank,
    repertoire,
)

_QUICK = tuple(row for row in TABLE if row.tier < Tier.WHAT_IF)
"""The first of these that applies gives the step."""
_SLOW = tuple(row for row in TABLE if isinstance(row, LookAhead) and row.tier >= Tier.WHAT_IF)
"""These compete for the shortest argument."""
_LADDER = {level: DIRECT[: TECHNIQUES.index(level) + 1] for level in ("quota", "quad", "bridge")}
"""Each direct level of the ladder is the table down to the technique of its name."""
_BASIC, _COUNTING, _THOROUGH = map(repertoire, (Tier.JOINING, Tier.COUNTING, Tier.COMBINING))
_LAST = repertoire(Tier.COMBINING, Chained.LAST)

_ALLOWANCE = 150_000
"""How many techniques and patches one step may try while it looks ahead, on a small board."""
BUDGET = DEFAULT // 6
"""For each question to the search. A player is waiting, so it is less than a full one."""
_SLOW_TURNS = 3
"""A what-if that needs the slow techniques more often than this is too much to follow."""
_PLAIN = 6
"""A what-if this short is not worth shortening with harder steps."""
_MOST_WEIGHED = 200
"""How many cells, nearest first, a search step chooses among."""


class Tutor:
    """Finds steps in one puzzle, and keeps what its search has learnt from one to the next.

    A known completion only spares it from supposing marks that cannot break a rule. No step
    rests on it.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.survey = Survey(puzzle)
        self._completion: Marks | None = None
        self._certain: tuple[Marks, Marks] | None = None
        self._is_unique: bool | None = None
        self._standing = {row.id: Standing(row.find) for row in DIRECT if row.tier is Tier.RULE}

    @cached_property
    def _search(self) -> Search:
        return Search(self.survey.puzzle)

    def is_unique(self, pulse: Pulse) -> bool:
        """Whether the puzzle is proved to have one solution. Then no step needs the search."""
        if self._is_unique is None:
            status, solutions = solve(self.survey.puzzle, pulse=pulse)
            self._is_unique = status is Status.UNIQUE
            if self._is_unique:
                self._completion, self._certain = solutions[0], (BLANK, solutions[0])
        return self._is_unique

    def take_as_completion(self, solution: Marks) -> None:
        """Spare the search its first question."""
        self._completion = solution

    def completion(self, marks: Marks, pulse: Pulse) -> Marks | None:
        """Some way to finish the marks, if there is one. Raises `OutOfBudget`."""
        return self.completion_within(marks, Budget(BUDGET, pulse))

    def completion_within(self, marks: Marks, budget: Budget) -> Marks | None:
        """With nothing left to spend, it can still tell that the marks fit the last completion."""
        if self._completion and marks.within(self._completion):
            return self._completion
        if budget.limit <= 0:
            raise OutOfBudget
        found = self._search.complete_within(marks, budget)
        self._completion = found or self._completion
        return found

    def step(self, marks: Marks, near: Cell, pulse: Pulse) -> Deduction | None:
        """The easiest step from marks that can be completed. None if nothing more is forced.

        Raises `OutOfBudget` if no technique applies and the search cannot tell.
        """
        return self.quick_step(marks, near, pulse) or self.look_ahead(marks, near, pulse)

    def quick_step(self, marks: Marks, near: Cell, pulse: Pulse) -> Deduction | None:
        """The easiest step below the what-ifs."""
        for technique in _QUICK:
            if isinstance(technique, Direct):
                found = self._direct([technique], marks, near, pulse)
            else:
                suspects = self._suspects(self.completion(marks, pulse) or marks, marks, near)
                found = next(
                    technique.find(self._inquiry(marks, suspects, near, pulse), None), None
                )
            if found:
                return found
        return None

    def reason_for(
        self, marks: Marks, wanted: Marks, hardest: Tier, pulse: Pulse
    ) -> Deduction | None:
        """The easiest short argument for any of the wanted marks, from the board as it stands."""

        def fits(step: Deduction) -> bool:
            agreed = step.marks.shaded & wanted.shaded or step.marks.white & wanted.white
            return bool(agreed) and step.chain <= SHORT

        near, position = first(wanted.known), Position.of(self.survey, marks, pulse)
        inquiry = self._inquiry(marks, self._suspects(wanted, marks, near), near, pulse)
        for row in (row for row in _QUICK if row.tier <= hardest):
            steps = row.find(position) if isinstance(row, Direct) else row.find(inquiry, None)
            if found := min(filter(fits, steps), key=rank, default=None):
                return found
        found = self._look_ahead(inquiry) if hardest >= Tier.WHAT_IF else None
        return found if found and fits(found) and TIERS[found.technique] <= hardest else None

    def glance(self, technique: LookAhead, marks: Marks, pulse: Pulse) -> Deduction | None:
        """A step of a look-ahead below the what-ifs, found with no help from the search."""
        unknown = self.survey.grid.all & ~marks.known
        suspects = [Ghost(cell, colour) for cell in each(unknown) for colour in Colour]
        with suppress(OutOfBudget):
            return next(technique.find(self._inquiry(marks, suspects, 0, pulse), None), None)
        return None

    def by(self, technique: Technique, marks: Marks, pulse: Pulse) -> Deduction | None:
        """A step of one technique, whether or not an easier one applies."""
        if isinstance(technique, Direct):
            return self._direct([technique], marks, 0, pulse)
        suspects = self._suspects(self.completion(marks, pulse) or marks, marks, 0)
        with suppress(OutOfBudget):
            return next(technique.find(self._inquiry(marks, suspects, 0, pulse), None), None)
        return None

    def look_ahead(self, marks: Marks, near: Cell, pulse: Pulse) -> Deduction | None:
        """As `step`, where it is known that nothing below the what-ifs applies."""
        suspects = self._suspects(self.completion(marks, pulse) or marks, marks, near)
        inquiry = self._inquiry(marks, suspects, near, pulse)
        try:
            suspects = self._suspects(self._forced(marks, pulse), marks, near)
        except OutOfBudget:
            # Only a large, loose board gets here, and its empty stretches are not worth a look.
            numbered = sum(patch.cells for patch in self.survey.singles)
            busy = around(self.survey.grid, marks.known | numbered)
            suspects = [suspect for suspect in suspects if busy >> suspect.cell & 1]
            if found := self._look_ahead(inquiry._replace(suspects=suspects)):
                return found
            raise
        if not suspects:
            return None
        return self._look_ahead(inquiry._replace(suspects=suspects)) or self._best_told(
            inquiry.basic.unlimited(), marks, suspects[:_MOST_WEIGHED]
        )

    def ladder_step(self, level: str, marks: Marks, near: Cell, pulse: Pulse) -> Deduction | None:
        """The easiest step of one level of the ladder, or None exactly where that level stalls."""
        found = self._direct(_LADDER.get(level, _LADDER["bridge"]), marks, near, pulse)
        if found or level in _LADDER:
            return found
        follower = Follower(self.survey, _BASIC, Budget(pulse=pulse))
        suspects = self._suspects(self.completion(marks, pulse) or marks, marks, near)
        if found := probe.shortest_of(follower, marks, suspects, LONGEST):
            return found
        too_long = next(probe.refuted(follower, marks, suspects), None)
        return self._told(probe.NAME, too_long) if too_long else None

    def _inquiry(
        self, marks: Marks, suspects: Sequence[Ghost], near: Cell, pulse: Pulse
    ) -> Inquiry:
        # The work of a call grows with the board, so a large one is allowed fewer.
        allowance = _ALLOWANCE / (1 + self.survey.grid.all.bit_count() / 1000)
        basic = Follower(self.survey, _BASIC, Budget(allowance, pulse))
        return Inquiry(marks, suspects, near, basic, basic._replace(further=_COUNTING), None)

    def _direct(
        self, techniques: Sequence[Direct], marks: Marks, near: Cell, pulse: Pulse
    ) -> Deduction | None:
        grid, position = self.survey.grid, Position.of(self.survey, marks, pulse)
        for technique in techniques:
            if technique.tier is Tier.RULE:
                findings = self._standing[technique.id].nearest(position, near)
            else:
                findings = list(technique.find(position))
            ranked = []
            for found in findings:
                pulse()
                gap = distance(grid, nearest(grid, found.marks.known, near), near)
                ranked.append(((rank(found), gap), found))
            if ranked:
                return min(ranked, key=lambda entry: entry[0])[1]
        return None

    def _look_ahead(self, inquiry: Inquiry) -> Deduction | None:
        best = None
        thorough = inquiry.basic._replace(further=_THOROUGH, slow=_LAST, turns=_SLOW_TURNS)
        with suppress(OutOfBudget):
            for asked, technique in product((inquiry, inquiry._replace(thorough=thorough)), _SLOW):
                for best in technique.find(asked, best):  # noqa: B020
                    if best.chain <= _PLAIN:
                        break
                if best and best.chain <= SHORT:
                    break
        return best

    def _best_told(self, follower: Follower, marks: Marks, suspects: Sequence[Ghost]) -> Deduction:
        """The search step after which the ladder's direct steps get furthest."""

        def opened(suspect: Ghost) -> int:
            return (follower.settle(marks, suspect.opposite.marks) or marks).known.bit_count()

        return self._told(SEARCH, max(suspects, key=opened))

    def _told(self, technique: str, wrong: Ghost) -> Deduction:
        area = around(self.survey.grid, 1 << wrong.cell)
        return Deduction(technique, wrong.opposite.marks, Kind.SEARCH, area=area)

    def _forced(self, marks: Marks, pulse: Pulse) -> Marks:
        """What all completions share. Adding marks that were forced anyway does not change it."""
        if self._certain:
            start, forced = self._certain
            if start.within(marks) and marks.within(forced):
                return forced
        self._certain = marks, self._search.forced(marks, budget=BUDGET, pulse=pulse)
        return self._certain[1]

    def _suspects(self, right: Marks, marks: Marks, near: Cell) -> list[Ghost]:
        """The marks that differ from `right`, nearest first."""
        return [
            Ghost(cell, Colour.WHITE if right.shaded >> cell & 1 else Colour.SHADED)
            for cell in outwards(self.survey.grid, right.known & ~marks.known, near)
        ]


@lru_cache(maxsize=2)
def tutor_of(puzzle: Puzzle) -> Tutor:
    """The same tutor for the same puzzle, so that each hint builds on the last."""
    return Tutor(puzzle)
