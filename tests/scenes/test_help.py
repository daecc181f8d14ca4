import pytest

from aqre.content.lessons import lesson_of
from aqre.engine.families import PLAIN_AQRE
from aqre.engine.grid import first
from aqre.engine.marks import Colour
from aqre.engine.rules import Rule
from aqre.engine.techniques.table import FAMILY_OF
from aqre.scenes.help import EXAMPLE, RULES, example


@pytest.mark.parametrize(
    ("shown", "rule"), list(zip(RULES, (Rule.COUNT, Rule.CONNECTIVITY, Rule.RUN), strict=True))
)
def test_each_wrong_picture_breaks_only_its_own_rule(shown, rule):
    assert EXAMPLE.constraints.is_solved(example(shown.right))
    assert {conflict.rule for conflict in EXAMPLE.constraints.check(example(shown.wrong))} == {rule}


@pytest.mark.parametrize("family", PLAIN_AQRE)
def test_a_lesson_shows_its_idea_before_it_asks_and_can_be_played(player, family):
    player.resize((800, 600))
    player.click("Learn", family, "Lesson")
    player.keys("s w")
    assert player.scene.attempt.marks == lesson_of(family).marks
    for _ in player.scene.explanation.frames:
        assert not player.stage.page.cut_short
        shown = player.scene.picture
        player.keys("return")
    assert lesson_of(family).step.marks.within(shown.marks)
    turn = lesson_of(family, turned=True)
    assert (player.scene.picture.marks, FAMILY_OF[turn.step.technique]) == (turn.marks, family)
    cell = first(turn.step.marks.known)
    right, wrong = "sw" if turn.step.marks.at(cell) is Colour.SHADED else "ws"
    player.goto(cell, player.keys)
    player.keys(wrong)
    assert "Not quite" in player.read()
    player.keys("escape")  # It closes what is showing, and does not leave.
    player.goto(cell, player.keys)
    player.keys(right)
    player.keys(". " * len(player.scene.explanation.frames))
    assert player.scene.picture.diagram.ringed >> cell & 1
    assert not player.stage.page.cut_short
    player.keys("escape escape")
    assert player.where == "ChapterPage"


def test_the_lesson_on_spanning_draws_its_runs_first(player):
    player.click("Learn", "spanning", "Lesson")
    picture = player.scene.picture
    assert sum(picture.diagram.lines) == picture.marks.shaded != 0
