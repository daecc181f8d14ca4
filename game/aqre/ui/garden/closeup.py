"""A close-up shows an orchid whose buds open, or a corner where something has grown."""

import math
from typing import NamedTuple

import pygame
from pygame import Surface
from pygame.transform import rotozoom, smoothscale

from aqre.saves.settings import ThemeName
from aqre.ui.garden.artwork import Artwork, Pin, Size, blurred
from aqre.ui.garden.growth import Growth
from aqre.ui.garden.plan import PLANT_HEIGHT, plan_for
from aqre.ui.garden.scenery import part_of_garden

OPENING = 2.0
"""So many seconds pass from the first bud's swelling until the last flower is open."""

_ONE_FLOWER = 1.35  # seconds
_SWELLING = 0.4  # the share of them before it bursts
_SWOLLEN = 1.7  # times the bud's length
_FRAMED = (1600, 1000)  # the window whose garden is shown
_SHARPNESS = 0.62  # pixels to the unit, of what is out of focus
_DIMMED = (208, 212, 206)
_MOTES = 7


class Closeup(NamedTuple):
    """A close-up of one orchid is slow to make and quick to paint."""

    still: Surface
    """This is the plant in bud, with its neighbours out of focus."""
    bud: Surface
    flower: Surface
    pins: list[Pin]

    def paint(self, target: Surface, age: float) -> None:
        """Paint the orchid `age` seconds after its first bud began to swell."""
        target.blit(self.still)
        wait = (OPENING - _ONE_FLOWER) / max(1, len(self.pins) - 1)
        lowest_first = sorted(self.pins, key=lambda pin: -pin.y)
        for pin in self.pins:
            share = (age - wait * lowest_first.index(pin)) / _ONE_FLOWER
            self._open(target, pin, min(1, share))

    def _open(self, target: Surface, pin: Pin, share: float) -> None:
        """Paint one flower. Its bud swells, and then its petals spread and turn to the light."""
        opened = (share - _SWELLING) / (1 - _SWELLING)
        if opened > 0:
            eased = 1 - (1 - opened) ** 3
            start = pin.bud_length * _SWOLLEN
            side = start + (pin.side - start) * eased + pin.side * 0.07 * math.sin(math.pi * eased)
            facing = pin.facing * (0.45 + 0.55 * eased)
            lean = max(-40, min(40, (pin.bud_turn - pin.turn + 90) % 180 - 90))
            turn = pin.turn + lean * (1 - eased)
            target.blit(*pin._replace(side=side, turn=turn, facing=facing).holding(self.flower))
        if share > 0 and opened < 0.22:
            swollen = (1 - math.cos(math.pi * min(1, share / _SWELLING))) / 2
            length = pin.bud_length * (1 + (_SWOLLEN - 1) * swollen)
            bud = rotozoom(self.bud, -pin.bud_turn, length / self.bud.height)
            bud.set_alpha(round(255 * min(1, 1 - opened / 0.22)))
            target.blit(bud, bud.get_rect(center=(pin.x, pin.y)))
        if 0 < opened < 1:
            _pollen(target, pin, opened)


def closeup(size: Size, light: ThemeName, growth: Growth, level: int) -> Closeup:
    plan = plan_for(_FRAMED)
    pot = next(pot for pot in plan.pots() if pot.level == level)
    scale = min(size[1] / (PLANT_HEIGHT + 62), size[0] / 215) / pot.zoom
    view = plan.close_view(size, scale, pot.x, pot.y - pot.zoom * (PLANT_HEIGHT - 8) / 2)
    coarse = (max(1, round(view.box.w * _SHARPNESS)), max(1, round(view.box.h * _SHARPNESS)))
    around = part_of_garden(
        plan, view._replace(size=coarse, scale=_SHARPNESS), light, growth, level
    )
    around.fill(_DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    still, plant = smoothscale(blurred(around, 1), size), pot.prop(in_flower=False)
    still.blits(plant.layers(view))
    pins = Artwork(plant.art).pins(*view.at(pot.x, pot.y), pot.zoom * scale)
    side = max(pin.side for pin in pins) * 1.15
    length = max(pin.bud_length for pin in pins) * _SWOLLEN
    bud = Artwork(f"swelling-{level - 1:02}").render((length, length))
    return Closeup(still, bud, Artwork(pins[0].art).render((side, side)), pins)


def _pollen(target: Surface, pin: Pin, share: float) -> None:
    """Draw a few motes that fly from a flower as it opens, and dwindle to nothing."""
    for mote in range(_MOTES):
        reach = pin.side * (0.5 + 0.12 * (mote % 3)) * (0.4 + 0.8 * math.sqrt(share))
        step = pygame.Vector2(reach, 0).rotate(pin.turn * 9 + mote * 360 / _MOTES)
        radius = pin.bud_length * 0.075 * math.sin(math.pi * share)
        pygame.draw.aacircle(target, "#fff0b8", step + (pin.x, pin.y), radius)  # noqa: RUF005


class NewGrowth(NamedTuple):
    """This is a corner of the garden before and after something grew there."""

    before: Surface
    after: Surface

    def paint(self, target: Surface, age: float) -> None:
        """Paint the corner `age` seconds after the new growth began to show."""
        share = max(0, min(1, age / _ONE_FLOWER))
        if share < 1:
            target.blit(self.before)
        self.after.set_alpha(round(255 * share) if share < 1 else None)
        target.blit(self.after)


def new_growth(size: Size, light: ThemeName, before: Growth, after: Growth) -> NewGrowth:
    """Draw a close view of the basket that grew, or else of the vine's newest flower."""
    plan = plan_for(_FRAMED)
    grew = [basket for basket in plan.baskets(after) if basket not in plan.baskets(before)]
    prop = (grew or list(plan.vine(after)))[-1]
    view = plan.close_view(size, min(size) / (150 if grew else 66), prop.x, prop.y + 5)
    return NewGrowth(*(part_of_garden(plan, view, light, growth) for growth in (before, after)))
