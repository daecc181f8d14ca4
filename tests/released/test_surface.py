"""A program written against a release keeps working.

Each JSON file here was recorded by running the release that it is named after, and must never be
edited. A later release may add commands, flags, keys and results, but takes none away. A call's
`free` keys are those whose values may improve, such as a rating or the step that a hint chooses.
"""

import hashlib
import inspect
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import pytest

from aqre import api
from aqre.content import daily
from aqre.engine import generator
from aqre.formats.retired_ids import current_id
from aqre.paths import LEVELS
from aqre_tools import cli
from aqre_tools.commands import new_puzzles

FIRST, SECOND = RELEASES = [
    json.loads(Path(__file__).with_name(f"{commit}.json").read_text(encoding="utf-8"))
    for commit in ("59099b7", "4819b02")
]
PROSE = {"text", "error"}
"""Keys whose words may be improved. What `convert` writes is no prose, and stays as it is."""


def shaped_like(now, then):
    """Whether a value has its old type, and in a list of objects each has the old keys."""
    if isinstance(now, list) and isinstance(then, list) and isinstance(then[0], dict):
        return bool(now) and all(holds(one, then[0], set(then[0])) for one in now)
    return type(now) is type(then)


def holds(now, then, free):
    """Whether a value has all that it had. Under the `free` keys only the shape must stay."""
    if isinstance(then, dict):
        return all(
            key in now
            and (shaped_like(now[key], old) if key in free else holds(now[key], old, free))
            for key, old in then.items()
        )
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, [free] * len(then)))
    return now == then and type(now) is type(then)


def test_a_lost_key_or_a_changed_value_is_noticed():
    then = {"steps": [{"chain": 0, "text": "a"}]}
    assert holds({"steps": [{"chain": 0, "text": "b", "new": 1}]}, then, PROSE)
    for now in ({"steps": [{"chain": 0}]}, {"steps": [{"chain": 1, "text": "a"}]}, {"steps": []}):
        assert not holds(now, then, PROSE)
    assert holds({"steps": [{"chain": 1, "text": "b"}] * 2}, then, {"steps"})
    for now in ({"steps": [{"chain": 0}]}, {"steps": [{"chain": "0", "text": "a"}]}, {"steps": []}):
        assert not holds(now, then, {"steps"})


def results_of(capsys, *words):
    cli.main([*words, "--json"])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("call", FIRST["calls"] + SECOND["calls"], ids=lambda call: call["command"])
