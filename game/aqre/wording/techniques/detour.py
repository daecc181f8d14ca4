"""The words of `detour`."""

from aqre.engine.deduction import Deduction
from aqre.engine.puzzle import Puzzle
from aqre.wording.phrases import line
from aqre.wording.words import Board, Terminal, Words


def _argument(puzzle: Puzzle, step: Deduction) -> str:
    return (
        f"Shading cannot run straight through this line of four in {line(puzzle, step.lines[0])}"
        f", so one of its {len(step.cases)} gaps is white. "
        "Whichever it is, the only route left goes round through the same cell."
    )


WORDS = Words(
    "Detour",
    "Find a route that cannot run straight, and see how it must go round.",
    Terminal(_argument, sums_up_cases=True),
    Board(
        "The framed line of four cannot be all shaded, so one of its open cells is white.",
        case="Way {number} of {count}: with that cell white, the wall has just one gap left.",
        outlined=0,
        framed=1,
        wall=True,
    ),
)
