import pytest

from aqre.content.lessons import lesson_of
from aqre.engine.families import PLAIN_AQRE
from aqre.engine.grid import first
from aqre.engine.marks import Colour
from aqre.engine.rules import Rule
from aqre.scenes.help import EXAMPLE, RULES, example


@pytest.mark.parametrize(
    ("shown", "rule"), list(zip(RULES, (Rule.COUNT, Rule.CONNECTIVITY, Rule.RUN), strict=True))
)
def test_each_wrong_picture_breaks_only_its_own_rule(shown, rule):
    assert EXAMPLE.constraints.is_solved(example(shown.right))
    assert {conflict.rule for conflict in EXAMPLE.constraints.check(example(shown.wrong))} == {rule}


def test_every_lesson_can_be_played(player):
    player.resize((800, 600))
    player.click("how-to-play", "Ideas")
    for family in PLAIN_AQRE:
        lesson = lesson_of(family)
        player.click(family)
        assert not player.stage.page.cut_short
        cell = first(lesson.step.marks.known)
        right, wrong = "sw" if lesson.step.marks.at(cell) is Colour.SHADED else "ws"
        player.goto(cell, player.keys)
        player.keys(wrong)
        assert not player.scene.explanation
        player.click("Try again")
        player.goto(cell, player.keys)
        player.keys(right)
        player.keys(". " * len(player.scene.explanation.frames))
        assert player.scene.picture.diagram.ringed >> cell & 1
        assert not player.stage.page.cut_short
        player.keys("escape")
