"""A grid is cut into cells, and the line along each side of each cell is measured."""

from collections.abc import Iterator
from itertools import islice, product
from statistics import mean, median
from typing import NamedTuple, TypeAlias

from PIL import Image, ImageChops, ImageFilter, ImageStat

from aqre.engine.budget import Pulse
from aqre.engine.grid import MAX_SIDE
from aqre.pictures import ink
from aqre.pictures.ink import PixelBox
from aqre.pictures.patches import SMALLEST_PIECE, Patch

RIGHT, BELOW = 2, 3
"""These are two of the places in what `Lattice.around` returns."""
SMALLEST_CELL = 12
_BUTTON = 4 * SMALLEST_CELL
"""A frame that is lower than this may be a button."""
_FAINTEST = 6
"""A line must be this many grey levels darker than both its sides."""


class Stretch(NamedTuple):
    """A stretch is the part of a line that is drawn between two places."""

    contrast: int
    weight: float
    """A black line this many pixels wide has as much ink."""
    start: int
    end: int
    """Its width runs from the start to the end."""
    is_step: bool
    """At a step, one side is plainly darker. A shadow's edge is softer than that."""

    @property
    def shows(self) -> bool:
        return self.contrast >= _FAINTEST


Stretches: TypeAlias = list[list[Stretch]]
"""Each line of the grid, the outline included, has a stretch beside each cell."""


class Axis(NamedTuple):
    """An axis cuts one side of a grid into equal cells, from the first line to the last."""

    start: float
    end: float
    cells: int

    @property
    def pitch(self) -> float:
        return (self.end - self.start) / self.cells

    def at(self, place: float) -> float:
        return self.start + place * self.pitch


class Lattice(NamedTuple):
    """A lattice is a grid's two axes, with what is drawn along each of its lines."""

    x: Axis
    y: Axis
    upright: Stretches
    level: Stretches

    @property
    def weights(self) -> list[list[float]]:
        """Return the weights that show, along each inner line."""
        return [
            [one.weight for one in line if one.shows and one.weight]
            for line in self.upright[1:-1] + self.level[1:-1]
        ]

    @property
    def outline(self) -> float:
        """Return the usual weight of the outermost lines."""
        rim = self.upright[0] + self.upright[-1] + self.level[0] + self.level[-1]
        return median([line.weight for line in rim if line.shows] or [0])

    @property
    def is_plain(self) -> bool:
        """Tell whether it is plainly a grid. A word on a button is not, nor a large kanji."""
        shown = mean(one.shows for line in self.upright + self.level for one in line)
        if min(self.x.end - self.x.start, self.y.end - self.y.start) < _BUTTON:
            return shown == 1
        return shown > 0.85 or min(self.x.cells, self.y.cells) > 2

    def around(self, row: int, column: int) -> tuple[Stretch, ...]:
        """Return the lines to a cell's left, above it, to its right and below it."""
        upright, level = self.upright[column : column + 2], self.level[row : row + 2]
        return upright[0][row], level[0][column], upright[1][row], level[1][column]

    def inside(self, row: int, column: int) -> PixelBox:
        """Return a cell without the lines around it."""
        left, top, right, bottom = self.around(row, column)
        return PixelBox(
            left.end, top.end, max(right.start, left.end + 1), max(bottom.start, top.end + 1)
        )


def lattices(patch: Patch, pulse: Pulse) -> Iterator[tuple[PixelBox, Lattice | None]]:
    """Yield each piece of ink that looks like a grid, with its cells if they can be made out."""
    grey, mask = patch.grey, ink.straight(patch.mask, patch.reach)
    turned = grey.transpose(Image.Transpose.TRANSPOSE)
    specks = ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur(2)))
    grain = ImageStat.Stat(specks).median[0]
    for piece in ink.pieces(mask, pulse):
        if min(piece.box.width, piece.box.height) < SMALLEST_PIECE:
            continue
        fits = [
            (
                _fit(_lines(grey, x, y), grain / x.pitch**0.5, pulse)
                + _fit(_lines(turned, y, x), grain / x.pitch**0.5, pulse),
                box,
                x,
                y,
            )
            for box in _boxes(mask, piece.box)
            for x, y in _divisions(grey, turned, box, _stroke(mask.crop(box)))
        ]
        if fits and max(fits)[0] > 0:
            _, box, x, y = max(fits)
            yield box, Lattice(x, y, _weighed(grey, x, y), _weighed(turned, y, x))
        elif _is_mesh(piece.mask):
            yield piece.box, None


def _is_mesh(mask: Image.Image) -> bool:
    """Tell whether a way across and a way down meet more lines than they would in a frame."""
    ways = mask, mask.transpose(Image.Transpose.TRANSPOSE)
    is_airy = min(mask.size) > 2 * SMALLEST_PIECE and ImageStat.Stat(mask).mean[0] < 255 / 4
    return is_airy and all(one.tobytes().count(b"\0\xff") > 2.3 * one.height for one in ways)


def _boxes(mask: Image.Image, piece: PixelBox) -> set[PixelBox]:
    """Return a piece's box, and that of its longest lines, in case a caption touches a board."""

    def long_lines(box: PixelBox, size: tuple[int, int], share: float) -> tuple[int, ...]:
        means = mask.resize(size, Image.Resampling.BOX, box)
        return ink.above(means, 255 * share).getbbox() or (0, 0, 1, 1)

    left, _, right, _ = long_lines(piece, (piece.width, 1), 0.6)
    box = piece._replace(left=piece.left + left, right=piece.left + right)
    _, top, _, bottom = long_lines(box, (1, box.height), 0.9)
    box = box._replace(top=box.top + top, bottom=box.top + bottom)
    left, _, right, _ = long_lines(box, (box.width, 1), 0.97)
    is_closed = left <= 2 and right >= box.width - 2
    return {piece, box} if is_closed else {piece}


