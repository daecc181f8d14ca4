"""Boards are read from PDFs and pictures exactly, or else with a warning."""

import io
import json
import random
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageOps
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from aqre import api, formats
from aqre.engine.grid import Grid
from aqre.engine.puzzle import Borders, Puzzle, Region
from aqre.engine.search import solve
from aqre.pictures.sighting import Doubts, SkipCause, warnings
from aqre_tools import cli
from boards import PUBLISHED, published, puzzle_of, random_puzzle
from booklets import LEVEL, PAINTED, Style, booklet, image_of, saved
from printed import export

pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))

STYLES = {
    "serif": Style(),
    "sans, in the corner": Style("Helvetica", 25, in_corner=True),
    "dashed, heavy outline": Style("Vera", 20, grey=0.2, thick=1.5, outline=2.6, dashed=True),
    "black lines, small": Style("Times-Bold", 15, 0.4, 0, 1.4, 1.4),
    "faint lines": Style("Courier-Bold", 24, 0.3, 0.8, 1.1, 1.1),
}


def puzzles(data):
    return [document.puzzle for document in formats.read_all(data)]


def said(document):
    """What is said of the board itself."""
    return " ".join(warnings(document.puzzle, document.seen._replace(sheets=[])))


def picture(puzzle=LEVEL, dpi=100):
    return image_of(booklet(["", ("", puzzle)]), dpi)


@pytest.mark.parametrize("kind", ["PDF", "PNG", "JPEG"])
@pytest.mark.parametrize("style", STYLES)
def test_every_board_of_a_page_is_read_in_order_and_its_frame_and_table_are_not(style, kind):
    rng = random.Random(style)
    large = puzzle_of("aaaaabbbbb/" * 4 + "cccccccddd/" * 3, a=17, b=10, c=14, d=9)
    bare = random_puzzle(rng, 6, 6)
    bare = replace(bare, regions=tuple(Region(region.cells) for region in bare.regions))
    boards = [random_puzzle(rng, 10, 10), large, bare, random_puzzle(rng, 4, 7)]
    data = booklet(["Round 1", *(("Puzzle", board) for board in boards)], style=STYLES[style])
    assert puzzles(data if kind == "PDF" else saved(image_of(data), kind)) == boards


def test_walls_holes_and_question_marks():
    shape = Grid(7, 6)
    grid = Grid(7, 6, shape.block(0, 0, 2, 1) | shape.block(2, 3, 2, 2))
    borders = Borders(grid.block(0, 1, 6, 1) | 1 << grid.cell(1, 5), 1 << grid.cell(4, 5))
    puzzle = Puzzle.from_borders(grid, borders, {1: "?", 2: 12})
    assert all(puzzle.walls)
    assert puzzles(saved(image_of(booklet(["", ("", puzzle)], style=Style(outline=2.6))))) == [
        puzzle
    ]


def test_a_lone_hole_that_is_not_crossed_out_is_doubted():
    grid = Grid(4, 4, 1 << 6)
    puzzle = Puzzle.from_borders(grid, Borders(0, grid.block(2, 0, 1, 4)), {0: 5})
    (document,) = formats.read_all(booklet(["", ("", puzzle)], style=Style(outline=2.6)))
    assert "hole at row 2, column 2." in said(document)


@pytest.mark.parametrize("suffix", [".pdf", ".png"])
def test_our_own_prints_come_back(tmp_path, suffix):
    grid = Grid(6, 5, 1 | 1 << 8 | 3 << 17)
    shaped = Puzzle.from_borders(grid, Borders(grid.block(0, 2, 5, 1)), {1: 5, 3: 7})
    boards = [shaped, LEVEL][: 1 + (suffix == ".pdf")]
    export(boards, path := tmp_path / f"round{suffix}")
    found = formats.read_file(path)
    assert [document.puzzle for document in found] == boards
    assert [document.seen.doubts for document in found] == [Doubts()] * len(boards)


