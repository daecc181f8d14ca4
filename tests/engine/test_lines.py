"""The shifts of `lines` against lines of four that are listed cell by cell."""

import doctest
import random

import pytest

from aqre.engine import budget, lines
from aqre.engine.grid import Grid, each


@pytest.mark.parametrize("module", [lines, budget])
def test_the_examples_run(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def union(sets):
    return sum({1 << cell for cells in sets for cell in each(cells)})


@pytest.mark.parametrize("seed", range(60))
def test_the_shifts_agree_with_a_plain_list(seed):
    rng = random.Random(seed)
    grid = Grid(rng.randint(1, 8), rng.randint(1, 8))
    rows, columns = range(grid.height), range(grid.width)
    every = [grid.block(r, c, 1, 4) for r in rows for c in columns[:-3]]
    every += [grid.block(r, c, 4, 1) for r in rows[:-3] for c in columns]
    cells = sum(1 << cell for cell in each(grid.all) if rng.random() < 0.6)

    def completing(own):
        return union(
            1 << cell for line in every for cell in each(line) if not line & ~own & ~(1 << cell)
        )

    inside = [line for line in every if not line & ~cells]
    assert list(lines.lines_in(grid, cells)) == inside
    assert lines.holds_line(grid, cells) == bool(inside)
    assert union(lines.runs(grid, cells)) == union(inside)
    assert lines.fourths(grid, cells) == completing(cells)
    white = grid.all ^ cells
    assert lines.fours_and_flips(grid, cells) == (
        union(line for line in every if line & cells in (0, line)),
        completing(cells) & white | completing(white) & cells,
    )
