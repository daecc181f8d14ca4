import pytest

from aqre import formats, wording
from aqre.content import catalog
from aqre.content.lessons import lesson_of
from aqre.engine import hints
from aqre.engine.deduction import facts_after, facts_of, new_facts
from aqre.engine.families import Family
from aqre.engine.grid import each, first
from aqre.engine.walkthrough import steps
from aqre.scenes.replay import Replay
from on_disk import on_disk
from player import link, open_board, unique_link


def ask(player, key):
    player.keys(key)
    player.settle()


def hint(player):
    ask(player, "h")


def marked(player):
    return player.scene.attempt.marks.known.bit_count()


def test_the_campaign_gives_three_hints_an_attempt(player):
    player.keys("return")
    counts = []
    for used in (1, 2, 3, 3):
        hint(player)
        counts.append(marked(player))
        player.keys("escape" * bool(player.scene.coach.explanation))
        assert player.scene.attempt.hints == used
    assert 0 < counts[0] < counts[1] < counts[2] == counts[3]
    player.keys("u")
    hint(player)
    assert (marked(player), player.scene.coach.note.title) == (counts[1], "No hints left")
    player.click("Restart", "Restart")
    assert player.scene.attempt.hints_left == 3


def test_a_hint_that_marks_nothing_is_free_and_repairs_nothing(player):
    player.keys("return")
    _, shaded = player.answer()[0]
    player.keys("w" if shaded else "s")
    before = player.rows
    hint(player)
    assert (player.rows, player.scene.attempt.hints_left) == (before, 3)
    assert player.control("rewind").label == "Undo 1 move"


@pytest.mark.parametrize("door", ["Play", "a link", "Daily"])
def test_a_nudge_is_free_and_a_hint_marks_and_counts_in_one_press_everywhere(player, door):
    if door == "a link":
        player.paste(unique_link())
    else:
        player.click(*{door: 0, "Play": 0})
        player.until(lambda: player.where == "Play")
    ask(player, "n")
    attempt, diagram = player.scene.attempt, player.scene.picture.diagram
    assert (bool(diagram.regions), diagram.ringed) == (True, 0)
    assert (marked(player), attempt.hints) == (0, 0)
    hint(player)
    assert (marked(player) > 0, attempt.hints) == (True, 1)
    assert player.scene.coach.explanation.deduction.marks == attempt.marks


def test_a_hint_that_is_read_undone_and_marked_by_hand_still_counts(player):
    player.click("Daily", "Play")
    player.until(lambda: player.where == "Play")
    hint(player)
    player.keys("escape u")
    player.win(player.keys)
    player.click("Leave")
    assert "Solved with one hint." in player.read()


def test_hints_alone_finish_a_puzzle_and_are_counted(player):
    player.paste(unique_link("probe"))
    puzzle, taken = player.scene.entry.puzzle, 0
    while player.where == "Play":
        hint(player)
        assert not player.stage.page.cut_short
        player.keys("escape" * (player.where == "Play"))
        taken += 1
        assert taken <= 36
    assert on_disk().progress.best(puzzle).hints == taken


@pytest.mark.parametrize("key", "nhc")
def test_escape_closes_what_is_showing_before_it_leaves(player, press, key):
    player.paste(unique_link())
    quiet = player.read()
    ask(player, key)
    assert player.read() != quiet
    press("escape")
    assert (player.where, "Mark every cell" in player.read()) == ("Play", True)
    press("escape")
    assert player.where == "Menu"


def test_a_changed_mark_cancels_a_pending_hint(player):
    player.keys("return h s")
    player.settle()
    player.wait(0.5)
    assert (marked(player), player.scene.attempt.hints) == (1, 0)


def test_nothing_is_hinted_where_nothing_is_forced(player):
    player.paste(open_board(3, 3))
    hint(player)
    assert (player.scene.coach.note.title, marked(player)) == ("Nothing is forced", 0)


def test_an_old_mistake_is_found_and_undone_only_on_request(player):
    player.paste(unique_link())
    for move, (cell, shaded) in enumerate(player.answer()[:23], start=1):
        player.goto(cell, player.keys)
        player.keys("s" if shaded != (move == 3) else "w")
    hint(player)
    assert (marked(player), player.control("rewind").label) == (23, "Undo 21 moves")
    player.click("rewind")
    assert marked(player) == 2
    player.keys("y")
    assert marked(player) == 23


@pytest.mark.parametrize(
    ("rules", "ending"),
    [("quota", "Stalled"), ("quad", "Stalled"), ("bridge", "Solved"), ("everything", "Solved")],
)
def test_the_walkthrough_shows_where_each_rule_set_stalls(player, rules, ending):
    player.paste(unique_link("bridge"))
    player.click("Walkthrough")
    while not player.control("rules").label.endswith(rules):
        player.click("rules")
    player.settle()
    track = player.control("place").rect
    player.drag(track.center, track.midright)
    assert player.scene.note.title == ending


