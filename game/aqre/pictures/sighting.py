"""A sighting tells where a board was seen, and every reason to doubt what was read."""

from enum import Enum
from typing import NamedTuple

from aqre.engine import search
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import Cells, Grid, PuzzleError, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Status
from aqre.engine.variants import variants_named
from aqre.language import later, say

RIM = 0.25
"""The picture of a board shows this share of a cell around it."""
SHADED = later("Some cells are shaded, so it may be a worked example.")
_BUDGET = 20_000
_MOST_NAMED = 4


class Doubts(NamedTuple):
    """These are the parts of a board that a person should check against the picture."""

    numbers: Cells = 0
    """These cells may hold another number, or something that is no number."""
    borders: Borders = Borders()
    holes: Cells = 0
    """These places may be a cell or a hole."""
    way_up: bool = False

    @property
    def total(self) -> int:
        return sum(
            cells.bit_count() for cells in (self.numbers, *self.borders, self.holes, self.way_up)
        )


class SkipCause(Enum):
    """A cause says why something is no puzzle."""

    UNCLEAR = later(
        "its cells cannot be made out: it must be whole, flat and sharp, with cells of 16 pixels "
        "or more"
    )
    SIGNS = later("it holds signs that are no numbers, such as circles or crosses")
    TABLE = later("it has no regions, and may be a table")
    EXAMPLE = later("it is an example or an answer")


class Place(NamedTuple):
    """A place is a box on an upright page, in shares of that page's width and height."""

    left: float
    top: float
    right: float
    bottom: float


class Skipped(NamedTuple):
    """This is a grid that was not taken as a puzzle."""

    place: Place
    cause: SkipCause


class Sheet(NamedTuple):
    """A sheet is what is kept of a page."""

    picture: bytes
    """The picture is a small JPEG, or is empty if the page is damaged."""
    skipped: list[Skipped]
    """These grids on it were not taken as puzzles."""


class Sighting(NamedTuple):
    """A sighting is all that is kept of the picture in which a board was seen."""

    number: int
    """A file's boards are numbered from 1."""
    page: int
    sheets: list[Sheet]
    """The sheets are all the pages of the file."""
    place: Place
    picture: bytes
    """The picture is a JPEG of the board, with `RIM` of a cell around it."""
    doubts: Doubts
    is_shaded: bool
    named: tuple[Variant, ...] = ()
    """It has these variants from the text near it."""


class Solvability(NamedTuple):
    """A verdict says whether a board that was read has one solution."""

    status: Status
    variants: tuple[Variant, ...] = ()
    """Where there are several solutions, each of these would leave one."""


def lawful(puzzle: Puzzle, marks: Marks) -> Marks:
    """Return marks unless they break the rules, since those are an ornament or a wrong example."""
    return BLANK if marks.known & puzzle.grid.holes or puzzle.constraints.check(marks) else marks


def _status_with(puzzle: Puzzle, variants: tuple[Variant, ...], pulse: Pulse) -> Status:
    """Search briefly for the solutions of a puzzle under more variants."""
    try:
        varied = puzzle.with_variants((*puzzle.variants, *variants))
    except PuzzleError:
        return Status.NONE
    return search.solve(varied, budget=_BUDGET, pulse=pulse).status


def varied(
    puzzle: Puzzle,
    near: list[tuple[Variant, ...]],
    far: list[tuple[Variant, ...]],
    pulse: Pulse,
) -> Puzzle:
    """Add the variants that the text names, if the board then has one solution.

    Names that are `far` from the board count only for a board that needs a variant.
    """
    together = variants_named(one for some in near for one in some)
    if far and _status_with(puzzle, (), pulse) is not Status.UNIQUE:
        near = near + far[:3]
    singles = [(one,) for some in near for one in some]
    for variants in dict.fromkeys([together, *near, *singles]):
        if variants and _status_with(puzzle, variants, pulse) is Status.UNIQUE:
            return puzzle.with_variants(variants)
    return puzzle


def judge(puzzle: Puzzle, pulse: Pulse = no_pulse) -> Solvability:
    """Tell whether a puzzle has one solution, and if it has several, which variants would cure
    that."""
    status = _status_with(puzzle, (), pulse)
    if status in (Status.UNIQUE, Status.NONE):
        return Solvability(status)
    cures = (one for one in Variant if _status_with(puzzle, (one,), pulse) is Status.UNIQUE)
    return Solvability(status, tuple(cures))


def warnings(puzzle: Puzzle, seen: Sighting) -> list[str]:
    """Return what a command says about a board that it has read."""
    status, cures = judge(puzzle)
    said = [
        *checks(puzzle.grid, seen.doubts),
        *(say("It is read as {id}, which the text near it names.", id=one) for one in seen.named),
    ]
    if status is not Status.UNIQUE:
        said.append(outlook(status))
    said += (say("It has just one with --variant {id}.", id=one) for one in cures)
    if seen.is_shaded:
        said.append(say(SHADED))
    if len(seen.sheets) > 1:
        said = [say("page {n}: {said}", n=seen.page, said=one) for one in said]
    return said + omissions(seen.sheets) if seen.number == 1 else said


def omissions(sheets: list[Sheet]) -> list[str]:
    """Return what was not read of a whole file, with its page and place."""
    return [
        say("page {n}: {said}", n=page, said=one)
        for page, sheet in enumerate(sheets, start=1)
        for one in omissions_on(sheet)
    ]


def omissions_on(sheet: Sheet) -> list[str]:
    if not sheet.picture:
        return [say("This page is damaged, and was not read.")]
    return [
        say(
            "The grid {x}% across and {y}% down was not read, since {cause}.",
            x=round(50 * (left + right)),
            y=round(50 * (top + bottom)),
            cause=say(cause.value),
        )
        for (left, top, right, bottom), cause in sheet.skipped
    ]


def checks(grid: Grid, doubts: Doubts) -> list[str]:
    """Return a sentence for each kind of doubt that there is."""
    numbers, (right, below), holes, way_up = doubts
    said = (
        (numbers, say("Check the number at {cells}.", cells=_named(grid, numbers))),
        (right, say("Check the border right of {cells}.", cells=_named(grid, right))),
        (below, say("Check the border below {cells}.", cells=_named(grid, below))),
        (holes, say("Check whether there is a hole at {cells}.", cells=_named(grid, holes))),
        (way_up, say("Check that it is the right way up.")),
    )
    return [sentence for cells, sentence in said if cells]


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
