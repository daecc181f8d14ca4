"""Following a supposed mark: what it forces, and on how few ghosts a contradiction rests."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from aqre.engine.budget import Budget
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.lines import fourths
from aqre.engine.marks import Marks
from aqre.engine.techniques.direct import quad, quota
from aqre.engine.techniques.support.position import Finder, Position, Survey


class Supports(NamedTuple):
    marks: Marks
    """The position, with every ghost that was reached."""
    of: dict[Cell, Cells]
    """For each ghost, the ghosts that it rests on, itself included."""
    contradiction: Cells | None
    """The ghosts on which the smallest contradiction rests."""


class Follower(NamedTuple):
    """Follows marks with quota and quad, and then with some further techniques."""

    survey: Survey
    further: Sequence[Finder]
    budget: Budget
    slow: Sequence[Finder] = ()
    """Techniques that are asked only when the others have nothing left to give."""
    turns: float = inf
    """How often the slow ones may get a stalled chain moving again."""

    def unlimited(self) -> "Follower":
        """The same follower with no limit, for work that is small or must be finished."""
        return self._replace(budget=self.budget.unlimited(), turns=inf)

    def settle(self, marks: Marks, added: Marks, allowed: Cells = -1) -> Marks | None:
        """The position once all that follows from `added` is marked. None if a rule breaks.

        Only `allowed` cells may be marked on the way.
        """
        survey, further, budget = self.survey, (*self.further, *self.slow), self.budget
        everything = survey.grid.all
        known = marks.shaded | marks.white
        seen = [known] * len(further)
        shaded, white = marks.shaded | added.shaded, marks.white | added.white
        changed, turns = added.shaded | added.white, self.turns
        while True:
            budget.spend(1)
            if (counted := _count_and_cap(survey, shaded, white, changed, allowed)) is None:
                return None
            shaded, white = counted
            known = shaded | white
            position = Position(survey, counted, everything & ~known, 0, 0, budget, True)
            for i, find in enumerate(further):
                to_shade = to_white = 0
                position.changed = known ^ seen[i]
                for found in find(position):
                    if found.broken:
                        budget.spend(i + 1)
                        return None
                    to_shade |= found.marks.shaded
                    to_white |= found.marks.white
                seen[i] = known
                if changed := (to_shade | to_white) & allowed:
                    budget.spend(i + 1)
                    shaded |= to_shade & allowed
                    white |= to_white & ~to_shade & allowed
                    if i >= len(self.further) and not (turns := turns - 1):
                        further = further[: len(self.further)]
                    break
            else:
                budget.spend(len(further))
                return counted

    def supports(self, marks: Marks, supposed: Marks, limit: int) -> Supports:
        """Follow the supposed marks, always placing next the ghosts that rest on the fewest.

        This is Dijkstra's method with sets of ghosts for distances. Nothing that rests on more
        than `limit` ghosts is followed.
        """
        trail = _Trail(self, marks, supposed, limit)
        added, unasked, turns = supposed, 0, self.turns
        while added.known:
            trail.marks, unasked = trail.marks.plus(added), unasked | added.known
            trail.ask((quota.find, quad.find, *self.further), added.known)
            added = trail.take_nearest()
            if not added.known and trail.contradiction is None and self.slow and turns:
                turns -= 1
                trail.ask_slowly(unasked)
                added = trail.take_nearest()
        return Supports(trail.marks, trail.support, trail.traced())


class _Trail:
    """The ghosts that `supports` has placed so far, and those that wait their turn."""

    def __init__(self, follower: Follower, marks: Marks, supposed: Marks, limit: int) -> None:
        self.marks = marks
        self.contradiction: Cells | None = None
        self.support = {cell: 1 << cell for cell in each(supposed.known)}
        self._follower, self._real, self._supposed = follower, marks.known, supposed.known
        self._limit = limit
        self._waiting: dict[Cell, tuple[int, Cells, bool]] = {}
        self._untraced: dict[Cell, tuple[Finder, Position]] = {}
        """Ghosts from slow techniques, whose reasons are worked out only if they come to matter."""

    def ask(self, finders: Sequence[Finder], changed: Cells) -> None:
        position, waiting = self._position(changed), self._waiting
        for find in finders:
            position.budget.spend(1)
            for found in find(position):
                rests = self._rests(found.cells & position.supposed)
                size = rests.bit_count()
                if found.broken and size <= self._limit:
                    self.contradiction, self._limit = rests, size - 1
                for cell in each(found.marks.known):
                    if cell not in waiting or size + 1 < waiting[cell][0]:
                        is_shaded = bool(found.marks.shaded >> cell & 1)
                        waiting[cell] = (size + 1, rests | 1 << cell, is_shaded)

    def ask_slowly(self, changed: Cells) -> None:
        """The first slow technique that has something new to say."""
        position = self._position(changed)
        for find in self._follower.slow:
            findings = list(find(replace(position, is_bare=True)))
            faults = (found for found in find(position) if found.broken)
            if any(found.broken for found in findings) and (fault := next(faults, None)):
                self.contradiction = self._rests(fault.cells & position.supposed) | self._supposed
                return
            before = len(self._waiting)
            for found in findings:
                for cell in each(found.marks.known):
                    if cell not in self._waiting:
                        is_shaded = bool(found.marks.shaded >> cell & 1)
                        self._waiting[cell] = (2, self._supposed | 1 << cell, is_shaded)
                        self._untraced[cell] = find, position
            if len(self._waiting) > before:
                return

    def take_nearest(self) -> Marks:
        """The waiting ghosts that rest on the fewest, if those are within the limit."""
        waiting, shaded, white = self._waiting, 0, 0
        nearest = min((entry[0] for entry in waiting.values()), default=0)
        for cell in [c for c, entry in waiting.items() if entry[0] == nearest <= self._limit]:
            _, self.support[cell], is_shaded = waiting.pop(cell)
            if is_shaded:
                shaded |= 1 << cell
            else:
                white |= 1 << cell
        return Marks(shaded, white)

    def traced(self) -> Cells | None:
        """All the ghosts on which the contradiction rests. None if one has no short reason."""
        cells = self.contradiction
        for cell, (find, position) in reversed(self._untraced.items()):
            if cells and cells >> cell & 1:
                told = next((f for f in find(position) if f.marks.known >> cell & 1), None)
                cells = cells | self._rests(told.cells & position.supposed) if told else None
        return cells

    def _position(self, changed: Cells) -> Position:
        survey, known = self._follower.survey, self.marks.known
        unknown, ghosts = survey.grid.all & ~known, known & ~self._real
        return Position(survey, self.marks, unknown, changed, ghosts, self._follower.budget)

    def _rests(self, ghosts: Cells) -> Cells:
        rests = 0
        for cell in each(ghosts):
            rests |= self.support[cell]
        return rests


def _count_and_cap(
    survey: Survey, shaded: Cells, white: Cells, changed: Cells, allowed: Cells
) -> Marks | None:
    """Quota and quad as far as they go, on bare sets of cells."""
    grid = survey.grid
    while changed:
        to_white, to_shade = fourths(grid, shaded), fourths(grid, white)
        if to_white & shaded or to_shade & white:
            return None
        for cells, number in survey.puzzle.quotas:
            if cells & changed:
                least, most = (cells & shaded).bit_count(), (cells & ~white).bit_count()
                if not least <= number <= most:
                    return None
                if least == number:
                    to_white |= cells
                elif most == number:
                    to_shade |= cells
        changed = (to_white | to_shade) & allowed & ~(shaded | white)
        shaded |= to_shade & changed
        white |= to_white & changed & ~to_shade
    return Marks(shaded, white)
