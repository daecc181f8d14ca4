"""A whole solve, step by step."""

from collections.abc import Iterator
from contextlib import suppress

from aqre.engine.budget import OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.marks import BLANK
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.support.geometry import nearest
from aqre.engine.tutor import tutor_of

RULE_SETS = ("quota", "quad", "bridge", "probe", "everything")


def steps(
    puzzle: Puzzle, rules: str = "everything", *, pulse: Pulse = no_pulse
) -> Iterator[Deduction]:
    """The steps from the blank board until it is full, or the rule set stalls.

    A puzzle with no solution has no steps, and one with several stops when nothing more is
    forced. So does one on which the search reaches its limit.
    """
    if rules not in RULE_SETS:
        raise ValueError(f"unknown rule set {rules!r}: choose from {', '.join(RULE_SETS)}")
    tutor, marks, near = tutor_of(puzzle), BLANK, 0
    with suppress(OutOfBudget):
        while marks.known != puzzle.grid.all and tutor.completion(marks, pulse):
            if rules == "everything":
                step = tutor.step(marks, near, pulse)
            else:
                step = tutor.ladder_step(rules, marks, near, pulse)
            if step is None:
                return
            yield step
            marks, near = marks.plus(step.marks), nearest(puzzle.grid, step.marks.known, near)
