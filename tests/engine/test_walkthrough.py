import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aqre import formats, wording
from aqre.content.catalog import campaign
from aqre.engine import tutor
from aqre.engine.deduction import AIM, Kind
from aqre.engine.ladder import Grade, climb
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Search
from aqre.engine.walkthrough import RULE_SETS, steps
from boards import published, puzzle_of, random_puzzle
from replay import replay, replay_all


def walk(puzzle, rules="everything"):
    """The marks at the end, and the steps, each explanation replayed on the way."""
    taken = list(steps(puzzle, rules))
    return replay_all(puzzle, taken), taken


def solvable(seed):
    rng = random.Random(seed)
    while (
        Search(puzzle := random_puzzle(rng, rng.randint(3, 6), rng.randint(3, 5))).complete(BLANK)
        is None
    ):
        pass
    return puzzle


def small_published():
    records = [record for record in published() if record["width"] * record["height"] <= 36]
    return [(formats.read(record["url"]).puzzle, record["solution"]) for record in records]


@given(st.integers(0, 2**32))
def test_a_ladder_rule_set_stalls_where_the_ladder_does(seed):
    puzzle = solvable(seed)
    for rules in RULE_SETS[:-1]:
        assert walk(puzzle, rules)[0] == climb(puzzle.constraints, BLANK, Grade(rules))


def test_probe_stalls_where_the_ladder_does_on_published_puzzles():
    for puzzle, _ in small_published():
        assert walk(puzzle, "probe")[0] == climb(puzzle.constraints, BLANK, Grade.PROBE)


def test_a_probe_too_long_to_show_is_a_search_step(monkeypatch):
    monkeypatch.setattr(tutor, "LONG", 0)
    puzzle = puzzle_of("aaaaa/bbbbb", a=1)
    marks, taken = walk(puzzle, "probe")
    assert marks == climb(puzzle.constraints, BLANK, Grade.PROBE) != BLANK
    assert (taken[0].technique, taken[0].kind, taken[0].chain) == ("probe", Kind.SEARCH, 0)


def test_published_puzzles_are_solved_by_hints_that_are_short_as_a_whole():
    loads, words, frames, searches = [], [], [], 0
    for puzzle, solution in ((formats.read(r["url"]).puzzle, r["solution"]) for r in published()):
        marks, taken = walk(puzzle)
        assert marks == Marks.from_rows(puzzle.grid, solution)
        board, said = BLANK, []
        for step in (step for step in taken if step.marks.known):
            told = wording.lines(wording.with_groundwork(puzzle, board, step, drawn=False))
            said.append(len(" ".join(told).split()) if step.reason else 9999)
            frames.append(len(wording.with_groundwork(puzzle, board, step)))
            board, searches = board.plus(step.marks), searches + (step.reason is None)
        loads.append(max(step.whole_load for step in taken))
        words.append(max(said))
    assert sum(load <= AIM for load in loads) >= 65
    assert sum(load <= 24 for load in loads) >= 71
    assert sum(count <= 250 for count in words) >= 68
    assert sum(count <= 8 for count in frames) >= 0.99 * len(frames)
    assert max(frames) <= 20 and searches <= 7


def test_no_campaign_level_needs_a_search_step():
    levels = campaign()
    assert levels
    for entry in levels:
        marks, taken = walk(entry.puzzle)
        assert marks.known == entry.puzzle.grid.all
        assert all(step.kind is not Kind.SEARCH for step in taken)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_puzzle_with_no_solution_has_no_steps(rules):
    assert list(steps(puzzle_of("abc", a=1, b=0, c=1), rules)) == []


def test_with_several_solutions_it_stops_when_nothing_more_is_forced():
    puzzle = puzzle_of("aab/ccb", a=2)
    assert walk(puzzle)[0].rows(puzzle.grid) == ["##?", "???"]


def test_an_unknown_rule_set_is_refused():
    with pytest.raises(ValueError, match="choose from quota"):
        next(steps(puzzle_of("a"), "guess"))


@given(st.integers(0, 2**32))
def test_a_step_follows_from_what_it_says_that_it_uses(seed):
    puzzle, board = solvable(seed), BLANK
    for step in steps(puzzle):
        if step.reason and step.marks.known:
            marks, regions, _ = step.uses
            bare = Puzzle.on_ground(puzzle.grid, {r: n for r, n in puzzle.quotas if r in regions})
            replay(bare, board.only(marks), step)
        board = board.plus(step.marks)
