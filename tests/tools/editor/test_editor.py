import pygame
import pytest

from aqre import formats
from aqre.engine.search import Status, solve
from aqre.session.draft import Draft
from boards import puzzle_of
from on_disk import draft_on_disk, entries
from player import link, open_board, unique_link

NASTY = "<b>x</b> & ../y"


@pytest.fixture
def player(player):
    player.click("Editor")
    player.paste(open_board(4, 3))
    return player


def corner(player, row, column):
    view = player.cursor.viewport
    return view.board.x + column * view.side, view.board.y + row * view.side


def draft_of(player):
    return next(scene for scene in player.stage.scenes if hasattr(scene, "draft")).draft


def drawn(player):
    return draft_of(player).puzzle()


def load(player, text):
    player.paste(text)
    if player.where == "Confirm":
        player.click("Discard")
    player.settle()
    return player.scene.advice.live


def test_a_drag_draws_borders_as_one_undo_and_another_erases_them(player):
    way = [corner(player, 0, 2), corner(player, 2, 2), corner(player, 2, 0)]
    player.drag(*way)
    assert drawn(player) == puzzle_of("aabb/aabb/bbbb")
    player.keys("u")
    assert drawn(player) == puzzle_of("aaaa/aaaa/aaaa")
    player.keys("y")
    player.drag(*way)
    assert drawn(player) == puzzle_of("aaaa/aaaa/aaaa")


def test_a_click_on_a_line_switches_one_border_and_a_click_in_a_cell_none(player):
    x, y = player.at(1, 1)
    player.drag((x, y))
    player.drag((corner(player, 1, 2)[0] + 2, y))
    assert drawn(player).walls == (1 << player.scene.draft.grid.cell(1, 1), 0)


def test_a_puzzle_is_set_with_the_mouse_alone(player):
    player.click("Regions")
    player.drag(player.at(0, 0), player.at(0, 2))
    player.drag(player.at(0, 0), player.at(1, 0), button=3)
    player.click("Numbers", "number-more", "number-more")
    player.drag(player.at(2, 3))
    player.click("Set…", "keys", "key-7", "OK")
    assert drawn(player) == puzzle_of("aaab/abbb/bbbb", a=1, b=7)


def test_a_puzzle_is_set_with_the_keyboard_or_the_pad_alone(player, press):
    press("right return down left return up s s")
    press("b down down right right return right return w")
    assert drawn(player) == puzzle_of("abbb/bbbb/bbcc", a=1, c=2)
    keys = ["keys"] * (press == player.keys)
    for key in ("Size and title", "Title…", *keys, "Capitals", "key-h", "key-i", "OK", "Close"):
        player.choose(key, press)
    assert player.scene.draft.title == "HI"


def test_holding_the_pen_lifts_it_on_letting_go(player, pad):
    pad.press("right")
    pad.hold("return")
    pad.press("down down down")
    pad.hold("return", False)
    pad.press("right up")
    assert drawn(player) == puzzle_of("abbb/abbb/abbb")


@pytest.mark.parametrize(
    ("keys", "clue"),
    [("7", 7), ("1 2", 12), ("1 2 0", 120), ("9 9 9", 9), ("/", "?"), ("5 delete", None)],
)
def test_numbers_are_typed(player, keys, clue):
    player.paste(open_board(12, 12))
    player.keys(keys)
    assert player.scene.draft.clue_in(0) == clue


def test_a_two_digit_number_is_one_undo(player):
    player.keys("1 1 u")
    assert player.scene.draft.clue_in(0) is None


@pytest.mark.parametrize(
    ("clicks", "picture"),
    [(1, "abbb/bbbb/bbbc"), (2, "abbc/bbbb/bbbb"), (3, "abbb/bbbb/cbbb"), (4, "abbc/bbbb/dbbe")],
)
def test_symmetry_draws_the_twin(player, clicks, picture):
    player.click(*["symmetry"] * clicks, "Regions")
    player.drag(player.at(1, 1))  # One click only selects.
    player.double_click(player.at(0, 0))
    assert drawn(player) == puzzle_of(picture)


