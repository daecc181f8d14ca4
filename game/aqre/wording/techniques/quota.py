"""The words of `quota`."""

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.puzzle import Puzzle
from aqre.wording.phrases import amount, region
from aqre.wording.words import Board, Terminal, Words


def _count(puzzle: Puzzle, step: Deduction, subject: str) -> str:
    counted = puzzle.regions[step.regions[0]]
    number = counted.number or 0
    needed = amount(number, "shaded cell")
    if number == 0:
        return f"{subject}'s number is 0."
    if number == counted.size:
        return f"{subject} needs {needed} and has just {amount(number, 'cell')}."
    if step.colour is Colour.SHADED:
        return f"{subject} already has its {needed}."
    left = "1 of its cells is" if number == 1 else f"{number} of its cells are"
    return f"{subject} needs {needed}, and only {left} not white."


def _argument(puzzle: Puzzle, step: Deduction) -> str:
    return _count(puzzle, step, "This region")


def _brief(puzzle: Puzzle, step: Deduction) -> str:
    verb = "has" if step.marks.white else "needs it for"
    return f"the region {verb} its {puzzle.regions[step.regions[0]].number}"


def _ending(puzzle: Puzzle, step: Deduction) -> str:
    excess = "many" if step.colour is Colour.SHADED else "few"
    return f"{region(puzzle, step.regions[0])} gets too {excess} shaded cells"


def _outcome(puzzle: Puzzle, step: Deduction) -> str:
    colour = Colour.SHADED if step.marks.shaded else Colour.WHITE
    return f"{'all' if step.marks.known == step.area else 'the rest'} of it is {colour}"


def _reason(puzzle: Puzzle, step: Deduction) -> str:
    if puzzle.regions[step.regions[0]].number == 0:
        return "The outlined region shows 0, which allows no shading."
    return _count(puzzle, step, "The outlined region")


def _breaks(puzzle: Puzzle, step: Deduction) -> str:
    needed = amount(puzzle.regions[step.regions[0]].number or 0, "shaded cell")
    if step.colour is Colour.SHADED:
        return f"The outlined region now has more than its {needed}."
    return f"The outlined region has no room left for its {needed}."


WORDS = Words(
    "Region count",
    "Compare the lit region with its number.",
    Terminal(_argument, _brief, _ending, "breaks a region's count", _outcome),
    Board(_reason, _breaks),
)
