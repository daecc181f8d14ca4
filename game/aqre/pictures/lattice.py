"""A grid is cut into cells, and the line along each side of each cell is measured."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from itertools import chain, pairwise, product
from math import inf, log
from statistics import mean, median
from typing import NamedTuple, TypeAlias

from PIL import ImageChops, ImageFilter, ImageStat
from PIL.Image import Image, Resampling, Transpose

from aqre.engine.budget import Pulse
from aqre.engine.grid import MAX_SIDE, Cell, Cells, Grid, each
from aqre.engine.puzzle import Borders
from aqre.pictures import ink
from aqre.pictures.ink import SMALLEST_PIECE, Patch, PixelBox

RIGHT, BELOW = 2, 3
"""These are two of the places in a cell's `Lattice.sides`."""
SMALLEST_CELL = 12
_BUTTON = 4 * SMALLEST_CELL
"""A frame that is lower than this may be a button."""
_FAINTEST = 6
"""A line must be this many grey levels darker than both its sides."""
_MOST_AXES = 4
"""So many ways to cut each side are tried. A large board's numbers pass for lines in dozens."""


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


def cells_of(cells: Iterable[Cell]) -> Cells:
    return sum(1 << cell for cell in cells)


class Lattice:
    """A lattice is a patch that is cut into cells, with the line along each side of each."""

    def __init__(self, patch: Patch, x: Axis, y: Axis) -> None:
        self.patch, self.x, self.y, self.box = patch, x, y, Grid(x.cells, y.cells)
        upright = _weighed(patch.grey, x, y)
        level = _weighed(patch.grey.transpose(Transpose.TRANSPOSE), y, x)
        self.sides = {
            self.box.cell(r, c): (upright[c][r], level[r][c], upright[c + 1][r], level[r + 1][c])
            for r, c in product(range(y.cells), range(x.cells))
        }
        """Each cell has the lines to its left, above it, to its right and below it."""
        rim = upright[0] + upright[-1] + level[0] + level[-1]
        self._outline = median([line.weight for line in rim if line.shows] or [0])
        self.least_border = _least_border(upright[1:-1] + level[1:-1], self._outline)
        shown = mean(line.shows for line in chain(*upright, *level))
        self.is_plain = shown > 0.85 or min(x.cells, y.cells) > 2
        """It is plainly a grid. A word on a button is not, nor a large kanji."""
        if min(x.end - x.start, y.end - y.start) < _BUTTON:
            self.is_plain = shown == 1

    def inside(self, cell: Cell) -> PixelBox:
        """Return a cell without the lines around it."""
        left, top, right, bottom = self.sides[cell]
        return PixelBox(
            left.end, top.end, max(right.start, left.end + 1), max(bottom.start, top.end + 1)
        )

    def around(self, cells: Cells) -> Iterator[tuple[Cell, Stretch, Cell]]:
        """Yield each side of these cells, between its cell and the place beyond it."""
        steps = -1, -self.box.stride, 1, self.box.stride
        for cell in each(cells):
            for line, step in zip(self.sides[cell], steps, strict=True):
                yield cell, line, cell + step

    def weighing(self, low: float, high: float = inf) -> Borders:
        """Return the inner lines whose weight lies between these two."""
        right, below = (
            cells_of(cell for cell, lines in self.sides.items() if low <= lines[side].weight < high)
            for side in (RIGHT, BELOW)
        )
        return Borders(right, below).inside(self.box)

    def contrast(self, cells: Cells, default: float) -> float:
        """Return the usual contrast of the grid lines around these cells."""
        thin = (line for _, line, _ in self.around(cells) if line.weight < self.least_border)
        return median([line.contrast for line in thin if not line.is_step] or [default])

    def gaps(self, cells: Cells) -> tuple[list[Cell], int]:
        """Return the cell at each gap in the outline of these cells, and that outline's length."""
        faint = min(self.least_border, 0.6 * self._outline)
        rim = [
            (cell, line)
            for cell, line, beyond in self.around(cells)
            if beyond < 0 or not cells >> beyond & 1
        ]
        return [cell for cell, line in rim if line.weight <= faint], len(rim)

    def usual_weights(self, cells: Cells) -> tuple[float, float]:
        """Return the usual weights of a grid line and of a border between these cells."""
        weights = [
            line.weight
            for cell, line, beyond in self.around(cells)
            if beyond > cell and cells >> beyond & 1
        ]
        thin = [weight for weight in weights if weight < self.least_border]
        thick = [weight for weight in weights if weight >= self.least_border]
        return median(thin or [0]), median(thick or [self._outline])


def _least_border(inner: Stretches, outline: float) -> float:
    """Return the weight that best parts borders from grid lines.

    Rounding to pixels widens some whole lines and not others, so it counts the gaps in weight
    along each line as well as those over the whole board.
    """
    lines = [[one.weight for one in line if one.shows and one.weight] for line in inner]
    lines.append([outline, *chain(*lines)])
    gaps = [
        (low, high, size)
        for row in lines
        for low, high in pairwise(sorted(row))
        if (size := log((high + 0.5) / (low + 0.5))) > 0.2 and high > 0.3 * outline
    ]
    return max(
        ((low + high) / 2 for low, high, _ in gaps),
        key=lambda weight: sum(size for low, high, size in gaps if low < weight < high),
        default=outline / 2,
    )


