import pytest

from aqre.content.lessons import LESSONS
from aqre.engine.grid import each
from aqre.engine.hints import hint
from aqre.engine.techniques.table import TECHNIQUES
from replay import replay

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.technique)


def test_every_technique_has_one_lesson_in_order():
    assert tuple(lesson.technique for lesson in LESSONS) == TECHNIQUES


@each_lesson
def test_the_technique_is_the_easiest_step_and_holds(lesson):
    assert lesson.deduction.technique == lesson.technique
    replay(lesson.puzzle, lesson.marks, lesson.deduction)


@each_lesson
def test_no_other_cell_in_the_lit_area_is_as_easy(lesson):
    """The player is asked for the one step there, so a second would be wrongly refused."""
    for cell in each(lesson.deduction.area):
        found = hint(lesson.puzzle, lesson.marks, cell)
        assert found.mark.marks.within(lesson.deduction.marks)


@each_lesson
def test_a_lesson_is_small_and_its_idea_is_two_sentences(lesson):
    grid = lesson.puzzle.grid
    assert max(grid.width, grid.height) <= 6
    assert all(len(list(grid.groups(region.cells))) == 1 for region in lesson.puzzle.regions)
    assert lesson.idea.count(".") == 2
