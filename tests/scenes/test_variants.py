"""Playing puzzles that have an extra rule or holes."""

import random
import re

import pygame
import pytest

from aqre import formats
from aqre.content import catalog
from aqre.engine.generator.outlines import outlined
from aqre.engine.grid import Grid, each, first
from aqre.scenes.new_puzzle import remembered
from aqre.ui.board.cursor import step
from aqre.wording.diagram import wall_pieces
from boards import puzzle_of
from on_disk import entries
from player import link

RING = "*aa/a*a/aaa"


def test_keys_and_pad_pass_over_holes(player, press):
    player.paste(link("*aab/aa*b/aaab"))
    press("s down right s left left w")
    assert player.rows == ["*#??", ".?*#", "????"]


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_arrows_reach_every_cell_of_a_board_in_pieces(share):
    rng = random.Random(share)
    for _ in range(100):
        holes = sum(1 << cell for cell in each(Grid(6, 6).all) if rng.random() < share)
        grid = Grid(6, 6, holes)
        for start in (first(grid.all), grid.all.bit_length() - 1):
            for here in (seen := [start]):
                ways = ((0, 1), (0, -1), (1, 0), (-1, 0))
                seen += {step(grid, here, *way) for way in ways} - set(seen)
            assert sorted(seen) == list(each(grid.all))


def test_a_drag_a_click_and_the_pencil_skip_holes(player):
    player.paste(link(RING))
    player.drag(player.at(1, 0), player.at(1, 2), button=3)
    player.drag(player.at(0, 0), button=3)
    assert player.rows == ["*??", ".*.", "???"]
    player.keys("p")
    player.drag(player.at(0, 1), player.at(2, 1))
    assert sum(player.scene.attempt.notes.pencils) == 1 << 1 | 1 << 9


def test_the_table_shows_through_a_hole(player):
    player.paste(link(RING))
    through = [player.screen.get_at(player.at(*hole)) for hole in ((0, 0), (1, 1))]
    assert all(red - blue > 60 for red, _, blue, _ in through)  # Wood, and neither stone nor cell.


def test_a_board_in_pieces_is_won_from_a_piece_with_no_shading(player):
    player.paste(link("a*b", a=1, b=0))
    player.keys("s right w")
    player.wait(2)
    assert player.where == "Win"


@pytest.mark.parametrize(
    ("variant", "keys", "words"),
    [
        ("borders", "right s right s", "Two cells at a border have the same colour."),
        ("symmetry", "s down right w", "A region’s shading changes in a half turn."),
        ("paint", "s right w", "A region has both colours in it."),
        ("balance", "s right s right s", "More than half of a row has one colour."),
    ],
)
def test_the_rule_is_in_sight_and_check_shows_its_break(player, variant, keys, words):
    player.paste(link("aabb/aabb", variant))
    assert variant.title() in player.read()
    player.keys(f"{keys} c")
    assert words in player.read() and player.scene.picture.errors
    player.click("Walkthrough")
    assert variant.title() in player.read()


def test_the_selection_shows_its_twin_and_its_rows_count(player):
    player.paste(link("aaab/abbb", "symmetry", "balance"))
    assert player.scene.picture.twin is None
    assert "This cell has no twin in its region." in player.read()
    player.keys("down s")
    assert player.scene.picture.twin == 2
    assert "Row 2: 1 of 2 shaded" in player.read()


def test_a_variant_has_its_own_attempt_and_is_copied_whole(player):
    player.paste(link("aabb/aabb"))
    player.keys("s")
    player.paste(link("aabb/aabb", "paint"))
    assert player.rows == ["????"] * 2
    player.keys("ctrl+c")
    assert formats.read(pygame.scrap.get_text()).puzzle == puzzle_of("aabb/aabb", "paint")
    assert len(entries(player.stage.library)) == 2


def test_a_link_marked_as_a_variant_asks_which(player, press):
    player.paste(link("aab/aab").replace("aqre/", "aqre/v:/"))
    player.choose("Balance", press)
    assert any("row 1 has 3" in words for words in player.read())
    player.choose("Paint", press)
    player.choose("ok", press)
    assert player.scene.attempt.puzzle == puzzle_of("aab/aab", "paint")


def test_cancelling_the_question_opens_the_other_links(player):
    player.paste(f"{link('ab/ab').replace('aqre/', 'aqre/v:/')}\n{link('aab/aab')}")
    player.click("Cancel")
    assert player.scene.attempt.puzzle == puzzle_of("aab/aab")
    assert "could not be read" in player.stage.toast


