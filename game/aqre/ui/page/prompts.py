"""Telling what to press: the strip at the foot of the window, and a pad's glyphs on buttons."""

from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import Surface

from aqre.language import say
from aqre.ui.input.actions import BINDINGS, Action, Device, prompt_for
from aqre.ui.input.inputs import Inputs
from aqre.ui.page import glyphs, shapes, text
from aqre.ui.page.controls import Button
from aqre.ui.page.page import FOOT, Page
from aqre.ui.page.scrolling import has_more_to_read

_WORDS, _GLYPH, _BADGE = 15, 21, 20
"""Heights, in layout units."""


def paint_strip(target: Surface, page: Page, inputs: Inputs, keys: Mapping[str, str]) -> None:
    size, height = page.pixels(_WORDS), page.pixels(_GLYPH)
    pairs: list[tuple[Surface | str, str]] = []
    tips = list(page.prompts)
    if has_more_to_read(page):
        tips = [(Action.LATER, say("Read on")), *(tip for tip in tips if tip[0] != Action.LATER)]
    for source, words in tips:
        if not isinstance(source, Action):
            pairs.append((source, words))
        elif name := prompt_for(source, inputs.device, keys):
            if inputs.device is Device.PAD:
                pairs.append((glyphs.pad(name, inputs.pads.brand, height), words))
            elif inputs.device is Device.KEYBOARD:
                pairs.append((glyphs.key(name, height), words))
    if pairs:
        strip = _strip(
            tuple(pairs), size, page.palette.border, page.size[0], 1 if page.enlarged else 0.8
        )
        centre = (page.size[0] // 2, page.size[1] - page.pixels(FOOT / 2))
        target.blit(strip, strip.get_rect(center=centre))


def badges(page: Page) -> list[tuple[Button, str]]:
    """The buttons that one press of a pad works, and that the strip does not already name."""
    buttons = [c for c in page.controls if isinstance(c, Button) and c.enabled]
    named = {source for source, _ in page.prompts} | {Action.BACK}
    own = {button.pad for button in buttons}
    pairs = [(button, button.pad) for button in buttons if button.pad]
    for button in buttons:
        action = None if button.pad or button.shortcut in named else button.shortcut
        if action and BINDINGS[action].pad not in own | {""}:
            pairs.append((button, BINDINGS[action].pad))
    return pairs


def paint_badges(target: Surface, page: Page, inputs: Inputs) -> None:
    if inputs.device is Device.PAD:
        for button, name in badges(page):
            glyph = glyphs.pad(name, inputs.pads.brand, page.pixels(_BADGE))
            corner = button.rect.move(page.pixels(3), -page.pixels(5)).topright
            target.blit(glyph, glyph.get_rect(topright=corner))


@lru_cache(maxsize=8)
def _strip(
    pairs: tuple[tuple[Surface | str, str], ...], size: int, ground: str, most: int, opacity: float
) -> Surface:
    """Inputs and what they do, in a row: as many as fit."""
    parts, width = [], size
    for cap, words in pairs:
        if isinstance(cap, str):
            cap = text.block(cap, text.SANS_BOLD, size, "#ffe2a8", (most, size), "left").image
        label = text.block(words, text.SANS, size, "#fbf6ec", (most, size), "left").image
        after = width + cap.width + round(size * 0.4)
        if after + label.width + size <= most:
            parts += [(cap, width), (label, after)]
            width = after + label.width + size
    strip = Surface((width, round(size * 1.85)), pygame.SRCALPHA)
    shapes.box(strip, strip.get_rect(), size, ground, opacity=opacity)
    for image, x in parts:
        strip.blit(image, image.get_rect(left=x, centery=strip.height // 2))
    return strip
