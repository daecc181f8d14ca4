"""The plan says where everything stands in the garden, in units that suit any window."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pygame import FRect

from aqre.ui.garden.artwork import Size
from aqre.ui.garden.growth import BASKETS, Growth
from aqre.ui.garden.props import UNITS, Prop, Vista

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


@dataclass(frozen=True)
class Plan:
    """A plan fits the garden to one window. A tall one has more sky above it and table below."""

    view: Vista
    """This is the whole window."""
    left: float
    room: float
    """The plants stand from `left` over this width."""

    @property
    def zoom(self) -> float:
        return min(1.06, 0.42 + self.room / 2100)

    @property
    def middle(self) -> float:
        return self.left + self.room / 2

    @property
    def lantern_x(self) -> float:
        return self._hook(BASKETS) if self.view.top > -150 else self._hook(-1)

    def pots(self) -> list[Pot]:
        """Return the pots, from the back to the front."""
        pitch = self._pitch
        rows = (
            (_BACK_ROW, 0.5, pitch, SHELVES[0], 0.84),
            (_MIDDLE_ROW, 1, pitch, SHELVES[1], 0.92),
            (_FRONT_ROW, 0.5, min(pitch * 1.04, (self._moth_x - self.left - 150) / 6), 868, 1.02),
        )
        tops = [ground - PLANT_HEIGHT * self.zoom * nearness for *_, ground, nearness in rows]
        tops[-1] -= 10
        pots = []
        for (levels, indent, step, ground, nearness), top, below in zip(
            rows, tops, (*tops[1:], UNITS), strict=True
        ):
            for place, level in enumerate(levels):
                x = self.left + 15 + step * (place + indent)
                y = ground - (22 if levels is _FRONT_ROW and place % 2 == 0 else 0)
                size = self.zoom * nearness * (0.94, 1, 1.06)[level % 3]
                width = min(step - 4, 170)
                reach = FRect(x - width / 2, top, width, min(ground + 12, below - 4) - top)
                pots.append(Pot(level, x, y, size, reach))
        return pots

    def tea_things(self) -> Iterator[Prop]:
        """Yield what stands in front of the pots."""
        yield Prop("board", self.left + self.room * 0.26, 944, self.zoom * 0.9)
        yield Prop("teacup", self.left + self.room * 0.53, 936, self.zoom * 0.85)
        yield Prop("windfall", self._moth_x - 150, 930, self.zoom)
        yield Prop("great-moth", self._moth_x, 930)

    def baskets(self, growth: Growth) -> Iterator[Prop]:
        """Yield the baskets.

        The lower of their two tiers comes first, so that its cords pass behind.
        """
        zoom = min(1, 0.3 + (self._hook(2) - self._hook(0)) / 200)
        hung = zip(_HOOKS, enumerate(growth.chapters), strict=False)
        for hook, (chapter, stage) in sorted(hung, key=lambda pair: -(pair[0] % 2)):
            if stage:
                drop = (205 if hook % 2 else 102) + (0, 9, -7)[hook % 3]
                name = f"basket-{chapter:02}-{stage}"
                yield Prop(name, self._hook(hook), self.view.top + drop, zoom)

    def vine(self, growth: Growth) -> Iterator[Prop]:
        """Yield the morning glory, which grows along the roof by a flower for each daily puzzle."""
        step = self.view.box.width / _GLORIES
        for day in range(min(growth.dailies, 2 * _GLORIES)):
            run, place = divmod(day, _GLORIES)
            x, y = step * (place + 0.6 - run / 2), (16, 24, 12, 21, 27)[day % 5] + 17 * run
            kind = (day + day // 7) % _KINDS_OF_GLORY
            yield Prop(f"glory-{kind}", x, self.view.top + y, 1 - 0.14 * run)

    def butterflies(self, growth: Growth) -> Iterator[Prop]:
        for number, (dailies, share, y) in enumerate(_BUTTERFLIES):
            if growth.dailies >= dailies:
                x = self.left + 30 + (self.room - 60) * share
                yield Prop(f"butterfly-{number % _KINDS_OF_BUTTERFLY}", x, y, self.zoom)

    @property
    def _pitch(self) -> float:
        return (self.room - 30) / len(_BACK_ROW)

    @property
    def _moth_x(self) -> float:
        """Return where the great moth orchid rises, between the back row's last two pots."""
        return self.left + 15 + 7 * self._pitch

    def _hook(self, number: int) -> float:
        """Return where a hook is.

        They keep clear of the great moth orchid, unless there is sky above.
        """
        if self.view.top > -150:
            first, last = 55, max(self._moth_x - 560, 640) - 40
            x = first + (last - first) * number / (BASKETS + 0.6)
            return x + 32 if number == BASKETS else x  # The lantern hangs past the last basket.
        x = 130 + (self.view.box.width - 185) * number / (BASKETS - 1)
        return x - 22 if number < 0 else x  # The lantern hangs before the first.


@lru_cache(maxsize=4)
def plan_for(size: Size) -> Plan:
    scale = min(max(size) / _LONG_SIDE, min(size) / UNITS)
    width, height = size[0] / scale, size[1] / scale
    if height > width:
        sky = min(_MOST_SKY, max(0, height - _CARD_HEIGHT - 950))
        return Plan(Vista(size, scale, 0, -sky), 0, width)
    free = width - _CARD_EDGE
    room = min(free, 1750)
    view = Vista(size, scale, 0, -min(_MOST_SKY, height - UNITS))
    return Plan(view, _CARD_EDGE + (free - room) / 2, room)
