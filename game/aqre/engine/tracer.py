"""Tracing leads from a right mark back to an argument for it, on the board that it was made on.

Any short argument will do. Many players mark only the shading, or leave an easy cell until they
need it, so an argument may take white cells as read, and a very few shaded ones. Where there is no
short one, whatever the walkthrough or a hint does next is good enough.
"""

from collections.abc import Iterator
from itertools import tee
from typing import NamedTuple

from aqre.engine.budget import Budget, Pulse
from aqre.engine.deduction import AIM, LIMIT, Deduction
from aqre.engine.families import PLAIN_AQRE, Family
from aqre.engine.grid import Cells, first, union
from aqre.engine.hints import hint
from aqre.engine.marks import BLANK, Marks
from aqre.engine.orientation import uprightings
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import DIRECT, FAMILY_OF, GLANCES, PLAIN, TWIN, is_plain
from aqre.engine.tutor import Choice, Tutor, choices
from aqre.engine.variants import ties
from aqre.engine.walkthrough import steps

_MOST_SHADED, _MOST_IDEAS, _FEW_IDEAS = 2, 6, 2
"""One move may rest on so many unmarked shaded cells, and so many steps beyond the rules. A player
who marks white cells would have marked what those steps give, and is allowed few."""
_MOST_LOOK_AHEADS = 600
"""This limits the what-ifs that are tried for one solve, and so the time of its review."""
_EVERYDAY, _LEEWAY = 4, 2
"""An argument is never far-fetched within the first load, or the second above the puzzle's own."""
_NUMBERS_AND_LINES = [row for row in GLANCES if not row.variants]


class Trace(NamedTuple):
    reached: Cells
    """These are the wanted cells that it decides. With none, the marks were a leap."""
    step: Deduction | None
    """This is the hardest step on the way, or for a leap the easiest that was there instead."""
    unmarked: Marks = BLANK
    """That step cites these marks, which are not on the board."""
    used: tuple[Family, ...] = ()
    """These are the families of the steps on the way."""
    is_far_fetched: bool = False
    """This says whether the argument is much longer than any that the puzzle needs."""