def _stroke(mask: Image.Image) -> int:
    """Return the outline's thickness, leaning to thin since dark cells thicken it in places."""
    data, width = mask.tobytes(), mask.width
    rows = (data[at : at + width].lstrip(b"\0") for at in range(0, len(data), width))
    runs = sorted(len(row) - len(row.lstrip(b"\xff")) for row in rows)
    return runs[len(runs) // 5]


def _divisions(
    grey: Image.Image, turned: Image.Image, box: PixelBox, stroke: int
) -> Iterator[tuple[Axis, Axis]]:
    """Yield the ways to cut a box into cells that are square, as seen at a slant."""
    across = _axes(_profile(grey, box.top, box.bottom), box.left, box.right, stroke)
    down = _axes(_profile(turned, box.left, box.right), box.top, box.bottom, stroke)
    return ((x, y) for x, y in product(across, down) if 0.62 < x.pitch / y.pitch < 1.6)


def _axes(profile: bytes, start: int, end: int, stroke: int) -> Iterator[Axis]:
    """Yield the ways to cut one side for which most lines show, taken over their length."""
    for cells in range(2, MAX_SIDE + 1):
        axis = Axis(start + stroke / 2, end - stroke / 2, cells)
        if axis.pitch < max(SMALLEST_CELL, 3 * stroke):
            return
        if axis.pitch > 40 * (stroke + 2):  # Too fine a line for cells so large.
            continue
        lines = (_line(profile, axis.at(at), axis.pitch) for at in range(1, cells))
        missing = (line for line in lines if line.contrast < _FAINTEST / 2)
        if not any(islice(missing, cells // 4, None)):
            yield axis


def _fit(lines: Stretches, grain: float, pulse: Pulse) -> float:
    """Score a cut. Too few cells leave lines unexplained, and too many expect absent ones."""
    pulse()
    shown = [[one.contrast >= _FAINTEST + 5 * grain for one in line] for line in lines]
    return sum(
        1 if shows else -1.5
        for three in zip(shown, shown[1:], shown[2:], strict=False)
        for before, shows, after in zip(*three, strict=True)
        if before or shows or after  # A wide hole costs little.
    )


def _profile(grey: Image.Image, top: float, bottom: float) -> bytes:
    """Return the mean of each column of pixels in a band."""
    return grey.resize(
        (grey.width, 1), Image.Resampling.BOX, (0, top, grey.width, bottom)
    ).tobytes()


def _lines(
    grey: Image.Image, x: Axis, y: Axis, start: float = 0.15, end: float = 0.85
) -> Stretches:
    """Return the upright lines, each measured over this part of a cell's side."""
    bands = [_profile(grey, y.at(row + start), y.at(row + end)) for row in range(y.cells)]
    return [[_line(band, x.at(at), x.pitch) for band in bands] for at in range(x.cells + 1)]


def _weighed(grey: Image.Image, x: Axis, y: Axis) -> Stretches:
    """Return the upright lines, each weighing what its lightest part does.

    A border is heavy all along, so this discounts a number that stands against a line.
    """
    parts = [_lines(grey, x, y, start, start + 0.14) for start in (0.12, 0.43, 0.74)]
    return [
        [
            line._replace(weight=min(part[at][row].weight for part in parts))
            for row, line in enumerate(stretches)
        ]
        for at, stretches in enumerate(_lines(grey, x, y))
    ]


def _line(profile: bytes, near: float, pitch: float) -> Stretch:
    """Measure the darkest line near a place against the paper or shading on each side of it."""
    reach, at = max(2, round(0.07 * pitch)), int(near)
    window = range(max(1, at - reach), min(at + reach + 1, len(profile) - 1))
    middle = min(window, key=lambda place: profile[place] + abs(place - at))
    darkest, span = profile[middle], max(4, round(0.16 * pitch))
    sides = profile[max(0, middle - span) : middle][::-1], profile[middle + 1 : middle + 1 + span]
    papers = [_paper(side) for side in sides]
    is_step = min(papers) < 0.88 * max(papers)
    if min(papers) - darkest < _FAINTEST / 2:
        # Dark shading hides a line, but where it ends there must be one.
        return Stretch(max(papers) - darkest if is_step else 0, 0, at, at + 1, is_step)
    weight, widths = 1 - darkest / min(papers), []
    for side, paper in zip(sides, papers, strict=True):
        edge = paper - 0.14 * (paper - darkest)
        width = next(at for at, value in enumerate(side) if value >= edge)
        weight += sum(1 - value / paper for value in side[:width])
        widths.append(width)
    return Stretch(
        min(papers) - darkest, weight, middle - widths[0], middle + 1 + widths[1], is_step
    )


def _paper(side: bytes) -> int:
    """Return the lightest shade beside a line, not counting a camera's grain and halos."""
    shades = sorted(side)
    paper = shades[-1 - len(side) // 5]
    if paper < ink.BLACK:  # Between black cells, puzz.link edges a border with one pale pixel.
        return max(1, shades[-1])
    return paper
