"""A variant is an extra rule. It adds pairs, blocks, rows or white cells to `Constraints`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from aqre.engine.grid import Cells, Grid, each, refusal
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import Constraints, Pairs, Sum, Variant

ALSO_CALLED = {"spiral": Variant.SYMMETRY, "binario": Variant.BALANCE}


def variants_named(names: Iterable[str]) -> tuple[Variant, ...]:
    """Return the named variants, each once, in the order of `Variant`. Raises `PuzzleError`."""
    wanted = [ALSO_CALLED.get(word := name.strip().lower(), word) for name in names]
    for name in wanted:
        if name not in list(Variant):
            raise refusal(
                "unknown variant {name}: choose from {choices}",
                name=repr(name[:40]),
                choices=", ".join(Variant),
            )
    return tuple(variant for variant in Variant if variant in wanted)


def with_variant(
    constraints: Constraints, variant: Variant, regions: Sequence[Cells], borders: Iterable[Cells]
) -> Constraints:
    """Return the constraints with a variant's rule added.

    The `borders` are the cells with one on their right, and those with one below.
    """
    grid = constraints.grid
    match variant:
        case Variant.BALANCE:
            return constraints._replace(rows=halves(grid))
        case Variant.BORDERS:
            firsts = dict(zip((1, grid.stride), borders, strict=True))
        case Variant.PAINT:
            return constraints._replace(blocks=tuple(r for r in regions if r.bit_count() > 1))
        case Variant.SYMMETRY:
            firsts, alone = {}, 0
            for region in regions:
                corners = opposite_corners(grid, region)
                for cell in each(region):
                    if not region >> (twin := corners - cell) & 1:
                        alone |= 1 << cell
                    elif twin > cell:
                        firsts[twin - cell] = firsts.get(twin - cell, 0) | 1 << cell
            constraints = constraints._replace(white=alone)
    pairs = (Pairs(cells, offset, variant) for offset, cells in firsts.items() if cells)
    return constraints._replace(pairs=(*constraints.pairs, *pairs))


def halves(grid: Grid) -> tuple[Sum, ...]:
    """Return each row, with half its size. Raise `PuzzleError` if a row's size is odd."""
    rows = [grid.block(row, 0, 1, grid.width) & grid.all for row in range(grid.height)]
    for number, row in enumerate(rows, 1):
        if row.bit_count() % 2:
            raise refusal(
                "balance needs an even number of cells in each row, but row {number} has {count}",
                number=number,
                count=row.bit_count(),
            )
    return tuple((row, row.bit_count() // 2) for row in rows if row)


def opposite_corners(grid: Grid, region: Cells) -> int:
    """Return the sum of two corners of a region's bounding box: less a cell, it is the twin."""
    rows, columns = zip(*map(grid.place, each(region)), strict=True)
    return grid.cell(min(rows) + max(rows), min(columns) + max(columns))


def ties(constraints: Constraints) -> tuple[Marks, ...]:
    """Return the sets of cells that pairs and blocks tie, each with its first cell shaded.

    Those are its colours in a solution, or else the opposite ones are. A set that can have no
    colours at all is left out: a mark anywhere in it soon breaks a rule.
    """
    return _ties(constraints.pairs, constraints.blocks)


@lru_cache(maxsize=32)
def _ties(pairs: tuple[Pairs, ...], blocks: tuple[Cells, ...]) -> tuple[Marks, ...]:
    rest, found = sum(blocks), []
    for firsts, offset, _ in pairs:
        rest |= firsts | firsts << offset
    while rest:
        tie, grown = BLANK, Marks(rest & -rest, 0)
        while grown != tie:
            tie = grown
            whole = Marks(*(sum(block for block in blocks if block & cells) for cells in tie))
            grown = tie.plus(whole, *(Marks(*one.forced(*tie)) for one in pairs))
        rest &= ~tie.known
        if not tie.shaded & tie.white:
            found.append(tie)
    return tuple(found)
