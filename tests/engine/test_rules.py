import itertools
import random

import pytest

from aqre.engine.budget import Budget
from aqre.engine.grid import Grid, PuzzleError, each
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rules import Constraints, Pairs, Rule
from aqre.engine.search.formula import Formula
from aqre.engine.search.sat import denial
from boards import legal_shadings, marks_of, puzzle_of, random_puzzle

ROOMS = puzzle_of("aabb/aabb/cccc", a=4, c=1)


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("????/????/????", []),
        (".???/????/????", [("count", "##??/##??/????")]),
        ("????/????/#?#?", [("count", "????/????/####")]),
        ("####/????/????", [("run", "####/????/????")]),
        ("??##/##??/????", []),
        ("??.#/#??./????", [("connectivity", "???#/#???/????")]),
        ("????/????/....", [("count", "????/????/####"), ("run", "????/????/####")]),
    ],
)
def test_check_names_the_rule_and_its_cells(picture, expected):
    found = ROOMS.constraints.check(marks_of(ROOMS, picture))
    assert [(c.rule, "/".join(Marks(c.cells).rows(ROOMS.grid))) for c in found] == expected


def test_a_long_run_is_one_conflict():
    column = puzzle_of("a/a/a/a/a/a")
    assert [
        c.cells.bit_count() for c in column.constraints.check(marks_of(column, "#/#/#/#/#/?"))
    ] == [5]


def test_solved_needs_every_cell_marked():
    assert ROOMS.constraints.is_solved(marks_of(ROOMS, "##../###./.#.."))
    assert not ROOMS.constraints.is_solved(marks_of(ROOMS, "##.?/###./.#.."))


def test_corners_do_not_join_and_no_shading_is_legal():
    square = puzzle_of("aa/aa")
    assert not square.constraints.is_solved(marks_of(square, "#./.#"))
    assert square.constraints.is_solved(marks_of(square, "../.."))


def test_a_border_that_divides_nothing_is_kept_but_is_the_same_puzzle_to_progress():
    right, below = ROOMS.borders
    walled = Puzzle.from_borders(ROOMS.grid, Borders(right | 1, below), {0: 4, 10: 1})
    assert (walled.regions, walled.walls) == (ROOMS.regions, Borders(1, 0))
    assert walled.fingerprint == ROOMS.fingerprint


@pytest.mark.parametrize("size", [(0, 3), (65, 1), (4, -1)])
def test_sizes_past_the_limit_are_refused(size):
    with pytest.raises(PuzzleError, match="64×64"):
        Grid(*size)


def with_extras(rng, constraints):
    """Random pairs, and a sum over a row, which overlaps the regions."""
    grid, pairs = constraints.grid, []
    for _ in range(rng.randrange(3)):
        offset = rng.choice((1, 2, grid.stride, grid.stride + 1))
        firsts = grid.all & grid.all >> offset & rng.getrandbits(20) & rng.getrandbits(20)
        pairs.append(Pairs(firsts, offset, rng.random() < 0.5))
    row = [(grid.block(rng.randrange(grid.height), 0, 1, grid.width), rng.randrange(1, 4))]
    return Constraints(grid, (*constraints.sums[:2], *row[: rng.randrange(2)]), tuple(pairs))


@pytest.mark.parametrize(
    ("alike", "before", "after"),
    [
        (True, "#??/???", "###/???"),
        (True, "??./???", ".../???"),
        (False, "?.?/???", "#.#/###"),
        (False, "?#?/???", ".#./???"),
        (True, "#?./???", None),
        (False, "#?./???", None),
    ],
)
def test_pairs_pass_a_colour_along_in_both_directions(alike, before, after):
    board = puzzle_of("aaa/aaa")
    constraints = Constraints(board.grid, pairs=(Pairs(0b11, 1, alike),))
    assert constraints.propagate(*marks_of(board, before)) == (after and marks_of(board, after))


@pytest.mark.parametrize(("alike", "broken"), [(True, [0b110]), (False, [0b011])])
def test_check_names_a_broken_pair(alike, broken):
    board = puzzle_of("aaa")
    constraints = Constraints(board.grid, pairs=(Pairs(0b11, 1, alike),))
    for picture in ("##.", "..#"):
        assert constraints.check(marks_of(board, picture)) == [(Rule.PAIR, c) for c in broken]


@pytest.mark.parametrize("seed", range(60))
def test_pairs_and_overlapping_sums_are_followed_to_the_end_and_searched_exactly(seed):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, 4, 3)
    grid, constraints = puzzle.grid, with_extras(rng, puzzle.constraints)
    solutions = {
        board
        for board in legal_shadings(grid)
        if all((cells & board.shaded).bit_count() == n for cells, n in constraints.sums)
        and all(
            (board.at(cell) == board.at(cell + offset)) == alike
            for firsts, offset, alike in constraints.pairs
            for cell in each(firsts)
        )
    }
    assert set(filter(constraints.is_solved, legal_shadings(grid))) == solutions
    for cell, colour in itertools.product(each(grid.all), Colour):
        marks = Marks().paint(1 << cell, colour)
        after = constraints.propagate(*marks)
        assert all(after and Marks(*after).within(s) for s in solutions if marks.within(s))
        if after:
            assert constraints.propagate(*after) == after
            assert not constraints.check(Marks(*after))
    formula, found = Formula(constraints, Marks()), set()
    while isinstance(answer := formula.attempt((), Budget(), 10**6), Marks):
        found.add(answer)
        formula.solver.add(denial(answer))
    assert found == solutions
