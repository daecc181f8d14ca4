"""Two copies of the game, disks that fail, and programs that end suddenly."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pygame
import pytest

from aqre.content import catalog
from aqre.engine.marks import Colour
from aqre.saves import files
from aqre.saves.mastery import Showing
from aqre.saves.progress import Progress
from aqre.saves.settings import SettingsFile
from aqre.saves.storage import Notices
from aqre.saves.unfinished import Unfinished
from aqre.session.attempt import Attempt, Result
from aqre_tools import cli
from aqre_tools.editor.draft_file import DraftFile
from aqre_tools.editor.model.draft import Draft
from boards import puzzle_of

ENTRY = catalog.find("bank/06x06-quota-1")


class Copy:
    """Another copy of the game, playing the same puzzle."""

    def __init__(self):
        self.notices = Notices()
        self.saves = Unfinished(self.notices)
        self.attempt = self.saves.load(ENTRY.puzzle) or Attempt(ENTRY.puzzle)

    def shade(self, *cells):
        for cell in cells:
            self.attempt.mark(1 << cell, Colour.SHADED)
            self.saves.keep(ENTRY, self.attempt, durable=False)
        return self

    def close(self):
        self.saves.keep(ENTRY, self.attempt, durable=True)


def stored(home):
    return {path.name: path.read_bytes() for path in home.rglob("*.toml*")}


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


def test_closing_an_idle_copy_writes_nothing(player, home):
    player.click("Puzzle bank", ENTRY.name, "Shade")
    player.wait(0.3)
    Copy().shade(1, 2, 4, 5, 7, 8, 9).close()
    before = stored(home)
    player.click("Leave")
    assert stored(home) == before
    assert Copy().attempt.moves == 8


def test_when_both_copies_play_on_neither_loses_a_move(home):
    Copy().shade(0).close()
    one, other = Copy(), Copy()
    for cells in ((1, 7), (2, 8)):
        one.shade(cells[0])
        time.sleep(0.02)
        other.shade(cells[1])
    other.close()
    later = Copy()
    assert later.attempt.marks == other.attempt.marks
    assert "two places" in later.notices.waiting[0]
    later.shade(9).close()
    assert len(stored(home)) == 2  # The attempt and its spare copy.
    history = Copy().attempt.history
    for _ in range(2):
        history.undo()
    assert history.now.marks == one.attempt.marks


def test_a_restart_in_one_copy_spares_the_moves_of_another():
    one = Copy().shade(0)
    Copy().shade(1, 2).close()
    one.attempt = Attempt(ENTRY.puzzle)
    one.close()
    assert Copy().attempt.moves == 3


def test_closing_an_idle_editor_writes_nothing(player, home):
    player.click("Editor")
    player.keys("3")
    player.wait(1)
    newer = Draft.of(puzzle_of("aab/ccb", a=1))
    DraftFile(player.stage).keep(newer, durable=True)
    before = stored(home)
    player.click("Leave")
    assert (stored(home), DraftFile(player.stage).kept) == (before, newer)


def test_a_draft_changed_in_two_copies_keeps_both(player, home):
    one, other = DraftFile(player.stage), DraftFile(player.stage)
    drafts = [Draft.of(puzzle_of(picture)) for picture in ("aab/ccb", "abb/acc")]
    one.keep(drafts[0], durable=True)
    time.sleep(0.02)
    other.keep(drafts[1], durable=True)
    for _ in range(2):
        assert DraftFile(player.stage).kept == drafts[1]
        assert [entry.puzzle for entry in player.stage.library.entries()] == [drafts[0].puzzle()]
    assert not list(home.glob("*fork*"))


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
    assert (Copy().attempt.moves, stage.notices.behind) == (0, True)
    disk.full = False
    player.wait(6)
    assert (Copy().attempt.moves, SettingsFile(Notices()).now.volume) == (1, 5)
    assert (Progress().finished, len(Progress().showings("lines"))) == ({1}, 1)
    assert not stage.notices.behind


def test_a_file_that_another_program_holds_is_tried_again(monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * 3

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    notices = Notices()
    SettingsFile(notices).change(volume=5)
    assert (SettingsFile(notices).now.volume, notices.waiting, refusals) == (5, [], [])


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
    SettingsFile(Notices()).change(volume=15)
    assert (home / "settings.toml").is_symlink()
    assert ("volume = 15" in real.read_text(), real.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.skipif(os.name == "nt", reason="Windows guards a file that is being written itself")
def test_only_the_scratch_files_of_dead_programs_are_swept(tmp_path):
    ended = subprocess.Popen([sys.executable, "-S", "-c", ""])
    ended.wait()
    kept = {f"progress.toml.{os.getpid()}.tmp", f"letter.doc.{ended.pid}.tmp"}
    for name in (*kept, f"progress.toml.{ended.pid}.tmp", f"draft.toml.bak.{ended.pid}.tmp"):
        (tmp_path / name).touch()
    files.sweep(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == kept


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
    assert (player.stage.scenes, Copy().attempt.moves) == ([], 1)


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
    assert Copy().attempt.moves == (level == ENTRY.name)
