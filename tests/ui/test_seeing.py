"""Enlarged text, the left-handed layout, and input methods."""

from unittest.mock import patch

import pygame
import pytest

from aqre.content import catalog
from aqre.scenes.dialogs import Confirm
from aqre.scenes.play.scene import Play
from aqre.ui.page import text
from aqre.ui.page.controls import Area
from player import unique_link
from tour import TOUR, covered, prepare


def enlarge(player, size=(640, 480)):
    player.resize(size)
    player.click("Settings", *["text_size-more"] * 4, "Back")


def height_of_a_heading(player):
    """Of the first letter of a sheet's title, in pixels."""
    page = player.stage.page
    part = player.screen.subsurface(page.cards[0].topleft, (page.pixels(90), page.pixels(70)))
    part = part.subsurface(part.get_rect().inflate(-page.pixels(20), -page.pixels(20)))
    letters = pygame.mask.from_threshold(part, page.palette.ink, (60, 60, 60, 255))
    return min(letters.get_bounding_rects(), key=lambda rect: rect.left).height


def test_text_is_twice_as_large_and_stays_so(launch):
    player = launch((1280, 720))
    player.click("Settings")
    before = height_of_a_heading(player)
    player.click(*["text_size-more"] * 5)
    player = launch((1280, 720))
    player.click("Settings")
    assert height_of_a_heading(player) == pytest.approx(2 * before, abs=3)


@pytest.mark.parametrize("size", [(640, 480), (640, 900)])
def test_every_screen_survives_the_largest_text(player, size):
    prepare(player)
    enlarge(player, size)
    for key in TOUR:
        player.click(key)
        page = player.stage.page
        assert not page.cut_short
        for control in page.controls:
            on_card = any(card.contains(control.rect) for card in page.cards + page.stones)
            assert on_card != control.id.startswith("orchid-"), (key, control.id)
        player.settle()
        player.until(lambda: not player.stage.spare.busy)  # A rating would change a tile.
        assert not [*covered(player)]
        for one in page.lettering:
            assert text.fit(one.words, one.face, one.pixels, one.rect.size).size > one.pixels * 0.7
    assert player.where == "Menu"


def test_the_page_follows_the_focus(player, press):
    prepare(player)
    enlarge(player)
    for key in TOUR:
        before = player.scene.focus
        player.reach(key, press)
        if player.scene.focus != before:
            assert player.stage.page.view.collidepoint(player.control(key).rect.center), key
        press("return")
    assert player.where == "Menu"


def test_a_win_and_its_review_survive_the_largest_text(player):
    enlarge(player)
    player.click("Play")
    player.win(player.keys)
    player.wait(1)
    player.until(lambda: not player.stage.page.moving)
    assert not player.stage.page.cut_short
    player.click("review")
    player.settle()
    assert (player.where, player.stage.page.cut_short) == ("Replay", [])


def test_a_long_message_can_be_read_through_by_keys_pad_or_bar(player, press):
    enlarge(player)
    player.stage.push(Confirm(player.stage, "Long", "A line.\n" * 18))
    tops = [player.stage.page.cards[0].top]
    for _ in range(5):
        press("down")
        tops.append(player.stage.page.cards[0].top)
    view = player.stage.page.view
    assert tops[0] == view.top
    assert 0 < tops[0] - tops[1] < view.height / 2
    assert view.contains(player.control("OK").rect)
    player.drag((view.right, view.centery), (view.right, 0))
    assert player.stage.page.cards[0].top == view.top


@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (720, 1280)])
def test_the_board_the_buttons_and_a_hints_first_words_are_in_view_together(player, size):
    enlarge(player, size)
    player.paste(unique_link(size=10))
    places, before = {c.id: c.rect for c in player.stage.page.controls}, set(player.read())
    player.click("hint")
    player.settle()
    page = player.stage.page
    said = [one for one in page.lettering if one.words not in before and len(one.words) > 20]
    assert page.window.collidepoint(said[0].ink.topleft)
    assert not player.cursor.viewport.zoomed
    assert page.view.contains(player.cursor.viewport.board)
    assert all(player.control(id).rect == places[id] for id in ("shade", "undo", "hint"))
    assert all(page.view.contains(control.rect) for control in page.controls)


