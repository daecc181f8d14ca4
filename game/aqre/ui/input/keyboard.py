"""Key presses get names that hold across keyboard layouts."""

from string import ascii_lowercase, punctuation
from typing import NamedTuple

import pygame
from pygame import KSCAN_0, KSCAN_1, KSCAN_6, KSCAN_7, KSCAN_COMMA, KSCAN_MINUS, KSCAN_SLASH

# Outside a text field, text input is off, so that an input method cannot trap the letter keys. SDL
# then reports only what a key types without Shift, and calls the whole top row digits, though
# French and Czech have symbols there. So the symbols that the game uses are listed here.
_AZERTY = {pygame.KSCAN_M: "?", KSCAN_COMMA: ".", pygame.KSCAN_PERIOD: "/"}
_EUROPEAN = {KSCAN_7: "/", KSCAN_0: "=", KSCAN_MINUS: "?"}
_CZECH = {KSCAN_COMMA: "?", pygame.KSCAN_LEFTBRACKET: "/"}
_ABOVE = {ord("/"): "?", ord("="): "+"}
"""This is what Shift makes of these keys nearly everywhere."""
_NAMES = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_PERIOD: "delete",
    **dict(enumerate("1234567890", pygame.K_KP_1)),
}
_DIGIT_ROW = dict(enumerate("1234567890", KSCAN_1))
_LETTER_PLACES = dict(enumerate(ascii_lowercase, pygame.KSCAN_A))
_LETTER_PLACES |= {KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: "."}
_BEFORE_DIGITS = set("+-=?/")
"""On the digit row, only these symbols are not read as the key's digit."""
_MODIFIERS = {*range(pygame.K_LCTRL, pygame.K_RGUI + 1), pygame.K_CAPSLOCK, pygame.K_NUMLOCK}
_FIRST_NON_LATIN, _FIRST_NON_CHARACTER = 0x250, 1 << 30


class _Layout(NamedTuple):
    """A layout gives its keys by their places, which SDL names after the US keyboard."""

    known_by: dict[str, int]
    """These are characters that only this layout has in these places."""
    shifted: dict[int, str]
    plain: dict[int, str]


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


def place_of(character: str) -> int:
    """Return where the layout in use has a character, or 0."""
    # The wrapper looks a key up by its place. Filled with the places, it gives the place itself.
    return int(pygame.key.ScancodeWrapper(range(512))[ord(character)])  # type: ignore[arg-type]


def key_name(event: pygame.Event) -> str:
    """Return a key's name, such as `s` or `ctrl+z`. It is empty for a modifier alone.

    A Latin layout is read by the letter, and any other by the key's place. The digit row is read by
    place too, since AZERTY has its digits under Shift. A symbol is read as the character typed.
    """
    key, place = event.key, getattr(event, "scancode", 0)
    if key in _MODIFIERS:
        return ""
    held = getattr(event, "mod", 0)
    ctrl = held & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    if key in _NAMES:
        name = _NAMES[key]
    elif not (ctrl or held & pygame.KMOD_LALT) and (symbol := _symbol(event, place, held)):
        return symbol
    elif place in _DIGIT_ROW:
        name = _DIGIT_ROW[place]
    elif _FIRST_NON_LATIN <= key < _FIRST_NON_CHARACTER and place in _LETTER_PLACES:
        name = _LETTER_PLACES[place]
    else:
        name = pygame.key.name(key, use_compat=False).lower()
    if held & pygame.KMOD_SHIFT and (ctrl or name in ("tab", "enter")):
        name = "shift+" + name
    if held & pygame.KMOD_ALT:
        name = "alt+" + name
    return "ctrl+" + name if ctrl else name


def _symbol(event: pygame.Event, place: int, held: int) -> str:
    """Return the symbol that a key types, or nothing if the key goes by its name."""
    typed: str = getattr(event, "unicode", "")
    shift = held & pygame.KMOD_SHIFT
    symbols = _BEFORE_DIGITS if place in _DIGIT_ROW else set(punctuation)
    # With text input off, SDL takes no notice of Shift.
    if typed in symbols and not (shift and ord(typed) == event.key):
        return typed
    for known_by, shifted, plain in _LAYOUTS.values():
        symbol = (shifted if shift else plain).get(place)
        if symbol and all(place_of(c) == at for c, at in known_by.items()):
            return symbol
    return _ABOVE.get(event.key, "") if shift else ""
