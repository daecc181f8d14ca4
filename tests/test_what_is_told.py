"""Words, signs and labels agree with the board or the list that they stand beside."""

import re
from datetime import date
from unittest.mock import patch

import pygame
import pytest

from aqre.content import daily
from aqre.engine.budget import no_pulse
from aqre.printing import steps as printed_steps
from aqre.printing.figure import SHADE_GREY
from aqre.printing.sheet import Rectangle, TextLine
from aqre.session.notes import Relation
from aqre.ui.page import Page
from aqre.ui.reader.board_words import cell_words
from boards import puzzle_of
from player import link, open_board


def test_a_printed_step_counts_its_rows_and_columns_as_its_words_do():
    puzzle = puzzle_of("aaa/aab", b=1)
    panel = next(printed_steps.panels(puzzle, no_pulse))
    assert "So r2c3 is shaded." in panel.words
    ((ink, _),) = printed_steps.rows(puzzle, [panel], 500, 500)
    (cell,) = (one for one in ink if isinstance(one, Rectangle) and one.grey == SHADE_GREY)
    digits = [one for one in ink if isinstance(one, TextLine) and one.text.isdigit()]
    beside = [one for one in digits if one.x < cell.x and 0 < one.baseline - cell.y < cell.height]
    above = [one for one in digits if one.baseline < cell.y and 0 < one.x - cell.x < cell.width]
    assert [one.text for one in (*beside, *above)] == ["2", "3"]


@pytest.mark.parametrize(
    ("label", "sides"),
    [("Up to 6×6", [6]), ("7×7 to 8×8", [7, 8]), ("9×9 to 10×10", [9, 10]), ("Larger", [11])],
)
def test_a_size_filter_keeps_just_the_sizes_on_its_label(player, label, sides):
    player.paste("\n".join(open_board(side, side) for side in range(6, 12)))
    player.click("Leave", "My puzzles", "find")
    for _ in range(4):
        if not player.shows(label):
            player.click("size")
    assert player.shows(label)
    assert [tile[0].width for tile in player.scene.tiles] == sides


def test_each_cell_is_told_the_borders_and_holes_on_its_own_sides(player):
    player.paste(link("abb/a*b/cdd"))
    sides = [
        sorted(re.findall(r"(Border|Hole) (?:on the )?(\w+)\.", words))
        for words in cell_words(player.scene.picture).values()
    ]
    assert [", ".join(map(" ".join, one)) for one in sides] == [
        *("Border right", "Border left, Hole below", ""),
        *("Border below, Hole right", "", "Border below, Hole left"),
        *("Border above, Border right", "Border left, Hole above", "Border above"),
    ]


def test_each_day_of_the_calendar_stands_under_the_letter_of_its_weekday(player, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2031, 3, 31))
    player.click("Daily")
    with patch.object(Page, "text", autospec=True, side_effect=Page.text) as text:
        player.stage.changed()
        player.app.frame()
    placed = [(call.args[2], call.args[1].centerx) for call in text.call_args_list]
    letters = [(words, x) for words, x in placed if words in list("MTWFS")]
    days = {int(words): x for words, x in placed if words.isdigit()}
    assert "".join(words for words, _ in letters) == "MTWTFSS" and len(days) == 31
    for day, x in days.items():
        assert x == pytest.approx(letters[date(2031, 3, day).weekday()][1], abs=2)


def test_each_kind_of_link_has_its_own_badge_on_the_board(player):
    player.stage.settings.change(reduced_motion=True)
    player.paste(open_board(5, 5))
    player.click("Notes")
    badges = set()
    for relation in Relation:
        player.click(f"pencil-{relation}")
        player.drag(player.at(0, 0))
        player.drag(player.at(0, 4))
        player.wait(1)
        middle = pygame.Rect(0, 0, 24, 24).move_to(center=player.at(0, 2))
        badges.add(pygame.image.tobytes(player.screen.subsurface(middle), "RGB"))
    assert len(badges) == len(Relation)
