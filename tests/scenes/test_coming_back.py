"""The course, practice, the review, the journal and the daily puzzle."""

import json
from datetime import date, timedelta

import pytest

from aqre import formats
from aqre.content import catalog, daily
from aqre.engine.deduction import Ghost
from aqre.engine.grid import each, first
from aqre.engine.marks import Colour
from aqre.engine.rating import rate
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import TECHNIQUES
from aqre.engine.walkthrough import steps
from aqre.saves.progress import Progress
from aqre.scenes.menu import doors
from aqre.session.attempt import Result
from aqre.session.drill import Judgement, drill
from aqre.session.review import Verdict, summarise
from aqre.ui.garden.growth import grown
from aqre_tools.cli import main
from aqre_tools.levels.verify import reference_solutions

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
    player.until(lambda: player.scene.review.done)
    return player.scene.review.moments


def test_the_course_has_its_chapters_sizes_and_names():
    entries = course().entries()
    assert len({entry.title for entry in entries}) == len(entries) >= 120
    sides = [entry.puzzle.grid.width for entry in entries]
    assert (min(sides), max(sides[:-6])) == (5, 14) and min(sides[-6:]) > 14


@pytest.mark.parametrize("number", range(15))
def test_every_course_puzzle_is_won_with_its_chapters_ideas(player, number):
    chapter, places = list(course().chapters.items())[number]
    entries = [course().entry(place) for place in places]
    latest = max(TECHNIQUES.index(entry.slot.teaches) for entry in entries)
    player.stage.settings.change(reduced_motion=True)
    player.click("Course", f"chapter-{number + 1}", entries[0].name)
    for entry in entries:
        assert player.scene.entry == entry
        solve_ = list(steps(entry.puzzle))
        used = {TECHNIQUES.index(step.technique) for step in solve_}
        assert TECHNIQUES.index(entry.slot.teaches) in used
        assert max(used) <= latest or not chapter.teaches
        player.paint(sum(step.marks.shaded for step in solve_))
        player.keys("f")
        assert player.where == "Win"
        player.keys("return")
    assert grown(player.stage.progress).chapters[number] == 3


def test_a_stuck_player_moves_on_and_the_marks_wait(player, press):
    for key in ("Course", "chapter-2", course().entry(8).name):
        player.choose(key, press)
    press("s")
    player.choose("Move on for now", press)
    assert player.scene.entry == course().entry(9)
    assert player.stage.unfinished.has(course().entry(8).puzzle)


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_practice_never_calls_a_forced_mark_wrong(technique):
    made = drill(technique, 1, progress=lambda _: None)
    assert made.steps[0].technique == technique
    for cell in each(made.puzzle.grid.all & ~made.marks.known):
        for colour in Colour:
            ghost = Ghost(cell, colour)
            forced = solve(made.puzzle, made.marks.plus(ghost.opposite.marks)).status is Status.NONE
            assert (made.judge(ghost.marks)[0] in (Judgement.FOUND, Judgement.TRUE)) == forced


def test_practice_judges_at_once_explains_a_miss_and_reaches_the_journal(player, press):
    player.choose("Journal", press)
    player.choose("least-shading", press)
    scene, seen = player.scene, set()
    for is_right in (True, False, True):
        player.until(lambda: scene.drill)
        seen.add(scene.drill)
        step = scene.drill.steps[0]
        colour = step.marks.at(cell := first(step.marks.known))
        mark(player, cell, colour if is_right else colour.other, press)
        assert scene.judgement is (Judgement.FOUND if is_right else Judgement.FALSE)
        assert scene.explanation.at_end == is_right
        player.choose("Next position", press)
    assert (len(seen), Progress().journal("practised")) == (3, {"least-shading": 2})


def test_cycling_to_white_in_practice_is_no_miss(player):
    doors.practice(player.stage, "pocket")
    player.until(lambda: player.scene.drill)
    player.goto(first(player.scene.drill.steps[0].marks.white), player.keys)
    player.keys("return return")
    assert player.scene.judgement is Judgement.FOUND


def test_the_review_names_each_technique_and_the_journal_counts_it(player):
    entry = catalog.campaign()[11]
    doors.play(player.stage, entry)
    player.wait(0.1)
    solve_ = list(steps(entry.puzzle))
    for step in solve_:
        follow(player, step)
    moments = reviewed(player)
    assert {moment.verdict for moment in moments} == {Verdict.FOUND}
    hardest = max(TECHNIQUES.index(step.technique) for step in solve_)
    player.click("best", "why")
    assert player.scene.explanation.deduction.technique == TECHNIQUES[hardest]
    assert Progress().journal("found")[TECHNIQUES[hardest]] >= 1


def test_the_review_shows_a_guess_and_a_slip_and_credits_no_hint(player):
    entry = catalog.campaign()[19]
    doors.play(player.stage, entry)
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
    assert summarise(moments).met.total() > summarise(moments).found.total()
    player.click("wrong", "Show the step that was there")
    assert player.scene.explanation.deduction.marks.within(answer)
    player.keys("escape")
    assert (player.where, player.scene.explanation) == ("Review", None)
    player.keys("escape")
    assert player.where == "Win"


def test_next_does_not_wait_for_the_review(player):
    player.click("Play")
    player.win(player.keys)
    review = player.scene.review
    player.click("Next level")
    assert player.scene.entry.level == 2
    player.until(lambda: review.done)
    assert Progress().journal("met")["quota"]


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
    player.click("Daily")
    player.until(lambda: player.where == "Play")
    player.keys("s")
    puzzle = player.scene.entry.puzzle
    monkeypatch.setattr(daily, "make", None)
    for door in ("resume", "Daily"):
        player = launch()
        player.click(door)
        assert (player.scene.entry.puzzle, player.rows[0][0]) == (puzzle, "#")


def test_a_past_day_is_played_from_the_calendar_and_grows_the_garden(player, press):
    past = MONDAY - timedelta(7)
    player.choose("Journal", press)
    assert not player.shows(f"day-{MONDAY + timedelta(1)}")
    player.choose("earlier", press)
    player.choose(f"day-{past}", press)
    player.until(lambda: player.where == "Play")
    player.win(press)
    assert (Progress().finished_slots("daily"), grown(Progress()).dailies) == ({str(past)}, 1)


def test_the_menus_main_button_follows_the_journal(launch):
    def suggested():
        player = launch()
        label = player.control("play").label
        player.click("Journal")
        assert player.control("next").label == label
        return label

    for entry in catalog.campaign():
        Progress().record(entry, Result(0, 1))
    assert suggested() == "Begin the course"
    Progress().record(course().entry(0), Result(0, 1))
    assert suggested() == "Play today’s puzzle"
    Progress().tally("met", {"bridge": 3})
    assert suggested() == "Practise a technique"
    Progress().tally("practised", {"bridge": 1})
    Progress().record(daily.entry(MONDAY, daily.make(MONDAY)), Result(0, 1))
    assert suggested() == "Continue the course"
