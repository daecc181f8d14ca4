"""Every control of every scene, on each device and at each size."""

import pygame
import pytest

from aqre.content import catalog
from aqre.language import say
from aqre.session.attempt import Result
from aqre.ui.page import text
from aqre.ui.page.controls import Area, Button
from tour import TOUR, covered, dead_ends, prepare

ZOOM = ("zoom-in", "zoom-out")


@pytest.fixture
def player(player):
    prepare(player)
    return player


def test_every_control_can_be_reached_with_the_focus_visible(player, press):
    scenes = set()
    for key in TOUR:
        player.reach(key, press)
        page = player.stage.page
        ring = player.control(key).rect.move(0, -page.pixels(3)).midtop
        assert player.screen.get_at(ring) == pygame.Color(page.palette.focus)
        for control in page.controls:
            # The zoom buttons lie beyond the board, and have keys and a stick of their own.
            if control.enabled and not isinstance(control, Area) and control.id not in ZOOM:
                player.route(control.id)
        scenes.add(player.where)
        press("return")
    assert len(scenes) >= 16
    assert player.where == "Menu"


def win_levels(player, count):
    for entry in catalog.campaign()[:count]:
        player.stage.progress.record(entry, Result(0, 1))
    player.click("Settings", "Back")


@pytest.mark.parametrize(
    ("size", "code", "percent"),
    [
        ((1280, 800), "en", 100),
        ((700, 1100), "en", 100),
        ((1280, 800), "de", 200),
        ((640, 480), "en", 150),
    ],
)
def test_no_control_is_covered_and_every_arrow_has_a_way_back(player, size, code, percent):
    win_levels(player, 4)
    player.resize(size)
    player.stage.settings.change(language=code, text_size=percent, reduced_motion=True)
    player.stage.changed()
    player.wait(0.5)
    faults = []
    for key in TOUR:
        player.click(key if key[0].islower() else say(key))
        player.settle()
        faults += ((player.where, one) for one in (*covered(player), *dead_ends(player.stage.page)))
    assert not dict.fromkeys(faults)


def test_down_from_the_large_button_is_resume_and_then_daily(player, press):
    player.resize((1280, 800))
    win_levels(player, 4)
    player.reach("play", press)
    for expected in ("resume", "daily"):
        press("down")
        assert player.scene.focus == expected


def test_the_focus_goes_back_to_the_board(player, press):
    player.choose("resume", press)
    player.reach("Check", press)
    cell = player.cursor.cell
    press("escape down")
    assert (player.where, player.cursor.cell) == ("Play", cell + player.cursor.viewport.grid.stride)


def test_sliders_move_by_any_device(player, press):
    player.choose("Settings", press)
    player.reach("volume", press)
    press("left left")
    track = player.control("ambience").rect
    player.drag(track.center, (track.right + 90, 0))
    settings = player.stage.settings.now
    assert (settings.volume, settings.ambience) == (60, 100)


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (700, 1100), (3840, 2160)])
def test_text_and_controls_fit_and_take_clicks(player, size):
    player.resize(size)
    for key in TOUR:
        player.click(key)
        player.settle()
        page = player.stage.page
        assert not (page.cut_short or [*covered(player)])
        label_font = text.font(text.LABEL.face, page.pixels(text.LABEL.size))
        for control in page.controls:
            on_card = any(card.contains(control.rect) for card in page.cards + page.stones)
            assert on_card != control.id.startswith("orchid-")
            if isinstance(control, Button):
                assert label_font.size(control.label)[0] <= control.rect.width - page.pixels(8)
        assert all(player.screen.get_rect().contains(card) for card in page.cards + page.stones)
    assert player.where == "Menu"
