"""At a win, a vine runs through the joined shading from the last mark, and flowers."""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from operator import or_
from random import Random
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Rect, Surface

from aqre.engine.grid import Cell, Cells, Grid, each
from aqre.ui.garden import blooms
from aqre.ui.page import shapes
from aqre.ui.picture import FLOWERING, BoardPrint

_OPENING = 0.5
"""One flower takes so many seconds to open."""
_GROWING = FLOWERING - _OPENING
_OPENING_STEPS, _KINDS = 10, 3
_HEADINGS = ((0, -1), (-1, 0), (0, 1), (1, 0))
"""The headings are up, left, down and right, each a quarter turn anticlockwise from the last."""
_AHEAD, _TO_LEFT, _TO_RIGHT = 0, 1, 3
"""These turns are counted in quarters."""
_Flowers: TypeAlias = dict[int, list[tuple[Cells, int, int]]]
"""This gives for each kind of flower the cells of one ring that bear it, with their places."""


class _Sprig(NamedTuple):
    """A sprig is the part of the vine in one cell."""

    ring: int
    """This is how many cells from the start it is."""
    heading: int
    """This is the way that the vine was going when it came in."""
    turns: tuple[int, ...]
    """These are the ways that it leaves by."""
    flower: int | None


class Vine:
    """A vine belongs to one finished board.

    What it shows depends only on the time since the win.
    """

    def __init__(
        self, drawing: BoardPrint, shaded: Cells, last_mark: Cell | None, orchid: int
    ) -> None:
        grid, self._orchid = drawing.grid, orchid
        self._rings, self._entered = _spread(grid, shaded, last_mark or 0)
        self._within = list(accumulate(self._rings, or_, initial=0))
        count = len(self._rings)
        self._reached = [_GROWING * (ring / max(count, 1)) for ring in range(count + 1)]
        """This says when the vine enters each ring, and when it has crossed the last."""
        self._grid, self._numbered = grid, {cell for cell, _ in drawing.clues}
        self._sprigs: dict[Cell, _Sprig] = {}
        self._bearing: dict[int, _Flowers] = {}

    def crossed(self, age: float) -> Cells:
        """Return the cells whose stems are whole."""
        return self._within[max(0, bisect_right(self._reached, age) - 1)]

    def opened(self, age: float) -> Cells:
        """Return the cells in which nothing moves any more."""
        return self.crossed(age - _OPENING)

    def growing(self, age: float) -> Cells:
        """Return the cells that the vine is crossing."""
        ring = bisect_right(self._reached, age) - 1
        return self._rings[ring] if 0 <= ring < len(self._rings) else 0

    def draw_stem(self, target: Surface, cell: Cell, place: Rect, age: float) -> None:
        sprig, side = self._sprig(cell), place.width
        start, end = self._reached[sprig.ring : sprig.ring + 2]
        image = _stem(side, sprig.heading, sprig.turns, root=not sprig.ring)
        if age >= end:
            target.blit(image, place)
            return
        # What shows of it is a square that swells from where the vine comes in.
        reach, (x, y) = side * (age - start) / (end - start), _HEADINGS[sprig.heading]
        shown = Rect(0, 0, 2 * reach, 2 * reach) if sprig.ring else Rect(0, 0, reach, reach)
        back = side / 2 if sprig.ring else 0
        shown.center = (round(side / 2 - x * back), round(side / 2 - y * back))
        shown = shown.clip(image.get_rect())
        target.blit(image, shown.move(place.topleft), shown)

    def draw_flowers(self, target: Surface, cells: Cells, corner: Rect, age: float) -> None:
        """Draw the flowers of some cells, of which hundreds may be opening at once.

        `corner` is the place of the board's first cell.
        """
        side, blits = corner.width, []
        for ring, in_ring in enumerate(self._rings):
            if in_ring & cells:
                share = min(1, (age - self._reached[ring + 1]) / _OPENING)
                if (step := math.ceil(share * _OPENING_STEPS)) > 0:
                    for kind, flowers in self._flowers(ring).items():
                        image = _flower(side, self._orchid, kind, step)
                        x, y = image.get_rect(center=corner.center).topleft
                        blits += [
                            (image, (x + column * side, y + row * side))
                            for bit, row, column in flowers
                            if bit & cells
                        ]
        target.fblits(blits)

    def _flowers(self, ring: int) -> _Flowers:
        if ring not in self._bearing:
            kinds = self._bearing[ring] = _Flowers()
            for cell in each(self._rings[ring]):
                if (kind := self._sprig(cell).flower) is not None:
                    kinds.setdefault(kind, []).append((1 << cell, *self._grid.place(cell)))
        return self._bearing[ring]

    def _sprig(self, cell: Cell) -> _Sprig:
        if cell not in self._sprigs:
            bit, entered = 1 << cell, self._entered
            ring = bisect_right(self._within, False, key=lambda cells: bool(cells & bit)) - 1
            heading = next((way for way in range(4) if entered[way] & bit), 0)
            turns = tuple(
                turn
                for turn in range(4)
                if entered[way := (heading + turn) % 4] & _moved(self._grid, bit, way)
            )
            luck = hash((cell, ring, 7)) >> 8
            flowers = not turns or not ring or (ring % 2 == 0 and luck % 5 < 3)
            kind = luck // 5 % _KINDS if flowers and cell not in self._numbered else None
            self._sprigs[cell] = _Sprig(ring, heading, turns, kind)
        return self._sprigs[cell]


