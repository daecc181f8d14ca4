"""This module finds a font for each letter, and gives fonts in the form that a PDF can embed."""

import hashlib
import io
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from unicodedata import normalize

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from aqre.fonts import east_asian, every_east_asian
from aqre.paths import ASSETS

_STAND_IN = "☐"
_SELECTORS = dict.fromkeys((0x200D, *range(0xFE00, 0xFE10)))
"""These characters only choose the form of another letter."""

_FOLDER = ASSETS / "fonts"
SANS = _FOLDER / "SourceSansPro-Regular.ttf"
SANS_BOLD = _FOLDER / "SourceSansPro-Semibold.ttf"
SERIF_BOLD = _FOLDER / "SourceSerifPro-Semibold.ttf"
SERIF_ITALIC = _FOLDER / "SourceSerifPro-It.ttf"


def runs(face: Path, text: str) -> list[tuple[Path, str]]:
    """Return a text in parts, each with its font. A letter that none has becomes an empty box."""
    if text.isascii() and text.isprintable():
        return [(face, text)]
    parts = []
    for font, part in groupby(_set(face, text), key=itemgetter(0)):
        run = "".join(letter for _, letter in part)
        parts.append((font, run) if font else (SANS, _STAND_IN * len(run)))
    return parts


def missing(text: str) -> list[str]:
    """Return the letters of a text that no font has."""
    return [letter for font, letter in _set(SANS, text) if not font]


def width_of(text: str, size: float, face: Path) -> float:
    return size * sum(_widths(font)[ord(c)] for font, run in runs(face, text) for c in run)


def embed(font: Path, letters: str) -> str:
    """Give reportlab these letters of a font, and return the name by which it knows them."""
    is_ours = font.parent == _FOLDER
    name = font.stem + ("" if is_ours else f"-{hashlib.sha256(letters.encode()).hexdigest()[:8]}")
    if name not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont(name, str(font) if is_ours else _cut(font, letters, name)))
    return name


def _set(face: Path, text: str) -> list[tuple[Path | None, str]]:
    """Return each letter of a text with the first font that has it."""
    sans = SANS_BOLD if face == SERIF_BOLD else SANS  # It has more alphabets.
    fonts = [*filter(None, (face, sans, east_asian(text), *every_east_asian()))]
    return [
        (next((font for font in fonts if ord(letter) in _widths(font)), None), letter)
        for letter in normalize("NFC", text).translate(_SELECTORS)
    ]


@cache
def _open(font: Path) -> ttLib.TTFont:
    return ttLib.TTFont(font)


@cache
def _widths(font: Path) -> dict[int, float]:
    """Return the width of each letter that a font has, as a share of the size of the type."""
    tables = _open(font)
    metrics, em = tables["hmtx"], tables["head"].unitsPerEm
    return {letter: metrics[glyph][0] / em for letter, glyph in tables.getBestCmap().items()}


def _cut(font: Path, letters: str, name: str) -> io.BytesIO:
    """Return a font of just these letters, as TrueType. reportlab cannot read Noto's cubic
    curves."""
    tables = _open(font)
    shapes, every = tables.getGlyphSet(), tables.getBestCmap()
    chosen = {ord(letter): every[ord(letter)] for letter in letters}
    glyphs = {}
    for glyph in (".notdef", *chosen.values()):
        shapes[glyph].draw(Cu2QuPen(pen := TTGlyphPen(None), 1, reverse_direction=True))
        glyphs[glyph] = pen.glyph()
    builder = FontBuilder(tables["head"].unitsPerEm)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(chosen)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({glyph: tables["hmtx"][glyph] for glyph in glyphs})
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupPost()
    builder.font.recalcTimestamp = False
    builder.save(file := io.BytesIO())
    file.seek(0)
    return file