def test_resizing_and_turning(player):
    load(player, link("ab/bb", a=1))
    player.click("Size and title", "Rotate")
    assert drawn(player) == puzzle_of("ba/bb", a=1)
    player.click("Mirror", "flip")
    assert drawn(player) == puzzle_of("bb/ab", a=1)
    player.click("right-more", "top-less", "bottom-less")
    assert drawn(player) == puzzle_of("abb", a=1)
    assert "1×1" in player.stage.toast


def test_several_solutions_show_the_forced_cells_and_two_to_flip_between(player):
    assert load(player, link("abb", a=1)).status is Status.MULTIPLE
    boards = []
    for _ in range(3):
        boards.append(player.scene.picture.marks.rows(player.scene.draft.grid)[0])
        player.click("view")
    assert boards[0] == "#??"
    assert len({"#..", "##.", "###"} & set(boards[1:])) == 2


def test_no_solution_shows_the_numbers_that_clash(player):
    assert load(player, link("abc/dbe", a=1, b=0, c=1, d=0)).status is Status.NONE
    assert player.scene.picture.errors == sum(r.cells for r in drawn(player).regions[:3])


def test_one_solution_is_reviewed_and_walked_through(player):
    live = load(player, unique_link("probe"))
    assert (live.status, live.review.grade) == (Status.UNIQUE, "probe")
    assert "Hardest idea" in live.note.body
    player.click("finish", "Walkthrough")
    assert player.where == "Replay"


def test_no_answer_outlives_an_edit(player):
    load(player, link("ab", a=1, b=0))
    player.key("delete")
    assert player.scene.advice.live.status in (None, Status.MULTIPLE)
    player.keys("1 delete 0 right delete")
    player.settle()
    assert player.scene.advice.live.forced.rows(player.scene.draft.grid) == [".?"]


def test_a_number_that_does_not_fit_is_pointed_out_and_kept(player):
    load(player, link("ab"))
    player.keys("5")
    assert (player.scene.picture.errors, player.scene.draft.clue_in(0)) == (1, 5)
    player.click("Test play")
    assert "does not fit" in player.stage.toast


def test_a_number_that_is_too_large_is_striped_where_it_is_shown(player):
    load(player, link("aab/aab"))
    player.keys("down right 9")
    picture = player.scene.picture
    ((cell, number),) = picture.drawing.clues
    assert (picture.errors, number) == (1 << cell, 9)


def test_a_proposal_outlasts_a_look_at_another_card_but_not_an_edit(player):
    player.click("finish", "unique")
    player.until(lambda: player.shows("apply"))
    player.click("Size and title", "Close")
    assert player.shows("apply")
    player.click("Size and title", "top-more", "Close")
    assert not player.shows("apply")


def test_make_it_unique_and_thin(player):
    player.keys("h")
    player.settle()
    assert not drawn(player).quotas
    player.click("apply")
    assert solve(drawn(player)).status is Status.UNIQUE
    load(player, link("aaab", a=3, b=0))
    player.click("finish", "thin")
    player.settle()
    assert drawn(player) == puzzle_of("aaab", a=3)


def test_the_draft_survives_settings_test_play_and_a_kill(player):
    player.keys("right return down left return 3")
    draft = player.scene.draft
    assert draft_on_disk() == draft  # On the disk already, as a kill would find it.
    player.click("Settings", "Back", "Test play", "Shade", "Leave")
    assert player.scene.draft == draft_on_disk() == draft
    player.keys("u")
    assert player.scene.draft.clues == ()


def test_saving_overwriting_and_discarding(player, home):
    player.click("Size and title", "Title…")
    player.type(NASTY)
    player.keys("return escape ctrl+s 4")
    player.click("New", "Cancel", "Save", "Overwrite")
    (entry,) = entries(player.stage.library)
    assert (entry.puzzle.title, entry.puzzle.regions[0].clue) == (NASTY, 4)
    assert [path.parent for path in home.parent.rglob(f"{entry.name[5:]}.toml")] == [
        home / "puzzles"
    ]
    player.click("Save", "Save as new", "New")
    assert player.scene.draft == Draft.blank(10, 10)
    player.click("Leave", "My puzzles", entry.name)
    assert player.scene.entry.puzzle.title == NASTY
    assert len(entries(player.stage.library)) == 2


