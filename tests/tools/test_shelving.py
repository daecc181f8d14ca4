import json
import tomllib
from datetime import date, timedelta
from itertools import pairwise

import pytest

from aqre import api, formats
from aqre.content import catalog, daily
from aqre.engine import walkthrough
from aqre.engine.families import PLAIN_AQRE
from aqre.engine.generator import Request
from aqre.engine.generator.judge import arguments
from aqre.engine.grading import grade
from aqre.engine.grid import PuzzleError
from aqre.engine.ladder import Grade, climb
from aqre.engine.marks import BLANK
from aqre.engine.techniques.table import TECHNIQUES
from aqre_tools.cli import main
from aqre_tools.levels import bank, campaign, course, dailies
from aqre_tools.levels.curation import appraise, distinct
from aqre_tools.levels.verify import progression_faults, reference_solutions
from boards import marks_of, puzzle_of, without_each_number
from on_disk import on_disk


def test_the_tool_makes_a_campaign_that_keeps_the_progression(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign, "BRIEFS", campaign.BRIEFS[:5])
    monkeypatch.setattr(campaign, "DRAWN_PER_LEVEL", 12)
    campaign.main(["--out", str(tmp_path), "--seed", "2", "--jobs", "1"])
    levels = [formats.read(path.read_bytes()) for path in sorted(tmp_path.iterdir())]
    assert [(d.puzzle.title, d.grade) for d in levels] == [
        (brief.title, brief.grade) for brief in campaign.BRIEFS
    ]
    for first, second in pairwise(d.puzzle for d in levels):
        assert not progression_faults(first, grade(first), second, grade(second))


def test_a_brief_that_no_board_fits_is_named():
    twice = [campaign.BRIEFS[0], campaign.BRIEFS[0]._replace(title="Second Helping")]
    with pytest.raises(PuzzleError, match="Second Helping"):
        campaign.arrange(twice, campaign.draw(twice, 1, 4, 1))


def test_the_bank_takes_five_different_boards_easiest_first(monkeypatch):
    monkeypatch.setattr(bank, "DRAWN", 12)
    chosen = bank.choose(6, Grade.BRIDGE, 1, 1)
    assert len({candidate.answer for candidate in chosen}) == 5
    assert [c.grading.work for c in chosen] == sorted(c.grading.work for c in chosen)


@pytest.mark.parametrize(
    ("regions", "answer", "kept"),
    [
        ("bbba/bbba/ccca/dddd", "#.../..../..../...#", 1),
        ("aaaa/aaaa/aaaa/aaaa", "..../..../#.../##..", 1),
        ("aaaa/aaaa/aaaa/aaaa", "#.../..../..../...#", 2),
    ],
)
def test_a_flipped_or_turned_board_is_no_new_board(regions, answer, kept):
    base = appraise(Request(4, 4, Grade.QUOTA, 1))

    def candidate(regions, answer):
        puzzle = puzzle_of(regions)
        return base._replace(puzzle=puzzle, answer=marks_of(puzzle, answer).shaded)

    first = candidate("abbb/abbb/accc/dddd", "##../#.../..../....")
    assert len(distinct([first, candidate(regions, answer)])) == kept


def test_the_shipped_campaign_follows_its_briefs():
    shipped = [(e.puzzle.title, e.puzzle.grid.width, e.grade) for e in catalog.campaign()]
    assert shipped == [(brief.title, brief.side, brief.grade) for brief in campaign.BRIEFS]


def test_no_probe_level_of_the_campaign_stays_unique_without_one_of_its_numbers():
    for entry in catalog.campaign():
        for thinner in without_each_number(entry.puzzle) if entry.grade == "probe" else ():
            assert len(reference_solutions(thinner, 2)) == 2, entry.name


def test_no_shipped_board_keeps_a_number_that_its_grade_can_spare():
    for entry in (*catalog.campaign(), *catalog.bank()):
        for thinner in without_each_number(entry.puzzle):
            marks = climb(thinner.constraints, BLANK, Grade(entry.grade))
            assert marks.known != thinner.grid.all, entry.name


def test_every_brief_names_a_technique_that_exists():
    assert {brief.shows for brief in campaign.BRIEFS} <= set(TECHNIQUES)


def test_the_course_drills_its_families():
    entries = catalog.pack(catalog.COURSE).entries()
    counts = [arguments(walkthrough.steps(e.puzzle), e.slot.teaches) for e in entries]
    assert len(entries) >= 100
    assert min(counts) >= 1
    assert sum(count >= 3 for count in counts) >= 0.85 * len(counts)
    assert {entry.slot.teaches for entry in entries} == set(PLAIN_AQRE[2:])


def test_a_level_that_has_left_the_course_keeps_its_name_and_its_result(home, capsys):
    home.mkdir(exist_ok=True)
    text = 'format = 2\n[best]\n[packs.course]\nfinished = ["01-02"]\n'
    (home / "progress.toml").write_text(text, encoding="utf-8")
    entry = catalog.find("course/01-02")
    assert (entry.name, entry.pack.id) == ("course/01-02", "bank")
    assert catalog.find("bank/course/01-02") is None
    assert on_disk().progress.finished_in(entry.pack) == {entry.place}
    main(["levels", "--json"])
    rows = {row["name"]: row for row in map(json.loads, capsys.readouterr().out.splitlines())}
    assert [rows[entry.name][key] for key in ("chapter", "teaches", "family")] == [None] * 3
    assert rows["course/counting-01"]["family"] == "counting"


def test_the_tool_makes_a_course(tmp_path, monkeypatch):
    unit = course.SYLLABUS[0]
    monkeypatch.setattr(course, "SYLLABUS", [unit._replace(places=unit.places[:2])])
    course.main(["--out", str(tmp_path), "--jobs", "1"])
    entries = catalog.read_folder(tmp_path).entries()
    assert [entry.slot.id for entry in entries] == ["joining-01", "joining-02"]
    assert all(arguments(walkthrough.steps(entry.puzzle), "joining") >= 3 for entry in entries)


def test_more_dailies_are_added_and_none_is_changed(tmp_path):
    before = '[days]\n2030-01-06 = "kept as it is"\n'
    (path := tmp_path / "days.toml").write_text(before, encoding="utf-8")
    dailies.main(["2030-01-08", "--file", str(path), "--jobs", "1"])
    text = path.read_text(encoding="utf-8")
    added = list(tomllib.loads(text)["days"].values())[1:]
    assert text.startswith(before)
    assert [api.rate(api.read(link)).difficulty for link in added] == ["gentle", "easy"]


def test_every_day_to_the_end_of_2028_is_shipped():
    links = tomllib.loads(daily.FILE.read_text(encoding="utf-8"))["days"]
    days = [date(2026, 12, 1) + timedelta(n) for n in range(762)]
    assert (list(links), days[-1]) == (list(map(str, days)), date(2028, 12, 31))
    assert len(set(links.values())) == len(days)
    for day in days[62::19]:
        assert api.rate(daily.shipped(day)).difficulty == daily.difficulty_of(day)
