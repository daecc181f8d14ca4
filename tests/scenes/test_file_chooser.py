"""Open…, by mouse, keyboard and pad."""

import pytest

from aqre import formats
from booklets import LEVEL, booklet
from player import link, unique_link


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "From a friend").mkdir()
    (folder / "one.txt").write_text(unique_link())
    (folder / "round.txt").write_text(f"{link('aab/aab')}\n{link('abb/abb')}")
    (folder / "booklet.pdf").write_bytes(booklet(["", ("First", LEVEL)]))
    (folder / "letter.txt").write_text("Dear friend,")
    return folder


def test_a_puzzle_is_opened_by_keys_or_pad(player, press, folder):
    for key in ("Puzzles", "Open…", folder.name, "one.txt"):
        player.choose(key, press)
    player.until(lambda: player.where == "Play")
    assert player.scene.entry.puzzle == formats.read(unique_link()).puzzle


@pytest.mark.parametrize(
    ("name", "where"), [("round.txt", "Play"), ("booklet.pdf", "PictureCheck")]
)
def test_a_pack_and_a_picture_are_opened_by_mouse(player, folder, name, where):
    player.click("Puzzles", "Open…", folder.name, name)
    player.until(lambda: player.where == where, seconds=20)


def test_a_file_with_no_puzzle_is_refused_and_another_can_be_chosen(player, folder):
    player.keys("ctrl+o")
    player.click(folder.name, "letter.txt")
    player.until(lambda: player.where == "Confirm")
    assert "No Aqre puzzle found" in " ".join(player.read())
    player.click("OK", "one.txt")
    player.until(lambda: player.where == "Play")


def test_the_chooser_opens_where_it_was_left_and_goes_up_to_that_folder(launch, folder):
    player = launch()
    player.click("Puzzles", "Open…", folder.name, "one.txt")
    player.until(lambda: player.where == "Play")
    player = launch()
    player.click("Puzzles", "Open…")
    assert player.shows("one.txt")
    player.click("Parent folder")
    assert player.control(player.scene.focus).label == folder.name


def test_a_path_is_typed_with_the_quotes_that_a_file_manager_adds(player, folder):
    player.click("Puzzles", "Open…", "Type a path…")
    player.paste(f'"{folder / "one.txt"}"')
    player.keys("return")
    player.until(lambda: player.where == "Play")


def test_an_export_is_merged(launch, tmp_path, monkeypatch):
    player = launch()
    player.paste(unique_link())
    player.keys("s")
    player.click("Leave", "Settings", "export")
    player.until(lambda: player.where == "Confirm")
    (export,) = tmp_path.rglob("*.aqre")
    export.rename(tmp_path / "All.aqre")
    monkeypatch.setenv("AQRE_HOME", str(tmp_path / "other"))
    player = launch()
    player.click("Puzzles", "Open…", "All.aqre")
    player.until(lambda: player.where == "Confirm")
    player.click("OK", "resume")
    assert player.rows[0][0] == "#"


def test_the_editor_opens_a_file_as_its_draft(player, folder):
    player.click("Editor", "Open…", folder.name, "one.txt")
    player.until(lambda: player.where == "Editor")
    assert player.scene.draft.puzzle() == formats.read(unique_link()).puzzle
