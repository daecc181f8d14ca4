"""The words for look-aheads. They refer to the ghosts by their numbers."""

from itertools import accumulate

from aqre.engine.deduction import Branch, Deduction, Ghost
from aqre.engine.grid import Cell
from aqre.engine.marks import Colour
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.support.geometry import nearest
from aqre.wording.direct import filled, without
from aqre.wording.phrases import amount, capital, line, region

_ROOM = 215
"""The characters that an argument may take, so that its conclusion still fits the panel."""
_HARMS = {
    "quota": "breaks a region's count",
    "quad": "makes four in a line",
    "pocket": "cuts shading off",
    "owed": "cuts shading off",
    "too-costly": "cuts shading off",
}


def argument(puzzle: Puzzle, step: Deduction) -> str:
    stem, *others = step.branches
    starts = list(accumulate((len(branch.ghosts) for branch in step.branches), initial=1))
    cell, colour = stem.ghosts[0]
    if step.technique == "both-cases":
        return (
            f"If {puzzle.grid.name(cell)} is shaded (1), {_follow(stem, 1)}. "
            f"If it is white ({starts[1]}), {_follow(others[0], starts[1])}. "
            "Both cases end in the same mark."
        )
    opening = f"Suppose {puzzle.grid.name(cell)} is {colour} (1)."
    if stem.ending:
        ending = _ending(puzzle, stem.ending, stem.ghosts[-1].cell)
        if not stem.reasons:
            return f"{opening} Then {ending}."
        spelt = f"{opening} Then {_spelt_out(puzzle, stem)}. Now {ending}."
        if len(spelt) <= _ROOM:
            return spelt
        return f"{opening} {capital(_follow(stem, 1))}, and then {ending}."
    if stem.reasons:
        opening += f" {capital(_follow(stem, 1))}."
    shaded, white = others
    return (
        f"{opening} Now shading {puzzle.grid.name(shaded.ghosts[0].cell)} "
        f"{_harm(shaded)} ({_span(shaded, starts[1])}), "
        f"and white there {_harm(white)} ({_span(white, starts[2])})."
    )


def brief(puzzle: Puzzle, reason: Deduction, ghost: Ghost) -> str:
    """Why one ghost follows."""
    match reason.technique:
        case "quota":
            verb = "has" if ghost.colour is Colour.WHITE else "needs it for"
            return f"the region {verb} its {puzzle.regions[reason.regions[0]].number}"
        case "quad":
            return f"stops four {reason.colour} in {line(puzzle, reason.lines[0])}"
        case "way-out":
            return "the only way out"
        case "pocket":
            return "walled off"
        case "bridge":
            return "the only route"
        case "owed":
            return (
                f"{'walled off from' if reason.marks.white else 'the only route for'} owed shading"
            )
        case "too-costly":
            return "too costly to reach"
        case "region-cases" | "two-regions":
            count = len(reason.cases)
            ways = {1: "the only way", 2: "both ways"}.get(count, f"all {count} ways")
            what = "two regions" if reason.technique == "two-regions" else "the region"
            return f"in {ways} to fill {what}"
        case _:
            if len(reason.lines) == 1:
                return f"a strip takes the last {reason.colour} cell"
            return f"{len(reason.lines)} strips take the last {reason.colour} cells"


def _spelt_out(puzzle: Puzzle, branch: Branch) -> str:
    forced = zip(branch.ghosts[1:], branch.reasons, strict=True)
    *earlier, last = (
        f"{number} is {ghost.colour} ({brief(puzzle, reason, ghost)})"
        for number, (ghost, reason) in enumerate(forced, 2)
    )
    return f"{', '.join(earlier)} and {last}" if earlier else last


def _follow(branch: Branch, start: int) -> str:
    count = len(branch.reasons)
    if count == 1:
        return f"mark {start + 1} follows"
    return f"marks {start + 1} {'and' if count == 2 else 'to'} {start + count} follow"


def _span(branch: Branch, start: int) -> str:
    return f"{start} to {start + len(branch.reasons)}" if branch.reasons else str(start)


def _ending(puzzle: Puzzle, end: Deduction, last: Cell) -> str:
    """Which rule breaks, and where."""
    spot = puzzle.grid.name(
        nearest(puzzle.grid, end.broken.cells if end.broken else end.area, last)
    )
    match end.technique:
        case "quota":
            excess = "many" if end.colour is Colour.SHADED else "few"
            return f"{region(puzzle, end.regions[0])} gets too {excess} shaded cells"
        case "quad":
            return f"four {end.colour} cells stand together in {line(puzzle, end.lines[0])}"
        case "pocket":
            return f"the shading at {spot} is cut off from the rest"
        case "owed":
            return f"the area at {spot} is walled off, though both sides must hold shading"
        case "too-costly":
            payer = region(puzzle, end.regions[0])
            return f"the shading cannot join up with the few cells that {payer} has left"
        case "region-cases" | "two-regions":
            return f"{filled(puzzle, end)} cannot be filled{without(end)}"
        case _:
            count, payer = len(end.lines), region(puzzle, end.regions[0])
            payer += " and its neighbour have" if len(end.regions) > 1 else " has"
            return (
                f"{amount(count, 'strip')} of four each need a {end.colour} cell, "
                f"but {payer} room for only {count - 1}"
            )


def _harm(branch: Branch) -> str:
    """`_ending` in fewer words."""
    return _HARMS.get(
        branch.ending.technique if branch.ending else "", "leaves a region no filling"
    )
