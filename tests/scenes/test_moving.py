"""Exporting from one copy of the game, and dropping the file on another."""

import gc
import io
import os
import random
import shutil
import time
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pygame
import pytest

from aqre import formats
from aqre.app import App
from aqre.content import catalog
from aqre.engine.grid import PuzzleError
from aqre.paths import data_folder
from aqre.saves import export_file
from aqre.saves.drafts import LOCKS, LOCKS_FILE, draft_files, keep_locks
from aqre.saves.merge import Merge
from aqre.scenes.play.scene import Play
from aqre.session.attempt import Result
from aqre_tools import cli
from on_disk import draft_on_disk, entries, on_disk
from player import link, unique_link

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
    assert on_disk().progress.finished == {1, 2}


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
    assert "0 results are new or better. 0 puzzles" in drop(player, exported)
    assert files(other) == before
    assert len(entries(launch().stage.library)) == 8


def test_both_sides_keep_what_they_had(launch, home, tmp_path, monkeypatch):
    pasted = unique_link()

    def live(keys, volume, level):
        player = launch()
        player.stage.settings.change(volume=volume)
        player.stage.progress.record(player.stage.library.find(level), Result(0, volume))
        player.stage.progress.record(player.stage.library.find("campaign/01"), Result(0, volume))
        player.paste(pasted)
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
    assert {e.title for e in entries(library)} >= {"bank/06x06-quota-1", "bank/06x06-quota-2"}
    player.paste(pasted)
    first = player.scene.attempt.marks
    player.keys("u")
    assert {first, player.scene.attempt.marks} == {ours, theirs}


def test_a_bare_progress_file_is_merged(player):
    assert "Merged" in drop(player, RELEASED / "progress.toml")
    assert on_disk().progress.finished == {1, 2}


def repacked(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return packed.getvalue()


def adding(name, data=b'regions = "a b"'):
    def change(members):
        members[name] = data
        if f'"{name}"'.encode() not in members["aqre.toml"]:
            members["aqre.toml"] += f"'{name}' = 1\n".encode()

    return change


def test_what_is_damaged_or_foreign_is_refused_and_writes_nothing(exported, launch, tmp_path):
    def newer(members):
        members["aqre.toml"] = members["aqre.toml"].replace(b"format = 2", b"format = 9", 1)

    player, whole, bad = launch(), exported.read_bytes(), tmp_path / "bad.aqre"
    cases = [
        (whole[:-40], "damaged or cut off"),
        (b"", "damaged or cut off"),
        (repacked(exported, lambda members: members.pop("aqre.toml")), "did not export"),
        (repacked(exported, newer), "newer version"),
    ]
    for data, cause in cases:
        bad.write_bytes(data)
        before = files(tmp_path)
        assert cause in drop(player, bad)
        assert files(tmp_path) == before


def finish(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def export_to(folder):
    return finish(export_file.export(on_disk(), folder))[0]


def merge(path):
    finish(Merge(on_disk(), export_file.opened(path)).run())


@pytest.mark.parametrize("name", ["..\\..\\out.toml", "C:out.toml", "CON.toml", "nul.x.toml"])
def test_a_puzzle_with_an_unsafe_name_gets_another(name, home, tmp_path):
    if os.sep in name:
        pytest.skip("zipfile takes this for a folder here, so the member is left out")
    first = export_to(tmp_path)
    first.write_bytes(repacked(first, adding(f"puzzles/{name}")))
    merge(first)
    [written] = (home / "puzzles").glob("*.toml")
    assert written.name.startswith("merged-")


@pytest.mark.parametrize(
    "name", ["../out.toml", "/out.toml", "puzzles/../../out.toml", "puzzles/..%2F..%2Fout.toml"]
)
def test_a_member_that_is_not_aqres_is_never_written(name, tmp_path):
    first = export_to(tmp_path)
    first.write_bytes(repacked(first, adding(name)))
    merge(first)
    assert not [data for data in files(tmp_path).values() if data.startswith(b"regions")]


def test_an_export_past_the_limit_is_refused(tmp_path, monkeypatch):
    path = export_to(tmp_path)
    path.write_bytes(repacked(path, adding("puzzles/big.toml", bytes(2 << 20))))
    monkeypatch.setattr(export_file, "MOST_MEGABYTES", 1)
    with pytest.raises(PuzzleError, match="the limit is 1 MB"):
        merge(path)


def test_a_changed_byte_never_brings_a_changed_puzzle(home, tmp_path, monkeypatch):
    shutil.copytree(RELEASED, home)
    path, rng, arrived = export_to(tmp_path), random.Random(1), []
    whole, good = path.read_bytes(), set(files(home / "puzzles").values())
    for at in rng.sample(range(len(whole)), 80):
        monkeypatch.setenv("AQRE_HOME", str(other := tmp_path / f"other-{at}"))
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :])
        with suppress(PuzzleError):
            merge(path)
        arrived.append(set(files(other / "puzzles").values()))
    assert all(puzzles <= good for puzzles in arrived)
    assert {len(puzzles) for puzzles in arrived} >= {2, 3}


