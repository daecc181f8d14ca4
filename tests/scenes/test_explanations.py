"""What a hint shows, what it costs, and what stays free."""

import pytest

from aqre.content import catalog
from aqre.engine.grid import each
from aqre.engine.marks import Colour
from aqre.engine.techniques.table import FAMILY_OF
from aqre.engine.walkthrough import steps
from aqre.scenes.play.scene import Play
from player import unique_link


def open_level(player, number):
    player.stage.push(Play(player.stage, catalog.campaign()[number - 1]))
    return player.scene


def hint(player):
    player.keys("h")
    player.until(lambda: player.scene.coach.explanation)
    return player.scene.coach.explanation


@pytest.fixture
def what_if(player):
    """Level 20, played up to a what-if that has just been taken as a hint."""
    scene = open_level(player, 20)
    for step in steps(scene.entry.puzzle):
        if step.technique == "probe":
            break
        scene.attempt.take_hint(step.marks)
    scene.attempt.hints = 0
    player.stage.settings.change(brush=True)
    return hint(player)


def test_a_what_if_plays_mark_by_mark_on_the_supposition(player, what_if):
    supposed, numbers = what_if.deduction.reason.supposed, set()
    assert supposed.opposite.within(player.scene.attempt.marks)
    while not (picture := player.scene.picture).errors:
        assert supposed.within(picture.marks)
        numbers.add(picture.diagram.ghosts[-1][1])
        player.click("later")
    assert numbers == set(range(1, len(what_if.deduction.reason.chain) + 2))
    player.click("earlier")
    assert not player.scene.picture.errors


def test_a_numbered_mark_gives_its_reason_and_the_hint_can_be_shown_again(player, what_if):
    player.keys(". " * (len(what_if.frames) - 2))
    attempt, marks = player.scene.attempt, player.scene.attempt.marks
    grid, second = attempt.puzzle.grid, what_if.frame.diagram.ghosts[1][0]
    player.drag(player.at(*grid.place(second)))
    assert (what_if.frame.diagram.ringed >> second & 1, attempt.marks) == (1, marks)
    player.keys("escape")
    player.click("Show the last hint")
    assert (player.scene.coach.explanation.deduction, attempt.hints) == (what_if.deduction, 1)


def test_one_argument_costs_one_hint_and_marks_all_that_it_decides(player):
    attempt = open_level(player, 4).attempt
    step = hint(player).deduction
    assert (attempt.marks, attempt.hints_left) == (step.marks, 2)
    assert step.marks.known.bit_count() > 1


def test_a_nudge_is_free_marks_nothing_and_leads_to_its_lesson(player):
    scene = open_level(player, 9)
    player.click("Nudge")
    player.until(lambda: scene.coach.step)
    assert (scene.attempt.marks.known, scene.attempt.hints_left) == (0, 3)
    assert scene.picture.diagram.regions[0] & scene.coach.step.marks.known
    player.click("Learn this idea")
    assert player.scene.family is FAMILY_OF[scene.coach.step.technique]


def test_the_news_of_a_mistake_and_the_rewind_are_free(player):
    scene = open_level(player, 9)
    for _ in range(3):
        hint(player)
        player.keys("escape")
    sound = scene.attempt.marks
    cell, shaded = next(pair for pair in player.answer() if not sound.at(pair[0]))
    player.goto(cell, player.keys)
    player.keys("w h" if shaded else "s h")
    player.until(lambda: player.shows("rewind"))
    player.click("rewind")
    assert (scene.attempt.marks, scene.attempt.hints) == (sound, 3)


def test_the_next_hint_is_ready_before_it_is_asked_for(player):
    scene = open_level(player, 15)
    player.wait(1)
    player.settle()
    player.keys("h")
    assert scene.attempt.hints == 1


def test_a_win_after_the_walkthrough_says_that_it_was_helped(player):
    player.paste(unique_link())
    puzzle = player.scene.attempt.puzzle
    player.click("Walkthrough", "Leave")
    player.win(player.keys)
    assert player.stage.progress.best(puzzle).helped


def test_the_zoom_is_kept_for_the_next_puzzle(player):
    player.click("Puzzle bank", catalog.bank()[0].name)
    player.keys("+ +")
    side = player.cursor.viewport.side
    player.win(player.keys)
    player.click("next")
    assert (player.cursor.viewport.zoomed, player.cursor.viewport.side) == (True, side)


def test_one_press_finishes_when_the_shading_alone_is_a_solution(player):
    player.paste(unique_link())
    attempt = player.scene.attempt
    for cell, shaded in player.answer():
        if shaded:
            assert not player.shows("Finish")
            player.goto(cell, player.keys)
            player.keys("s")
    player.click("Finish")
    white = attempt.puzzle.grid.all & ~attempt.marks.shaded
    assert player.where == "Win"
    assert {attempt.marks.at(cell) for cell in each(white)} == {Colour.WHITE}


def test_nudge_and_hint_both_show_and_a_second_click_spends_nothing(player):
    attempt = open_level(player, 10).attempt
    player.wait(0.1)
    player.click("Nudge", "Nudge")
    player.until(lambda: player.scene.coach.step)
    assert (attempt.hints, player.shows("Hint (3 left)")) == (0, True)
    player.click("hint", "hint")
    player.settle()
    assert (attempt.hints, player.shows("Hint (2 left)")) == (1, True)
