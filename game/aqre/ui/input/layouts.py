"""Which symbol a key types, on the layouts where SDL does not say.

Outside a text field, text input is off, so that an input method cannot trap the letter keys. SDL
then reports only what a key types without Shift, and calls the whole top row digits, though
French and Czech have symbols there. The symbols that the game uses are listed here instead.
"""

from typing import NamedTuple

import pygame
from pygame import KSCAN_0, KSCAN_1, KSCAN_6, KSCAN_7, KSCAN_COMMA, KSCAN_MINUS, KSCAN_SLASH


class _Layout(NamedTuple):
    """Keys are given by their place, which SDL names after the US keyboard."""

    known_by: dict[str, int]
    """Characters that only this layout has in these places."""
    shifted: dict[int, str]
    plain: dict[int, str]


_AZERTY = {pygame.KSCAN_M: "?", KSCAN_COMMA: ".", pygame.KSCAN_PERIOD: "/"}
_EUROPEAN = {KSCAN_7: "/", KSCAN_0: "=", KSCAN_MINUS: "?"}
_CZECH = {KSCAN_COMMA: "?", pygame.KSCAN_LEFTBRACKET: "/"}
_LAYOUTS = {
    "French": _Layout({"!": KSCAN_SLASH}, _AZERTY, {KSCAN_6: "-"}),
    "Belgian": _Layout({"=": KSCAN_SLASH}, _AZERTY, {}),
    "German": _Layout({"ß": KSCAN_MINUS}, _EUROPEAN, {}),
    "Nordic": _Layout({"+": KSCAN_MINUS}, _EUROPEAN, {}),
    "Swiss": _Layout({"'": KSCAN_MINUS, "z": pygame.KSCAN_Y}, {**_EUROPEAN, KSCAN_1: "+"}, {}),
    "Spanish, Italian, Portuguese": _Layout({"'": KSCAN_MINUS}, _EUROPEAN, {}),
    "Czech, Slovak": _Layout({"=": KSCAN_MINUS}, _CZECH, {KSCAN_1: "+"}),
    "Russian": _Layout({"ф": pygame.KSCAN_A}, {KSCAN_7: "?", pygame.KSCAN_BACKSLASH: "/"}, {}),
}
_ABOVE = {ord("/"): "?", ord("="): "+"}
"""What Shift makes of these keys nearly everywhere."""


def place_of(character: str) -> int:
    """Where the layout in use has a character, or 0."""
    # The wrapper looks a key up by its place. Filled with the places, it gives the place itself.
    return int(pygame.key.ScancodeWrapper(range(512))[ord(character)])  # type: ignore[arg-type]


def symbol(key: int, place: int, *, shift: bool) -> str:
    """The symbol that a key types, where that is not the key's own name. Otherwise nothing."""
    for layout in _LAYOUTS.values():
        typed = (layout.shifted if shift else layout.plain).get(place)
        if typed and all(place_of(c) == at for c, at in layout.known_by.items()):
            return typed
    return _ABOVE.get(key, "") if shift else ""
