"""Making, changing and sharing a round in the window, and playing one without help."""

import pygame
import pytest
from pypdf import PdfReader

from aqre import formats
from aqre.paths import export_folder
from boards import puzzle_of
from player import link

FIRST, SECOND = link("aab/acb", a=3, b=0, c=1), link("aab/aab", "paint", a=4, b=0)


@pytest.fixture
def setter(player):
    """In a new pack of one puzzle, with another on the shelf."""
    player.paste(FIRST)
    player.paste(SECOND)
    player.click("Leave", "My puzzles", "select")
    player.click(player.scene.id_at(0), "pack", "OK", "select")
    player.click(player.scene.id_at(2))
    return player


def stored(home):
    (file,) = (home / "puzzles").glob("*.pack")
    return formats.read_file(file)


def test_a_round_is_made_with_no_text_editor(setter, home, press):
    setter.choose("edit-pack", press)
    setter.choose("about", press)
    setter.type("Ten minutes." + " No talking." * 30)
    setter.click("New line", *["keys"] * setter.shows("keys"), "key-a", "OK")
    for id in ("help", "help", "add"):
        setter.choose(id, press)
    setter.choose(setter.scene.id_at(1), press)
    setter.click("Close", "select", "all", "points", "keys", "key-7", "OK")
    setter.click(setter.scene.id_at(1), "points", "keys", "key-1", "key-2", "OK")
    setter.click(setter.scene.id_at(1), "earlier")
    first, second = stored(home)
    assert (first.puzzle.variants, first.slot.points, second.slot.points) == (("paint",), 12, 7)
    assert first.pack.about == "Ten minutes." + " No talking." * 30 + "\na"
    assert first.pack.options.hints == 0


def test_share_remembers_the_paper_and_the_puzzles_a_page(setter, launch):
    setter.click("edit-pack", "add")
    setter.click(setter.scene.id_at(1), "publish", "paper", "per-page")
    player = launch()
    player.click("My puzzles")
    player.click(player.scene.id_at(2), "share-pack", "pdf")
    player.settle()
    (file,) = export_folder().glob("*.pdf")
    pages = PdfReader(file).pages
    assert pages[0].mediabox.width == 612
    assert [len(page.get("/Annots", ())) for page in pages[-2:]] == [1, 1]


def test_a_penpa_link_is_copied_with_the_rule_and_the_answer_check(player):
    player.paste(SECOND)
    player.click("share", "copy-penpa")
    player.settle()
    assert "&a=" in (copied := pygame.scrap.get_text())
    assert formats.read(copied).puzzle == puzzle_of("aab/aab", "paint", a=4, b=0)


def test_a_pack_can_turn_all_help_off_until_the_puzzle_is_solved(player):
    player.stage.settings.change(live_errors=True)
    player.paste(f'about = "Hush."\n[play]\nhints = 0\n[[puzzles]]\nlink = "{FIRST}"\ntip = "Top."')
    assert "Hush." in player.read()
    player.click("OK")
    player.keys("w c n h")
    player.settle()
    assert "Top." in player.read() and not player.scene.picture.errors
    assert not any(map(player.shows, ("check", "nudge", "hint")))
    player.click("more")
    assert not player.control("walkthrough").enabled
    player.click("share", "copy-penpa")
    player.settle()
    assert not player.control("answers").enabled and "&a=" not in pygame.scrap.get_text()
    player.click("Close", "Leave", "My puzzles")
    player.click(player.scene.id_at(0), "share-pack")
    assert not player.control("answers").enabled
    player.click("Close")
    player.click(player.scene.id_at(0))
    player.win(player.keys)
    player.click("Done", "share-pack")
    assert player.control("answers").enabled


@pytest.mark.parametrize("points", ["-1", "1.5", '"many"', "100001"])
def test_points_that_make_no_sense_are_named(points):
    (error,) = formats.read_all(f'format = 2\n[[puzzles]]\nlink = "{FIRST}"\npoints = {points}')
    assert "points" in str(error)
