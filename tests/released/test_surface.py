"""A program written against a release keeps working.

Each JSON file here was recorded by running the release that it is named after, and must never be
edited. A later release may add commands, flags, keys and results, but takes none away.
"""

import hashlib
import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest

from aqre import api
from aqre.paths import LEVELS
from aqre_tools import cli

RELEASE = json.loads((Path(__file__).parent / "59099b7.json").read_text(encoding="utf-8"))
PROSE = {"text", "error"}
"""Keys whose words may be improved. What `convert` writes is no prose, and stays as it is."""


def holds(now, then, free):
    """Whether a value has all that it had. Under the `free` keys only the type must stay."""
    if isinstance(then, dict):
        return all(
            key in now
            and (type(now[key]) is type(old) if key in free else holds(now[key], old, free))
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


@pytest.mark.parametrize("call", RELEASE["calls"], ids=lambda call: call["command"])
def test_a_command_gives_what_it_gave(call, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    words = call["command"].split()
    assert cli.main([*words, "--json"]) == call["status"]
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    if words[0] == "levels":  # New packs come after the released ones.
        results = results[: len(call["results"])]
    assert holds(results, call["results"], set() if words[0] == "convert" else PROSE)


@pytest.mark.parametrize("command", RELEASE["flags"])
def test_a_command_keeps_its_flags_and_their_choices(command, capsys):
    assert cli.main([*command.split(), "--help"]) == 0
    offered = capsys.readouterr().out
    for flag, choices in RELEASE["flags"][command].items():
        assert all(word in offered for word in (flag, *choices))


@pytest.mark.parametrize(
    ("module", "flags"),
    [
        ("campaign", "--seed --jobs --out"),
        ("bank", "--seed --jobs --out"),
        *[(f"bench {name}", "puzzles") for name in ("solver", "hints", "editor", "frames")],
        ("bench generator", "--help"),
    ],
)
def test_a_documented_module_still_runs(module, flags):
    command = [sys.executable, "-m", *f"aqre_tools.{module} --help".split()]
    offered = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert all(flag in offered for flag in flags.split())


def test_the_released_levels_are_as_they_were():
    """Results are tied to them."""
    for name, digest in RELEASE["levels"].items():
        content = (LEVELS / f"{name}.toml").read_bytes()
        assert hashlib.sha256(content).hexdigest()[:16] == digest, name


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
    fresh = api.generate(width=6, height=6, grade="quad", seed=1)
    assert api.write(fresh) == next(
        call["results"][0]["url"] for call in RELEASE["calls"] if "6x6" in call["command"]
    )
    assert api.generate(5, 5) == api.generate(5, 5, grade="bridge", seed=0)
    assert inspect.signature(api.write).parameters["to"].default == "url"
    assert issubclass(api.PuzzleError, ValueError)
    for call in (lambda: api.read("aqre/0/3/"), lambda: api.generate(6, 6, grade="none")):
        with pytest.raises(api.PuzzleError):
            call()
