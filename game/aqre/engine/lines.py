"""A line of four is four cells side by side in a row or a column. None may be of one colour.

Everything here works on whole sets of cells at once, by shifting them. A `step` is the distance
from one cell of a line to the next: 1 across, and the grid's stride down. The gutter that follows
each row keeps a line from running on into the next row.

The examples draw a set as its rows, with `#` for a member:

>>> grid = Grid(5, 2)
>>> def cells(picture):
...     return sum(1 << i for i, symbol in enumerate(picture) if symbol == "#")
>>> def show(*sets):
...     for one in sets:
...         drawn = grid.flags(one).replace("0", ".").replace("1", "#")
...         print(f"{drawn[:5]}/{drawn[6:11]}")

>>> show(line_at(1, step=1))
.####/.....
>>> show(line_starts(cells("#####/###.#"), step=1))
##.../.....
>>> show(*lines_in(grid, cells("#####/###.#")))
####./.....
.####/.....
>>> holds_line(grid, cells(".####/.....")), holds_line(grid, cells("...##/##..."))
(True, False)
>>> show(*runs(grid, cells("#####/###.#")))
#####/.....
>>> show(fourths(grid, cells(".###./#.##.")))
#...#/.#...
>>> show(in_line_with(grid, cells("#..../.....")))
####./#....
>>> show(*fours_and_flips(grid, cells("####./#.##.")))
####./.....
....#/.#...
"""

from collections.abc import Iterator
from functools import lru_cache

from aqre.engine.grid import Cell, Cells, Grid, each


def line_at(start: Cell, step: int) -> Cells:
    """Return the line of four that begins at a cell. The caller knows that it fits on the board."""
    pair = 1 | 1 << step
    return (pair | pair << 2 * step) << start


def line_starts(cells: Cells, step: int) -> Cells:
    """Return the first cell of each line of four, in one direction, that lies wholly in a set."""
    pairs = cells & cells >> step
    return pairs & pairs >> 2 * step


def lines_in(grid: Grid, cells: Cells) -> Iterator[Cells]:
    """Yield the lines of four that lie wholly in a set: those across, then those down."""
    for step in (1, grid.stride):
        if starts := line_starts(cells, step):
            line = line_at(0, step)
            for start in each(starts):
                yield line << start


def holds_line(grid: Grid, cells: Cells) -> bool:
    """Say whether any line of four lies wholly in a set."""
    # The search asks this of every fence, so `line_starts` is written out.
    across, down = cells & cells >> 1, cells & cells >> grid.stride
    return bool(across & across >> 2 or down & down >> 2 * grid.stride)


def runs(grid: Grid, cells: Cells) -> Iterator[Cells]:
    """Yield each whole run of four or more of these cells: those across, then those down."""
    for step in (1, grid.stride):
        for start in each(line_starts(cells, step) & ~(cells << step)):
            run, bit = 0, 1 << start
            while bit & cells:
                run |= bit
                bit <<= step
            yield run


def fourths(grid: Grid, cells: Cells) -> Cells:
    """Return the cells that make a line of four with three of these, at an end or in a gap."""
    # The hottest function of the engine, so both directions are written out.
    step = grid.stride
    left, right, up, down = cells << 1, cells >> 1, cells << step, cells >> step
    across = left & cells << 2 & (cells << 3 | right) | right & cells >> 2 & (cells >> 3 | left)
    from_above = up & up << step & (up << 2 * step | down)
    from_below = down & down >> step & (down >> 2 * step | up)
    return (across | from_above | from_below) & grid.all


def in_line_with(grid: Grid, cells: Cells) -> Cells:
    """Return a set with every cell up to three places from it, in a row or a column."""
    across = down = cells
    for _ in range(3):
        across |= (across << 1 | across >> 1) & grid.all
        down |= (down << grid.stride | down >> grid.stride) & grid.all
    return across | down


def fours_and_flips(grid: Grid, shaded: Cells) -> tuple[Cells, Cells]:
    """Return a full board's cells in four of a colour, and those that would be once flipped.

    It weighs both colours at once, by asking only whether each cell is like the next.
    """
    now = then = 0
    for step in (1, grid.stride):
        pairs = grid.all & grid.all >> step
        unlike = (shaded ^ shaded >> step) & pairs
        like = pairs ^ unlike
        three, odd_middle = like & like >> step, unlike & unlike >> step
        starts = three & like >> 2 * step
        starts |= starts << step
        now |= starts | starts << 2 * step
        then |= unlike & three >> step | (three & unlike >> 2 * step) << 3 * step
        then |= (odd_middle & like >> 2 * step) << step | (like & odd_middle >> step) << 2 * step
    return now, then


@lru_cache(maxsize=8)
def lanes(grid: Grid) -> tuple[Cells, ...]:
    """Return each stretch of a row, and then of a column, that no hole breaks."""
    rows = (grid.block(row, 0, 1, grid.width) for row in range(grid.height))
    columns = (grid.block(0, column, grid.height, 1) for column in range(grid.width))
    return tuple(lane for whole in (*rows, *columns) for lane in grid.groups(whole & grid.all))
