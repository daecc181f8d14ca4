import ast
import random
from itertools import product
from pathlib import Path

import pytest

from aqre.engine.marks import Marks
from aqre_tools import reference
from aqre_tools.reference import TooHard, is_legal, solutions
from boards import random_puzzle


def blank(side):
    return [[0] * side] * side


@pytest.mark.parametrize("side, count", [(1, 2), (2, 14), (3, 219), (4, 798)])
def test_the_blank_boards(side, count):
    found = solutions(blank(side), {})
    assert len(found) == len({tuple(rows) for rows in found}) == count


@pytest.mark.parametrize(
    "picture, legal",
    [
        ("##../###./.#..", True),
        ("##../###./##..", False),  # the count
        ("##../####/.#..", False),  # four shaded
        ("##../###./...#", False),  # joined only at a corner
        ("##../###./.#.?", False),
        ("##../###.", False),
    ],
)
def test_the_validator(picture, legal):
    labels = [[0, 0, 1, 1], [0, 0, 1, 1], [2, 2, 2, 2]]
    assert is_legal(labels, {0: 4, 2: 1}, picture.split("/")) is legal


def test_pruning_loses_nothing_and_the_engine_judges_alike():
    rng = random.Random(3)
    for width, height in [(5, 2), (2, 5), (3, 3), (4, 2), (1, 9)] * 3:
        puzzle = random_puzzle(rng, width, height)
        grid, index = puzzle.grid, puzzle.region_index
        labels = [[index[grid.cell(r, c)] for c in range(width)] for r in range(height)]
        numbers = {i: r.number for i, r in enumerate(puzzle.regions) if r.number is not None}
        every = list(product(map("".join, product("#.", repeat=width)), repeat=height))
        legal = [list(rows) for rows in every if is_legal(labels, numbers, rows)]
        assert sorted(solutions(labels, numbers)) == legal
        assert [
            list(r) for r in every if puzzle.constraints.is_solved(Marks.from_rows(grid, r))
        ] == legal


def test_the_limits():
    assert len(solutions(blank(4), {}, limit=5)) == 5
    with pytest.raises(TooHard):
        solutions(blank(4), {}, max_guesses=100)


def test_it_imports_nothing_of_the_game():
    nodes = list(ast.walk(ast.parse(Path(reference.__file__).read_text(encoding="utf-8"))))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [a.name for node in nodes if isinstance(node, ast.Import) for a in node.names]
    assert set(modules) == {"collections", "collections.abc", "itertools", "typing"}
