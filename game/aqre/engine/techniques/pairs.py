"""These techniques use the cells that a variant ties together, in a line of four or a count."""

from collections.abc import Iterable
from functools import lru_cache, partial

from aqre.engine.deduction import TiedCount, TiedLine, Twin
from aqre.engine.grid import Cells, Grid, each, singly
from aqre.engine.lines import lines_in
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.rules import Variant
from aqre.engine.techniques.position import Findings, Position
from aqre.engine.variants import ties


def twins(position: Position) -> Findings:
    """Find marks that pass to a twin, across a border or through a region."""
    constraints, marks, unknown = position.constraints, position.marks, position.open
    if lone := constraints.white & position.shaded:
        yield 0, 0, partial(Twin, Marks(lone & -lone, 0), lone & -lone, Variant.SYMMETRY)
    if lone := constraints.white & unknown:
        yield 0, lone, partial(Twin, BLANK, lone, Variant.SYMMETRY)
    for block in (block for block in constraints.blocks if block & position.changed):
        shaded, white = (_one(position, cells) for cells in marks.only(block))
        if shaded and white:
            yield 0, 0, partial(Twin, Marks(shaded, white), block, Variant.PAINT)
        if shaded and block & unknown:
            yield block & unknown, 0, partial(Twin, Marks(shaded, 0), block, Variant.PAINT)
        if white and block & unknown:
            yield 0, block & unknown, partial(Twin, Marks(0, white), block, Variant.PAINT)
    for pairs in constraints.pairs:
        for colour, cells in zip(Colour, pairs.forced(*marks), strict=True):
            sources = marks.of(colour if pairs.are_alike else colour.other)
            for cell in singly(cells & ~marks.of(colour)):
                pair = cell | _one(position, pairs.partners(cell) & sources)
                why = partial(Twin, marks.only(pair), pair, pairs.variant)
                yield *BLANK.paint(cell & unknown, colour), why


def in_line(position: Position) -> Findings:
    """Find lines of four whose open cells move together, and whose marks are all of one colour."""
    marks = position.marks
    for line, alike, tie in _tied_lines(position.grid, ties(position.constraints)):
        if not tie.known & marks.known and not line & ~(alike | marks.known):
            for colour in Colour:
                if not line & marks.of(colour.other):
                    why = partial(TiedLine, marks.only(line), line, colour, tie)
                    # A line that is all one tie is broken in either colour.
                    yield *BLANK.paint(0 if alike == line else alike, colour.other), why


def in_count(position: Position) -> Findings:
    """Find numbers that can be met in fewer ways, because tied cells are counted together."""
    constraints, unknown = position.constraints, position.open
    live = [tie for tie in ties(constraints) if not tie.known & ~unknown]
    for cells, number in constraints.sums + constraints.rows:
        if tied := [tie for tie in live if (tie.known & cells).bit_count() > 1]:
            left = max(position.left(cells, number), 0)
            why = partial(_count, position, cells, left, tied)
            if not totals(cells & unknown, tied) >> left & 1:
                yield 0, 0, partial(why, BLANK)
                continue
            singles = cells & unknown & ~sum(tie.known for tie in tied)
            for group in [*tied, Marks(singles & -singles, 0)] if singles else tied:
                for way in (group, group.opposite):
                    if not totals(cells & unknown, tied, way) >> left & 1:
                        # What holds for one untied cell holds for each.
                        white, shaded = (singles if c & singles else c & cells for c in way)
                        yield shaded, white, partial(why, way)


def totals(cells: Cells, tied: Iterable[Marks], tried: Marks = BLANK) -> int:
    """Return how many of some open cells can be shaded, as a bit for each number."""
    reached = 1
    for tie in tied:
        reached, before = 0, reached
        for shaded, white in (tie, tie.opposite):
            if not (shaded & tried.white or white & tried.shaded):
                reached |= before << (shaded & cells).bit_count()
        cells &= ~tie.known
    for _ in each(cells & ~tried.known):
        reached |= reached << 1
    return reached << (cells & tried.shaded).bit_count()


def _count(position: Position, cells: Cells, left: int, tied: list[Marks], way: Marks) -> TiedCount:
    """Return the reason why one way to colour a tie cannot meet a number.

    Too much shading needs no white mark to show it, too little no shaded one, and neither needs the
    ties that could go either way.
    """
    reached, cited = totals(cells & position.open, tied, way), position.marks.only(cells)
    is_over, is_under = not reached & (2 << left) - 1, not reached >> left
    if is_over or is_under:
        cited = Marks(cited.shaded if is_over else 0, cited.white if is_under else 0)
        tied = [t for t in tied if t.known & way.known or (t.shaded & cells and t.white & cells)]
    return TiedCount(cited, cells, tuple(tied))


def _one(position: Position, cells: Cells) -> Cells:
    """Return one of some marked cells, and no ghost if that can be helped."""
    cells = cells & position.real or cells
    return cells & -cells


@lru_cache(maxsize=8)
def _tied_lines(grid: Grid, tied: tuple[Marks, ...]) -> list[tuple[Cells, Cells, Marks]]:
    """Return each line of four that holds several like cells of a tie, with those and the tie."""
    return [
        (line, line & tie.known, tie)
        for line in lines_in(grid, grid.all)
        for tie in tied
        if (line & tie.known).bit_count() > 1 and not (line & tie.shaded and line & tie.white)
    ]
