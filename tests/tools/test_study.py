import pytest
from hypothesis import given
from hypothesis import strategies as st

from aqre.engine.generator.dice import Dice, legal_shading
from aqre.engine.grid import Grid
from aqre.engine.ladder import LADDER, Grade
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre_tools.study import counts, rates
from aqre_tools.study.raw_boards import Raw, partition
from aqre_tools.study.solvers import Tally, finishes_without, guess
from aqre_tools.study.tables import Rate, wilson
from boards import puzzle_of

seeds = st.integers(0, 10**6)


@given(seeds, st.integers(1, 8), st.integers(1, 9))
def test_raw_boards_are_a_legal_shading_under_joined_regions(seed, side, largest):
    grid, dice = Grid(side, side), Dice(seed)
    shaded, _ = legal_shading(grid, dice)
    areas = partition(grid, largest, dice)
    puzzle = Puzzle.from_regions(grid, map(Region, areas))
    assert puzzle.constraints.is_solved(Marks(shaded, grid.all ^ shaded))
    assert sorted(areas) == sorted(puzzle.borders.rooms(grid))
    assert max(area.bit_count() for area in areas) <= largest


def test_a_dropped_search_is_drawn_again_and_the_seed_keeps_its_result():
    drawn = [legal_shading(Grid(6, 6), Dice(seed), nodes=14) for seed in range(5)]
    assert any(dropped for _, dropped in drawn)
    assert drawn == [legal_shading(Grid(6, 6), Dice(seed), nodes=14) for seed in range(5)]


@pytest.mark.parametrize("level", LADDER)
def test_guessing_counts_every_shading_or_says_that_it_was_capped(level):
    empty = puzzle_of("aaa/aaa/aaa")
    assert guess(empty, level, 1000).solutions == 219
    assert guess(empty, level, 100) is None


def test_a_rule_set_that_is_taken_out_is_missed_only_where_it_is_needed():
    needs_quad, needs_bridge = puzzle_of("aaab", a=0), puzzle_of("aab", a=1, b=1)
    assert [finishes_without(needs_quad, level) for level in LADDER[:3]] == [False, False, True]
    assert [finishes_without(needs_bridge, level) for level in LADDER[:3]] == [False, True, False]


@given(seeds)
def test_with_nothing_taken_out_the_ablation_is_the_ladder(seed):
    puzzle = Raw(str(seed), 5, 4).puzzle()
    assert finishes_without(puzzle, None) == (Grade.PROBE in rates.finishing_levels(puzzle))


def test_the_cross_check_notices_a_wrong_count(monkeypatch):
    monkeypatch.setattr(counts, "guess", lambda *_: Tally(0, 0))
    assert counts.cross_check(1, 1, 50, 1).faults > 0


def test_score_intervals():
    assert wilson(100 * 81 / 263, 263) == pytest.approx((25.53, 36.62), abs=0.01)
    assert wilson(0, 20) == pytest.approx((0, 16.11), abs=0.01)


def test_only_a_gap_beyond_both_sampling_errors_is_marked():
    assert Rate(100, 1000, 20.0, 300).differs
    assert Rate(300, 1000, 20.0, 300).differs
    assert not Rate(180, 1000, 20.0, 300).differs
    assert not Rate(0, 1000, 0.0, 300).differs
    assert not Rate(1000, 1000, 100.0, 150).differs
