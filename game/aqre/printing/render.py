"""Sheets as the bytes of a PDF, an SVG or a PNG."""

import io
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from aqre.language import current, say
from aqre.printing.fonts import Face, embed, runs, width_of
from aqre.printing.sheet import Box, Sheet, Stroke, Words

_DOTS_A_POINT = 4.0
_MOST_PIXELS = 60_000_000
_SANS = "'Source Sans Pro', 'Source Sans 3', Helvetica, Arial, sans-serif"
_SERIF = "'Source Serif Pro', 'Source Serif 4', Georgia, serif"
_SVG_FONTS = {
    Face.TEXT: {"font-family": _SANS},
    Face.NUMBER: {"font-family": _SANS, "font-weight": "600"},
    Face.TITLE: {"font-family": _SERIF, "font-weight": "600"},
    Face.CREDIT: {"font-family": _SERIF, "font-style": "italic"},
}


def pdf(sheets: Sequence[Sheet], title: str, author: str) -> bytes:
    stream = io.BytesIO()
    letters: defaultdict[Path, set[str]] = defaultdict(set)
    for words in (ink for sheet in sheets for ink in sheet.ink if isinstance(ink, Words)):
        for font, run in runs(words.face, words.text):
            letters[font].update(run)
    names = {font: embed(font, "".join(sorted(used))) for font, used in letters.items()}
    first: Any = embed(Face.TEXT.path, "")  # Or every page would name one that is not embedded.
    canvas = Canvas(stream, invariant=True, lang=current(), initialFontName=first)
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject(say("Aqre puzzles"))
    canvas.setCreator("Aqre")
    for sheet in sheets:
        canvas.setPageSize((sheet.width, sheet.height))
        for ink in sheet.ink:
            if isinstance(ink, Box):
                _stroke(canvas, ink._replace(y=sheet.height - ink.y - ink.height))
            elif isinstance(ink, Stroke):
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
                width, y = width_of(ink.text, ink.size, ink.face), sheet.height - ink.baseline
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


def _stroke(canvas: Canvas, box: Box) -> None:
    """A box as a stroked line, which readers keep even on screen where they fatten a thin fill."""
    x, y, width, height, grey = box
    canvas.setStrokeGray(grey)
    canvas.setLineWidth(min(width, height))
    if width > height:
        canvas.line(x, y + height / 2, x + width, y + height / 2)
    else:
        canvas.line(x + width / 2, y, x + width / 2, y + height)


def svg(sheet: Sheet) -> bytes:
    def lengths(**values: float) -> dict[str, str]:
        return {name.replace("_", "-"): f"{round(value, 2):g}" for name, value in values.items()}

    width, height = lengths(width=sheet.width, height=sheet.height).values()
    size = {"width": f"{width}pt", "height": f"{height}pt", "viewBox": f"0 0 {width} {height}"}
    root = ElementTree.Element(
        "svg", {"xmlns": "http://www.w3.org/2000/svg", "stroke": "none"} | size
    )
    for ink in [Box(0, 0, sheet.width, sheet.height, grey=1), *sheet.ink]:
        if isinstance(ink, Box):
            place = lengths(x=ink.x, y=ink.y, width=ink.width, height=ink.height)
            ElementTree.SubElement(root, "rect", place, fill="#" + f"{_byte(ink.grey):02x}" * 3)
        elif isinstance(ink, Stroke):
            points = " ".join(f"{x:.2f},{y:.2f}" for x, y in ink.points)
            look = {"stroke-linecap": "round", "stroke-linejoin": "round", "fill": "none"}
            look |= lengths(stroke_width=ink.width) | {"stroke": "#" + f"{_byte(ink.grey):02x}" * 3}
            ElementTree.SubElement(root, "polyline", look, points=points)
        else:
            place = lengths(x=ink.x, y=ink.baseline, font_size=ink.size)
            anchor = {"text-anchor": ("start", "middle", "end")[round(2 * ink.align)]}
            text = ElementTree.SubElement(root, "text", place | anchor | _SVG_FONTS[ink.face])
            text.text = ink.text
            if ink.grey:
                text.set("fill", "#" + f"{_byte(ink.grey):02x}" * 3)
    ElementTree.indent(root, space="")
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def png(sheet: Sheet) -> bytes:
    scale = min(_DOTS_A_POINT, math.sqrt(_MOST_PIXELS / (sheet.width * sheet.height)))
    with pypdfium2.PdfDocument(pdf([sheet], "", "")) as document:
        image = document[0].render(scale, grayscale=True).to_pil()
    stream = io.BytesIO()
    image.convert("L").save(stream, "PNG", dpi=(72 * scale, 72 * scale))
    return stream.getvalue()


def _byte(grey: float) -> int:
    return round(255 * grey)