def test_a_command_gives_what_it_gave(call, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    words = call["command"].split()
    assert cli.main([*words, "--json"]) == call["status"]
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    if words[0] == "levels":  # New packs come after the released ones.
        results = results[: len(call["results"])]
    free = set() if words[0] == "convert" else {*PROSE, *call.get("free", ())}
    if words[0] == "daily":  # The board is fixed, but its rating follows the hints.
        free.add("difficulty")
    if words[0] in ("generate", "number", "design"):  # A seed may make another puzzle.
        free |= {"url", "regions", "numbers", "difficulty"}
    assert holds(results, call["results"], free)


@pytest.mark.parametrize("command", SECOND["flags"])
def test_a_command_keeps_its_flags_and_their_choices(command, capsys):
    assert cli.main([*command.split(), "--help"]) == 0
    offered = capsys.readouterr().out
    for release in RELEASES:
        for flag, choices in release["flags"].get(command, {}).items():
            assert {flag, *choices} <= set(re.findall(r"[\w-]+", offered))


@pytest.mark.parametrize(("flag", "key"), [("--technique", "techniques"), ("--theme", "themes")])
def test_every_released_id_that_is_not_retired_is_a_value_of_its_flag(
    flag, key, capsys, monkeypatch
):
    """Making a board for each would take minutes, so the work stops at its first report."""

    @contextmanager
    def impatient():
        def stop(share):
            raise api.PuzzleError("the work began")

        yield stop

    monkeypatch.setattr(new_puzzles, "_progress", impatient)
    for value in (*SECOND[key], "no-such-id"):
        (told,) = results_of(capsys, "generate", "--size", "8x8", "--seed", "1", flag, value)
        began = "url" in told or told["error"] == "the work began"
        assert began == (value in SECOND[key] and current_id(value) == value), (value, told)


@pytest.mark.parametrize(
    ("module", "flags"),
    [
        ("levels.campaign", "--seed --jobs --out"),
        ("levels.bank", "--seed --jobs --out"),
        ("levels.course", "--seed --jobs --out"),
        ("levels.index", "folders"),
        ("bundle", "--out"),
        ("bench", "--only --sides --seeds --seed --puzzles --beside --peer"),
    ],
)
def test_a_documented_module_still_runs(module, flags):
    command = [sys.executable, "-m", *f"aqre_tools.{module} --help".split()]
    offered = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert all(flag in offered for flag in flags.split())


def test_the_released_levels_are_as_they_were():
    """Results are tied to them."""
    for name, digest in FIRST["levels"].items():
        content = (LEVELS / f"{name}.toml").read_bytes()
        assert hashlib.sha256(content).hexdigest()[:16] == digest, name


def test_every_level_keeps_its_name_and_its_puzzle(capsys):
    listed = {level["name"]: level for level in results_of(capsys, "levels")}
    assert {name: listed[name]["url"] for name in SECOND["levels"]} == SECOND["levels"]
    assert all(level.keys() >= SECOND["level"].keys() for level in listed.values())
    named = results_of(capsys, "convert", *SECOND["levels"], "--to", "url")
    assert [told["text"] for told in named] == list(SECOND["levels"].values())


def test_the_released_daily_puzzles_need_no_generator(capsys, monkeypatch, player):
    monkeypatch.setattr(generator, "generate", None)
    for day, fingerprint in SECOND["dailies"].items():
        (told,) = results_of(capsys, "daily", "--date", day)
        assert api.read(told["url"]).fingerprint == fingerprint
    monkeypatch.setattr(daily, "today", lambda: date(2027, 1, 31))
    player.click("daily")
    assert player.scene.entry.puzzle.fingerprint == SECOND["dailies"]["2027-01-31"]


def test_the_api_keeps_its_names_signatures_and_tuples():
    assert set(SECOND["names"]) <= set(api.__all__) & set(vars(api))
    for name, fields in SECOND["tuples"].items():
        assert list(getattr(api, name)._fields[: len(fields)]) == fields
    for name, then in SECOND["functions"].items():
        now = [
            [p.name, p.kind.name, *([] if p.default is p.empty else [p.default])]
            for p in inspect.signature(getattr(api, name)).parameters.values()
        ]
        by_place = [row for row in then if row[1] != "KEYWORD_ONLY"]
        assert now[: len(by_place)] == by_place, name
        assert all(row in now for row in then), name
        assert all(len(row) == 3 for row in now if row not in then), f"{name} needs a default"


def test_copying_and_comparing_a_result_keep_all_its_fields():
    puzzle = api.read("aqre/3/2/e8301")
    for result in (api.hint(puzzle), api.explain(puzzle)[0], api.rate(puzzle)):
        assert result._replace(load=99) != result == type(result)(**result._asdict())
    assert api.hint(puzzle)._replace(text="").family == "numbers"


def test_a_program_written_against_the_second_api_runs(tmp_path):
    (path := tmp_path / "two.txt").write_text("aqre/3/2/e8301\naqre/4/4/\n")
    puzzle, loose = api.read_all(path)
    assert (puzzle.width, puzzle.height, puzzle.numbers) == (3, 2, [3, 0, 1])
    assert (puzzle.layout, api.read(path)) == ([[0, 0, 1], [0, 2, 1]], puzzle)
    assert (api.count(loose, limit=5), api.rate(loose)) == ((5, False), None)
    assert api.check(puzzle, [".??", "???"]) == (False, [("count", [(1, 1), (1, 2), (2, 1)])])
    status, text, row, column, colour, technique = api.hint(puzzle, "##?/##.")[:6]
    assert (status, row, column, colour) == ("deduction", 1, 3, "white")
    assert (type(text), type(technique)) == (str, str)
    rating, difficulty, hardest, techniques = api.rate(puzzle)[:4]
    assert (type(rating), type(difficulty), hardest in techniques) == (float, str, True)
    marks = sorted(mark for step in api.explain(puzzle) for mark in step.cells)
    assert marks == [(r, c, "shaded" if c < 3 else "white") for r in (1, 2) for c in (1, 2, 3)]
    assert api.solve(api.number(api.read("aqre/4/4/94g1s0"), seed=1)).status == "unique"
    answer = [".#..", "###.", "#.##", "#..#"]
    assert api.solve(api.design(answer)) == ("unique", answer)
    with pytest.raises(TypeError):
        api.solve("aqre/3/2/e8301")


def test_a_program_written_against_the_first_api_runs():
    puzzle = api.read(text=b"https://puzz.link/p?aqre/3/2/e8301")
    status, solution = answer = api.solve(puzzle=puzzle)
    assert (status, solution) == (answer.status, answer.solution) == ("unique", ["##.", "##."])
    assert answer == api.Answer(status="unique", solution=["##.", "##."])
    assert api.grade(puzzle=puzzle) == "quota"
    assert api.grade(api.read("aqre/4/4/")) is None
    assert api.write(puzzle) == "https://puzz.link/p?aqre/3/2/e8301"
    for to in ("url", "toml", "pzprv3", "grid"):
        assert api.read(api.write(puzzle=puzzle, to=to)) == puzzle
    assert isinstance(puzzle, api.Puzzle)
    assert (puzzle.title, puzzle.author, len({puzzle, puzzle})) == ("", "", 1)
    assert api.grade(api.generate(width=6, height=6, grade="quad", seed=1)) == "quad"
    assert api.generate(5, 5) == api.generate(5, 5, grade="bridge", seed=0)
    assert inspect.signature(api.write).parameters["to"].default == "url"
    assert issubclass(api.PuzzleError, ValueError)
    for call in (lambda: api.read("aqre/0/3/"), lambda: api.generate(6, 6, grade="none")):
        with pytest.raises(api.PuzzleError):
            call()
