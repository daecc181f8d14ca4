"""Under the cards lies the garden or the table, and now and then a petal drifts by."""

import math
import random
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from aqre.saves.settings import ThemeName
from aqre.ui.garden import blooms, scenery
from aqre.ui.garden.growth import Growth

_PLAIN = {"day": "#7d8f68", "evening": "#3a3a40", "contrast": "#0a0a0c"}
_PETAL_EVERY, _PETAL_LASTS, _PETAL_RATE = 36.0, 9.0, 30
"""A petal comes after so many seconds, falls for so many, and has so many frames a second."""
SHOWER, _SHOWER_PETALS = 7.0, 22


class Backdrop(NamedTuple):
    """A backdrop is what lies under the cards, whatever its size."""

    theme: ThemeName
    growth: Growth | None
    """This is None for the table from above."""


class Backdrops:
    """This keeps the latest garden and table.

    A thread draws them, so one can be got ready early.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._kept: dict[bool, tuple[Backdrop, tuple[int, int], Future[Surface]]] = {}

    def prepare(self, view: Backdrop, size: tuple[int, int]) -> Future[Surface]:
        """Begin to draw a backdrop, unless it is already there or on its way."""

        kept = self._kept.get(view.growth is None)
        if not kept or kept[:2] != (view, size):
            if view.growth is None:
                image = self._thread.submit(scenery.table, size, view.theme)
            else:
                image = self._thread.submit(scenery.garden, size, view.theme, view.growth)
            kept = self._kept[view.growth is None] = (view, size, image)
        return kept[2]

    def paint(self, target: Surface, view: Backdrop, *, hurried: bool) -> None:
        """Paint a backdrop. In a hurry, the last one stretched will do, or else a plain colour."""
        kept = self._kept.get(view.growth is None)
        if not hurried:
            target.blit(self.prepare(view, target.size).result())
        elif kept and kept[2].done():
            target.blit(pygame.transform.scale(kept[2].result(), target.size))
        else:
            target.fill(_PLAIN[view.theme])

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def petal_frame(now: float) -> int | None:
    """Return the number of the drifting petal's frame, or None while there is no petal."""
    return int(now * _PETAL_RATE) if (now + 30) % _PETAL_EVERY < _PETAL_LASTS else None


def drift(target: Surface, now: float, lane: Rect, side: int) -> Rect:
    """Draw the drifting petal on its way down the lane, and return what it covers."""
    number, age = divmod(now + 30, _PETAL_EVERY)
    return falling_petal(target, int(number), age / _PETAL_LASTS, lane, side)


def shower(target: Surface, age: float, lane: Rect, side: int) -> None:
    """Draw a flurry of petals down the lane, `age` seconds after it began. It lasts `SHOWER`."""
    clip = target.get_clip()
    target.set_clip(lane)
    across = lane.inflate(-4 * side, 0)  # They sway, and should stay whole.
    for seed in range(_SHOWER_PETALS):
        share = (age - 2 * seed / _SHOWER_PETALS) / (SHOWER - 2)
        if 0 < share < 1:
            falling_petal(target, seed, share, across, side)
    target.set_clip(clip)


def falling_petal(target: Surface, seed: int, share: float, lane: Rect, side: int) -> Rect:
    """Draw one petal, `share` of the way from above the lane to below it."""
    luck = random.Random(seed)
    start, phase, spin = luck.random(), luck.random() * math.tau, luck.uniform(-260, 260)
    x = lane.x + lane.width * start + 1.4 * side * math.sin(phase + share * 7)
    y = lane.y - side + (lane.height + 2 * side) * share
    image = pygame.transform.rotozoom(
        blooms.petal(seed % blooms.PETALS, side), phase * 57 + spin * share, 1
    )
    return target.blit(image, image.get_rect(center=(x, y)))
