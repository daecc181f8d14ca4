"""A theme gives layouts with an idea that can be seen. This is the one table of them.

A layout is regions with no numbers yet. Each theme's function draws one at random. It may fail and
give None, and is then simply asked again.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from aqre.engine.generator.dice import Dice
from aqre.engine.generator.shapes import (
    Pattern,
    are_apart,
    blocks,
    drawn,
    everywhere,
    images,
    keeps,
    pack,
    turns,
)
from aqre.engine.grid import Cells, Grid, each
from aqre.engine.rules import Sum

Sketch: TypeAlias = dict[Cells, int | None]
"""A sketch gives each region its number or None. What the regions leave is the ground."""


def sums_of(sketch: Sketch) -> list[Sum]:
    """Return the regions of a sketch that have a number."""
    return [(shape, number) for shape, number in sketch.items() if number is not None]


class Layout(NamedTuple):
    shapes: Sequence[Cells]
    """These areas may take a number. What they leave of the board is unnumbered ground."""
    is_open: bool = False
    """An open layout rubs out each shape with no number. Only then may the shapes overlap."""
    numbers: Sequence[int] = ()
    """Only these numbers are allowed, if there are any."""
    may_merge: bool = False
    """With this, a region may grow over its neighbours, to make the puzzle harder."""
    pattern: Pattern = "none"
    """In an open layout, a shape with a number brings its images under this pattern along."""

    def has_use_for(self, number: int) -> bool:
        return not self.numbers or number in self.numbers

    def sketch(self, grid: Grid, sums: Sequence[Sum] = ()) -> Sketch:
        """Return the shapes that are drawn when these have numbers."""
        shapes = self.shapes
        if self.is_open:
            shapes = [image for shape, _ in sums for image in images(grid, self.pattern, shape)]
        return dict.fromkeys(shapes) | dict(sums)


BAR_2, BAR_3, BAR_4, BAR_5, BAR_6, BAR_7 = blocks(*((1, length) for length in range(2, 8)))
BLOCK_2X2, BLOCK_2X3, BLOCK_2X4, BLOCK_2X5, BLOCK_2X6 = blocks(*((2, n) for n in range(2, 7)))
BLOCK_3X3, BLOCK_3X4, BLOCK_3X5, BLOCK_4X4 = blocks((3, 3), (3, 4), (3, 5), (4, 4))
CORNER, ELL, TEE, ESS = "##/#.", "###/#..", "###/.#.", "##./.##"
PEE, LONG_ELL, VEE, CUP = "###/##.", "####/#...", "###/#../#..", "###/#.#"
STAIR, CROSS, WYE = "##./.##/..#", ".#./###/.#.", "####/.#.."
SMALL_BLOCKS = turns(BAR_2, BAR_3, BLOCK_2X2, BLOCK_2X3)
KITS = (
    turns(BAR_2, BAR_3, BAR_4, BAR_5, BLOCK_2X2, BLOCK_2X2),
    turns(BAR_3, BAR_4, BLOCK_2X3, BLOCK_2X4, BLOCK_3X3, BAR_2),
    turns(BAR_2, BLOCK_2X2, BAR_3) + turns(CORNER, VEE),
    turns(BAR_3, BLOCK_2X2) + turns(ELL, TEE, ESS),
    turns(BAR_2, BAR_3) + turns(CROSS, TEE, CORNER) + turns(CROSS) * 6,
    turns(BAR_3, BLOCK_2X3) + turns(PEE, STAIR, CORNER),
    turns(BAR_2, BAR_4) + turns(CUP, LONG_ELL, VEE, CORNER),
)
HALLS = turns(BLOCK_2X4, BLOCK_2X5, BLOCK_3X4, BLOCK_4X4, BLOCK_3X5)
"""These regions are large enough to hold an argument."""
_LARGE = BLOCK_2X3, BLOCK_2X4, BLOCK_3X3, BLOCK_2X5, BLOCK_3X4, BLOCK_4X4, BLOCK_3X5, BLOCK_2X6
BARS = turns(BAR_4, BAR_5, BAR_6)
_TILES = (
    *(BAR_2, BAR_3, BAR_3, BAR_4, BAR_4, BAR_5, BLOCK_2X2, BLOCK_2X3, BLOCK_2X4),
    *(CORNER, CORNER, ELL, ELL, TEE, PEE, LONG_ELL, WYE),
)
_SAME_NUMBERS = (
    (turns(BAR_2), ((0, 1),)),
    (turns(BAR_3), ((0, 1), (1, 3))),
    (turns(BAR_2, BLOCK_2X2, BLOCK_2X3, BLOCK_2X4, BLOCK_3X3), ((1, 2),)),
    (turns(CORNER, ELL, VEE), ((0, 3), (1, 4))),
    (turns(BAR_3, BAR_4, BAR_5, BLOCK_2X2, BLOCK_2X3), ((1,), (3,), (1, 3), (1, 4))),
    (turns(BAR_2, BAR_3, BAR_4, BAR_5, BAR_6), ((1, 2), (1, 3), (1, 4), (3, 4))),
    (turns(BAR_3, BAR_5, BLOCK_2X2, BLOCK_2X3, BLOCK_2X5), ((2, 3), (2, 3), (1, 4), (3, 4))),
    (turns(BAR_3, BAR_4, BAR_5, BAR_6, BAR_7), ((1,), (1, 3), (1, 5))),
    (turns(BAR_4, BAR_5, BLOCK_2X2, BLOCK_2X3, BLOCK_3X3), ((1, 3), (1, 4))),
)
"""Each kit of shapes stands with the numbers that can settle a board of it."""
DRAWS = 400
"""A theme that gives no layout in so many draws has none for this board."""
LARGEST_NUMBERED = 28
"""A number on a larger region is a chore to count."""
LEAST_TILED = 0.88
"""The one shape of a tiling covers this share of it. Not every board can be covered wholly."""


def scattered(grid: Grid, pictures: Sequence[str], pattern: Pattern) -> Layout:
    """Return the open layout in which these shapes may lie anywhere clear of their images."""
    shapes = everywhere(grid, pictures)
    if pattern != "none":
        shapes = [shape for shape in shapes if are_apart(images(grid, pattern, shape))]
    return Layout(shapes, is_open=True, pattern=pattern)


def tiling(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Repeat one shape over the board."""
    tile, cells = dice.pick(_TILES), grid.cell_count
    size = tile.count("#")
    if size * 5 > cells or (size == 2 and cells > 64):
        return None
    for gaps in range(cells % size, cells % size + size + 1, size):
        if gaps <= cells * (1 - LEAST_TILED) and (
            tiles := pack(grid, grid.all, turns(tile), pattern, dice, gaps)
        ):
            return Layout(tiles)
    return None


