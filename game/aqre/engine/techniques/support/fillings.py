"""Listing the few ways to fill a patch, and what they agree on.

All the ways to meet the numbers are the rows of a table, and each cell's column is one int. A
line of four then strikes out every row that it forbids in a single operation.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple, TypeAlias

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, each
from aqre.engine.lines import lines_in
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.support.geometry import nearby
from aqre.engine.techniques.support.position import Patch, Position, Survey
from aqre.engine.techniques.support.routes import any_anchor, parts, sealed

_MOST_CASES = 6
"""More fillings than this are not a picture that a player can take in."""
_MOST_ROWS = 500
"""A patch with more ways to meet its numbers is not tried, however few would be left."""
_MOST_TRACED = 12
"""How many fillings, once lines of four have struck out the rest, are traced for sealed groups."""


_Shape: TypeAlias = tuple[tuple[int, int], ...]
"""For each region: how many cells are unknown, and how many of them are to be shaded."""


@dataclass(frozen=True, eq=False, slots=True)
class _Columns:
    """Sets of rows of the table, which depend only on the marks inside the patch."""

    cells: Cells
    everything: int
    shaded: tuple[tuple[Cells, int], ...]
    """Each unknown cell, and the rows that shade it."""
    lines: tuple[tuple[tuple[Cells, int], ...], ...]
    """For shaded, then white: the marked or outside cells of each line of four that leaves the
    patch, and the rows that give the rest of the line that colour."""
    lawful: int
    """The rows that make no four inside the patch."""
    reach: Cells
    """The cells of the patch and of those lines."""
    frame: Cells
    """The cells that may help a filling to seal shading in."""


class _Fillings(NamedTuple):
    cases: tuple[Marks, ...]
    cited: Cells
    is_pruned: bool


def compare_cases(name: str, position: Position, patch: Patch) -> Sequence[Deduction]:
    """What every filling agrees on, in the patch or beside it. With none, its count breaks."""
    survey, (shaded, white) = position.survey, position.marks
    columns = _columns(survey, patch, shaded & patch.cells, white & patch.cells)
    if columns is None:
        return ()
    fillings = _without_fours(columns, shaded & columns.reach, white & columns.reach)
    if fillings is None:
        return ()
    frame = columns.frame
    # One shaded cell stands for all that lie further off, so distant marks reuse the answer.
    far = shaded & ~frame
    far = far & ~position.supposed or far
    found = _compare(name, survey, patch, fillings, shaded & frame | far & -far, white & frame)
    return (found,) if found else ()


def _shape(quotas: tuple[tuple[Cells, int], ...], shaded: Cells, white: Cells) -> _Shape:
    """Empty if quota has a word to say first, or there are too many ways to try."""
    shape = tuple(
        ((cells & ~shaded & ~white).bit_count(), number - (cells & shaded).bit_count())
        for cells, number in quotas
    )
    if all(0 < k < n for n, k in shape) and prod(comb(n, k) for n, k in shape) <= _MOST_ROWS:
        return shape
    return ()


@lru_cache(maxsize=16384)
def _compare(
    name: str, survey: Survey, patch: Patch, fillings: _Fillings, *near: Cells
) -> Deduction | None:
    marks = Marks(*near)
    cases, sealing = [], []
    shaded = white = survey.grid.all
    for case in fillings.cases:
        if len(parts(survey.grid, marks.white | case.white)) > 1 and _seals(
            survey, marks.plus(case)
        ):
            sealing.append(case)
            continue
        cases.append(case)
        shaded &= case.shaded
        white &= case.white
        if len(cases) > _MOST_CASES or not shaded | white:
            return None
    cited, regions = fillings.cited, list(patch.regions)
    lines: list[Cells] = []
    for case in sealing:
        seal = next(sealed(name, Position.of(survey, marks.plus(case)), any_anchor))
        cited |= seal.cells & marks.known
        regions += seal.regions
        lines += seal.lines
    agreed = Marks(shaded, white) if cases else BLANK
    struck = {Rule.RUN: fillings.is_pruned, Rule.CONNECTIVITY: bool(sealing)}
    return Deduction(
        name,
        agreed,
        cells=cited,
        regions=tuple(dict.fromkeys(regions)),
        lines=tuple(dict.fromkeys(lines)),
        cases=tuple(cases),
        struck_by=tuple(rule for rule, used in struck.items() if used),
        area=patch.cells | agreed.known,
        broken=None if cases else Conflict(Rule.COUNT, patch.cells),
    )


def _seals(survey: Survey, marks: Marks) -> bool:
    """Whether white cells part some shading, placed or owed, from the rest."""
    areas = parts(survey.grid, marks.white)
    position = Position.of(survey, marks)
    return sum(bool(area & marks.shaded or any_anchor(position, area)) for area in areas) > 1


@lru_cache(maxsize=16384)
def _without_fours(columns: _Columns, shaded: Cells, white: Cells) -> _Fillings | None:
    """The fillings that make no four, each with the cells beside it that stop its threes."""
    known = shaded | white
    unknown = columns.cells & ~known
    alive = columns.lawful
    cited = columns.cells & known
    caps: tuple[dict[Cells, int], ...] = ({}, {})
    for colour, alike in enumerate((shaded, white)):
        others, opposite = ~alike, known ^ alike
        for line, rows in columns.lines[colour]:
            if line & opposite:
                continue
            if not (gap := line & others):
                alive &= ~rows
            elif gap & gap - 1:
                continue
            else:
                caps[1 - colour][gap] = caps[1 - colour].get(gap, 0) | rows
                alive &= ~(rows & caps[colour].get(gap, 0))
            cited |= line & alike
    if alive.bit_count() > _MOST_TRACED:
        return None
    cases, shading = [], (*columns.shaded, *caps[0].items())
    for row in each(alive):
        to_shade = _cells_of(row, shading)
        cases.append(Marks(to_shade, unknown & ~to_shade | _cells_of(row, caps[1].items())))
    return _Fillings(tuple(cases), cited, alive != columns.everything)


def _cells_of(row: int, columns: Iterable[tuple[Cells, int]]) -> Cells:
    cells, bit = 0, 1 << row
    for cell, rows in columns:
        if rows & bit:
            cells |= cell
    return cells


@lru_cache(maxsize=8192)
def _columns(survey: Survey, patch: Patch, shaded: Cells, white: Cells) -> _Columns | None:
    if not (shape := _shape(patch.quotas, shaded, white)):
        return None
    grid, unknown, reach = survey.grid, patch.cells & ~shaded & ~white, patch.cells
    height, table = _table(shape)
    everything = (1 << height) - 1
    cells = [1 << cell for region, _ in patch.quotas for cell in each(region & unknown)]
    shading = tuple(zip(cells, table, strict=True))
    lines, lawful = [], everything
    for flip, opposite in ((0, white), (everything, shaded)):
        found = []
        for line in lines_in(grid, patch.halo & ~opposite):
            if line & unknown:
                rows = everything
                for cell, column in shading:
                    if cell & line:
                        rows &= column ^ flip
                if not line & ~patch.cells:
                    lawful &= ~rows
                elif rows:
                    found.append((line & ~unknown, rows))
                    reach |= line
        lines.append(tuple(found))
    return _Columns(
        patch.cells, everything, shading, tuple(lines), lawful, reach, nearby(grid, patch.cells)
    )


@lru_cache(maxsize=4096)
def _table(shape: _Shape) -> tuple[int, tuple[int, ...]]:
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


def fillings_of(position: Position, patch: Patch) -> _Fillings | None:
    """The fillings of a patch that make no four, if they are few."""
    shaded, white = position.marks
    columns = _columns(position.survey, patch, shaded & patch.cells, white & patch.cells)
    if columns is None:
        return None
    return _without_fours(columns, shaded & columns.reach, white & columns.reach)
