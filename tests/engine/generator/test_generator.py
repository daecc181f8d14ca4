import random
from dataclasses import replace
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aqre.engine import walkthrough
from aqre.engine.generator import SYMMETRIES, Request, default_grade, generate, obstacle
from aqre.engine.generator.dice import Dice
from aqre.engine.grading import grade
from aqre.engine.grid import Grid, PuzzleError, each
from aqre.engine.ladder import Grade, climb
from aqre.engine.marks import BLANK
from aqre_tools.levels.verify import reference_solutions
from boards import without_each_number

sides, seeds = st.integers(4, 7), st.integers(-(10**9), 10**9)


def image(grid, symmetry, cells):
    places = map(grid.place, each(cells))
    flip = symmetry == "rotate"
    return sum(
        1 << grid.cell(grid.height - 1 - r if flip else r, grid.width - 1 - c) for r, c in places
    )


def assert_meets(request, puzzle):
    grid, areas = puzzle.grid, [region.cells for region in puzzle.regions]
    assert (grid.width, grid.height) == (request.width, request.height)
    assert sorted(areas) == sorted(puzzle.borders.rooms(grid))
    assert len(reference_solutions(puzzle, 2)) == 1
    assert grade(puzzle).grade == request.grade
    if request.symmetry != "none":
        assert {image(grid, request.symmetry, area) for area in areas} == set(areas)
    if request.largest:
        assert max(region.size for region in puzzle.regions) <= request.largest
    if request.numbered:
        assert abs(len(puzzle.quotas) - request.numbered * len(areas)) <= 0.5
        return
    for thinner in without_each_number(puzzle):
        if request.grade == Grade.SEARCH:
            assert len(reference_solutions(thinner, 2)) == 2
        else:
            assert climb(thinner.constraints, BLANK, request.grade).known != grid.all


@pytest.mark.parametrize("level", Grade)
@settings(max_examples=6)
@given(sides, sides, seeds, st.sampled_from(SYMMETRIES), st.sampled_from([None, None, 5, 8]))
def test_a_board_is_unique_of_its_grade_and_thin(level, width, height, seed, symmetry, largest):
    request = Request(width, height, level, seed, symmetry, largest)
    assert_meets(request, generate(request))


@pytest.mark.parametrize(
    "wanted",
    [
        Request(4, 20, Grade.QUAD, 1, "rotate"),
        Request(20, 4, Grade.PROBE, 1, "mirror"),
        Request(20, 20, Grade.BRIDGE, 1),
        Request(5, 5, Grade.QUOTA, 1, largest=1, numbered=1),
        Request(5, 5, Grade.BRIDGE, 1, largest=1),
        Request(6, 6, Grade.QUAD, 1, largest=2),
        Request(6, 6, Grade.QUAD, 1, numbered=0.6),
        Request(7, 6, Grade.BRIDGE, 1, "mirror", numbered=0.35),
        Request(6, 6, Grade.PROBE, 1, "rotate", 6, numbered=1),
        Request(6, 6, Grade.SEARCH, 1, numbered=0.9),
    ],
    ids=str,
)
def test_extreme_sizes_and_options(wanted):
    assert_meets(wanted, generate(wanted))


@pytest.mark.parametrize("technique", ["quad", "pocket", "least-shading", "probe"])
def test_a_technique_asked_for_is_one_that_the_solve_takes(technique):
    request = Request(6, 6, default_grade(technique), 3, technique=technique)
    puzzle = generate(request)
    assert_meets(request, puzzle)
    taken = {step.technique for step in walkthrough.steps(puzzle)}
    assert technique in taken


@pytest.mark.parametrize(
    ("level", "fingerprint"),
    [
        (Grade.QUOTA, "2aed1708fa75ae80241b"),
        (Grade.QUAD, "36542441a9051b678ef5"),
        (Grade.BRIDGE, "de7202926494b98dba84"),
        (Grade.PROBE, "6956e58226c89bd427fe"),
        (Grade.SEARCH, "0e143428df40c367ff8e"),
    ],
)
def test_a_seed_gives_the_same_board_on_every_machine(level, fingerprint):
    assert generate(Request(7, 6, level, 2024)).fingerprint == fingerprint


def test_seeds_differ_and_their_sign_counts():
    assert len({generate(Request(6, 6, Grade.BRIDGE, seed)) for seed in range(-3, 4)}) == 7


@pytest.mark.parametrize(("level", "most"), [("quad", 19), ("bridge", 12), ("probe", 13)])
def test_a_ten_by_ten_has_few_numbers_and_no_flood_of_single_cells(level, most):
    boards = [generate(Request(10, 10, Grade(level), seed)) for seed in range(5)]
    assert median(len(puzzle.quotas) for puzzle in boards) <= most
    assert median(sum(region.size == 1 for region in puzzle.regions) for puzzle in boards) <= 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"width": 3}, "from 4 to 20"),
        ({"height": 21}, "from 4 to 20"),
        ({"grade": "hard"}, "unknown grade"),
        ({"symmetry": "spiral"}, "unknown symmetry"),
        ({"largest": 0}, "at least 1 cell"),
        ({"numbered": 0}, "above 0"),
        ({"numbered": 1.5}, "at most 1"),
        ({"numbered": float("nan")}, "above 0"),
        ({"numbered": 0.01}, "no number at all"),
        ({"grade": Grade.QUOTA, "numbered": 0.5}, "every region"),
        ({"largest": 1, "numbered": 1}, "quota board"),
        ({"technique": "luck"}, "unknown technique"),
        ({"technique": "pocket"}, "starts at bridge"),
        ({"grade": Grade.BRIDGE, "technique": "barrier"}, "starts at probe"),
    ],
)
def test_what_plainly_cannot_be_made_is_refused_with_its_cause(change, cause):
    request = replace(Request(6, 6, Grade.QUAD, 1), **change)
    assert cause in obstacle(request)
    with pytest.raises(PuzzleError, match=cause):
        generate(request)


def test_what_turns_out_impossible_ends_with_a_message(monkeypatch):
    monkeypatch.setattr("aqre.engine.generator.plans.STEPS", 20_000)
    request = Request(4, 4, Grade.QUAD, 1, largest=1, numbered=0.1)
    assert obstacle(request) is None
    with pytest.raises(PuzzleError, match="no 4×4 quad puzzle with these options: loosen"):
        generate(request)


def test_progress_never_falls_ends_at_one_and_can_cancel():
    shares = []
    generate(Request(6, 6, Grade.QUAD, 1), progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 3

    def cancel(share):
        if share > 0.05:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        generate(Request(20, 20, Grade.PROBE, 1), progress=cancel)


@given(sides, sides, seeds, st.sampled_from(SYMMETRIES[1:]))
def test_a_twin_is_the_cell_by_cell_image(width, height, seed, symmetry):
    grid = Grid(width, height)
    cells = random.Random(seed).getrandbits(64) & grid.all
    assert grid.twin(cells, symmetry) == image(grid, symmetry, cells)


def test_dice_shuffle_into_every_order():
    dice = Dice(1)
    assert len({tuple(dice.shuffled("abcd")) for _ in range(300)}) == 24
