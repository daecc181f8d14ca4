"""The eight ways to turn and mirror a puzzle, and the one of them that stands for all."""

from collections.abc import Iterator
from typing import TypeAlias

from aqre.engine.grid import Grid
from aqre.engine.puzzle import Puzzle, Region

_Rows: TypeAlias = list[tuple[int, ...]]
"""For each cell, the place of its region in `Puzzle.regions`."""


def orientations(puzzle: Puzzle) -> list[Puzzle]:
    """The regions and numbers under each turn and mirror, the first as they are."""
    return [_built(puzzle, rows) for rows in _layouts(puzzle)]


def upright(puzzle: Puzzle) -> Puzzle:
    """The same one of its orientations, whichever of them is given."""
    numbers = [-1 if region.number is None else region.number for region in puzzle.regions]

    def description(rows: _Rows) -> tuple[int, list[int], list[int]]:
        met: dict[int, int] = {}
        layout = [met.setdefault(region, len(met)) for row in rows for region in row]
        return len(rows), layout, [numbers[region] for region in met]

    return _built(puzzle, min(_layouts(puzzle), key=description))


def _layouts(puzzle: Puzzle) -> Iterator[_Rows]:
    grid, index = puzzle.grid, puzzle.region_index
    starts = range(0, grid.height * grid.stride, grid.stride)
    rows = [tuple(index[cell] for cell in range(start, start + grid.width)) for start in starts]
    for _ in range(4):
        yield rows
        yield rows[::-1]
        rows = list(zip(*rows[::-1], strict=True))


def _built(puzzle: Puzzle, rows: _Rows) -> Puzzle:
    grid = Grid(len(rows[0]), len(rows))
    cells: dict[int, int] = {}
    for row, regions in enumerate(rows):
        for cell, region in enumerate(regions, grid.cell(row, 0)):
            cells[region] = cells.get(region, 0) | 1 << cell
    return Puzzle(grid, tuple(Region(cells[i], puzzle.regions[i].number) for i in cells))
