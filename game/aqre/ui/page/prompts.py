"""Prompts tell what to press, in a strip at the window's foot and by a pad's glyphs on buttons."""

from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import Surface

from aqre.language import say
from aqre.ui.input import Action, InputDevice
from aqre.ui.input.bindings import BINDINGS, prompt_for
from aqre.ui.input.inputs import Inputs
from aqre.ui.input.pads import Brand, pad_name
from aqre.ui.page import FOOT, Page, shapes, text
from aqre.ui.page.controls import Button
from aqre.ui.page.scroller import has_more_to_read

_BODY, _RIM, _INK = "#2a2533", "#cfc6d6", "#fbf6ec"
_DISC = '<circle cx="12" cy="12" r="11"/>'
_XBOX_COLOURS = {"A": "#7fd66b", "B": "#ff8577", "X": "#78b9ff", "Y": "#ffd84d"}
_PLAYSTATION_FACES = {
    "A": ("M7.6 7.6l8.8 8.8M16.4 7.6l-8.8 8.8", "#93b8ff"),
    "B": ("M12 6.6a5.4 5.4 0 1 0 .01 0", "#ff8a85"),
    "X": ("M7.4 7.4h9.2v9.2h-9.2Z", "#f5a3dc"),
    "Y": ("M12 6.2l5.5 9.4h-11Z", "#62dfbd"),
}
_LINES = "M7.5 8.5h9M7.5 12h9M7.5 15.5h9"
_MIDDLE = {
    Brand.XBOX: {"Start": _LINES, "Select": "M7 13V8h7v1M10.5 11.5H17V16H10.5Z"},
    Brand.PLAYSTATION: {"Start": _LINES, "Select": "M12 7.5v8M7 10l2.2 5.5M17 10l-2.2 5.5"},
    Brand.NINTENDO: {"Start": "M7 12h10M12 7v10", "Select": "M7 12h10"},
}
_TURNS = {"↑": 0, "→": 90, "↓": 180, "←": 270, "Up": 0, "Right": 90, "Down": 180, "Left": 270}
_WORDS, _GLYPH, _BADGE = 15, 21, 20
"""These heights are in layout units."""


@lru_cache(maxsize=64)
def pad_glyph(name: str, brand: Brand, height: int) -> Surface:
    """Draw a pad's input as its maker does. It has its own ground, so it suits any theme."""
    if name in _PLAYSTATION_FACES and brand is Brand.PLAYSTATION:
        return _picture(height, _DISC + _line(*_PLAYSTATION_FACES[name]))
    if name in _XBOX_COLOURS:
        colour = _XBOX_COLOURS[name] if brand is Brand.XBOX else _INK
        return _lettered(_picture(height, _DISC), name, 0.72, colour)
    if name in _MIDDLE[brand]:
        return _picture(height, _DISC + _line(_MIDDLE[brand][name], _INK, 1.6))
    if name in _TURNS:
        cross = '<path d="M8 1h8v7h7v8h-7v7H8v-7H1V8h7Z"/>'
        return _picture(height, cross + _arrow("M9.5 2.5h5v6L12 11L9.5 8.5Z", name))
    if name.startswith("RS "):
        arrow = _arrow("M12 7.5l5.5 8h-11Z", name[-1])
        stick = _picture(height, f'{_DISC}<g transform="translate(18)">{arrow}</g>', 37, pill=True)
        return _lettered(stick, "R", 0.62, across=12 / 37)
    if name in ("L3", "R3"):  # A stick from the side, to be pressed in.
        side = _line("M22.5 6.5h8M26.5 6.5v6M21.5 17.5q5 -6 10 0Z", _INK, 1.7)
        return _lettered(_picture(height, side, 37, pill=True), name[0], 0.62, across=12 / 37)
    bumper = '<path d="M1 20V12Q1 4 10 4H22Q31 4 31 12V20Z"/>'
    trigger = '<path d="M3 22.5V11Q3 1.5 12 1.5H20Q29 1.5 29 11V22.5Z"/>'
    shoulder = _picture(height, trigger if name.endswith("T") else bumper, 32)
    return _lettered(shoulder, pad_name(name, brand), 0.6)


