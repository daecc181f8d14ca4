import pygame
import pytest

from player import open_board


@pytest.fixture
def player(player):
    player.paste(open_board(8, 3))
    player.click("brush")
    return player


def test_the_brush_is_remembered(player, launch):
    assert launch().stage.settings.now.brush


def test_left_shades_right_whitens_and_the_same_button_clears(player):
    for column, button in ((0, 1), (1, 3), (2, 1), (2, 1), (3, 1), (3, 3)):
        player.drag(player.at(0, column), button=button)
    assert player.rows[0] == "#.?.????"


def test_a_drag_is_one_undo_and_one_redo(player):
    player.drag(*(player.at(0, column) for column in range(5)))
    player.keys("u")
    assert player.rows[0] == "????????"
    player.keys("y")
    assert (player.rows[0], player.scene.attempt.moves) == ("#####???", 1)


def test_a_held_pad_button_paints_one_stroke(player, pad):
    pad.hold("s")
    pad.press("right right right right")
    pad.hold("s", False)
    pad.press("right u")
    assert player.rows[0] == "????????"
    pad.press("y")
    assert player.rows[0] == "#####???"


def test_a_fast_drag_leaves_no_gaps(player):
    player.drag(player.at(1, 0), player.at(1, 7))
    assert player.rows[1] == "########"


@pytest.mark.parametrize("ending", ["released outside", "focus lost"])
def test_a_stroke_ends(player, ending):
    player.down(player.at(0, 0))
    if ending == "focus lost":
        player.post(pygame.WINDOWFOCUSLOST)
    else:
        player.up((-40, -40))
    player.move(player.at(0, 5))
    assert player.rows[0] == "#???????"


def test_a_drag_changes_only_cells_like_its_first(player):
    player.keys("right right w right right s")
    player.drag(player.at(0, 0), player.at(0, 5))
    assert player.rows[0] == "##.###??"
    player.drag(player.at(0, 2), player.at(0, 7))
    assert player.rows[0] == "######??"


def test_undo_during_a_stroke_ends_it(player):
    player.keys("down down w")
    player.down(player.at(0, 0))
    player.keys("u")
    player.move(player.at(0, 3))
    assert player.rows == ["????????", "????????", ".???????"]


def test_a_double_click_does_not_fall_through_to_the_board(player):
    player.click("Restart")
    player.double_click(player.control("Cancel").rect.midleft)
    assert (player.where, player.scene.attempt.moves) == ("Play", 0)


def test_a_fade_runs_to_its_end_after_a_slow_frame(player):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_s))
    player.app.frame(0.13)
    player.wait(1)
    settled = player.screen.get_at(player.at(0, 0))
    player.post(pygame.WINDOWEXPOSED)
    assert player.screen.get_at(player.at(0, 0)) == settled


def test_a_quick_click_on_a_neighbouring_button_counts(player):
    player.keys("s")
    player.drag(player.control("undo").rect.move(-3, 0).midright)
    spot = player.control("redo").rect.move(3, 0).midleft
    player.down(spot, clicks=2)
    player.up(spot)
    assert player.rows[0][0] == "#"


def test_a_one_of_these_note_holds_the_cells_that_were_dragged_over_and_is_stored(launch):
    player = launch()
    player.paste(open_board(5, 5))
    player.click("pencil", "pencil-one-of")
    player.drag(player.at(1, 0), player.at(1, 1), player.at(1, 2))
    player = launch()
    player.click("resume")
    (note,) = player.scene.attempt.notes.links
    assert note.cells == player.scene.attempt.puzzle.grid.block(1, 0, 1, 3)


def test_a_trials_first_mark_is_flagged_and_still_is_once_it_is_rejected(player):
    player.paste(open_board(5, 5))
    player.keys("s")
    player.click("trial")
    player.keys("right w right s")
    assert player.scene.picture.diagram.flagged == 0b10
    player.click("Reject")
    assert (player.rows[0], player.scene.picture.diagram.flagged) == ("#????", 0b10)
    player.keys("s")
    assert not player.scene.picture.diagram.flagged
