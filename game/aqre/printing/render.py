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
from aqre.printing.fonts import Typeface, embed, runs
from aqre.printing.sheet import Ink, PenLine, PrintedSheet, Rectangle, TextLine

_DOTS_A_POINT = 4.0
_MOST_PIXELS = 60_000_000
_SANS = "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif"
_SERIF = "'Source Serif Pro', 'Source Serif 4', Georgia, serif"
_SVG_FONTS = {
    Typeface.TEXT: f'font-family="{_SANS}"',
    Typeface.NUMBER: f'font-family="{_SANS}" font-weight="600"',
    Typeface.TITLE: f'font-family="{_SERIF}" font-weight="600"',
    Typeface.CREDIT: f'font-family="{_SERIF}" font-style="italic"',
}


def pdf(sheets: Sequence[PrintedSheet], title: str, author: str) -> bytes:
    stream = io.BytesIO()
    letters: defaultdict[Path, set[str]] = defaultdict(set)
    for words in (ink for sheet in sheets for ink in sheet.ink if isinstance(ink, TextLine)):
        for font, run in runs(words.face, words.text):
            letters[font].update(run)
    names = {font: embed(font, "".join(sorted(used))) for font, used in letters.items()}
    first: Any = embed(Typeface.TEXT.path, "")  # Or every page would name one that is not embedded.
    canvas = Canvas(stream, invariant=True, lang=current(), initialFontName=first)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject(say("Aqre puzzles"))
    canvas.setCreator("Aqre")
    for sheet in sheets:
        canvas.setPageSize((sheet.width, sheet.height))
        for ink in sheet.ink:
            if isinstance(ink, Rectangle):
                _stroke(canvas, ink._replace(y=sheet.height - ink.y - ink.height))
            elif isinstance(ink, PenLine):
                path = canvas.beginPath()
                for place, (x, y) in enumerate(ink.points):
                    (path.lineTo if place else path.moveTo)(x, sheet.height - y)
                canvas.saveState()
                canvas.setLineCap(1)
                canvas.setLineJoin(1)
                canvas.setLineWidth(ink.width)
                canvas.setStrokeGray(ink.grey)
                canvas.drawPath(path)
                canvas.restoreState()
            else:
                canvas.setFillGray(ink.grey)
                width, y = ink.width, sheet.height - ink.baseline
                line = canvas.beginText(left := ink.x - ink.align * width, y)
                for font, run in runs(ink.face, ink.text):
                    line.setFont(names[font], ink.size)
                    line.textOut(run)
                canvas.drawText(line)
                if ink.link:
                    canvas.linkURL(ink.link, (left, y - 3, left + width, y + ink.size))
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _stroke(canvas: Canvas, box: Rectangle) -> None:
    """Draw a box as a stroked line, which viewers keep even where they would fatten a thin fill."""
    x, y, width, height, grey = box
    canvas.setStrokeGray(grey)
    canvas.setLineWidth(min(width, height))
    if width > height:
        canvas.line(x, y + height / 2, x + width, y + height / 2)
    else:
        canvas.line(x + width / 2, y, x + width / 2, y + height)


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
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in ink.points)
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
