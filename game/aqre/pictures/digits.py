"""What is written in a cell is read by the slopes of its strokes."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import islice, product, takewhile
from typing import NamedTuple, cast

from PIL import Image, ImageChops, ImageFilter, ImageOps
from PIL.Image import Resampling

from aqre.paths import ASSETS
from aqre.pictures import ink
from aqre.pictures.ink import PixelBox

SHEET, SIGNS, TILE = ASSETS / "digits.png", "0123456789?", 48
_SIZE, _ZONES = (24, 30), (5, 6)
_AROUND = list(product((-1, 0, 1), repeat=2))
_SLOPES = [
    ImageFilter.Kernel(
        (3, 3),
        [(x * math.cos(turn) + y * math.sin(turn)) / (x * x + y * y or 1) for y, x in _AROUND],
        scale=2,
    )
    for turn in (eighth * math.pi / 4 for eighth in range(8))
]
_FAINT = 0.25
"""This share of the strongest ink in a cell still counts as ink."""
_UNLIKE = 0.45
"""A shape that is farther than this from every digit is none."""
_CLEAR = 0.85
"""A reading is sure if it is within this share of the distance to the next."""


class Guess(NamedTuple):
    """A guess is a text, with how far the ink is from that text's usual shape."""

    distance: float
    text: str


class Writing(list[Guess]):
    """This is what a cell's ink may say. The likeliest guess comes first."""

    @property
    def is_number(self) -> bool:
        return self[0].distance < _UNLIKE

    @property
    def likely(self) -> list[Guess]:
        return [one for one in self if _CLEAR**2 * one.distance <= self[0].distance]

    @property
    def is_sure(self) -> bool:
        best, *others = (guess.distance for guess in self)
        return best < _CLEAR * min([_UNLIKE, *others])


