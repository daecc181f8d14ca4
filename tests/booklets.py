"""Booklets and pictures of puzzles, drawn in the ways that other people draw them."""

import cmath
import io
import math
from itertools import pairwise
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps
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
    shade: float = 0.65


def draw(canvas, puzzle, left, top, style=Style(), shaded=0):  # noqa: B008
    grid, side = puzzle.grid, style.cell
    places = {grid.place(cell): cell for cell in each(grid.all)}
    canvas.setFillGray(style.shade)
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
    canvas.setFont(style.font, side * (0.42 if style.in_corner else 0.58))
    for cells, clue in puzzle.regions:
        row, column = grid.place(first(cells))
        x, y = left + column * side, top - row * side
        canvas.setFillGray(int(style.shade < 0.4 and shaded >> first(cells) & 1))
        if clue is not None and style.in_corner:
            canvas.drawString(x + 0.1 * side, y - 0.44 * side, str(clue))
        elif clue is not None:
            canvas.drawCentredString(x + side / 2, y - 0.7 * side, str(clue))
    canvas.setFillGray(0)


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


def image_of(pdf, dpi=150, page=0):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(dpi / 72).to_pil().convert("RGB")


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def scanned(page, rng):
    """A page as a flatbed gives it: askew, any way up, soft and grainy."""
    image = page.convert("L").rotate(rng.uniform(-5, 5), Image.BICUBIC, True, fillcolor=255)
    image = image.rotate(rng.choice([0, 0, 90, 180, 270]), expand=True)
    ink, paper = rng.uniform(0, 50), rng.uniform(225, 265)
    image = image.point(lambda value: ink + value * (paper - ink) / 255)
    return _grainy(image.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1.1))), rng, 8)


def photographed(page, rng, size=(3000, 4000)):
    """A page on a table, a little bent, seen at an angle under a lamp, perhaps in a shadow."""
    (width, height), turn = size, cmath.rect(1, math.radians(rng.uniform(-15, 15)))
    scale = rng.uniform(0.72, 0.95) * min(width / page.width, height / page.height)
    corners = [
        complex(width, height) / 2
        + turn * scale * complex(x * page.width, y * page.height) / 2
        + complex(rng.uniform(-1, 1), rng.uniform(-1, 1)) * 0.07 * width
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    sheet = _bent(page, rng.uniform(-0.006, 0.006)).convert("RGBA")
    sheet = sheet.transform(size, Image.PERSPECTIVE, _onto(corners, page.size), Image.BILINEAR)
    grain = ImageOps.colorize(_cloud(rng, (6, 150), size), "#281c10", "#584838")
    image = Image.blend(grain, Image.new("RGB", size, "#d8d0c0"), rng.random())
    image.paste(sheet, mask=sheet)
    dimmest = rng.uniform(0.4, 0.8)
    light = _cloud(rng, (2, 3), (150, 200)).point(lambda v: 245 * dimmest + v * (1 - dimmest))
    if rng.random() < 0.4:
        shadow, x, y = Image.new("L", light.size, 255), rng.uniform(0, 150), rng.uniform(100, 200)
        ImageDraw.Draw(shadow).ellipse((x - 45, y - 60, x + 45, y + 200), rng.randint(150, 210))
        light = ImageChops.multiply(light, shadow.filter(ImageFilter.GaussianBlur(4)))
    lamp = ImageOps.colorize(light, "black", rng.choice(["#fff0d8", "white", "#e8f0ff"]))
    image = image.point(lambda value: 25 + 0.9 * value)
    image = ImageChops.multiply(image, lamp.resize(size, Image.BILINEAR))
    image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.8, 2.2) * width / 3000))
    return _grainy(image, rng, 12).rotate(rng.choice([0, 0, 90, 180, 270]), expand=True)


def _cloud(rng, knots, size):
    noise = Image.frombytes("L", knots, rng.randbytes(knots[0] * knots[1]))
    return ImageOps.autocontrast(noise).resize(size, Image.BICUBIC)


def _grainy(image, rng, most):
    reach = rng.uniform(most / 4, most)
    noise = _cloud(rng, image.size, image.size).point(lambda v: 128 + (v - 128) * reach / 128)
    return ImageChops.add(image, noise.convert(image.mode), offset=-128)


def _bent(page, sag):
    """Its middle hangs by this share of its height."""
    width, height = page.size
    mesh = []
    for left, right in pairwise(width * at // 24 for at in range(25)):
        a, b = (sag * height * math.sin(math.pi * x / width) for x in (left, right))
        source = left, a, left, height + a, right, height + b, right, b
        mesh.append(((left, 0, right, height), source))
    return page.transform(page.size, Image.MESH, mesh, Image.BILINEAR, fillcolor="white")


def _onto(corners, size):
    """The perspective that lays a picture of this size on four corners, by elimination."""
    rows = []
    for at, (u, v) in zip(corners, ((0, 0), (size[0], 0), size, (0, size[1])), strict=True):
        x, y = at.real, at.imag
        rows += [x, y, 1, 0, 0, 0, -u * x, -u * y, u], [0, 0, 0, x, y, 1, -v * x, -v * y, v]
    for n in range(8):
        rows[n:] = sorted(rows[n:], key=lambda row: -abs(row[n]))
        pivot = [value / rows[n][n] for value in rows[n]]
        rows = [[a - row[n] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[n] = pivot
    return [row[8] for row in rows]