class Tracer:
    """A tracer follows one solve of an upright puzzle, and remembers what it took as read."""

    def __init__(self, puzzle: Puzzle, answer: Marks, pulse: Pulse) -> None:
        self._tutor, self._answer, self._pulse = Tutor(puzzle), answer, pulse
        self._taken: list[Deduction] = []
        self._explained: Cells = 0
        """The steps that were taken decide these cells."""
        families = tuple(Family) if ties(puzzle.constraints) else PLAIN_AQRE
        self._families = families[Family.JOINING.rank : -1]
        self._look_aheads = Budget(_MOST_LOOK_AHEADS)
        self._coming = steps(puzzle, pulse=pulse)

    def trace(self, board: Marks, wanted: Marks) -> Trace:
        """Find the easiest argument for any of the wanted marks. Raises `OutOfBudget`."""
        short = self._at_a_glance(board, wanted) or self._short(board, wanted)
        if short and not short.is_far_fetched:
            return short
        return self._in_walkthrough(board, wanted) or short or self._hinted(board, wanted)

    def _at_a_glance(self, board: Marks, wanted: Marks) -> Trace | None:
        """Trace the first wanted mark to its own number or a line of four, as most can be.

        No other region is looked at, so a large board costs no more for each move.
        """
        cell = first(wanted.known)
        position = self._tutor.position_about(board, 1 << cell)
        for row in _NUMBERS_AND_LINES:
            for choice in choices(row, position):
                if choice.marks.at(cell):
                    if self._explained >> cell & 1:  # A step is credited only once.
                        return Trace(choice.marks.known & wanted.known, choice.step)
                    return self._if_short(board, board, [choice], wanted)
        return None

    def _short(self, board: Marks, wanted: Marks) -> Trace | None:
        """Trace a wanted mark by the easiest families that reach it, if that way is short."""
        start = board
        for step in self._taken:
            if step.reason and step.reason.cited.within(start):
                if reached := step.marks.known & wanted.known:
                    return Trace(reached, step, start.only(step.uses.marks & ~board.known))
                start = start.plus(Marks(0, step.marks.white))
        way = []
        for choice in self._further(start, wanted):
            way.append(choice)
            if choice.marks.known & wanted.known:
                if trace := self._if_short(board, start, way, wanted):
                    return trace
                break
        return self._at_once(board, start, wanted) if way else None

    def _at_once(self, board: Marks, start: Marks, wanted: Marks) -> Trace | None:
        """Look for one harder step straight to the mark, where the easiest way there is long."""
        for marks in dict.fromkeys((start, board)):
            if ideas := self._ideas(marks, wanted, Family.WHAT_IF, aimed_only=True):
                return self._if_short(board, marks, ideas[:1], wanted)
        return None

    def _in_walkthrough(self, board: Marks, wanted: Marks) -> Trace | None:
        """Find the mark among the walkthrough's, before any shading that the board lacks."""
        grid = self._tutor.grid
        for turn in uprightings(self._tutor.puzzle):
            for upright_step in self._walkthrough():
                marks = turn.of(grid, upright_step.marks)
                if upright_step.reason and (reached := marks.known & wanted.known):
                    step = turn.of(grid, upright_step)
                    unmarked = self._answer.only(step.uses.marks & ~board.known)
                    return Trace(reached, step, unmarked, (FAMILY_OF[step.technique],))
                if marks.shaded & ~board.shaded:
                    break
        return None

    def _walkthrough(self) -> Iterator[Deduction]:
        """Return the walkthrough from its start. No step of it is worked out twice."""
        self._coming, again = tee(self._coming)
        return again

    def _hinted(self, board: Marks, wanted: Marks) -> Trace:
        """Trace a wanted mark to a hint, or else return a leap with the step that a hint offers."""
        grid, step = self._tutor.grid, None
        for turn in uprightings(self._tutor.puzzle):
            self._look_aheads.spend(1)
            marks, cells = turn.of(grid, (board, wanted.known))
            found = hint(self._tutor.puzzle, marks, first(cells), pulse=self._pulse).deduction
            step = turn.back.of(grid, found) if found and found.reason else None
            if step and (reached := step.marks.known & wanted.known):
                return Trace(reached, step, BLANK, (FAMILY_OF[step.technique],))
        return Trace(0, step)

    def _further(self, marks: Marks, wanted: Marks) -> Iterator[Choice]:
        """Yield steps that lead to the wanted marks, or to white ones, by ever harder families."""
        for family in self._families:
            for _ in range(_MOST_IDEAS if family is Family.WHAT_IF else 2 * _MOST_IDEAS):
                for choice in self._tutor.solve(
                    marks, self._pulse, PLAIN, near=first(wanted.known)
                ):
                    yield choice
                    marks = marks.plus(choice.marks)
                if not (ideas := self._ideas(marks, wanted, family)):
                    break
                for choice in ideas:
                    if new := choice.marks.known & ~marks.known:
                        yield choice._replace(marks=choice.marks.only(new))
                        marks = marks.plus(choice.marks)

    def _ideas(
        self, marks: Marks, wanted: Marks, family: Family, *, aimed_only: bool = False
    ) -> list[Choice]:
        """Return one technique's steps beyond the rules, to wanted marks or else to white ones."""
        tutor, position = self._tutor, self._tutor.position(marks)
        for row in DIRECT:
            if not is_plain(row.id) and row.family.rank <= family.rank:
                found = choices(row, position)
                useful = [one for one in found if one.marks.known & wanted.known]
                if not (useful or aimed_only):
                    useful = [
                        one._replace(marks=Marks(0, one.marks.white))
                        for one in found
                        if one.marks.white
                    ]
                most = LIMIT if aimed_only else AIM
                if chosen := [one for one in useful if one.step.load <= most]:
                    return chosen
        if family is Family.WHAT_IF:
            self._look_aheads.spend(1)
            white = Marks(0, 0 if aimed_only else self._answer.white & position.open)
            for wrong in (tutor.suspects(wanted, 0), tutor.suspects(white, first(wanted.known))):
                if tried := tutor.against(position, wrong, self._pulse, may_be_long=False):
                    return [tried]
        return []

    def _if_short(
        self, board: Marks, start: Marks, taken: list[Choice], wanted: Marks
    ) -> Trace | None:
        """Keep the steps that the last one needs, and return their trace unless it is too long."""
        reached = needs = taken[-1].marks.known & wanted.known
        way: list[Deduction] = []
        for choice in reversed(taken):
            if choice.marks.known & needs:
                way.insert(0, choice.step)
                needs |= way[0].uses.marks
        ideas = [step for step in way if not is_plain(step.technique)]
        after = start.plus(*(choice.marks for choice in taken))
        unmarked = after.only(needs & ~board.known & ~reached)
        most = _FEW_IDEAS if board.white | wanted.white else _MOST_IDEAS
        if unmarked.shaded.bit_count() > _MOST_SHADED or len(ideas) > most:
            return None
        self._taken += way
        self._explained |= union(step.marks.known for step in way)
        key = max(reversed(way), key=lambda step: FAMILY_OF[step.technique].rank)
        # To copy a mark to its twin shows nothing of what pairs do to a line or a count.
        used = (FAMILY_OF[step.technique] for step in ideas or way[-1:] if step.technique != TWIN)
        load = max((step.whole_load for step in ideas), default=0)
        is_far_fetched = load > _EVERYDAY and all(
            load > step.whole_load + _LEEWAY for step in self._walkthrough()
        )
        return Trace(reached, key, unmarked.only(key.uses.marks), tuple(used), is_far_fetched)
