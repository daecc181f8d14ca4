"""These functions turn sheets into the bytes of a PDF, an SVG or a PNG."""

import io
import math
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from aqre.language import current, say
from aqre.printing.fonts import SANS, SANS_BOLD, SERIF_BOLD, SERIF_ITALIC, embed, runs
from aqre.printing.sheet import Ink, PenLine, PrintedSheet, Rectangle, TextLine

_DOTS_A_POINT = 4.0
_MOST_PIXELS = 36_000_000
"""This keeps a PNG within what the game reads back."""
_SANS_FAMILY = "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif"
_SERIF_FAMILY = "'Source Serif Pro', 'Source Serif 4', Georgia, serif"
_SVG_FONTS = {
    SANS: f'font-family="{_SANS_FAMILY}"',
    SANS_BOLD: f'font-family="{_SANS_FAMILY}" font-weight="600"',
    SERIF_BOLD: f'font-family="{_SERIF_FAMILY}" font-weight="600"',
    SERIF_ITALIC: f'font-family="{_SERIF_FAMILY}" font-style="italic"',
}


def text_on(sheets: Sequence[PrintedSheet]) -> list[TextLine]:
    return [ink for sheet in sheets for ink in sheet.ink if isinstance(ink, TextLine)]


def pdf(sheets: Sequence[PrintedSheet], title: str, author: str) -> bytes:
    stream, letters = io.BytesIO(), defaultdict[Path, set[str]](set)
    for words in text_on(sheets):
        for font, run in runs(words.face, words.text):
            letters[font].update(run)
    names = {font: embed(font, "".join(sorted(used))) for font, used in letters.items()}
    first: Any = embed(SANS, "")  # Or every page would name one that is not embedded.
    canvas = Canvas(stream, invariant=True, lang=current(), initialFontName=first)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject(say("Aqre puzzles"))
    canvas.setCreator("Aqre")
    for sheet in sheets:
        canvas.setPageSize((sheet.width, sheet.height))
        for ink in sheet.ink:
            _draw(canvas, ink, sheet.height, names)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _draw(canvas: Canvas, ink: Ink, foot: float, names: dict[Path, str]) -> None:
    """Draw on a page of a PDF, which measures upwards from its `foot`."""
    if isinstance(ink, Rectangle):
        # Viewers keep a stroked line as it is, where they would fatten a thin fill.
        x, top, width, height, grey = ink
        y = foot - top - height
        canvas.setStrokeGray(grey)
        canvas.setLineWidth(min(width, height))
        if width > height:
            canvas.line(x, y + height / 2, x + width, y + height / 2)
        else:
            canvas.line(x + width / 2, y, x + width / 2, y + height)
    elif isinstance(ink, PenLine):
        path = canvas.beginPath()
        for place, point in enumerate(ink.points):
            (path.lineTo if place else path.moveTo)(point.real, foot - point.imag)
        canvas.saveState()
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        canvas.setLineWidth(ink.width)
        canvas.setStrokeGray(ink.grey)
        canvas.drawPath(path)
        canvas.restoreState()
    else:
        canvas.setFillGray(ink.grey)
        width, y = ink.width, foot - ink.baseline
        line = canvas.beginText(left := ink.x - ink.align * width, y)
        for font, run in runs(ink.face, ink.text):
            line.setFont(names[font], ink.size)
            line.textOut(run)
        canvas.drawText(line)
        if ink.link:
            canvas.linkURL(ink.link, (left, y - 3, left + width, y + ink.size))


def svg(sheet: PrintedSheet) -> bytes:
    width, height = _length(sheet.width), _length(sheet.height)
    lines = [
        "<?xml version='1.0' encoding='utf-8'?>",
        f'<svg xmlns="http://www.w3.org/2000/svg" stroke="none" width="{width}pt" '
        f'height="{height}pt" viewBox="0 0 {width} {height}">',
        *map(_element, [Rectangle(0, 0, sheet.width, sheet.height, grey=1), *sheet.ink]),
        "</svg>\n",
    ]
    return "\n".join(lines).encode("utf-8", "xmlcharrefreplace")


def _element(ink: Ink) -> str:
    colour = "#" + f"{round(255 * ink.grey):02x}" * 3
    if isinstance(ink, Rectangle):
        x, y, width, height, _ = map(_length, ink)
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}" />'
    if isinstance(ink, PenLine):
        points = " ".join(f"{point.real:.2f},{point.imag:.2f}" for point in ink.points)
        return (
            '<polyline stroke-linecap="round" stroke-linejoin="round" fill="none" '
            f'stroke-width="{_length(ink.width)}" stroke="{colour}" points="{points}" />'
        )
    x, y, size = map(_length, (ink.x, ink.baseline, ink.size))
    anchor = ("start", "middle", "end")[round(2 * ink.align)]
    fill = f' fill="{colour}"' if ink.grey else ""
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" '
        f"{_SVG_FONTS[ink.face]}{fill}>{escape(ink.text, quote=False)}</text>"
    )


def _length(points: float) -> str:
    return f"{round(points, 2):g}"


def png(sheet: PrintedSheet) -> bytes:
    scale = min(_DOTS_A_POINT, math.sqrt(_MOST_PIXELS / (sheet.width * sheet.height)))
    with pypdfium2.PdfDocument(pdf([sheet], "", "")) as document:
        image = document[0].render(scale, grayscale=True).to_pil()
    stream = io.BytesIO()
    image.convert("L").save(stream, "PNG", dpi=(72 * scale, 72 * scale))
    return stream.getvalue()
