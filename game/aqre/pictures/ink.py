"""A picture is parted into paper and joined pieces of ink, and each large piece is flattened."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, groupby, product
from statistics import linear_regression
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from aqre.engine.budget import Pulse, no_pulse

BLACK = 40
SMALLEST_PIECE = 30
_MARGIN = 24
"""Paper is added around a piece, since a picture may be cut close to its board."""


class PixelBox(NamedTuple):
    """A box is in pixels. The right and the bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(points: Iterable[tuple[float, float]]) -> "PixelBox":
        xs, ys = zip(*points, strict=True)
        return PixelBox(*map(round, (min(xs), min(ys), max(xs), max(ys))))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def joined(self, other: "PixelBox") -> "PixelBox":
        return PixelBox(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def holds(self, other: "PixelBox") -> bool:
        """Tell whether the other's centre is inside."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x < self.right and self.top <= y < self.bottom


class Piece(NamedTuple):
    """A piece is ink that is all joined."""

    box: PixelBox
    runs: list[tuple[int, int, int, int]]
    """It is made of these boxes."""

    @property
    def mask(self) -> Image.Image:
        mask, (x, y, _, _) = Image.new("L", self.box.size), self.box
        pen = ImageDraw.Draw(mask)
        for left, top, right, bottom in self.runs:
            pen.rectangle((left - x, top - y, right - x - 1, bottom - y - 1), 255)
        return mask


def above(image: Image.Image, level: float) -> Image.Image:
    """Return a mask that is white where the picture is lighter than this, and black elsewhere."""
    return image.point([255 if value > level else 0 for value in range(256)])


def rows(image: Image.Image) -> list[bytes]:
    data, width = image.tobytes(), image.width
    return [data[at : at + width] for at in range(0, len(data), width)]


def _dark(grey: Image.Image) -> Image.Image:
    """Return a mask of what is black, or plainly darker than the paper near it."""
    small = grey.reduce(max(3, min(grey.size) // 120))
    paper = small.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    level = paper.point(lambda value: max(BLACK, 0.76 * value - 8))
    return above(ImageChops.subtract(level.resize(grey.size, Image.Resampling.NEAREST), grey), 0)


def _straight(mask: Image.Image, reach: int) -> Image.Image:
    """Keep the upright and level strokes that go on for `reach` both ways. Little text has any."""
    blurs = (ImageFilter.BoxBlur((reach, 0)), ImageFilter.BoxBlur((0, reach)))
    return ImageChops.lighter(*(above(above(mask.filter(b), 254).filter(b), 0) for b in blurs))


def pieces(mask: Image.Image, pulse: Pulse = no_pulse) -> list[Piece]:
    """Return each piece of a mask. Corners join."""
    runs: list[tuple[int, int, int, int]] = []
    parents: list[int] = []

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = run = parents[parents[run]]
        return run

    upper = bottom = 0
    for pixels, alike in groupby(rows(mask)):
        pulse()
        top, bottom, first = bottom, bottom + len(list(alike)), len(runs)
        for left, right in map(re.Match.span, re.finditer(rb"\xff+", pixels)):
            parents.append(run := len(runs))
            runs.append((left, top, right, bottom))
            while upper < first and runs[upper][2] < left:
                upper += 1
            at = upper
            while at < first and runs[at][0] <= right:
                parents[root(at)] = run
                at += 1
        upper = first
    joined = defaultdict(list)
    for run, box in enumerate(runs):
        joined[root(run)].append(box)
    return [
        Piece(PixelBox(min(one)[0], one[0][1], max(run[2] for run in one), one[-1][3]), one)
        for one in joined.values()
    ]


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
    """The mask has the straight strokes of this piece alone."""


def patches(grey: Image.Image, pulse: Pulse) -> Iterator[Patch]:
    """Yield each large piece of ink on a page, flattened."""
    mask = _dark(grey)
    step = 1 + min(grey.size) // 1000
    found = pieces(above(mask.reduce(step), 0), pulse)
    for piece in sorted(found, key=lambda piece: piece.box.width):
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
            yield Patch(view, patch, _straight(own, max(5, min(grey.size) // 150)))


def _view(mask: Image.Image, box: PixelBox) -> Perspective:
    """Return the view from a piece's middle in which its four sides are upright and level."""
    x, y, mask = box.left + box.width // 2, box.top + box.height // 2, mask.crop(box)
    (b, h), (d, g) = _lean(mask), _lean(mask.transpose(Image.Transpose.TRANSPOSE))
    return Perspective(1 + g * x, b + h * x, x, d + g * y, 1 + h * y, y, g, h)


def _lean(mask: Image.Image) -> tuple[float, float]:
    """Return the slope of the upright lines in a piece's middle, and how fast they close."""
    width, height = mask.size
    sample = [*enumerate(rows(mask), start=-(height // 2))][:: 1 + height // 80]
    (one, left), (other, right) = (
        _side({y: find(row, 255) - width // 2 for y, row in sample if 255 in row})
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
