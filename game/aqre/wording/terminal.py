"""The terminal's voice for conclusions, and for look-aheads, whose ghosts go by number."""

from itertools import accumulate

from aqre.engine.deduction import Branch, Deduction
from aqre.engine.grid import Cell, first
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.support.geometry import nearest
from aqre.wording.catalog import TERMINAL
from aqre.wording.phrases import capital
from aqre.wording.words import say

_ROOM = 215
"""The characters that an argument may take before its marks are no longer spelt out."""


def conclusion(puzzle: Puzzle, step: Deduction, marks: Marks) -> str:
    """A sentence that gives these marks of the step."""
    count, words = marks.known.bit_count(), TERMINAL.get(step.technique)
    colour = Colour.SHADED if marks.shaded else Colour.WHITE
    if count == 1:
        outcome = f"{puzzle.grid.name(first(marks.known))} is {colour}"
    elif marks.shaded and marks.white:
        shaded, white = marks.shaded.bit_count(), marks.white.bit_count()
        if len(step.cases) > 1:
            return f"They all agree on {count} cells: {shaded} shaded and {white} white."
        return f"That settles {count} cells: {shaded} shaded and {white} white."
    elif words and words.outcome:
        outcome = say(words.outcome, puzzle, step)
    elif step.colour:
        whose = "their" if len(step.regions) > 1 else "its"
        outcome = f"{whose} other {count} open cells are {colour}"
    else:
        outcome = f"these {count} cells are {colour}"
    if len(step.cases) > 1 and not (words and words.sums_up_cases):
        return f"In {'both' if len(step.cases) == 2 else 'every one'} of them, {outcome}."
    return f"So {outcome}."


def look_ahead(puzzle: Puzzle, step: Deduction) -> str:
    stem, *others = step.branches
    starts = list(accumulate((len(branch.ghosts) for branch in step.branches), initial=1))
    cell, colour = stem.ghosts[0]
    if others and others[0].after is None:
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


def brief(puzzle: Puzzle, reason: Deduction) -> str:
    """Why one ghost follows."""
    return say(TERMINAL[reason.technique].brief, puzzle, reason)


def _spelt_out(puzzle: Puzzle, branch: Branch) -> str:
    forced = zip(branch.ghosts[1:], branch.reasons, strict=True)
    *earlier, last = (
        f"{number} is {ghost.colour} ({brief(puzzle, reason)})"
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
    spot = nearest(puzzle.grid, end.broken.cells if end.broken else end.area, last)
    clause = say(TERMINAL[end.technique].ending, puzzle, end)
    return clause.replace("{spot}", puzzle.grid.name(spot))


def _harm(branch: Branch) -> str:
    assert branch.ending
    return TERMINAL[branch.ending.technique].harm
