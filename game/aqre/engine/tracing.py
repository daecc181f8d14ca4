"""Tracing a right mark back to the board that it was made on.

Many players mark only the shading, or leave an easy cell until they need it. So an argument may
take white cells as read, by any family, and a very few shaded ones. One that needs more than that
is not short, and the mark was a leap.
"""

from collections.abc import Iterator
from typing import NamedTuple

from aqre.engine.budget import Pulse
from aqre.engine.deduction import AIM, Deduction
from aqre.engine.families import PLAIN_AQRE, Family
from aqre.engine.geometry import outwards
from aqre.engine.grid import Cells, first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import rate
from aqre.engine.techniques.table import DIRECT, FAMILY_OF, TWIN, is_plain, up_to
from aqre.engine.tutor import Choice, Tutor
from aqre.engine.variants import ties

_MOST_SHADED, _MOST_IDEAS, _FEW_IDEAS = 2, 6, 2
"""What one move may rest on: unmarked shaded cells, and steps beyond the rules themselves. A player
who marks white cells would have marked what those steps give, and is allowed few."""
_MOST_LOOK_AHEADS = 400
"""In one solve. That bounds the time of a review."""
_PLAIN = up_to(Family.JOINING)


class Trace(NamedTuple):
    reached: Cells
    """The wanted cells that it decides."""
    step: Deduction
    """The hardest on the way."""
    unmarked: Marks
    """What that step cites that is not on the board."""
    needed: tuple[Family, ...]
    """The family of each step on the way for which no easier one could stand in."""
    is_detour: bool = False
    """Whether it takes a harder family than any that the puzzle needs."""


class Tracer:
    """It follows one solve, and remembers the white cells that earlier moves took as read."""

    def __init__(self, puzzle: Puzzle, answer: Marks, pulse: Pulse) -> None:
        self._tutor, self._answer, self._pulse = Tutor(puzzle), answer, pulse
        self._taken: list[Deduction] = []
        self._families = tuple(Family) if ties(puzzle.constraints) else PLAIN_AQRE
        self._look_aheads = _MOST_LOOK_AHEADS
        rating = rate(puzzle, pulse=pulse)
        self._hardest = FAMILY_OF.get(rating.hardest if rating else "", Family.CASES)

    def trace(self, board: Marks, wanted: Marks) -> Trace | None:
        """The easiest short argument for any of the wanted marks."""
        start = board
        for step in self._taken:
            if step.reason and step.reason.cited.within(start):
                if reached := step.marks.known & wanted.known:
                    return Trace(reached, step, start.only(step.uses.marks & ~board.known), ())
                start = start.plus(Marks(0, step.marks.white))
        steps: list[Choice] = []
        for family in self._families[Family.JOINING.rank :]:
            for choice in self._further(_after(start, steps), wanted, family):
                steps.append(choice)
                if choice.marks.known & wanted.known:
                    if found := self._short(board, start, steps, wanted):
                        return found
                    return self._directly(board, start, wanted)
        return None

    def _directly(self, board: Marks, start: Marks, wanted: Marks) -> Trace | None:
        """The easiest way there is long, but one harder step may go straight to the mark."""
        for choice in self._ideas(start, wanted, Family.WHAT_IF, aimed_only=True):
            return self._short(board, start, [choice], wanted)
        return None

    def _further(self, marks: Marks, wanted: Marks, family: Family) -> Iterator[Choice]:
        """Steps that lead to the wanted marks, or to white ones, by families up to this one."""
        tutor, near = self._tutor, first(wanted.known)
        for _ in range(2 * _MOST_IDEAS):
            for choice in tutor.solve(marks, self._pulse, _PLAIN, near=near):
                yield choice
                marks = marks.plus(choice.marks)
            ideas = list(self._ideas(marks, wanted, family))
            for choice in ideas:
                if new := choice.marks.known & ~marks.known:
                    yield choice._replace(marks=choice.marks.only(new))
                    marks = marks.plus(choice.marks)
            if not ideas:
                return

    def _ideas(
        self, marks: Marks, wanted: Marks, family: Family, *, aimed_only: bool = False
    ) -> Iterator[Choice]:
        tutor, position = self._tutor, self._tutor.position(marks)
        for row in DIRECT:
            if row.find and not is_plain(row.id) and row.family.rank <= family.rank:
                found = [Choice(row.id, Marks(s, w), why) for s, w, why in row.find(position)]
                aimed = [one for one in found if one.marks.known & wanted.known]
                whites = [
                    one._replace(marks=Marks(0, one.marks.white))
                    for one in found
                    if one.marks.white and not aimed_only
                ]
                if chosen := [one for one in aimed or whites if one.step.load <= AIM]:
                    yield from chosen
                    return
        if family.rank >= Family.WHAT_IF.rank and self._look_aheads > 0:
            self._look_aheads -= 1
            splits = family is Family.CASES
            cells = outwards(
                tutor.grid,
                self._answer.white & position.open * (not aimed_only),
                first(wanted.known),
            )
            for wrong in (
                [wanted.opposite.only(wanted.known & -wanted.known)],
                [Marks(1 << c, 0) for c in cells],
            ):
                if tried := tutor.against(position, wrong, self._pulse, may_split=splits):
                    yield tried
                    return

    def _short(
        self, board: Marks, start: Marks, steps: list[Choice], wanted: Marks
    ) -> Trace | None:
        reached = needs = steps[-1].marks.known & wanted.known
        way: list[Deduction] = []
        for choice in reversed(steps):
            if choice.marks.known & needs:
                way.insert(0, choice.step)
                needs |= way[0].uses.marks
        ideas = [step for step in way if not is_plain(step.technique)]
        unmarked = _after(start, steps).only(needs & ~board.known & ~reached)
        key = max(reversed(way), key=lambda step: FAMILY_OF[step.technique].rank)
        is_detour = bool(ideas) and FAMILY_OF[key.technique].rank > self._hardest.rank
        most = 1 if is_detour else _FEW_IDEAS if board.white | wanted.white else _MOST_IDEAS
        if unmarked.shaded.bit_count() > _MOST_SHADED or len(ideas) > most:
            return None
        self._taken += way
        if is_detour:
            return Trace(reached, key, unmarked.only(key.uses.marks), (), is_detour)
        needed = [FAMILY_OF[step.technique] for step in ideas if self._is_needed(step, start, way)]
        if ideas and not needed and self._families != PLAIN_AQRE:
            # Among tied cells a short argument can be had almost anywhere, so one that the
            # easier ideas make needless tells nothing of how the mark was found.
            return Trace(reached, key, unmarked.only(key.uses.marks), (), is_detour=True)
        if not ideas:
            # To copy a mark to its twin shows nothing of what pairs do to a line or a count.
            needed = [FAMILY_OF[way[-1].technique]] * (way[-1].technique != TWIN)
        return Trace(reached, key, unmarked.only(key.uses.marks), tuple(needed))

    def _is_needed(self, step: Deduction, start: Marks, way: list[Deduction]) -> bool:
        """Whether easier families, taken as far as they go, fall short of this step's marks."""
        marks = start
        for earlier in way[: way.index(step)]:
            marks = marks.plus(earlier.marks)
        rows = up_to(list(Family)[FAMILY_OF[step.technique].rank - 1])
        solve = self._tutor.solve(marks, self._pulse, rows, may_search=False)
        return not step.marks.within(_after(marks, list(solve)))


def _after(marks: Marks, steps: list[Choice]) -> Marks:
    for step in steps:
        marks = marks.plus(step.marks)
    return marks