def lattices(patch: Patch, pulse: Pulse) -> Iterator[tuple[PixelBox, Lattice | None]]:
    """Yield each piece of ink that looks like a grid, with its cells if they can be made out."""
    _, grey, mask = patch
    turned = grey.transpose(Transpose.TRANSPOSE)
    specks = ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur(2)))
    grain = ImageStat.Stat(specks).median[0]

    def cuts(box: PixelBox) -> Iterator[tuple[float, PixelBox, Axis, Axis]]:
        """Score the ways to cut a box into cells that are square, as seen at a slant."""
        (left, top, right, bottom), stroke = box, _stroke(mask.crop(box))
        across = _axes(_profile(grey, top, bottom), left, right, stroke)
        down = _axes(_profile(turned, left, right), top, bottom, stroke)
        for x, y in product(across, down):
            if 0.62 < x.pitch / y.pitch < 1.6:
                pulse()
                least = _FAINTEST + 5 * (grain / x.pitch**0.5)
                yield _fit(_lines(grey, x, y), least) + _fit(_lines(turned, y, x), least), box, x, y

    for piece in ink.pieces(mask, pulse):
        if min(piece.box.size) < SMALLEST_PIECE:
            continue
        if good := [cut for box in _boxes(mask, piece.box) for cut in cuts(box) if cut[0] > 0]:
            _, box, x, y = max(good)
            yield box, Lattice(patch, x, y)
        elif _is_mesh(piece.mask):
            yield piece.box, None


def _is_mesh(mask: Image) -> bool:
    """Tell whether a way across and a way down meet more lines than they would in a frame."""
    ways = mask, mask.transpose(Transpose.TRANSPOSE)
    is_airy = min(mask.size) > 2 * SMALLEST_PIECE and ImageStat.Stat(mask).mean[0] < 255 / 4
    return is_airy and all(one.tobytes().count(b"\0\xff") > 2.3 * one.height for one in ways)


def _boxes(mask: Image, piece: PixelBox) -> set[PixelBox]:
    """Return a piece's box, and that of its longest lines, in case a caption touches a board."""

    def long_lines(box: PixelBox, size: tuple[int, int], share: float) -> tuple[int, ...]:
        means = mask.resize(size, Resampling.BOX, box)
        return ink.above(means, 255 * share).getbbox() or (0, 0, 1, 1)

    left, _, right, _ = long_lines(piece, (piece.width, 1), 0.6)
    box = piece._replace(left=piece.left + left, right=piece.left + right)
    _, top, _, bottom = long_lines(box, (1, box.height), 0.9)
    box = box._replace(top=box.top + top, bottom=box.top + bottom)
    left, _, right, _ = long_lines(box, (box.width, 1), 0.97)
    is_closed = left <= 2 and right >= box.width - 2
    return {piece, box} if is_closed else {piece}


def _stroke(mask: Image) -> int:
    """Return the outline's thickness, leaning to thin since dark cells thicken it in places."""
    rows = (row.lstrip(b"\0") for row in ink.rows(mask))
    runs = sorted(len(row) - len(row.lstrip(b"\xff")) for row in rows)
    return runs[len(runs) // 5]


def _axes(profile: bytes, start: int, end: int, stroke: int) -> list[Axis]:
    """Return the likeliest ways to cut one side. In each, most lines show over their length."""
    contrasts = {}
    for cells in range(2, MAX_SIDE + 1):
        axis = Axis(start + stroke / 2, end - stroke / 2, cells)
        # Too fine a line rules out large cells, as too thick a one does small cells.
        if max(SMALLEST_CELL, 3 * stroke) <= axis.pitch <= 40 * (stroke + 2):
            lines = [_line(profile, axis.at(at), axis.pitch).contrast for at in range(1, cells)]
            if sum(contrast < _FAINTEST / 2 for contrast in lines) <= cells // 4:
                contrasts[axis] = sum(lines)
    return nlargest(_MOST_AXES, contrasts, key=contrasts.__getitem__)


def _fit(lines: Stretches, least_contrast: float) -> float:
    """Score a cut. Too few cells leave lines unexplained, and too many expect absent ones."""
    shown = [[one.contrast >= least_contrast for one in line] for line in lines]
    return sum(
        1 if shows else -1.5
        for three in zip(shown, shown[1:], shown[2:], strict=False)
        for before, shows, after in zip(*three, strict=True)
        if before or shows or after  # A wide hole costs little.
    )


def _profile(grey: Image, top: float, bottom: float) -> bytes:
    """Return the mean of each column of pixels in a band."""
    return grey.resize((grey.width, 1), Resampling.BOX, (0, top, grey.width, bottom)).tobytes()


def _lines(grey: Image, x: Axis, y: Axis, start: float = 0.15, end: float = 0.85) -> Stretches:
    """Return the upright lines, each measured over this part of a cell's side."""
    bands = [_profile(grey, y.at(row + start), y.at(row + end)) for row in range(y.cells)]
    return [[_line(band, x.at(at), x.pitch) for band in bands] for at in range(x.cells + 1)]


def _weighed(grey: Image, x: Axis, y: Axis) -> Stretches:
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
    dimmer, lighter = sorted(papers)
    contrast, is_step = dimmer - darkest, dimmer < 0.88 * lighter
    if contrast < _FAINTEST / 2:
        # Dark shading hides a line, but where it ends there must be one.
        return Stretch(lighter - darkest if is_step else 0, 0, at, at + 1, is_step)
    weight, widths = 1 - darkest / dimmer, []
    for side, paper in zip(sides, papers, strict=True):
        edge = paper - 0.14 * (paper - darkest)
        width = next(at for at, value in enumerate(side) if value >= edge)
        weight += sum(1 - value / paper for value in side[:width])
        widths.append(width)
    return Stretch(contrast, weight, middle - widths[0], middle + 1 + widths[1], is_step)


def _paper(side: bytes) -> int:
    """Return the lightest shade beside a line, not counting a camera's grain and halos."""
    shades = sorted(side)
    paper = shades[-1 - len(side) // 5]
    if paper < ink.BLACK:  # Between black cells, puzz.link edges a border with one pale pixel.
        return max(1, shades[-1])
    return paper
