"""The plan says where everything stands in the garden, in units that suit any window."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect

from aqre.ui.garden.artwork import UNITS, Prop, Size, Vista
from aqre.ui.garden.growth import BASKETS, Growth

SHELVES = (484, 672)
TABLE_EDGE = 750  # the far edge of the table, seen from the front
PLANT_HEIGHT = 245

_LONG_SIDE = UNITS * 4 / 3  # the least that a window's longer side measures
_CARD_EDGE = 545  # the menu's card covers a wide picture up to here
_CARD_HEIGHT = 405  # and the foot of a tall one by this much
_MOST_SKY = 270

# The levels whose orchids stand in each row, from the left. The campaign starts at the front.
_BACK_ROW = (17, 15, 19, 14, 18, 16, 20, 12)
_MIDDLE_ROW = (13, 7, 11, 9, 8, 10)
_FRONT_ROW = (4, 1, 6, 3, 2, 5)

# The hook of each chapter's basket, from the left. The first few are far apart.
_HOOKS = (9, 5, 13, 1, 11, 7, 3, 15, 10, 4, 14, 0, 8, 2, 12, 6)
_GLORIES, _KINDS_OF_GLORY = 30, 6  # along the roof; a second run of them fills the gaps
# The dailies that draw each butterfly, its share of the way along the shelves, and its height.
_BUTTERFLIES = (
    (7, 0.355, 268),
    (14, 0.68, 900),
    (21, 0.01, 560),
    (30, 0.55, 268),
    (45, 0.05, 905),
    (60, 0.93, 535),
    (90, 0.1, 425),
    (120, 0.42, 900),
    (180, 0.74, 300),
    (240, 0.02, 455),
    (300, 0.97, 600),
    (365, 0.66, 700),
)
_KINDS_OF_BUTTERFLY = 4


class Pot(NamedTuple):
    """A pot is the place of a campaign level's orchid."""

    level: int
    x: float
    y: float
    zoom: float
    reach: FRect
    """This is the part of the picture that is this orchid's and no other's."""

    def prop(self, *, in_flower: bool) -> Prop:
        return Prop(f"plant-{self.level - 1:02}", self.x, self.y, self.zoom, in_flower)


class Plan:
    """A plan fits the garden to one window. A tall one has more sky above it and table below."""

    def __init__(self, size: Size) -> None:
        scale = min(max(size) / _LONG_SIDE, min(size) / UNITS)
        width, height = size[0] / scale, size[1] / scale
        # The plants stand from `left` over the width of `room`.
        if height > width:
            sky, left, room = max(0, height - _CARD_HEIGHT - 950), 0.0, width
        else:
            sky, room = height - UNITS, min(width - _CARD_EDGE, 1750)
            left = _CARD_EDGE + (width - _CARD_EDGE - room) / 2
        self.view = Vista(size, scale, 0, -min(_MOST_SKY, sky))
        """This is the whole window."""
        self._left, self._room, self.middle = left, room, left + room / 2
        self.zoom = min(1.06, 0.42 + room / 2100)
        self._pitch = (room - 30) / len(_BACK_ROW)
        self._moth_x = left + 15 + 7 * self._pitch
        """The great moth orchid rises here, between the back row's last two pots."""
        # The hooks keep clear of that orchid, unless there is sky above. The lantern hangs past
        # the last basket, or else before the first.
        if sky < 150:
            first, step = 55, (max(self._moth_x - 560, 640) - 95) / (BASKETS + 0.6)
            self.lantern_x = first + step * BASKETS + 32
        else:
            first, step = 130, (width - 185) / (BASKETS - 1)
            self.lantern_x = first - step - 22
        self._first_hook, self._hook_step = first, step

    def pots(self) -> list[Pot]:
        """Return the pots, from the back to the front."""
        pitch = self._pitch
        rows = (
            (_BACK_ROW, 0.5, pitch, SHELVES[0], 0.84),
            (_MIDDLE_ROW, 1, pitch, SHELVES[1], 0.92),
            (_FRONT_ROW, 0.5, min(pitch * 1.04, (self._moth_x - self._left - 150) / 6), 868, 1.02),
        )
        tops = [ground - PLANT_HEIGHT * self.zoom * nearness for *_, ground, nearness in rows]
        tops[-1] -= 10
        pots = []
        for (levels, indent, step, ground, nearness), top, below in zip(
            rows, tops, (*tops[1:], UNITS), strict=True
        ):
            for place, level in enumerate(levels):
                x = self._left + 15 + step * (place + indent)
                y = ground - (22 if levels is _FRONT_ROW and place % 2 == 0 else 0)
                size = self.zoom * nearness * (0.94, 1, 1.06)[level % 3]
                width = min(step - 4, 170)
                reach = FRect(x - width / 2, top, width, min(ground + 12, below - 4) - top)
                pots.append(Pot(level, x, y, size, reach))
        return pots

    def foreground(self, growth: Growth) -> Iterator[Prop]:
        """Yield what is in front of the pots: the things on the table, and the butterflies."""
        left, room, zoom = self._left, self._room, self.zoom
        yield Prop("board", left + room * 0.26, 944, zoom * 0.9)
        yield Prop("teacup", left + room * 0.53, 936, zoom * 0.85)
        yield Prop("windfall", self._moth_x - 150, 930, zoom)
        yield Prop("great-moth", self._moth_x, 930)
        for number, (dailies, share, y) in enumerate(_BUTTERFLIES):
            if growth.dailies >= dailies:
                x = left + 30 + (room - 60) * share
                yield Prop(f"butterfly-{number % _KINDS_OF_BUTTERFLY}", x, y, zoom)

    def baskets(self, growth: Growth) -> Iterator[Prop]:
        """Yield the baskets.

        The lower of their two tiers comes first, so that its cords pass behind.
        """
        zoom = min(1, 0.3 + self._hook_step / 100)
        hung = zip(_HOOKS, enumerate(growth.chapters), strict=False)
        for hook, (chapter, stage) in sorted(hung, key=lambda pair: -(pair[0] % 2)):
            if stage:
                drop = (205 if hook % 2 else 102) + (0, 9, -7)[hook % 3]
                x = self._first_hook + self._hook_step * hook
                yield Prop(f"basket-{chapter:02}-{stage}", x, self.view.top + drop, zoom)

    def vine(self, growth: Growth) -> Iterator[Prop]:
        """Yield the morning glory, which grows along the roof by a flower for each daily puzzle."""
        step = self.view.box.width / _GLORIES
        for day in range(min(growth.dailies, 2 * _GLORIES)):
            run, place = divmod(day, _GLORIES)
            x, y = step * (place + 0.6 - run / 2), (16, 24, 12, 21, 27)[day % 5] + 17 * run
            kind = (day + day // 7) % _KINDS_OF_GLORY
            yield Prop(f"glory-{kind}", x, self.view.top + y, 1 - 0.14 * run)

    def close_view(self, size: Size, scale: float, x: float, y: float) -> Vista:
        """Return a view that is as nearly centred on a point as the garden's edges allow."""
        box = Vista(size, scale).box.move_to(center=(x, y)).clamp(self.view.box)
        return Vista(size, scale, *box.topleft)


plan_for = lru_cache(maxsize=4)(Plan)
