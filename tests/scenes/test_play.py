import pygame
import pytest

from aqre.engine.marks import Colour
from aqre.session.attempt import Attempt
from boards import published
from on_disk import on_disk
from player import link, open_board, unique_link


@pytest.fixture
def player(player):
    player.paste(open_board(8, 3))
    return player


def test_every_marking_key(player):
    player.keys("s right 1 right w right 0 right return right space space right s delete")
    player.keys("right w backspace")
    assert player.rows[0] == "##..#.??"


def test_cycling_comes_round_to_unknown(player):
    player.keys("space space space")
    assert player.rows[0][0] == "?"


def test_a_click_only_selects_and_tints_the_region(player):
    player.paste(link("aab/ccb", c=1))
    assert player.scene.picture.cursor == 0
    player.drag(player.at(1, 1))
    assert player.rows == ["???", "???"]
    assert player.scene.picture.region == player.scene.entry.puzzle.regions[2].cells


def test_undo_and_redo(player):
    player.keys("s right w u u")
    assert player.rows[0] == "????????"
    player.keys("y ctrl+shift+z ctrl+z")
    assert player.rows[0] == "#???????"


def test_finish_does_nothing_to_a_half_done_board(player):
    player.keys("s f")
    assert player.rows == ["#???????", "????????", "????????"]


def test_restart_and_leave_ask_first(player):
    player.click("Leave")
    player.keys("return")
    player.keys("s r")
    assert player.where == "Confirm"
    player.keys("return escape")
    assert player.where == "Confirm"
    player.keys("escape")
    assert player.rows[0][0] == "#"
    player.click("Restart", "Restart")
    assert player.rows[0][0] == "?"


def test_help_leaves_the_board_untouched(player):
    player.keys("s right f1 s w down escape")
    assert (player.rows[0], player.cursor.cell) == ("#???????", 1)


def test_trials_nest_and_a_rejection_restores_the_exact_board(player):
    player.keys("s t w right s t right s")
    assert player.scene.picture.tentative == 0b111
    player.keys("x")
    assert player.rows[0] == ".#??????"
    player.keys("x")
    assert (player.rows[0], player.scene.picture.tentative) == ("#???????", 0)


def test_accepting_a_trial_makes_its_marks_ordinary(player):
    player.keys("t s a")
    assert (player.rows[0][0], player.scene.picture.tentative) == ("#", 0)


def test_a_trial_does_not_outlive_a_restart(player):
    player.keys("t s")
    player.click("Restart", "Restart")
    player.keys("s")
    assert player.scene.picture.tentative == 0
    assert not player.shows("reject")


def test_check_draws_the_conflict_and_changes_nothing(player):
    player.keys("c")
    assert "does not mean that every mark is right" in player.scene.coach.note.body
    player.keys("s right s right s right s c")
    assert (player.scene.picture.errors, player.rows[0]) == (0b1111, "####????")
    assert "Four shaded" in player.scene.coach.note.body


def test_live_errors_are_off_at_first_and_never_use_the_answer(player, monkeypatch):
    heard = []
    monkeypatch.setattr(player.stage.sounds, "play", heard.append)
    player.keys("s right s right s right s")
    assert (player.scene.picture.errors, set(heard)) == (0, {"shade"})
    player.click("Settings", "live_errors", "Back")
    assert player.scene.picture.errors == 0b1111
    player.keys("u s")
    assert "conflict" in heard
    player.click("Leave")
    player.paste(link("aaab", a=3))
    player.keys("right right right s")  # Sure to make four, but no rule is broken yet.
    assert player.scene.picture.errors == 0


def test_finished_numbers_dim_and_groups_are_tinted_on_request(player):
    player.paste(link("aabbb/bbbbb", a=1))
    player.click("Settings", "dim_numbers", "tint_groups", "Back")
    player.keys("s")
    assert player.scene.picture.finished == 0
    player.keys("right w right right s down left left")
    assert player.scene.picture.finished == 0b11
    player.wait(0.3)
    one, other = (player.screen.get_at(player.at(0, column)) for column in (0, 3))
    assert sum(abs(a - b) for a, b in zip(one, other, strict=True)) > 25


def test_a_puzzle_outside_the_campaign_resumes_with_its_trial(launch):
    player = launch()
    player.paste(unique_link())
    player.keys("s t right w")
    before = player.scene.attempt
    player = launch()
    player.click("resume")
    assert (player.scene.attempt.snapshot, player.scene.attempt.moves) == (before.snapshot, 2)


def test_a_move_is_saved_without_leaving(player):
    player.keys("s")
    player.wait(0.3)
    assert player.stage.unfinished.load(player.scene.entry.puzzle).marks.shaded == 1


def test_pasting_over_a_campaign_level_asks_first(player):
    player.click("Leave")
    player.keys("return s")
    player.paste(link("ab"))
    player.click("Cancel")
    assert player.rows[0] == "#???"
    player.paste(link("ab"))
    player.click("Leave")
    assert player.rows == ["??"]


def test_zoom_follows_the_selection(player):
    player.paste(open_board(40, 40))
    player.keys("= = =")
    view = player.cursor.viewport
    for _ in range(39):
        player.keys("right down")
        assert view.rect.contains(view.cell_rect(player.cursor.cell))
    player.drag(player.at(37, 36))
    assert view.grid.place(player.cursor.cell) == (37, 36)


def test_the_wheel_zooms_and_a_drag_pans(player):
    player.paste(open_board(20, 20))
    view, middle = player.cursor.viewport, player.at(10, 10)
    player.move(middle)
    player.post(pygame.MOUSEWHEEL, x=0, y=3)
    assert view.zoomed
    assert view.grid.place(view.cell_at(middle)) == (10, 10)
    before = view.board.x
    player.drag(middle, (middle[0] - 50, middle[1]), button=2)
    assert view.board.x == before - 50


def test_the_largest_published_puzzle_fits_a_small_window_and_can_be_won(player):
    record = max(published(), key=lambda r: r["width"] * r["height"])
    player.resize((1280, 720))
    player.paste(record["url"])
    assert player.cursor.viewport.side >= 32
    assert not player.cursor.viewport.zoomed
    puzzle = player.scene.entry.puzzle
    player.win(player.keys)
    assert on_disk().progress.best(puzzle).hints == 0


def test_check_stripes_the_smaller_part_of_parted_shading(player):
    player.paste(link("aaaa"))
    player.keys("s right w right s right s c")
    assert player.scene.picture.errors == 1


def test_an_untouched_board_leaves_another_copys_attempt_alone(player):
    entry, elsewhere = player.scene.entry, on_disk().unfinished
    attempt = Attempt(entry.puzzle)
    attempt.mark(1, Colour.SHADED)
    elsewhere.keep(entry, attempt, durable=True)
    player.keys("right escape")
    assert elsewhere.load(entry.puzzle).marks == attempt.marks
