"""These functions find which of a puzzle's numbers matter."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.generator.thinning import thinnest
from aqre.engine.grid import Cells
from aqre.engine.lines import holds_line
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.search import DEFAULT, Status, solve

TRIAL = DEFAULT // 20
"""This is the budget for one of the many variations that an answer tries."""


def numbered(puzzle: Puzzle) -> list[int]:
    """Return the places of the regions that have a number."""
    return [i for i, region in enumerate(puzzle.regions) if region.number is not None]


def renumbered(puzzle: Puzzle, numbers: Mapping[int, int | None]) -> Puzzle:
    """Return the puzzle with other numbers, or none, in the regions at these places."""
    regions = (
        Region(region.cells, numbers[i]) if i in numbers else region
        for i, region in enumerate(puzzle.regions)
    )
    return replace(puzzle, regions=tuple(regions))


def clash(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> tuple[int, ...]:
    """Return regions whose numbers cannot hold together, in a puzzle with no solution.

    Without any one of them the others can, unless the search could not tell. It is empty when
    the board is to blame: one row of ten cells has no solution at all.
    """
    places = numbered(puzzle)
    # A number that is impossible alone is the plainest answer, and the cheapest.
    for place in places:
        pulse()
        cells = puzzle.regions[place].cells
        if puzzle.regions[place].number in (0, cells.bit_count()) and holds_line(
            puzzle.grid, cells
        ):
            return (place,)
    fewest = _pared(puzzle, places, Status.NONE, pulse)
    return tuple(numbered(fewest))


def spare(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> tuple[int, ...]:
    """Return the regions of a unique puzzle whose number could go, if the others stay."""
    return tuple(i for i in numbered(puzzle) if _is(Status.UNIQUE, _without(puzzle, [i]), pulse))


def thin(puzzle: Puzzle, locked: Cells = 0, *, pulse: Pulse = no_pulse) -> Puzzle:
    """Drop as many numbers as a unique puzzle can spare. Any other puzzle comes back whole."""
    if solve(puzzle, pulse=pulse).status is not Status.UNIQUE:
        return puzzle
    free = [i for i in numbered(puzzle) if not puzzle.regions[i].cells & locked]
    return _pared(puzzle, free, Status.UNIQUE, pulse)


def _pared(puzzle: Puzzle, places: Sequence[int], status: Status, pulse: Pulse) -> Puzzle:
    """Drop each of these numbers that the status does not need."""
    drops = [partial(_without, places=[place]) for place in places]
    return thinnest(puzzle, drops, partial(_is, status, pulse=pulse))


def _without(puzzle: Puzzle, places: Sequence[int]) -> Puzzle:
    return renumbered(puzzle, dict.fromkeys(places))


def _is(status: Status, puzzle: Puzzle, pulse: Pulse) -> bool:
    return solve(puzzle, budget=TRIAL, pulse=pulse).status is status
