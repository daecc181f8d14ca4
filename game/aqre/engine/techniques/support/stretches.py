"""Where a route of shading can get to, when some short stretches of cells are closed to it.

A stretch is one cell, two neighbours, three cells in a row or round a corner, or a line of four.
A set of stretches is one int with a lane of bits for each shape, so sets are joined with `|`.

The walk remembers only its last three moves and never turns straight back. Every true route is
such a walk, so a cell that no walk reaches is reached by no route.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from aqre.engine.grid import Cells, Grid, each
from aqre.engine.lines import line_at

Stretches: TypeAlias = int

_SHAPES = 11


def _lane(grid: Grid) -> int:
    return grid.stride * grid.height


def _pack(grid: Grid, *lanes: Cells) -> Stretches:
    """The lanes hold: single cells; then, across and down, pairs by their first cells, threes by
    their middles and fours by their second cells; then corners by their middles, with arms that
    point left and up, left and down, right and up, right and down."""
    packed, width = 0, _lane(grid)
    for lane in reversed(lanes):
        packed = packed << width | lane & grid.all
    return packed


@lru_cache(maxsize=16384)
def overfilling(grid: Grid, pool: Cells, most: int) -> Stretches:
    """The stretches that hold more than `most` cells of a pool, and no shorter one that does."""
    down = grid.stride
    left, right, above, below = pool << 1, pool >> 1, pool << down, pool >> down
    if most == 0:
        return pool
    if most > 2:
        return 0
    middle = pool if most == 2 else ~pool
    pairs = (pool & right, pool & below) if most == 1 else (0, 0)
    threes = middle & left & right, middle & above & below
    corners = (middle & side & end for side in (left, right) for end in (above, below))
    return _pack(grid, 0, *pairs, *threes, 0, 0, *corners)


@lru_cache(maxsize=16384)
def completing(grid: Grid, line: Cells, gaps: Cells) -> Stretches:
    """The stretch from the first to the last of a line's gaps, of which there are several."""
    step = 1 if line & line >> 1 else grid.stride
    start = gaps & -gaps
    length = (gaps.bit_length() - start.bit_length()) // step
    lane = 2 * length - (step == 1)
    return (start if length == 1 else start << step) << lane * _lane(grid)


def completing_any(grid: Grid, shaded: Cells, unknown: Cells) -> Stretches:
    """`completing` for every line of four with no white cell and several gaps."""
    pairs, threes, fours = [], [], []
    free = shaded | unknown
    for step in (1, grid.stride):
        before, beyond = shaded << step, shaded >> 2 * step
        ends = before & (before << step | beyond) | beyond & beyond >> step
        pairs.append(unknown & unknown >> step & ends)
        threes.append(unknown << step & free & unknown >> step & (before << step | beyond))
        fours.append(unknown << step & free & free >> step & unknown >> 2 * step)
    return _pack(grid, 0, *pairs, *threes, *fours)


def short(grid: Grid) -> Stretches:
    """All the stretches of one or two cells."""
    return (1 << 3 * _lane(grid)) - 1


def apart(grid: Grid, stretches: Stretches) -> Iterator[tuple[Stretches, Cells]]:
    """Each stretch of a set by itself, with its cells."""
    down = grid.stride
    for bit in each(stretches):
        shape, cell = divmod(bit, _lane(grid))
        step = 1 if shape % 2 else down
        if shape < 3:
            cells = 1 << cell | bool(shape) << cell + step
        elif shape < 5:
            cells = 1 << cell - step | 1 << cell | 1 << cell + step
        elif shape < 7:
            cells = line_at(cell - step, step)
        else:
            cells = 1 << cell | 1 << cell + (-1 if shape < 9 else 1)
            cells |= 1 << cell + (-down if shape % 2 else down)
        yield 1 << bit, cells


@lru_cache(maxsize=4096)
def _open_lanes(width: int, closed: Stretches) -> tuple[Cells, ...]:
    """The stretches that are not closed, by shape. If all the longer ones are open, three lanes."""
    everything, lanes = (1 << width) - 1, ~closed
    shapes = _SHAPES if closed >> 3 * width else 3
    return tuple([lanes >> shift & everything for shift in range(0, shapes * width, width)])


@lru_cache(maxsize=4096)
def reach(grid: Grid, start: Cells, ground: Cells, closed: Stretches, until: Cells = 0) -> Cells:
    """The cells of `ground` that a walk from `start` gets to without covering a closed stretch.

    It may stop short once it has got to any cell of `until`.
    """
    return _walk(grid.stride, start, ground, _open_lanes(_lane(grid), closed), until)


def reach_on_each(
    grid: Grid, start: Cells, grounds: Sequence[Cells], closed: Stretches
) -> list[Cells]:
    """`reach` on several grounds at once, which are stacked with an empty row between them."""
    height = _lane(grid) + grid.stride
    shifts = range(0, height * len(grounds), height)
    copies = stack = 0
    for ground, shift in zip(grounds, shifts, strict=True):
        copies |= 1 << shift
        stack |= ground << shift
    lanes = [lane * copies for lane in _open_lanes(_lane(grid), closed)]
    reached = _walk(grid.stride, start * copies, stack, lanes, 0)
    return [reached >> shift & grid.all for shift in shifts]


def _walk(down: int, start: Cells, ground: Cells, lanes: Sequence[Cells], until: Cells) -> Cells:
    cell, across, along, *longer = lanes
    ground &= cell
    reached = start = start & ground
    across &= ground & ground >> 1
    along &= ground & ground >> down
    if not longer:
        while True:
            grown = reached | (reached & across) << 1 | reached >> 1 & across
            grown |= (grown & along) << down | grown >> down & along
            if grown == reached or grown & until:
                return grown
            reached = grown
    row, column, long_row, long_column, left_up, left_down, right_up, right_down = longer
    # For each direction, the cells from which a second step, and then a third, may go straight on.
    east_2, south_2, west_2, north_2 = (
        row & across,
        column & along,
        row >> 1 & across,
        column >> down & along,
    )
    east_3, south_3 = east_2 & long_row << 1, south_2 & long_column << down
    west_3, north_3 = west_2 & long_row >> 1, north_2 & long_column >> down
    # Each holds the cells that have been entered in one direction.
    east = west = south = north = 0
    turn_east = turn_west = start
    while True:
        east |= (cells := (turn_east & across) << 1)
        cells = (cells & east_2) << 1
        while cells:
            east |= cells
            cells = (cells & east_3) << 1
        west |= (cells := turn_west >> 1 & across)
        cells = cells >> 1 & west_2
        while cells:
            west |= cells
            cells = cells >> 1 & west_3
        south |= (cells := ((start | east & left_down | west & right_down) & along) << down)
        cells = (cells & south_2) << down
        while cells:
            south |= cells
            cells = (cells & south_3) << down
        north |= (cells := (start | east & left_up | west & right_up) >> down & along)
        cells = cells >> down & north_2
        while cells:
            north |= cells
            cells = cells >> down & north_3
        reached = start | east | west | south | north
        before = turn_east, turn_west
        turn_east = start | south & right_up | north & right_down
        turn_west = start | south & left_up | north & left_down
        if reached == ground or reached & until or before == (turn_east, turn_west):
            return reached
