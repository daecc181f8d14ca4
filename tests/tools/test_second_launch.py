"""One game runs on a data folder, and a second launch hands its request to it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from aqre.content import catalog
from aqre.paths import data_folder
from aqre.saves.claim import Claim
from aqre.session.attempt import Result
from aqre_tools.commands import window
from on_disk import entries, on_disk
from player import link

EXPORT = Path(__file__).parents[1] / "stored" / "cb8a209" / "exports" / "Aqre 2027-01-02.aqre"
ENVIRONMENT = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"}


@pytest.fixture
def player(player):
    player.app.follow = lambda request: window._follow(player.app, request)
    return player


def second(player, *words, given=b"", folder=None):
    """Run a command while the game goes on, and return its status and its errors."""
    code = "import sys; from aqre_tools import cli; sys.exit(cli.main())"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", code, *words]
    with subprocess.Popen(command, env=os.environ | ENVIRONMENT, cwd=folder, **pipes) as process:
        process.stdin.write(given)
        process.stdin.close()
        player.until(lambda: process.poll() is not None)
        player.until(lambda: player.where != "Waiting")
        return process.returncode, process.stderr.read().decode()


def test_a_link_a_file_and_standard_input_open_in_the_running_window(player, tmp_path):
    (tmp_path / "two.txt").write_text(f"{link('aa', a=1)}\n{link('aa', a=2)}")
    assert second(player, "play", link("aaaa", a=2), "--variant", "balance") == (0, "")
    assert player.scene.entry.puzzle.variants == ("balance",)
    assert second(player, "play", "two.txt", folder=tmp_path) == (0, "")
    assert player.scene.entry.pack.title == "two"
    assert second(player, "play", "-", given=link("aaa", a=3).encode()) == (0, "")
    assert player.scene.entry.puzzle.numbers == [3]


def test_a_plain_launch_brings_the_window_forward_and_changes_nothing(player, monkeypatch):
    raised = []
    real = player.app.window
    monkeypatch.setattr(player.app, "window", Watched(real, raised))
    player.keys("return s")
    assert (second(player), raised, player.rows[0]) == ((0, ""), ["focus"], "#???")


class Watched:
    def __init__(self, window, calls):
        self._window, self._calls = window, calls

    def focus(self):
        self._calls.append("focus")

    def __getattr__(self, name):
        return getattr(self._window, name)


@pytest.mark.parametrize("command", ["play", "edit"])
def test_the_window_asks_before_it_leaves_marks_that_would_be_lost(player, command):
    player.keys("return s")
    assert second(player, command, link("aa", a=1))[0] == 0
    assert "will be lost" in player.scene.body
    player.click("Leave")
    assert player.where == {"play": "Play", "edit": "Editor"}[command]
    shown = player.scene.draft.puzzle() if command == "edit" else player.scene.entry.puzzle
    assert shown.numbers == [1]


def test_a_request_waits_until_an_open_card_is_closed(player):
    player.click("Puzzle bank", "bank/06x06-quota-1", "more")
    assert second(player, "play", link("aa", a=1))[0] == 0
    assert (player.where, "will open" in player.stage.toast) == ("More", True)
    player.keys("escape")
    player.until(lambda: player.where == "Play" and player.scene.entry.puzzle.numbers == [1])


def test_an_export_is_merged_by_the_running_game(player):
    assert second(player, "play", str(EXPORT)) == (0, "")
    assert 13 in player.stage.progress.finished


def test_bad_input_gets_its_error_and_never_reaches_the_window(player, tmp_path):
    (cut := tmp_path / "cut.aqre").write_bytes(EXPORT.read_bytes()[:-40])
    for source, cause in (("aqre/0/3/", "bad size"), (str(cut), "damaged or cut off")):
        status, errors = second(player, "play", source)
        assert (status, cause in errors) == (2, True)
    player.wait(0.5)
    assert (player.where, entries(player.stage.library)) == ("Menu", [])


def test_a_command_that_only_reads_works_beside_the_game(player):
    assert second(player, "daily", "--date", "2027-01-31")[0] == 0
    assert second(player, "solve", "campaign/01")[0] == 0


def test_a_killed_game_does_not_lock_the_next_one_out():
    code = (
        "from aqre.paths import data_folder; from aqre.saves.claim import Claim;"
        "claim = Claim(data_folder()); print(claim.take(), flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command, claim = [sys.executable, "-c", code], Claim(data_folder())
    with subprocess.Popen(command, env=os.environ | ENVIRONMENT, **pipes) as game:
        assert (game.stdout.readline().strip(), claim.take()) == (b"True", False)
        game.kill()
    assert not claim.hand_over({})
    claim.release()


def test_a_game_that_started_without_the_folder_never_writes_over_another(launch):
    (other := Claim(data_folder())).take()
    player = launch()
    player.wait(0.3)
    on_disk().progress.record(catalog.campaign()[0], Result(0, 16))
    other.release()
    player.stage.progress.record(catalog.campaign()[1], Result(0, 16))
    player.wait(0.1)
    assert (on_disk().progress.finished, "cannot save" in player.stage.toast) == ({1}, True)
