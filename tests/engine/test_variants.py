"""The extra rules and holes: what they mean, and the engine against the reference solver."""

import itertools
import pickle
import random

import pytest

from aqre import api
from aqre.engine import grading, search
from aqre.engine.budget import Budget
from aqre.engine.grid import PuzzleError, each
from aqre.engine.ladder import LADDER, climb
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.orientation import upright
from aqre.engine.search import formula
from aqre.engine.search.formula import Formula
from aqre_tools import reference
from aqre_tools.levels.verify import reference_solutions
from boards import MIXES, marks_of, orientations, published, puzzle_of, random_variant

EVERY_MIX = pytest.mark.parametrize("mix", MIXES, ids=lambda mix: "+".join(mix) or "holes")
WALLED = api.read("aqre/b/3/1/80")


def samples(mix, count, sizes=((2, 2), (4, 1), (4, 3), (4, 4), (6, 3), (2, 7))):
    rng = random.Random(f"{mix}")
    return [
        random_variant(rng, *rng.choice(sizes), mix, rng.choice((0 if mix else 0.1, 0.2)))
        for _ in range(count)
    ]


def answers(puzzle):
    return {marks_of(puzzle, "/".join(rows)) for rows in reference_solutions(puzzle, None)}


@pytest.mark.parametrize(
    ("puzzle", "marks", "broken"),
    [
        (puzzle_of("aab", "borders"), "?##", [("borders", [(1, 2), (1, 3)])]),
        (puzzle_of("aab", "borders"), "?..", [("borders", [(1, 2), (1, 3)])]),
        (puzzle_of("aab", "borders"), "##.", []),
        (WALLED, "?..", [("borders", [(1, 2), (1, 3)])]),
        (puzzle_of("a*b", "borders"), ".*.", []),
        (puzzle_of("aab", "paint"), "#.?", [("paint", [(1, 1), (1, 2)])]),
        (puzzle_of("aab", "paint"), "##.", []),
        (puzzle_of("aaa/bbb", "symmetry"), "#?./???", [("symmetry", [(1, 1), (1, 3)])]),
        (puzzle_of("aa/ab", "symmetry"), "#?/??", [("symmetry", [(1, 1)])]),
        (puzzle_of("aa/ab", "symmetry"), ".#/##", []),
        (puzzle_of("ab/ab", "balance"), "##/??", [("balance", [(1, 1), (1, 2)])]),
        (puzzle_of("ab/ab", "balance"), "#./#.", []),
        (puzzle_of("aa*bb"), "..*..", []),
        (puzzle_of("aa*bb"), "?#*#?", [("connectivity", [(1, 2), (1, 4)])]),
    ],
)
def test_what_each_rule_forbids(puzzle, marks, broken):
    assert api.check(puzzle, marks).conflicts == broken


def test_a_lone_cell_can_be_the_whole_answer():
    cross = puzzle_of("*a**/aaaa/*a**/*a**", a=1)
    assert api.solve(cross) == ("unique", ["*.**", ".#..", "*.**", "*.**"])


@pytest.mark.parametrize(("picture", "row"), [("aaa/aaa", "row 1 has 3"), ("aa/a*", "row 2 has 1")])
def test_balance_refuses_an_odd_row(picture, row):
    with pytest.raises(PuzzleError, match=row):
        puzzle_of(picture, "balance")


def test_a_variant_is_another_puzzle_and_keeps_that_through_a_pickle():
    plain = puzzle_of("aabb/aabb")
    every = [plain.with_variants(mix) for mix in MIXES]
    every += [puzzle_of("aab*/aabb"), puzzle_of("aabb/aab*"), WALLED, api.read("aqre/b/3/1/g0")]
    assert len({puzzle.fingerprint for puzzle in every}) == len(set(every)) == len(every)
    assert pickle.loads(pickle.dumps(every)) == every


@EVERY_MIX
def test_the_search_finds_just_what_the_reference_solver_does(mix):
    solved = 0
    for puzzle in samples(mix, 25):
        right = answers(puzzle)
        assert set(search.Search(puzzle).solutions(Budget())) == right, api.write(puzzle, "toml")
        assert all(map(puzzle.constraints.is_solved, right))
        status = ("none", "unique", "multiple")[min(len(right), 2)]
        assert grading.grade(puzzle).status == status
        solved += bool(right)
    assert solved


@EVERY_MIX
def test_the_reference_solver_finds_every_shading_that_its_validator_accepts(mix):
    for puzzle in samples(mix, 4, ((4, 2), (2, 4))):
        grid = puzzle.grid
        shadings = map(sum, itertools.product(*((0, 1 << cell) for cell in each(grid.all))))
        boards = [Marks(shaded, grid.all ^ shaded) for shaded in shadings]
        assert set(filter(puzzle.constraints.is_solved, boards)) == answers(puzzle)
        assert not reference.is_legal(puzzle.layout, {}, BLANK.rows(grid))


@EVERY_MIX
def test_the_clauses_for_hard_boards_lose_no_solution(mix, monkeypatch):
    """A strong formula has arrows, totals and the limit on runs from the start."""
    monkeypatch.setattr(formula, "TOTALS_FROM", 2)
    for puzzle in samples(mix, 12, ((4, 4), (6, 3), (4, 5), (10, 2), (2, 9))):
        strong, found = Formula(puzzle.constraints, BLANK, strong=True), set()
        while isinstance(answer := strong.attempt((), Budget(), 10**6), Marks):
            found.add(answer)
            strong.rule_out(answer)
        assert found == answers(puzzle), api.write(puzzle, "toml")


@pytest.mark.parametrize("seed", range(12))
def test_the_leanest_shading_of_a_holed_board_is_within_the_limit_on_runs(seed):
    grid = random_variant(random.Random(seed), 5, 4, (), 0.15).grid
    legal = answers(api.Puzzle.on_ground(grid, {}))
    least = min((marks.shaded.bit_count() for marks in legal), default=0)
    lean = api.Puzzle.from_regions(grid, []).constraints.with_regions((grid.all, least))
    found = Formula(lean, BLANK, strong=True).attempt((), Budget(), 10**6)
    assert found in legal if legal else found is formula.Unsolved.IMPOSSIBLE


@EVERY_MIX
def test_the_rules_are_followed_soundly_and_to_the_end(mix):
    for puzzle in samples(mix, 6):
        constraints, right = puzzle.constraints, answers(puzzle)
        start = constraints.propagate(0, 0)
        for level in LADDER:
            marks = climb(constraints, BLANK, level)
            assert all(marks is not None and marks.within(answer) for answer in right)
        for cell, colour in itertools.product(each(puzzle.grid.all), Colour) if start else ():
            if Marks(*start).at(cell) is None:
                marks = Marks(*start).paint(1 << cell, colour)
                after = constraints.propagate(*marks, 1 << cell)
                assert all(after and Marks(*after).within(s) for s in right if marks.within(s))
                assert after is None or constraints.propagate(*after) == after
                assert after is None or not constraints.check(Marks(*after))


@EVERY_MIX
def test_a_turned_board_is_the_same_puzzle(mix):
    for puzzle in samples(mix, 4):
        turned = orientations(puzzle)
        assert len({upright(one) for one in turned}) == 1
        assert {search.count(one, 500).count for one in turned} == {min(500, len(answers(puzzle)))}


def test_the_published_variants_have_their_one_solution():
    for record in published("variants.jsonl"):
        puzzle = api.read(record["level"])
        assert api.solve(puzzle) == ("unique", record["solution"]), record["id"]
        assert reference_solutions(puzzle, 2) == [record["solution"]], record["id"]
