import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aqre.engine.grid import Grid, each
from aqre.engine.ladder import LADDER, Grade, climb
from aqre.engine.marks import BLANK, Colour
from aqre.engine.rules import bridge
from boards import legal_shadings, marks_of, puzzle_of, random_puzzle

seeds = st.integers(0, 10**6)


def random_marks(rng, grid, share):
    marks = BLANK
    for cell in each(grid.all):
        if rng.random() < share:
            marks = marks.paint(1 << cell, rng.choice(list(Colour)))
    return marks


def plain_lines(grid):
    rows, columns = range(grid.height), range(grid.width)
    across = [grid.block(r, c, 1, 4) for r in rows for c in columns[:-3]]
    return across + [grid.block(r, c, 4, 1) for r in rows[:-3] for c in columns]


def plain_bridges(grid, marks):
    """Pockets and bridges, by taking out one cell at a time."""
    start, passable = marks.shaded & -marks.shaded, grid.all & ~marks.white
    for cell in each(grid.all & ~marks.known if start else 0):
        if not grid.flood(start, passable) >> cell & 1:
            yield cell, Colour.WHITE
        elif marks.shaded & ~grid.flood(start, passable & ~(1 << cell)):
            yield cell, Colour.SHADED


def plain_deductions(puzzle, marks, level):
    """The four definitions, word for word and one cell at a time."""
    open_cells = puzzle.grid.all & ~marks.known
    for region, number in puzzle.quotas:
        missing = number - (region & marks.shaded).bit_count()
        for cell in each(region & open_cells):
            if missing == 0:
                yield cell, Colour.WHITE
            elif missing == (region & open_cells).bit_count():
                yield cell, Colour.SHADED
    if level is Grade.QUOTA:
        return
    for line, colour in itertools.product(plain_lines(puzzle.grid), Colour):
        if (line & marks.of(colour)).bit_count() == 3:
            yield from ((cell, colour.other) for cell in each(line & open_cells))
    if level is Grade.QUAD:
        return
    yield from plain_bridges(puzzle.grid, marks)
    if level is Grade.BRIDGE:
        return
    for cell, colour in itertools.product(each(open_cells), Colour):
        if plain_propagate(puzzle, marks.paint(1 << cell, colour), Grade.BRIDGE) is None:
            yield cell, colour.other


def plain_propagate(puzzle, marks, level):
    while not puzzle.constraints.check(marks):
        step = next(plain_deductions(puzzle, marks, level), None)
        if step is None:
            return marks
        marks = marks.paint(1 << step[0], step[1])
    return None


@settings(max_examples=250)
@given(seeds, st.integers(1, 6), st.integers(1, 6), st.sampled_from(LADDER))
def test_each_level_stalls_where_its_plain_definition_does(seed, width, height, level):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, width, height)
    marks = random_marks(rng, puzzle.grid, rng.choice([0, 0.05, 0.15]))
    assert climb(puzzle.constraints, marks, level) == plain_propagate(puzzle, marks, level)


@settings(max_examples=300)
@given(seeds, st.integers(1, 10), st.integers(1, 10))
def test_one_bridge_pass_finds_every_pocket_and_bridge(seed, width, height):
    rng, grid = random.Random(seed), Grid(width, height)
    marks = expected = random_marks(rng, grid, 0.7 * rng.random())
    for cell, colour in plain_bridges(grid, marks):
        expected = expected.paint(1 << cell, colour)
    apart = marks.shaded & ~grid.flood(marks.shaded & -marks.shaded, grid.all & ~marks.white)
    assert bridge(grid, *marks) == (None if apart else expected)


@settings(max_examples=200)
@given(seeds, st.sampled_from([(4, 3), (3, 4), (6, 2), (1, 9)]), st.sampled_from(LADDER))
def test_no_level_loses_a_solution(seed, size, level):
    puzzle = random_puzzle(random.Random(seed), *size)
    marks = climb(puzzle.constraints, BLANK, level)
    for board in legal_shadings(puzzle.grid):
        if all((cells & board.shaded).bit_count() == n for cells, n in puzzle.quotas):
            assert marks is not None and marks.within(board)
            assert climb(puzzle.constraints, BLANK, level, solution=board) == marks


@pytest.mark.parametrize(
    ("before", "level", "after"),
    [
        ("##?#?", Grade.QUOTA, "##?#?"),
        ("..?.?", Grade.QUAD, "..#.?"),
        ("??##/#???", Grade.QUAD, "??##/#???"),
        ("#?#/?.?/.?.", Grade.BRIDGE, "###/?.?/..."),
        ("?.?/.??", Grade.BRIDGE, "?.?/.??"),
        ("#???", Grade.PROBE, "#??."),
    ],
)
def test_pictures(before, level, after):
    puzzle = puzzle_of("/".join("a" * len(row) for row in before.split("/")))
    assert climb(puzzle.constraints, marks_of(puzzle, before), level) == marks_of(puzzle, after)


def test_a_full_board_that_breaks_a_higher_rule_is_refused_at_the_lowest_level():
    assert climb(puzzle_of("abc", a=1, b=0, c=1).constraints, BLANK, Grade.QUOTA) is None