def test_a_link_comes_out_as_it_went_in(player):
    walled = "https://puzz.link/p?aqre/4/3/p01s4g./"
    load(player, walled)
    pygame.scrap.put_text("")
    player.keys("ctrl+c")
    assert pygame.scrap.get_text() == walled


def test_every_export_is_a_new_file(player, home):
    load(player, unique_link())
    player.click("share", "answers", "PDF", "PDF", "SVG", "PNG")
    player.click("Level file", "pzprv3", "Grid text", "Close")
    player.settle()
    files = sorted((home / "exports").iterdir())
    endings = sorted(f.suffix for f in files)
    assert endings == [".pdf", ".pdf", ".png", ".svg", ".toml", ".txt", ".txt"]
    texts = [f for f in files if f.suffix in (".txt", ".toml")]
    assert {formats.read(f.read_bytes()).puzzle for f in texts} == {drawn(player)}


def test_undo_never_brings_back_a_draft_that_would_overwrite_another_puzzle(player):
    player.keys("1 ctrl+s")
    (first,) = entries(player.stage.library)
    load(player, link("ab", a=1))
    player.click("Save", "open", first.name)
    player.keys("u")
    assert drawn(player) == first.puzzle


def test_leaving_and_coming_back_keeps_the_undo_history(player):
    player.keys("3 escape")
    player.click("Editor")
    player.keys("u")
    assert player.scene.draft.clues == ()


def test_escape_dismisses_a_proposal_before_it_leaves(player):
    player.keys("h")
    player.settle()
    player.keys("escape")
    assert (player.where, player.scene.advice.proposals) == ("Editor", [])


def test_a_proposal_keeps_the_symmetry_in_use(player):
    player.paste(open_board(6, 6))
    player.click("symmetry", "finish", "unique")
    player.settle()
    player.click("apply")
    draft = player.scene.draft
    assert solve(draft.puzzle()).status is Status.UNIQUE
    assert draft.borders == draft.rotated().rotated().borders


def test_pasting_into_a_question_changes_nothing(player):
    player.keys("3")
    for _ in range(2):
        player.paste(link("ab"))
    player.click("Cancel")
    assert (player.where, player.scene.draft.clue_in(0)) == ("Editor", 3)


def test_resizing_moves_no_button(player):
    player.resize((1280, 720))
    player.click("Size and title")
    spot = player.control("right-more").rect.center
    for _ in range(5):
        player.drag(spot)
    assert draft_of(player).grid.width == 9


@pytest.mark.parametrize("title", ["\ufe0f", "\u0301\u200d", "❤\ufe0f 蘭"])
def test_characters_of_no_width_crash_nothing(player, title):
    load(player, f'format = 1\ntitle = "{title}"\nregions = "a b"\n')
    assert player.scene.draft.title == title
    player.click("Size and title", "Title…")
    player.paste(title)
    player.type(title)
    player.keys("home delete right end backspace")
    player.type("ok")
    player.keys("return")
    assert draft_of(player).title.endswith("ok")


def test_pasting_into_a_field_goes_to_the_caret_and_keeps_words_apart(player):
    player.click("Size and title", "Title…")
    player.type("()")
    player.keys("left")
    player.paste("one\ntwo\tthree")
    player.type("!")
    assert player.scene.value == "(one two three!)"
    player.paste("x" * 300)
    assert len(player.scene.value) == 200


def test_a_chosen_button_still_looks_chosen_after_a_click(player):
    spot = player.control("Borders").rect.move(6, 0).midleft
    player.click("Borders")
    assert player.screen.get_at(spot) == pygame.Color(player.stage.page.palette.chosen)


def test_the_pad_asks_for_proposals(player, pad):
    pad.press("h")
    assert player.scene.advice.open
