"""These test that the benchmark runs and reports. They say nothing of how fast anything is."""

import random
from pathlib import Path

import pytest

from aqre import api
from aqre.engine.search import solve
from aqre_tools.bench import inputs, tasks
from aqre_tools.bench.__main__ import main
from boards import random_puzzle

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def children_write_utf_8(monkeypatch):
    """pytest reads their errors as UTF-8, which they are not by default on Windows."""
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")


def rows_of(capsys, *arguments):
    """Return each printed row's name, with its columns."""
    assert main(["--seed", "1", "--seeds", "1", *map(str, arguments)]) == 0
    rows = (line.split(" | ") for line in capsys.readouterr().out.splitlines()[1:])
    return {name.strip(): columns for name, *columns in rows}


def test_every_task_is_timed_and_the_window_gives_its_longest_frame(capsys):
    only = "^(?!.* new )|new (easy|quad|paint)"
    rows = rows_of(capsys, "--sides", 6, "--only", only)
    wanted = {n for n in tasks.NAMES if " new " not in n or n.endswith(("easy", "quad", "paint"))}
    in_window = {name for name in wanted if name.startswith("window") and name != "window launch"}
    assert set(rows) == wanted | {f"{name}, longest frame" for name in in_window}


def test_the_worst_comes_first_and_a_refused_size_has_no_column(capsys):
    rows = rows_of(capsys, "--sides", 5, 21, "--only", "api (read|explain|new easy)$")
    assert [len(rows[f"api {task}"]) for task in ("read", "explain", "new easy")] == [2, 2, 1]
    worst = [max(float(column.split()[2]) for column in columns) for columns in rows.values()]
    assert worst == sorted(worst, reverse=True)


def test_it_takes_turns_with_the_code_of_another_checkout(capsys, tmp_path):
    links = tmp_path / "links.txt"
    links.write_text(api.write(inputs.patchwork(5, 1)), encoding="utf-8")
    asked = "--puzzles", links, "--only", "api solve", "--beside"
    (column,) = rows_of(capsys, *asked, CHECKOUT)["api solve"]
    assert column.startswith("given") and column.endswith("times as fast")
    with pytest.raises(SystemExit):
        rows_of(capsys, *asked, tmp_path)
    assert "is no checkout" in capsys.readouterr().err


@pytest.mark.parametrize("side", [8, 21, 22, 23, 64])
def test_a_patchwork_is_settled_by_its_numbers(side):
    assert api.grade(inputs.patchwork(side, side)) == "quota"


def test_the_peers_solve_the_same_puzzle_as_we_do():
    pytest.importorskip("clingo")
    pytest.importorskip("puzzlekit")
    from aqre_tools.bench.peers import with_clingo, with_puzzlekit

    rng = random.Random(1)
    for _ in range(60):
        puzzle = random_puzzle(rng, rng.randint(1, 5), rng.randint(1, 5))
        ours, theirs = solve(puzzle).solutions, with_clingo(puzzle)
        assert len(theirs) == len(ours)
        if len(ours) == 1 and ours[0].shaded:
            assert theirs == with_puzzlekit(puzzle) == [ours[0].shaded]