def test_in_german_at_twice_the_size_the_numbers_keep_their_size_and_the_result_is_in_view(launch):
    player = launch((1280, 800))
    player.paste(unique_link(size=10))
    side = player.cursor.viewport.side
    player.stage.settings.change(language="de", text_size=200)
    player.stage.changed()
    player.wait(0.5)
    assert 0.7 * side < player.cursor.viewport.side
    player.win(player.keys)
    player.wait(3)
    page = player.stage.page
    (solved,) = (one for one in page.lettering if one.words == "Gelöst")
    assert page.view.contains(solved.ink)
    assert all(page.view.contains(control.rect) for control in page.controls)


@pytest.mark.parametrize("larger", [0, 4])
def test_the_left_hand_has_the_buttons_and_a_pad_walks_to_them(player, pad, larger):
    player.click("Settings", "left_handed", *["text_size-more"] * larger, "Back")
    player.paste(unique_link())
    board = player.control("board").rect
    assert all(player.control(name).rect.right < board.left for name in ("Hint", "undo", "Leave"))
    player.drag(player.at(1, 0), button=3)
    assert player.rows[1][0] == "."
    pad.press("left")
    assert not isinstance(player.control(player.scene.focus), Area)


def test_the_left_hand_has_the_buttons_under_a_tall_board_too(player):
    player.resize((720, 1000))
    player.click("Settings", "left_handed", "Back")
    player.paste(unique_link())
    assert player.control("Hint").rect.right < 360


def test_what_an_input_method_composes_is_shown_and_keeps_its_keys(player):
    def field():
        return pygame.image.tobytes(player.screen.subsurface(player.control("text").rect), "RGB")

    def compose(words, start=0):
        player.post(pygame.TEXTEDITING, text=words, start=start, length=len(words))
        player.app.frame()
        return field()

    player.click("Editor", "Size and title", "Title…")
    player.type("My ")
    plain, rect = field(), player.control("text").rect
    with patch("pygame.key.set_text_input_rect") as place:
        assert plain != compose("らん") != compose("蘭")
    assert rect.contains(place.call_args.args[0])
    assert place.call_args.args[0].left > rect.left + 20
    whole = compose("らんのはなのさくにわで")
    compose("らんのはなのさくにわ")
    assert compose("で", start=10) == whole  # SDL sends a long text in pieces.
    player.keys("backspace return")
    assert (player.where, player.scene.value) == ("Prompt", "My ")
    assert compose("") == plain
    compose("らん")
    player.type("蘭")
    player.keys("return")
    assert player.stage.scenes[-2].draft.title == "My 蘭"


def test_enlarged_the_extra_rule_stays_in_sight_and_next_stays_put(player):
    enlarge(player, (1280, 720))
    player.stage.open(Play, catalog.find("paint/08"))
    player.app.frame()
    page = player.stage.page
    (rule,) = (rect for rect, words in page.texts if words == "Each region is all one colour.")
    assert page.view.contains(rule)
    while len(getattr(player.scene.coach.explanation, "frames", ())) < 4:
        player.keys("h")
        player.settle()
    places = []
    for _ in player.scene.coach.explanation.frames:
        places.append(player.control("later").rect.top)
        player.keys(".")
    assert len(set(places)) == 1


def test_words_that_outgrow_the_panel_are_read_on_by_key_and_by_wheel(player):
    def last_words_are_in_view():
        page = player.stage.page
        (last,) = (one for one in page.lettering if one.words == page.pane_words[-1])
        return last.ink.bottom <= page.window.bottom + 1 if page.scrolled else True

    enlarge(player)
    player.click("Play")
    assert not last_words_are_in_view()
    player.keys(". . . . .")
    assert last_words_are_in_view()
    player.move(player.stage.page.window.center)
    player.post(pygame.MOUSEWHEEL, x=0, y=20)
    assert not last_words_are_in_view()
