"""A file as pages of pixels, each with the text that a PDF has on it."""

import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from PIL import ExifTags, Image, ImageOps

from aqre.engine.grid import PuzzleError
from aqre.language import later, say
from aqre.pictures.ink import Box

if TYPE_CHECKING:
    import pypdfium2

MOST_PAGES = 100
MOST_MEGAPIXELS = 40
_WORKING_PIXELS = 10e6
"""A page with more than this is made smaller before it is read."""
_PDF_DPI = 200
_MOST_LETTERS = 20_000


class Text(NamedTuple):
    words: str
    box: Box


class Page(NamedTuple):
    number: int
    total: int
    image: Image.Image
    letters: list[Text]
    """In the order in which the PDF has them, with its spaces and line breaks."""


def photograph() -> PuzzleError:
    return PuzzleError(
        say("this looks like a photograph, and those are out of scope: use the PDF or a screenshot")
    )


def pages(data: bytes) -> Iterator[Page]:
    """Raises `PuzzleError` for a file that is damaged, locked or past the limits."""
    if data.startswith(b"%PDF"):
        yield from _pdf(data)
    else:
        yield Page(1, 1, _image(data), [])


def _image(data: bytes) -> Image.Image:
    too_large = say("the picture is too large: the limit is {n} megapixels", n=MOST_MEGAPIXELS)
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise PuzzleError(too_large)
            if ExifTags.Base.ExposureTime in image.getexif().get_ifd(ExifTags.IFD.Exif):
                raise photograph()
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # Sixteen bits, which `convert` would clip.
                image = image.point(lambda value: value / 257)
            image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise PuzzleError(too_large) from None
    except PuzzleError:
        raise
    except (OSError, SyntaxError, ValueError):
        raise PuzzleError(say("the picture is damaged, or was not saved to its end")) from None
    if image.width * image.height > _WORKING_PIXELS:
        image = image.reduce(2)
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    return paper


def _pdf(data: bytes) -> Iterator[Page]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MOST_PAGES:
                words = later("the PDF has {n} pages, and the limit is {most}")
                raise PuzzleError(say(words, n=len(pdf), most=MOST_PAGES))
            for number, page in enumerate(pdf, start=1):
                yield Page(number, len(pdf), *_drawn(page))
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            words = say("the PDF is locked: open it with its password, and save a copy without one")
        else:
            words = say("the PDF is damaged, or was not saved to its end")
        raise PuzzleError(words) from None


def _drawn(page: "pypdfium2.PdfPage") -> tuple[Image.Image, list[Text]]:
    width, height = page.get_size()
    bitmap = page.render(min(_PDF_DPI / 72, (_WORKING_PIXELS / (width * height)) ** 0.5))
    place, text = bitmap.get_posconv(page).to_bitmap, page.get_textpage()
    letters = []
    for at in range(min(text.count_chars(), _MOST_LETTERS)):
        left, bottom, right, top = text.get_charbox(at)
        xs, ys = zip(place(left, top), place(right, bottom), strict=True)
        letters.append(Text(text.get_text_range(at, 1), Box(min(xs), min(ys), max(xs), max(ys))))
    return bitmap.to_pil().convert("RGB"), letters
