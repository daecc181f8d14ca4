"""What lies under the cards: the garden or the table, and a petal now and then."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from aqre.settings import ThemeName
from aqre.ui import garden

_PETAL_EVERY, _PETAL_LASTS, _PETAL_RATE = 36.0, 9.0, 30
"""Seconds between petals, seconds each takes to fall, and its frames a second."""


class View(NamedTuple):
    """A backdrop, whatever its size."""

    theme: ThemeName
    blooms: int | None
    """None for the table from above."""


class Backdrops:
    """Keeps each of the two backdrops as it was last drawn."""

    def __init__(self) -> None:
        self._kept: dict[bool, tuple[View, Surface]] = {}

    def get(self, view: View, size: tuple[int, int], *, rough: bool) -> Surface:
        """While the window is being resized, a `rough` stretch of the last one will do."""
        kept_view, image = self._kept.get(view.blooms is None, (None, None))
        if image and kept_view == view:
            if image.get_size() == size:
                return image
            if rough:
                return pygame.transform.scale(image, size)
        if view.blooms is None:
            image = garden.table(size, view.theme)
        else:
            image = garden.garden(size, view.theme, view.blooms)
        self._kept[view.blooms is None] = (view, image)
        return image


flower = lru_cache(maxsize=48)(garden.flower)
_petal = lru_cache(maxsize=16)(garden.petal)


def petal_frame(now: float) -> int | None:
    """Counts the frames of the drifting petal, or is None while there is none."""
    return int(now * _PETAL_RATE) if (now + 30) % _PETAL_EVERY < _PETAL_LASTS else None


def drift(target: Surface, now: float, lane: Rect, side: int) -> Rect:
    """Draw the drifting petal on its way down the lane, and return what it covers."""
    number, age = divmod(now + 30, _PETAL_EVERY)
    return falling_petal(target, int(number), age / _PETAL_LASTS, lane, side)


def falling_petal(target: Surface, seed: int, share: float, lane: Rect, side: int) -> Rect:
    """One petal, `share` of the way from above the lane to below it."""
    luck = random.Random(seed)
    start, phase, spin = luck.random(), luck.random() * math.tau, luck.uniform(-260, 260)
    x = lane.x + lane.width * start + 1.4 * side * math.sin(phase + share * 7)
    y = lane.y - side + (lane.height + 2 * side) * share
    image = pygame.transform.rotozoom(
        _petal(seed % garden.PETALS, side), phase * 57 + spin * share, 1
    )
    return target.blit(image, image.get_rect(center=(x, y)))
