"""The table for one who knows Aqre, and finding a puzzle worth their time."""

import pytest

from aqre.content import catalog
from aqre.engine.families import Family
from aqre.engine.grid import each
from aqre.engine.techniques.table import FAMILY_OF
from aqre.scenes.play.scene import Play
from player import open_board, unique_link


def test_i_know_aqre_sets_the_table_says_where_and_leads_to_a_hard_board(launch):
    player = launch()
    player.click("Play", "I know Aqre")
    assert any("Settings" in words for words in player.read())
    player.click("OK")
    entry = player.scene.entry
    assert entry.difficulty in ("hard", "expert") and entry.puzzle.width >= 10
    player.drag(player.at(1, 1))
    assert (player.rows[1][1], player.scene.picture.plain_look) == ("#", True)
    player.click("Notes", "Trial")
    assert player.scene.marking.pencil.on and player.scene.attempt.snapshot.trials
    player = launch()
    player.click("play")
    assert player.scene.entry == entry


def test_the_folded_panel_keeps_the_marks_and_the_hint_and_gives_the_board_the_window(
    player, press
):
    player.resize((1280, 800))
    player.paste(open_board(25, 18))
    before = player.cursor.viewport.side
    player.choose("fold-panel", press)
    view = player.cursor.viewport
    assert view.side > before and view.board.height > 0.88 * 800 and not view.zoomed
    for id, row in (("Shade", "#"), ("White", "."), ("Clear", "?")):
        player.click(id)
        assert "".join(player.rows).count(row) == (450 if row == "?" else 1)
    player.click("hint")
    player.settle()
    assert "Nothing is forced" in player.read()
    press("escape")
    assert player.cursor.viewport.side == view.side
    player.choose("unfold-panel", press)
    assert player.cursor.viewport.side == before


@pytest.mark.parametrize("keys", ["t s right t s", "z t s right t s"])
def test_a_trial_nests_whether_or_not_the_panel_is_folded(player, keys):
    player.paste(open_board(6, 6))
    player.keys(f"{keys} x")
    assert player.rows[0] == "#?????"


def test_the_panel_stays_folded_in_the_next_launch(launch):
    player = launch()
    player.paste(unique_link())
    player.keys("s z")
    player = launch()
    player.click("resume")
    assert player.shows("unfold-panel") and not player.shows("Check")


def test_the_bank_is_narrowed_by_size_difficulty_and_grade(player, press):
    def shelf():
        return [catalog.find(player.scene.id_at(n)) for n in range(len(player.scene.tiles))]

    for key in ("Puzzles", "bank"):
        player.choose(key, press)
    whole = shelf()
    for name, fact in (
        ("size", lambda entry: entry.puzzle.width),
        ("difficulty", lambda entry: entry.difficulty),
        ("grade", lambda entry: entry.grade),
    ):
        parts = []
        while player.choose(name, press) or player.control(name).chosen:
            parts.append(shelf())
        assert sorted(e.name for part in parts for e in part) == sorted(e.name for e in whole)
        facts = [set(map(fact, part)) for part in parts if part]
        assert len(facts) > 1 and sum(map(len, facts)) == len(set().union(*facts))
    player.click("size", "size", "difficulty", "difficulty")
    chosen = shelf()[0]
    player.choose(chosen.name, press)
    assert player.scene.entry == chosen


@pytest.mark.parametrize("level", [14])
def test_a_nudge_frames_the_evidence_and_is_no_box_round_the_answer(player, level):
    player.stage.settings.change(guide=False)
    player.stage.open(Play, entry := catalog.campaign()[level - 1])
    player.wait(0.1)
    grid, seen = entry.puzzle.grid, 0
    while player.where == "Play":
        player.keys("n")
        player.settle()
        step, (area,) = player.scene.coach.step, player.scene.picture.diagram.regions
        if FAMILY_OF[step.technique] in (Family.REACH, Family.BARRIERS):
            seen += 1
            assert area != grid.with_touching(step.marks.known)
            assert area & ~step.marks.known and not step.uses.marks & ~area
        for cell in each(step.marks.known):
            player.goto(cell, player.keys)
            player.keys(step.marks.at(cell)[0])
    assert seen


def test_the_click_that_folds_the_panel_again_marks_nothing(player):
    player.stage.settings.change(brush=True)
    player.paste(unique_link())
    player.keys("z")
    player.click("Nudge")
    player.settle()
    for row in ("??????", "#?????"):
        player.drag(player.at(0, 0))
        assert (player.rows[0], player.shows("unfold-panel")) == (row, True)


def test_the_menu_offers_a_begun_board_once(player):
    player.click("Play", "I know Aqre", "OK")
    player.keys("s escape")
    assert (player.control("play").label, player.shows("resume")) == ("Resume", False)