def test_a_rule_in_the_setters_words_can_be_stated_and_the_marks_stay(player):
    player.paste('format = 1\nrules = "Rooms are of one colour."\nregions = "a a b\\na a b"\n')
    player.click("OK")
    player.keys("s")
    player.click("The setter’s rules", "variant", "Paint", "ok")
    assert player.rows == ["#??", "???"]
    (entry,) = entries(player.stage.library)
    assert entry.puzzle == player.scene.attempt.puzzle == puzzle_of("aab/aab", "paint")
    assert entry.rules == "Rooms are of one colour."


def test_a_wall_meets_a_hole_as_it_meets_the_edge():
    beside, corner = (puzzle_of(rows).grid for rows in ("aaa/a*a/aaa", "aaa/aaa/aa*"))
    assert {end for _, end in wall_pieces(beside, 1 << 1, (), 0)} == {(1.5, 0), (1.5, 1)}
    assert {end for _, end in wall_pieces(corner, 1 << 5, (), 0)} == {(2, 2)}


@pytest.mark.parametrize("pack", catalog.VARIANT_PACKS)
def test_each_pack_has_a_lesson_and_boards_that_can_be_won(player, pack):
    player.click("Puzzles", "Variants", pack, "Lesson", "Now you try")
    step = player.scene.drill.steps[0]
    player.goto(first(step.marks.known), player.keys)
    player.keys("s" if step.marks.at(first(step.marks.known)) == "shaded" else "w")
    assert "Well found. Here is why" in player.read()
    player.click("Leave", f"{pack}/01")
    assert not player.scene.attempt.puzzle.is_plain
    player.deduce(player.keys)
    player.settle()
    assert player.stage.progress.finished_in(catalog.pack(pack)) == {0}
    player.click("Leave", "Back", "Back", "Back", "Learn")
    assert "Pairs" in player.read()


def test_a_player_of_plain_aqre_meets_no_variant(player):
    for way in (["how-to-play"], ["Learn"], ["Puzzles", "New puzzle"]):
        player.click(*way)
        assert not re.search("Pairs|Paint|Balance|Extra rule", " ".join(player.read()))
        player.click("Back")


def test_new_puzzle_makes_a_shaped_variant_and_remembers_the_choice(player):
    player.click("Puzzles", "New puzzle", "6×6", "More choices")
    for name, steps in (("variants", 3), ("shape", 2)):
        player.click(*[f"{name}-more"] * steps)
    player.click("Play")
    player.until(lambda: player.where == "Play")
    puzzle = player.scene.attempt.puzzle
    assert (puzzle.variants, puzzle.grid) == (("paint",), outlined(6, 6, "flower"))
    kept = remembered(player.stage.settings.now.new_puzzle)
    assert (kept.variants, kept.shape) == (("paint",), "flower")
    player.click("Leave", "Fewer choices")
    assert "Paint  ·  Flower" in player.read()


def ask(player, keys):
    player.keys(keys)
    player.settle()
    return " ".join(player.read())


def test_help_with_a_balanced_row_speaks_of_a_row(player):
    player.paste(link("aaaa/aaaa/aaaa", "balance"))
    said = ask(player, "s right s n")
    assert "outlined row" in said and "its number" not in said
    ask(player, "h")
    assert "row" in player.read() and "region" not in player.read()


def test_help_with_cells_that_have_no_twin_leads_to_the_lesson_of_symmetry(player):
    player.paste(link("aabb/accb/dddd", "symmetry"))
    assert "a half turn takes out of their region" in ask(player, "n")
    player.click("Learn this idea")
    assert player.scene.drill.puzzle.variants == ("symmetry",)
    player.click("Leave")
    assert "takes 2 cells out of their own region" in ask(player, "h")


@pytest.mark.parametrize(("row", "column"), [(2, 1), (1, 3)])
def test_the_lesson_of_symmetry_does_not_take_a_mirror_for_a_half_turn(player, row, column):
    player.click("Puzzles", "Variants", "symmetry", "Lesson", "Now you try")
    grid = player.scene.drill.puzzle.grid
    player.goto(grid.cell(grid.height - 1 - row, grid.width - 1 - column), player.keys)
    assert "That is not certain" in ask(player, "s")


def test_a_variant_is_not_told_that_any_number_will_do(player):
    player.paste(link("aab/aab", "paint"))
    assert "This region: 0 shaded, no number" in player.read()
