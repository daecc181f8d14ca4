"""What outlasts a quit, a restart, a rewind and midnight."""

import errno
from datetime import date
from pathlib import Path

import pygame
import pytest

from aqre import formats
from aqre.content import catalog, daily
from aqre.engine.families import Family
from aqre.engine.marks import Marks
from aqre.formats import pack as pack_file
from aqre.session.attempt import Result
from on_disk import on_disk
from player import unique_link


def start(launch):
    player = launch()
    player.app.finish_starting()
    return player


def finish_reviews(player):
    player.until(lambda: not player.stage.spare.busy)


def journal(progress=None):
    progress = progress or on_disk().progress
    return {f: [one.what for one in progress.showings(f)] for f in Family if progress.showings(f)}


def win_a_puzzle(player):
    player.paste(unique_link())
    player.deduce(player.keys)
    assert player.where == "Win"


def refuse_writes(patch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(Path, "replace", full)


def test_a_win_just_before_quitting_is_counted_once_as_if_the_player_had_waited(
    launch, monkeypatch, tmp_path
):
    win_a_puzzle(player := start(launch))
    finish_reviews(player)
    patient = journal()
    assert patient
    monkeypatch.setenv("AQRE_HOME", str(tmp_path / "hasty"))
    win_a_puzzle(player := start(launch))
    player.post(pygame.QUIT)
    assert (player.stage.scenes, journal()) == ([], {})
    start(launch).post(pygame.QUIT)
    for _ in range(2):
        finish_reviews(start(launch))
        assert journal() == patient


def test_a_win_that_is_reviewed_twice_is_counted_once(launch, home):
    win_a_puzzle(player := start(launch))
    (file,) = (home / "wins").glob("*.toml")
    kept = file.read_bytes()
    finish_reviews(player)
    counted = journal()
    file.write_bytes(kept)  # As if the game had been killed before it could delete the file.
    finish_reviews(start(launch))
    assert counted and journal() == counted


def test_a_win_on_a_full_disk_is_counted_once(launch, monkeypatch):
    player = start(launch)
    with monkeypatch.context() as patch:
        refuse_writes(patch)
        win_a_puzzle(player)
        finish_reviews(player)
    counted = journal(player.stage.progress)
    finish_reviews(start(launch))
    assert counted and journal() == counted


@pytest.mark.parametrize("way", ["menu", "window"])
def test_every_way_out_asks_if_a_save_is_owed_and_only_then(player, monkeypatch, way):
    def leave():
        player.click("quit") if way == "menu" else player.post(pygame.QUIT)

    with monkeypatch.context() as patch:
        refuse_writes(patch)
        player.click("Settings", "reduced_motion", "Back")
        leave()
        assert "cannot save" in player.scene.body
        player.keys("escape")
    leave()
    assert not player.stage.scenes


@pytest.mark.parametrize("relaunch", [False, True])
def test_having_seen_the_answer_outlasts_a_restart(launch, relaunch):
    player = launch()
    player.paste(unique_link())
    player.click("Shade", "Walkthrough", "Leave", "Restart", "Restart")
    if relaunch:
        player = launch()
        player.click("resume")
    puzzle = player.scene.entry.puzzle
    assert not player.scene.attempt.marks.known
    player.win(player.keys)
    assert on_disk().progress.best(puzzle).helped


def test_having_seen_the_answer_outlasts_leaving_a_puzzle_that_starts_afresh(launch):
    pack = pack_file.holding("Round", [formats.read(unique_link())])
    text = pack_file.write(pack._replace(options=pack.options._replace(resumes=False)))
    player = launch()
    player.paste(text)
    player.click("Shade", "Walkthrough", "Leave", "Leave", "Leave")
    player = launch()
    player.paste(text)
    puzzle = player.scene.entry.puzzle
    assert not player.scene.attempt.marks.known
    player.win(player.keys)
    player.click("Done")
    assert on_disk().progress.best(puzzle).helped
    assert not player.stage.unfinished.has(puzzle)


def test_having_seen_the_answer_outlasts_marks_that_come_in_a_file(player):
    player.paste(unique_link())
    puzzle = player.scene.entry.puzzle
    player.click("Walkthrough", "Leave", "Leave")
    player.paste(formats.write(formats.Document(puzzle, Marks(1, 0)), "pzprv3"))
    assert player.rows[0][0] == "#"
    player.win(player.keys)
    assert on_disk().progress.best(puzzle).helped


@pytest.mark.parametrize("trial", ["", "t"])
def test_notes_outlast_a_rewind_and_a_relaunch(launch, trial):
    player = launch()
    player.paste(unique_link())
    for move, (cell, shaded) in enumerate(player.answer()[:4]):
        player.goto(cell, player.keys)
        player.keys("s" if shaded != (move == 1) else f"{trial} w".strip())
        if move == 2:
            player.keys("p space p")
    astray, notes = player.rows, player.scene.picture.notes
    assert notes.cells
    player.wait(0.5)
    player.keys("h")
    player.until(lambda: player.shows("rewind"))
    assert player.control("rewind").label == "Undo 3 moves"
    player.click("rewind")
    sound = player.rows
    assert (sound[0][1:], player.scene.picture.notes) == ("?????", notes)
    player = launch()
    player.click("resume")
    assert (player.rows, player.scene.picture.notes) == (sound, notes)
    player.keys("y")
    assert (player.rows, player.scene.picture.notes) == (astray, notes)


def test_at_midnight_the_calendar_offers_the_new_day(player, monkeypatch):
    day = date(2031, 8, 30)
    monkeypatch.setattr(daily, "today", lambda: day)
    player.click("Daily")
    assert not player.shows("day-2031-08-31")
    day = date(2031, 8, 31)
    player.wait(1)
    assert player.shows("day-2031-08-31")


def test_at_midnight_the_menu_changes_by_itself_to_what_a_new_launch_shows(launch, monkeypatch):
    def opened():
        player = launch()
        player.stage.settings.change(reduced_motion=True)
        player.move((1, 1))
        player.until(lambda: not player.stage.needs_painting)
        return player

    def seen(player):
        player.wait(1)
        return pygame.image.tobytes(player.screen.subsurface(player.stage.page.cards[0]), "RGB")

    day, entries = date(2031, 8, 31), (*catalog.campaign(), catalog.pack(catalog.COURSE).entry(0))
    progress = on_disk().progress
    for entry in (*entries, daily.entry(day, entries[0].puzzle)):
        progress.record(entry, Result(0, 1))
    monkeypatch.setattr(daily, "today", lambda: day)
    before = seen(player := opened())
    day = date(2031, 9, 1)
    after = seen(player)
    assert player.shows("Play today’s puzzle")
    assert (after == before, after == seen(opened())) == (False, True)
