"""A picture is parted into paper and joined pieces of ink."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from aqre.engine.budget import Pulse, no_pulse

BLACK = 40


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
    return image.point([255 * (value > level) for value in range(256)])


def rows(image: Image.Image) -> list[bytes]:
    data, width = image.tobytes(), image.width
    return [data[at : at + width] for at in range(0, len(data), width)]


def dark(grey: Image.Image) -> Image.Image:
    """Return a mask of what is black, or plainly darker than the paper near it."""
    small = grey.reduce(max(3, min(grey.size) // 120))
    paper = small.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    level = paper.point(lambda value: max(BLACK, 0.76 * value - 8))
    return above(ImageChops.subtract(level.resize(grey.size, Image.Resampling.NEAREST), grey), 0)


def straight(mask: Image.Image, reach: int) -> Image.Image:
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
