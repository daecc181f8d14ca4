"""Where a board was seen, and every reason to doubt what was read."""

from typing import NamedTuple

from aqre.engine import search
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import Cells, Grid, PuzzleError, each
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Status
from aqre.language import say, say_n

RIM = 0.25
_BUDGET = 20_000
_MOST_NAMED = 4


class Doubts(NamedTuple):
    numbers: Cells = 0
    """The cells whose number may be another, or that hold something that is no number."""
    borders: Borders = Borders()
    holes: Cells = 0
    """The places that may be a cell or a hole."""

    @property
    def total(self) -> int:
        return sum(cells.bit_count() for cells in (self.numbers, *self.borders, self.holes))


class Sighting(NamedTuple):
    page: int | None
    """None in a file of one page."""
    picture: bytes
    """A PNG of the board, with `RIM` of a cell around it."""
    doubts: Doubts
    is_shaded: bool
    named: tuple[Variant, ...] = ()
    """The variants that it has from the text near it."""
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
    status, cures = judge(puzzle)
    said = [
        *checks(puzzle.grid, seen.doubts),
        *(say("It is read as {id}, which the text near it names.", id=one) for one in seen.named),
        *([] if status is Status.UNIQUE else [outlook(status)]),
        *(say("It has just one with --variant {id}.", id=one) for one in cures),
        *remarks(seen),
    ]
    return [say("page {n}: {said}", n=seen.page, said=one) for one in said] if seen.page else said


def checks(grid: Grid, doubts: Doubts) -> list[str]:
    numbers, (right, below), holes = doubts
    said = (
        (numbers, say("Check the number at {cells}.", cells=_named(grid, numbers))),
        (right, say("Check the border right of {cells}.", cells=_named(grid, right))),
        (below, say("Check the border below {cells}.", cells=_named(grid, below))),
        (holes, say("Check whether there is a hole at {cells}.", cells=_named(grid, holes))),
    )
    return [sentence for cells, sentence in said if cells]


def remarks(seen: Sighting) -> list[str]:
    shaded = say("Some cells are shaded, so it may be a worked example.")
    left_out = say_n(
        "The file has one more grid, which was left out as an example, an answer or a table.",
        "The file has {n} more grids, which were left out as examples, answers or tables.",
        seen.left_out,
    )
    return [shaded] * seen.is_shaded + [left_out] * bool(seen.left_out)


def outlook(status: Status) -> str:
    return {
        Status.UNIQUE: say("It has exactly one solution."),
        Status.MULTIPLE: say("It has several solutions, so it is a variant or was misread."),
        Status.NONE: say("It has no solution, so it may have been misread."),
        Status.UNKNOWN: say("A short search could not tell whether it has one solution."),
    }[status]


def _named(grid: Grid, cells: Cells) -> str:
    names = "; ".join(map(grid.name, list(each(cells))[:_MOST_NAMED]))
    more = cells.bit_count() - _MOST_NAMED
    return say("{cells} and {n} more", cells=names, n=more) if more > 0 else names
