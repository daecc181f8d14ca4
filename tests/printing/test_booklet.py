"""A setter's round on paper."""

from dataclasses import replace

import pytest
import tomli_w
from pypdf import PdfReader

from aqre import formats
from aqre.content import catalog
from aqre.engine.rules import Variant
from aqre.engine.search import Status, solve
from aqre.formats.picture import read_all
from aqre.printing import book
from aqre_tools import cli
from boards import puzzle_of
from printed import export

PUZZLES = [
    catalog.campaign()[5].puzzle,
    puzzle_of("aabc/aabd/aadd/addd", "symmetry", a=6, d=0),
    puzzle_of("abbbc/bb*bc/dddcc/ddddd", b=6, c=0, d=5),
]


def printed(tmp_path, *options, **changes):
    rows = [
        {"title": f"Title {n}", "level": formats.write(puzzle, "toml"), "points": 10 * n}
        for n, puzzle in enumerate(PUZZLES, 1)
    ]
    rows[0] |= {"tip": "Mind the gap.", "rules": "No erasers.", "difficulty": "expert"}
    chapters = [{"title": "Warm", "puzzles": rows[:2]}, {"title": "Hot", "puzzles": rows[2:]}]
    pack = {"format": 2, "title": "Round", "about": "Half an hour.\nBe <b>quiet</b>."}
    text = tomli_w.dumps(pack | {"chapters": chapters} | changes)
    (tmp_path / "round.toml").write_text(text, encoding="utf-8")
    cli.main(["print", str(tmp_path / "round.toml"), "-o", str(tmp_path / "round.pdf"), *options])
    return PdfReader(tmp_path / "round.pdf").pages


def links(pages):
    return [note.get_object()["/A"]["/URI"] for page in pages for note in page.get("/Annots", ())]


def test_a_round_has_the_setters_words_its_points_and_a_link_for_each_puzzle(tmp_path):
    pages = printed(tmp_path)
    cover, _, extra, warm, hot = (page.extract_text() for page in pages)
    assert all(words in cover for words in ("Half an hour.\nBe <b>quiet</b>.", "Name", "of 60"))
    assert "Symmetry: a worked example" in extra and "Holes: a worked example" in extra
    assert "Paint" not in extra
    assert all(w in warm for w in ("Warm", "Mind the gap.", "No erasers.", "expert", "20 points"))
    assert hot.startswith("Hot") and "gentle" not in hot
    assert [formats.read(link).puzzle for link in links(pages)] == PUZZLES
    assert "penpa" in links(pages)[2] and "&a=" not in links(pages)[2]


def test_our_difficulty_is_printed_on_request_and_no_help_means_no_links(tmp_path):
    pages = printed(tmp_path, "--difficulty", play={"hints": 0})
    assert "gentle" in pages[-1].extract_text()
    assert not links(pages)


def test_a_booklet_reads_back_as_just_its_puzzles(tmp_path):
    printed(tmp_path, "--answers", "--steps")
    found = read_all((tmp_path / "round.pdf").read_bytes())
    assert [document.puzzle for document in found] == PUZZLES
    assert [document.puzzle.title for document in found] == ["Title 1", "Title 2", "Title 3"]


def test_long_instructions_go_on_to_another_page(tmp_path):
    pages = printed(tmp_path, about="\n".join(f"Line {n}. {'庭' * 50}" for n in range(40)))
    text = "".join(page.extract_text() for page in pages)
    assert text.count("庭") == 2000 and "Line 39." not in pages[0].extract_text()


@pytest.mark.parametrize("variant", [*Variant, None])
def test_each_example_has_one_solution_and_needs_its_rule(variant):
    puzzle = book.example(variant)
    assert solve(puzzle).status is Status.UNIQUE
    assert not variant or solve(replace(puzzle, variants=())).status is Status.MULTIPLE


@pytest.mark.parametrize("ending", ["pdf", "svg"])
def test_a_lone_puzzle_states_its_rule(tmp_path, ending):
    export([PUZZLES[1]], path := tmp_path / f"a.{ending}")
    text = PdfReader(path).pages[0].extract_text() if ending == "pdf" else path.read_text("utf-8")
    assert "Symmetry: The shading of each region" in text


def test_no_worked_example_solves_a_level_that_could_be_in_the_booklet():
    examples = [formats.read(book.PLAIN_EXAMPLE).puzzle, *map(book.example, Variant)]
    assert solve(examples[0]).status is Status.UNIQUE
    assert not any(catalog.holding(puzzle.fingerprint) for puzzle in examples)
