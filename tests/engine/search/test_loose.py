"""Boards with few numbers, where budgets and the walk matter."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aqre.engine import search
from aqre.engine.grid import Grid, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.search import DEFAULT, OutOfBudget, Search, Status, count, sat, solve
from aqre.engine.search.formula import Formula
from aqre.engine.search.sat import SLICE, Solver
from aqre.engine.search.walk import Stride, Walk, weave
from boards import random_puzzle

SIDES = (2, 3, 4, 5, 6, 7, 18, 25, 40, 61, 62, 63, 64)


def one_region(width, height, number=None):
    grid = Grid(width, height)
    return Puzzle(grid, (Region(grid.all, number),))


def assert_several(puzzle, marks=BLANK, budget=DEFAULT // 5):
    status, (one, other) = solve(puzzle, marks, budget=budget)
    assert status is Status.MULTIPLE
    assert one != other
    assert all(
        puzzle.constraints.is_solved(found) and marks.within(found) for found in (one, other)
    )


@pytest.mark.parametrize("width", SIDES)
def test_empty_boards_take_next_to_no_budget(width):
    for height in SIDES:
        assert_several(one_region(width, height), budget=2000)


@pytest.mark.parametrize(
    ("side", "number"), [(10, 43), (10, 50), (10, 76), (20, 200), (40, 1100), (64, 2400)]
)
@pytest.mark.parametrize("has_minicard", {False, sat.HAS_MINICARD})
def test_one_large_numbered_region(side, number, has_minicard, monkeypatch):
    monkeypatch.setattr(sat, "HAS_MINICARD", has_minicard)
    assert_several(one_region(side, side, number))


@pytest.mark.parametrize(("side", "number"), [(8, 24), (10, 40), (10, 77), (12, 109)])
def test_too_little_or_too_much_shading_is_refuted(side, number):
    assert solve(one_region(side, side, number), budget=DEFAULT // 5).status is Status.NONE


def scattered(side):
    grid = Grid(side, side)
    corners = range(3, side - 6, 12)
    blocks = [Region(grid.block(r, c, 3, 4), 4 + (r + c) % 5) for r in corners for c in corners]
    return Puzzle.from_regions(grid, [*blocks, Region(grid.all - sum(b.cells for b in blocks))])


def test_the_largest_board_with_a_few_numbers():
    assert_several(scattered(64))


def test_the_largest_board_with_many_marks():
    puzzle, rng = one_region(64, 64), random.Random(1)
    shaded = Search(one_region(64, 64, 2400)).complete().shaded
    shown = sum(1 << cell for cell in each(puzzle.grid.all) if rng.random() < 0.2)
    assert_several(puzzle, Marks(shown & shaded, shown & ~shaded))


def test_a_zero_in_open_space_forces_only_its_surroundings():
    grid = Grid(15, 15)
    zero = grid.block(6, 6, 3, 3)
    puzzle = Puzzle.from_regions(grid, [Region(zero, 0), Region(grid.all ^ zero)])
    search = Search(puzzle)
    forced = search.forced()
    assert Marks(grid.rim(zero), grid.block(5, 5, 5, 5) ^ grid.rim(zero)).within(forced)
    for cell in each(grid.block(3, 3, 9, 9)):
        options = [Marks(1 << cell, 0), Marks(0, 1 << cell)]
        possible = [marks for marks in options if search.complete(marks)]
        assert (len(possible) == 1) == bool(forced.known >> cell & 1)


def test_a_spent_budget_gives_unknown_and_never_a_guess():
    puzzle = one_region(10, 10, 40)
    assert solve(puzzle, budget=500) == (Status.UNKNOWN, ())
    assert count(puzzle, 5, budget=500) == (0, False)
    search = Search(puzzle)
    for question in (search.complete, search.forced):
        with pytest.raises(OutOfBudget):
            question(budget=500)
    assert search.complete() is None


def test_a_search_can_be_cancelled_at_any_pulse_and_asked_again():
    puzzle = one_region(9, 9, 38)
    search = Search(puzzle)
    for allowed in range(12):
        pulses = iter(range(allowed))
        with pytest.raises(StopIteration):
            search.forced(pulse=pulses.__next__)
    assert puzzle.constraints.is_solved(search.complete())


def test_results_repeat():
    assert solve(one_region(14, 14, 95)) == solve(one_region(14, 14, 95))


@given(st.integers(0, 9999), st.integers(1, 9), st.integers(1, 9))
def test_the_walk_stays_joined_and_knows_a_solution_when_it_meets_one(seed, width, height):
    puzzle = random_puzzle(random.Random(seed), width, height)
    grid = puzzle.grid
    for shaded, trouble in Walk(puzzle.constraints, BLANK, weave(grid)).cool(60):
        assert len(list(grid.groups(shaded))) == 1
        assert puzzle.constraints.is_solved(Marks(shaded, grid.all ^ shaded)) == (not trouble)


@pytest.mark.parametrize("puzzle", [one_region(12, 9), one_region(12, 12, 85), scattered(24)])
def test_a_drift_goes_from_solution_to_solution(puzzle):
    grid, start = puzzle.grid, Search(puzzle).complete()
    kept = start.paint(~grid.block(0, 0, 2, 5), None)
    walk = Walk(puzzle.constraints, kept, start.shaded)
    met = {Marks(shaded := walk.drift(), grid.all ^ shaded) for _ in range(200)}
    assert len(met) > 20
    assert all(puzzle.constraints.is_solved(found) and kept.within(found) for found in met)


def test_a_walk_that_calls_a_broken_board_solved_is_not_believed(monkeypatch):
    puzzle, lies = one_region(10, 10, 77), []

    def lie(_walk, _heat):
        lies.append(Stride(weave(puzzle.grid), trouble=0))
        return lies[-1]

    monkeypatch.setattr(Walk, "_stride", lie)
    monkeypatch.setattr(search, "FIRST_TURN", 1)
    assert solve(puzzle) == (Status.NONE, ())
    assert lies


@pytest.mark.parametrize("lie", ["breaks a rule", "ignores the marks"])
def test_a_drift_that_lies_does_not_hide_a_forced_mark(monkeypatch, lie):
    puzzle = one_region(9, 9)
    grid = puzzle.grid
    marks = Marks(grid.block(4, 3, 1, 3), 0)
    honest = Search(puzzle).forced(marks)
    other = Search(puzzle).complete(Marks(honest.white, 0)).shaded
    monkeypatch.setattr(Walk, "drift", lambda _: grid.all if lie == "breaks a rule" else other)
    assert honest.white
    assert Search(puzzle).forced(marks) == honest


def test_counting_a_vast_board_tells_the_solver_of_few_solutions(monkeypatch):
    """Each would be a clause of 4,096 literals."""
    told, rule_out = [], Formula.rule_out
    monkeypatch.setattr(Formula, "rule_out", lambda *args: told.append(rule_out(*args)))
    grid = Grid(64, 64)
    assert count(Puzzle.on_ground(grid, {}), 300) == (300, False)
    assert len(told) < 5


def pigeonholes(holes, strong):
    solver = Solver(holes * (holes + 1), strong=strong)
    for first in range(1, holes * holes + 2, holes):
        solver.add(list(range(first, first + holes)))
    for hole in range(1, holes + 1):
        solver.at_most(list(range(hole, hole + holes * holes + 1, holes)), 1)
    return solver


@pytest.mark.parametrize("strong", [False, True])
def test_a_solver_keeps_its_budget_and_does_the_same_whatever_the_heap_held(strong):
    runs = set()
    for filling in (0x11, 0x7F, 0xFF):
        litter = [bytes([filling]) * 2**power for power in range(10, 21) for _ in range(8)]
        litter.clear()
        solver = pigeonholes(10, strong)
        assert solver.run([])[0] is None
        assert solver.conflicts < 3 * SLICE
        runs.add(tuple(solver.run([]) for _ in range(12)))
    assert len(runs) == 1
