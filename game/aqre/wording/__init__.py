"""Deductions and hints in words.

Every sentence has to read well both beside the board, where its cells are drawn, and in a
terminal, where they are not. So the places that an argument turns on go by row and column.
"""

from aqre.engine.deduction import Deduction, Ghost, Kind
from aqre.engine.hints import Hint, HintStatus
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.support.chains import LONGEST
from aqre.wording import direct, lookahead
from aqre.wording.phrases import line

_TITLES = {
    "quota": "Region count",
    "quad": "No four in a line",
    "way-out": "One way out",
    "pocket": "Sealed pocket",
    "bridge": "Bridge",
    "owed": "Owed shading",
    "least-shading": "Least shading",
    "most-shading": "Most shading",
    "too-costly": "Too costly to reach",
    "dead-exit": "Dead exit",
    "detour": "Detour",
    "region-cases": "Region cases",
    "shared-strips": "Shared strips",
    "two-regions": "Two regions together",
    "probe": "What if",
    "both-cases": "Either way",
    "fork": "What if, with a fork",
    "search": "Search hint",
}

_WHERE = {
    "quota": "Compare this region with its number.",
    "way-out": "See where this shaded group can go.",
    "pocket": "See what these white cells enclose.",
    "bridge": "See how the shading here can reach the rest.",
    "owed": "Think of the shading that is still to come, and how it will join up.",
    "least-shading": "Look for lines of four that still need a shaded cell from this region.",
    "most-shading": "Look for lines of four that still need a white cell from this region.",
    "too-costly": "Count the shaded cells that a route through this region would take.",
    "dead-exit": "Try each way out of the shading here.",
    "detour": "Find a route that cannot run straight, and see how it must go round.",
    "region-cases": "Work out the ways in which this region can still be filled.",
    "shared-strips": "Add these regions together, and look for lines of four across them.",
    "two-regions": "Work out the ways to fill these two regions at once.",
    "probe": "Try a mark here, and follow what it forces.",
    "both-cases": "Try one of these cells in both colours, and compare what follows.",
    "fork": "Try a mark here, then try a second cell in both colours.",
}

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
    return _TITLES[technique]


def where(puzzle: Puzzle, deduction: Deduction) -> str:
    """Where to look, and for what kind of thing. It gives no mark away."""
    if deduction.kind is Kind.SEARCH:
        return "One of these cells is certain, though no short argument was found for it."
    if deduction.technique == "quad":
        return f"Look along {line(puzzle, deduction.lines[0])}."
    return _WHERE[deduction.technique]


def why(puzzle: Puzzle, deduction: Deduction) -> str:
    """The argument, without its conclusion."""
    if deduction.kind is Kind.DIRECT:
        return direct.argument(puzzle, deduction)
    if deduction.kind is Kind.LOOKAHEAD:
        return lookahead.argument(puzzle, deduction)
    if deduction.technique == "probe":
        return f"One colour breaks a rule here, but it takes more than {LONGEST} marks to show."
    return "No short argument was found. A complete search shows that only one colour fits here."


def sentence(puzzle: Puzzle, deduction: Deduction, mark: Ghost | None = None) -> str:
    """The argument and its conclusion: all of that, or only the part about `mark`."""
    marks = mark.marks if mark else deduction.marks
    return f"{why(puzzle, deduction)} {direct.conclusion(puzzle, deduction, marks)}"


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
            lines.append(f"{ghost.colour.capitalize()}: {lookahead.brief(puzzle, reason, ghost)}")
    return lines
