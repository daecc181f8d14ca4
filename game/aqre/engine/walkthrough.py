"""The walkthrough is a whole solve, step by step."""

from collections.abc import Iterator
from contextlib import suppress

from aqre.engine.budget import OutOfBudget, Pulse, no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.families import Family
from aqre.engine.marks import BLANK
from aqre.engine.orientation import upright, uprightings
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques import plain
from aqre.engine.techniques.table import FORK, GLANCES, PLAIN, up_to
from aqre.engine.tutor import Tutor, tutor_of

_LADDER = {
    "quota": up_to(Family.NUMBERS),
    "quad": GLANCES,
    "bridge": PLAIN,
    "probe": PLAIN,
}
RULE_SETS = (*_LADDER, "everything")


def steps(
    puzzle: Puzzle, rules: str = "everything", *, pulse: Pulse = no_pulse
) -> Iterator[Deduction]:
    """Yield the steps from the blank board until it is full, or the rule set stalls.

    Each new fact is a step of its own, before the step that it is proved for.
    A puzzle with no solution has no steps, and one with several stops when nothing more is
    forced. So does one on which the search reaches its limit. With every rule, the board is solved
    upright, as the rating sees it, and each step is turned back: so the two never disagree.
    """
    if rules not in RULE_SETS:
        raise ValueError(f"unknown rule set {rules!r}: choose from {', '.join(RULE_SETS)}")
    with suppress(OutOfBudget):
        if rules in _LADDER:
            yield from _ladder_steps(tutor_of(puzzle), rules, pulse)
        elif (tutor := tutor_of(upright(puzzle))).completion(BLANK, pulse):
            back = uprightings(puzzle)[0].back
            for choice in tutor.solve(BLANK, pulse):
                step = back.of(tutor.grid, choice.step)
                if choice.technique == FORK:
                    yield from step.groundwork
                yield step


def _ladder_steps(tutor: Tutor, level: str, pulse: Pulse) -> Iterator[Deduction]:
    """Yield the nearest of the easiest steps, again and again.

    Numbers come first. The cells that they decide are kept up to date as `counted`, so that a step
    does not read every region again.
    """
    marks, near, counted, changed = BLANK, 0, 0, tutor.grid.all
    while tutor.completion(marks, pulse):
        for shaded, white, _ in plain.numbers(tutor.position_about(marks, changed)):
            counted |= shaded | white
        position, step = tutor.position(marks), None
        if counted := counted & ~marks.known:
            position = tutor.position_about(marks, 1 << tutor.grid.nearest(counted, near))
        if choice := tutor.step(position, near, pulse, _LADDER[level]):
            step = choice.step
        elif level == "probe":
            step = tutor.probe(position, near, pulse)
        if step is None:
            return
        yield step
        marks, changed = marks.plus(step.marks), step.marks.known
        near = tutor.grid.nearest(changed, near)
