"""At a win, a vine runs through the joined shading from the last mark, and flowers."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pygame import Rect, Surface
from pygame.transform import rotate, rotozoom

from aqre.engine.grid import Cell, Cells, first
from aqre.ui.garden import blooms
from aqre.ui.page import shapes
from aqre.ui.picture import FLOWERING, BoardPrint

_OPENING = 0.5
"""One flower takes so many seconds to open."""
_OPENING_STEPS, _KINDS = 10, 3
_HEADINGS = ((0, -1), (-1, 0), (0, 1), (1, 0))
"""The headings are up, left, down and right, each a quarter turn anticlockwise from the last."""
_AHEAD, _TO_LEFT, _TO_RIGHT = 0, 1, 3
"""These turns are counted in quarters."""
_STEMS = {
    _AHEAD: "M50 101C50 82 42 68 47 52S50 18 50 -1",
    _TO_LEFT: "M50 101C50 66 34 50 -1 50",
    _TO_RIGHT: "M50 101C50 66 66 50 101 50",
}
_LEAVES = {
    _AHEAD: [(46, 68, -32), (50, 32, -150)],
    _TO_LEFT: [(40, 67, -22)],
    _TO_RIGHT: [(60, 67, -128)],
}
"""This says where each leaf of a stem sets out, and its angle."""


class Sprig(NamedTuple):
    """A sprig is the part of a vine in one cell. Its look depends only on the age of the win."""

    begins: float
    ends: float
    """The vine enters the cell at one age, and has crossed it at the other."""
    heading: int
    """This is the way that the vine was going when it came in."""
    turns: tuple[int, ...]
    """These are the ways that it leaves by."""
    flower: int | None
    """This is the kind of its flower, if it has one."""

    def draw_stem(self, target: Surface, place: Rect, age: float) -> None:
        side, is_root = place.width, self.begins == 0
        image = _stem(side, self.heading, self.turns, is_root)
        shown = image.get_rect()
        if age < self.ends:  # What shows is a square that swells from where the vine comes in.
            reach = side * (age - self.begins) / (self.ends - self.begins)
            x, y = (0, 0) if is_root else _HEADINGS[self.heading]
            width = reach if is_root else 2 * reach
            centre = round(side * (1 - x) / 2), round(side * (1 - y) / 2)
            shown = shown.clip(Rect(0, 0, width, width).move_to(center=centre))
        target.blit(image, shown.move(place.topleft), shown)

    def draw_flower(self, target: Surface, place: Rect, age: float, orchid: int) -> None:
        if self.flower is not None and age > self.ends:
            step = math.ceil(min(1, (age - self.ends) / _OPENING) * _OPENING_STEPS)
            image = _flower(place.width, orchid, self.flower, step)
            target.blit(image, image.get_rect(center=place.center))


Vine = dict[Cell, Sprig]


@lru_cache(maxsize=1)
def vine_of(drawing: BoardPrint, shaded: Cells, last_mark: Cell) -> Vine:
    """Return the vine of a finished board. It spreads from the last mark in rings."""
    if not shaded:
        return {}
    grid, luck, numbered = drawing.grid, Random(last_mark), dict(drawing.clues)
    nearest = first(next(ring & shaded for ring in grid.rings(1 << last_mark) if ring & shaded))
    # A ring gives the heading by which the vine entered each of its cells.
    rings, ring = [], {nearest: 0}
    turns: dict[Cell, list[int]] = {nearest: []}
    while ring:
        rings.append(ring)
        ring = {}
        for heading in luck.sample(range(4), 4):
            x, y = _HEADINGS[heading]
            for cell, entered in rings[-1].items():
                onward = cell + grid.cell(y, x)
                if onward >= 0 and shaded >> onward & 1 and onward not in turns:
                    ring[onward], turns[onward] = heading, []
                    turns[cell].append((heading - entered) % 4)
    vine, pace = {}, (FLOWERING - _OPENING) / len(rings)
    for number, ring in enumerate(rings):
        for cell, heading in ring.items():
            chance = hash((cell, number, 7)) >> 8
            flowers = not turns[cell] or number == 0 or (number % 2 == 0 and chance % 5 < 3)
            kind = chance // 5 % _KINDS if flowers and cell not in numbered else None
            ways = tuple(sorted(turns[cell]))
            vine[cell] = Sprig(number * pace, (number + 1) * pace, heading, ways, kind)
    return vine


@lru_cache(maxsize=48)
def _stem(side: int, heading: int, turns: tuple[int, ...], is_root: bool) -> Surface:
    """Draw the stem of one cell as it comes in at the bottom, and then turn it."""
    leaves = []
    if is_root:
        path = "".join(f"M50 50l{51 * _HEADINGS[t][0]} {51 * _HEADINGS[t][1]}" for t in turns)
    elif turns:
        path = "".join(_STEMS[turn] for turn in turns)
        if len(turns) == 1:
            leaves = _LEAVES[turns[0]]
    else:
        path, leaves = "M50 101C50 80 46 72 50 58", [(49, 66, -25)]
    width = max(4.2, 170 / side)
    body = "".join(
        f'<g transform="translate({x} {y}) rotate({angle})">'
        '<path d="M0 0C7 -11 22 -11 33 0C22 10 7 9 0 0Z" fill="#7fb86a"/>'
        '<path d="M0 0C7 -11 22 -11 33 0Q16 -2 0 0Z" fill="#aad68a"/></g>'
        for x, y, angle in leaves
    )
    body += (
        f'<g fill="none" stroke-linecap="round"><path d="{path}" stroke="#1c1230" opacity=".3" '
        f'stroke-width="{width * 1.7}"/><path d="{path}" stroke="#a3d184" stroke-width="{width}"/>'
        "</g>"
    )
    return rotate(shapes.svg((side, side), body, (100, 100)), 90 * heading)


@lru_cache(maxsize=_KINDS * _OPENING_STEPS)
def _flower(side: int, orchid: int, kind: int, step: int) -> Surface:
    """Draw a flower, from a bud at the first step to open at the last.

    Each kind leans its own way.
    """
    share = step / _OPENING_STEPS
    size = 1 + 2.2 * (share - 1) ** 3 + 1.2 * (share - 1) ** 2  # It swells a little past its size.
    if step < _OPENING_STEPS:
        whole = _flower(side, orchid, kind, _OPENING_STEPS)
        return rotozoom(whole, 50 * (1 - share) ** 2, max(size, 0.1))
    bloom = blooms.flower(orchid, round(side * 0.9), open=True)
    return rotozoom(bloom, (14, -10, -24)[kind], 1)