@lru_cache(maxsize=64)
def _key_glyph(label: str, height: int) -> Surface:
    """Draw a key cap."""
    size, room = round(height * 0.62), (20 * height, height)
    words = text.block(label, text.SANS_BOLD, size, _INK, room, "left").image
    cap = Surface((max(words.width + height // 2, height), height), pygame.SRCALPHA)
    shapes.box(cap, cap.get_rect(), height // 5, _BODY, _RIM, max(1, height // 22))
    cap.blit(words, words.get_rect(center=cap.get_rect().center))
    return cap


def _line(path: str, colour: str, width: float = 2) -> str:
    style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
    return f'<path d="{path}" {style}/>'


def _arrow(path: str, way: str) -> str:
    turn = f"rotate({_TURNS[way]} 12 12)"
    return f'<path d="{path}" fill="{_INK}" stroke="none" transform="{turn}"/>'


def _picture(height: int, body: str, width: int = 24, *, pill: bool = False) -> Surface:
    """Draw shapes on a sheet 24 units high."""
    ground = f'<rect x="1" y="1" width="{width - 2}" height="22" rx="11"/>' if pill else ""
    style = f'fill="{_BODY}" stroke="{_RIM}" stroke-width="1.1" stroke-linejoin="round"'
    size = (round(height * width / 24), height)
    return shapes.svg(size, f"<g {style}>{ground}{body}</g>", (width, 24))


def _lettered(
    picture: Surface, letters: str, size: float, colour: str = _INK, across: float = 0.5
) -> Surface:
    ink = text.line(letters, text.SANS_BOLD, round(picture.height * size), colour)
    corner = (picture.width * across - ink.width / 2, (picture.height - ink.height) / 2)
    picture.blit(ink, (round(corner[0]), round(corner[1])))
    return picture


def paint_strip(target: Surface, page: Page, inputs: Inputs, keys: Mapping[str, str]) -> None:
    size, height = page.pixels(_WORDS), page.pixels(_GLYPH)
    pairs: list[tuple[Surface | str, str]] = []
    tips = page.prompts
    if has_more_to_read(page):
        tips = [(Action.LATER, say("Read on")), *(tip for tip in tips if tip[0] != Action.LATER)]
    for source, words in tips:
        if not isinstance(source, Action):
            pairs.append((source, words))
        elif name := prompt_for(source, inputs.device, keys):
            if inputs.device is InputDevice.PAD:
                pairs.append((pad_glyph(name, inputs.pads.brand, height), words))
            elif inputs.device is InputDevice.KEYBOARD:
                pairs.append((_key_glyph(name, height), words))
    if pairs:
        strip = _strip(
            tuple(pairs), size, page.palette.border, page.size[0], 1 if page.enlarged else 0.8
        )
        centre = (page.size[0] // 2, page.size[1] - page.pixels(FOOT / 2))
        target.blit(strip, strip.get_rect(center=centre))


def badges(page: Page) -> list[tuple[Button, str]]:
    """Return the buttons that one press of a pad works, unless the strip names them."""
    buttons = [button for button in page.buttons if button.enabled]
    named = {source for source, _ in page.prompts} | {Action.BACK}
    own = {button.pad for button in buttons}
    pairs = [(button, button.pad) for button in buttons if button.pad]
    for button in buttons:
        action = None if button.pad or button.shortcut in named else button.shortcut
        if action and BINDINGS[action].pad not in own | {""}:
            pairs.append((button, BINDINGS[action].pad))
    return pairs


def paint_badges(target: Surface, page: Page, inputs: Inputs) -> None:
    if inputs.device is InputDevice.PAD:
        for button, name in badges(page):
            glyph = pad_glyph(name, inputs.pads.brand, page.pixels(_BADGE))
            corner = button.rect.move(page.pixels(3), -page.pixels(5)).topright
            target.blit(glyph, glyph.get_rect(topright=corner))


@lru_cache(maxsize=8)
def _strip(
    pairs: tuple[tuple[Surface | str, str], ...], size: int, ground: str, most: int, opacity: float
) -> Surface:
    """Draw inputs and what they do, in a row: as many as fit."""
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