FORMS = {
    "dark": ImageOps.invert,
    "cut close": lambda image: image.crop(ImageOps.invert(image).getbbox()),
    "on a dark desktop": lambda image: ImageOps.expand(image, 300, "#202830"),
    "palette": lambda image: image.quantize(16),
    "sixteen bits": lambda image: image.convert("I").point(lambda v: v * 257).convert("I;16"),
    "transparent": lambda image: Image.merge(
        "LA", (Image.new("L", image.size), ImageOps.invert(image.convert("L")))
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_pictures_as_people_save_them(form):
    assert puzzles(saved(FORMS[form](picture().crop((35, 100, 400, 450))))) == [LEVEL]


def test_a_variant_is_applied_only_where_the_text_names_it_and_it_gives_one_solution():
    pdf = booklet(
        ["Part 1: Spiral", ("", PAINTED)],
        ["Part 2: Paint", ("", LEVEL)],
        ["", ("No. 7", PAINTED)],
    )
    wrong, plain, painted = formats.read_all(pdf)
    assert (wrong.puzzle, plain.puzzle) == (PAINTED, LEVEL)
    assert "several solutions" in said(wrong)
    assert "--variant paint" in said(wrong)
    assert not said(plain)
    assert (painted.puzzle, painted.puzzle.title) == (PAINTED.with_variants(["paint"]), "No. 7")
    assert "read as paint" in said(painted)


def test_a_shaded_board_is_left_out_if_it_repeats_a_blank_one_and_else_keeps_its_marks():
    shaded = solve(LEVEL).solutions[0].shaded
    (blank,) = formats.read_all(booklet(["", ("", LEVEL, shaded), ("", LEVEL)]))
    assert not blank.marks.known
    assert "24% down was not read, since it is an example" in " ".join(
        warnings(blank.puzzle, blank.seen)
    )
    (example,) = formats.read_all(saved(image_of(booklet(["", ("", LEVEL, shaded)]))))
    assert (example.puzzle, example.marks.shaded) == (LEVEL, shaded)
    assert "worked example" in said(example)


def test_a_blot_and_a_half_heavy_line_are_doubted():
    image = image_of(booklet(["", ("", puzzle_of("aabb/aabb/ccdd/ccdd", a=1, b=2, c=3))]), 288)
    pen = ImageDraw.Draw(image)  # The board starts at 160, 448, and a cell is 88 pixels.
    pen.regular_polygon((160 + 308, 448 + 308, 24), 3, fill="black")
    pen.rectangle((160 + 86, 448 + 264, 160 + 89, 448 + 352), "black")
    (document,) = formats.read_all(saved(image))
    assert "number at row 4, column 4." in said(document)
    assert "border right of row 4, column 1." in said(document)


def test_a_rule_that_touches_a_board_is_no_part_of_it_and_a_cursor_is_doubted():
    image = picture(dpi=144)  # The board starts at 80, 224, and a cell is 44 pixels.
    pen = ImageDraw.Draw(image)
    pen.line((60, 222, 900, 222), "black")
    assert puzzles(saved(image)) == [LEVEL]
    pen.rectangle((80 + 43, 224 + 43, 80 + 89, 224 + 89), outline="red", width=4)
    (document,) = formats.read_all(saved(image))
    assert "border right of row 2, column 1; row 2, column 2." in said(document)


def test_a_board_begun_on_puzz_link_with_its_black_and_green_cells():
    puzzle = puzzle_of("aabbb/aabbb/cccdd/cccdd/cccdd", c=3, d=2)
    image = picture(puzzle, 144)
    pen = ImageDraw.Draw(image)
    ImageDraw.floodfill(image, (80 + 200, 224 + 20), (160, 255, 160))
    pen.rectangle((80 + 44, 224, 80 + 132, 224 + 44), "black")
    for x in (80 + 85, 80 + 90):  # A pale line on each side of the border between them.
        pen.line((x, 224 + 2, x, 224 + 43), "grey")
    (document,) = formats.read_all(saved(image))
    assert (document.puzzle, document.marks.shaded) == (puzzle, 0b110)


def test_buttons_beside_a_board_are_not_told_of_as_grids():
    image = picture(dpi=144)
    pen = ImageDraw.Draw(image)
    for at, word in enumerate(("Resize", "Share", "Number", "Delete all", "Sudoku", "Multicolor")):
        box = pen.textbbox((620, 220 + 80 * at), word, font_size=28)
        pen.text((620, 220 + 80 * at), word, "black", font_size=28)
        pen.rectangle((box[0] - 10, box[1] - 12, box[2] + 10, box[3] + 12), None, "black", 2)
    (document,) = formats.read_all(saved(image))
    assert (document.puzzle, said(document)) == (LEVEL, "")
    assert [one.cause for one in document.seen.sheets[0].skipped] == [SkipCause.TABLE]


REFUSED = {
    "nor anything that looks like a grid": lambda: saved(picture().crop((35, 20, 400, 100))),
    "may be a table": lambda: booklet(["Only a table"]),
    "must be whole": lambda: saved(picture().crop((35, 100, 195, 450))),
    "HEIC": lambda: b"\0\0\0\x18ftypheic" + bytes(100),
    "PDF is damaged": lambda: booklet(["", ("", LEVEL)])[:300],
    "picture is damaged": lambda: saved(picture())[:3000],
    "locked": lambda: booklet(["", ("", LEVEL)], encrypt="secret"),
    "101 pages, and the limit is 100": lambda: booklet(*[[""]] * 101),
    "40 megapixels": lambda: saved(Image.new("1", (8000, 5001))),
    "at most 64 MB": lambda: b"%PDF-" + bytes(65 << 20),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_refused(cause):
    (error,) = formats.read_all(formats.limited(io.BytesIO(REFUSED[cause]())))
    assert cause in str(error)


def test_commands_and_the_api_read_every_board_and_warn(tmp_path, capsys):
    (path := tmp_path / "round.pdf").write_bytes(booklet(["", ("", LEVEL), ("", PAINTED)]))
    cli.main(["solve", "--json", str(path)])
    out, err = capsys.readouterr()
    results = [(one["status"], len(one["warnings"])) for one in map(json.loads, out.splitlines())]
    assert results == [("unique", 1), ("multiple", 2)]
    assert "puzzle 2: It has just one with --variant paint." in err
    assert "puzzle 1: page 1: The grid 16% across and 91% down was not read" in err
    with pytest.warns(UserWarning, match="several solutions|--variant paint|not read"):
        assert api.read_all(path) == [LEVEL, PAINTED]
    with pytest.warns(UserWarning, match="not read"):
        assert api.read(path.read_bytes()) == LEVEL


def test_a_published_booklet():
    published()
    records = PUBLISHED.with_name("variants.jsonl").read_text(encoding="utf-8").splitlines()
    levels = {record["id"]: record["level"] for record in map(json.loads, records)}
    samples = [api.read(levels[f"bmmt-{name}-sample"]) for name in ("paint", "spiral", "binario")]
    plain, *variants = puzzles(PUBLISHED.with_name("contest-rules.pdf").read_bytes())
    assert (api.solve(plain).status, variants) == ("unique", samples)
