import pickle
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aqre.content import catalog
from aqre.engine.generator import Request, generate
from aqre.engine.rating import Difficulty
from aqre.engine.search import Status, solve
from aqre.session.draft import Draft
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.numbers import numbered, renumbered
from boards import marks_of, puzzle_of, random_puzzle

PUZZLES = st.builds(
    random_puzzle, st.integers(0, 9999).map(random.Random), st.integers(2, 6), st.integers(2, 6)
)


def status_without(puzzle, places):
    return solve(renumbered(puzzle, dict.fromkeys(places))).status


def test_several_solutions_come_with_two_of_them_and_what_all_share():
    puzzle = puzzle_of("aab/ccb", a=2, b=0)
    verdict = answers.verdict(puzzle)
    assert (verdict.status, len(set(verdict.solutions))) == (Status.MULTIPLE, 2)
    assert answers.forced(puzzle) == marks_of(puzzle, "##./??.")


@given(PUZZLES)
def test_a_clash_cannot_hold_and_needs_every_member(puzzle):
    if solve(puzzle).status is Status.NONE:
        clash = answers.clash(puzzle)
        others = set(numbered(puzzle)) - set(clash)
        assert status_without(puzzle, others) is Status.NONE
        assert all(status_without(puzzle, {*others, i}) is not Status.NONE for i in clash)


def test_a_zero_that_holds_a_line_of_four_is_blamed_alone():
    assert answers.clash(puzzle_of("aaaab/cdefg", a=0, b=0, c=1, d=0)) == (0,)


def test_a_board_that_no_numbers_can_mend_blames_none_and_gets_no_proposal():
    puzzle = puzzle_of("abbbbbbbbb", a=1)
    assert answers.clash(puzzle) == ()
    assert answers.proposals(puzzle) == []


def test_a_review_tells_the_grade_the_steps_and_the_spare_numbers():
    puzzle = puzzle_of("abc", a=1, b=1, c=1)
    review = pickle.loads(pickle.dumps(answers.review(puzzle)))
    assert (review.grade, review.spare) == ("quota", (1,))
    assert (review.families, review.hardest[2].technique) == (("numbers",), "quota")


@given(PUZZLES)
def test_every_proposal_is_unique_and_thins_to_the_same_solution(puzzle):
    puzzle = replace(puzzle, title="Bud", author="Ann")
    proposals = answers.proposals(puzzle)
    assert bool(proposals) == (solve(puzzle).status is not Status.UNIQUE)
    assert len({proposal.puzzle for proposal in proposals}) == len(proposals)
    for proposal in proposals:
        verdict, thin = solve(proposal.puzzle), answers.thin(proposal.puzzle)
        assert verdict.status is Status.UNIQUE
        assert solve(thin) == verdict
        assert all(status_without(thin, [i]) is Status.MULTIPLE for i in numbered(thin))
        assert (thin.title, thin.author, thin.borders) == ("Bud", "Ann", proposal.puzzle.borders)
        untouched = {region for region in puzzle.regions if not region.cells & proposal.cells}
        assert untouched <= set(proposal.puzzle.regions)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (puzzle_of("ab", a=1), "Give the region at row 1, column 2 the number"),
        (puzzle_of("abc", a=1, b=0, c=1), "Change the "),
        (puzzle_of("aaaa", a=1), "Split off a piece at row 1, column 1, numbered"),
    ],
)
def test_one_change_is_proposed_where_one_will_do(puzzle, text):
    assert answers.proposals(puzzle)[0].text.startswith(text)


@pytest.mark.parametrize("side", [10, 21])
def test_an_empty_board_can_be_made_unique_and_keeps_its_wall(side):
    draft = Draft.blank(side, side).with_border(0, 1, True)
    proposals = answers.proposals(draft.puzzle())
    assert proposals
    for proposal in proposals:
        assert solve(proposal.puzzle).status is Status.UNIQUE
        assert Draft.of(proposal.puzzle).has_border(0, 1)


def test_only_a_unique_puzzle_is_thinned():
    puzzle = puzzle_of("abcd", a=1, b=1, c=1)
    assert numbered(answers.thin(puzzle)) == [0, 2]
    several = puzzle_of("abc/ddd", a=1, b=1, c=1)
    assert answers.thin(several) == several


@pytest.mark.parametrize("name", ["verdict", "forced", "clash", "review", "proposals", "thin"])
def test_every_answer_can_be_sent_to_a_worker_and_cancelled(name):
    def cancel():
        raise InterruptedError

    answer = pickle.loads(pickle.dumps(getattr(answers, name)))
    with pytest.raises(InterruptedError):
        answer(puzzle_of("aabb/ccdd", a=1, d=1), pulse=cancel)


@pytest.mark.parametrize("name", ["bank/08x08-probe-1", "bank/06x06-bridge-1"])
def test_a_number_taken_from_a_unique_puzzle_is_mended_by_one_number(name):
    puzzle = catalog.find(name).puzzle
    for index in numbered(puzzle):
        loose = renumbered(puzzle, {index: None})
        for proposal in answers.proposals(loose)[:1]:
            assert len(set(proposal.puzzle.regions) - set(loose.regions)) == 1


@pytest.mark.parametrize("aim", [Difficulty.EASY, Difficulty.MEDIUM])
def test_a_proposal_of_the_aimed_difficulty_comes_first(aim):
    puzzle = generate(Request(7, 7, theme="rooms"))
    bare = renumbered(puzzle, dict.fromkeys(numbered(puzzle)))
    assert answers.proposals(bare, aim=aim)[0].difficulty is aim
