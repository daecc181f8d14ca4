"""The editor's help with designing, driven as a setter would."""

import pytest

from aqre import formats
from aqre.content import catalog
from aqre.engine.marks import Marks
from aqre.engine.rating import rate
from aqre.engine.search import solve
from aqre.session.draft import Draft
from aqre_tools.editor.model.proposals import proposals
from boards import marks_of, puzzle_of
from on_disk import entries
from player import link, open_board

BLOCKS = "aabbcc/aabbcc/ddeeff/ddeeff/gghhii/gghhii"


@pytest.fixture
def player(player):
    player.click("Editor")
    return player


def load(player, text):
    player.paste(text)
    if player.where == "Confirm":
        player.click("Discard")
    player.settle()
    return player.scene


def propose(player, *clicks):
    player.click(*clicks)
    player.settle()
    return player.scene.advice.proposals[0]


def test_what_a_person_can_deduce_is_numbered_and_apart_from_the_rest(player):
    puzzle = catalog.campaign()[14].puzzle
    editor = load(player, formats.write(puzzle, "url"))
    assert (len(editor.picture.labels), editor.picture.tentative) == (49, 0)
    player.click("aim")
    player.settle()
    numbered = sum(1 << cell for cell, _ in editor.picture.labels)
    assert 0 != numbered == puzzle.grid.all & ~editor.picture.tentative != puzzle.grid.all


def test_few_solutions_are_counted_and_an_unfinished_draft_can_be_walked_through(player):
    editor = load(player, link("abb", a=1))
    assert editor.advice.live.note.title == "3 solutions"
    player.click("finish", "Walkthrough")
    player.settle()
    assert len(player.scene.moments) == 1


def test_a_region_offers_just_its_possible_numbers(player):
    editor = load(player, link("aaaa/bbbb"))
    player.click("Numbers")
    player.until(lambda: editor.options.found and not player.stage.spare.busy)
    assert [option.number for option in editor.options.found] == [1, 2, 3]
    player.click("option-3")
    assert editor.draft.clue_in(0) == 3


def test_number_it_keeps_borders_given_numbers_and_locks(player):
    editor = load(player, link(BLOCKS, a=1))
    player.click("Lock")
    player.drag(player.at(2, 2))
    player.click("Borders")
    offer = propose(player, "finish", "Number it")
    assert editor.draft.puzzle() == puzzle_of(BLOCKS, a=1)
    player.click("Apply")
    made = editor.draft.puzzle()
    assert (made.borders, made.regions[0].clue, made.regions[4].clue) == (
        offer.puzzle.borders,
        1,
        None,
    )
    assert rate(made).difficulty == offer.difficulty


def test_a_picture_is_checked_then_made_into_a_puzzle_and_stays(player, launch):
    editor = load(player, open_board(4, 4))
    player.click("Shading")
    player.drag(player.at(1, 0), player.at(1, 3))
    assert (editor.picture.errors, player.control("design").enabled) == (0b1111 << 5, False)
    player.drag(player.at(1, 3))
    for row, column in ((0, 1), (2, 2), (2, 3), (3, 2)):
        player.drag(player.at(row, column))
    answer = marks_of(editor.draft, ".#../###./..##/..#.")
    propose(player, "design")
    player.click("Apply")
    assert solve(editor.draft.puzzle()).solutions == (answer,)
    player = launch()
    player.click("Editor")
    assert player.scene.draft.marks == Marks(answer.shaded, 0)


def test_numbers_are_tried_before_cuts():
    puzzle = puzzle_of(BLOCKS, **dict.fromkeys("abcdefghi", 2))
    found = proposals(puzzle)
    assert found and all(offer.puzzle.borders == puzzle.borders for offer in found)
    assert all(len(offer.puzzle.quotas) == 9 and offer.difficulty for offer in found)


def test_a_locked_region_is_neither_cut_nor_renumbered():
    puzzle = puzzle_of("aabbb/aabbb/bbbbb/bbbbb", a=3)
    found = proposals(puzzle, locked=puzzle.regions[0].cells)
    assert found and all(puzzle.regions[0] in offer.puzzle.regions for offer in found)


