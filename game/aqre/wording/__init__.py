"""Deductions and hints in words.

Each technique keeps its words in one file under `techniques/`, in two voices. The terminal's
names places by row and column, and is what this module offers. The board's, in `board`, points
at what is drawn.
"""

from aqre.engine.deduction import Deduction, Ghost, Kind
from aqre.engine.hints import Hint, HintStatus
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.support.chains import LONGEST
from aqre.engine.techniques.table import SEARCH
from aqre.wording import terminal
from aqre.wording.catalog import TERMINAL, WORDS
from aqre.wording.words import say

NO_SOLUTION = "This puzzle has no solution, whatever is marked."
"""What no completion means on a blank board."""

_NO_MARK = {
    HintStatus.NO_COMPLETION: (
        "These marks cannot be completed. Use Undo or Clear to take some back, then ask again."
    ),
    HintStatus.AMBIGUOUS: (
        "Nothing is forced. The board can be finished in several ways, "
        "and no open cell is the same in all of them."
    ),
    HintStatus.UNKNOWN: "Unknown: the search reached its limit before it was sure of any cell.",
    HintStatus.SOLVED: "The puzzle is solved.",
}


def title(technique: str) -> str:
    return WORDS[technique].title


def where(deduction: Deduction) -> str:
    """What kind of thing to look for in the step's area. It gives no mark away."""
    return WORDS[SEARCH if deduction.kind is Kind.SEARCH else deduction.technique].nudge


def why(puzzle: Puzzle, deduction: Deduction) -> str:
    """The argument, without its conclusion."""
    if deduction.kind is Kind.DIRECT:
        return say(TERMINAL[deduction.technique].argument, puzzle, deduction)
    if deduction.kind is Kind.LOOKAHEAD:
        return terminal.look_ahead(puzzle, deduction)
    if deduction.technique != SEARCH:
        return f"One colour breaks a rule here, but it takes more than {LONGEST} marks to show."
    return "No short argument was found. A complete search shows that only one colour fits here."


def sentence(puzzle: Puzzle, deduction: Deduction, mark: Ghost | None = None) -> str:
    """The argument and its conclusion: all of that, or only the part about `mark`."""
    marks = mark.marks if mark else deduction.marks
    return f"{why(puzzle, deduction)} {terminal.conclusion(puzzle, deduction, marks)}"


def hint_text(puzzle: Puzzle, hint: Hint) -> str:
    if hint.deduction is None:
        return _NO_MARK[hint.status]
    return sentence(puzzle, hint.deduction, hint.mark)


def branch_steps(puzzle: Puzzle, deduction: Deduction) -> list[str]:
    """A few words for each numbered ghost, in order, that give its colour and its reason."""
    lines = []
    for branch in deduction.branches:
        lines.append(f"Suppose it is {branch.ghosts[0].colour}")
        for ghost, reason in zip(branch.ghosts[1:], branch.reasons, strict=True):
            lines.append(f"{ghost.colour.capitalize()}: {terminal.brief(puzzle, reason)}")
    return lines
