"""The tutor chooses the easiest step in a position, for hints, the walkthrough and the rating."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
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
from aqre.engine.grid import Cell, Cells, each, union
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import DEFAULT, Search
from aqre.engine.techniques import joining, what_if
from aqre.engine.techniques.position import Position
from aqre.engine.techniques.table import (
    FORK,
    GLANCES,
    PROBE,
    SEARCH,
    TABLE,
    Technique,
    is_plain,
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
    def of(step: Deduction) -> "Choice":
        return Choice(step.technique, step.marks, lambda: step.reason, step.whole_load)


def choices(row: Technique, position: Position) -> list[Choice]:
    """Return every step of a direct technique. One with no marks is a broken rule."""
    findings = row.find(position) if row.find else ()
    return [Choice(row.id, Marks(shaded, white), why) for shaded, white, why in findings]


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

    def position(self, marks: Marks, notes: tuple[Note, ...] = ()) -> Position:
        return Position(self.puzzle.constraints, *marks, notes)

    def position_about(self, marks: Marks, cells: Cells) -> Position:
        """Return the position without the numbers of regions that hold none of these cells."""
        regions = set(map(self.puzzle.region_at, each(cells)))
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
        held = None
        for row in rows:
            pulse()
            found = self._lightest(row, position, near)
            if found and found.load <= _LIGHT:
                return found
            if found and found.load < (held.load if held else LIMIT + 1):
                held = found
        if rows and not rows[-1].find:
            is_held = bool(held and held.load <= AIM)
            may_be_long = rows[-1].family is Family.CASES and not is_held
            found = self._look_ahead(position, near, pulse, may_be_long, may_search and not is_held)
            if found and not (held and held.load <= found.load):
                return found
        return held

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
        # Each of these rows is told which cells were marked since it last looked.
        unseen = {row: grid.all for row in rows if row in GLANCES}
        while marks.known != grid.all:
            facts = facts and still_matter(facts, marks)
            position = self.position(marks, facts)
            for row, changed in unseen.items():
                wave = self._nearest_first(_checked(row, position._replace(changed=changed)), near)
                unseen[row] = 0
                if wave:
                    break
            else:
                rest = rows[len(unseen) :]
                if not (choice := self.step(position, near, pulse, rest, may_search=may_search)):
                    break
                if choice.technique == FORK:
                    facts = facts_after(facts, choice.step)
                wave = [choice]
            for choice in wave:
                if new := choice.marks.known & ~marks.known:
                    added = choice.marks.only(new)
                    yield choice._replace(marks=added, ways=choice.ways * len(wave))
                    marks, near = marks.plus(added), grid.nearest(new, near)
                    for row in unseen:
                        unseen[row] |= new
        if self.puzzle.constraints.check(marks):
            raise NoCompletion

    def against(
        self, position: Position, wrong: Sequence[Marks], pulse: Pulse, *, may_be_long: bool = True
    ) -> Choice | None:
        """Return a what-if against one of some marks. No direct step need be left to take."""
        # The work of a try grows with the board and its numbers, so a large one is allowed fewer.
        numbers = sum(bool(cells & position.open) for cells, _ in position.constraints.sums)
        budget = Budget(_ALLOWANCE / (6 + numbers / 2 + self.grid.cell_count / 50), pulse)
        found = what_if.look_ahead(position, wrong, budget, may_be_long=may_be_long)
        return Choice.of(_step_of(found)) if found else None

    def refutation(self, marks: Marks, wrong: Marks, pulse: Pulse) -> Deduction:
        """Return the easiest step that gives a wrong mark's cell its other colour."""
        position, right = self.position(marks), wrong.opposite
        for row in TABLE:
            for choice in choices(row, position):
                if right.within(choice.marks) and choice.step.load <= LIMIT:
                    return choice.step._replace(marks=right)
        found = self.against(position, [wrong], pulse)
        return found.step if found else Deduction(SEARCH, right)

    def probe(self, position: Position, near: Cell, pulse: Pulse) -> Deduction | None:
        """Return a step of the ladder's `probe` level, or None exactly where that level stalls."""
        right = self.completion(position.marks, pulse) or BLANK
        suspects = self.suspects(right.only(position.open), near)
        finders = joining.pocket, joining.bridge
        if found := what_if.probe(position, suspects, Budget(pulse=pulse), finders):
            return Deduction(PROBE, found.supposed.opposite, found if load(found) <= LONG else None)
        return None

    def suspects(self, right: Marks, near: Cell) -> list[Marks]:
        """Return the opposite of each of some marks, nearest first."""
        cells = sorted(each(right.known), key=partial(self.grid.distance, near))
        return [right.opposite.only(1 << cell) for cell in cells]

    def _lightest(self, row: Technique, position: Position, near: Cell) -> Choice | None:
        """Choose among a technique's steps: the nearest, or the lightest of the nearest few."""
        if not (found := _checked(row, position)):
            return None
        if row.family is Family.REACH or is_plain(row.id):
            cell = self.grid.nearest(union(one.marks.known for one in found), near)
            best = next(one for one in found if one.marks.at(cell))
        else:
            steps = (one.step for one in self._nearest_first(found, near)[:8])
            best = Choice.of(min(steps, key=lambda step: step.load))
        return best._replace(ways=len({one.marks for one in found}))

    def _nearest_first(self, found: list[Choice], near: Cell) -> list[Choice]:
        grid = self.grid
        return sorted(found, key=lambda c: grid.distance(grid.nearest(c.marks.known, near), near))

    def _look_ahead(
        self, position: Position, near: Cell, pulse: Pulse, may_be_long: bool, may_search: bool
    ) -> Choice | None:
        """Return a what-if against a wrong mark, or else the search step that opens most."""
        marks, unknown = position.marks, position.open
        if not (right := self.completion(marks, pulse)):
            raise NoCompletion
        against = partial(self.against, position, pulse=pulse, may_be_long=may_be_long)
        try:
            suspects = self.suspects(self._forced(marks, pulse).only(unknown), near)
        except OutOfBudget:
            # Only a large, loose board gets here, and its empty stretches are not worth a look.
            busy = self.grid.with_touching(marks.known | self.puzzle.constraints.summed)
            if found := against(self.suspects(right.only(unknown & busy), near)):
                return found
            raise
        if (found := against(suspects)) or not (suspects and may_search):
            return found

        def opened(suspect: Marks) -> int:
            after = position.constraints.propagate(*marks.plus(suspect.opposite))
            return Marks(*after).size if after else 0

        return Choice.of(Deduction(SEARCH, max(suspects[:_MOST_WEIGHED], key=opened).opposite))

    def _forced(self, marks: Marks, pulse: Pulse) -> Marks:
        """Return what all completions share. Adding marks that were forced does not change it."""
        if self._certain:
            start, forced = self._certain
            if start.within(marks) and marks.within(forced):
                return forced
        self._certain = marks, self._search.forced(marks, budget=BUDGET, pulse=pulse)
        return self._certain[1]


def _checked(row: Technique, position: Position) -> list[Choice]:
    """Return the steps of a technique. Raise `NoCompletion` if it finds a broken rule."""
    found = choices(row, position)
    if not all(one.marks.known for one in found):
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