@pytest.fixture
def at(launch, tmp_path, monkeypatch):
    """Starts the game on the computer of this name."""

    def start(name):
        monkeypatch.setenv("AQRE_HOME", str(tmp_path / name))
        return launch()

    return start


def send(player):
    while player.where != "Menu":
        player.scene.close()
    return export(player, data_folder())


def receive(player, path):
    words = drop(player, path)
    player.click("OK")
    return words


def shelf(player):
    return sorted((e.title, e.puzzle.numbers[0]) for e in entries(player.stage.library))


def edit(player, number, *ending):
    player.click("Editor", "open")
    player.click(player.scene.id_at(0))
    player.keys(str(number))
    player.click("save", *ending)


FERN = 'title = "Fern"\nregions = "a a a\\na a a"\n[clues]\na = 1\n'
ROUND = "title = 'Round'\n" + "".join(
    f"[[puzzles]]\ntitle = '{title}'\nlink = '{link('aaaa', a=n)}'\n"
    for n, title in enumerate("ABC")
)


@pytest.mark.parametrize("have_met", [True, False])
def test_a_draft_names_the_copy_that_came_with_it(at, have_met):
    (a := at("a")).paste(FERN)
    first = send(a)
    b = at("b")
    if have_met:
        receive(b, first)
    else:
        b.paste(FERN)
        b.click("Leave")
    edit(b, 3, "Overwrite")
    edit(a := at("a"), 2, "Overwrite")
    path = send(a)
    b = at("b")
    assert "“Fern (2)”" in receive(b, path)
    assert shelf(b) == [("Fern", 3), ("Fern (2)", 2)]
    b.click("Editor", "drafts", "draft-1")
    b.keys("4")
    b.click("save", "Overwrite")
    assert shelf(b) == [("Fern", 3), ("Fern (2)", 4)]
    path = send(b)
    receive(a := at("a"), path)
    assert sorted(number for _, number in shelf(a)) == [3, 4]
    assert len({title for title, _ in shelf(a)}) == 2


def test_overwrite_warns_if_a_merge_has_changed_the_puzzle_since(at):
    (a := at("a")).paste(FERN)
    first = send(a)
    receive(b := at("b"), first)
    edit(b, 3, "Overwrite")
    path = send(b)
    edit(a := at("a"), 2, "Cancel")
    receive(a, path)
    a.click("Editor", "save")
    assert "has been changed" in a.scene.body


def test_an_export_holds_what_the_game_shows(at):
    (a := at("a")).paste(ROUND)
    a.click("Shade", "Leave", "Editor")
    a.keys("7")
    at("a")
    (pack,) = data_folder().glob("puzzles/*.pack")
    os.truncate(pack, pack.read_text().rindex("[[puzzles]]"))
    for file in (*data_folder().glob("attempts/*.toml"), *data_folder().glob("drafts/*.toml")):
        file.write_bytes(b"")
    path = send(at("a"))
    receive(b := at("b"), path)
    assert len(shelf(b)) == 3
    b.click("resume")
    assert b.rows == ["#???"]
    b.click("Leave", "Editor")
    assert b.scene.draft.puzzle().numbers == [7]


@pytest.mark.parametrize("inside", [False, True])
@pytest.mark.parametrize(("name", "data"), [("locks.toml", b""), ("draft.toml", b"format = 9\n")])
def test_a_bad_part_costs_only_itself_and_is_named(at, name, data, inside):
    (a := at("a")).paste(FERN)
    if not inside:
        (data_folder() / name).write_bytes(data)
    path = send(a)
    words = a.scene.body
    if inside:
        path.write_bytes(repacked(path, adding(name, data)))
    words += receive(b := at("b"), path)
    assert (f"left out: {name}" in words, shelf(b)) == (True, [("Fern", 1)])
    b.click("Editor")
    b.keys("5")
    assert draft_on_disk().puzzle().numbers == [5]


