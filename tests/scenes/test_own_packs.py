"""The player's own packs: a puzzle is known by what it is, and no change to one is lost."""

import os
import shutil
import tomllib
from pathlib import Path

import pygame
import pytest
import tomli_w

from aqre import formats
from aqre.formats.pack import Chapter, Contents, Slot
from aqre.saves import store
from aqre.saves.drafts import locks_of
from on_disk import entries, on_disk
from player import link

LINKS = {name: link("a" * size, a=size) for size, name in enumerate("ABC", 1)}


def pack_text(names="ABC", title="Round", links=LINKS):
    puzzles = "".join(f'[[puzzles]]\ntitle = "{name}"\nlink = "{links[name]}"\n' for name in names)
    return f'title = "{title}"\n[play]\nin_order = true\n{puzzles}'


def open_pack(player):
    while player.where != "Menu":
        player.stage.top.close()
    player.click("My puzzles")
    player.click(player.scene.id_at(0))


def shelf(player):
    """Each title, with + if it is solved and - if it is locked."""
    scene, solved = player.scene, player.stage.progress.results
    return " ".join(
        card.title + "+" * (card.fingerprint in solved) + "-" * (not control.enabled)
        for place, (card,) in enumerate(scene.tiles)
        for control in [player.control(scene.id_at(place))]
    )


def stored(home):
    (file,) = (home / "puzzles").glob("*.pack")
    return [document.puzzle.title for document in formats.read_file(file)]


def move_first_to_last(player):
    player.click("select", player.scene.id_at(0), "later", "later", "select")


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(store, "write_atomically", refuse)
    return lambda: monkeypatch.setattr(store, "write_atomically", real)


real = store.write_atomically


def test_a_puzzle_and_a_pack_that_could_not_be_saved_are_made_up(launch, full_disk):
    player = launch()
    player.paste(link("aabb", a=1))
    player.click("Shade")
    player.paste(pack_text())
    player.click("Leave", "My puzzles")
    assert [len(tile) for tile in player.scene.tiles] == [1, 3]
    player.post(pygame.QUIT)
    assert "cannot save" in player.scene.body
    player.click("Cancel")
    full_disk()
    player.until(lambda: "everything is saved" in player.stage.toast)
    player = launch()
    assert len(entries(player.stage.library)) == 4
    player.click("resume")
    assert player.rows == ["#???"]


def test_overwrite_finds_the_puzzle_after_it_has_moved(player, home):
    player.paste(pack_text().replace("true", "false"))
    player.click("Leave", "Editor", "open")
    player.click(player.scene.id_at(0))
    player.click(player.scene.id_at(1))
    open_pack(player)
    player.click("select", player.scene.id_at(0), "remove", "back", "back")
    player.click("Editor", "save", "Overwrite")
    assert stored(home) == ["B", "C"]


def test_results_and_locks_follow_their_puzzles(player):
    player.paste(pack_text())
    player.win(player.keys)
    open_pack(player)
    assert shelf(player) == "A+ B C-"
    move_first_to_last(player)
    assert shelf(player) == "B C- A+"
    player.click("select", player.scene.id_at(2), "remove", "select")
    assert shelf(player) == "B C-"


def test_progress_that_was_stored_by_place_migrates_before_anything_moves(launch, home):
    (home / "puzzles").mkdir(parents=True)
    (home / "puzzles" / "r.pack").write_text(pack_text())
    # A was changed after it was solved, so only its place tells that B is open.
    (home / "progress.toml").write_text(
        'format = 2\n[packs."mine/r.pack"]\nfinished = ["1"]\n[best]'
    )
    player = launch()
    open_pack(player)
    assert shelf(player) == "A B C-"
    move_first_to_last(player)
    player = launch()
    open_pack(player)
    assert shelf(player) == "B C- A"


def test_a_draft_that_an_older_game_cannot_read_says_so_on_the_outside(launch, home):
    shutil.copytree(Path(__file__).parent.parent / "stored" / "4819b02", home)
    player = launch()
    player.click("Editor")
    player.click("new")
    player.click(player.stage.page.controls[0].id)
    launch()
    table = tomllib.loads((home / on_disk().settings.now.draft).read_text(encoding="utf-8"))
    assert table["format"] >= table["draft"]["format"] > 3


@pytest.mark.parametrize("end", ['[[puzzles]]\ntitle = "C"', 'le = "C"', "format"])
def test_a_pack_that_is_cut_off_is_read_from_its_last_good_copy(launch, home, end):
    launch().paste(pack_text())
    (file,) = (home / "puzzles").glob("*.pack")
    os.truncate(file, file.read_text().index(end))
    player = launch()
    open_pack(player)
    assert shelf(player) == "A B- C-"
    player.until(lambda: "cut off" in player.stage.toast)


def test_a_pack_that_comes_again_goes_on_and_a_revision_is_offered(player, home):
    player.paste(pack_text())
    player.win(player.keys)
    player.stage.top.close()
    player.paste(pack_text())
    assert player.scene.entry.title == "B"
    player.paste(pack_text("ACB"))
    player.click("Update it")
    assert (player.scene.entry.title, stored(home)) == ("C", ["A", "C", "B"])
    player.paste(pack_text("CB"))
    player.click("Keep both")
    assert len(list((home / "puzzles").glob("*.pack"))) == 2


