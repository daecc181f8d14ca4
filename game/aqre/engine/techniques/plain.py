"""The plain techniques read a number, a line of four or a note straight off the board."""

from collections.abc import Iterator
from functools import partial

from aqre.engine.deduction import Line, Note, Noted, Overfill
from aqre.engine.grid import Cells
from aqre.engine.lines import fourths, lines_in
from aqre.engine.marks import Colour, Marks
from aqre.engine.techniques.position import Finding, Position


def numbers(position: Position) -> Iterator[Finding]:
    """Find regions and rows that have all their cells of one colour, so the rest have the other."""
    constraints, shaded, white, _, changed, _ = position
    for region, number in constraints.sums + constraints.rows:
        if region & changed:
            unknown = region & ~(shaded | white)
            left = number - (region & shaded).bit_count()
            if left < 0 or (left == 0 and unknown):
                why = partial(full, position, region, Colour.SHADED, -left)
                yield 0, 0 if left else unknown, why
            elif (left := unknown.bit_count() - left) < 0 or (left == 0 and unknown):
                why = partial(full, position, region, Colour.WHITE, -left)
                yield 0 if left else unknown, 0, why


def full(position: Position, region: Cells, colour: Colour, excess: int = 0) -> Overfill:
    """Return the reason that a region has all its cells of one colour.

    Of an `excess`, one cell is enough to cite, and ghosts are dropped first.
    """
    cells = region & position.marks.of(colour)
    for _ in range(excess - 1):
        spare = cells & ~position.real or cells
        cells ^= spare & -spare
    return Overfill(position.marks.only(cells), (region,), colour)


def lines(position: Position) -> Iterator[Finding]:
    """Find lines of four in which three cells are alike, so that the fourth differs."""
    grid, marks = position.constraints.grid, position.marks
    for colour, alike, other in zip(Colour, marks, marks.opposite, strict=True):
        ends = fourths(grid, alike) & ~other
        while ends:
            ends ^= (end := ends & -ends)
            cell, why = end & ~alike, partial(line_through, position, end, colour)
            yield (0, cell, why) if colour is Colour.SHADED else (cell, 0, why)


def line_through(position: Position, cells: Cells, colour: Colour) -> Line:
    """Return a line of four that would be all of one colour, if these cells were."""
    marks = position.marks
    found = lines_in(position.constraints.grid, marks.of(colour) | cells)
    reasons = (Line(marks.only(line), line, colour) for line in found if line & cells == cells)
    return min(reasons, key=lambda reason: position.ghosts_in(reason.cited))


def notes(position: Position) -> Iterator[Finding]:
    """Find notes of which all marks but one are wrong, so that the last is right."""
    _, shaded, white, made, _, _ = position
    for note in made:
        to_shade, to_whiten = note.marks
        if not (to_shade & shaded or to_whiten & white):
            to_shade, to_whiten = to_shade & ~white, to_whiten & ~shaded
            if (to_shade | to_whiten).bit_count() <= 1:
                yield to_shade, to_whiten, partial(_noted, position.marks, note)


def _noted(marks: Marks, note: Note) -> Noted:
    return Noted(marks.only(note.marks.known), note)
