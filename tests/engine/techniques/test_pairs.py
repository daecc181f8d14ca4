"""What the variants add to the hints: each argument, its words, and its check."""

import random

import pytest

from aqre import api, wording
from aqre.engine import search, walkthrough
from aqre.engine.deduction import Deduction
from aqre.engine.grid import Grid
from aqre.engine.marks import BLANK, Marks
from aqre.engine.techniques.table import TABLE
from aqre.engine.tutor import Tutor
from boards import marks_of, published, puzzle_of
from replay import Rejected, replay, replay_all

CASES = [
    ("twin", puzzle_of("ab", "borders"), "#?", "?.", "Across the border, A (r1c1) is shaded"),
    ("twin", puzzle_of("aab", "paint"), "?.?", ".??", "In this region, A (r1c2) is white"),
    ("twin", puzzle_of("aaa/aaa", "symmetry"), "#??/???", "???/??#", "the twin A (r1c1) is shaded"),
    ("twin", puzzle_of("aa/ab", "symmetry"), "??/??", ".?/??", "(r1c1) out of its region"),
    ("quota", puzzle_of("aaaa", "balance"), ".??.", "?##?", "is white, which is 2. It already has"),
    ("tied-line", puzzle_of("aaab", "paint"), "???#", "...?", "Were A shaded, this line of four"),
    ("tied-line", puzzle_of("aaaa", "symmetry"), ".??.", "?##?", "(r1c1-r1c4) would be all white"),
    ("tied-count", puzzle_of("aaa", "symmetry", a=1), "???", ".?.", "at least 2 would be shaded"),
    ("tied-count", puzzle_of("aaa", "symmetry", a=2), "???", "#?#", "at most 1 could be shaded"),
    (
        "tied-count",
        puzzle_of("aaa/aaa/aaa", "symmetry", a=5),
        "???/???/???",
        "???/?#?/???",
        "0, 2, 4, 6, 8: never 5",
    ),
    (
        "row-count",
        puzzle_of("aaab/accb", "balance", a=3),
        "????/????",
        "???./#???",
        "must put at least 2 there",
    ),
    (
        "row-count",
        puzzle_of("aaab/accb", "balance", a=1),
        "????/????",
        "???#/.???",
        "is white, which is 2",
    ),
]


@pytest.mark.parametrize(("technique", "puzzle", "board", "marks", "words"), CASES)
def test_an_argument_its_words_and_its_check(technique, puzzle, board, marks, words):
    board, marks = marks_of(puzzle, board), marks_of(puzzle, marks)
    [find] = [row.find for row in TABLE if row.id == technique]
    shaded, white, why = next(find(Tutor(puzzle).position(board)))
    step = Deduction(technique, Marks(shaded, white), why())
    assert step.marks == marks
    assert words in " ".join(wording.lines(wording.frames(puzzle, board, step, drawn=False)))
    replay(puzzle, board, step)
    for other, wrong in ((puzzle, marks.opposite), (puzzle.with_variants([]), marks)):
        with pytest.raises(Rejected):
            replay(other, board, step._replace(marks=wrong))


def test_a_balanced_row_is_no_region_that_a_step_uses():
    hint = api.hint(puzzle_of("aabb", "balance"), ".??.")
    assert (hint.colour, hint.uses) == ("shaded", ([(1, 1), (1, 4)], [], False))


def test_a_board_in_two_pieces_has_its_shading_in_one():
    hint = api.hint(puzzle_of("aa*b"), "#?*?")
    assert (hint.column, hint.colour) == (4, "white")
    assert "Holes shut some cells off" in hint.text


def test_the_review_credits_pairs_to_logic_and_not_to_copying():
    puzzle = api.generate(8, 8, variants=["symmetry"], family="pairs", seed=1)
    moves = [cell for step in api.explain(puzzle) for cell in step.cells]
    review = api.review(puzzle, moves)
    assert review.found["pairs"]
    assert not review.leaps
    assert "pairs" not in api.review(puzzle, random.Random(1).sample(moves, len(moves))).found


@pytest.mark.parametrize("seed", range(4))
def test_a_large_loose_board_with_holes_is_solved_soundly(seed):
    rng, box = random.Random(seed), Grid(14, 14)
    holes = sum({1 << box.cell(rng.randrange(1, 13, 2), rng.randrange(14)) for _ in range(12)})
    grid = Grid(14, 14, holes)
    puzzle = api.Puzzle.on_ground(grid, {next(grid.groups(grid.all)): 100})
    status, solutions = search.solve(puzzle, BLANK)
    assert status == "multiple"
    assert all(map(puzzle.constraints.is_solved, solutions))


def test_the_published_variants_are_explained_with_no_search_step():
    for record in published("variants.jsonl"):
        puzzle = api.read(record["level"])
        steps = list(walkthrough.steps(puzzle))
        assert all(step.reason for step in steps), record["id"]
        assert replay_all(puzzle, steps).rows(puzzle.grid) == record["solution"]
