import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aqre.content.catalog import campaign
from aqre.engine import tutor
from aqre.engine.families import Family
from aqre.engine.ladder import Grade, climb
from aqre.engine.marks import BLANK
from aqre.engine.orientation import upright
from aqre.engine.rating import Difficulty, deduce, rate
from aqre.engine.search import Search, Status, solve
from aqre.engine.techniques.table import SEARCH
from aqre.engine.walkthrough import steps
from boards import marks_of, orientations, puzzle_of, random_puzzle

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


def test_the_rating_counts_the_very_steps_of_the_walkthrough():
    for puzzle in (orientations(level)[number % 8] for number, level in enumerate(LEVELS)):
        taken, rating = list(steps(puzzle)), rate(puzzle)
        assert rating.techniques == Counter(step.technique for step in taken if not step.note)
        assert rating.load == max(step.whole_load for step in taken)


def test_the_rating_rises_through_the_campaign_and_each_weight_shows_in_it():
    numbers = [rate(puzzle).number for puzzle in LEVELS]
    assert all(later > earlier for earlier, later in zip(numbers, numbers[4:], strict=False))
    assert " ".join(map(str, numbers)) == (
        "1.0 2.0 2.4 3.77 3.79 3.76 4.29 4.73 4.8 4.92 "
        "4.92 5.32 5.93 5.97 6.38 6.58 6.46 6.75 6.74 7.55"
    )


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
        assert sum(step.marks.known for step in progress.steps) == progress.marks.known
        assert not progress.is_broken
        before = progress.marks
    assert before.within(Search(puzzle).forced())
    assert deduce(puzzle, Family.NUMBERS).marks == climb(puzzle.constraints, BLANK, Grade.QUOTA)
    assert deduce(puzzle, Family.LINES).marks == climb(puzzle.constraints, BLANK, Grade.QUAD)
    assert deduce(puzzle, Family.JOINING).marks == climb(puzzle.constraints, BLANK, Grade.BRIDGE)


def test_below_the_what_ifs_the_search_is_never_asked(monkeypatch):
    monkeypatch.delattr(Search, "__init__")
    assert deduce(LEVELS[12], Family.BARRIERS).marks.known == LEVELS[12].grid.all
    assert deduce(LEVELS[19], Family.BARRIERS).marks.known != LEVELS[19].grid.all


def test_deducing_goes_on_from_given_marks_and_notices_wrong_ones():
    puzzle = puzzle_of("aab/ccb", a=1, c=2)
    progress = deduce(puzzle, Difficulty.GENTLE, marks_of(puzzle, "#??/???"))
    assert progress.marks.rows(puzzle.grid) == ["#.?", "##?"]
    assert deduce(puzzle, Difficulty.GENTLE, marks_of(puzzle, "##?/???")).is_broken
