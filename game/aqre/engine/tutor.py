"""The tutor chooses the easiest step in a position, for hints, the walkthrough and the rating."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial, reduce
from operator import or_
from typing import NamedTuple

from aqre.engine.budget import Budget, OutOfBudget, Pulse
from aqre.engine.deduction import (
    AIM,
    LIMIT,
    LONG,
    Deduction,
    Note,
    Noted,
    Reason,
    WhatIf,
    facts_after,
    facts_of,
    load,
    still_matter,
    whole_load,
)
from aqre.engine.families import Family
from aqre.engine.geometry import nearest, outwards, with_touching
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import DEFAULT, Search
from aqre.engine.techniques import what_if
from aqre.engine.techniques.position import Finding, Position
from aqre.engine.techniques.table import (
    FORK,
    PROBE,
    SEARCH,
    TABLE,
    TWIN,
    Technique,
    is_plain,
    up_to,
)

BUDGET = DEFAULT // 6
"""This limits each question to the search. A player is waiting, so it is less than usual."""
_ALLOWANCE = 620_000
"""This limits the work of one look-ahead. It comes to about a quarter of a second."""
_LIGHT = 7
"""A direct step with more load than this gives way to a what-if that has less."""
_MOST_WEIGHED = 200
"""A search step chooses among this many of the nearest cells."""


class NoCompletion(Exception):
    """The marks cannot be finished."""


class Choice(NamedTuple):
    """A choice is a step whose reason is built only when asked for, since a rating needs few."""

    technique: str
    marks: Marks
    why: Callable[[], Reason | None]
    load: int = 0
    """This is the whole load."""
    ways: int = 1
    """There were this many steps of its technique to choose from."""

    @property
    def step(self) -> Deduction:
        return Deduction(self.technique, self.marks, self.why())

    @staticmethod
    def of(step: Deduction, ways: int = 1) -> "Choice":
        return Choice(step.technique, step.marks, lambda: step.reason, step.whole_load, ways)


class Tutor:
    """A tutor finds steps in one puzzle, and keeps what its search learns from one to the next.

    A known completion only spares it from supposing marks that cannot break a rule. No step
    rests on it.
    """

    def __init__(self, puzzle: Puzzle, answer: Marks | None = None) -> None:
        """Take any `answer` that is given for the only one, so that the search is never asked."""
        self.puzzle, self.grid, self._completion = puzzle, puzzle.grid, answer
        self._certain = (BLANK, answer) if answer else None
        """This holds some marks, and all that their completions share."""

    @cached_property
    def _search(self) -> Search:
        return Search(self.puzzle)

    def completion(self, marks: Marks, pulse: Pulse) -> Marks | None:
        """Return some way to finish the marks, if there is one. Raises `OutOfBudget`."""
        return self.completion_within(marks, Budget(BUDGET, pulse))

    def completion_within(self, marks: Marks, budget: Budget) -> Marks | None:
        """Return a completion within a budget. Marks that fit the last one cost nothing."""
        if self._completion and marks.within(self._completion):
            return self._completion
        if budget.limit <= 0:
            raise OutOfBudget
        found = self._search.complete_within(marks, budget)
        self._completion = found or self._completion
        return found

    def position(self, marks: Marks, notes: Sequence[Note] = ()) -> Position:
        return Position(self.puzzle.constraints, marks.shaded, marks.white, tuple(notes))

    def position_about(self, marks: Marks, cells: Cells) -> Position:
        """Return the position without the numbers of regions that hold none of these cells."""
        places = {self.puzzle.region_index[cell] for cell in each(cells)}
        regions = (self.puzzle.regions[place] for place in places)
        sums = tuple((one.cells, one.number) for one in regions if one.number is not None)
        return Position(self.puzzle.constraints._replace(sums=sums), *marks)

    def step(
        self,
        position: Position,
        near: Cell,
        pulse: Pulse,
        rows: Sequence[Technique] = TABLE,
        *,
        may_search: bool = True,
    ) -> Choice | None:
        """Return the easiest step by some rows of the table, or None if they force nothing more.

        Raises `NoCompletion`, or `OutOfBudget` if no technique applies and the search cannot tell.
        """
        heavy: list[Choice] = []
        for row in rows:
            pulse()
            if row.variants and not self.puzzle.variants:
                continue
            if row.find and (found := self._lightest(row, row.find(position), near)):
                if found.load <= _LIGHT:
                    return found
                heavy.append(found)
        held = min(heavy, key=lambda choice: choice.load, default=None)
        if rows and not rows[-1].find:
            is_held = bool(held and held.load <= AIM)
            may_be_long = rows[-1].family is Family.CASES and not is_held
            found = self._look_ahead(position, near, pulse, may_be_long, may_search and not is_held)
            if found and not (held and held.load <= min(found.load, LIMIT)):
                return found
        return held if held and held.load <= LIMIT else None

    def solve(
        self,
        marks: Marks,
        pulse: Pulse,
        rows: Sequence[Technique] = TABLE,
        *,
        may_search: bool = True,
        near: Cell = 0,
    ) -> Iterator[Choice]:
        """Yield steps until the board is full or the rows stall. Later steps recall facts.

        All that the rules give at a glance is taken together, nearest first.
        """
        grid, facts = self.grid, tuple[Note, ...]()
        rows = [row for row in rows if self.puzzle.variants or not row.variants]
        glances = [
            row for row in rows if row.family in (Family.NUMBERS, Family.LINES) or row.id == TWIN
        ]
        unseen = dict.fromkeys(glances, grid.all)
        while marks.known != grid.all:
            facts = facts and still_matter(facts, marks)
            position, wave = self.position(marks, facts), list[Choice]()
            for row in glances:
                assert row.find
                findings = _checked(row.find(position._replace(changed=unseen[row])))
                unseen[row] = 0
                if findings:
                    findings.sort(key=partial(self._distance, near))
                    wave = [
                        Choice(row.id, Marks(shaded, white), why, ways=len(findings))
                        for shaded, white, why in findings
                    ]
                    break
            else:
                rest = rows[len(glances) :]
                if not (choice := self.step(position, near, pulse, rest, may_search=may_search)):
                    break
                if choice.technique == FORK:
                    facts = facts_after(facts, choice.step)
                wave = [choice]
            for choice in wave:
                if new := choice.marks.known & ~marks.known:
                    yield choice._replace(marks=choice.marks.only(new))
                    marks, near = marks.plus(choice.marks.only(new)), nearest(grid, new, near)
                    for row in glances:
                        unseen[row] |= new
        if self.puzzle.constraints.check(marks):
            raise NoCompletion

    def against(
        self, position: Position, wrong: Sequence[Marks], pulse: Pulse, *, may_be_long: bool = True
    ) -> Choice | None:
        """Return a what-if against one of some marks. No direct step need be left to take."""
        # The work of a try grows with the board and its numbers, so a large one is allowed fewer.
        numbers = sum(bool(cells & position.open) for cells, _ in position.constraints.sums)
        budget = Budget(_ALLOWANCE / (6 + numbers / 2 + self.grid.all.bit_count() / 50), pulse)
        found = what_if.look_ahead(position, wrong, budget, may_be_long=may_be_long)
        return Choice.of(_step_of(found)) if found else None

    def refutation(self, marks: Marks, wrong: Marks, pulse: Pulse) -> Deduction:
        """Return the easiest step that gives a wrong mark's cell its other colour."""
        position, right = self.position(marks), wrong.opposite
        for row in TABLE:
            for shaded, white, why in row.find(position) if row.find else ():
                if right.within(Marks(shaded, white)) and load(reason := why()) <= LIMIT:
                    return Deduction(row.id, right, reason)
        found = self.against(position, [wrong], pulse)
        return found.step if found else Deduction(SEARCH, right)

    def probe(self, position: Position, near: Cell, pulse: Pulse) -> Deduction | None:
        """Return a step of the ladder's `probe` level, or None exactly where that level stalls."""
        right = self.completion(position.marks, pulse) or BLANK
        finders = [row.find for row in up_to(Family.JOINING)[-2:] if row.find]
        suspects = self._suspects(right, position.open, near)
        if found := what_if.probe(position, suspects, Budget(pulse=pulse), finders):
            return Deduction(PROBE, found.supposed.opposite, found if load(found) <= LONG else None)
        return None

    def _lightest(self, row: Technique, findings: Iterator[Finding], near: Cell) -> Choice | None:
        """Choose among a technique's findings: the nearest, or the lightest of the nearest few."""
        if not (found := _checked(findings)):
            return None
        ways = len({finding[:2] for finding in found})
        if is_plain(row.id) or row.family is Family.REACH:
            every = reduce(or_, (shaded | white for shaded, white, _ in found))
            cell = 1 << nearest(self.grid, every, near)
            shaded, white, why = next(one for one in found if (one[0] | one[1]) & cell)
            return Choice(row.id, Marks(shaded, white), why, 0, ways)
        found.sort(key=partial(self._distance, near))
        steps = (Deduction(row.id, Marks(shaded, white), why()) for shaded, white, why in found[:8])
        return Choice.of(min(steps, key=lambda step: step.load), ways)

    def _distance(self, near: Cell, finding: Finding) -> int:
        return self.grid.distance(nearest(self.grid, finding[0] | finding[1], near), near)

    def _look_ahead(
        self, position: Position, near: Cell, pulse: Pulse, may_be_long: bool, may_search: bool
    ) -> Choice | None:
        """Return a what-if against a wrong mark, or else the search step that opens most."""
        if (right := self.completion(position.marks, pulse)) is None:
            raise NoCompletion
        against = partial(self.against, position, pulse=pulse, may_be_long=may_be_long)
        try:
            suspects = self._suspects(self._forced(position.marks, pulse), position.open, near)
        except OutOfBudget:
            # Only a large, loose board gets here, and its empty stretches are not worth a look.
            busy = with_touching(self.grid, position.marks.known | self.puzzle.constraints.summed)
            if found := against(self._suspects(right, position.open & busy, near)):
                return found
            raise
        if (found := against(suspects)) or not (suspects and may_search):
            return found

        def opened(suspect: Marks) -> int:
            after = position.constraints.propagate(*position.marks.plus(suspect.opposite))
            return (after[0] | after[1]).bit_count() if after else 0

        return Choice.of(Deduction(SEARCH, max(suspects[:_MOST_WEIGHED], key=opened).opposite))

    def _forced(self, marks: Marks, pulse: Pulse) -> Marks:
        """Return what all completions share. Adding marks that were forced does not change it."""
        if self._certain:
            start, forced = self._certain
            if start.within(marks) and marks.within(forced):
                return forced
        self._certain = marks, self._search.forced(marks, budget=BUDGET, pulse=pulse)
        return self._certain[1]

    def _suspects(self, right: Marks, cells: Cells, near: Cell) -> list[Marks]:
        """Return the marks in some cells that differ from `right`, nearest first."""
        wrong = right.opposite
        return [wrong.only(1 << cell) for cell in outwards(self.grid, wrong.known & cells, near)]


def _checked(findings: Iterator[Finding]) -> list[Finding]:
    """Return the findings as a list. Raise `NoCompletion` if one is a broken rule."""
    found = list(findings)
    if not all(shaded | white for shaded, white, _ in found):
        raise NoCompletion
    return found


def _step_of(argument: WhatIf) -> Deduction:
    """Return a what-if as a step, under the technique that its length and its facts make it."""
    marks, ending = argument.supposed.opposite, argument.ending
    if isinstance(ending, Noted) and not argument.chain:
        return Deduction(FORK, marks, ending._replace(cited=argument.cited))
    is_short = whole_load(argument) <= AIM and not facts_of(argument)
    return Deduction(PROBE if is_short else FORK, marks, argument)


@lru_cache(maxsize=4)
def tutor_of(puzzle: Puzzle) -> Tutor:
    """Return the same tutor for the same puzzle, so that each hint builds on the last."""
    return Tutor(puzzle)
