"""Learn, practice, the review and the daily puzzle."""

import json
from datetime import date, timedelta

import pygame
import pytest

from aqre import formats
from aqre.content import catalog, daily
from aqre.engine.families import PLAIN_AQRE, Family
from aqre.engine.grid import each, first
from aqre.engine.marks import Colour, Marks
from aqre.engine.rating import rate
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import FAMILY_OF
from aqre.engine.walkthrough import steps
from aqre.saves import mastery
from aqre.saves.mastery import Mastery, Showing
from aqre.scenes.lesson import Practice
from aqre.scenes.play.scene import Play
from aqre.session.attempt import Result
from aqre.session.drill import Judgement, drill
from aqre.session.review import Verdict, summarise
from aqre.ui.garden.growth import grown
from aqre_tools.cli import main
from aqre_tools.levels.verify import reference_solutions
from on_disk import on_disk

MONDAY = date(2031, 3, 3)


@pytest.fixture(autouse=True)
def monday(monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: MONDAY)


def course():
    return catalog.pack(catalog.COURSE)


def mark(player, cell, colour, press=None):
    press = press or player.keys
    player.goto(cell, press)
    press("s" if colour is Colour.SHADED else "w")


def follow(player, step):
    for cell in each(step.marks.known & ~player.scene.attempt.marks.known):
        mark(player, cell, step.marks.at(cell))


def reviewed(player):
    player.click("review")
    player.until(lambda: not player.scene.review.busy)
    return player.scene.review.items


def test_the_course_has_its_chapters_and_names():
    entries = course().entries()
    assert len({entry.title for entry in entries}) == len(entries) >= 100
    taught = [Family(chapter.teaches) for chapter in course().chapters if chapter.teaches]
    assert sorted(taught, key=list(Family).index) == list(PLAIN_AQRE[2:])


def test_a_chapter_shows_its_idea_then_small_positions_then_its_boards(player):
    for entry in catalog.campaign():
        player.stage.progress.record(entry, Result(0, 1))
    player.click("Settings", "Back", "play")
    scene = player.scene
    assert (player.where, scene.caption, scene.family.is_plain) == ("Practice", "Lesson", False)
    player.click("Now you try")
    for _ in range(4):
        drill_ = scene.drill
        player.click("Hint", "onward")
        player.until(lambda: scene.drill is not drill_ or player.scene is not scene)  # noqa: B023
    chapter = player.scene.entry.slot.chapter
    assert (chapter.teaches, player.scene.entry.place) == (
        scene.family,
        course().chapters[chapter][0],
    )


def test_a_chapter_is_passed_by_its_last_board_and_leads_to_the_next_idea(player):
    (_, places), (following, _), *_ = list(course().chapters.items())[1:]
    player.stage.open(Play, entry := course().entry(places[-1]))
    player.wait(0.1)
    player.paint(solve(entry.puzzle).solutions[0].shaded)
    player.keys("f")
    player.click("Next idea")
    assert (player.scene.family, grown(player.stage.progress).chapters[1]) == (following.teaches, 3)


def test_a_stuck_player_moves_on_and_the_marks_wait(player, press):
    chapter, (place, *_) = list(course().chapters.items())[1]
    for key in ("Learn", chapter.teaches, course().entry(place).name):
        player.choose(key, press)
    press("s")
    player.choose("Move on for now", press)
    assert player.scene.entry == course().entry(place + 1)
    assert player.stage.unfinished.has(course().entry(place).puzzle)


@pytest.mark.parametrize("family", [Family.JOINING, Family.COUNTING, Family.WHAT_IF])
def test_practice_calls_a_mark_right_just_when_it_is_forced(family):
    made = drill(family, 1, progress=lambda _: None)
    for cell in each(made.puzzle.grid.all & ~made.marks.known):
        for one in (Marks(1 << cell, 0), Marks(0, 1 << cell)):
            forced = solve(made.puzzle, made.marks.plus(one.opposite)).status is Status.NONE
            assert (made.judge(one)[0] in (Judgement.FOUND, Judgement.TRUE)) == forced


def next_position(player, press):
    scene, before = player.scene, player.scene.drill
    player.choose("onward", press)
    player.until(lambda: scene.drill is not before)
    return first(scene.drill.steps[0].marks.known), scene.drill.steps[0].marks


