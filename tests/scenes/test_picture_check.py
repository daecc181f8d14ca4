"""A PDF or a picture that is dropped on the window is shown beside what was read."""

import random
from unittest.mock import patch

import pygame
import pytest
from PIL import ImageDraw

from aqre import formats
from aqre.content import catalog
from aqre.engine.marks import BLANK
from aqre.scenes.play.scene import Play
from aqre.ui.page.controls import ProgressBar
from boards import PUBLISHED, published, puzzle_of
from booklets import LEVEL, PAINTED, booklet, image_of, photographed, saved
from tour import covered, dead_ends

ROUND = booklet(["", ("First", LEVEL), ("Second", PAINTED)])


@pytest.fixture
def drop(player, tmp_path):
    def drop(data=ROUND, *, wait=True):
        (path := tmp_path / "Round 1.pdf").write_bytes(data)
        player.post(pygame.DROPFILE, file=str(path))
        if wait:
            player.until(lambda: player.where != "Waiting")
            for _ in range(3):  # Each board is judged by a job of its own.
                player.wait(0.1)
                player.settle()

    return drop


def test_one_press_plays_a_board_and_leaving_comes_back_for_the_next(player, drop, press):
    drop()
    assert {"Board 1 of 2", "Ready to play"} <= set(player.read())
    press("return")
    assert (player.where, player.scene.attempt.puzzle) == ("Play", LEVEL)
    player.click("Leave")
    player.choose("Next board", press)
    assert "Is it a variant?" in player.read()
    player.choose("Play as Paint", press)
    assert player.scene.attempt.puzzle == PAINTED.with_variants(["paint"])


def test_the_boards_are_kept_as_a_pack_with_the_rules_that_were_chosen(player, drop):
    drop()
    player.click("Previous board", "variant", "variant-paint", "ok", "keep")
    pack = player.scene.entry.pack
    assert pack.title == "Round 1"
    kept = [(entry.title, entry.puzzle) for entry in pack.entries()]
    assert kept == [("First", LEVEL), ("Second", PAINTED.with_variants(["paint"]))]


def test_a_doubt_is_ringed_on_both_sides_and_the_board_opens_in_the_editor(player, drop):
    image = image_of(booklet(["", ("", LEVEL)]), 144)
    ImageDraw.Draw(image).regular_polygon((80 + 66, 224 + 22, 14), 3, fill="black")
    player.click("Editor")
    drop(saved(image))
    assert "One thing to check" in player.read()
    amber = pygame.mask.from_threshold(player.screen, player.stage.page.palette.hint, (9, 9, 9))
    *_, left, right = sorted(rect.x for rect in amber.get_bounding_rects() if rect.width > 30)
    assert player.screen.width / 3 < left < player.screen.width * 0.6 < right
    player.click("edit")
    assert [type(scene).__name__ for scene in player.stage.scenes] == [
        "Menu",
        "PictureCheck",
        "Editor",
    ]
    assert player.scene.draft.puzzle() == LEVEL


def test_a_campaign_level_is_not_lost_without_a_question(player, drop):
    player.stage.open(Play, catalog.find("campaign/01"))
    player.keys("s")
    drop()
    player.click("edit", "Cancel", "Back")
    assert player.where == "Play"
    assert player.scene.attempt.marks.shaded


def test_reading_shows_progress_and_can_be_cancelled(player, drop):
    drop(booklet(*[["", ("", LEVEL)]] * 90), wait=False)
    player.until(lambda: player.scene.work.share > 0)
    assert isinstance(player.control("progress"), ProgressBar)
    player.click("Cancel")
    assert (player.where, player.stage.worker.busy) == ("Menu", False)


def test_untitled_boards_that_repeat_can_be_kept(player, drop):
    drop(booklet(["", ("", LEVEL), ("", LEVEL)]))
    player.click("keep")
    assert [entry.puzzle for entry in player.scene.entry.pack.entries()] == [LEVEL] * 2


def test_a_damaged_file_is_explained(player, drop):
    drop(ROUND[:300])
    assert "The PDF is damaged, or was not saved to its end." in player.read()


@pytest.mark.parametrize("text_size", [100, 200])
def test_it_fits_every_window(player, drop, text_size):
    player.stage.settings.change(text_size=text_size)
    boards = ("A board with a very long title indeed", PAINTED, 3), ("", LEVEL)
    drop(booklet(["", *boards], ["Only a table"]))
    for size in [(640, 480), (700, 1100), (1920, 1080)]:
        player.resize(size)
        for name in ("next-page", "previous-page", "correct", "back"):
            player.click(name)
            page = player.stage.page
            assert not [*covered(player), *dead_ends(page), *player.stage.page.cut_short]
            assert all(page.cards[0].contains(control.rect) for control in page.controls)


MISREAD = puzzle_of("aabb/aabb/ccdd/ccdd", a=1, b=3)
CORRECTED = puzzle_of("aabb/aabb/cccc/cccc", a=1, b=2)


def kept(player):
    return [entry.puzzle for entry in player.scene.entry.pack.entries()]


def test_what_is_corrected_with_the_mouse_is_what_is_kept(player, drop):
    drop(booklet(["", ("", MISREAD), ("", LEVEL)]))
    player.click("correct")
    assert player.stage.page.board[0].marks == BLANK
    player.drag(player.at(0, 3))
    player.keys("2")
    view = player.cursor.viewport
    player.drag(view.cell_rect(view.grid.cell(2, 1)).move(-3, 0).midright)
    player.drag(view.cell_rect(view.grid.cell(3, 2)).move(3, 0).midleft)
    player.drag(view.cell_rect(0).move(0, 2).midtop)  # The outline stays.
    player.click("done", "keep")
    assert kept(player) == [CORRECTED, LEVEL]