vine_of = lru_cache(maxsize=1)(Vine)


def _moved(grid: Grid, cells: Cells, heading: int) -> Cells:
    x, y = _HEADINGS[heading]
    step = x + y * grid.stride
    return cells << step if step > 0 else cells >> -step


def _spread(grid: Grid, shaded: Cells, last_mark: Cell) -> tuple[list[Cells], list[Cells]]:
    """Return the shading in rings around the last mark, and the cells entered each way."""
    rings, entered = [], [0, 0, 0, 0]
    near = next((ring & shaded for ring in grid.rings(1 << last_mark) if ring & shaded), 0)
    ring = near & -near
    luck = Random(last_mark)
    while ring:
        rings.append(ring)
        shaded, grown = shaded & ~ring, 0
        for heading in luck.sample(range(4), 4):
            new = _moved(grid, ring, heading) & shaded & ~grown
            entered[heading] |= new
            grown |= new
        ring = grown
    return rings, entered


_STEMS = {
    _AHEAD: "M50 101C50 82 42 68 47 52S50 18 50 -1",
    _TO_LEFT: "M50 101C50 66 34 50 -1 50",
    _TO_RIGHT: "M50 101C50 66 66 50 101 50",
}
_LEAVES = {
    _AHEAD: ((46, 68, -32), (50, 32, -150)),
    _TO_LEFT: ((40, 67, -22),),
    _TO_RIGHT: ((60, 67, -128),),
}
"""This says where each leaf of a stem sets out, and its angle."""


@lru_cache(maxsize=48)
def _stem(side: int, heading: int, turns: tuple[int, ...], *, root: bool) -> Surface:
    """Draw the stem of one cell as it comes in at the bottom, and then turn it."""
    if heading:
        return pygame.transform.rotate(_stem(side, 0, turns, root=root), 90 * heading)
    leaves: tuple[tuple[int, int, int], ...] = ()
    if root:
        path = "".join(f"M50 50l{51 * _HEADINGS[t][0]} {51 * _HEADINGS[t][1]}" for t in turns)
    elif turns:
        path = "".join(_STEMS[turn] for turn in turns)
        leaves = _LEAVES[turns[0]] if len(turns) == 1 else ()
    else:
        path, leaves = "M50 101C50 80 46 72 50 58", ((49, 66, -25),)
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
    return shapes.svg((side, side), body, (100, 100))


@lru_cache(maxsize=_KINDS * _OPENING_STEPS)
def _flower(side: int, orchid: int, kind: int, step: int) -> Surface:
    """Draw a flower, from a bud at the first step to open at the last.

    Each kind leans its own way.
    """
    share = step / _OPENING_STEPS
    size = 1 + 2.2 * (share - 1) ** 3 + 1.2 * (share - 1) ** 2  # It swells a little past its size.
    if step < _OPENING_STEPS:
        whole = _flower(side, orchid, kind, _OPENING_STEPS)
        return pygame.transform.rotozoom(whole, 50 * (1 - share) ** 2, max(size, 0.1))
    bloom = blooms.flower(orchid, round(side * 0.9), open=True)
    return pygame.transform.rotozoom(bloom, (14, -10, -24)[kind], 1)
