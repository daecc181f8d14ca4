"""Setting puzzles that have an extra rule or holes."""

import pytest

from aqre.engine.budget import no_progress
from aqre.engine.marks import BLANK
from aqre.engine.search import Search, Status, solve
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.numbers import renumbered
from boards import puzzle_of
from player import link


@pytest.fixture
def editor(player):
    player.click("Editor")
    player.paste(link("aabb/aabb/cccc", a=1))
    return player


def test_a_hole_is_cut_and_filled_and_nothing_is_lost(editor, press):
    before = editor.scene.draft.puzzle()
    editor.choose("Holes", press)
    press("left left left return right return")
    assert editor.scene.draft.puzzle() == puzzle_of("**bb/aabb/cccc", a=1)
    press("return left return")
    assert editor.scene.draft.puzzle() == before


def test_holes_follow_the_pens_symmetry_and_the_boards_turns(editor):
    editor.click("Holes")
    while editor.scene.pen.symmetry != "rotate":
        editor.click("symmetry")
    editor.drag(editor.at(0, 2), editor.at(0, 3))
    assert editor.scene.draft.puzzle() == puzzle_of("aa**/aabb/**cc", a=1)
    editor.click("Size and title", "Rotate", "right-more", "Close")
    assert editor.scene.draft.puzzle() == puzzle_of("*aaa/*aaa/cb**/cb**", a=1)


def test_the_last_cell_cannot_be_cut(player):
    player.click("Editor")
    player.paste(link("ab"))
    player.click("Holes")
    player.drag(player.at(0, 0), player.at(0, 1))
    assert player.scene.draft.puzzle() == puzzle_of("*b")
    assert "at least one cell" in player.stage.toast


@pytest.mark.parametrize("tool", ["Borders", "Regions", "Numbers", "Shading", "Move", "Lock"])
def test_no_other_tool_changes_a_hole(player, tool):
    player.click("Editor")
    player.paste(link("*a/ba"))
    before = player.scene.draft
    player.click(tool)
    player.double_click(player.at(0, 0))
    player.keys("1 0 s")
    assert player.scene.draft == before


def test_the_verdict_follows_the_rules_and_the_draft_outlasts_the_game(editor, launch):
    editor.settle()
    assert editor.scene.advice.live.status is Status.MULTIPLE
    editor.click("Extra rules", "Paint", "ok", "Holes")
    editor.drag(editor.at(2, 3))
    editor.settle()
    assert editor.scene.advice.live.status is Status.NONE
    again = launch()
    again.click("Editor")
    assert again.scene.draft.puzzle() == puzzle_of("aabb/aabb/ccc*", "paint", a=1)


def test_balance_with_an_odd_row_is_told_and_kept(editor):
    editor.click("Extra rules", "Balance", "ok", "Size and title", "right-more", "Close")
    assert any("row 1 has 5" in words for words in editor.read())
    editor.click("Test play")
    assert editor.where == "Editor"
    editor.click("New", "Keep as draft", "Drafts", "draft-1")
    editor.click("Size and title", "right-less", "Close")
    assert editor.scene.draft.puzzle() == puzzle_of("aabb/aabb/cccc", "balance", a=1)


def test_a_format_that_would_drop_a_rule_refuses(editor, tmp_path, monkeypatch):
    monkeypatch.setattr("aqre.scenes.share.export_folder", lambda: tmp_path / "out")
    editor.click("Extra rules", "Symmetry", "ok", "share", "pzprv3")
    editor.settle()
    assert any("cannot hold the variant symmetry" in words for words in editor.read())
    assert not list((tmp_path / "out").glob("*"))


@pytest.mark.parametrize("variants", [(), ("borders",), ("symmetry",), ("paint",), ("balance",)])
def test_designs_and_proposals_keep_the_rules_and_the_holes(variants):
    bare = puzzle_of("*aaaa*/aaaaaa/aaaaaa/aaaaaa", *variants)
    answer = Search(bare.with_variants(["balance"])).complete(BLANK)
    (offer,) = answers.designed(bare, answer.shaded, None, 1, progress=no_progress)
    assert offer.puzzle.variants == bare.variants
    assert solve(offer.puzzle).solutions == (answer,)
    assert len(offer.puzzle.regions) < 16
    loose = renumbered(offer.puzzle, dict.fromkeys(range(len(offer.puzzle.regions))))
    offers = answers.proposals(loose)
    assert offers or solve(loose).status is Status.UNIQUE
    for new, *_ in offers:
        assert (new.variants, new.grid) == (bare.variants, bare.grid)
        assert solve(new).status is Status.UNIQUE
