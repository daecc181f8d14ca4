import json
import shutil
import sys

import pytest

from aqre import formats
from aqre.content import catalog
from aqre.engine.generator import Request, generate
from aqre.engine.grading import grade
from aqre.engine.hints import HintStatus, NextMark
from aqre.engine.ladder import Grade
from aqre.paths import LEVELS
from aqre_tools import study
from aqre_tools.cli import main
from boards import puzzle_of


@pytest.fixture
def run(capsys):
    def run(line, *more):
        status = main([*line.split(), *map(str, more), "--json"])
        out, err = capsys.readouterr()
        return status, [json.loads(row) for row in out.splitlines()], err

    return run


def test_a_batch_is_the_same_with_any_jobs_and_each_seed_gives_its_board_again(run, monkeypatch):
    monkeypatch.setattr("aqre_tools.parallel.cores", lambda wanted: min(wanted or 2, 2))
    line = "generate --size 6x5 --grade quad --seed 7 --count 4 --jobs"
    status, made, err = run(line, 1)
    assert (status, len(made)) == (0, 4)
    assert "4/4" in err
    assert run(line, 2)[1] == made
    for row in made:
        puzzle = formats.read(row["url"]).puzzle
        assert puzzle == generate(Request(6, 5, Grade.QUAD, row["seed"]))
        assert (row["regions"], row["numbers"]) == (len(puzzle.regions), len(puzzle.quotas))
        assert row["grade"] == grade(puzzle).grade


def test_a_batch_has_no_repeats(run):
    made = run("generate --size 4x4 --grade quota --seed 1 --count 25 --jobs 1")[1]
    assert len({row["url"] for row in made}) == 25
    assert made[-1]["seed"] > 25


def test_a_batch_that_runs_dry_says_so(run, monkeypatch):
    monkeypatch.setattr("aqre_tools.commands.new_puzzles.MOST_REPEATS", 1)
    status, made, _ = run("generate --size 4x4 --grade quota --seed 1 --count 999 --jobs 1")
    assert status == 2
    assert f"only {len(made) - 1} different" in made[-1]["error"]


def test_a_seed_is_drawn_and_shown_if_none_is_given(run):
    (first,) = run("generate --size 5")[1]
    assert run("generate --size 5X5 --seed", first["seed"])[1] == [first]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 30x30", "from 4 to 20"),
        ("--size big", "not a size"),
        ("--size 6x6 --grade hard", "unknown grade"),
        ("--size 6x6 --count 0", "whole number"),
        ("--size 6x6 --grade quota --technique probe", "never needs"),
    ],
)
def test_generate_refuses_with_the_cause(run, options, cause):
    status, _, err = run(f"generate {options}")
    assert status == 2
    assert cause in err


def test_every_shipped_level_holds(run):
    status, found, _ = run("verify")
    assert [row for row in found if row["faults"]] == []
    assert (status, len(found)) == (0, sum(len(pack) + 1 for pack in catalog.packs()))


@pytest.fixture
def shelves(tmp_path):
    """The first three campaign levels and one bank board."""
    for name in ("campaign/01", "campaign/02", "campaign/03", "bank/06x06-quad-1"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(LEVELS / f"{name}.toml", tmp_path / f"{name}.toml")
    return tmp_path


def faults(run, folder):
    status, found, _ = run("verify --levels", folder)
    assert status == 1
    return {row["name"]: " ".join(row["faults"]) for row in found if row["faults"]}


def level(puzzle, stated="quota"):
    return formats.write(formats.Document(puzzle, grade=stated), "toml")


def test_verify_misses_absent_levels(run, shelves):
    found = faults(run, shelves)
    assert list(found) == ["campaign", "bank"]
    assert "1 of 5 quad boards at 6×6" in found["bank"]


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("campaign/01", level(puzzle_of("aaaa/aaaa/aaaa/aaaa")), "several solutions"),
        ("campaign/01", level(puzzle_of("aaaa/aaaa/aaaa/aaaa", a=0)), "no solution"),
        ("campaign/01", level(puzzle_of("ab", a=0, b=1)), "no campaign size"),
        ("campaign/01", "format = 1\nregions = [3", "cannot be read"),
        ("campaign/03", "campaign/02", "work does not rise"),
        ("campaign/03", "campaign/02", "none of size"),
        ("campaign/04", "campaign/01", "size falls"),
        ("campaign/11", "campaign/03", "depth 1 or more"),
        ("bank/06x06-quad-2", "bank/06x06-quad-1", "repeats bank/06x06-quad-1"),
        ("bank/08x08-quad-1", "bank/06x06-quad-2", "its name"),
        ("bank/04x01-quad-1", level(puzzle_of("aaab", a=0), "probe"), "is quad, not probe"),
    ],
)
def test_verify_finds_a_planted_fault(run, shelves, name, text, fault):
    if "\n" not in text:
        text = (LEVELS / f"{text}.toml").read_text(encoding="utf-8")
    (shelves / f"{name}.toml").write_text(text, encoding="utf-8")
    assert fault in faults(run, shelves)[name]


def test_verify_finds_a_level_that_needs_a_search_hint(run, shelves, monkeypatch):
    monkeypatch.setattr("aqre_tools.levels.verify.hint", lambda *_: NextMark(HintStatus.SEARCH))
    assert "search hint" in faults(run, shelves)["campaign/01"]


@pytest.mark.parametrize("plots", [True, False])
def test_the_study_writes_every_table_with_or_without_plots(run, tmp_path, monkeypatch, plots):
    if plots:
        pytest.importorskip("matplotlib")
    else:
        monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setattr(study, "QUICK", study.Scale(3, 2, 1, 60))
    monkeypatch.setattr("aqre_tools.study.counts.BANK_GUESSES", 20)
    status, tables, err = run("study --quick --jobs 1 --out", tmp_path)
    assert (status, len(tables)) == (0, 10)
    assert json.loads((tmp_path / "tables.json").read_text(encoding="utf-8"))["tables"] == tables
    assert "| 798 [798] " * 3 in (tmp_path / "tables.md").read_text(encoding="utf-8")
    assert len(list(tmp_path.glob("*.png"))) == 3 * plots
    assert ("need matplotlib" in err) != plots
