"""My puzzles: what is shelved, how it is found, and that changing it loses nothing."""

import os
import sys

import pygame
import pytest

from aqre import formats
from boards import puzzle_of
from on_disk import entries, on_disk
from player import link, unique_link


def level(title, width=2, more=""):
    row = " ".join("a" * width)
    return f'format = 1\ntitle = "{title}"\n{more}regions = "{row}"\n\n[clues]\na = 1\n'


def shelve(home, name, text):
    (home / "puzzles").mkdir(parents=True, exist_ok=True)
    (home / "puzzles" / name).write_text(text, encoding="utf-8")
    return home / "puzzles" / name


def titles(player):
    return [tile[0].title for tile in player.scene.tiles]


def enter(player, words):
    player.keys("ctrl+a")
    player.type(words)
    player.keys("return")


@pytest.fixture
def four(player):
    """Four puzzles, pasted one by one, with My puzzles open."""
    for width, title in enumerate(("Dendrobium", "Cattleya", "Bletilla", "Aerides"), 1):
        player.paste(level(title, width * width * 4))
    player.click("Leave", "My puzzles")
    return [player.scene.id_at(place) for place in range(4)]


def test_puzzles_stand_in_the_order_in_which_they_came(player, four):
    assert titles(player) == ["Dendrobium", "Cattleya", "Bletilla", "Aerides"]
    assert player.scene.focus == four[-1]


def test_they_can_be_searched_filtered_and_sorted(player, four):
    player.click(four[1], "Shade", "Leave", "find", "order")
    assert titles(player) == ["Aerides", "Bletilla", "Cattleya", "Dendrobium"]
    player.click("state", "state")
    assert titles(player) == ["Cattleya"]
    player.click("find", "find", "search")
    enter(player, "LET")
    assert titles(player) == ["Bletilla"]


def test_difficulties_are_worked_out_in_the_background(player):
    player.paste(f"Soft {unique_link('quota')}\nTough {unique_link('probe', 10)}")
    player.click("Leave", "My puzzles", "find", "difficulty")
    player.until(lambda: len(player.stage.library.index.difficulties) == 2 and player.scene.tiles)
    assert titles(player) == ["Soft"]


def test_a_renamed_puzzle_keeps_its_place(player, four):
    player.click("select", four[1], "rename")
    enter(player, "<b>Vanda</b>")
    assert titles(player) == ["Dendrobium", "<b>Vanda</b>", "Bletilla", "Aerides"]


def test_several_are_removed_at_once_and_undo_brings_them_back(player, four, home):
    before = {path.name: path.read_bytes() for path in (home / "puzzles").iterdir()}
    player.click("select", four[0], four[2], "remove")
    assert titles(player) == ["Cattleya", "Aerides"]
    player.click("undo")
    assert titles(player) == ["Dendrobium", "Cattleya", "Bletilla", "Aerides"]
    assert {path.name: path.read_bytes() for path in (home / "puzzles").iterdir()} == before


def test_an_attempt_stays_while_any_entry_has_its_puzzle(player, home):
    shelve(home, "one.toml", level("One"))
    shelve(home, "two.toml", level("Two"))
    player.click("My puzzles", "mine/one", "Shade", "Leave", "select", "mine/one", "remove", "Back")
    player.click("resume")
    assert (player.scene.entry.name, player.rows) == ("mine/two", ["#?"])
    player.click("Leave", "My puzzles", "select", "mine/two", "remove", "Back")
    assert not player.stage.unfinished.begun()


def test_overwriting_one_puzzle_of_a_file_keeps_all_else(player, home):
    notes = '# For Sunday\nsource = "A zine"\nlicence = "CC0"\nnotes = "Tricky"\n'
    rest = level("Second", 3) + level("Third", 4, "# Unfinished\n")
    path = shelve(home, "three.toml", level("First", 2, notes) + rest)
    player.click("My puzzles")
    assert titles(player) == ["First", "Second", "Third"]
    changed = formats.Document(puzzle_of("ab", a=1))
    player.stage.library.save(changed, over=player.scene.tiles[0][0])
    first = formats.read_file(path)[0]
    assert (first.puzzle, first.notes["licence"], len(first.notes)) == (changed.puzzle, "CC0", 3)
    assert path.read_text().endswith("# For Sunday\n" + rest)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8_plays_and_resumes(launch, home):
    shelve(home, os.fsdecode(b"caf\xe9.toml"), level("Odd"))
    player = launch()
    player.click("My puzzles")
    player.click(player.scene.id_at(0), "Shade")
    player = launch()
    player.click("resume")
    assert player.rows == ["#?"]


def test_many_damaged_files_make_one_notice(home):
    for number in range(50):
        shelve(home, f"{number}.toml", "regions = [3")
    owner = on_disk()
    assert entries(owner.library) == []
    assert ("48 more" in owner.store.notice(), owner.store.notice()) == (True, "")


@pytest.mark.parametrize(
    "index", [None, "", "{", '{"format": 1, "difficulties": {}}\n[["a.toml", 1, [[1]], ""]]']
)
def test_the_index_is_only_a_cache(home, index):
    path = shelve(home, "a.toml", level("Before"))
    library = on_disk().library
    entries(library)
    library.index.save()
    path.write_text(level("Afterwards"))
    if index is not None:
        (home / "library.jsonl").write_text(index)
    assert [entry.title for entry in entries(on_disk().library)] == ["Afterwards"]


def test_a_list_of_links_is_a_pack_in_order_with_its_labels(player):
    player.paste("".join(f"- [No. {n}]({link('a' * n, a=n)})\n" for n in (1, 2, 3)))
    for title in ("No. 1", "No. 2"):
        assert player.scene.entry.title == title
        player.win(player.keys)
        player.click("Next puzzle")
    player.click("Leave", "My puzzles")
    (pack,) = player.scene.tiles
    assert [card.title for card in pack] == ["No. 1", "No. 2", "No. 3"]


def test_a_pack_is_built_ordered_saved_and_played_by_a_friend(
    player, four, launch, monkeypatch, home
):
    player.click("select", four[2], four[0], four[1], "pack")
    enter(player, "For Sunday")
    player.click("select", player.scene.id_at(4), "select")
    player.click(player.scene.id_at(0), "later")
    assert titles(player) == ["Dendrobium", "Bletilla", "Cattleya"]
    player.click("select", "share-pack", "Pack file")
    player.settle()
    (file,) = (home / "exports").iterdir()
    monkeypatch.setenv("AQRE_HOME", str(home / "friend"))
    friend = launch()
    friend.post(pygame.DROPFILE, file=str(file))
    entry = friend.scene.entry
    assert (entry.pack.title, entry.title) == ("For Sunday", "Dendrobium")
    assert [entry.following.title, entry.following.following.title] == ["Bletilla", "Cattleya"]


def test_a_removal_from_a_pack_can_be_undone_after_leaving_the_pack(player, four):
    player.click("select", *four[:3], "pack")
    enter(player, "Zoë’s three")
    player.click("select", player.scene.id_at(4), "select")
    before = titles(player)
    player.click(player.scene.id_at(0), "remove", "back", "undo")
    player.click(player.scene.id_at(4))
    assert titles(player) == before
    player.click("back", "find", "search")
    enter(player, "zoe")
    assert titles(player) == before


def test_a_file_that_is_read_after_the_shelf_opens_appears_on_it(player, home, monkeypatch):
    monkeypatch.setattr("aqre.scenes.shelves.my_puzzles.GLANCE", -1)
    shelve(home, "one.toml", level("One"))
    player.click("My puzzles")
    assert titles(player) == ["One"]
