"""Deductions and hints in words."""

from aqre.engine.deduction import Deduction, Ghost
from aqre.engine.hints import Hint
from aqre.engine.puzzle import Puzzle

_WHY = {
    "quota": "This region's number leaves no choice.",
    "quad": "Three cells of this line of four are alike.",
    "pocket": "Shading here could not join the rest.",
    "bridge": "Every route between these shaded cells passes here.",
    "probe": "The numbered marks follow from the first, and break a rule.",
    "search": "A complete search settles this cell.",
}


def title(technique: str) -> str:
    return technique.capitalize()


def where(puzzle: Puzzle, deduction: Deduction) -> str:
    return "Look at the highlighted cells."


def why(puzzle: Puzzle, deduction: Deduction) -> str:
    return _WHY[deduction.technique]


def sentence(puzzle: Puzzle, deduction: Deduction, mark: Ghost | None = None) -> str:
    return f"{why(puzzle, deduction)} So this is {'shaded' if deduction.marks.shaded else 'white'}."


def branch_steps(puzzle: Puzzle, deduction: Deduction) -> list[str]:
    return [ghost.colour.value for branch in deduction.branches for ghost in branch.ghosts]


def hint_text(puzzle: Puzzle, hint: Hint) -> str:
    return sentence(puzzle, hint.deduction, hint.mark) if hint.deduction else hint.status.value
