"""A picture is everything that can be shown on a board, as one value."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from aqre.engine.grid import Cell, Cells, Grid, first
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.rules import Rule, Variant
from aqre.engine.variants import opposite_corners
from aqre.session.notes import NO_NOTES, Notes
from aqre.wording.diagram import NO_DIAGRAM, Diagram

if TYPE_CHECKING:  # Drafts import the generator, which showing a board does not need.
    from aqre.session.draft import Draft

FLOWERING = 1.5
"""So many seconds pass from a win until the shading is in full flower."""


class BoardPrint(NamedTuple):
    """This is what is printed on a board. It need not be a sound puzzle."""

    grid: Grid
    borders: Borders
    clues: tuple[tuple[Cell, Clue], ...]

    @staticmethod
    def of(puzzle: Puzzle) -> "BoardPrint":
        clues = tuple((first(r.cells), r.clue) for r in puzzle.regions if r.clue is not None)
        return BoardPrint(puzzle.grid, puzzle.borders, clues)

    @staticmethod
    def of_draft(draft: "Draft") -> "BoardPrint":
        return BoardPrint(draft.grid, draft.borders, draft.shown_clues)


def striped(puzzle: Puzzle, marks: Marks) -> Cells:
    """Return the cells that show the broken rules.

    Of parted shading, the largest part is left plain.
    """
    grid, cells = puzzle.grid, 0
    for rule, broken in puzzle.constraints.check(marks):
        if rule is Rule.CONNECTIVITY:
            parts = (part & broken for part in grid.groups(grid.all & ~marks.white))
            broken ^= max(parts, key=int.bit_count)
        cells |= broken
    return cells


def twin_of(puzzle: Puzzle, cell: Cell) -> Cell | None:
    """Return the cell that `symmetry` makes match this one, if its region has it."""
    if Variant.SYMMETRY not in puzzle.variants:
        return None
    region = puzzle.region_at(cell).cells
    twin = opposite_corners(puzzle.grid, region) - cell
    return twin if region >> twin & 1 else None


def settled(puzzle: Puzzle, marks: Marks) -> Cells:
    """Return the regions whose cells are all marked, with as many shaded as their number asks."""
    unknown, shaded = ~marks.known, marks.shaded
    return sum(r for r, n in puzzle.quotas if not r & unknown and (r & shaded).bit_count() == n)


@dataclass(frozen=True)
class Picture:
    """A picture says what a board shows, and `BoardView` draws it."""

    drawing: BoardPrint
    marks: Marks = BLANK
    tentative: Cells = 0
    """These are marks made on trial."""
    dotted: bool = True
    """If this is False, unknown cells are bare paper, as on a board that is not being played."""
    cursor: Cell | None = None
    cursor_idle: bool = False
    """This says whether the focus is elsewhere."""
    twin: Cell | None = None
    """This is the cell that must match the selected one."""
    region: Cells = 0
    hover: Cell | None = None
    """This is the cell under the pointer. Its region is lightly shown with it."""
    beckon: Cells = 0
    """These are cells that the player is invited to press."""
    notes: Notes = NO_NOTES
    plain_look: bool = False
    """With this, unknown cells are blank and white ones dotted, as on puzz.link."""
    errors: Cells = 0
    finished: Cells = 0
    """These are cells whose numbers are dimmed."""
    tint_groups: bool = False
    settled: Cells = 0
    """These are the regions whose cells are all marked to their number."""
    won_at: float | None = None
    """This is the game time of the win, from which the shading flowers."""
    last_mark: Cell | None = None
    """This is where the flowering starts."""
    orchid: int = 0
    """This is which of the garden's orchids flowers, counted from 0."""
    diagram: Diagram = NO_DIAGRAM
    """This is what an explanation draws."""
    # Cells that are pointed out.
    lit: Cells = 0
    outlines: tuple[Cells, ...] = ()
    diamonds: Cells = 0
    """These marks stand apart: those of a trial within another, or where two solutions differ."""
    # The editor.
    labels: tuple[tuple[Cell, str], ...] = ()
    """These are a few small characters in the corner of a cell."""
    sockets: Cells = 0
    """These are holes that are shown, since they can be filled."""
    pen: tuple[int, int] | None = None
    """This is the row and column of the corner that the pen is at."""
    pen_down: bool = False
