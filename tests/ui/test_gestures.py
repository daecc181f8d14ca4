"""Every way of marking works with no setting changed."""

import pygame
import pytest

from aqre.session.notes import Pencil, Relation
from aqre.ui.input import Action
from aqre.ui.input.bindings import BINDINGS
from aqre.ui.input.pads import Brand, brand_of, pad_name
from aqre.ui.page.controls import Button
from player import open_board


@pytest.fixture
def player(player):
    player.paste(open_board(8, 3))
    return player


def test_a_second_click_on_the_selected_cell_cycles_it(player):
    seen = ""
    for _ in range(4):
        player.drag(player.at(0, 2))
        seen += player.rows[0][2]
    assert seen == "?#.?"


def test_a_right_click_whitens_and_a_drag_paints(player):
    player.drag(player.at(0, 0), button=3)
    player.drag(player.at(1, 1), player.at(1, 3))
    player.drag(player.at(2, 0), player.at(2, 2), button=3)
    assert player.rows == [".???????", "?###????", "...?????"]


@pytest.mark.parametrize(("key", "row"), [("s", "###?????"), ("w", "...?????")])
def test_holding_a_marking_key_paints_one_stroke(player, key, row):
    player.key(key)
    player.keys("right right")
    player.key(key, pygame.KEYUP)
    player.keys("right")
    assert (player.rows[0], player.scene.attempt.moves) == (row, 1)


def test_hovering_shows_a_region_without_selecting_it(player):
    player.drag(player.at(0, 0))
    player.move(player.at(2, 5))
    assert (player.scene.picture.hover, player.cursor.cell) == (2 * 9 + 5, 0)


def test_a_stroke_ends_with_its_own_button(player):
    player.down(player.at(0, 0))
    player.move(player.at(0, 1))
    player.down(player.at(0, 1), 2)
    player.up(player.at(0, 1))
    player.up(player.at(0, 1), 2)
    player.move(player.at(0, 5))
    assert player.rows[0] == "##??????"


def test_a_drag_outside_the_board_paints_nothing(player):
    above = player.cursor.viewport.board.top - 8
    player.drag(player.at(0, 0), (player.at(0, 0)[0], above), (player.at(0, 6)[0], above))
    assert player.rows[0] == "#???????"


def test_zooming_under_a_held_button_paints_only_what_the_pointer_crosses(player):
    player.paste(open_board(30, 30))
    start = player.at(10, 10)
    player.down(start)
    player.move(player.at(10, 11))
    x, y = player.at(10, 11)
    player.post(pygame.MOUSEWHEEL, x=0, y=3)
    player.move((x + 1, y))
    assert "".join(player.rows).count("#") == 2


def test_a_finger_taps_drags_rests_and_pinches(player):
    def finger(kind, point):
        player.post(kind, pos=point, button=1, touch=True, rel=(0, 0), buttons=(1, 0, 0))

    for _ in range(2):
        finger(pygame.MOUSEBUTTONDOWN, player.at(0, 1))
        finger(pygame.MOUSEBUTTONUP, player.at(0, 1))
    finger(pygame.MOUSEBUTTONDOWN, player.at(1, 0))
    finger(pygame.MOUSEMOTION, player.at(1, 2))
    finger(pygame.MOUSEBUTTONUP, player.at(1, 2))
    finger(pygame.MOUSEBUTTONDOWN, player.at(2, 0))
    player.wait(0.8)
    finger(pygame.MOUSEBUTTONUP, player.at(2, 0))
    assert player.rows == ["?#??????", "###?????", ".???????"]

    side, (x, y), (width, height) = player.cursor.viewport.side, player.at(1, 4), player.screen.size
    for kind, id, across in (
        (pygame.FINGERDOWN, 1, -20),
        (pygame.FINGERDOWN, 2, 20),
        (pygame.FINGERMOTION, 2, 40),
    ):
        player.post(kind, touch_id=1, finger_id=id, x=(x + across) / width, y=y / height)
    assert player.cursor.viewport.side == pytest.approx(1.5 * side, abs=2)
    assert player.rows == ["?#??????", "###?????", ".???????"]


