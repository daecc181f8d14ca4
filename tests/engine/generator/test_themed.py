from collections import Counter

import pytest

from aqre.engine import walkthrough
from aqre.engine.generator import THEMES, Request, generate
from aqre.engine.grid import PuzzleError, each
from aqre.engine.rating import Difficulty, rate
from aqre.engine.search import Status, solve


def techniques(puzzle):
    return [step.technique for step in walkthrough.steps(puzzle)]


def assert_fair(puzzle):
    assert solve(puzzle).status is Status.UNIQUE
    assert "search" not in techniques(puzzle)


def areas(puzzle):
    return {frozenset(map(puzzle.grid.place, each(region.cells))) for region in puzzle.regions}


def shape(area):
    """The same for every turn and mirror image of an area."""
    images = []
    for _ in range(4):
        area = [(column, -row) for row, column in area]
        for image in (area, [(row, -column) for row, column in area]):
            top, left = map(min, zip(*image, strict=True))
            images.append(tuple(sorted((row - top, column - left) for row, column in image)))
    return min(images)


def themed(theme, seed):
    return generate(Request(8, 8, seed=seed, theme=theme, difficulty=Difficulty.EASY))


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_gives_a_fair_puzzle_and_the_same_one_again(theme):
    puzzle = themed(theme, 1)
    assert_fair(puzzle)
    assert (puzzle.width, puzzle.height, rate(puzzle).difficulty) == (8, 8, "easy")
    assert puzzle == themed(theme, 1) != themed(theme, 2)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_every_difficulty_is_met(difficulty):
    puzzle = generate(Request(8, 7, seed=3, difficulty=difficulty))
    assert_fair(puzzle)
    assert rate(puzzle).difficulty is difficulty


@pytest.mark.parametrize("difficulty", list(Difficulty)[:4])
def test_the_largest_board_comes_at_each_difficulty(difficulty):
    assert rate(generate(Request(20, 20, seed=1, difficulty=difficulty))).difficulty is difficulty


def test_a_run_of_boards_has_more_than_one_trick():
    levels = Difficulty.MEDIUM, Difficulty.HARD
    boards = [generate(Request(10, 10, seed=n, difficulty=levels[n // 12])) for n in range(24)]
    openings = Counter(next(walkthrough.steps(puzzle)).technique for puzzle in boards)
    assert max(openings.values()) <= 8
    assert sum(puzzle.constraints.summed.bit_count() <= 70 for puzzle in boards) >= 8
    assert sum(len({number for _, number in puzzle.quotas}) <= 2 for puzzle in boards) >= 6


@pytest.mark.parametrize("symmetry", ["rotate", "mirror"])
@pytest.mark.parametrize("theme", ["islands", "same-number"])
def test_an_open_layout_keeps_a_symmetry_and_a_limit_on_its_regions(theme, symmetry):
    wishes = {"theme": theme, "symmetry": symmetry, "largest": 6, "difficulty": Difficulty.EASY}
    puzzle = generate(Request(7, 8, seed=2, **wishes))
    assert_fair(puzzle)
    cells = {region.cells for region in puzzle.regions}
    assert {puzzle.grid.twin(area, symmetry) for area in cells} == cells
    assert max(map(int.bit_count, cells)) <= 6


@pytest.mark.parametrize("seed", range(4))
def test_each_theme_shows_its_idea(seed):
    assert len({number for _, number in themed("same-number", seed).quotas}) <= 2

    wheel = areas(themed("pinwheel", seed))
    assert {frozenset((column, 7 - row) for row, column in area) for area in wheel} == wheel

    tile, copies = Counter(map(shape, areas(themed("tiling", seed)))).most_common(1)[0]
    assert len(tile) * copies > 32

    small = [cells.bit_count() for cells, _ in themed("lattice", seed).quotas]
    assert len(small) >= 4 >= max(small)
    assert sum(small) < 40


@pytest.mark.parametrize("technique", ["pocket", "least-shading", "too-costly", "barrier"])
def test_a_theme_can_teach_a_technique(technique):
    puzzle = generate(Request(7, 7, seed=1, theme="mosaic", technique=technique))
    assert_fair(puzzle)
    assert technique in techniques(puzzle)


@pytest.mark.parametrize(
    ("wishes", "cause"),
    [
        ({"theme": "paisley"}, "unknown theme 'paisley'"),
        ({"difficulty": "fiendish"}, "unknown difficulty 'fiendish'"),
        ({"theme": "pinwheel"}, "must be square"),
        ({"difficulty": Difficulty.GENTLE, "technique": "fork"}, "no gentle puzzle needs fork"),
    ],
)
def test_a_request_that_cannot_be_met_names_the_cause(wishes, cause):
    with pytest.raises(PuzzleError, match=cause):
        generate(Request(8, 6, **wishes))
