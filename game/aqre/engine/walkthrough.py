"""A whole solve, step by step."""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.hints import hint
from aqre.engine.marks import BLANK
from aqre.engine.pulse import Pulse, no_pulse
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques import difficulty

RULE_SETS = ("quota", "quad", "bridge", "probe", "everything")


def steps(
    puzzle: Puzzle, rules: str = "everything", *, pulse: Pulse = no_pulse
) -> Iterator[Deduction]:
    marks, hardest = BLANK, (0, 1, 3, 4, 5)[RULE_SETS.index(rules)]
    while (step := hint(puzzle, marks, pulse=pulse).deduction) and difficulty(step)[0] <= hardest:
        yield step
        marks = marks.plus(step.marks)
