import os
import subprocess
import sys
from array import array

import pygame
import pytest

from aqre.paths import LEVELS
from player import open_board

COMMAND = [sys.executable, "-c", "import sys, aqre_tools.cli as c; sys.exit(c.main())"]


def test_the_first_window_fits_the_desktop(player):
    assert pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]).contains(
        player.screen.get_rect()
    )


def test_corner_cells_and_buttons_take_clicks_through_resizes_and_fullscreen(player):
    player.paste(open_board(9, 7))
    changes = [
        lambda: player.resize((1500, 640)),
        player.app.window.maximize,
        lambda: player.keys("f11"),
        lambda: player.keys("alt+return"),
        lambda: player.resize((800, 600)),
    ]
    for change in changes:
        change()
        player.wait(0.5)
        assert player.stage.size == player.screen.get_size()
        for row, column in ((0, 0), (0, 8), (6, 0), (6, 8)):
            player.drag(player.at(row, column))
            player.click("Shade")
            assert player.rows[row][column] == "#"
        player.click("Restart", "Restart")
    assert player.app.window.resizable


def test_fullscreen_and_the_window_size_are_remembered(launch):
    player = launch((900, 650))
    player.keys("f11")
    player.wait(0.5)
    player = launch()
    assert player.screen.get_size() == pygame.display.get_desktop_sizes()[0]
    player.click("Settings", "fullscreen")
    assert launch().screen.get_size() == (900, 650)


def test_game_time_is_the_same_at_any_frame_rate(launch):
    def held_for_a_second(rate):
        player = launch()
        player.paste(open_board(20, 2))
        player.key("right")
        start = player.stage.now
        for _ in range(rate):
            player.app.frame(1 / rate)
        return round(player.stage.now - start, 6), player.cursor.cell

    assert held_for_a_second(30) == held_for_a_second(240) == (1, 10)


def test_a_long_stall_is_not_caught_up_on(player):
    start = player.stage.now
    player.app.frame(60)
    assert player.stage.now - start < 0.3


@pytest.mark.parametrize("state", ["reduced motion", "minimised"])
def test_nothing_is_painted_while_nothing_can_be_seen_to_move(player, state):
    if state == "minimised":
        player.post(pygame.WINDOWMINIMIZED)
    else:
        player.click("Settings", "reduced_motion", "Back")
    player.screen.fill("red")
    player.wait(40)
    assert player.screen.get_at((5, 5)) == pygame.Color("red")
    player.post(pygame.WINDOWRESTORED)
    assert player.screen.get_at((5, 5)) != pygame.Color("red")


def test_a_level_is_won_and_the_volume_changed_with_no_audio_device(launch, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    player = launch()
    player.stage.sounds.open()
    assert pygame.mixer.get_init() is None
    player.click("Settings", "volume", "Back", "Play")
    player.win(player.keys)
    assert (player.where, player.stage.settings.now.volume) == ("Win", 50)


def test_the_volume_reaches_the_speakers(launch, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")

    def peak(**settings):
        output = tmp_path / "sound.raw"
        monkeypatch.setenv("SDL_DISKAUDIOFILE", str(output))
        player = launch()
        player.stage.settings.change(**settings)
        player.stage.sounds.open()
        player.stage.sounds._luck.seed(1)  # The takes of a sound differ in loudness.
        player.keys("return s")
        heard = output.stat().st_size
        player.until(lambda: output.stat().st_size > heard + 60_000)
        player.stage.sounds.close()
        return max(array("h", output.read_bytes()))

    loud = peak(volume=100, ambience=0)
    assert peak(volume=50) == pytest.approx(loud / 2, rel=0.05)
    assert loud > 1000
    assert peak(volume=0, ambience=100) > 0
    assert peak(volume=100, sound=False) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["play", "campaign/01"], ["edit"]])
def test_with_no_display_the_game_says_so(arguments):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment["PYTHONPATH"] = os.pathsep.join(str(LEVELS.parent / p) for p in ("game", "tools"))
    ended = subprocess.run(
        [*COMMAND, *arguments], env=environment, capture_output=True, text=True, timeout=60
    )
    assert (ended.returncode, ended.stdout) == (2, "")
    assert "needs a display" in ended.stderr


def test_the_menu_opens_without_the_solver_or_the_readers():
    # It ends without tidying up, since Wine's xinput can crash if it is unloaded so soon.
    script = (
        "import os, sys; from aqre.app import App; App(None).frame();"
        "print(*sorted(sys.modules), flush=True); os._exit(0)"
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=env, text=True).split()
    assert "aqre.scenes.menu.scene" in loaded
    assert not {"pysolvers", "aqre.engine.tutor", "aqre.formats.link_scan", "PIL"} & set(loaded)