def test_keys_and_the_pad_correct_a_board_too(player, drop, press):
    drop(booklet(["", ("", MISREAD), ("", LEVEL)]))
    player.choose("correct", press)
    press("right right return")
    if press == player.keys:
        player.type("2")
    else:
        player.choose("key-2", press)
    player.choose("ok", press)
    press("left w u down down s down s escape")
    player.choose("keep", press)
    assert kept(player) == [CORRECTED, LEVEL]


def test_a_correction_that_is_no_puzzle_must_be_mended_first(player, drop):
    drop(booklet(["", ("", MISREAD)]))
    player.click("correct")
    player.keys("9")
    assert player.stage.toast == "This region takes a number from 0 to 4, or a ?."
    player.keys("right s down s")
    player.click("done")
    assert player.where == "Correction"
    assert "one region has two clues" in player.stage.toast
    player.keys("1 2")
    assert player.stage.page.board[0].drawing.clues == ((0, 2),)
    player.keys("down s down s w up up w 1 2 down down left b")
    player.click("done")
    assert player.scene.document.puzzle.grid.holes == 1 << 15
    assert player.scene.document.puzzle.regions[0].clue == 12


def test_a_digit_after_a_refused_one_begins_a_new_number(player, drop):
    drop(booklet(["", ("", MISREAD)]))
    player.click("correct")
    player.keys("down down 9 1")
    player.click("done")
    assert player.scene.document.puzzle.numbers == [1, 3, 1, None]


def test_a_board_can_be_left_out_and_put_back(player, drop, press):
    drop(booklet(["", ("", LEVEL), ("", MISREAD), ("", PAINTED)]))
    for name in ("Leave it out", "Put it back", "next", "Leave it out", "Keep 2 boards"):
        player.choose(name, press)
    assert kept(player) == [LEVEL, PAINTED]


def test_each_page_shows_what_was_taken_from_it_and_what_was_not(player, drop):
    drop(booklet(["", ("", LEVEL), ("", MISREAD)], ["Only a table"], ["", ("", PAINTED)]))
    assert any("pages 1, 2, 3 were not read" in words for words in player.read())
    player.drag(player.scene._frames[1].center)
    assert player.scene.document.puzzle == MISREAD
    player.click("next-page")
    assert {
        "Page 2 of 3",
        "Nothing read",
        "Grid A was not read, since it has no regions, and may be a table.",
    } <= set(player.read())
    player.click("next-page")
    assert {"Page 3 of 3", "Board 3 of 3"} <= set(player.read())


@pytest.mark.parametrize("buttons", [[], ["Puzzles"], ["Paste a link"], ["Editor", "Paste"]])
def test_a_picture_on_the_clipboard_opens_by_the_key_and_by_every_button(player, buttons):
    photograph = photographed(image_of(ROUND, 200), random.Random(1), (1500, 2000))
    with (
        patch("PIL.ImageGrab.grabclipboard", return_value=photograph),
        patch("pygame.scrap.get_text", return_value=""),
    ):
        player.click(*buttons)
        if buttons in ([], ["Puzzles"]):
            player.keys("ctrl+v")
    player.until(lambda: player.where == "PictureCheck")
    assert [one.puzzle for one in player.scene.documents] == [LEVEL, PAINTED]


@pytest.mark.parametrize("form", ["path", "quoted", "address", "copied file"])
def test_a_file_on_the_clipboard_opens(player, tmp_path, form):
    (path := tmp_path / "Runde für 2.pdf").write_bytes(ROUND)
    words = {"path": f"{path}\n", "quoted": f'"{path}"', "address": path.as_uri()}.get(form, "")
    with (
        patch("PIL.ImageGrab.grabclipboard", return_value=[str(path)]),
        patch("pygame.scrap.get_text", return_value=words),
    ):
        player.keys("ctrl+v")
    player.until(lambda: player.where == "PictureCheck")
    player.click("keep")
    assert player.scene.entry.pack.title == "Runde für 2"


def test_an_empty_clipboard_is_explained(player):
    with (
        patch("PIL.ImageGrab.grabclipboard", return_value=None),
        patch("pygame.scrap.get_text", return_value=" \n"),
    ):
        player.click("Paste a link")
    assert player.stage.toast.startswith("Copy a puzz.link Aqre link first")


def test_a_desktop_that_cannot_paste_pictures_says_what_it_needs(player):
    with (
        patch("PIL.ImageGrab.grabclipboard", side_effect=NotImplementedError),
        patch("pygame.scrap.get_text", return_value=""),
    ):
        player.keys("ctrl+v")
    assert "xclip" in player.stage.toast


def test_points_are_kept_with_the_boards(player, drop):
    drop(booklet(["", ("First (5 points)", LEVEL), ("Second (20 points)", PAINTED)]))
    player.click("keep")
    assert [entry.slot.points for entry in player.scene.entry.pack.entries()] == [5, 20]


def test_a_number_under_a_mouse_pointer_is_doubted_and_kept_as_corrected(player, drop):
    published()
    drop((PUBLISHED.parents[1] / "cases" / "correct-then-keep.png").read_bytes())
    assert "One thing to check" in player.read()
    player.click("correct")
    player.keys("2")
    player.click("done", "keep")
    right = formats.read("https://puzz.link/p?aqre/8/8/8ilmumnmqkh07j7jgpgsucu031211i33033g1143123")
    assert kept(player)[0] == right.puzzle
