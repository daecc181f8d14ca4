"""Names for key presses that hold across keyboard layouts."""

from string import punctuation

import pygame

from aqre.ui.input import layouts

_NAMES = {
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_KP_PERIOD: "delete",
    pygame.K_KP_0: "0",
    **{pygame.K_KP_1 + i: str(i + 1) for i in range(9)},
}
_DIGIT_ROW = {pygame.KSCAN_1 + i: digit for i, digit in enumerate("1234567890")}
_LETTER_PLACES = {
    **{pygame.KSCAN_A + i: chr(ord("a") + i) for i in range(26)},
    **{pygame.KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: "."},
}
_BEFORE_DIGITS = set("+-=?/")
"""On the digit row, only these symbols are not read as the key's digit."""
_MODIFIERS = {*range(pygame.K_LCTRL, pygame.K_RGUI + 1), pygame.K_CAPSLOCK, pygame.K_NUMLOCK}
_FIRST_NON_LATIN, _FIRST_NON_CHARACTER = 0x250, 1 << 30


def key_name(event: pygame.Event) -> str:
    """Such as `s` or `ctrl+z`; empty for a modifier alone.

    A Latin layout is read by the letter, and any other by the key's place. The digit row is
    read by place too, since AZERTY has its digits under Shift. A symbol is read as the
    character typed.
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
    typed: str = getattr(event, "unicode", "")
    shift = bool(held & pygame.KMOD_SHIFT)
    if typed in (_BEFORE_DIGITS if place in _DIGIT_ROW else set(punctuation)) and not (
        shift and ord(typed) == event.key  # With text input off, SDL takes no notice of Shift.
    ):
        return typed
    return layouts.symbol(event.key, place, shift=shift)
