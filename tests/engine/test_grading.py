import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aqre import api
from aqre.engine.grading import grade
from aqre.engine.ladder import LADDER, Grade, climb
from aqre.engine.marks import BLANK
from aqre.engine.search import Status
from aqre_tools.levels.verify import reference_solutions
from aqre_tools.study.raw_boards import Raw
from boards import puzzle_of, random_puzzle


def test_counts_alone_take_one_round_and_a_fruitless_pass_of_each_rule_set():
    assert grade(puzzle_of("aab/ccb", a=2, b=2, c=0)) == (Status.UNIQUE, Grade.QUOTA, 4, 0, 0, 1)


def test_a_line_of_four_adds_a_round_and_two_passes():
    assert grade(puzzle_of("aaab", a=0)) == (Status.UNIQUE, Grade.QUAD, 6, 0, 0, 2)


def test_a_bridge_adds_a_round_and_three_passes():
    assert grade(puzzle_of("abc", a=1, c=1)) == (Status.UNIQUE, Grade.BRIDGE, 7, 0, 0, 2)


def test_work_counts_the_passes_inside_a_trial_and_rounds_do_not():
    # Four passes stall. Shading the first cell breaks a rule in four more, and four finish.
    assert grade(puzzle_of("aab", a=1, b=1))[:2] == (Status.UNIQUE, Grade.PROBE)
    assert grade(puzzle_of("aab", a=1, b=1))[2:] == (4 + 4 + 4, 1, 2, 3)


def test_what_probe_cannot_decide_has_depth_two_and_no_grade_unless_unique():
    grading = grade(puzzle_of("aa/aa"))
    assert (grading.status, grading.grade, grading.depth) == (Status.MULTIPLE, None, 2)
    assert grading.unresolved == 4


@settings(max_examples=200)
@given(st.integers(0, 10**6), st.booleans())
def test_status_and_grade_agree_with_brute_force_and_the_ladder(seed, solvable):
    rng = random.Random(seed)
    puzzle = Raw(str(seed), 5, 3).puzzle() if solvable else random_puzzle(rng, 4, rng.randint(1, 5))
    grading, board = grade(puzzle), puzzle.grid.all
    solutions = len(reference_solutions(puzzle, 2))
    assert grading.status == (Status.NONE, Status.UNIQUE, Status.MULTIPLE)[solutions]
    if solutions != 1:
        assert grading.grade is None
        return
    stalls = {level: climb(puzzle.constraints, BLANK, level).known for level in LADDER}
    assert grading.grade == next((level for level in LADDER if stalls[level] == board), "search")
    assert grading.unresolved == (board ^ stalls[Grade.BRIDGE]).bit_count()
    assert grading.depth == {Grade.PROBE: 1, Grade.SEARCH: 2}.get(grading.grade, 0)


def test_grading_can_be_abandoned():
    def pulse():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        grade(puzzle_of("aa/aa"), pulse=pulse)


def test_grades_and_measures_are_those_that_release_4819b02_gave():
    """The file holds that release's levels, and seeded boards of every status and grade."""
    recorded = json.loads(Path(__file__).with_name("grades.json").read_text(encoding="utf-8"))
    assert {row[1] for row in recorded.values()} == {None, *Grade}
    found = {link: list(grade(api.read(f"https://puzz.link/p?{link}"))) for link in recorded}
    assert found == recorded
