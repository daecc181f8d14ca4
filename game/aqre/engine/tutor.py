"""Choosing the easiest step in a position, for hints and for the walkthrough."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from aqre.engine.deduction import Deduction, Ghost, Kind
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.marks import Colour, Marks
from aqre.engine.pulse import Pulse
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import DEFAULT, OutOfBudget, Search
from aqre.engine.techniques import (
    SEARCH,
    both_cases,
    bridge,
    dead_exit,
    detour,
    difficulty,
    fork,
    least_shading,
    most_shading,
    owed,
    pocket,
    probe,
    quad,
    quota,
    region_cases,
    shared_strips,
    too_costly,
    two_regions,
    way_out,
)
from aqre.engine.techniques.chains import LONGEST
from aqre.engine.techniques.effort import Effort, Tired
from aqre.engine.techniques.following import Follower
from aqre.engine.techniques.geometry import around, distance, nearest
from aqre.engine.techniques.view import Board, Finder, View

_ROUTES = (pocket.find, bridge.find)
_GLANCES = (owed.find, least_shading.find, most_shading.find, too_costly.find)
_STUDIES = (region_cases.find, shared_strips.find, two_regions.find)
REPERTOIRES = (
    (*_ROUTES, *_GLANCES),
    (*_ROUTES, *_GLANCES, region_cases.find),
    (*_ROUTES, *_GLANCES, *_STUDIES),
)
"""The ever harder steps that a look-ahead may take when the ladder's own are not enough."""
_LADDER: dict[str, tuple[Finder, ...]] = {
    "quota": (quota.find,),
    "quad": (quota.find, quad.find),
    "bridge": (quota.find, quad.find, way_out.find, *_ROUTES),
}

_ALLOWANCE = 160_000
"""How many techniques and patches one step may try while it looks ahead, on a small board."""
_BUDGET = DEFAULT // 6
"""For each question to the search. A player is waiting, so it is less than a full one."""
_PLAIN = 6
"""A what-if this short is not worth shortening with harder steps."""
_SAVING = 3
"""The ghosts that a what-if must save to be worth harder steps."""
_MOST_WEIGHED = 200
"""How many cells, nearest first, a search step chooses among."""


