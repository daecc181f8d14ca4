"""A PDF or a picture that is dropped on the window is shown beside what was read."""

import pygame
import pytest
from PIL import ImageDraw

from aqre.content import catalog
from aqre.scenes.menu import doors
from aqre.ui.page.controls import ProgressBar
from booklets import LEVEL, PAINTED, booklet, image_of, saved

ROUND = booklet(["", ("First", LEVEL), ("Second", PAINTED)])


@pytest.fixture
def drop(player, tmp_path):
    def drop(data=ROUND, *, wait=True):
        (path := tmp_path / "Round 1.pdf").write_bytes(data)
        player.post(pygame.DROPFILE, file=str(path))
        if wait:
            player.until(lambda: player.where != "Making")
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


def test_a_doubt_is_ringed_on_both_sides_and_named_in_the_editor(player, drop):
    image = image_of(booklet(["", ("", LEVEL)]), 144)
    ImageDraw.Draw(image).regular_polygon((80 + 66, 224 + 22, 14), 3, fill="black")
    player.click("Editor")
    drop(saved(image))
    assert "One thing to check" in player.read()
    amber = pygame.mask.from_threshold(player.screen, player.stage.page.palette.hint, (9, 9, 9))
    left, right = sorted(rect.x for rect in amber.get_bounding_rects() if rect.width > 30)
    assert left < player.screen.width / 2 < right
    player.click("correct")
    assert [type(scene).__name__ for scene in player.stage.scenes] == [
        "Menu",
        "Comparing",
        "Editor",
    ]
    assert player.scene.draft.puzzle() == LEVEL
    assert player.stage.toast == "Check the number at row 1, column 2."


def test_a_campaign_level_is_not_lost_without_a_question(player, drop):
    doors.play(player.stage, catalog.find("campaign/01"))
    player.keys("s")
    drop()
    player.click("correct", "Cancel", "Back")
    assert player.where == "Play"
    assert player.scene.attempt.marks.shaded


def test_reading_shows_progress_and_can_be_cancelled(player, drop):
    drop(booklet(*[["", ("", LEVEL)]] * 90), wait=False)
    player.until(lambda: player.scene.order.share > 0)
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


def test_it_fits_every_window(player, drop):
    drop(booklet(["", ("A board with a very long title indeed", PAINTED, 3), ("", LEVEL)]))
    for size in [(640, 480), (700, 1100), (2560, 1440)]:
        player.resize(size)
        page = player.stage.page
        assert not page.cut_short
        assert all(page.cards[0].contains(control.rect) for control in page.controls)
