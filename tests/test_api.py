import doctest
from pathlib import Path

import pytest

from aqre import api


def test_the_documented_examples_run():
    page = Path(__file__).resolve().parents[1] / "docs" / "python.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 5) == (0, True)


def test_a_puzzle_that_is_not_unique_has_no_grade():
    puzzle = api.read("aqre/4/3/")
    assert (api.solve(puzzle).status, api.grade(puzzle)) == ("multiple", None)


def test_an_unknown_grade_is_refused_by_name():
    with pytest.raises(api.PuzzleError, match="'easy'"):
        api.generate(6, 6, grade="easy")
