"""Every grid of a file is read with its own title and points, or is reported with its place."""

import io
import warnings

import pypdf
import pytest
from PIL import ImageDraw
from pypdf.annotations import Rectangle
from reportlab.pdfgen.canvas import Canvas

from aqre import api, formats
from aqre.engine.search import solve
from aqre.pictures.sighting import omissions
from boards import PUBLISHED, published, puzzle_of
from booklets import LEVEL, PAINTED, Style, booklet, draw, image_of, saved

SMALL = puzzle_of("aabb/aabb/ccdd/ccdd", a=1, b=2, c=3)


def pdf(paint):
    paint(canvas := Canvas(file := io.BytesIO(), (612, 792)))
    canvas.save()
    return file.getvalue()


def puzzles(data):
    return [document.puzzle for document in formats.read_all(data)]


def test_a_board_that_is_cut_off_is_reported_with_its_place():
    image = image_of(booklet(["", ("", SMALL), ("", LEVEL)])).crop((60, 200, 860, 600))
    (document,) = formats.read_all(saved(image))
    assert document.puzzle == SMALL
    assert "The grid 86% across and 48% down was not read" in omissions(document.seen.sheets)[0]


def test_circles_are_named_as_the_cause():
    def paint(canvas):
        draw(canvas, SMALL, 100, 700)
        for x, y in ((122, 678), (166, 678), (122, 634), (166, 634)):
            canvas.setFillGray(1)
            canvas.circle(x, y - 11, 5, fill=1)

    (error,) = formats.read_all(pdf(paint))
    assert "such as circles" in str(error)


def test_a_watermark_hides_no_board():
    def paint(canvas):
        canvas.saveState()
        canvas.setFillGray(0.8)
        canvas.setFont("Helvetica-Bold", 120)
        canvas.rotate(30)
        canvas.drawString(330, 420, "DRAFT")
        canvas.restoreState()
        draw(canvas, LEVEL, 60, 700)
        draw(canvas, LEVEL, 240, 760)

    found = formats.read_all(pdf(paint))
    assert [(one.puzzle, one.marks.known) for one in found] == [(LEVEL, 0)] * 2


@pytest.mark.parametrize("grey", [0.25, 0.45])
def test_a_board_solved_in_dark_grey_is_read_with_its_marks(grey):
    shaded = solve(LEVEL).solutions[0].shaded
    image = image_of(booklet(["", ("", LEVEL, shaded)], style=Style(shade=grey)))
    (document,) = formats.read_all(saved(image))
    assert (document.puzzle, document.marks.shaded) == (LEVEL, shaded)


def test_shading_that_breaks_the_rules_is_no_marks():
    filled = LEVEL.grid.all ^ LEVEL.regions[0].cells
    (document,) = formats.read_all(booklet(["", ("", LEVEL, filled)]))
    assert (document.puzzle, document.marks.known) == (LEVEL, 0)


def test_notes_on_a_pdf_and_bytes_before_it_and_a_bad_page_cost_nothing_else():
    writer = pypdf.PdfWriter(io.BytesIO(booklet(["", ("", LEVEL)], [""], ["", ("", SMALL)])))
    writer.add_annotation(0, Rectangle((70, 590, 130, 650)))
    writer.pages[1].cropbox = pypdf.generic.RectangleObject((900, 900, 950, 950))
    writer.write(file := io.BytesIO())
    found = formats.read_all(b"\xef\xbb\xbf\r\n" + file.getvalue())
    assert [one.puzzle for one in found] == [LEVEL, SMALL]
    assert "page 2: This page is damaged, and was not read." in omissions(found[0].seen.sheets)


CAPTIONS = {
    "Puzzle A (10 points)": ("Puzzle A", 10),
    "Warm-up [5 pts.]": ("Warm-up", 5),
    "Four? No! – 1 Point": ("Four? No!", 1),
    "20 points: Orchid": ("Orchid", 20),
    "Rätsel 3, 15 Punkte": ("Rätsel 3", 15),
    "Pointless 7": ("Pointless 7", 0),
    "(30 points)": ("", 30),
    "Solve this one first.": ("", 0),
}


@pytest.mark.parametrize("drop", [-8, 102], ids=["above", "below"])
@pytest.mark.parametrize("pitch", [116, 150])
def test_each_board_gets_its_own_title_and_points(drop, pitch):
    def paint(canvas):
        for at, caption in enumerate(CAPTIONS):
            left, top = 60 + at % 2 * 250, 700 - at // 2 * pitch
            draw(canvas, SMALL, left, top)
            canvas.setFont("Helvetica", 11)
            canvas.drawString(left, top - drop, caption)

    found = formats.read_all(pdf(paint))
    assert [(one.puzzle.title, one.slot.points) for one in found] == list(CAPTIONS.values())


def test_the_api_warns_of_each_doubtful_board_by_its_number():
    data = pdf(lambda canvas: [draw(canvas, PAINTED, left, 700) for left in (50, 220, 390)])
    with warnings.catch_warnings(record=True, action="default") as caught:
        api.read_all(data)
    several = [str(one.message)[:9] for one in caught if "several" in str(one.message)]
    assert several == ["puzzle 1:", "puzzle 2:", "puzzle 3:"]


def test_an_island_of_a_board_that_cannot_be_read_is_no_board():
    ringed = puzzle_of("aaaaaa/aaaaaa/aabbaa/aabbaa/aaaaaa/aaaaaa", b=2)
    image = image_of(pdf(lambda canvas: draw(canvas, ringed, 100, 700)), 144)
    pen = ImageDraw.Draw(image)  # The board starts at 200, 184, and a cell is 44 pixels.
    for column in range(6):
        pen.regular_polygon((222 + 44 * column, 206, 14), 3, fill="black")
    (error,) = formats.read_all(saved(image))
    assert str(error).count("was not read") == 1


LINKS = {
    "A": "6/6/6nsppcciussm4411g14h4",
    "B": "6/6/en6cte9efuei133012132230",
    "C": "6/6/67fusc0u28f04g2g0221",
    "D": "6/6/4hrrh4vj44pv302a100212",
    "E": "6/6/4hrrh4vj44pv120a202130",
    "F": "8/8/928i4l59a8i000s3u0607s3g25334524622",
    "W": "8/8/8ilmumnmqkh07j7jgpgsucu031211i33033g1143123",
}
CASES = {
    **dict.fromkeys(("skewed-page.pdf", "one-solved.png"), "AW"),
    **dict.fromkeys(("annotated.pdf", "odd-exif.jpg", "leading-newline.pdf"), "C"),
    **dict.fromkeys(("board.webp", "scan-1-degree.png"), "F"),
    **{"solved-dark.png": "W", "watermark.pdf": "DEAB", "captions-below.pdf": "AB"},
    "bad-second-page.pdf": "C",
}


@pytest.mark.parametrize("name", CASES)
def test_files_that_were_once_misread(name):
    published()
    data = (PUBLISHED.parents[1] / "cases" / name).read_bytes()
    assert puzzles(data) == [api.read(f"https://puzz.link/p?aqre/{LINKS[b]}") for b in CASES[name]]
