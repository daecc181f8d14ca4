"""A patch is a large piece of ink on a page, with its tilt and its perspective undone."""

from collections.abc import Iterator
from itertools import combinations, product
from statistics import linear_regression
from typing import NamedTuple

from PIL import Image, ImageOps

from aqre.engine.budget import Pulse
from aqre.pictures import ink
from aqre.pictures.ink import PixelBox

SMALLEST_PIECE = 30
_MARGIN = 24
"""Paper is added around a piece, since a picture may be cut close to its board."""


class Perspective(NamedTuple):
    """A view takes a flat picture's `u, v` to the page's `(a·u + b·v + c, d·u + e·v + f)`, divided
    by `g·u + h·v + 1`, as Pillow's perspective does."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float
    g: float
    h: float

    @property
    def is_upright(self) -> bool:
        return not (self.b or self.d or self.g or self.h)

    def at(self, u: float, v: float) -> tuple[float, float]:
        a, b, c, d, e, f, g, h = self
        depth = g * u + h * v + 1
        return (a * u + b * v + c) / depth, (d * u + e * v + f) / depth

    def around(self, box: PixelBox) -> PixelBox:
        """Return the part of the page that holds this part of the flat picture."""
        return PixelBox.around(self.at(u, v) for u, v in product(box[::2], box[1::2]))

    def moved(self, u: float, v: float) -> "Perspective":
        """Return the same view, of a flat picture that starts here."""
        a, b, _, d, e, _, g, h = (term / (self.g * u + self.h * v + 1) for term in self)
        x, y = self.at(u, v)
        return Perspective(a, b, x, d, e, y, g, h)

    def picture(self, page: Image.Image, box: PixelBox, *, is_mask: bool = False) -> Image.Image:
        """Return this part of the flat picture."""
        is_exact = is_mask or self.is_upright
        return page.transform(
            box.size,
            Image.Transform.PERSPECTIVE,
            self.moved(box.left, box.top),
            Image.Resampling.NEAREST if is_exact else Image.Resampling.BICUBIC,
            fillcolor="black" if is_mask else "white",
        )


class Patch(NamedTuple):
    """A patch is a piece of ink with its surroundings, as if seen from straight above."""

    view: Perspective
    grey: Image.Image
    mask: Image.Image
    """The mask has the ink of this piece alone."""
    reach: int
    """Few strokes of the page's text run straight for this far both ways."""


def patches(grey: Image.Image, pulse: Pulse) -> Iterator[Patch]:
    """Yield each large piece of ink on a page, flattened."""
    mask = ink.dark(grey)
    step = 1 + min(grey.size) // 1000
    pieces = ink.pieces(ink.above(mask.reduce(step), 0), pulse)
    for piece in sorted(pieces, key=lambda piece: piece.box.width):
        box = PixelBox(*(step * side for side in piece.box))
        if min(box.size) < SMALLEST_PIECE:
            continue
        pulse()
        own = Image.new("L", grey.size)
        own.paste(mask.crop(box), box, piece.mask.resize(box.size, Image.Resampling.NEAREST))
        view = _view(own, box)
        x, y = (round(0.65 * side) + _MARGIN for side in box.size)
        own = view.picture(own, PixelBox(-x, -y, x, y), is_mask=True)
        if inked := own.getbbox():
            own = ImageOps.expand(own.crop(inked), _MARGIN)
            view = view.moved(inked[0] - _MARGIN - x, inked[1] - _MARGIN - y)
            patch = view.picture(grey, PixelBox(0, 0, *own.size))
            yield Patch(view, patch, own, max(5, min(grey.size) // 150))


def _view(mask: Image.Image, box: PixelBox) -> Perspective:
    """Return the view from a piece's middle in which its four sides are upright and level."""
    x, y, mask = box.left + box.width // 2, box.top + box.height // 2, mask.crop(box)
    (b, h), (d, g) = _lean(mask), _lean(mask.transpose(Image.Transpose.TRANSPOSE))
    return Perspective(1 + g * x, b + h * x, x, d + g * y, 1 + h * y, y, g, h)


def _lean(mask: Image.Image) -> tuple[float, float]:
    """Return the slope of the upright lines in a piece's middle, and how fast they close."""
    width, height = mask.size
    rows = [*enumerate(ink.rows(mask), start=-(height // 2))][:: 1 + height // 80]
    (one, left), (other, right) = (
        _side({y: find(row, 255) - width // 2 for y, row in rows if 255 in row})
        for find in (bytes.find, bytes.rfind)
    )
    closing = (one - other) / max(right - left, width / 4)
    if abs(closing) * height > 0.6:  # No camera is held so low, so this is no rectangle.
        return 0, 0
    return one + closing * left, closing


def _side(xs: dict[int, int]) -> tuple[float, float]:
    """Return the slope and the middle of the upright line that most of these places lie on."""
    some, near = list(xs)[:: 1 + len(xs) // 12], 1.2 + (max(xs) - min(xs)) / 400
    lines = (
        [y for y in xs if abs(xs[top] + slope * (y - top) - xs[y]) < near]
        for top, bottom in combinations(some, 2)
        if abs(slope := (xs[bottom] - xs[top]) / (bottom - top)) < 1
    )
    if not (ys := max(lines, key=len, default=[])):
        return 0, 0
    slope, middle = linear_regression(ys, [xs[y] for y in ys])
    is_within_a_pixel = abs(slope) * (ys[-1] - ys[0]) <= 0.7
    return 0 if is_within_a_pixel else slope, middle