def test_a_miss_in_practice_stays_on_show_has_its_reason_and_gets_another_try(player, press):
    for key in ("Learn", "counting", "Practise", "Now you try", "Hint"):
        player.choose(key, press)
    cell, right = next_position(player, press)
    mark(player, cell, right.at(cell), press)
    cell, right = next_position(player, press)
    mark(player, cell, right.at(cell).other, press)
    picture = player.scene.picture
    assert (picture.marks.at(cell), picture.diagram.crossed) == (right.at(cell).other, 1 << cell)
    player.choose("Show why", press)
    assert player.scene.explanation.deduction.marks.at(cell) is right.at(cell)
    player.choose("Try again", press)
    mark(player, cell, right.at(cell), press)
    assert player.scene.judgement is Judgement.FOUND
    assert [one.what for one in sorted(on_disk().progress.showings("counting"))] == [
        "practised",
        "missed",
    ]


def test_cycling_to_white_in_practice_is_no_miss(player):
    player.stage.open(Practice, Family.NUMBERS)
    player.wait(0.1)
    player.click("Now you try")
    player.goto(first(player.scene.drill.steps[0].marks.white), player.keys)
    player.keys("return return")
    assert player.scene.judgement is Judgement.FOUND


def test_a_logical_solve_is_flawless_and_credited(player):
    player.stage.open(Play, entry := catalog.campaign()[11])
    player.wait(0.1)
    for step in steps(entry.puzzle):
        follow(player, step)
    assert {moment.verdict for moment in reviewed(player)} == {Verdict.FOLLOWS}
    player.keys("right right left")
    assert player.scene.place == 1
    player.keys("left")
    player.click("best", "why")
    assert FAMILY_OF[player.scene.explanation.deduction.technique] is Family.COUNTING
    assert [one.what for one in on_disk().progress.showings("counting")] == ["solved"]
    assert entry.puzzle.fingerprint in on_disk().progress.flawless


def test_copying_the_answer_earns_nothing(player):
    player.stage.open(Play, catalog.campaign()[11])
    player.wait(0.1)
    player.win(player.keys)
    assert summarise(reviewed(player)).leaps
    assert not (
        on_disk().progress.flawless
        or any(on_disk().progress.showings(f) for f in Family if not f.is_plain)
    )


def test_mastery_follows_what_was_shown_lately():
    def after(*kinds):
        return mastery.mastery([mastery.Shown(*one) for one in enumerate(kinds)], is_met=False)

    solved, drilled, missed = Showing.SOLVED, Showing.PRACTISED, Showing.MISSED
    assert [after(), after(missed), after(*[drilled] * 3)] == list(Mastery)[:3]
    assert after(*[drilled] * 12) is Mastery.PRACTISED
    assert after(missed, missed, *[solved] * 10) is Mastery.MASTERED
    assert after(*[solved] * 10, missed, missed) is Mastery.PRACTISED


def test_the_review_shows_a_guess_and_a_slip_and_credits_no_hint(player):
    entry = catalog.campaign()[19]
    player.stage.open(Play, entry)
    player.wait(0.1)
    solve_ = list(steps(entry.puzzle))
    answer, last = solve(entry.puzzle).solutions[0], first(solve_[-1].marks.known)
    mark(player, last, answer.at(last).other)
    player.keys("u")
    mark(player, last, answer.at(last))
    player.keys("h")
    player.until(lambda: player.scene.attempt.hints)
    player.keys("escape")
    for step in solve_:
        if player.where == "Play":
            follow(player, step)
    moments = reviewed(player)
    kinds = [Verdict.WRONG, Verdict.TAKEN_BACK, Verdict.LEAP, Verdict.HINTED]
    assert [moment.verdict for moment in moments[:4]] == kinds
    assert summarise(moments).hinted and not summarise(moments).found
    player.click("wrong", "Show the step that was there")
    assert player.scene.explanation.deduction.marks.within(answer)
    player.keys("escape")
    assert (player.where, player.scene.explanation) == ("Replay", None)
    player.keys("escape")
    assert player.where == "Win"


def test_next_does_not_wait_for_the_review(player):
    player.click("Play")
    player.win(player.keys)
    review = player.scene.review
    player.click("Next level")
    assert player.scene.entry.level == 2
    player.until(lambda: not review.busy)
    assert review.items


