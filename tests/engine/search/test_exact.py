"""The search against answers that are known in other ways."""

import random
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aqre import formats
from aqre.engine import search
from aqre.engine.budget import Budget
from aqre.engine.grid import Grid, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.search import Count, Search, Status, count, formula, solve
from aqre.engine.search.formula import Formula
from aqre.engine.search.sat import denial
from aqre_tools.levels.verify import reference_solutions
from boards import marks_of, published, puzzle_of, random_puzzle


def empty(width, height, number=None):
    return puzzle_of("/".join(["a" * width] * height), a=number)


def brute_force(puzzle):
    return {Marks.from_rows(puzzle.grid, rows) for rows in reference_solutions(puzzle, None)}


def count_by_bitmask(side):
    lines = [sum(1 << r * side + c for c in range(4)) for r in range(side) if side == 4]
    lines += [sum(1 << r * side + c for r in range(4)) for c in range(side) if side == 4]
    total = 0
    for mask in range(1 << side * side):
        if all(0 != mask & line != line for line in lines):
            cells = {divmod(i, side) for i in range(side * side) if mask >> i & 1}
            front = [cells.pop()] if cells else []
            for r, c in front:
                near = cells & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
                cells -= near
                front += near
            total += not cells
    return total


@pytest.mark.parametrize(("side", "expected"), [(2, 14), (3, 219), (4, 798)])
def test_empty_boards_count_the_same_three_ways(side, expected):
    assert count_by_bitmask(side) == expected
    assert len(brute_force(empty(side, side))) == expected
    assert count(empty(side, side), 1000) == Count(expected, True)


@pytest.mark.parametrize(
    ("limit", "expected"), [(0, (0, False)), (13, (13, False)), (14, (14, True))]
)
def test_a_count_is_complete_only_if_nothing_lies_past_its_limit(limit, expected):
    assert count(empty(2, 2), limit) == expected


def test_a_board_with_no_shading_is_a_solution():
    assert solve(empty(3, 3, 0)).solutions == (Marks(0, Grid(3, 3).all),)


def test_one_shaded_cell_may_stand_alone_where_no_line_needs_another():
    assert count(empty(7, 1, 1), 10) == (1, True)
    assert count(empty(3, 3, 1), 10) == (9, True)


def test_a_line_of_ten_has_no_solution():
    assert solve(empty(9, 1)).status is Status.UNIQUE
    assert solve(empty(1, 10)).status is Status.NONE


def test_marks_that_break_a_rule_have_no_completion():
    puzzle = puzzle_of("aaaa/bbbb")
    for picture in ("####/????", "#.#?/?.??"):
        marks = marks_of(puzzle, picture)
        assert solve(puzzle, marks).status is Status.NONE
        assert Search(puzzle).complete(marks) is None


def agrees_with_brute_force(rng, width, height):
    puzzle = random_puzzle(rng, width, height)
    if rng.random() < 0.3:
        puzzle = empty(width, height, rng.randint(0, width * height))
    everything = brute_force(puzzle)
    assert count(puzzle, 10**6) == (len(everything), True)
    search = Search(puzzle)
    for share in (0, 0.1, 0.3, 0.1):
        marks = BLANK
        for cell in each(puzzle.grid.all):
            if rng.random() < share:
                marks = marks.plus(rng.choice([Marks(1 << cell, 0), Marks(0, 1 << cell)]))
        fitting = {solution for solution in everything if marks.within(solution)}
        verdict = solve(puzzle, marks)
        assert verdict.status == ("none", "unique", "multiple")[min(len(fitting), 2)]
        assert len(fitting & set(verdict.solutions)) == min(len(fitting), 2)
        assert search.complete(marks) in (fitting or {None})
        shared = reduce(lambda a, b: Marks(a[0] & b[0], a[1] & b[1]), fitting or [marks])
        assert search.forced(marks) == shared


SEEDS = st.integers(0, 2**32).map(random.Random)


@given(SEEDS, st.integers(1, 5), st.integers(1, 4))
def test_every_answer_agrees_with_brute_force(rng, width, height):
    agrees_with_brute_force(rng, width, height)


@given(SEEDS, st.integers(1, 4), st.integers(1, 5))
def test_the_aids_for_hard_boards_change_no_answer(rng, width, height):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(formula, "TOTALS_AFTER", 0)
        patch.setattr(formula, "RUNS_AFTER", 1)
        patch.setattr(formula, "TOTALS_FROM", 1)
        patch.setattr(formula, "ARROWS_AFTER", 1)
        patch.setattr(search, "WALK_FROM", 2)
        patch.setattr(search, "FIRST_TURN", 1)
        agrees_with_brute_force(rng, width, height)


def test_published_puzzles_have_only_their_listed_solution():
    for record in published():
        puzzle = formats.read(record["url"]).puzzle
        solution = Marks.from_rows(puzzle.grid, record["solution"])
        assert solve(puzzle) == (Status.UNIQUE, (solution,)), record["id"]


@pytest.mark.parametrize("seed", range(60))
def test_a_strong_formula_has_just_the_solutions_of_its_puzzle(seed):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, rng.randint(2, 5), rng.randint(2, 4))
    formula, found = Formula(puzzle.constraints, BLANK, strong=True), []
    while isinstance(answer := formula.attempt((), Budget(), 10**6), Marks):
        found.append(answer.rows(puzzle.grid))
        formula.solver.add(denial(answer))
    assert sorted(found) == sorted(reference_solutions(puzzle, None))


def test_a_few_large_regions_with_too_little_shading_are_refuted():
    puzzle = formats.read("aqre/10/10/458a8ag50d0a0m0404c022810070o00fsg085-1124385/").puzzle
    assert solve(puzzle).status is Status.NONE