def test_an_old_export_undoes_nothing_that_came_after_it(at):
    (a := at("a")).paste(ROUND)
    a.stage.open(Play, entry := catalog.find("bank/06x06-quota-1"))
    a.keys("s")
    a.stage.settings.change(volume=5)
    path = send(a)
    (a := at("a")).click("resume")
    a.win(a.keys)
    a.stage.settings.change(volume=70)
    (a := at("a")).click("My puzzles")
    a.click(a.scene.id_at(0), "select", "all", "points", "keys", "key-7", "OK")
    receive(a, path)
    assert (a.stage.unfinished.has(entry.puzzle), a.stage.settings.now.volume) == (False, 70)
    assert [entry.slot.points for entry in entries(a.stage.library)] == [7, 7, 7]


def test_an_export_of_format_1_does_not_unfinish_a_puzzle(player):
    player.stage.open(Play, entry := catalog.find("bank/06x06-quota-1"))
    player.wait(0.1)
    player.win(player.keys)
    receive(player, RELEASED.with_name("cb8a209") / "exports" / "Aqre 2027-01-02.aqre")
    assert not player.stage.unfinished.has(entry.puzzle)
    assert player.stage.unfinished.has(catalog.find("symmetry/01").puzzle)


def test_a_pack_that_is_carried_to_and_fro_stays_one(at):
    (player := at("a")).paste(ROUND)
    for points, name in enumerate("baba", 1):
        path = send(player)
        receive(player := at(name), path)
        player.click("My puzzles")
        assert len(player.scene.tiles) == 1
        player.click(player.scene.id_at(0))
        assert player.stage.library.open(player.scene.tiles[0][0]).slot.points == points - 1
        player.click("select", "all", "points", "keys", f"key-{points}", "OK")


def test_a_merge_deletes_no_puzzle_and_brings_back_a_removed_one_only_if_asked(at):
    (a := at("a")).paste(ROUND)
    a.paste(FERN)
    first = send(a)
    receive(at("b"), first)
    (a := at("a")).click("My puzzles", "select")
    a.click(a.scene.id_at(1), "remove", "select", a.scene.id_at(0), "select")
    a.click(a.scene.id_at(0), "remove")
    path = send(a)
    receive(b := at("b"), path)
    assert shelf(b) == [("A", 0), ("B", 1), ("C", 2), ("Fern", 1)]
    drop(a := at("a"), first)
    assert shelf(a) == [("B", 1), ("C", 2)]
    a.click("Bring them back")
    a.until(lambda: a.where == "Confirm")
    assert ("Fern", 1) in shelf(a)


def test_an_export_restores_a_file_that_was_destroyed_with_its_spare(at):
    (a := at("a")).paste(FERN)
    path = send(a)
    for file in data_folder().glob("puzzles/*"):
        file.write_bytes(b"")
    receive(a := at("a"), path)
    assert shelf(a) == [("Fern", 1)]


def test_locks_follow_the_side_that_changed_them_and_join_if_both_did(at):
    def locks():
        return on_disk().store.load(LOCKS_FILE, LOCKS)

    def carry(source, target):
        path = send(at(source))
        receive(at(target), path)

    at("a")
    keep_locks(on_disk().store, "f", {1, 2})
    carry("a", "b")
    keep_locks(on_disk().store, "f", {2})
    carry("b", "a")
    assert locks() == {"f": [2]}
    keep_locks(on_disk().store, "f", {3})
    at("b")
    keep_locks(on_disk().store, "f", {4})
    carry("a", "b")
    assert locks() == {"f": [3, 4]}


def test_a_days_other_puzzle_goes_to_my_puzzles(at):
    day, boards = date(2040, 1, 1), [formats.read(link("aaa", a=n)).puzzle for n in (1, 2)]
    (a := at("a")).stage.dailies.keep(day, boards[0])
    path = send(a)
    (b := at("b")).stage.dailies.keep(day, boards[1])
    receive(b, path)
    assert (b.stage.dailies.load(day).puzzle, shelf(b)) == (boards[1], [("", 1)])


def test_a_merge_over_the_open_editor_is_not_undone_by_it(at):
    (a := at("a")).click("Editor")
    a.keys("1")
    first = send(a)
    receive(b := at("b"), first)
    b.click("Editor")
    b.keys("2")
    path = send(b)
    (a := at("a")).click("Editor")
    receive(a, path)
    a.click("Editor")
    assert (a.scene.draft.puzzle().numbers, len(draft_files(a.stage.store))) == ([2], 1)


def test_a_link_whose_label_is_best_is_no_progress(player, tmp_path):
    (path := tmp_path / "links.txt").write_text(f"[best]({link('aa', a=1)})\n")
    player.post(pygame.DROPFILE, file=str(path))
    assert (player.where, player.scene.entry.title) == ("Play", "best")
