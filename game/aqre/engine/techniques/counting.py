"""These techniques count lines of four against a number.

Each line of four needs a cell of each colour. Lines that share no open cell each need their own,
so as many lines as some regions have cells to give use them all, and one more is too many.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, product

from aqre.engine.deduction import Band, OneEach, Overfill
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.lines import in_line_with, line_at, line_starts
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import Sum
from aqre.engine.techniques.position import Finding, Position

_NODES = 150
"""This limits the search for a set of lines. Missing one loses a deduction, never soundness."""
_MOST_REGIONS = 6
_MOST_ROWS = 4
"""One count takes up to so many balanced rows, and no more regions than that either."""
Packing = tuple[Cells, ...]
"""A packing is some lines of four, of which no two share an open cell."""


def least(position: Position) -> Iterator[Finding]:
    """Find regions whose lines use up their shaded cells, so that their other cells are white."""
    return _in_each_region(position, Colour.SHADED)


def most(position: Position) -> Iterator[Finding]:
    """Find regions whose lines use up their white cells, so that their other cells are shaded."""
    return _in_each_region(position, Colour.WHITE)


def _in_each_region(position: Position, colour: Colour) -> Iterator[Finding]:
    constraints, shaded, white, _, changed, _ = position
    unknown = ~(shaded | white)
    for region, number, halo in _halos(constraints.grid, constraints.sums + constraints.rows):
        if (
            halo & changed
            and (region & unknown).bit_count() > 1
            and (found := packings(position, region, number, colour))
        ):
            yield from _findings(position, (region,), colour, *found)


def shared(position: Position) -> Iterator[Finding]:
    """Find lines that run through several regions, and count them against the added numbers."""
    for colour in Colour:
        for group in _groups(position, colour):
            regions, numbers = zip(*group, strict=True)
            if found := packings(position, sum(regions), sum(numbers), colour):
                yield from _findings(position, regions, colour, *found)


def across_rows(position: Position) -> Iterator[Finding]:
    """Find regions that use up the half that some balanced rows have of one colour."""
    constraints, marks, unknown = position.constraints, position.marks, position.open
    rows = [row for row, _ in constraints.rows]
    bands = (
        sum(rows[top : top + n])
        for n in range(1, _MOST_ROWS + 1)
        for top in range(len(rows) + 1 - n)
    )
    for band, colour in product((band for band in bands if band & unknown), Colour):
        own, regions = marks.of(colour), []
        left = band.bit_count() // 2 - (band & own).bit_count()
        for region, number in constraints.sums:
            if region & band & unknown:
                wanted = number if colour is Colour.SHADED else region.bit_count() - number
                if (need := wanted - (region & (own | unknown & ~band)).bit_count()) > 0:
                    regions.append(region)
                    left -= need
        if left <= 0 < len(regions) <= _MOST_ROWS:
            inside = sum(regions)
            cited = marks.only(band & own & ~inside | inside & ~band & marks.of(colour.other))
            found = BLANK.paint(band & unknown & ~inside, colour.other)
            found = BLANK if left else found.paint(inside & unknown & ~band, colour)
            if left or found.known:
                yield *found, partial(Band, cited, band, tuple(regions), colour)


def packings(
    position: Position, cells: Cells, number: int, colour: Colour
) -> tuple[int, Sequence[Packing]] | None:
    """Return how many cells of a colour are left to place in `cells`, and lines that need all."""
    constraints, shaded, opposite, _, _, _ = position
    unknown = cells & ~(shaded | opposite)
    size, left = unknown.bit_count(), number - (cells & shaded).bit_count()
    if not 0 < left < size:
        return None
    if colour is Colour.WHITE:
        left, opposite = size - left, shaded
    # `line_starts` is written out, as nearly every call ends in the next few lines.
    step, room = constraints.grid.stride, unknown | opposite
    across, down = room & room >> 1, room & room >> step
    across &= across >> 2
    down &= down >> 2 * step
    if across.bit_count() + down.bit_count() < left:
        return None
    found = _packed(step, across, down, unknown, left)
    return (left, found) if found else None


def with_lines(
    position: Position, unknown: Cells, left: int, needs: tuple[Cells, ...]
) -> Sequence[Packing]:
    """Return sets of these needs and of lines that use up the shaded cells that are `left`."""
    step, room = position.constraints.grid.stride, unknown | position.white
    return _packed(step, line_starts(room, 1), line_starts(room, step), unknown, left, needs)


def count(position: Position, regions: Sequence[Cells], colour: Colour, parts: Packing) -> Overfill:
    """Return the reason that a packing gives."""
    marks, covered = position.marks, 0
    for part in parts:
        covered |= part
    return Overfill(
        marks.only(covered | sum(regions) & marks.of(colour)), tuple(regions), colour, parts
    )


def one_each(position: Position) -> Iterator[Finding]:
    """Find blocks with one shaded cell in each row and column, so that none lies in the middle."""
    grid, unknown = position.constraints.grid, position.open
    for region, number in position.constraints.sums:
        if number < 3 or region & position.shaded:
            continue
        room = region | position.white
        rows, columns = (_side_by_side(room, region & unknown, step) for step in (1, grid.stride))
        if len(rows) == len(columns) == number:
            boxed = 0
            for row in rows:
                for column in columns:
                    cell = row & column & unknown
                    if not grid.rim(cell) & ~(row | column | position.white):
                        boxed |= cell
            if boxed:
                cited = position.cite(white=(sum(rows) | sum(columns)) & ~region | grid.rim(boxed))
                yield 0, boxed, partial(OneEach, cited, region, rows, columns)


def _side_by_side(room: Cells, unknown: Cells, step: int) -> Packing:
    """Return lines in one direction, of which no two overlap."""
    found, taken = [], 0
    for start in each(line_starts(room, step)):
        if (line := line_at(start, step)) & unknown and not line & taken:
            found.append(line)
            taken |= line
    return tuple(found)


def _findings(
    position: Position,
    regions: Sequence[Cells],
    colour: Colour,
    left: int,
    found: Sequence[Packing],
) -> Iterator[Finding]:
    for parts in found:
        spare = sum(regions) & position.open if len(parts) == left else 0
        for part in parts:
            spare &= ~part
        if spare or len(parts) > left:
            why = partial(count, position, regions, colour, parts)
            yield (0, spare, why) if colour is Colour.SHADED else (spare, 0, why)


@lru_cache(maxsize=8)
def _halos(grid: Grid, sums: tuple[Sum, ...]) -> list[tuple[Cells, int, Cells]]:
    return [
        (cells, number, in_line_with(grid, cells))
        for cells, number in sums
        if 0 < number < cells.bit_count()
    ]


def _groups(position: Position, colour: Colour) -> list[tuple[Sum, ...]]:
    """Return, smallest first, sets of regions that lines tie and that have few cells to give."""
    constraints, marks, unknown = position.constraints, position.marks, position.open
    live = [(cells, number) for cells, number in constraints.sums if cells & unknown]
    numbered = unknown & constraints.summed
    room = numbered | marks.of(colour.other)
    needs = [
        line_at(start, step) & unknown
        for step in (1, constraints.grid.stride)
        for start in each(line_starts(room, step))
    ]
    # A cell is worth at most its share, in twelfths, of the shortest line that it serves.
    short = [0] * 5
    for need in needs:
        short[need.bit_count()] |= need
    two, three, four = short[2], short[2] | short[3], short[2] | short[3] | short[4]
    surplus = {}
    for cells, number in live:
        wanted = number if colour is Colour.SHADED else cells.bit_count() - number
        worth = 3 * (cells & four).bit_count() + (cells & three).bit_count()
        worth += 2 * (cells & two).bit_count()
        surplus[cells, number] = worth - 12 * (wanted - (cells & marks.of(colour)).bit_count())
    tied = {frozenset(one for one in live if one[0] & need) for need in set(needs)}
    tied = {group for group in tied if len(group) > 1}
    tied |= {a | b for a, b in combinations(tied, 2) if a & b and len(a | b) <= _MOST_REGIONS}
    likely = (tuple(sorted(g)) for g in tied if sum(surplus[one] for one in g) >= 0)
    return sorted(likely, key=lambda group: (len(group), group))


@lru_cache(maxsize=1 << 15)
def _packed(
    step: int, across: Cells, down: Cells, unknown: Cells, left: int, others: Packing = ()
) -> tuple[Packing, ...]:
    """Return one set of too many lines, or sets of just enough, each sparing some further cell.

    The lines begin at the cells `across` and `down`. The `others` count as lines too.
    """
    needy = []
    for starts, shape in ((across, line_at(0, 1)), (down, line_at(0, step))):
        while starts:
            starts ^= (start := starts & -starts)
            if (line := shape * start) & unknown:
                needy.append(line)
    needy += others
    if _ceiling(sorted([line & unknown for line in needy])) < left:
        return ()
    lines: dict[Cells, Cells] = {}
    for line in sorted(needy, key=lambda line: (line & unknown).bit_count()):
        need = line & unknown
        for smaller in lines:
            if smaller & need == smaller:
                break
        else:
            lines[need] = line
    found: list[Packing] = []
    spared, nodes = 0, _NODES

    def extend(chosen: Packing, rest: list[Cells]) -> bool:
        nonlocal spared, nodes
        if len(chosen) > left:
            found[:] = [chosen]
            return True
        if len(chosen) == left and ((spare := unknown & ~sum(chosen) & ~spared) or len(found) < 2):
            spared |= spare
            found.append(chosen)
        while rest and nodes > 0 and len(chosen) + _ceiling(rest) >= left:
            nodes -= 1
            need, *rest = rest
            if extend((*chosen, need), [other for other in rest if not other & need]):
                return True
        return False

    extend((), sorted(lines))
    return tuple(tuple(lines[need] for need in chosen) for chosen in found)


def _ceiling(needs: list[Cells]) -> int:
    """Return a bound on how many of these sorted sets are disjoint: so few cells meet them all."""
    pins = 0
    for need in needs:
        if not need & pins:
            pins |= 1 << need.bit_length() - 1
    return pins.bit_count()
