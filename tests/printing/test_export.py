import random
from dataclasses import replace
from itertools import combinations
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from aqre import formats
from aqre.content import catalog
from aqre.engine import walkthrough
from aqre.engine.budget import no_pulse
from aqre.engine.grid import PuzzleError
from aqre.engine.marks import Marks
from aqre.printing import layout, steps
from aqre.printing.figure import Figure
from aqre.printing.fonts import width_of
from aqre.printing.sheet import Rectangle, TextLine
from aqre_tools.bench.inputs import patchwork
from boards import published, puzzle_of, random_puzzle
from printed import export

MARKUP = "<b>x</b> & ../y"
PUZZLE = replace(puzzle_of("aab/acb", a=3, b=0, c=1), title=MARKUP + "\0", author="Zoë")


def pages_of(tmp_path, puzzles, **options):
    export(puzzles, tmp_path / "book.pdf", **options)
    return PdfReader(tmp_path / "book.pdf").pages


@pytest.mark.parametrize("paper, size", [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_pdf_has_its_paper_and_plain_text(tmp_path, paper, size):
    [page] = pages_of(tmp_path, [PUZZLE], paper=paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert MARKUP in page.extract_text()
    assert "by Zoë" in page.extract_text()
    assert [path.name for path in tmp_path.iterdir()] == ["book.pdf"]


@pytest.mark.parametrize("title", ["蘭の庭〜その１", "Орхидея", "난초 兰花", "Cafe\u0301"])
def test_other_alphabets_reach_the_pdf_in_fonts_that_it_holds(tmp_path, title):
    [page] = pages_of(tmp_path, [replace(PUZZLE, title=title)])
    assert normalize("NFC", title) in page.extract_text()
    assert all(
        "/FontFile2" in f.get_object()["/FontDescriptor"]
        for f in page["/Resources"]["/Font"].values()
    )


def test_a_letter_that_no_font_has_costs_only_itself(tmp_path):
    (warning,) = export([replace(PUZZLE, title="蘭の庭 🌸")], tmp_path / "a.pdf")
    assert warning.endswith(": 🌸")
    assert "蘭の庭 ☐" in _pages(tmp_path / "a.pdf")[0]


@pytest.mark.parametrize(
    "side, options, pages",
    [(6, {}, 2), (10, {}, 3), (14, {}, 6), (20, {}, 12), (6, {"per_page": 5}, 3)],
)
def test_larger_puzzles_get_more_room(tmp_path, side, options, pages):
    puzzle = random_puzzle(random.Random(1), side, side)
    assert len(pages_of(tmp_path, [puzzle] * 12, **options)) == pages


def test_answers_follow_and_say_when_they_are_not_the_only_one(tmp_path):
    puzzles = [PUZZLE, puzzle_of("ab"), puzzle_of("aaaa", a=4)]
    first, answers = (page.extract_text() for page in pages_of(tmp_path, puzzles, answers=True))
    assert "Answers" not in first
    assert "Answers" in answers
    assert answers.count("one of several solutions") == answers.count("no solution") == 1


@pytest.mark.parametrize("per_page", [None, 1, 3, 8, 24])
def test_nothing_overlaps_or_leaves_the_page(per_page):
    rng = random.Random(4)
    sizes = [(1, 1), (30, 2), (2, 30), (10, 10), (4, 4), (25, 18), (7, 7), (6, 6)]
    figures = [
        Figure(replace(random_puzzle(rng, *size), title="Wide " * 40), 100, note="note " * 40)
        for size in sizes
    ]
    for sheet in layout.pages(figures, layout.PUZZLES, (595, 842), per_page):
        texts = []
        for ink in sheet.ink:
            if isinstance(ink, TextLine):
                width = width_of(ink.text, ink.size, ink.face)
                box = Rectangle(
                    ink.x - ink.align * width, ink.baseline - ink.size / 2, width, ink.size / 2
                )
                texts += [box] if len(ink.text) > 3 else []
            else:
                box = ink
            assert 40 < box.x <= box.x + box.width < 555
            assert 40 < box.y <= box.y + box.height < 802
        for a, b in combinations(texts, 2):
            beside = a.x + a.width <= b.x or b.x + b.width <= a.x
            assert beside or a.y + a.height <= b.y or b.y + b.height <= a.y


def test_an_svg_holds_text_as_text_and_clues_in_their_first_cells(tmp_path):
    export([PUZZLE], tmp_path / "one.SVG")
    root = ElementTree.parse(tmp_path / "one.SVG").getroot()
    assert {element.tag.rpartition("}")[2] for element in root.iter()} == {"svg", "rect", "text"}
    at = {e.text: (float(e.get("x")), float(e.get("y"))) for e in root if e.text}
    assert set(at) == {MARKUP, "by Zoë", "3", "0", "1"}
    assert at["3"][0] < at["1"][0] < at["0"][0]
    assert at["3"][1] == at["0"][1] < at["1"][1]


def test_the_words_under_a_wide_board_are_all_printed():
    figure = Figure(puzzle_of("a" * 64), None, words=" ".join(["word"] * 200))
    texts = [ink.text for ink in layout.picture([figure]).ink if isinstance(ink, TextLine)]
    assert " ".join(texts) == figure.words


def test_a_png_of_the_largest_board_is_read_back(tmp_path):
    export([puzzle := patchwork(64, seed=1)], tmp_path / "large.png")
    (found,) = formats.read_file(tmp_path / "large.png")
    assert found.puzzle == puzzle


def test_a_png_shades_only_the_answer(tmp_path):
    export([puzzle_of("ab", a=1, b=0)], tmp_path / "one.png", answers=True)
    with Image.open(tmp_path / "one.png") as image:
        assert image.mode == "L"
        columns = [image.width * share for share in (0.27, 0.73)]
        rows = [image.height * share for share in (0.3, 0.7)]
        greys = [image.getpixel((int(x), int(y))) for y in rows for x in columns]
    assert [grey < 255 for grey in greys] == [False, False, True, False]


@pytest.mark.parametrize(
    "puzzles, name, options, cause",
    [
        ([PUZZLE], "a.jpg", {}, ".pdf, .svg or .png"),
        ([], "a.pdf", {}, "no puzzle"),
        ([PUZZLE], "a.pdf", {"per_page": 25}, "1 to 24"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, puzzles, name, options, cause):
    with pytest.raises(PuzzleError, match=cause):
        export(puzzles, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def _pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_a_booklet_has_a_cover_the_rules_difficulties_and_its_answers_apart(tmp_path):
    puzzles = [entry.puzzle for entry in catalog.campaign()[:2]]
    export(
        puzzles,
        tmp_path / "book.pdf",
        tmp_path / "key.pdf",
        title="Winter <b>",
        answers=True,
        rated=True,
    )
    cover, rules, first = _pages(tmp_path / "book.pdf")
    assert "Winter <b>" in cover
    assert "A worked example" in rules and "gentle" in first
    assert "Answers" in _pages(tmp_path / "key.pdf")[0]


def test_an_illustrated_solution_shows_every_cell_once_and_each_key_step_alone():
    puzzle = catalog.campaign()[-1].puzzle
    panels = list(steps.panels(puzzle, no_pulse))
    assert sum(panel.diagram.ringed for panel in panels) == puzzle.grid.all
    what_ifs = sum(step.kind == "lookahead" for step in walkthrough.steps(puzzle))
    assert sum(bool(panel.diagram.ghosts) for panel in panels) == what_ifs > 0
    assert "Easy steps" in {panel.title for panel in panels}


def test_the_solution_of_a_hard_ten_by_ten_takes_six_pages_at_most(tmp_path):
    (row,) = (row for row in published() if row["id"] == "noqx-10x10")
    export([formats.read(row["url"]).puzzle], tmp_path / "a.pdf", steps=True)
    assert len(PdfReader(tmp_path / "a.pdf").pages) <= 6


def test_a_puzzle_with_several_solutions_is_printed_with_a_warning(tmp_path):
    assert export([puzzle_of("ab")], tmp_path / "a.png") == [
        "the puzzle has more than one solution"
    ]


def test_a_png_shows_a_position_and_a_title_in_any_script(tmp_path):
    pictures = set()
    for title, marks in (("蘭", Marks()), ("花", Marks()), ("난", Marks()), ("난", Marks(0, 1))):
        export([replace(puzzle_of("ab"), title=title)], tmp_path / "a.png", positions=[marks])
        pictures.add((tmp_path / "a.png").read_bytes())
    assert len(pictures) == 4


def test_a_booklet_with_steps_shows_every_panel_after_the_puzzle(tmp_path):
    puzzle = catalog.campaign()[17].puzzle
    export([puzzle], tmp_path / "steps.pdf", steps=True)
    first, *rest = (page.extract_text() for page in PdfReader(tmp_path / "steps.pdf").pages)
    assert "Solving" not in first
    for number, panel in enumerate(steps.panels(puzzle, no_pulse), 1):
        assert f"{number}. {panel.title}" in "".join(rest)
