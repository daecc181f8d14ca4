"""These techniques count lines of four against a number.

Each line of four needs a cell of each colour. Lines that share no open cell each need their own,
so as many lines as some regions have cells to give use them all, and one more is too many.
"""

from functools import lru_cache, partial
from itertools import combinations, product
from typing import NamedTuple

from aqre.engine.deduction import Band, OneEach, Overfill
from aqre.engine.grid import Cells, Grid, each, union
from aqre.engine.lines import in_line_with, line_at, line_starts, lines_in
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Sum
from aqre.engine.techniques.position import Findings, Position

_NODES = 150
"""This limits the search for a set of lines. Missing one loses a deduction, never soundness."""
_MOST_REGIONS = 6
_MOST_ROWS = 4
"""One count takes up to so many balanced rows, and no more regions than that either."""


class Packing(NamedTuple):
    """A packing is some lines of four that share no open cell, and need all that is left."""

    lines: tuple[Cells, ...]
    spare: Cells = 0
    """These open cells lie in none of the lines, and so take the other colour."""
    is_too_many: bool = False


def least(position: Position) -> Findings:
    """Find regions whose lines use up their shaded cells, so that their other cells are white."""
    return _in_each_region(position, Colour.SHADED)


def most(position: Position) -> Findings:
    """Find regions whose lines use up their white cells, so that their other cells are shaded."""
    return _in_each_region(position, Colour.WHITE)


def _in_each_region(position: Position, colour: Colour) -> Findings:
    constraints, changed, unknown = position.constraints, position.changed, position.open
    for region, number, halo in _halos(constraints.grid, constraints.sums + constraints.rows):
        if halo & changed and (region & unknown).bit_count() > 1:
            for packing in packings(position, region, number, colour):
                yield from _finding(position, (region,), colour, packing)


def shared(position: Position) -> Findings:
    """Find lines that run through several regions, and count them against the added numbers."""
    for colour in Colour:
        for group in _groups(position, colour):
            regions, numbers = zip(*group, strict=True)
            for packing in packings(position, sum(regions), sum(numbers), colour):
                yield from _finding(position, regions, colour, packing)


