"""Disks that fail, and programs that end suddenly."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from aqre.content import catalog
from aqre.saves.mastery import Showing
from aqre.session.attempt import Result
from aqre_tools import cli
from on_disk import on_disk

ENTRY = catalog.find("bank/06x06-quota-1")


def moves_on_disk():
    attempt = on_disk().unfinished.load(ENTRY.puzzle)
    return attempt.moves if attempt else 0


@pytest.fixture
def disk(monkeypatch):
    """Set `disk.full`, and no file can be replaced."""
    replace = Path.replace

    def guarded(path, target):
        if guarded.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(path, target)

    guarded.full = False
    monkeypatch.setattr(Path, "replace", guarded)
    return guarded


def test_marks_that_cannot_be_saved_are_said_to_last_until_the_game_closes(player, disk):
    disk.full = True
    player.click("Puzzle bank", ENTRY.name, "Shade", "Leave")
    assert "could not be saved" in player.stage.toast
    player.click(ENTRY.name)
    assert player.rows[0] == "#?????"
    player.click("Leave", "Back", "resume")
    assert player.rows[0] == "#?????"
    player.post(pygame.QUIT)
    assert "cannot save" in player.scene.body


def test_every_failed_save_is_made_up_later(player, disk):
    stage = player.stage
    disk.full = True
    stage.settings.change(volume=5)
    stage.progress.record(catalog.campaign()[0], Result(0, 16))
    stage.progress.show({"lines": Showing.SOLVED})
    player.click("Puzzle bank", ENTRY.name, "Shade", "Leave")
    player.wait(6)
    assert (moves_on_disk(), stage.store.behind) == (0, True)
    disk.full = False
    player.wait(6)
    assert (moves_on_disk(), on_disk().settings.now.volume) == (1, 5)
    assert (on_disk().progress.finished, len(on_disk().progress.showings("lines"))) == ({1}, 1)
    assert not stage.store.behind


def test_a_file_that_another_program_holds_is_tried_again(monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * 3

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    owner = on_disk()
    owner.settings.change(volume=5)
    assert (on_disk().settings.now.volume, owner.store.notice(), refusals) == (5, "", [])


@pytest.mark.parametrize("name", ["book.pdf", "board.svg", "board.png"])
def test_a_failed_export_spares_the_old_file_and_names_it(tmp_path, monkeypatch, capsys, name):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / name
    path.write_bytes(b"the old one")
    monkeypatch.setattr(os, "fsync", full)
    assert cli.main(["print", "campaign/01", "-o", str(path)]) == 2
    assert f"{path}: No space left" in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"the old one")


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_linked_file_stays_a_link_and_keeps_its_mode(home, tmp_path):
    home.mkdir()
    real = tmp_path / "dotfiles.toml"
    real.write_text("format = 1\nambience = 5\n")
    real.chmod(0o600)
    (home / "settings.toml").symlink_to(real)
    on_disk().settings.change(volume=15)
    assert (home / "settings.toml").is_symlink()
    assert ("volume = 15" in real.read_text(), real.stat().st_mode & 0o777) == (True, 0o600)


def test_a_launch_sweeps_the_scratch_files_of_a_killed_game(launch, home):
    kept = {"letter.doc.77.tmp", "notes.tmp"}
    ours = ("progress.toml.77.tmp", "puzzles/a-1.pack.77.tmp", "puzzles/3f.aqre.tmp")
    (home / "puzzles").mkdir(parents=True)
    for name in (*kept, *ours):
        (home / name).touch()
    launch().app.finish_starting()
    assert {path.name for path in home.rglob("*.tmp")} == kept


def test_a_file_that_cannot_be_read_for_a_while_is_not_lost(monkeypatch, home):
    on_disk().progress.record(catalog.campaign()[0], Result(0, 16))
    read = Path.read_bytes

    def held(path):
        if path.name == "progress.toml":
            raise OSError(errno.EIO, "Input/output error")
        return read(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", held)
        owner = on_disk()
        owner.progress.record(catalog.campaign()[1], Result(0, 16))
        assert owner.store.behind
    owner.store.catch_up()
    assert on_disk().progress.finished == {1, 2}


def close_window(player):
    pygame.event.post(pygame.event.Event(pygame.WINDOWCLOSE))
    player.post(pygame.QUIT)


def test_closing_over_half_a_campaign_level_asks_and_a_second_close_quits(player):
    player.keys("return s f1")
    close_window(player)
    assert "will be lost" in player.scene.body
    player.keys("escape escape")
    assert player.rows[0] == "#???"
    close_window(player)
    close_window(player)
    assert not player.stage.scenes


def test_closing_over_a_puzzle_that_resumes_asks_nothing(player):
    player.click("Puzzle bank", ENTRY.name, "Shade")
    close_window(player)
    assert (player.stage.scenes, moves_on_disk()) == ([], 1)


SIGNALLED = """
import os, sys
from aqre_tools.commands.source import load
from player import Player
player = Player()
player.app.menu.receive(load(sys.argv[2]))
def move_and_be_signalled():
    player.keys("s")
    os.kill(os.getpid(), int(sys.argv[1]))
player.app.finish_starting = move_and_be_signalled
player.app.run()
"""


@pytest.mark.skipif(os.name == "nt", reason="the signals are POSIX's")
@pytest.mark.parametrize(("name", "level"), [("SIGHUP", ENTRY.name), ("SIGTERM", "campaign/01")])
def test_a_signal_saves_the_last_move_and_quits_without_asking(name, level):
    command = [sys.executable, "-c", SIGNALLED, str(getattr(signal, name).value), level]
    paths = {"PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run(command, env=os.environ | paths, check=True, timeout=60)
    assert moves_on_disk() == (level == ENTRY.name)
