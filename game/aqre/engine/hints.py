"""Hint: the easiest next step on the player's own board."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from aqre.engine.deduction import Deduction, Ghost, Kind
from aqre.engine.grid import Cell, first
from aqre.engine.marks import Colour, Marks
from aqre.engine.pulse import Pulse, no_pulse
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import is_solved
from aqre.engine.search import OutOfBudget, Search
from aqre.engine.techniques import direct, probes


class HintStatus(StrEnum):
    DEDUCTION = "deduction"
    SEARCH = "search"
    NO_COMPLETION = "no-completion"
    AMBIGUOUS = "ambiguous"
    UNKNOWN = "unknown"
    SOLVED = "solved"


class Hint(NamedTuple):
    status: HintStatus
    deduction: Deduction | None = None
    mark: Ghost | None = None


def hint(
    puzzle: Puzzle, marks: Marks, near: Cell | None = None, *, pulse: Pulse = no_pulse
) -> Hint:
    if is_solved(puzzle, marks):
        return Hint(HintStatus.SOLVED)
    search, status = Search(puzzle), HintStatus.DEDUCTION
    try:
        if search.complete(marks, pulse=pulse) is None:
            return Hint(HintStatus.NO_COMPLETION)
        step = next(chain(direct(puzzle, marks, 2), probes(puzzle, marks)), None)
        if step is None:
            forced = search.forced(marks, pulse=pulse)
            if not (new := forced.known & ~marks.known):
                return Hint(HintStatus.AMBIGUOUS)
            found = Marks().paint(new & -new, forced.at(first(new)))
            step = Deduction("search", found, Kind.SEARCH, area=new & -new)
            status = HintStatus.SEARCH
    except OutOfBudget:
        return Hint(HintStatus.UNKNOWN)
    cell = first(step.marks.known)
    return Hint(status, step, Ghost(cell, step.marks.at(cell) or Colour.WHITE))


def last_sound(
    puzzle: Puzzle, positions: Sequence[Marks], *, pulse: Pulse = no_pulse
) -> int | None:
    search = Search(puzzle)
    for index in reversed(range(len(positions))):
        if search.complete(positions[index], pulse=pulse) is not None:
            return index
    return None
