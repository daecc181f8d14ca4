"""The words of `owed`."""

from aqre.engine.deduction import Deduction
from aqre.engine.puzzle import Puzzle
from aqre.wording.phrases import capital, line, owing, region
from aqre.wording.words import Board, Terminal, Words


def _argument(puzzle: Puzzle, step: Deduction) -> str:
    debtors = [region(puzzle, index) for index in step.regions]
    debtors += [f"a line of four in {line(puzzle, four)}" for four in step.lines]
    verb = "needs" if len(debtors) == 1 else "need"
    debt = f"{capital(' and '.join(debtors))} still {verb} shading"
    if step.marks.white:
        return f"{debt} outside this pocket. Shading inside could never join it."
    return f"{debt}. That puts shading on both sides of this gap, and no other route joins it up."


def _brief(puzzle: Puzzle, step: Deduction) -> str:
    return f"{'walled off from' if step.marks.white else 'the only route for'} owed shading"


def _reason(puzzle: Puzzle, step: Deduction) -> str:
    if step.marks.white:
        return f"{owing(step)}, and nothing behind this wall could join it."
    return f"{owing(step)}. The two sides of this wall can join only through its one gap."


def _breaks(puzzle: Puzzle, step: Deduction) -> str:
    return f"{owing(step)}, so there would be shading on both sides of a wall with no gap."


WORDS = Words(
    "Owed shading",
    "Think of the shading that is still to come, and how it will join up.",
    Terminal(
        _argument,
        _brief,
        "the area at {spot} is walled off, though both sides must hold shading",
        "cuts shading off",
    ),
    Board(_reason, _breaks, wall=True),
)
