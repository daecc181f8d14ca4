"""Showing a player's first wrong mark, and clearing the wrong ones."""

import random

import pytest

from aqre import formats
from aqre.engine.grid import each
from aqre.engine.hints import mistake
from aqre.engine.marks import BLANK, Marks
from boards import legal_shadings, random_puzzle
from on_disk import on_disk
from player import link, unique_link


def ask(player, keys):
    player.keys(keys)
    player.settle()


def play(player, moves, wrong):
    """Mark the last cells of the board from the end, and return those that were marked wrongly."""
    cells = player.answer()[::-1][:moves]
    for move, (cell, shaded) in enumerate(cells):
        player.goto(cell, player.keys)
        player.keys("s" if shaded != (move in wrong) else "w")
    return [1 << cells[move][0] for move in wrong]


@pytest.mark.parametrize("key", "nh")
def test_the_first_wrong_mark_is_shown_for_a_hint_and_all_are_cleared_in_one_move(
    player, press, key
):
    player.paste(unique_link())
    first, second = play(player, 20, (3, 11))
    attempt = player.scene.attempt
    before = attempt.marks
    ask(player, key)
    assert (attempt.marks, attempt.hints, player.scene.picture.diagram.crossed) == (before, 0, 0)
    player.choose("Show my mistake", press)
    player.settle()
    assert (attempt.marks, attempt.hints) == (before, 1)
    assert (player.scene.picture.marks, player.scene.picture.diagram.crossed) == (before, first)
    told = player.scene.coach.explanation
    assert told.before == attempt.history.past[3].marks
    player.keys(". " * len(told.frames))
    assert before.only(first).opposite.within(player.scene.picture.marks)
    player.choose("Clear the wrong marks", press)
    assert attempt.marks == before.paint(first | second, None)
    player.keys("u")
    assert attempt.marks == before
    player.keys("y")
    player.win(player.keys)
    assert on_disk().progress.best(attempt.puzzle).helped


def test_with_a_limit_only_the_mark_that_was_shown_is_cleared(player):
    player.stage.settings.change(guide=False)
    player.click("Play")
    wrong, attempt = play(player, 6, (0, 1, 2, 4)), player.scene.attempt
    for left, cell in zip((2, 1, 0), wrong, strict=False):
        before = attempt.marks
        ask(player, "n")
        player.click("Show my mistake")
        player.settle()
        player.click("Clear this mark")
        assert (attempt.marks, attempt.hints_left) == (before.paint(cell, None), left)
    ask(player, "n")
    assert "No way to finish" in player.read() and not player.shows("Show my mistake")


def test_seeing_the_same_mistake_again_is_free_and_a_relaunch_keeps_the_help(launch):
    player = launch()
    player.paste(unique_link())
    play(player, 5, (2,))
    for _ in range(2):
        ask(player, "escape" * player.shows("mend") + " n")
        player.click("Show my mistake")
        player.settle()
    player.click("Clear the wrong marks")
    marks = player.scene.attempt.marks
    player = launch()
    player.click("resume")
    attempt = player.scene.attempt
    assert (attempt.marks, attempt.hints, attempt.result.helped) == (marks, 1, True)


@pytest.mark.parametrize(
    ("keys", "kept"), [("s right right s", "#??"), ("right right s left left s", "??#")]
)
def test_with_several_solutions_the_later_mark_is_the_wrong_one(player, keys, kept):
    player.paste(link("aaa", a=1))
    ask(player, f"{keys} n")
    player.click("Show my mistake")
    player.settle()
    player.click("Clear the wrong marks")
    assert player.rows == [kept]


@pytest.mark.parametrize("seed", range(40))
def test_a_mark_is_wrong_just_when_no_completion_of_the_earlier_right_ones_has_it(seed):
    rng = random.Random(seed)
    answers = []
    while not answers:
        puzzle = random_puzzle(rng, 4, 3)
        answers = list(filter(puzzle.constraints.is_solved, legal_shadings(puzzle.grid)))
    positions, wrong, answer = [BLANK], [], rng.choice(answers)
    for cell in rng.sample(list(each(puzzle.grid.all)), 10):
        mark = answer.only(1 << cell)
        mark = mark.opposite if rng.random() < 0.3 else mark
        positions.append(positions[-1].plus(mark))
        if agreeing := [one for one in answers if mark.within(one)]:
            answers = agreeing
        else:
            wrong.append((positions[-2], mark))
    found = mistake(puzzle, positions)
    assert (found.wrong if found else 0) == sum(mark.known for _, mark in wrong)
    if wrong:
        before, mark = wrong[0]
        assert (found.before, found.step.marks) == (before, mark.opposite)


def test_a_mark_that_was_changed_counts_from_when_it_was_changed():
    puzzle = formats.read(link("aaa", a=1)).puzzle
    positions = [Marks(0, 0b1), Marks(0b100, 0b1), Marks(0b101, 0)]
    assert mistake(puzzle, positions).wrong == 0b1


def test_a_on_a_pad_takes_the_offer_and_changes_no_mark(player, pad):
    player.paste(unique_link())
    (wrong,) = play(player, 6, (2,))
    marks = player.scene.attempt.marks
    for name in ("h", "return"):
        pad.press(name)
        player.settle()
    assert (player.scene.attempt.marks, player.scene.picture.diagram.crossed) == (marks, wrong)
