"""Deductions and hints in words.

Every sentence has to read well both beside the board, where its cells are drawn, and in a
terminal, where they are not. So places that the argument turns on are named by row and column.
"""

from aqre.engine.deduction import Branch, Deduction, Ghost, Kind
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.hints import Hint, HintStatus
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.chains import LONGEST, mark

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
    "quad": "Look along this line.",
    "way-out": "See where this shaded group can go.",
    "pocket": "See what these white cells enclose.",
    "bridge": "See how the shading here can reach the rest.",
    "owed": "Think of the shading that is still to come, and how it will join up.",
    "least-shading": "Look for lines of four that still need a shaded cell from this region.",
    "most-shading": "Look for lines of four that still need a white cell from this region.",
    "too-costly": "Count the shaded cells that a route through this region would take.",
    "dead-exit": "Try each way out of the shading here.",
    "region-cases": "Work out the ways in which this region can still be filled.",
    "shared-strips": "Add these regions together, and look for lines of four across them.",
    "two-regions": "Work out the ways to fill these two regions at once.",
    "probe": "Try a mark here, and follow what it forces.",
    "both-cases": "Try one of these cells in both colours, and compare what follows.",
    "fork": "Try a mark here, then try a second cell in both colours.",
}

_NO_MARK = {
    HintStatus.NO_COMPLETION: (
        "These marks cannot be completed: at least one is wrong. Undo or clear some, then ask again."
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
    """Where to look, and for what kind of thing. It names neither a cell nor a colour to mark."""
    if deduction.kind is Kind.SEARCH:
        return "No short argument was found, but one of these cells is certain."
    if deduction.technique == "quad":
        return f"Look along {_line(puzzle, deduction.windows[0])}."
    return _WHERE[deduction.technique]


def why(puzzle: Puzzle, deduction: Deduction) -> str:
    """The argument, without its conclusion."""
    if deduction.kind is Kind.SEARCH:
        if deduction.technique == "probe":
            return f"One colour breaks a rule here, but it takes more than {LONGEST} marks to show."
        return "No short argument was found. A complete search shows that only one colour fits."
    if deduction.kind is Kind.LOOKAHEAD:
        return _look_ahead(puzzle, deduction)
    return _direct(puzzle, deduction)


def sentence(puzzle: Puzzle, deduction: Deduction, mark: Ghost | None = None) -> str:
    """The argument and its conclusion: all of that, or only the part about `mark`."""
    return f"{why(puzzle, deduction)} So {_conclusion(puzzle, deduction, mark)}."


def hint_text(puzzle: Puzzle, hint: Hint) -> str:
    if hint.deduction is None:
        return _NO_MARK[hint.status]
    return sentence(puzzle, hint.deduction, hint.mark)


def branch_steps(puzzle: Puzzle, deduction: Deduction) -> list[str]:
    """A few words for each numbered ghost, in order, that give its colour and its reason."""
    lines = []
    for branch in deduction.branches:
        lines.append(f"Suppose {branch.ghosts[0].colour}")
        for ghost, reason in zip(branch.ghosts[1:], branch.reasons, strict=True):
            lines.append(f"{ghost.colour.capitalize()}: {_brief(puzzle, reason, ghost)}")
    return lines


def _direct(puzzle: Puzzle, step: Deduction) -> str:
    match step.technique:
        case "quota":
            return _quota(puzzle, step)
        case "quad":
            window = step.windows[0]
            line = _line(puzzle, window)
            if step.marks.known & (1 << first(window) | 1 << window.bit_length() - 1):
                return (
                    f"Three {step.colour} cells stand together in {line}. A fourth is not allowed."
                )
            return f"One more {step.colour} cell in this gap would make four in {line}."
        case "way-out":
            lone = (step.area & ~step.marks.known).bit_count() <= 4 and _is_lone(puzzle, step)
            what = "cell" if lone else "group"
            return f"This shaded {what} has to join the other shading, and it has just one way out."
        case "pocket":
            return "White cells wall off this pocket. Shading in it could never join the rest."
        case "bridge":
            return "There is shading on both sides of this gap, and no other route joins them."
        case "owed":
            debt = _debt(puzzle, step)
            if step.marks.white:
                return f"{debt}. Shading in this walled-off pocket could never join it."
            return (
                f"{debt}. That puts shading on both sides of this gap, with no other route between."
            )
        case "too-costly":
            return (
                "Any route from here to the other shading would take more shaded cells than "
                f"{_region(puzzle, step.regions[0])} has left."
            )
        case "region-cases" | "two-regions":
            return _cases(puzzle, step)
        case _:
            return _strips(puzzle, step)


def _is_lone(puzzle: Puzzle, step: Deduction) -> bool:
    return any(puzzle.grid.rim(1 << cell) | 1 << cell == step.area for cell in each(step.area))


def _quota(puzzle: Puzzle, step: Deduction) -> str:
    region = puzzle.regions[step.regions[0]]
    number = region.number or 0
    if number == 0:
        return "This region's number is 0."
    if number == region.size:
        return f"This region needs {_cells(number, 'shaded')} and has just {_cells(number)}."
    if step.colour is Colour.SHADED:
        return f"This region already has its {_cells(number, 'shaded')}."
    return f"This region needs {_cells(number, 'shaded')}, and only {number} can still be shaded."


def _strips(puzzle: Puzzle, step: Deduction) -> str:
    count, colour = len(step.windows), step.colour
    if len(step.regions) > 1:
        stock = f"These {len(step.regions)} regions have room for only {count} more between them"
    else:
        stock = f"{_region(puzzle, step.regions[0]).capitalize()} has room for only {count} more"
    if count == 1:
        return f"This strip of four in {_line(puzzle, step.windows[0])} needs a {colour} cell. {stock}."
    each_of = "Both of these strips" if count == 2 else f"All {count} of these strips"
    return f"{each_of} of four need a {colour} cell of their own. {stock}."


def _cases(puzzle: Puzzle, step: Deduction) -> str:
    what = "These two regions" if step.technique == "two-regions" else "This region"
    count = len(step.cases)
    if count == 1:
        ways = "only one way"
    else:
        ways = f"only {count} ways"
    agree = {1: "", 2: " Both have something in common."}.get(
        count, " All have something in common."
    )
    return f"{what} can be filled in {ways} without making four in a line or cutting shading off.{agree}"


def _debt(puzzle: Puzzle, step: Deduction) -> str:
    owing = [_region(puzzle, index) for index in step.regions]
    owing += [f"the strip of four in {_line(puzzle, window)}" for window in step.windows]
    text = f"{' and '.join(owing)} still {'needs' if len(owing) == 1 else 'need'} shading"
    return text[0].upper() + text[1:]


def _look_ahead(puzzle: Puzzle, step: Deduction) -> str:
    stem = step.branches[0]
    cell, colour = stem.ghosts[0]
    starts = [1]
    for branch in step.branches:
        starts.append(starts[-1] + len(branch.ghosts))
    if step.technique == "both-cases":
        return (
            f"If {_place(puzzle, cell)} is shaded (1), {_follow(stem, 1)}. "
            f"If it is white ({starts[1]}), {_follow(step.branches[1], starts[1])}. "
            "Both cases end in the same mark."
        )
    opening = f"Suppose {_place(puzzle, cell)} is {colour} (1)."
    if step.technique == "dead-exit":
        walls = _marks(2, len(stem.ghosts) - 1)
        return f"{opening} That makes {walls} white, and then {_ending(puzzle, stem)}."
    if stem.ending:
        if not stem.reasons:
            return f"{opening} Then {_ending(puzzle, stem)}."
        return f"{opening} {_follow(stem, 1).capitalize()}, and then {_ending(puzzle, stem)}."
    if stem.reasons:
        opening += f" {_follow(stem, 1).capitalize()}."
    one, other = step.branches[1:]
    return (
        f"{opening} Shading {_place(puzzle, one.ghosts[0].cell)} ({_span(starts[1], len(one.ghosts))}) "
        f"{_harm(one)}; making it white ({_span(starts[2], len(other.ghosts))}) {_harm(other)}."
    )


def _follow(branch: Branch, start: int) -> str:
    count = len(branch.reasons)
    return f"{_marks(start + 1, count)} {'follows' if count == 1 else 'follow'}"


def _marks(start: int, count: int) -> str:
    if count == 1:
        return f"mark {start}"
    return f"marks {start} {'and' if count == 2 else 'to'} {start + count - 1}"


def _span(start: int, count: int) -> str:
    return str(start) if count == 1 else f"{start}–{start + count - 1}"


def _ending(puzzle: Puzzle, branch: Branch) -> str:
    """Which rule a branch breaks, and where."""
    end = branch.ending
    assert end is not None and end.broken is not None
    match end.technique:
        case "quota":
            amount = "many" if end.colour is Colour.SHADED else "few"
            return f"{_region(puzzle, end.regions[0])} gets too {amount} shaded cells"
        case "quad":
            return f"{_line(puzzle, end.windows[0])} has four {end.colour} cells in a line"
        case "pocket":
            return f"the shading at {_place(puzzle, first(end.broken.cells))} is cut off"
        case "owed":
            return f"a wall parts the shading that is needed at {_place(puzzle, first(end.broken.cells))} from the rest"
        case "too-costly":
            return (
                f"the shading cannot join up within the count of {_region(puzzle, end.regions[0])}"
            )
        case "region-cases":
            return f"every way to fill {_region(puzzle, end.regions[0])} breaks a rule"
        case "two-regions":
            return f"every way to fill {_region(puzzle, end.regions[0])} and its neighbour breaks a rule"
        case _:
            payer = _region(puzzle, end.regions[0])
            payer += " and its neighbour have" if len(end.regions) > 1 else " has"
            count = len(end.windows)
            return f"{count} strips each need a {end.colour} cell, but {payer} room for {count - 1}"


def _harm(branch: Branch) -> str:
    """`_ending` in fewer words."""
    match branch.ending.technique if branch.ending else None:
        case "quad":
            return "makes four in a line"
        case "pocket" | "owed" | "too-costly":
            return "cuts shading off"
        case "quota":
            return "breaks a region's count"
        case _:
            return "leaves a region unfillable"


def _brief(puzzle: Puzzle, reason: Deduction, ghost: Ghost) -> str:
    match reason.technique:
        case "quota":
            number = puzzle.regions[reason.regions[0]].number
            verb = "has" if ghost.colour is Colour.WHITE else "needs it for"
            return f"the region {verb} its {number}"
        case "quad":
            return f"or four {reason.colour} in {_line(puzzle, reason.windows[0])}"
        case "way-out":
            return "a group's only way out"
        case "pocket":
            return "walled off"
        case "bridge":
            return "the only route"
        case "owed":
            return (
                "walled off from owed shading"
                if reason.marks.white
                else "the only route for owed shading"
            )
        case "too-costly":
            return "too costly to reach"
        case "region-cases" | "two-regions":
            what = "two regions" if reason.technique == "two-regions" else "a region"
            count = len(reason.cases)
            ways = {1: "the only way", 2: "both ways"}.get(count, f"all {count} ways")
            return f"in {ways} to fill {what}"
        case _:
            strips = (
                "a strip takes"
                if len(reason.windows) == 1
                else f"{len(reason.windows)} strips take"
            )
            return f"{strips} the {reason.colour} that is left"


def _conclusion(puzzle: Puzzle, step: Deduction, only: Ghost | None) -> str:
    marks: Marks = mark(only) if only else step.marks
    count = marks.known.bit_count()
    colour = Colour.SHADED if marks.shaded else Colour.WHITE
    if count == 1:
        return f"{_place(puzzle, first(marks.known))} is {colour}"
    if marks.shaded and marks.white:
        shaded, white = marks.shaded.bit_count(), marks.white.bit_count()
        return f"{_cells(shaded)} {'is' if shaded == 1 else 'are'} shaded and {white} white"
    if step.technique == "quota":
        return f"{'all' if marks.known == step.area else 'the rest'} of it is {colour}"
    if step.colour:
        return (
            f"the {count} open cells outside the strip{'s' * (len(step.windows) > 1)} are {colour}"
        )
    return f"these {count} cells are {colour}"


def _cells(count: int, colour: str = "") -> str:
    return " ".join(filter(None, (str(count), colour, "cell" if count == 1 else "cells")))


def _place(puzzle: Puzzle, cell: Cell) -> str:
    row, column = puzzle.grid.place(cell)
    return f"row {row + 1}, column {column + 1}"


def _line(puzzle: Puzzle, window: Cells) -> str:
    row, column = puzzle.grid.place(first(window))
    return f"row {row + 1}" if window >> first(window) & 2 else f"column {column + 1}"


def _region(puzzle: Puzzle, index: int) -> str:
    region = puzzle.regions[index]
    return f"the {region.number} at {_place(puzzle, first(region.cells))}"
