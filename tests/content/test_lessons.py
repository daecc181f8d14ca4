import pytest

from aqre.content.lessons import lesson_of, rule_lesson_of
from aqre.engine.budget import no_progress
from aqre.engine.families import Family
from aqre.engine.grid import Grid
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.engine.search import Search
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


@pytest.mark.parametrize("variant", [None, *Variant])
def test_the_lesson_of_an_extra_rule_needs_that_rule(variant):
    puzzle, marks, step = rule_lesson_of(variant)
    replay(puzzle, marks, step)
    plain = puzzle.with_variants([]) if variant else Puzzle.on_ground(Grid(5, 5), {})
    assert Search(plain).complete(
        marks.plus(step.marks.opposite.only(step.marks.known & -step.marks.known))
    )
