"""The checker of explanations has to refuse ones that were tampered with."""

import pytest

from aqre.content.lessons import LESSONS
from aqre.engine.grid import each
from aqre.engine.marks import Marks
from replay import Rejected, replay

LOOKING = [lesson for lesson in LESSONS if lesson.deduction.branches]


def over(lessons):
    return pytest.mark.parametrize("lesson", lessons, ids=lambda lesson: lesson.technique)


def refuses(lesson, **changes):
    with pytest.raises(Rejected):
        replay(lesson.puzzle, lesson.marks, lesson.deduction._replace(**changes))


def with_last(lesson, **changes):
    *others, last = lesson.deduction.branches
    return (*others, last._replace(**changes))


@over(LESSONS)
def test_the_opposite_conclusion(lesson):
    shaded, white = lesson.deduction.marks
    refuses(lesson, marks=Marks(white, shaded))


@over([lesson for lesson in LESSONS if lesson.deduction.cells])
def test_its_marks_left_out(lesson):
    refuses(lesson, cells=0)


@over([lesson for lesson in LESSONS if lesson.technique in ("quad", "pocket", "bridge", "owed")])
def test_any_one_mark_left_out(lesson):
    for cell in each(lesson.deduction.cells):
        refuses(lesson, cells=lesson.deduction.cells ^ 1 << cell)


@over([lesson for lesson in LESSONS if lesson.deduction.regions])
def test_a_region_left_out(lesson):
    refuses(lesson, regions=lesson.deduction.regions[1:])


@over([lesson for lesson in LESSONS if lesson.deduction.lines and lesson.deduction.colour])
def test_a_strip_left_out(lesson):
    refuses(lesson, lines=lesson.deduction.lines[1:])


@over([lesson for lesson in LESSONS if lesson.deduction.cases])
def test_a_case_left_out(lesson):
    refuses(lesson, cases=lesson.deduction.cases[1:])


@over(LOOKING)
def test_a_branch_left_out(lesson):
    refuses(lesson, branches=lesson.deduction.branches[:-1])


@over(LOOKING)
def test_any_one_ghost_left_out(lesson):
    ghosts, _, reasons, *_ = lesson.deduction.branches[-1]
    assert reasons
    for i in range(len(reasons)):
        fewer = {
            "ghosts": ghosts[: i + 1] + ghosts[i + 2 :],
            "reasons": reasons[:i] + reasons[i + 1 :],
        }
        refuses(lesson, branches=with_last(lesson, **fewer))


@over(LOOKING)
def test_a_ghost_of_the_wrong_colour(lesson):
    *ghosts, last = lesson.deduction.branches[-1].ghosts
    refuses(lesson, branches=with_last(lesson, ghosts=(*ghosts, last.opposite)))