def same_number(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Allow one number or two, wherever on the board they are of use."""
    pictures, choices = dice.pick(_SAME_NUMBERS)
    return scattered(grid, pictures, pattern)._replace(numbers=dice.pick(choices))


def lattice(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Put small regions at regular places on an open ground, where they are of use.

    Islands of one shape at every place of a lattice hardly ever settle the ground between them.
    """
    if pattern != "none":
        return None
    kind, top, left = dice.below(6), dice.below(2), dice.below(2)
    places = map(grid.place, each(grid.all))
    if kind < 3:  # Blocks that never touch, one to each third row and column.
        starts = [(r, c) for r, c in places if r % 3 == top and c % 3 == left]
        placed = [grid.block(*start, *size) for start in starts for size in product((1, 2), (1, 2))]
    elif kind < 5:
        placed = [grid.block(r, c, 1, 1) for r, c in places if (r + c) % 2 == top]
    else:
        placed = [grid.block(r, c, 1, 1) for r, c in places if r % 2 == top]
    return Layout([shape for shape in placed if not shape & ~grid.all], is_open=True)


def frame(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Draw rings, one inside another. One is left whole, and others are cut into pieces."""
    bands, depth, shortest = [], 0, min(grid.width, grid.height)
    while 2 * depth < shortest:
        thickness = dice.pick((1, 1, 2, 2, 3) if depth else (1, 2, 2)[: shortest // 3])
        bands.append((inside(grid, depth) & ~inside(grid, depth + thickness), thickness))
        depth += thickness
    if len(bands) < 2:
        return None
    whole = dice.below(len(bands) - 1)
    shapes = []
    for place, (band, thickness) in enumerate(bands):
        is_centre = place == len(bands) - 1
        if place == whole or (is_centre and band.bit_count() <= 9 and dice.below(3)):
            shapes.append(band)
            continue
        if thickness == 1:
            kit = turns(BAR_2, BAR_3, BAR_4) + turns(dice.pick((CORNER, VEE, ELL)))
        else:
            kit = dice.pick((SMALL_BLOCKS, *KITS[:4]))
        if not (pieces := pack(grid, band, kit, pattern, dice, gaps=dice.pick((0, 1, 4)))):
            return None
        shapes += pieces
    if bands[whole][0].bit_count() * 20 > grid.cell_count * (11 if shortest > 5 else 15):
        return None
    return Layout([shape for shape in shapes if shape.bit_count() <= LARGEST_NUMBERED])


def inside(grid: Grid, margin: int) -> Cells:
    """Return the rectangle that is left without so many rows and columns at each side."""
    rows, columns = grid.height - 2 * margin, grid.width - 2 * margin
    return grid.block(margin, margin, rows, columns) if min(rows, columns) > 0 else 0


def pinwheel(grid: Grid, _pattern: Pattern, dice: Dice) -> Layout | None:
    """Draw regions round a hub that are the same after a quarter turn."""
    hub = inside(grid, (grid.width - 1) // 2 - dice.below(2))
    if hub.bit_count() == 9 and dice.below(2):
        hub = drawn(grid, CROSS) << grid.cell(grid.width // 2 - 1, grid.width // 2 - 1)
    if hub.bit_count() * 3 > grid.cell_count or (grid.width % 2 == 0 and not dice.below(3)):
        hub = 0
    vanes = _large(grid, grid.all ^ hub, "quarter", dice) if dice.below(2) else []
    rest = grid.all ^ hub ^ sum(vanes)
    pieces = pack(grid, rest, dice.pick(KITS), "quarter", dice, gaps=dice.pick((1, 1, 5)))
    return Layout([*filter(None, [hub]), *vanes, *pieces]) if pieces else None


def rooms(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Draw rectangles of all sizes, a few of them large."""
    halls: list[Cells] = []
    for _ in range(1 + grid.cell_count // 60):
        halls += _large(grid, grid.all ^ sum(halls), pattern, dice)
    kit = turns(BAR_3, BAR_4, BLOCK_2X2) + turns(BLOCK_2X3, BLOCK_2X4, BLOCK_3X3, BLOCK_2X5) * 3
    kit = kit if dice.below(4) else dice.pick(KITS[:2]) + turns(BLOCK_2X3, BAR_2)
    pieces = pack(grid, grid.all ^ sum(halls), kit, pattern, dice, gaps=dice.below(3))
    return Layout([*halls, *pieces]) if pieces else None


def _large(grid: Grid, free: Cells, pattern: Pattern, dice: Dice) -> list[Cells]:
    """Return a large rectangle with its images, or nothing if there is no room for them."""
    if modest := [block for block in _LARGE if 5 * block.count("#") <= grid.cell_count]:
        for shape in dice.shuffled(everywhere(grid, turns(dice.pick(modest[-6:])))):
            if are_apart(group := images(grid, pattern, shape)) and not sum(group) & ~free:
                return list(group)
    return []


def mosaic(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Fit small shapes of one family together."""
    pieces = pack(grid, grid.all, dice.pick(KITS[2:]), pattern, dice, gaps=dice.below(5))
    return Layout(pieces) if pieces else None


def stripes(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Draw bands of upright bars, with open ground between some of them."""
    heights: list[int] = []
    while 2 * sum(heights) + 4 < grid.height:
        heights.append(dice.pick((1, 2, 2, 3, 3, 4)))
    heights = [h for h in (*heights, grid.height - 2 * sum(heights), *reversed(heights)) if h]
    if len(heights) < 2 or min(heights) < 1:
        return None
    shapes, row, is_spaced = [], 0, len(heights) % 2 and dice.below(3)
    for place, height in enumerate(heights):
        band = grid.block(row, 0, height, grid.width)
        row += height
        if is_spaced and place % 2:
            continue
        lengths = ((2, 3, 4), (1, 1, 2), (1, 1, 2), (1,))[height - 1][: 1 + dice.below(3)]
        kit = blocks(*((height, length) for length in lengths))
        if not (bars := pack(grid, band, kit, "mirror" if pattern != "none" else pattern, dice)):
            return None
        shapes += bars
    return Layout(shapes) if 2 * sum(shapes).bit_count() >= grid.cell_count else None


def stairs(grid: Grid, _pattern: Pattern, dice: Dice) -> Layout | None:
    """Draw staircases that run from corner to corner, each cut into flights."""
    width, flight, shift = dice.pick((2, 2, 3)), dice.pick((2, 2, 3)), dice.below(3)
    is_rising, lean = dice.below(2), dice.below(2)
    areas = defaultdict[object, Cells](int)
    for cell in each(grid.all):
        row, column = grid.place(cell)
        along = column if is_rising else grid.width - 1 - column
        stair = (row + along + shift) // width
        areas[stair, (row + stair * lean) // flight] |= 1 << cell
    return Layout(list(areas.values()))


def islands(grid: Grid, pattern: Pattern, dice: Dice) -> Layout | None:
    """Allow a few shapes of one family, wherever on an open ground they are of use."""
    kit = (
        *dice.pick((*KITS, *KITS[:2] * 2)),
        *dice.pick((HALLS, BARS, HALLS + BARS)),
        *SMALL_BLOCKS,
        "#",
    )
    return scattered(grid, kit, pattern)


class Theme(NamedTuple):
    draw: Callable[[Grid, Pattern, Dice], Layout | None]
    weight: int
    """The seed chooses the theme so often, for a board that is not gentle."""
    patterns: tuple[Pattern, ...] = ("none",)
    """The theme chooses among these symmetries when none is asked for."""


_ANY: tuple[Pattern, ...] = ("none", "rotate", "rotate", "mirror", "both mirrors", "quarter")
THEMES: Mapping[str, Theme] = {
    "tiling": Theme(tiling, 1, _ANY),
    "same-number": Theme(same_number, 22),
    "lattice": Theme(lattice, 0),
    "frame": Theme(frame, 1, ("rotate", "both mirrors", "quarter", "quarter")),
    "pinwheel": Theme(pinwheel, 2),
    "rooms": Theme(rooms, 3, ("none", "none", "rotate", "rotate", "mirror")),
    "mosaic": Theme(mosaic, 1, _ANY),
    "stripes": Theme(stripes, 1, ("mirror",)),
    "stairs": Theme(stairs, 0),
    "islands": Theme(islands, 2, ("none", "none", "rotate", "mirror")),
}


def draw(
    theme: str, grid: Grid, symmetry: Pattern | None, largest: float, dice: Dice
) -> Layout | None:
    """Return a layout of a theme that keeps a limit on its regions, if one is found.

    With no symmetry given, not even "none", the theme chooses among its own.
    """
    row, box = THEMES[theme], Grid(grid.width, grid.height)
    for _ in range(DRAWS):
        pattern: Pattern = symmetry or dice.pick(row.patterns)
        if (layout := row.draw(box, pattern, dice)) is None:
            continue
        layout = _cropped(layout, grid) if grid.holes else layout
        if layout.is_open:
            fitting = [shape for shape in layout.shapes if shape.bit_count() <= largest]
            return layout._replace(shapes=fitting)
        areas = [*layout.shapes, *grid.groups(grid.all ^ sum(layout.shapes))]
        is_small = max(map(int.bit_count, areas)) <= largest
        if is_small and keeps(grid, symmetry or "none", areas):
            return layout
    return None


def _cropped(layout: Layout, grid: Grid) -> Layout:
    """Take out the holes. A single cell that they cut off goes to its smallest neighbour."""
    if layout.is_open:
        whole = (s for s in layout.shapes if not sum(images(grid, layout.pattern, s)) & grid.holes)
        return layout._replace(shapes=list(whole))
    parts = {part for shape in layout.shapes for part in grid.groups(shape & grid.all)}
    for crumb in sorted(part for part in parts - set(layout.shapes) if part.bit_count() == 1):
        beside = sorted(part for part in parts if part & grid.rim(crumb))
        if crumb in parts and beside:
            host = min(beside, key=int.bit_count)
            parts ^= {crumb, host, crumb | host}
    return layout._replace(shapes=sorted(parts))
