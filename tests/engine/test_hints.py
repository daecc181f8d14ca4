import pickle

import pytest

from aqre.content.lessons import lesson_of
from aqre.engine import tutor
from aqre.engine.deduction import Kind
from aqre.engine.families import Family
from aqre.engine.grid import Grid
from aqre.engine.hints import HintStatus, NextMark, hint, last_sound
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.search import OutOfBudget, Search
from aqre.engine.tutor import BUDGET, tutor_of
from boards import marks_of, puzzle_of


@pytest.fixture(autouse=True)
def fresh_tutors():
    tutor.tutor_of.cache_clear()


@pytest.mark.parametrize(
    ("marks", "status"),
    [
        ("##/..", HintStatus.SOLVED),
        ("#./..", HintStatus.NO_COMPLETION),
        ("##/??", HintStatus.AMBIGUOUS),
    ],
)
def test_answers_that_mark_nothing(marks, status):
    puzzle = puzzle_of("aa/bb", a=2)
    assert hint(puzzle, marks_of(puzzle, marks)) == NextMark(status)


def test_a_mistake_that_breaks_no_rule_yet_is_found_before_any_easy_step():
    puzzle = puzzle_of("aaaaa/bbbbb/ccddd", a=1, c=0)
    assert hint(puzzle, marks_of(puzzle, "#????/?????/?????")).status is HintStatus.NO_COMPLETION


def test_among_equal_steps_the_nearest_is_given():
    puzzle = puzzle_of("aab/bbb/bcc", a=0, c=0)
    for place in ((0, 0), (0, 1), (2, 1), (2, 2)):
        cell = puzzle.grid.cell(*place)
        assert hint(puzzle, BLANK, cell).mark == Marks(0, 1 << cell)


def test_an_easier_step_comes_before_a_nearer_one():
    puzzle = puzzle_of("bbbb/bbbb/bbba", a=1)
    found = hint(puzzle, marks_of(puzzle, "###?/????/????"), puzzle.grid.cell(0, 3))
    assert found.deduction.technique == "quota"


def test_a_mark_with_no_short_argument_is_labelled_a_search_hint(monkeypatch):
    lesson = lesson_of(Family.CASES)
    monkeypatch.setattr(tutor, "_ALLOWANCE", 0)
    found = hint(lesson.puzzle, lesson.marks)
    assert (found.status, found.deduction.kind) == (HintStatus.SEARCH, Kind.SEARCH)
    assert Search(lesson.puzzle).complete(lesson.marks.plus(found.mark.opposite)) is None


def give_up(*_, **__):
    raise OutOfBudget


def test_a_search_at_its_limit_answers_unknown(monkeypatch):
    monkeypatch.setattr(Search, "complete_within", give_up)
    assert hint(puzzle_of("aab", a=0), BLANK) == NextMark(HintStatus.UNKNOWN)


def test_a_what_if_is_still_given_when_the_search_cannot_list_what_is_forced(monkeypatch):
    lesson = lesson_of(Family.WHAT_IF)
    tutor_of.cache_clear()
    monkeypatch.setattr(Search, "forced", give_up)
    assert hint(lesson.puzzle, lesson.marks).deduction.technique == "probe"
    assert hint(puzzle_of("aa/aa"), BLANK) == NextMark(HintStatus.UNKNOWN)


def test_hints_along_one_solution_search_only_once(monkeypatch):
    puzzle = puzzle_of("aab/ccb", a=0, b=2)
    marks = hint(puzzle, BLANK).mark
    monkeypatch.setattr(Search, "complete_within", give_up)
    assert hint(puzzle, marks).status is HintStatus.DEDUCTION


def test_a_cancelled_hint_leaves_the_next_one_right():
    lesson, beats = lesson_of(Family.CASES), [None] * 30
    with pytest.raises(IndexError):
        hint(lesson.puzzle, lesson.marks, pulse=beats.pop)
    found = hint(lesson.puzzle, lesson.marks)
    assert found.deduction.marks == lesson.step.marks
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_large_empty_board_gets_no_mark():
    grid = Grid(20, 20)
    found = hint(Puzzle.from_regions(grid, [Region(grid.all)]), BLANK)
    assert found == NextMark(HintStatus.AMBIGUOUS)


def test_last_sound_is_the_latest_position_with_a_completion():
    puzzle = puzzle_of("aaaaa/bbbbb", a=1)
    rows = ["?????/?????", "#????/?????", ".????/?????", ".???#/?????", ".???#/#????"]
    positions = [marks_of(puzzle, marks) for marks in rows]
    assert last_sound(puzzle, positions) == 2
    assert last_sound(puzzle, positions[3:]) is None


def test_the_search_for_the_last_sound_position_has_one_budget_in_all(monkeypatch):
    puzzle, spent = puzzle_of("aaaaa/bbbbb", a=1), []
    positions = [BLANK, *[marks_of(puzzle, "?????/?????")] * 2]
    solution = tutor_of(puzzle).completion(BLANK, lambda: None)
    corner = 1 << puzzle.grid.cell(1, 4)
    positions += [Marks(solution.white & corner, solution.shaded & corner)] * 500

    def hopeless(_search, _marks, budget):
        spent.append(budget.limit + 1)
        budget.spend(spent[-1])

    monkeypatch.setattr(Search, "complete_within", hopeless)
    assert last_sound(puzzle, positions) == 2
    assert BUDGET // 2 < sum(spent) <= BUDGET


def test_a_hint_goes_on_through_its_notes_to_a_mark():
    step = lesson_of(Family.CASES).step
    assert step.marks.known
    assert [(made.marks, made.technique) for made in step.groundwork] == [(BLANK, "note")]