def across_rows(position: Position) -> Findings:
    """Find regions that use up the half that some balanced rows have of one colour."""
    marks, unknown = position.marks, position.open
    rows = [row for row, _ in position.constraints.rows]
    bands = (
        sum(rows[top : top + n])
        for n in range(1, _MOST_ROWS + 1)
        for top in range(len(rows) + 1 - n)
    )
    for band, colour in product((band for band in bands if band & unknown), Colour):
        left, regions = position.left(band, band.bit_count() // 2, colour), []
        for region, number in position.constraints.sums:
            if region & band & unknown:
                need = (
                    position.left(region, number, colour) - (region & unknown & ~band).bit_count()
                )
                if need > 0:
                    regions.append(region)
                    left -= need
        if left <= 0 < len(regions) <= _MOST_ROWS:
            inside = sum(regions)
            cited = marks.only(
                band & ~inside & marks.of(colour) | inside & ~band & marks.of(colour.other)
            )
            found = BLANK.paint(band & unknown & ~inside, colour.other)
            found = BLANK if left else found.paint(inside & unknown & ~band, colour)
            if left or found.known:
                yield *found, partial(Band, cited, band, tuple(regions), colour)


def packings(
    position: Position,
    cells: Cells,
    number: int,
    colour: Colour = Colour.SHADED,
    gaps: tuple[Cells, ...] = (),
) -> list[Packing]:
    """Return sets of lines that need all that `cells` have left of a colour, or more than that.

    Each of the `gaps` needs a cell too, and so counts as a line.
    """
    shaded, opposite = position.shaded, position.white
    unknown = cells & ~(shaded | opposite)
    size, left = unknown.bit_count(), number - (cells & shaded).bit_count()
    if not 0 < left < size:
        return []
    if colour is Colour.WHITE:
        left, opposite = size - left, shaded
    # `line_starts` is written out, as nearly every call ends in the next few lines.
    step, room = position.constraints.grid.stride, unknown | opposite
    across, down = room & room >> 1, room & room >> step
    across &= across >> 2
    down &= down >> 2 * step
    if across.bit_count() + down.bit_count() < left and not gaps:
        return []
    return _packed(step, across, down, unknown, left, gaps)


def count(
    position: Position, regions: tuple[Cells, ...], colour: Colour, lines: tuple[Cells, ...]
) -> Overfill:
    """Return the reason that the lines of a packing give."""
    marks = position.marks
    cited = marks.only(union(lines) | sum(regions) & marks.of(colour))
    return Overfill(cited, regions, colour, lines)


def one_each(position: Position) -> Findings:
    """Find blocks with one shaded cell in each row and column, so that none lies in the middle."""
    grid, unknown = position.grid, position.open
    for region, number in position.constraints.sums:
        if number < 3 or region & position.shaded:
            continue
        room = region | position.white
        rows, columns = (_side_by_side(room, region & unknown, step) for step in (1, grid.stride))
        if len(rows) == len(columns) == number:
            boxed = 0
            for row, column in product(rows, columns):
                cell = row & column & unknown
                if not grid.rim(cell) & ~(row | column | position.white):
                    boxed |= cell
            if boxed:
                cited = position.cite(white=(sum(rows) | sum(columns)) & ~region | grid.rim(boxed))
                yield 0, boxed, partial(OneEach, cited, region, rows, columns)


def _side_by_side(room: Cells, unknown: Cells, step: int) -> tuple[Cells, ...]:
    """Return lines in one direction, of which no two overlap."""
    found, taken = [], 0
    for start in each(line_starts(room, step)):
        if (line := line_at(start, step)) & unknown and not line & taken:
            found.append(line)
            taken |= line
    return tuple(found)


def _finding(
    position: Position, regions: tuple[Cells, ...], colour: Colour, packing: Packing
) -> Findings:
    """Yield what a packing shows, if it shows anything."""
    if packing.spare or packing.is_too_many:
        why = partial(count, position, regions, colour, packing.lines)
        yield *BLANK.paint(packing.spare, colour.other), why


@lru_cache(maxsize=8)
def _halos(grid: Grid, sums: tuple[Sum, ...]) -> list[tuple[Cells, int, Cells]]:
    return [
        (cells, number, in_line_with(grid, cells))
        for cells, number in sums
        if 0 < number < cells.bit_count()
    ]


def _groups(position: Position, colour: Colour) -> list[tuple[Sum, ...]]:
    """Return, smallest first, sets of regions that lines tie and that have few cells to give."""
    constraints, unknown = position.constraints, position.open
    live = [(cells, number) for cells, number in constraints.sums if cells & unknown]
    room = unknown & constraints.summed | position.marks.of(colour.other)
    needs = {line & unknown for line in lines_in(constraints.grid, room)}
    # A cell is worth at most its share, in twelfths, of the shortest line that it serves.
    two, three, four = (union(n for n in needs if 1 < n.bit_count() <= most) for most in (2, 3, 4))
    surplus = {}
    for cells, number in live:
        worth = 3 * (cells & four).bit_count() + (cells & three).bit_count()
        worth += 2 * (cells & two).bit_count()
        surplus[cells, number] = worth - 12 * position.left(cells, number, colour)
    tied = {frozenset(one for one in live if one[0] & need) for need in needs}
    tied = {group for group in tied if len(group) > 1}
    tied |= {a | b for a, b in combinations(tied, 2) if a & b and len(a | b) <= _MOST_REGIONS}
    likely = (tuple(sorted(g)) for g in tied if sum(surplus[one] for one in g) >= 0)
    return sorted(likely, key=lambda group: (len(group), group))


@lru_cache(maxsize=1 << 15)
def _packed(
    step: int, across: Cells, down: Cells, unknown: Cells, left: int, gaps: tuple[Cells, ...]
) -> list[Packing]:
    """Return one set of too many lines, or sets of just enough, each sparing some further cell.

    The lines begin at the cells `across` and `down`. The `gaps` count as lines too.
    """
    every = [line_at(start, 1) for start in each(across)]
    every += (line_at(start, step) for start in each(down))
    # A line is left out if the open cells of another are all among its own.
    lines: dict[Cells, Cells] = {}
    for line in sorted((*every, *gaps), key=lambda line: (line & unknown).bit_count()):
        if (need := line & unknown) and all(smaller & ~need for smaller in lines):
            lines[need] = line
    found: list[Packing] = []
    spared, nodes = 0, _NODES

    def extend(chosen: list[Cells], rest: list[Cells]) -> bool:
        nonlocal spared, nodes
        if len(chosen) >= left:
            packed, spare = tuple(map(lines.__getitem__, chosen)), unknown & ~sum(chosen)
            if len(chosen) > left:
                found[:] = [Packing(packed, is_too_many=True)]
                return True
            if spare & ~spared or len(found) < 2:
                spared |= spare
                found.append(Packing(packed, spare))
        while rest and nodes > 0 and len(chosen) + _ceiling(rest) >= left:
            nodes -= 1
            need, *rest = rest
            if extend([*chosen, need], [other for other in rest if not other & need]):
                return True
        return False

    extend([], sorted(lines))
    return found


def _ceiling(needs: list[Cells]) -> int:
    """Return a bound on how many of these sorted sets are disjoint: so few cells meet them all."""
    pins = 0
    for need in needs:
        if not need & pins:
            pins |= 1 << need.bit_length() - 1
    return pins.bit_count()