def ink_in(cell: Image.Image, paper: int, pitch: float) -> Image.Image | None:
    """Return what a cell of this shade holds, as light on black, if it is more than a dot."""
    cell = cell.filter(ImageFilter.BoxBlur(max(0, pitch / 60 - 0.4)))
    # A camera that sharpens leaves a pale halo beside each line, which is no light ink.
    is_light = strongest(ImageOps.crop(cell, min(cell.size) // 6)) > 1.45 * paper
    from_paper = ImageChops.difference if is_light else ImageChops.subtract
    cell = _without_lines(from_paper(Image.new("L", cell.size, paper), cell))
    peak = strongest(cell)
    if peak < (50 if is_light else 18 + paper / 8):
        return None
    box = _word(ink.above(cell, max(min(40, 0.45 * peak), _FAINT * peak)))
    if not box or box.height < max(5, pitch / 10):
        return None
    is_dot = box.height < pitch / 5 and abs(box.width - box.height) <= 1 + box.height / 10
    return None if is_dot else cell.crop(box)


def way_up(words: Iterable[Image.Image]) -> tuple[int, bool]:
    """Return the turn in degrees that makes these most like digits, and whether it is clear."""
    misfits = dict.fromkeys((0, 90, 180, 270), 0.0)
    lead = 0.0
    for word in islice(words, 60):
        distances = {turn: _nearest(word.rotate(turn, expand=True))[0].distance for turn in misfits}
        # A 0 fits both ways up, and a little better one way by chance.
        if (good := min(distances.values()) + 0.05) < _UNLIKE - 0.05:
            for turn, distance in distances.items():
                misfits[turn] += max(0, min(_UNLIKE, distance) - good)
        best, second, *_ = sorted(misfits.values())
        if (lead := second - best) > (0.4 if best == misfits[0] else 1):
            break
    return min(misfits, key=misfits.__getitem__), lead > 0.1


def strongest(image: Image.Image) -> float:
    return cast(float, image.getextrema()[1])


def _without_lines(cell: Image.Image) -> Image.Image:
    """Trim the blurred edge of a line, which on a bent page may run along the inside of a cell."""
    mask, (width, height) = ink.above(cell, 15), cell.size
    columns = mask.resize((width, 1), Resampling.BOX).tobytes()
    rows = mask.resize((1, height), Resampling.BOX).tobytes()
    left, top, right, bottom = (
        len(list(takewhile(lambda share: share > 128, shares[: len(shares) // 12])))
        for shares in (columns, rows, columns[::-1], rows[::-1])
    )
    return cell.crop((left, top, width - right, height - bottom))


def _word(mask: Image.Image) -> PixelBox | None:
    """Return the box of the tallest piece of ink and those near it, but of no scrap of a grid
    line."""
    found = [
        box
        for box, _ in ink.pieces(mask)
        if (box.width > 2 or 0 < box.left < box.right < mask.width)
        and (box.height > 2 or 0 < box.top < box.bottom < mask.height)
    ]
    if not found:
        return None
    word, *rest = sorted(found, key=lambda box: -box.height)
    for box in rest * 2:
        both = word.joined(box)
        across, down = both.width - word.width - box.width, both.height - word.height - box.height
        is_tall = box.height > 0.6 * word.height
        if across < word.height * (0.8 if is_tall else 0.15) and down < word.height / 3:
            word = both
    return word


def read(word: Image.Image, digits: int = 3) -> Writing:
    """Read a word as one digit, or cut it where it has least ink into one and the rest."""
    word = word.crop(ink.above(word, _FAINT * strongest(word)).getbbox())
    width, height = word.size
    readings, columns = [_nearest(word)], word.resize((width, 1), Resampling.BOX).tobytes()
    places = range(1 + height // 10, min(width - height // 10, height))
    cuts = sorted(places, key=columns.__getitem__)[:3] if digits > 1 else []
    for cut in cuts:
        if columns[cut] < 4 or width > 0.9 * height:
            first = read(word.crop((0, 0, cut, height)), 1)
            rest = read(
                word.crop((cut, 0, width, height)), digits - 1 if width > 1.7 * height else 1
            )
            pairs = sorted(
                product(first, rest), key=lambda pair: pair[0].distance + pair[1].distance
            )
            readings.append(
                [Guess(max(a.distance, b.distance), a.text + b.text) for a, b in pairs[:4]]
            )
    return Writing(min(readings))


def _nearest(glyph: Image.Image) -> list[Guess]:
    """Return the four signs most like a glyph. A `?` is rare, so it must match better."""
    shape = _shape(glyph)
    return sorted(
        Guess(min(math.dist(shape, model) for model in models) * (1.2 if sign == "?" else 1), sign)
        for sign, models in _models().items()
    )[:4]


def _shape(glyph: Image.Image) -> tuple[float, ...]:
    """Return how much edge faces each of eight ways, in each zone of a glyph."""
    glyph = glyph.crop(ink.above(glyph, _FAINT * strongest(glyph)).getbbox())
    width = max(2, min(18, round(24 * (0.6 * glyph.width / glyph.height) ** 0.5 * 1.15)))
    canvas = Image.new("L", _SIZE)
    canvas.paste(glyph.resize((width, 24), Resampling.BILINEAR), (12 - width // 2, 3))
    canvas = ImageOps.autocontrast(canvas.filter(ImageFilter.GaussianBlur(0.6)))
    zones = (canvas.filter(slope).resize(_ZONES, Resampling.BILINEAR) for slope in _SLOPES)
    edges = [value**0.7 for zone in zones for value in zone.tobytes()]
    length = math.hypot(*edges) or 1
    return tuple(edge / length for edge in edges)


@cache
def _models() -> dict[str, list[tuple[float, ...]]]:
    """Return each sign in each typeface of the sheet, sharp and blurred."""
    models = defaultdict(list)
    with Image.open(SHEET) as sheet:
        for top, (column, sign) in product(range(0, sheet.height, TILE), enumerate(SIGNS)):
            glyph = sheet.crop((column * TILE, top, (column + 1) * TILE, top + TILE))
            models[sign].extend([_shape(glyph), _shape(glyph.filter(ImageFilter.GaussianBlur(2)))])
    return models
