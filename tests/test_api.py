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


def test_read_takes_a_path(tmp_path):
    (path := tmp_path / "two.txt").write_text("aqre/1/1/1\naqre/2/1/01", encoding="utf-16")
    assert [puzzle.width for puzzle in api.read_all(path)] == [1, 2]
    assert api.read(path).numbers == [1]
    with pytest.raises(api.PuzzleError, match="cannot read"):
        api.read(tmp_path / "absent.toml")


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda: api.read(3), "a str, bytes or a Path, not int"),
        (lambda: api.solve("aqre/1/1/1"), "Puzzle, not str: aqre.api.read gives one"),
        (lambda: api.check(api.read("aqre/1/1/1"), [1]), "a list with a str for each row"),
        (lambda: api.generate("6", 6), "width must be of type int"),
        (lambda: api.design(None), "answer must be a str"),
    ],
)
def test_a_wrong_type_says_what_was_wanted(call, wanted):
    with pytest.raises(TypeError, match=wanted):
        call()
