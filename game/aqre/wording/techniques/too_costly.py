"""The words of `too-costly`."""

from aqre.engine.deduction import Deduction
from aqre.engine.puzzle import Puzzle
from aqre.wording.phrases import region
from aqre.wording.words import Board, Terminal, Words


def _argument(puzzle: Puzzle, step: Deduction) -> str:
    return (
        "To join the other shading, any route from here would need more shaded cells "
        f"than {region(puzzle, step.regions[0])} has left."
    )


def _ending(puzzle: Puzzle, step: Deduction) -> str:
    payer = region(puzzle, step.regions[0])
    return f"the shading cannot join up with the few cells that {payer} has left"


def _cost(puzzle: Puzzle, step: Deduction) -> str:
    number = puzzle.regions[step.regions[0]].number
    return f"even the cheapest route takes the outlined region past its {number}"


def _reason(puzzle: Puzzle, step: Deduction) -> str:
    return f"Shading in a ring would need a route to the rest, but {_cost(puzzle, step)}."


def _breaks(puzzle: Puzzle, step: Deduction) -> str:
    return f"Now the shading cannot join up: {_cost(puzzle, step)}."


WORDS = Words(
    "Too costly to reach",
    "Count the shaded cells that a route through the lit region would take.",
    Terminal(_argument, "too costly to reach", _ending, "cuts shading off"),
    Board(_reason, _breaks, outlined=1, framed=0, route=True),
)