def test_a_large_pack_is_read_aside_and_only_its_tiles_on_show_are_opened(launch, monkeypatch):
    links = {n: f"aqre/20/20/{'0' * 152}-{n:02x}" for n in range(16, 256)}
    player = launch()
    player.paste(pack_text(links, links=links))
    assert player.where == "Waiting"
    player.until(lambda: player.where == "Play")
    player, opened = launch(), []
    formats.pack.read_all.cache_clear()
    formats.pack._held.cache_clear()
    decode = formats.link.DecodedLink
    monkeypatch.setattr(
        formats.link, "DecodedLink", lambda path: opened.append(path) or decode(path)
    )
    open_pack(player)
    player.keys("right down left")
    assert 20 <= len(opened) < 30


def test_dropped_text_that_comes_a_line_at_a_time_is_one_puzzle(player):
    puzzle = formats.read(link("aab/ccb", a=1)).puzzle
    for line in formats.write(puzzle, "pzprv3").splitlines():
        pygame.event.post(pygame.Event(pygame.DROPTEXT, text=line))
    player.post(pygame.DROPCOMPLETE)
    assert player.scene.attempt.puzzle == puzzle


WORDS = {"rules": "No more.", "source": "A zine", "licence": "CC0", "seed": 7}
WORDY = tomli_w.dumps({"title": "Fern", **WORDS, "regions": "a a a", "clues": {"a": 1}})


def words_on_shelf(player):
    return [dict(entry.notes) for entry in entries(player.stage.library)]


def test_a_puzzle_keeps_its_words_in_a_pack_and_through_a_rename(player):
    player.paste(f"[[puzzles]]\nlevel = '''\n{WORDY}'''")
    player.click("OK")
    open_pack(player)
    player.click(
        "select", "all", "rename", "keys", "key-a", "OK", "select", "back", "select", "all"
    )
    player.click("pack", "OK")
    assert words_on_shelf(player) == [WORDS] * 2


@pytest.mark.parametrize("way", ["editor", "play", "shelf"])
def test_a_shared_puzzle_has_its_words(player, launch, home, way):
    if way == "editor":
        player.click("Editor")
    player.paste(WORDY)
    if way == "editor":
        (player := launch()).click("Editor")
    else:
        player.click("OK")
    if way == "shelf":
        player.click("Leave", "My puzzles", "select", "all")
    player.click("share", "Level file")
    player.settle()
    (file,) = (home / "exports").iterdir()
    assert formats.read_file(file)[0].notes == WORDS


def test_save_as_new_keeps_the_words_and_so_does_a_paste_of_a_known_board(player):
    player.paste(link("aaa", a=1))
    player.paste(WORDY)
    player.click("OK", "Leave", "Editor", "open")
    player.click(player.scene.id_at(1))
    player.keys("2")
    player.click("save", "Save as new")
    assert words_on_shelf(player) == [{}, WORDS, WORDS]


def numbers(player):
    return [(entry.title, entry.puzzle.numbers[0]) for entry in entries(player.stage.library)]


def test_of_one_board_twice_in_a_pack_the_chosen_one_is_overwritten(player):
    player.paste(pack_text("AB", links=dict.fromkeys("AB", LINKS["C"])).replace("true", "false"))
    player.click("Leave", "Editor", "open")
    player.click(player.scene.id_at(0))
    player.click(player.scene.id_at(1))
    open_pack(player)
    player.click("select", player.scene.id_at(1), "earlier", "back", "back", "Editor")
    player.keys("2")
    player.click("save", "Overwrite")
    assert numbers(player) == [("B", 2), ("A", 3)]


@pytest.mark.parametrize("chapters", [("Plain", "Bonus", "Plain"), (None, "Bonus", None)])
def test_a_pack_keeps_the_order_of_its_chapters(chapters):
    slots = (
        Slot("", t, chapter=c and Chapter(c), text=LINKS[t])
        for t, c in zip("ABC", chapters, strict=True)
    )
    contents = Contents("Round", tuple(slots))
    assert formats.pack.parse(formats.pack.write(contents)) == contents


@pytest.mark.parametrize(("answer", "in_pack"), [("Update it", 2), ("Cancel", 1)])
def test_overwriting_names_the_packs_that_hold_the_old_board(player, answer, in_pack):
    player.paste(link("aaa", a=1))
    player.click("Leave", "My puzzles", "select", "all", "pack", "keys", "key-z", "OK", "select")
    player.click(
        player.scene.id_at(1), "select", "all", "points", "keys", "key-7", "OK", "back", "back"
    )
    player.click("Editor", "open")
    player.click(player.scene.id_at(0))
    player.keys("2")
    player.click("save", "Overwrite")
    assert "“z”" in player.scene.body
    player.click(answer)
    assert [number for _, number in numbers(player)] == [2, in_pack]
    assert entries(player.stage.library)[1].slot.points == 7


def test_locks_that_could_not_be_saved_are_all_made_up(launch, full_disk):
    (player := launch()).click("Editor")
    for number in (1, 2):
        player.paste(link("aab", a=number))
        if player.where == "Confirm":
            player.click("Discard")
        player.click("Lock")
        player.drag(player.at(0, 0))
        player.click("save")
    full_disk()
    player.until(lambda: "everything is saved" in player.stage.toast)
    assert [locks_of(on_disk().store, e.puzzle) for e in entries(on_disk().library)] == [1, 1]