def test_a_week_rises_from_gentle_to_expert_and_repeats(capsys):
    days = [MONDAY + timedelta(n) for n in range(7)]
    assert [daily.difficulty_of(day) for day in days[::6]] == ["gentle", "expert"]
    for day in days[:4]:
        main(["daily", "--date", day.isoformat(), "--json"])
        told = json.loads(capsys.readouterr().out)
        puzzle = formats.read(told["url"]).puzzle
        assert (told["date"], puzzle) == (day.isoformat(), daily.make(day))
        assert rate(puzzle).difficulty == told["difficulty"] == daily.difficulty_of(day)
        assert len(reference_solutions(puzzle, 2)) == 1


def test_a_daily_puzzle_that_was_begun_never_changes(launch, monkeypatch):
    player = launch()
    player.click("Daily", "Play")
    player.until(lambda: player.where == "Play")
    player.keys("s")
    puzzle = player.scene.entry.puzzle
    monkeypatch.setattr(daily, "make", None)
    for way in (["resume"], ["Daily", "Resume"]):
        player = launch()
        player.click(*way)
        assert (player.scene.entry.puzzle, player.rows[0][0]) == (puzzle, "#")


def test_a_past_day_is_played_from_the_calendar_and_grows_the_garden(player, press):
    past = MONDAY - timedelta(7)
    player.choose("Daily", press)
    assert not player.shows(f"day-{MONDAY + timedelta(1)}")
    for key in ("earlier-month", f"day-{past}", "Play"):
        player.choose(key, press)
    player.until(lambda: player.where == "Play")
    player.win(press)
    assert (on_disk().progress.finished_slots("daily"), grown(on_disk().progress).dailies) == (
        {str(past)},
        1,
    )


def test_the_menus_main_button_follows_what_was_shown(launch, monkeypatch):
    def suggested():
        player = launch()
        label = player.control("play").label
        player.click("Learn")
        assert player.control("next").label == label or "today" in label
        return label

    for entry in catalog.campaign():
        on_disk().progress.record(entry, Result(0, 1))
    assert suggested() == "Learn: Reach"
    on_disk().progress.record(course().entry(0), Result(0, 1))
    assert suggested() == "Play today’s puzzle"
    on_disk().progress.show({"reach": Showing.MISSED, "weaving": Showing.SOLVED})
    assert suggested() == "Practise: Reach"
    for _ in range(3):
        on_disk().progress.show({"reach": Showing.PRACTISED})
    on_disk().progress.record(daily.entry(MONDAY, daily.make(MONDAY)), Result(0, 1))
    assert suggested() == "Continue: Joining up"
    later = mastery.now() + 10**10
    monkeypatch.setattr(mastery, "now", lambda: later)
    assert suggested() == "Practise: Weaving"


def test_a_finished_daily_shows_its_board_and_copies_a_line_without_the_answer(player, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2026, 12, 28))
    player.click("Daily", "Play")
    player.win(player.keys)
    answer = player.scene._picture.marks
    player.click("Leave", "Copy your result")
    assert player.scene.picture.marks == answer
    assert pygame.scrap.get_text() == "Aqre daily 2026-12-28 (7×7, gentle). Solved with no hints."
    player.click("Play it again")
    assert not player.scene.attempt.marks.known


def test_a_finished_level_counts_its_idea_as_met_however_long_ago_it_was_won(launch):
    for entry in catalog.campaign()[:2]:
        on_disk().progress.record(entry, Result(0, 1))
    player = launch()
    player.click("Learn")
    assert player.read().count("Not met") == len(PLAIN_AQRE) - 2


def test_baskets_grown_by_levels_that_have_left_the_course_stay():
    for slot in catalog.pack("bank").slots:
        if slot.id.startswith("course/02-") or slot.id == "course/15-01":
            on_disk().progress.record(catalog.find(slot.id), Result(0, 1))
    assert grown(on_disk().progress).chapters == (0, 3, *[0] * 12, 1)


def test_a_win_in_the_bank_grows_no_basket():
    on_disk().progress.record(course().entry(0), Result(0, 1))
    before = grown(on_disk().progress)
    on_disk().progress.record(catalog.bank()[0], Result(0, 1))
    assert grown(on_disk().progress) == before


def test_learn_leads_a_newcomer_to_joining_before_anything_harder(player):
    for entry in catalog.campaign()[:2]:
        player.stage.progress.record(entry, Result(0, 1))
    player.click("Learn", "next")
    assert player.scene.family is Family.JOINING


def test_a_board_that_has_changed_chapter_keeps_the_basket_that_it_grew():
    on_disk().progress.record(catalog.find("course/cases-04"), Result(0, 1))
    place = [chapter.teaches for chapter in course().chapters].index("cases")
    assert grown(on_disk().progress).chapters[place] == 3