def test_a_swipe_pans_sideways_and_so_does_a_shift_drag(player):
    player.paste(open_board(60, 60))
    view = player.cursor.viewport
    player.move(view.rect.center)
    left = view.board.left
    player.post(pygame.MOUSEWHEEL, x=1, y=0)
    assert view.board.left < left
    left, (x, y) = view.board.left, view.rect.center
    player.key("left shift")
    player.drag((x, y), (x - 50, y))
    assert (view.board.left, player.scene.attempt.moves) == (left - 50, 0)


def test_pencil_notes_are_no_marks_and_undo_and_resume(player, launch):
    player.click("Notes", "pencil-triangle")
    player.drag(player.at(0, 0), player.at(0, 1))
    player.click("pencil-different")
    player.drag(player.at(1, 0))
    player.drag(player.at(2, 3))
    player.keys("u y")
    again = launch()
    again.click("resume")
    notes = again.scene.picture.notes
    assert (notes.of(Pencil.TRIANGLE), notes.between(1 << 9 | 1 << 21)) == (
        0b11,
        Relation.DIFFERENT,
    )
    assert again.scene.attempt.marks.known == 0
    again.keys("u")
    assert not again.scene.picture.notes.links


def test_a_pad_is_at_most_two_presses_from_every_action_in_play(player, pad):
    pad.press("s t")
    direct = {action for action, binding in BINDINGS.items() if binding.pad}
    on_show = [c for c in player.stage.page.controls if isinstance(c, Button)]
    pad.press("tab")
    sheet = [c for c in player.stage.page.controls if isinstance(c, Button)]
    assert all(button.pad or button.shortcut is Action.BACK for button in sheet)
    assert {c.id for c in on_show if c.shortcut not in direct} <= {c.id for c in sheet}
    pad.press("s")
    assert player.stage.settings.now.brush


def test_a_pad_is_one_press_from_notes_and_from_a_trial(player, pad):
    pad.press("t")
    pad.axis(pygame.CONTROLLER_AXIS_RIGHTX, -1)
    assert player.scene.marking.pencil.on and player.scene.attempt.snapshot.trials


def test_a_pad_returns_to_the_board_after_rejecting_a_trial(player, pad):
    pad.press("t s")
    player.choose("Reject", pad.press)
    assert (player.scene.focus, player.rows[0]) == ("board", "????????")


@pytest.mark.parametrize(
    ("name", "vendor", "shade"),
    [
        ("Wireless Controller", "4c05", "Square"),
        ("PS5 pad", "0000", "Square"),
        ("Pad", "5e04", "X"),
    ],
)
def test_a_pad_has_its_own_names(name, vendor, shade):
    brand = brand_of(name, f"03000000{vendor}0000" + "0" * 16)
    assert pad_name(BINDINGS[Action.SHADE].pad, brand) == shade
    assert (brand is Brand.PLAYSTATION) == (shade == "Square")


def test_a_symbol_key_follows_the_character_typed(player):
    player.keys("+ +")
    side = player.cursor.viewport.side
    player.post(pygame.KEYDOWN, key=ord("-"), scancode=pygame.KSCAN_6, mod=0, unicode="-")
    assert player.cursor.viewport.side < side


def test_the_screen_may_sleep_unless_a_pad_is_in_use(player, pad):
    assert pygame.display.get_allow_screensaver()
    pad.press("right")
    assert not pygame.display.get_allow_screensaver()
    player.post(pygame.WINDOWMINIMIZED)
    assert pygame.display.get_allow_screensaver()


def test_text_input_is_on_only_in_a_field(player, monkeypatch):
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    player.click("Leave", "Editor", "Size and title", "Title…")
    assert calls == ["on"]
    player.click("Cancel")
    assert calls == ["on", "off"]
