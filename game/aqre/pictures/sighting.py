"""Where a board was seen, and every reason to doubt what was read."""

from typing import NamedTuple

from aqre.engine import search
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import Cells, Grid, PuzzleError, each
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Status
from aqre.language import say, say_n

_BUDGET = 20_000
_MOST_NAMED = 4


class Doubts(NamedTuple):
    numbers: Cells = 0
    """The cells whose number may be another, or that hold something that is no number."""
    borders: Borders = Borders()
    holes: Cells = 0
    """The places that may be a cell or a hole."""


class Sighting(NamedTuple):
    page: int
    picture: bytes
    """A PNG of the board, with a quarter of a cell around it."""
    doubts: Doubts
    is_shaded: bool
    is_named: bool = False
    """Whether its variants come from the text near it."""
    left_out: int = 0
    """On a file's first board, how many of its grids were not taken as puzzles."""


class Verdict(NamedTuple):
    status: Status
    variants: tuple[Variant, ...] = ()
    """Where there are several solutions, each variant that would leave one."""


def status_with(puzzle: Puzzle, variants: tuple[Variant, ...], pulse: Pulse) -> Status:
    try:
        varied = puzzle.with_variants((*puzzle.variants, *variants))
    except PuzzleError:
        return Status.NONE
    return search.solve(varied, budget=_BUDGET, pulse=pulse).status


def judge(puzzle: Puzzle, pulse: Pulse = no_pulse) -> Verdict:
    status = status_with(puzzle, (), pulse)
    if status in (Status.UNIQUE, Status.NONE):
        return Verdict(status)
    cures = (one for one in Variant if status_with(puzzle, (one,), pulse) is Status.UNIQUE)
    return Verdict(status, tuple(cures))


def warnings(puzzle: Puzzle, seen: Sighting) -> list[str]:
    """What a command says about a board that it has read."""
    grid, (numbers, borders, holes) = puzzle.grid, seen.doubts
    verdict = judge(puzzle)
    cures = " or ".join(f"--variant {one}" for one in verdict.variants)
    said = [
        (seen.left_out, left_out(seen.left_out)),
        (seen.is_shaded, say("Some cells are shaded, so this may be a worked example.")),
        (numbers, say("Check the number at {cells}.", cells=_named(grid, numbers))),
        (borders.right, say("Check the border right of {cells}.", cells=_named(grid, borders[0]))),
        (borders.below, say("Check the border below {cells}.", cells=_named(grid, borders[1]))),
        (holes, say("Check whether there is a hole at {cells}.", cells=_named(grid, holes))),
        (
            seen.is_named,
            say(
                "It is read as {ids}, which the text near it names.", ids=", ".join(puzzle.variants)
            ),
        ),
        (verdict.status is not Status.UNIQUE, outlook(verdict.status)),
        (cures, say("It has just one with {options}.", options=cures)),
    ]
    return [sentence for applies, sentence in said if applies]


def outlook(status: Status) -> str:
    return {
        Status.UNIQUE: say("It has exactly one solution."),
        Status.MULTIPLE: say("It has several solutions, so it is a variant or was misread."),
        Status.NONE: say("It has no solution, so it may have been misread."),
        Status.UNKNOWN: say("A short search could not tell whether it has one solution."),
    }[status]


def left_out(count: int) -> str:
    return say_n(
        "The file has 1 more grid, left out as a worked example or no Aqre.",
        "The file has {n} more grids, left out as worked examples or no Aqre.",
        count,
    )


def _named(grid: Grid, cells: Cells) -> str:
    names = "; ".join(map(grid.name, list(each(cells))[:_MOST_NAMED]))
    more = cells.bit_count() - _MOST_NAMED
    return say("{cells} and {n} more", cells=names, n=more) if more > 0 else names
