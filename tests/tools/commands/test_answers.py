import io
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from aqre import formats
from aqre.content import catalog
from aqre.engine import walkthrough
from aqre.engine.marks import BLANK, Colour
from aqre.session.attempt import Result
from aqre_tools.cli import main
from aqre_tools.commands import solutions
from boards import marks_of, puzzle_of
from on_disk import on_disk

SEVERAL = "https://puzz.link/p?aqre/4/3/901s4g1"
UNIQUE = formats.write(puzzle_of("aab/acb", a=3, b=0, c=1), "url")
NONE = "aqre/4/1/04"


@pytest.fixture
def aqre(capsys):
    def run(*argv):
        return main([str(word) for word in argv]), *capsys.readouterr()

    return run


@pytest.fixture
def ask(aqre):
    def run(*argv, status=0):
        code, out, _ = aqre(*argv, "--json")
        assert code == status
        results = [json.loads(line) for line in out.splitlines()]
        for result in results:
            if argv[0] not in ("print", "levels") and "error" not in result:
                assert "aqre/" in result.pop("url") and isinstance(result.pop("title"), str)
        return results

    return run


def test_solve(ask):
    unique, several, none = ask("solve", f"{UNIQUE} {SEVERAL} {NONE}")
    assert (unique["status"], unique["solution"]) == ("unique", ["##.", "##."])
    assert several["status"] == "multiple"
    assert several["solution"] != several["another"]
    assert (none["status"], none["solution"]) == ("none", None)


def test_solve_draws_the_board(aqre):
    assert aqre("solve", UNIQUE)[1].splitlines()[1:] == [
        "+-------+---+",
        "|3#   # |0. |",
        "|   +---+   |",
        "| # |1# | . |",
        "+---+---+---+",
    ]


def test_count(ask, aqre):
    assert ask("count", "aqre/3/3/") == [{"count": 219, "complete": True}]
    assert ask("count", "aqre/3/3/", "--limit", 7) == [{"count": 7, "complete": False}]
    assert aqre("count", "aqre/3/3/", "--limit", 7)[1].startswith("at least 7 solutions")


def test_grade(ask):
    unique, several = ask("grade", f"{UNIQUE} {SEVERAL}")
    assert set(unique) == {"grade", "status", "work", "depth", "unresolved", "rounds"}
    assert (unique["grade"], unique["depth"], unique["unresolved"]) == ("quota", 0, 0)
    assert (several["grade"], several["status"]) == (None, "multiple")


def test_check(ask):
    assert ask("check", UNIQUE, "--marks", "##./##.") == [{"solved": True, "conflicts": []}]
    assert ask("check", UNIQUE, "--marks", "?#./##.") == [{"solved": False, "conflicts": []}]
    [broken] = ask("check", UNIQUE, "--marks", ".??/???", status=1)
    assert broken["conflicts"] == [{"rule": "count", "cells": [[1, 1], [1, 2], [2, 1]]}]


@pytest.mark.parametrize(
    "marks, cause",
    [
        ("-#./##.", "'-'"),
        ("---/---", "'-'"),
        ("##.", "have 1 row,"),
        ("", "rows"),
        ("##/##", "3 wide"),
    ],
)
@pytest.mark.parametrize("command", ["check", "hint"])
def test_bad_marks(ask, command, marks, cause):
    assert cause in ask(command, UNIQUE, "--marks", marks, status=2)[0]["error"]


def test_marks_saved_in_a_file_are_the_default(ask):
    puzzle = formats.read(UNIQUE).puzzle
    text = formats.write(formats.Document(puzzle, marks_of(puzzle, "##./##.")), "pzprv3")
    assert ask("check", text)[0]["solved"]
    assert "--marks" in ask("check", UNIQUE, status=2)[0]["error"]


def test_hint(ask):
    [hint] = ask("hint", UNIQUE, "--marks", "##./?#.")
    assert hint.pop("text")
    assert hint == {
        "status": "deduction",
        "row": 2,
        "column": 1,
        "colour": "shaded",
        "technique": "quota",
        "family": "numbers",
        "load": 0,
        "uses": {"marks": [], "regions": [[1, 1]], "joining": False},
    }


@pytest.mark.parametrize(
    "puzzle, marks, status",
    [
        (UNIQUE, "##./##.", "solved"),
        (UNIQUE, ".??/???", "no-completion"),
        ("aqre/2/2/", "??/??", "ambiguous"),
    ],
)
def test_a_hint_that_marks_nothing(ask, puzzle, marks, status):
    [hint] = ask("hint", puzzle, "--marks", marks)
    assert hint.pop("text")
    assert hint.pop("uses") == {"marks": [], "regions": [], "joining": False}
    nothing = dict.fromkeys(["row", "column", "colour", "technique", "family"])
    assert hint == {"status": status, "load": 0} | nothing


def test_explain_replays_to_the_solution(ask):
    [result] = ask("explain", "campaign/05")
    puzzle, marks = catalog.find("campaign/05").puzzle, BLANK
    for step in result["steps"]:
        assert step["text"] and step["technique"]
        assert (step["kind"] == "direct") == (step["chain"] == 0)
        for row, column, colour in step["cells"]:
            cell = puzzle.grid.cell(row - 1, column - 1)
            assert marks.at(cell) is None
            marks = marks.paint(1 << cell, Colour(colour))
    assert puzzle.constraints.is_solved(marks)


