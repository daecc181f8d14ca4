"""The plain techniques read a number, a line of four or a note straight off the board."""

from functools import partial

from aqre.engine.deduction import Line, Noted, Overfill
from aqre.engine.grid import Cells, singly
from aqre.engine.lines import fourths, lines_in
from aqre.engine.marks import Colour
from aqre.engine.techniques.position import Findings, Position


def numbers(position: Position) -> Findings:
    """Find regions and rows that have all their cells of one colour, so the rest have the other."""
    constraints, shaded, white, _, changed, *_ = position
    for region, number in constraints.sums + constraints.rows:
        if region & changed:
            unknown = region & ~(shaded | white)
            left = number - (region & shaded).bit_count()
            if left < 0 or (left == 0 and unknown):
                yield (
                    0,
                    0 if left else unknown,
                    partial(full, position, region, Colour.SHADED, -left),
                )
            elif (left := unknown.bit_count() - left) < 0 or (left == 0 and unknown):
                yield (
                    0 if left else unknown,
                    0,
                    partial(full, position, region, Colour.WHITE, -left),
                )


def full(position: Position, region: Cells, colour: Colour, excess: int = 0) -> Overfill:
    """Return the reason that a region has all its cells of one colour.

    Of an `excess`, one cell is enough to cite, and ghosts are dropped first.
    """
    cells = region & position.marks.of(colour)
    if excess:
        cells ^= sum(position.ghosts_first(cells)[: excess - 1])
    return Overfill(position.marks.only(cells), (region,), colour)


def lines(position: Position) -> Findings:
    """Find lines of four in which three cells are alike, so that the fourth differs."""
    grid, shaded, white = position.grid, position.shaded, position.white
    for end in singly(fourths(grid, shaded) & ~white):
        yield 0, end & ~shaded, partial(line_through, position, end, Colour.SHADED)
    for end in singly(fourths(grid, white) & ~shaded):
        yield end & ~white, 0, partial(line_through, position, end, Colour.WHITE)


def line_through(position: Position, cells: Cells, colour: Colour) -> Line:
    """Return a line of four that would be all of one colour, if these cells were."""
    marks = position.marks
    found = lines_in(position.grid, marks.of(colour) | cells)
    reasons = (Line(marks.only(line), line, colour) for line in found if line & cells == cells)
    return min(reasons, key=lambda reason: position.ghosts_in(reason.cited))


def notes(position: Position) -> Findings:
    """Find notes of which all marks but one are wrong, so that the last is right."""
    marks = position.marks
    for note in position.notes:
        last = note.marks.only(~marks.known)
        if last.size <= 1 and not note.marks.common(marks).known:
            yield *last, partial(Noted, marks.only(note.marks.known), note)
