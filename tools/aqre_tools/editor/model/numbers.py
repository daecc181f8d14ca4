"""These functions find which of a puzzle's numbers matter."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.generator.thinning import thinnest
from aqre.engine.grid import Cells
from aqre.engine.lines import holds_line
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rules import ANYWHERE
from aqre.engine.search import DEFAULT, Status, Uniqueness, solve

TRIAL = DEFAULT // 20
"""This is the budget for one of the many variations that an answer tries."""


def numbered(puzzle: Puzzle, among: Cells = ANYWHERE) -> list[int]:
    """Return the places of the regions that have a number, and any of these cells."""
    return [i for i, r in enumerate(puzzle.regions) if r.number is not None and r.cells & among]


def renumbered(puzzle: Puzzle, numbers: Mapping[int, int | None]) -> Puzzle:
    """Return the puzzle with other numbers, or none, in the regions at these places."""
    regions = (Region(r.cells, numbers.get(i, r.clue)) for i, r in enumerate(puzzle.regions))
    return replace(puzzle, regions=tuple(regions))


def without(puzzle: Puzzle, places: Iterable[int]) -> Puzzle:
    return renumbered(puzzle, dict.fromkeys(places))


def trial(puzzle: Puzzle, pulse: Pulse) -> Uniqueness:
    """Solve one of many variations, on a small budget."""
    return solve(puzzle, budget=TRIAL, pulse=pulse)


def clash(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> tuple[int, ...]:
    """Return regions whose numbers cannot hold together, in a puzzle with no solution.

    Without any one of them the others can, unless the search could not tell. It is empty when
    the board is to blame: one row of ten cells has no solution at all.
    """
    places = numbered(puzzle)
    # A number that is impossible alone is the plainest answer, and the cheapest.
    for place in places:
        pulse()
        cells, number = puzzle.regions[place]
        if number in (0, cells.bit_count()) and holds_line(puzzle.grid, cells):
            return (place,)
    return tuple(numbered(_pared(puzzle, places, Status.NONE, pulse)))


def spare(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> tuple[int, ...]:
    """Return the regions of a unique puzzle whose number could go, if the others stay."""
    return tuple(
        i for i in numbered(puzzle) if trial(without(puzzle, [i]), pulse).status is Status.UNIQUE
    )


def thin(puzzle: Puzzle, locked: Cells = 0, *, pulse: Pulse = no_pulse) -> Puzzle:
    """Drop as many numbers as a unique puzzle can spare. Any other puzzle comes back whole."""
    if solve(puzzle, pulse=pulse).status is not Status.UNIQUE:
        return puzzle
    free = [i for i in numbered(puzzle) if not puzzle.regions[i].cells & locked]
    return _pared(puzzle, free, Status.UNIQUE, pulse)


def _pared(puzzle: Puzzle, places: list[int], status: Status, pulse: Pulse) -> Puzzle:
    """Drop each of these numbers that the status does not need."""
    drops = [partial(without, places=[place]) for place in places]
    return thinnest(puzzle, drops, lambda fewer: trial(fewer, pulse).status is status)