def test_the_walkthrough_steps_both_ways_and_records_nothing(player):
    player.paste(link("aab/aab", a=4, b=0))
    player.click("Walkthrough")
    player.settle()
    player.keys("return")
    after_one = player.scene.picture.marks
    player.keys("return")
    assert player.scene.picture.marks.known.bit_count() == 6
    player.keys("u")
    assert player.scene.picture.marks == after_one
    player.keys("escape")
    assert marked(player) == 0
    assert on_disk().progress.best(player.scene.entry.puzzle) is None


def test_a_double_click_spends_no_hint_by_accident(player):
    player.stage.settings.change(guide=False)
    player.click("Play")
    spot = player.control("hint").rect.center
    for spent in (1, 2):
        player.drag(spot)
        player.settle()
        player.down(spot, clicks=2)
        player.up(spot)
        player.settle()
        assert player.scene.attempt.hints == spent
        player.keys("n")
        player.settle()


def test_a_puzzle_with_no_solution_is_not_blamed_on_the_player(player):
    player.paste(link("aaaa", a=0))
    hint(player)
    assert player.scene.coach.note.title == "No solution"


def test_a_mistake_from_before_a_relaunch_can_still_be_undone(launch):
    player = launch()
    player.paste(unique_link())
    for move, (cell, shaded) in enumerate(player.answer()[:6]):
        player.goto(cell, player.keys)
        player.keys("s t" if shaded != (move == 2) else "w t")
    player.keys("a x")
    past = player.scene.attempt.history.past
    player = launch()
    player.click("resume")
    assert player.scene.attempt.history.past == past
    hint(player)
    player.click("rewind")
    assert marked(player) == 2


def test_a_recalled_fact_leads_back_to_the_step_that_proved_it(player):
    entry = next(
        entry
        for entry in reversed(catalog.pack("course").entries())
        if entry.puzzle.width <= 10 and any(step.note for step in steps(entry.puzzle))
    )
    player.stage.push(walkthrough := Replay(player.stage, entry))
    player.settle()
    while not any("was proved in step" in words for words in player.read()):
        assert walkthrough.place <= len(walkthrough.moments)
        player.keys("return")
    diagram, recalled_in = walkthrough.picture.diagram, walkthrough.place
    proved = [one.step.note.marks for one in walkthrough.moments if one.step.note]
    noted = next(m for m in proved if m.opposite in diagram.facts or m.known in diagram.bars)
    player.drag(player.at(*entry.puzzle.grid.place(first(noted.known))))
    assert walkthrough.place < recalled_in
    assert walkthrough.explanation.deduction.note.marks == noted


def test_a_second_press_spends_no_hint_and_the_first_can_be_read_again(player):
    player.keys("return")
    hint(player)
    told = player.scene.picture.diagram.regions
    player.keys("h")
    player.click("again")
    assert (player.scene.attempt.hints, player.scene.picture.diagram.regions) == (1, told)


def test_asking_for_help_keeps_a_guided_mistake_in_sight(player):
    player.keys("return")
    player.goto(next(cell for cell, shaded in player.answer() if not shaded), player.keys)
    player.keys("s")
    for key in "cn":
        player.keys(key)
        player.settle()
        assert player.scene.picture.diagram.crossed == player.scene.attempt.marks.shaded != 0


def test_a_proved_fact_has_a_name_stays_on_the_board_and_is_not_proved_again(player):
    puzzle, marks, step = lesson_of(Family.CASES)
    (fact,) = new_facts(step.reason)
    recalled = facts_after((), step)
    again = hints.hint(puzzle, marks, facts=recalled).deduction
    assert facts_of(again.reason) == list(recalled) and not again.groundwork
    assert again.whole_load < step.whole_load
    assert "fact P" in " ".join(
        wording.lines(wording.with_groundwork(puzzle, marks, again))
    ).replace("Fact", "fact")

    player.paste(formats.text_of(puzzle))
    for cell in each(marks.known):
        player.goto(cell, player.keys)
        player.keys(marks.at(cell)[0])
    hint(player)
    frames = len(player.scene.coach.explanation.frames)
    player.keys("escape u")
    diagram = player.scene.picture.diagram
    assert (diagram.facts, [name for _, name in diagram.tags]) == ((fact.marks.opposite,), ["P"])
    hint(player)
    assert len(player.scene.coach.explanation.frames) < frames
    player.keys("escape")
    assert not player.scene.picture.diagram.facts  # The mark has made it true.
    player.keys("u " * (1 + marks.known.bit_count()))
    assert not player.scene.picture.diagram.facts  # Its proof needed the marks that are gone.
