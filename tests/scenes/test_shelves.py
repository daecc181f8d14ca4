import multiprocessing

import pygame
import pytest

from aqre import formats
from aqre.engine.generator import Request, generate
from aqre.session.attempt import Result
from on_disk import entries, on_disk
from player import link, open_board, unique_link


def test_the_bank_is_browsed_and_keeps_best_results(player):
    player.click("Puzzle bank", "next-page")
    assert player.control("bank/08x08-probe-5")
    player.click("previous-page", "bank/06x06-quota-1")
    puzzle = player.scene.entry.puzzle
    player.win(player.keys)
    assert on_disk().progress.best(puzzle) == Result(0, 36)
    player.click("next")
    assert player.scene.entry.name == "bank/06x06-quota-2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("https://puzz.link/p?heyawake/4/3/901s4g1", "heyawake"), ("aqre/4/3/901", "cut off")],
)
def test_a_bad_link_gets_its_cause(player, text, cause):
    player.paste(text)
    assert cause in player.scene.body
    player.keys("return")
    assert player.where == "Menu"


def test_several_pasted_links_all_go_to_my_puzzles_once(player):
    for _ in range(2):
        player.paste(f"Try {link('ab', a=1)} and then {link('abc')}!")
        assert player.rows == ["??"]
    assert len(entries(player.stage.library)) == 2


def test_a_dropped_file_opens_with_its_marks(player, tmp_path):
    path = tmp_path / "started.txt"
    path.write_text("pzprv3.1\naqre\n1\n3\n1 0\n1 . .\n# + .\n", encoding="utf-16")
    player.post(pygame.DROPFILE, file=str(path))
    assert player.rows == ["#.?"]


def test_a_new_puzzle_comes_from_its_choices_and_they_are_remembered(player, launch):
    player.click("New puzzle", "6×6", "Medium")
    assert len(player.stage.page.controls) == 13
    player.click("fold", "width-more", "seed", "keys", "key-4", "key-2", "OK", "Play")
    player.until(lambda: player.where == "Play")
    puzzle = player.scene.entry.puzzle
    assert puzzle == generate(Request(7, 6, seed=42, difficulty="medium"))
    player.click("share", "Copy link")
    assert formats.read(pygame.scrap.get_text()).puzzle == puzzle
    player = launch()
    player.click("New puzzle")
    assert player.scene.request == Request(7, 6, difficulty="medium")


def test_a_choice_that_cannot_be_made_is_greyed_out(player):
    player.click("New puzzle", "fold", "width-more", *["theme-more"] * 5)
    assert (player.scene.request.theme, player.control("Play").enabled) == ("pinwheel", False)


def test_a_win_offers_another_that_was_made_in_advance(player):
    player.click("New puzzle", "6×6", "Gentle", "Play")
    player.until(lambda: player.where == "Play" and not player.stage.spare.busy)
    first = player.scene.entry
    player.win(player.keys)
    player.click("Another")
    assert player.scene.entry.puzzle != first.puzzle
    assert (player.scene.entry.difficulty, len(player.stage.scenes)) == ("gentle", 4)


def test_a_board_of_the_last_kind_is_ready_before_it_is_asked_for(player, launch):
    player.click("New puzzle", "6×6", "Medium")
    player = launch()
    player.until(lambda: player.stage.series and not player.stage.spare.busy)
    player.click("New puzzle", "Play")
    entry = player.scene.entry
    assert (player.where, entry.puzzle.width, entry.difficulty) == ("Play", 6, "medium")


def test_the_last_puzzle_can_be_reopened_after_asking_for_a_new_one(player):
    player.paste(unique_link())
    name = player.scene.entry.name
    player.keys("s")
    player.click("Leave", "New puzzle", "6×6", "Play")
    player.until(lambda: player.where == "Play")
    player.click("White", "Leave", "Back", "My puzzles", name)
    assert player.rows[0] == "#?????"


def test_the_slowest_generation_is_cancelled_at_once_and_leaves_no_process(launch):
    player = launch()
    player.click("New puzzle", "20×20", "Expert", "Play")
    player.until(lambda: player.control("progress").share > 0)
    player.click("Cancel", "Back")
    player.paste(open_board(3, 3))
    player.keys("h")
    player.settle()
    assert player.scene.coach.note.title == "Nothing is forced"
    player.click("Leave", "New puzzle", "Play")
    worker = player.stage.worker.process
    launch()
    assert worker not in multiprocessing.active_children()


def test_resume_passes_over_a_removed_puzzle(player):
    player.click("Puzzle bank", "bank/06x06-quota-1", "Shade", "Leave", "Back")
    player.paste(link("abc"))
    name = player.scene.entry.name
    player.click("Shade", "Leave", "My puzzles", "select", name, "remove", "Back")
    player.click("resume")
    assert player.scene.entry.name == "bank/06x06-quota-1"


@pytest.mark.parametrize(("keys", "row"), [("w u", "#.?"), ("w", ".??")])
def test_a_files_marks_replace_only_a_blank_board(player, keys, row):
    player.paste(link("abb", a=1))
    player.keys(keys)
    player.paste("pzprv3.1\naqre\n1\n3\n1 0\n1 . .\n# + .\n")
    if player.where == "Confirm":
        player.click("Open")
    assert (player.rows, bool(player.stage.toast)) == ([row], row == ".??")


def test_a_tile_tells_its_difficulty_though_its_title_holds_the_word(player):
    player.click("Learn", "barriers")
    said = player.read()
    assert said[said.index("Summer Orchard") - 1] == "7×7 · hard"
