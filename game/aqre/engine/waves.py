"""A solve in waves. A wave is all that the easiest technique that applies can mark at once.

That is much quicker than taking one step at a time, and it shows how many ways forward there
were at each moment.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aqre.engine.budget import Budget, Pulse
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cell, first
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.support.position import Position
from aqre.engine.techniques.table import Direct, Technique, Tier
from aqre.engine.tutor import Tutor


class Wave(NamedTuple):
    technique: str
    marks: Marks
    """What it adds."""
    steps: int
    """How many steps that takes. Each could have been the first, so they are the ways forward."""
    chain: int = 0
    """How many ghosts it shows, if it looks ahead."""


class NoCompletion(Exception):
    """The marks cannot be finished."""


def quick_waves(
    tutor: Tutor, marks: Marks, techniques: Sequence[Technique], pulse: Pulse
) -> Iterator[Wave]:
    """The waves of techniques below the what-ifs, until they stall. Raises `NoCompletion`.

    They never ask the search.
    """
    survey, budget = tutor.survey, Budget(pulse=pulse)
    everything = survey.grid.all
    # A number or a line of four has something new to say only when one of its own cells changes.
    unseen = {row.id: everything for row in techniques if row.tier is Tier.RULE}
    while unknown := everything & ~marks.known:
        pulse()
        for row in techniques:
            if isinstance(row, Direct):
                position = Position(
                    survey, marks, unknown, unseen.get(row.id, everything), 0, budget
                )
                wave = _gathered(row.id, row.find(position))
                if row.id in unseen:
                    unseen[row.id] = 0
            else:
                step = tutor.glance(row, marks, pulse)
                wave = wave_of(step) if step else None
            if wave:
                break
        else:
            break
        yield wave
        marks = marks.plus(wave.marks)
        for name in unseen:
            unseen[name] |= wave.marks.known
    if survey.puzzle.constraints.check(marks):
        raise NoCompletion


def wave_of(step: Deduction) -> Wave:
    """One step as a wave. A look-ahead is hard to find, so it counts as the only way forward."""
    return Wave(step.technique, step.marks, 1, step.chain)


def focus(waves: Sequence[Wave]) -> Cell:
    """Where a solver is looking after these waves."""
    return first(waves[-1].marks.known) if waves else 0


def _gathered(technique: str, findings: Iterator[Deduction]) -> Wave | None:
    marks, steps = BLANK, 0
    for found in findings:
        if found.broken:
            raise NoCompletion
        if not found.marks.within(marks):
            marks, steps = marks.plus(found.marks), steps + 1
    if marks.shaded & marks.white:
        raise NoCompletion
    return Wave(technique, marks, steps) if steps else None
