"""Listing the few ways to fill a patch, and what they agree on.

All the ways to meet the numbers are the rows of a table, and each cell's column is one int. A
line of four then strikes out every row that it forbids in a single operation.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.routes import any_anchor, parts, sealed, shaded_anchor
from aqre.engine.techniques.view import Board, Patch, View, around, windows_in

MOST_CASES = 6
"""More fillings than this are not a picture that a player can take in."""
_MOST_ROWS = 500
"""A patch with more ways to meet its numbers is not tried, however few would be left."""
_MOST_TRACED = 12
"""How many fillings, once lines of four have struck out the rest, are traced for sealed groups."""


class _Fillings(NamedTuple):
    cases: tuple[Marks, ...]
    cited: Cells
    is_pruned: bool


def compare_cases(name: str, view: View, patch: Patch) -> Iterator[Deduction]:
    """What every filling agrees on, in the patch or beside it. With none, its count breaks."""
    shaded, white = view.marks
    shape = tuple(
        ((cells & view.unknown).bit_count(), number - (cells & shaded).bit_count())
        for cells, number in patch.quotas
    )
    if all(0 < k < n for n, k in shape) and prod(comb(n, k) for n, k in shape) <= _MOST_ROWS:
        frame = _frame(view.board.grid, patch)
        # One shaded cell stands for all that lie further off, so distant marks reuse the answer.
        if far := shaded_anchor(view, ~frame):
            frame |= far.cells
        if found := _compare(name, view.board, patch, shape, Marks(shaded & frame, white & frame)):
            yield found


@lru_cache(maxsize=1024)
def _frame(grid: Grid, patch: Patch) -> Cells:
    """The cells whose marks count as nearby."""
    return patch.halo | around(grid, around(grid, patch.cells))


@lru_cache(maxsize=32768)
def _compare(
    name: str, board: Board, patch: Patch, shape: tuple[tuple[int, int], ...], marks: Marks
) -> Deduction | None:
    grid = board.grid
    fillings = _without_fours(
        grid, patch, shape, marks.shaded & patch.halo, marks.white & patch.halo
    )
    if fillings is None:
        return None
    cases, cited, regions = [], fillings.cited, patch.regions
    windows: tuple[Cells, ...] = ()
    for case in fillings.cases:
        seal = None
        if len(parts(grid, marks.white | case.white)) > 1:
            filled = View.of(board, marks.plus(case))
            seal = next((found for found in sealed(name, filled, any_anchor) if found.broken), None)
        if seal:
            cited |= seal.cells & marks.known
            regions += seal.regions
            windows += seal.windows
        else:
            cases.append(case)
    shaded = white = grid.all if cases else 0
    for case in cases:
        shaded &= case.shaded
        white &= case.white
    if cases and (len(cases) > MOST_CASES or not shaded | white):
        return None
    struck = {Rule.RUN: fillings.is_pruned, Rule.CONNECTIVITY: len(cases) < len(fillings.cases)}
    return Deduction(
        name,
        Marks(shaded, white) if cases else BLANK,
        cells=cited,
        regions=tuple(dict.fromkeys(regions)),
        windows=tuple(dict.fromkeys(windows)),
        cases=tuple(cases),
        struck_by=tuple(rule for rule, used in struck.items() if used),
        area=patch.cells | shaded | white,
        broken=None if cases else Conflict(Rule.COUNT, patch.cells),
    )


@lru_cache(maxsize=16384)
def _without_fours(
    grid: Grid, patch: Patch, shape: tuple[tuple[int, int], ...], shaded: Cells, white: Cells
) -> _Fillings | None:
    """The fillings that make no four, each with the cells beside it that stop its threes."""
    known = shaded | white
    unknown = patch.cells & ~known
    rows, table = _table(shape)
    cells = [cell for region, _ in patch.quotas for cell in each(region & unknown)]
    alive = everything = (1 << rows) - 1
    shaded_in = dict(zip(cells, table, strict=True))
    white_in = {cell: everything ^ column for cell, column in shaded_in.items()}
    cited = patch.cells & known
    for alike, same, other in ((shaded, shaded_in, white_in), (white, white_in, shaded_in)):
        for window in _windows(grid, patch):
            outside = window & ~alike & ~unknown
            if outside & known or outside & outside - 1 or not window & unknown:
                continue
            three = everything
            for cell in each(window & unknown):
                three &= same[cell]
            if not three:
                continue
            cited |= window & alike
            if outside:
                cap = outside.bit_length() - 1
                other[cap] = other.get(cap, 0) | three
                alive &= ~(three & same.get(cap, 0))
            else:
                alive &= ~three
    if alive.bit_count() > _MOST_TRACED:
        return None
    cases = {row: [0, 0] for row in each(alive)}
    for colour, columns in enumerate((shaded_in, white_in)):
        for cell, column in columns.items():
            for row in each(column & alive):
                cases[row][colour] |= 1 << cell
    return _Fillings(tuple(Marks(*case) for case in cases.values()), cited, alive != everything)


@lru_cache(maxsize=1024)
def _windows(grid: Grid, patch: Patch) -> tuple[Cells, ...]:
    return tuple(window for window in windows_in(grid, patch.halo) if window & patch.cells)


@lru_cache(maxsize=4096)
def _table(shape: tuple[tuple[int, int], ...]) -> tuple[int, tuple[int, ...]]:
    """Every way to shade k of n cells for each (n, k): how many, and the rows that shade each."""
    if not shape:
        return 1, ()
    (n, k), *rest = shape
    if not 0 <= k <= n:
        return 0, (0,) * sum(size for size, _ in shape)
    if n == 0:
        return _table(tuple(rest))
    top, shaded = _table(((n - 1, k - 1), *rest))
    bottom, white = _table(((n - 1, k), *rest))
    return top + bottom, (
        (1 << top) - 1,
        *(a | b << top for a, b in zip(shaded, white, strict=True)),
    )
