import pygame
import pytest

from aqre.ui.input import Action, InputDevice
from aqre.ui.input.bindings import BINDINGS, prompt_for
from aqre.ui.input.keyboard import key_name
from player import Pad, open_board


@pytest.fixture
def player(player):
    player.paste(open_board(20, 5))
    return player


def test_every_bound_key_has_the_name_by_which_its_press_is_known(player):
    for key in {k.split("+")[-1] or "+" for binding in BINDINGS.values() for k in binding.keys}:
        assert key_name(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key))) == key


def test_replugging_neither_doubles_nor_sticks(player, pad):
    player.post(pygame.CONTROLLERDEVICEADDED, device_index=pad.index)
    pad.press("right")
    assert player.cursor.cell == 1
    pad.hold("right")
    pad.unplug()
    player.wait(1)
    assert player.cursor.cell == 2
    pad.plug()
    pad.press("right")
    assert player.cursor.cell == 3


def test_the_stick_moves_one_cell_and_its_drift_none(player, pad):
    pad.axis(pygame.CONTROLLER_AXIS_LEFTX, 0.2)
    player.wait(1)
    assert player.cursor.cell == 0
    for value in (0.7, 0.55, 0.9, 0.2):
        pad.axis(pygame.CONTROLLER_AXIS_LEFTX, value)
    player.wait(1)
    assert player.cursor.cell == 1


def test_prompts_follow_the_device(player, pad):
    def shown():
        return player.stage.inputs.device, player.stage.page.prompts[0][0]

    pad.press("right")
    assert shown() == (InputDevice.PAD, Action.SHADE)
    assert prompt_for(Action.SHADE, InputDevice.PAD, {}) == "X"
    player.drag(player.at(0, 0))
    assert shown() == (InputDevice.MOUSE, "Click")
    player.keys("left")
    assert shown() == (InputDevice.KEYBOARD, Action.SHADE)


@pytest.mark.parametrize(
    ("key", "place", "mod", "mark"),
    [
        pytest.param(pygame.K_w, pygame.KSCAN_Z, 0, ".", id="AZERTY W"),
        pytest.param(pygame.K_z, pygame.KSCAN_W, 0, "?", id="AZERTY Z"),
        pytest.param(ord("&"), pygame.KSCAN_1, 0, "#", id="AZERTY 1"),
        pytest.param(ord("à"), pygame.KSCAN_0, 0, ".", id="AZERTY 0"),
        pytest.param(ord("ы"), pygame.KSCAN_S, 0, "#", id="Cyrillic"),
        pytest.param(ord("ц"), pygame.KSCAN_W, pygame.KMOD_CAPS, ".", id="Cyrillic, Caps Lock"),
        pytest.param(pygame.K_s, pygame.KSCAN_S, pygame.KMOD_CAPS, "#", id="Caps Lock"),
        pytest.param(pygame.K_KP_1, pygame.KSCAN_KP_1, pygame.KMOD_NUM, "#", id="keypad 1"),
        pytest.param(pygame.K_KP_0, pygame.KSCAN_KP_0, 0, ".", id="keypad 0"),
        pytest.param(pygame.K_KP_ENTER, pygame.KSCAN_KP_ENTER, 0, "#", id="keypad Enter"),
    ],
)
def test_keyboard_layouts(player, key, place, mod, mark):
    player.post(pygame.KEYDOWN, key=key, scancode=place, mod=mod)
    assert player.rows[0][0] == mark


def test_undo_follows_the_letter_on_qwertz(player):
    player.keys("s")
    player.post(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_Y, mod=pygame.KMOD_LCTRL)
    assert player.rows[0][0] == "?"


def test_a_rebound_key_is_taken_from_its_old_action_and_remembered(player, launch):
    player.click("Settings", "Change keys…", "shade")
    player.keys("c")
    player.click("white")
    player.keys("escape")  # Reserved, so this only cancels.
    player = launch()
    player.keys("return s right c right w")
    assert player.rows[0][:3] == "?#."
    assert player.scene.coach.note is None


@pytest.mark.parametrize("after_typing", [False, True])
def test_a_held_arrow_repeats_and_a_held_space_does_not(player, after_typing):
    if after_typing:
        player.click("Leave", "New puzzle", "fold", "seed")
        player.type("12")
        player.click("OK", "Back")
        player.paste(open_board(20, 5))
    assert pygame.key.get_repeat() == (0, 0)
    player.key("space")
    player.wait(1)
    assert player.scene.attempt.moves == 1
    player.key("right")
    player.wait(1)
    player.key("right", pygame.KEYUP)
    reached = player.cursor.cell
    player.wait(1)
    assert player.cursor.cell == reached > 5


def test_a_pad_that_is_there_from_the_start_has_its_prompts_until_a_key_is_pressed(launch):
    pad = Pad(player := launch())
    assert player.stage.inputs.device == "pad"
    player.keys("down")
    pad.unplug()
    pad.plug()
    assert player.stage.inputs.device == "keyboard"
    pad.unplug()
