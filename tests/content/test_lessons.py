import pytest

from aqre.content.lessons import lesson_of
from aqre.engine.budget import no_progress
from aqre.engine.families import Family
from aqre.engine.techniques.table import FAMILY_OF
from aqre.session.drill import Judgement, drill
from replay import replay


@pytest.mark.parametrize("family", Family)
def test_a_lessons_family_gives_the_easiest_step_and_it_holds(family):
    puzzle, marks, step = lesson_of(family)
    assert FAMILY_OF[step.technique] is family
    replay(puzzle, marks, step)


@pytest.mark.parametrize("family", Family)
def test_practice_has_positions_for_every_family(family):
    position = drill(family, 1, progress=no_progress)
    step = position.steps[0]
    mark = step.marks.only(step.marks.known & -step.marks.known)
    replay(position.puzzle, position.marks, step)
    assert FAMILY_OF[step.technique] is family
    assert [position.judge(m)[0] for m in (mark, mark.opposite)] == [
        Judgement.FOUND,
        Judgement.FALSE,
    ]