def test_the_terminal_names_what_the_game_would_draw(aqre):
    assert "This region (r1c1) " in aqre("hint", UNIQUE, "--marks", "##./?#.")[1]
    steps = json.loads(aqre("explain", "campaign/20", "--json")[1])["steps"]
    for step in (step for step in steps if step["kind"] == "lookahead"):
        assert step["family"] in ("what-if", "cases") and step["load"] >= step["chain"] > 0
        assert len(re.findall(r"r\dc\d", step["text"])) > step["chain"]
        assert set(step["uses"]) == {"marks", "regions", "joining"}


def test_explain_says_why_it_stops(aqre):
    assert "no solution" in aqre("explain", NONE)[1]
    assert "more than one solution" in aqre("explain", SEVERAL)[1]
    assert "quota rules find nothing more" in aqre("explain", "campaign/05", "--rules", "quota")[1]


@pytest.mark.parametrize("to", ["url", "toml", "pzprv3", "grid"])
def test_convert_and_back_through_standard_input(aqre, monkeypatch, to):
    text = aqre("convert", f"{SEVERAL} {UNIQUE}", "--to", to)[1]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-16"))))
    status, out, warning = aqre("convert", "-", "--to", "url")
    assert (status, out) == (0, f"{SEVERAL}\n{UNIQUE}\n") and "more than one solution" in warning


def test_levels_follow_progress(ask):
    first = catalog.campaign()[0]
    on_disk().progress.record(first, Result(hints=0, moves=16))
    levels = ask("levels")
    assert [level["name"] for level in levels[:2]] == ["campaign/01", "campaign/02"]
    states = [(level["unlocked"], level["solved"]) for level in levels[:3]]
    assert states == [(True, True), (True, False), (False, False)]
    assert formats.read(levels[0]["url"]).puzzle == first.puzzle
    assert (levels[0]["width"], levels[0]["height"], levels[0]["grade"]) == (4, 4, first.grade)


def test_print_goes_on_past_a_bad_puzzle(ask, tmp_path):
    path = tmp_path / "book.pdf"
    bad, done = ask("print", "campaign/1", "aqre/0/0/", UNIQUE, "-o", path, "--answers", status=2)
    assert "bad size" in bad["error"]
    assert done == {"file": str(path), "puzzles": 2, "warnings": []}
    assert path.read_bytes().startswith(b"%PDF")


def test_a_bad_puzzle_does_not_stop_the_rest(aqre):
    status, out, err = aqre("check", f"aqre/4/3/901 {UNIQUE}", "--marks", ".??/???", "--json")
    bad, good = map(json.loads, out.splitlines())
    assert (status, bad) == (2, {"error": "the link is cut off inside the borders"})
    assert good["conflicts"]
    assert err == f"aqre: puzzle 1: {bad['error']}\n"


@pytest.mark.parametrize(
    "argv, cause",
    [
        (["solve", "campaign/99"], "no level campaign/99"),
        (["solve", ""], "empty"),
        (["solve", "aqre/absent.toml"], "cannot read"),
        (["solve", "absent"], "no such file or level"),
        (["solve", "x" * 5000], "no such file or level"),
        (["solve"], "PUZZLE"),
        (["dance"], "invalid choice"),
        (["count", UNIQUE, "--limit", "0"], "whole number"),
        (["convert", UNIQUE, "--to", "jpeg"], "invalid choice"),
        (["print", UNIQUE, "-o", "absent/book.pdf"], "book.pdf"),
        (["print", UNIQUE, "-o", "book.txt"], ".pdf, .svg or .png"),
    ],
)
def test_bad_input_names_its_cause(aqre, argv, cause):
    status, out, err = aqre(*argv)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    "error, status, said", [(KeyboardInterrupt, 130, "interrupted"), (KeyError, 2, "internal")]
)
def test_no_failure_escapes(aqre, monkeypatch, error, status, said):
    def broken(*_):
        raise error

    monkeypatch.delenv("AQRE_DEBUG", raising=False)
    monkeypatch.setattr(solutions, "_solve", broken)
    code, _, err = aqre("solve", UNIQUE)
    assert code == status
    assert said in err


def test_the_examples_of_the_manual(aqre):
    page = (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")
    examples = re.findall(r"```console\n\$ aqre (.*?)\n(.*?)```", page, re.DOTALL)
    assert examples
    for command, output in examples:
        assert aqre(*shlex.split(command))[1] == output


def test_several_puzzles_and_folders_are_answered_in_order(aqre, tmp_path):
    for name, url in (("10.txt", NONE), ("2.txt", f"[Bud]({UNIQUE})"), ("notes.txt", "To do")):
        (tmp_path / name).write_text(url)
    status, out, _ = aqre("solve", SEVERAL, tmp_path, "--json")
    results = [json.loads(line) for line in out.splitlines()]
    assert [(r["status"], r["title"]) for r in results] == [
        ("multiple", ""),
        ("unique", "Bud"),
        ("none", ""),
    ]
    assert (status, results[1]["url"]) == (0, UNIQUE)


def test_an_empty_folder_is_an_error(aqre, tmp_path):
    status, _, error = aqre("solve", tmp_path)
    assert (status, "holds no puzzle" in error) == (2, True)


def test_explain_prints_each_step_as_it_is_found(aqre, monkeypatch, capsys):
    real, seen = walkthrough.steps, []

    def watched(*args):
        for step in real(*args):
            yield step
            seen.append(capsys.readouterr().out)

    monkeypatch.setattr(walkthrough, "steps", watched)
    aqre("explain", UNIQUE)
    assert seen and all(out.startswith(f"{n:3}. ") for n, out in enumerate(seen, 1))
