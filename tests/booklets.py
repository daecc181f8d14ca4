"""Booklets and pictures of puzzles, drawn in the ways that other people draw them."""

import io
from typing import NamedTuple

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from aqre.content import catalog
from aqre.engine.grid import each, first
from boards import puzzle_of

LEVEL = catalog.find("campaign/20").puzzle
PAINTED = puzzle_of("aaabb/aaabb/acdee/fccgg")
"""It has one solution under `paint`, and under no other rule."""


class Style(NamedTuple):
    font: str = "Times-Roman"
    cell: float = 22
    thin: float = 0.5
    grey: float = 0.7
    thick: float = 1.8
    outline: float = 1.8
    dashed: bool = False
    in_corner: bool = False


def draw(canvas, puzzle, left, top, style=Style(), shaded=0):  # noqa: B008
    grid, side = puzzle.grid, style.cell
    places = {grid.place(cell): cell for cell in each(grid.all)}
    canvas.setFillGray(0.65)
    for row, column in map(grid.place, each(shaded)):
        canvas.rect(left + column * side, top - (row + 1) * side, side, side, stroke=0, fill=1)
    lines = []
    for (row, column), cell in places.items():
        x, y = left + column * side, top - row * side
        for beside, borders, ends in (
            ((row, column - 1), None, (x, y, x, y - side)),
            ((row - 1, column), None, (x, y, x + side, y)),
            ((row, column + 1), puzzle.borders.right, (x + side, y, x + side, y - side)),
            ((row + 1, column), puzzle.borders.below, (x, y - side, x + side, y - side)),
        ):
            if beside not in places:
                lines.append((style.outline, ends))
            elif borders is not None:
                lines.append((style.thick if borders >> cell & 1 else style.thin, ends))
    for weight, ends in sorted(lines):
        is_thin = weight == style.thin
        canvas.setLineWidth(weight)
        canvas.setLineCap(0 if is_thin else 2)
        canvas.setStrokeGray(style.grey * is_thin)
        canvas.setDash([2, 2] if is_thin and style.dashed else [])
        canvas.line(*ends)
    canvas.setFillGray(0)
    canvas.setFont(style.font, side * (0.42 if style.in_corner else 0.58))
    for cells, clue in puzzle.regions:
        row, column = grid.place(first(cells))
        x, y = left + column * side, top - row * side
        if clue is not None and style.in_corner:
            canvas.drawString(x + 0.1 * side, y - 0.44 * side, str(clue))
        elif clue is not None:
            canvas.drawCentredString(x + side / 2, y - 0.7 * side, str(clue))


def booklet(*pages, style=Style(), **options):  # noqa: B008
    """A page is a heading and up to four boards: each a caption, a puzzle and perhaps shading."""
    canvas = Canvas(file := io.BytesIO(), (612, 792), **options)
    for heading, *boards in pages:
        canvas.setFont(style.font, 16)
        canvas.drawString(40, 745, heading)
        canvas.rect(20, 20, 572, 752)
        canvas.grid([40, 70, 100, 130, 160], [40, 70, 100])
        for at, (caption, puzzle, *shaded) in enumerate(boards):
            left, top = 40 + at % 2 * 275, 680 - at // 2 * 295
            canvas.setFont(style.font, 12)
            canvas.drawString(left, top + 9, caption)
            draw(canvas, puzzle, left, top, style, *shaded)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def image_of(pdf, dpi=150):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].render(dpi / 72).to_pil().convert("RGB")


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
