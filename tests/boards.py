"""Small pictures of boards, random puzzles, and the published puzzles if they are at hand."""

import itertools
import json
from functools import cache
from pathlib import Path

import pytest

from aqre.engine.grid import Grid, each
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle, Region

PUBLISHED = Path(__file__).resolve().parents[2] / "shared" / "puzzles" / "real.jsonl"


def puzzle_of(picture, **clues):
    """`puzzle_of("aab/ccb", a=1)`: one letter a cell, `/` or spaces between rows."""
    rows = picture.replace("/", " ").split()
    grid = Grid(len(rows[0]), len(rows))
    areas = {}
    for r, row in enumerate(rows):
        for c, label in enumerate(row):
            areas[label] = areas.get(label, 0) | 1 << grid.cell(r, c)
    return Puzzle.from_regions(grid, [Region(cells, clues.get(k)) for k, cells in areas.items()])


def marks_of(puzzle, picture):
    return Marks.from_rows(puzzle.grid, picture.replace("/", " ").split())


def random_puzzle(rng, width, height):
    """Random borders and numbers: it may have no solution, one or many."""
    grid = Grid(width, height)

    def some(share):
        return sum(1 << cell for cell in each(grid.all) if rng.random() < share)

    rooms = Borders(some(0.6), some(0.6)).rooms(grid)
    shaded = some(0.55)
    return Puzzle.from_regions(
        grid,
        [Region(r, (r & shaded).bit_count() if rng.random() < 0.6 else None) for r in rooms],
    )


@cache
def legal_shadings(grid):
    empty = Puzzle.from_regions(grid, [Region(grid.all)])
    choices = itertools.product(*((0, 1 << cell) for cell in each(grid.all)))
    boards = (Marks(shaded, grid.all ^ shaded) for shaded in map(sum, choices))
    return [board for board in boards if empty.constraints.is_solved(board)]


def published():
    """The published puzzles' records. Skips the calling test where they are absent."""
    if not PUBLISHED.exists():
        pytest.skip("the published puzzles belong to their setters and are not in this checkout")
    return [json.loads(line) for line in PUBLISHED.read_text(encoding="utf-8").splitlines()]
