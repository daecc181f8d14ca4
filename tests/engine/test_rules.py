import pytest

from aqre.engine.grid import Grid, PuzzleError
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle
from boards import marks_of, puzzle_of

ROOMS = puzzle_of("aabb/aabb/cccc", a=4, c=1)


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("????/????/????", []),
        (".???/????/????", [("count", "##??/##??/????")]),
        ("????/????/#?#?", [("count", "????/????/####")]),
        ("####/????/????", [("run", "####/????/????")]),
        ("??##/##??/????", []),
        ("??.#/#??./????", [("connectivity", "???#/#???/????")]),
        ("????/????/....", [("count", "????/????/####"), ("run", "????/????/####")]),
    ],
)
def test_check_names_the_rule_and_its_cells(picture, expected):
    found = ROOMS.constraints.check(marks_of(ROOMS, picture))
    assert [(c.rule, "/".join(Marks(c.cells).rows(ROOMS.grid))) for c in found] == expected


def test_a_long_run_is_one_conflict():
    column = puzzle_of("a/a/a/a/a/a")
    assert [
        c.cells.bit_count() for c in column.constraints.check(marks_of(column, "#/#/#/#/#/?"))
    ] == [5]


def test_solved_needs_every_cell_marked():
    assert ROOMS.constraints.is_solved(marks_of(ROOMS, "##../###./.#.."))
    assert not ROOMS.constraints.is_solved(marks_of(ROOMS, "##.?/###./.#.."))


def test_corners_do_not_join_and_no_shading_is_legal():
    square = puzzle_of("aa/aa")
    assert not square.constraints.is_solved(marks_of(square, "#./.#"))
    assert square.constraints.is_solved(marks_of(square, "../.."))


def test_a_border_that_divides_nothing_is_kept_but_is_the_same_puzzle_to_progress():
    right, below = ROOMS.borders
    walled = Puzzle.from_borders(ROOMS.grid, Borders(right | 1, below), {0: 4, 10: 1})
    assert (walled.regions, walled.walls) == (ROOMS.regions, Borders(1, 0))
    assert walled.fingerprint == ROOMS.fingerprint


@pytest.mark.parametrize("size", [(0, 3), (65, 1), (4, -1)])
def test_sizes_past_the_limit_are_refused(size):
    with pytest.raises(PuzzleError, match="64×64"):
        Grid(*size)
