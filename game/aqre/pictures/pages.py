"""A file is turned into pages of pixels, each with the text that a PDF has on it."""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.TiffImagePlugin import TiffImageFile

from aqre.engine.grid import PuzzleError, refusal
from aqre.language import say
from aqre.pictures.ink import PixelBox
from aqre.pictures.kinds import PDF

if TYPE_CHECKING:
    import pypdfium2

MOST_PAGES = 100
MOST_MEGAPIXELS = 40
_KINDS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_DAMAGE = (OSError, EOFError, RuntimeError, SyntaxError, TypeError, ValueError, struct.error)
"""Pillow raises these for a damaged file."""
_WORKING_PIXELS = 10e6
"""A page with more than this is made smaller before it is read."""
_PDF_DPI = 200
_MOST_LETTERS = 20_000


class Text(NamedTuple):
    """This is a letter or a line of a PDF's own text, with its place in pixels."""

    words: str
    box: PixelBox


class PageImage(NamedTuple):
    """This is a page's pixels, with the text that a PDF has on it."""

    image: Image.Image
    letters: list[Text]
    """They are in the PDF's order, with its spaces and line breaks."""


def pages(data: bytes) -> Iterator[tuple[int, PageImage | None]]:
    """Yield each page, or None for a damaged one, after the count of them all.

    Raises `PuzzleError` for a file that is damaged, locked or past the limits.
    """
    return _pdf(data) if re.match(PDF, data) else _frames(data)


def _limited(count: int) -> int:
    if count > MOST_PAGES:
        raise refusal("the file has {n} pages, and the limit is {most}", n=count, most=MOST_PAGES)
    return count


def _frames(data: bytes) -> Iterator[tuple[int, PageImage | None]]:
    """Yield a picture's pages. A scanner's TIFF may have several, but an animation gives one."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_KINDS)
            count = _limited(image.n_frames) if isinstance(image, TiffImageFile) else 1
        for number in range(count):
            page, forgiven = None, _DAMAGE if count > 1 else ()
            with suppress(*forgiven), warnings.catch_warnings(action="ignore"):
                image.seek(number)
                if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                    raise Image.DecompressionBombError
                page = PageImage(_on_paper(image), [])
            yield count, page
    except Image.DecompressionBombError:
        words = say("the picture is too large: the limit is {n} megapixels", n=MOST_MEGAPIXELS)
    except PuzzleError:
        raise
    except UnidentifiedImageError:
        words = say("the picture is damaged, or is of a kind such as HEIC: save it as a JPEG")
    except _DAMAGE:
        words = say("the picture is damaged, or was not saved to its end")
    else:
        return
    raise PuzzleError(words)


def _on_paper(image: Image.Image) -> Image.Image:
    """Return a picture upright, on white, and no larger than is needed."""
    if image.width * image.height > _WORKING_PIXELS:
        image.draft(None, (image.width // 2, image.height // 2))
    image.load()
    with suppress(*_DAMAGE):  # It turns the picture, and only then trips over a mistyped tag.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Sixteen bits, which `convert` would clip.
        image = image.convert("I").point(lambda value: value / 257)
    image = image.convert("RGBA")
    if image.width * image.height > _WORKING_PIXELS:
        image = image.reduce(2)
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _pdf(data: bytes) -> Iterator[tuple[int, PageImage | None]]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as pdf:
            for number in range(count := _limited(len(pdf))):
                drawn = None
                with (
                    suppress(pypdfium2.PdfiumError, ValueError, ZeroDivisionError),
                    closing(pdf[number]) as page,
                ):
                    drawn = _drawn(page)
                yield count, drawn
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            words = say("the PDF is locked: open it with its password, and save a copy without one")
        else:
            words = say("the PDF is damaged, or was not saved to its end")
        raise PuzzleError(words) from None


def _drawn(page: "pypdfium2.PdfPage") -> PageImage:
    width, height = page.get_size()
    scale = min(_PDF_DPI / 72, (_WORKING_PIXELS / (width * height)) ** 0.5)
    bitmap = page.render(scale, draw_annots=False)
    place, text = bitmap.get_posconv(page).to_bitmap, page.get_textpage()
    letters = []
    for at in range(min(text.count_chars(), _MOST_LETTERS)):
        left, bottom, right, top = text.get_charbox(at)
        box = PixelBox.around((place(left, top), place(right, bottom)))
        letters.append(Text(text.get_text_range(at, 1), box))
    return PageImage(bitmap.to_pil().convert("RGB"), letters)