def test_every_change_is_shown_twins_included():
    puzzle = puzzle_of("/".join(["a" * 6] * 6))
    for offer in proposals(puzzle, "rotate"):
        new = [region for region in offer.puzzle.regions if region.clue is not None]
        assert all(region.cells & offer.cells for region in new)
        assert offer.cells == puzzle.grid.twin(offer.cells, "rotate")


def test_symmetry_follows_the_puzzle(player):
    player.click("symmetry")
    lopsided = puzzle_of("abbb/abbb/bbbb")
    assert load(player, formats.write(lopsided, "url")).pen.symmetry == "none"
    assert proposals(lopsided, "rotate") == proposals(lopsided)


def test_a_quarter_turn_draws_four(player):
    editor = load(player, open_board(4, 4))
    player.click(*["symmetry"] * 5, "Regions")
    player.drag(player.at(0, 0), player.at(0, 1))
    assert editor.draft.puzzle() == puzzle_of("aaxb/xxxb/dxxx/dxcc")


def test_a_region_is_moved_and_copied_with_its_number(player, press):
    editor = load(player, link("aabb/bbbb/bbbb", a=1))
    press("b b b b return down right return")
    assert editor.draft.puzzle() == puzzle_of("bbbb/baab/bbbb", a=1)
    player.drag(player.at(1, 1), player.at(2, 3), button=3)
    assert editor.draft.puzzle() == puzzle_of("bbbb/baab/bbcc", a=1, c=1)


def test_a_region_that_moves_leaves_no_hole_in_the_numbered_one_all_round_it(player):
    editor = load(player, link("aabb/bbbb/bbbb", a=1, b=5))
    player.click("Move")
    player.drag(player.at(0, 0), player.at(2, 1))
    assert editor.draft.puzzle() == puzzle_of("bbbb/bbbb/baab", a=1, b=5)


def test_a_files_marks_become_the_setters_and_turn_with_the_board(player):
    editor = load(player, 'regions = "a b"\nmarks = "#."\n')
    assert editor.draft.marks == Marks(1, 2)
    assert editor.draft.mirrored().marks == Marks(2, 1)


def test_several_drafts_are_kept_and_switched(player, launch):
    first = load(player, link("ab", a=1)).draft
    player.click("New", "Keep as draft")
    player.keys("7")
    second = player.scene.draft
    player = launch()
    player.click("Editor", "Drafts", "draft-1")
    assert player.scene.draft == first
    player.click("Drafts")
    assert len(player.scene.tiles) == 1
    player.click("draft-1")
    assert player.scene.draft == second


def test_switching_drafts_offers_to_save(player):
    load(player, link("ab", a=1))
    player.click("New", "Save")
    assert player.scene.draft == Draft.blank(10, 10)
    assert [entry.puzzle for entry in entries(player.stage.library)] == [puzzle_of("ab", a=1)]


def test_proposals_keep_to_the_setters_choices(player):
    editor = load(player, "aqre/8/8/8k7jvffsu2h0fruig60kntv0i14g4l1h")
    given = set(editor.draft.puzzle().quotas)
    player.click("finish", "No giveaways", "Keep my opening", "Any numbers")
    player.click("keys", "key-1", "key-,", "key-2", "key-,", "key-3", "OK")
    assert editor.advice.limits == (True, (1, 2, 3), True)
    assert player.control("Only 1,2,3").chosen
    added = set(propose(player, "Number it").puzzle.quotas) - given
    assert added and all(0 < n < min(4, cells.bit_count()) for cells, n in added)


def test_locks_outlast_saving_and_reopening(player):
    editor = load(player, link(BLOCKS, a=1))
    player.click("Lock")
    player.drag(player.at(2, 2))
    locked = editor.draft.locked
    player.click("More", "Save")
    name = entries(player.stage.library)[0].name
    load(player, open_board(4, 4))
    player.click("More", "open", name)
    assert editor.draft.locked == locked != 0
