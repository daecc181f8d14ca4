"""The first levels teach on the board, and the screen around them stays calm."""

import pygame
import pytest

from aqre.content import catalog
from aqre.engine.grid import each
from aqre.engine.techniques.table import family_named
from aqre.engine.walkthrough import steps
from aqre.scenes.play.scene import Play
from aqre.ui.page.controls import Button

CAMPAIGN = catalog.pack("campaign")


def buttons(player):
    return [control.id for control in player.stage.page.controls if isinstance(control, Button)]


def click_cell(player, cell, button=pygame.BUTTON_LEFT):
    player.drag(player.at(*player.cursor.viewport.grid.place(cell)), button=button)


def open_level(player, level):
    player.stage.push(Play(player.stage, CAMPAIGN.entry(level - 1)))
    player.app.frame()


def test_level_one_takes_a_newcomer_at_most_eighteen_clicks_among_ten_buttons(player):
    player.click("play", "one-click")
    clicks, answer, taught = 2, dict(player.answer()), set()
    while not player.shows("Finish"):
        assert len(buttons(player)) <= 10
        unshaded = [c for c in answer if answer[c] and not player.scene.attempt.marks.at(c)]
        cell = next(each(player.scene.picture.beckon), unshaded[0])
        if player.scene.picture.beckon:
            taught.add(answer[cell])
        click_cell(player, cell, pygame.BUTTON_LEFT if answer[cell] else pygame.BUTTON_RIGHT)
        clicks += 1
    player.click("Finish")
    assert (player.where, taught) == ("Win", {True, False})
    assert clicks + 1 <= 18


def test_one_click_marking_is_offered_once_and_remembered(launch):
    player = launch()
    player.click("play")
    assert len(buttons(player)) <= 10
    player.click("Let one click shade a cell")
    player = launch()
    player.click("play")
    assert not player.shows("one-click")
    click_cell(player, 1)
    assert player.rows[0] == "?#??"


def test_a_cell_beckons_until_it_has_the_right_colour(player):
    player.click("play")
    invited = player.scene.picture.beckon
    player.keys("w")
    assert player.scene.picture.beckon == invited
    player.keys("s")
    assert player.scene.picture.beckon == invited & ~1


def test_the_guide_can_be_waved_away_for_good(launch):
    player = launch()
    player.click("play", "Turn the guide off")
    assert not player.scene.picture.beckon
    assert len(buttons(player)) <= 10
    player = launch()
    player.click("play")
    assert not player.scene.picture.beckon
    player.click("Settings", "guide", "Back")
    assert player.scene.picture.beckon


@pytest.mark.parametrize("level", [1, 2, 4, 5, 6])
def test_each_rule_is_shown_on_the_board_and_only_ever_points_to_the_answer(player, level):
    player.resize((800, 600))
    open_level(player, level)
    play, answer, shown = player.scene, dict(player.answer()), set()
    for step in steps(play.entry.puzzle):
        for cell in each(step.marks.known):
            if invited := play.live.guide.step:
                shown.add(invited.technique)
                assert all(answer[c] for c in each(invited.marks.shaded))
                assert not any(answer[c] for c in each(invited.marks.white))
                assert not player.stage.page.cut_short
            if cell != player.cursor.cell:
                click_cell(player, cell)
            player.keys("s" if answer[cell] else "w")
    assert shown == {play.entry.slot.teaches}


def test_every_level_has_its_own_words_and_offers_the_lesson_of_what_it_brings_in(player):
    assert len({slot.tip for slot in CAMPAIGN.slots if slot.tip}) == len(CAMPAIGN)
    player.resize((800, 600))
    for level, slot in list(enumerate(CAMPAIGN.slots, 1))[1:]:
        open_level(player, level)
        assert not player.stage.page.cut_short
        for family in filter(None, map(family_named, (slot.teaches, *slot.also_needs))):
            player.click(f"lesson-{family}")
            assert player.scene.family == family
            player.keys("escape")
        player.keys("escape")


def test_every_key_works_while_its_button_is_put_away(player):
    player.click("play")
    assert not player.shows("check")
    player.keys("t s")
    assert player.scene.picture.tentative == 1
    player.keys("x h")
    player.settle()
    assert player.scene.attempt.hints == 1
    player.keys("b")
    assert player.stage.settings.now.brush
    player.keys("r")
    assert player.where == "Confirm"


def test_the_focus_returns_to_the_board_from_a_button_that_has_gone(player, press):
    player.choose("play", press)
    player.choose("trial", press)
    player.choose("reject", press)
    assert player.scene.focus == "board"


def test_a_click_beside_the_sheet_closes_it(player):
    player.click("play", "more")
    player.drag((5, 5))
    assert player.where == "Play"


def test_a_guided_level_meets_a_mistake_at_once_and_offers_live_errors(player):
    player.click("Play")
    cell, _ = next(pair for pair in player.answer() if not pair[1])
    player.goto(cell, player.keys)
    player.keys("s")
    picture = player.scene.picture
    assert (picture.errors >> cell & 1, picture.diagram.crossed) == (1, 1 << cell)
    player.keys("u")
    assert not player.scene.picture.errors
    player.click("Always show broken rules")
    assert player.stage.settings.now.live_errors