class Tutor:
    """Finds steps in one puzzle, and keeps what its search has learnt from one to the next.

    A known completion only spares it from supposing marks that cannot break a rule. No step
    rests on it.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self._board = Board(puzzle)
        self._search = Search(puzzle)
        self._completion: Marks | None = None
        self._certain: tuple[Marks, Marks] | None = None

    def completion(self, marks: Marks, pulse: Pulse) -> Marks | None:
        """Some way to finish the marks, if there is one. Raises `OutOfBudget`."""
        if self._completion and marks.within(self._completion):
            return self._completion
        found = self._search.complete(marks, budget=_BUDGET, pulse=pulse)
        self._completion = found or self._completion
        return found

    def step(self, marks: Marks, near: Cell, pulse: Pulse) -> Deduction | None:
        """The easiest step from marks that can be completed. None if nothing more is forced.

        Raises `OutOfBudget` if no technique applies and the search cannot tell.
        """
        if found := self._direct((*_LADDER["bridge"], *_GLANCES), marks, near, pulse):
            return found
        # The work of a call grows with the board, so a large one is allowed fewer.
        allowance = _ALLOWANCE / (1 + self._board.grid.all.bit_count() / 1000)
        plain = Follower(self._board, _ROUTES, Effort(pulse, allowance))
        suspects = self._suspects(self.completion(marks, pulse) or marks, marks, near)
        found = dead_exit.find(plain, marks, suspects)
        if found := found or self._direct((detour.find, *_STUDIES), marks, near, pulse):
            return found
        try:
            suspects = self._suspects(self._forced(marks, pulse), marks, near)
        except OutOfBudget:
            # Only a large, loose board gets here, and its empty stretches are not worth a look.
            numbered = sum(patch.cells for patch in self._board.singles)
            busy = around(self._board.grid, marks.known | numbered)
            suspects = [suspect for suspect in suspects if busy >> suspect.cell & 1]
            if found := self._look_ahead(plain, marks, suspects, near):
                return found
            raise
        if not suspects:
            return None
        return self._look_ahead(plain, marks, suspects, near) or self._best_told(
            plain.untiring(), marks, suspects[:_MOST_WEIGHED]
        )

    def ladder_step(self, level: str, marks: Marks, near: Cell, pulse: Pulse) -> Deduction | None:
        """The easiest step of one level of the ladder, or None exactly where that level stalls."""
        found = self._direct(_LADDER.get(level, _LADDER["bridge"]), marks, near, pulse)
        if found or level in _LADDER:
            return found
        follower = Follower(self._board, _ROUTES, Effort(pulse))
        suspects = self._suspects(self.completion(marks, pulse) or marks, marks, near)
        if found := probe.find(follower, marks, suspects, LONGEST):
            return found
        too_long = next(probe.refuted(follower, marks, suspects), None)
        return self._told(probe.NAME, too_long) if too_long else None

    def _direct(
        self, techniques: Sequence[Finder], marks: Marks, near: Cell, pulse: Pulse
    ) -> Deduction | None:
        grid, view = self._board.grid, View.of(self._board, marks, pulse)
        for find in techniques:
            ranked = []
            for found in find(view):
                pulse()
                gap = distance(grid, nearest(grid, found.marks.known, near), near)
                ranked.append(((difficulty(found), gap), found))
            if ranked:
                return min(ranked, key=lambda entry: entry[0])[1]
        return None

    def _look_ahead(
        self, plain: Follower, marks: Marks, suspects: Sequence[Ghost], near: Cell
    ) -> Deduction | None:
        keen = plain._replace(further=REPERTOIRES[-1])
        best = None
        with suppress(Tired):
            best = probe.find(plain, marks, suspects, LONGEST)
            if _is_plain(best):
                return best
            refuted = list(probe.refuted(keen, marks, suspects))
            for further in REPERTOIRES:
                limit = best.chain - _SAVING if best else LONGEST
                best = probe.find(plain._replace(further=further), marks, refuted, limit) or best
                if _is_plain(best):
                    return best
            pivots = self._outwards(self._board.grid.all & ~marks.known, near)
            limit = best.chain - _SAVING if best else LONGEST
            best = both_cases.find(keen, marks, pivots, limit) or best
            for further in REPERTOIRES[-2:]:
                best = best or fork.find(plain._replace(further=further), marks, suspects)
        return best

    def _best_told(self, follower: Follower, marks: Marks, suspects: Sequence[Ghost]) -> Deduction:
        """The search step after which the ladder's direct steps get furthest."""

        def opened(suspect: Ghost) -> int:
            return (follower.settle(marks, suspect.opposite.marks) or marks).known.bit_count()

        return self._told(SEARCH, max(suspects, key=opened))

    def _told(self, technique: str, wrong: Ghost) -> Deduction:
        area = around(self._board.grid, 1 << wrong.cell)
        return Deduction(technique, wrong.opposite.marks, Kind.SEARCH, area=area)

    def _forced(self, marks: Marks, pulse: Pulse) -> Marks:
        """What all completions share. Adding marks that were forced anyway does not change it."""
        if self._certain:
            start, forced = self._certain
            if start.within(marks) and marks.within(forced):
                return forced
        self._certain = marks, self._search.forced(marks, budget=_BUDGET, pulse=pulse)
        return self._certain[1]

    def _suspects(self, right: Marks, marks: Marks, near: Cell) -> list[Ghost]:
        """The marks that differ from `right`, nearest first."""
        return [
            Ghost(cell, Colour.WHITE if right.shaded >> cell & 1 else Colour.SHADED)
            for cell in self._outwards(right.known & ~marks.known, near)
        ]

    def _outwards(self, cells: Cells, near: Cell) -> list[Cell]:
        grid = self._board.grid
        return sorted(each(cells), key=lambda cell: distance(grid, cell, near))


def _is_plain(found: Deduction | None) -> bool:
    return found is not None and found.chain <= _PLAIN


@lru_cache(maxsize=2)
def tutor_of(puzzle: Puzzle) -> Tutor:
    """The same tutor for the same puzzle, so that each hint builds on the last."""
    return Tutor(puzzle)
