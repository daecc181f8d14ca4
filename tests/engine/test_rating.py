import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aqre.content.catalog import campaign
from aqre.engine import tutor
from aqre.engine.grid import each
from aqre.engine.ladder import Grade, climb
from aqre.engine.marks import BLANK
from aqre.engine.orientation import orientations, upright
from aqre.engine.rating import Difficulty, allowed, deduce, rate
from aqre.engine.search import Search, Status, solve
from aqre.engine.techniques.table import SEARCH, TECHNIQUES, TIERS, Tier
from aqre.engine.walkthrough import steps
from boards import marks_of, puzzle_of, random_puzzle

LEVELS = [entry.puzzle for entry in campaign()]
SEEDS = st.integers(0, 2**32)


def board(seed, status):
    rng = random.Random(seed)
    while True:
        puzzle = random_puzzle(rng, rng.randint(3, 5), rng.randint(3, 4))
        if solve(puzzle).status is status:
            return puzzle


def test_a_puzzle_has_eight_orientations_and_one_is_upright():
    turned = orientations(LEVELS[9])
    assert len(set(turned)) == 8
    assert len({upright(puzzle) for puzzle in turned}) == 1
    assert upright(LEVELS[9]) in turned


def test_a_turn_moves_the_numbers_with_their_regions():
    assert puzzle_of("ca/ca/bb", a=1, b=2) in orientations(puzzle_of("aab/ccb", a=1, b=2))


@settings(max_examples=25)
@given(SEEDS)
def test_turns_and_mirrors_keep_the_very_rating(seed):
    first, *others = (rate(puzzle) for puzzle in orientations(board(seed, Status.UNIQUE)))
    assert first is not None
    assert others == [first] * 7


@pytest.mark.parametrize("level", [4, 11, 14, 16])
def test_turns_and_mirrors_keep_the_rating_of_a_level(level):
    assert [rate(puzzle) for puzzle in orientations(LEVELS[level])] == [rate(LEVELS[level])] * 8


@settings(max_examples=25)
@given(SEEDS, st.sampled_from([Status.NONE, Status.MULTIPLE]))
def test_only_a_unique_puzzle_is_rated(seed, status):
    assert rate(board(seed, status)) is None


@pytest.mark.parametrize("level", [0, 2, 4, 7, 10, 12, 16])
def test_a_ceiling_refuses_what_is_beyond_it_and_changes_nothing_else(level):
    puzzle = LEVELS[level]
    rating = rate(puzzle)
    for difficulty in Difficulty:
        fits = rating.number < difficulty.band[1]
        assert rate(puzzle, difficulty) == (rating if fits else None)
    for ceiling in (*Tier, *TECHNIQUES):
        assert rate(puzzle, ceiling) == (rating if rating.hardest in allowed(ceiling) else None)


def test_the_hardest_direct_technique_is_the_one_that_the_walkthrough_needs():
    for puzzle in LEVELS[:12]:
        used = {step.technique for step in steps(puzzle)}
        assert rate(puzzle).hardest == max(used, key=TECHNIQUES.index)


def test_more_ways_forward_make_the_same_steps_easier():
    at_once = rate(puzzle_of("abcd", a=1, b=1, c=1, d=0))
    in_turn = rate(puzzle_of("abcd", a=1, b=1, c=1))
    assert sum(at_once.techniques.values()) == sum(in_turn.techniques.values())
    assert at_once.number < in_turn.number


def test_a_search_step_makes_a_puzzle_expert(monkeypatch):
    monkeypatch.setattr(tutor, "_ALLOWANCE", 0)
    rating = rate(LEVELS[19])
    assert (rating.hardest, rating.difficulty) == (SEARCH, Difficulty.EXPERT)
    assert deduce(LEVELS[19], Difficulty.EXPERT).marks.known != LEVELS[19].grid.all


def test_the_bands_meet_and_each_holds_its_own_start():
    bands = [difficulty.band for difficulty in Difficulty]
    assert [low for low, _ in bands[1:]] == [high for _, high in bands[:-1]]
    assert [Difficulty.of(low) for low, _ in bands] == list(Difficulty)


@settings(max_examples=30)
@given(SEEDS)
def test_a_draft_yields_only_forced_marks_and_more_as_the_ceiling_rises(seed):
    puzzle = board(seed, Status.MULTIPLE)
    before = BLANK
    for difficulty in Difficulty:
        progress = deduce(puzzle, difficulty)
        assert before.within(progress.marks)
        assert sorted(progress.order) == list(each(progress.marks.known))
        assert not progress.is_broken
        before = progress.marks
    assert before.within(Search(puzzle).forced())
    assert deduce(puzzle, Tier.JOINING).marks == climb(puzzle.constraints, BLANK, Grade.BRIDGE)


def test_below_the_what_ifs_the_search_is_never_asked(monkeypatch):
    monkeypatch.delattr(Search, "__init__")
    assert rate(LEVELS[10]).difficulty is not Difficulty.GENTLE
    progress = deduce(LEVELS[19], max(tier for tier in Tier if tier < Tier.WHAT_IF))
    assert all(TIERS[wave.technique] < Tier.WHAT_IF for wave in progress.waves)


def test_deducing_goes_on_from_given_marks_and_notices_wrong_ones():
    puzzle = puzzle_of("aab/ccb", a=1, c=2)
    progress = deduce(puzzle, Difficulty.GENTLE, marks_of(puzzle, "#??/???"))
    assert progress.marks.rows(puzzle.grid) == ["#.?", "##?"]
    assert deduce(puzzle, Difficulty.GENTLE, marks_of(puzzle, "##?/???")).is_broken


def test_an_unknown_ceiling_is_refused():
    with pytest.raises(ValueError, match="'tricky' is not a Difficulty"):
        rate(LEVELS[0], "tricky")
