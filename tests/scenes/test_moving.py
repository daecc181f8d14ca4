"""Exporting from one copy of the game, and dropping the file on another."""

import gc
import io
import os
import random
import shutil
import time
import zipfile
from pathlib import Path

import pygame
import pytest

from aqre.app import App
from aqre.engine.grid import PuzzleError
from aqre.paths import data_folder
from aqre.saves import transfer
from aqre.saves.progress import Progress
from aqre.session.attempt import Result
from aqre_tools import cli
from player import unique_link

RELEASED = Path(__file__).parents[1] / "stored" / "4819b02"


def export(player, home):
    player.click("Settings", "export")
    player.until(lambda: "Exported" in player.read())
    return max((home / "exports").glob("*.aqre"), key=lambda path: path.stat().st_mtime_ns)


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.until(lambda: player.where == "Confirm")
    return " ".join(player.read())


def files(folder):
    """But for the index, which is only a cache."""
    found = (p for p in folder.rglob("*") if p.is_file() and p.suffix not in (".jsonl", ".lock"))
    return {path: path.read_bytes() for path in found}


@pytest.fixture
def exported(launch, home, tmp_path, monkeypatch):
    """What a long-time player exports. The game is then on an empty computer."""
    shutil.copytree(RELEASED, home)
    path = export(launch(), home)
    monkeypatch.setenv("AQRE_HOME", str(tmp_path / "other"))
    return path


def test_an_export_merges_from_the_command_line_too(exported, monkeypatch):
    def run(app):
        deadline = time.monotonic() + 60
        while not app.stage.progress.finished and time.monotonic() < deadline:
            app.frame()
        app.close()

    monkeypatch.setattr(App, "run", run)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    assert cli.main(["play", str(exported)]) == 0
    assert Progress().finished == {1, 2}


def test_everything_arrives_and_a_second_drop_changes_nothing(exported, launch, home, tmp_path):
    other, player = tmp_path / "other", launch()
    assert "Merged" in drop(player, exported)
    assert player.stage.progress.finished == {1, 2}
    assert (player.stage.settings.now.theme, player.stage.settings.now.keys) == (
        "evening",
        {"hint": "j"},
    )
    for pattern in (
        "attempts/*.toml",
        "dailies/*.toml",
        "draft.toml",
        "drafts/*.toml",
        "puzzles/*",
    ):
        ours, theirs = ({p.read_bytes() for p in at.glob(pattern)} for at in (other, home))
        assert ours == theirs != set()
    before = files(other)
    assert "0 results are new or better. 0 files" in drop(player, exported)
    assert files(other) == before
    assert len(launch().stage.library.entries()) == 8


def test_both_sides_keep_what_they_had(launch, home, tmp_path, monkeypatch):
    link = unique_link()

    def live(keys, volume, level):
        player = launch()
        player.stage.settings.change(volume=volume)
        player.stage.progress.record(player.stage.library.find(level), Result(0, volume))
        player.stage.progress.record(player.stage.library.find("campaign/01"), Result(0, volume))
        player.paste(link)
        player.keys(keys)
        marks = player.scene.attempt.marks
        player.click("Leave")
        (data_folder() / "puzzles" / "own.toml").write_text(
            f'regions = "a {keys[0]}"\ntitle = "{level}"'
        )
        return player, marks

    player, theirs = live("s", 10, "bank/06x06-quota-1")
    path = export(launch(), home)
    monkeypatch.setenv("AQRE_HOME", str(tmp_path / "other"))
    player, ours = live("right w", 20, "bank/06x06-quota-2")
    drop(launch(), path)
    player = launch()
    progress, library = player.stage.progress, player.stage.library
    assert sorted(result.moves for result in progress.results.values()) == [10, 10, 20]
    assert player.stage.settings.now.volume == 20
    assert {e.title for e in library.entries()} >= {"bank/06x06-quota-1", "bank/06x06-quota-2"}
    player.paste(link)
    assert player.scene.attempt.marks == ours
    player.keys("u")
    assert player.scene.attempt.marks == theirs


def test_a_bare_progress_file_is_merged(player):
    assert "Merged" in drop(player, RELEASED / "progress.toml")
    assert Progress().finished == {1, 2}


def repacked(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def adding(name, data=b"x"):
    def change(members):
        members[name] = data
        members["aqre.toml"] += f"'{name}' = 1\n".encode()

    return change


def test_what_is_damaged_or_foreign_is_refused_and_writes_nothing(exported, launch, tmp_path):
    def newer(members):
        members["aqre.toml"] = members["aqre.toml"].replace(b"format = 1", b"format = 9", 1)

    player, whole, bad = launch(), exported.read_bytes(), tmp_path / "bad.aqre"
    cases = [
        (whole[:-40], "damaged or cut off"),
        (b"", "damaged or cut off"),
        (repacked(exported, lambda members: members.pop("draft.toml")), "damaged or cut off"),
        (repacked(exported, lambda members: members.pop("aqre.toml")), "did not export"),
        (repacked(exported, newer), "newer version"),
        (repacked(exported, adding("locks.toml")), "damaged"),
        *(
            (repacked(exported, adding(name)), "no file of Aqre")
            for name in ("../out.toml", "/out.toml", "puzzles/../../out.toml", "settings.toml")
        ),
    ]
    for data, cause in cases:
        bad.write_bytes(data)
        before = files(tmp_path)
        assert cause in drop(player, bad)
        assert files(tmp_path) == before


@pytest.mark.parametrize(
    "name", ["..%2F..%2Fout.toml", "..\\..\\out.toml", "C:out.toml", "CON.toml"]
)
def test_a_puzzle_with_an_unsafe_name_gets_another(name, home, tmp_path):
    if os.sep in name:
        pytest.skip("zipfile takes this for a folder here, so the export is refused")
    first = transfer.export(transfer.Brought(Progress().table(), {}), tmp_path)
    first.write_bytes(repacked(first, adding(f"puzzles/{name}")))
    transfer.merge(first)
    [written] = set(files(tmp_path)) - {first}
    assert (written.parent, len(written.name)) == (home / "puzzles", 27)


def test_an_export_past_the_limit_is_refused(tmp_path, monkeypatch):
    path = transfer.export(transfer.Brought(Progress().table(), {}), tmp_path)
    path.write_bytes(repacked(path, adding("puzzles/big.toml", bytes(2 << 20))))
    monkeypatch.setattr(transfer, "MOST_MEGABYTES", 1)
    with pytest.raises(PuzzleError, match="the limit is 1 MB"):
        transfer.merge(path)


def test_a_changed_byte_never_brings_a_changed_file(home, tmp_path, monkeypatch):
    shutil.copytree(RELEASED, home)
    path = transfer.export(transfer.Brought(Progress().table(), {}), tmp_path)
    whole, good, rng, refused = path.read_bytes(), set(files(home).values()), random.Random(1), 0
    monkeypatch.setenv("AQRE_HOME", str(tmp_path / "other"))
    for at in rng.sample(range(len(whole)), 150):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
        try:
            transfer.merge(path)
        except PuzzleError:
            refused += 1
    assert refused > 75
    assert set(files(tmp_path / "other").values()) <= good
