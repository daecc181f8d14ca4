"""The joined pieces of ink in a picture."""

import re
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from aqre.engine.budget import Pulse, no_pulse

_RUN = re.compile(rb"\xff+")


class Box(NamedTuple):
    """In pixels. The right and the bottom are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def moved(self, by: int) -> "Box":
        return Box(*(side + by for side in self))

    def holds(self, other: "Box") -> bool:
        """Whether the other's centre is inside."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x < self.right and self.top <= y < self.bottom


def above(image: Image.Image, level: float) -> Image.Image:
    """A mask: white where the picture is lighter than this, and black elsewhere."""
    return image.point([255 * (value > level) for value in range(256)])


def straight(mask: Image.Image, reach: int) -> Image.Image:
    """Only the upright and level strokes that go on for `reach` both ways. Little text has any."""
    blurs = (ImageFilter.BoxBlur((reach, 0)), ImageFilter.BoxBlur((0, reach)))
    return ImageChops.lighter(*(above(above(mask.filter(b), 254).filter(b), 0) for b in blurs))


def pieces(mask: Image.Image, pulse: Pulse = no_pulse) -> list[Box]:
    """The box of each piece of a mask. Corners join."""
    data, width = mask.tobytes(), mask.width
    boxes: dict[int, Box] = {}
    parents: list[int] = []

    def root(piece: int) -> int:
        while parents[piece] != piece:
            parents[piece] = parents[parents[piece]]
            piece = parents[piece]
        return piece

    upper: list[tuple[int, int, int]] = []
    bottom = 0
    for pixels, alike in groupby(data[at : at + width] for at in range(0, len(data), width)):
        pulse()
        top, bottom, row, passed = bottom, bottom + len(list(alike)), [], 0
        for run in _RUN.finditer(pixels):
            (left, right), piece = run.span(), len(parents)
            box = Box(left, top, right, bottom)
            parents.append(piece)
            while passed < len(upper) and upper[passed][1] < left:
                passed += 1
            at = passed
            while at < len(upper) and upper[at][0] <= right:
                if (other := root(upper[at][2])) != piece:
                    parents[other], box = piece, box.joined(boxes.pop(other))
                at += 1
            boxes[piece] = box
            row.append((left, right, piece))
        upper = row
    return list(boxes.values())
