"""Game controllers give named inputs that go down and up. The names are those of an Xbox pad."""

from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum, auto

import pygame
from pygame._sdl2 import controller

from aqre.language import later, say

_UNPRINTED = {
    later("Cross"),
    later("Circle"),
    later("Square"),
    later("Triangle"),
    later("Up"),
    later("Down"),
    later("Left"),
    later("Right"),
}
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_BACK: "Select",
    pygame.CONTROLLER_BUTTON_START: "Start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "L3",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "R3",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "Up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "Down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "Left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "Right",
}
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("Left", "Right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("Up", "Down"),
    pygame.CONTROLLER_AXIS_RIGHTX: ("RS ←", "RS →"),
    pygame.CONTROLLER_AXIS_RIGHTY: ("RS ↑", "RS ↓"),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("", "LT"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("", "RT"),
}
# An axis goes down past the first value and up below the second, so a trembling thumb is one press.
_DOWN, _UP = 0.6 * 32767, 0.35 * 32767


class Brand(StrEnum):
    """A pad's brand decides what its buttons are called, and how they are drawn."""

    XBOX = auto()
    PLAYSTATION = auto()
    NINTENDO = auto()


_VENDORS = {0x054C: Brand.PLAYSTATION, 0x057E: Brand.NINTENDO}
_WORDS = {
    Brand.PLAYSTATION: ("playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"),
    Brand.NINTENDO: ("nintendo", "switch", "joy-con"),
}
_NAMES = {
    Brand.XBOX: {"Select": "View", "Start": "Menu", "L3": "LS", "R3": "RS"},
    Brand.PLAYSTATION: {
        "A": "Cross",
        "B": "Circle",
        "X": "Square",
        "Y": "Triangle",
        "LB": "L1",
        "RB": "R1",
        "LT": "L2",
        "RT": "R2",
        "Select": "Share",
        "Start": "Options",
    },
    # SDL reports a Nintendo pad's face buttons by their letters, wherever they sit.
    Brand.NINTENDO: {
        "LB": "L",
        "RB": "R",
        "LT": "ZL",
        "RT": "ZR",
        "Select": "−",
        "Start": "+",
        "L3": "LS",
        "R3": "RS",
    },
}


def brand_of(name: str, guid: str) -> Brand:
    """Tell a pad's brand by the maker's USB number, which SDL puts in the GUID, or by its name."""
    vendor = int.from_bytes(bytes.fromhex(guid[8:12]), "little")
    named = (brand for brand, words in _WORDS.items() if any(w in name.lower() for w in words))
    return _VENDORS.get(vendor) or next(named, Brand.XBOX)


def pad_label(name: str) -> str:
    """Return what is printed on a button, with a shape or a direction put into words."""
    return say(name) if name in _UNPRINTED else name


def pad_name(name: str, brand: Brand) -> str:
    return pad_label(_NAMES[brand].get(name, name))


class Pads:
    """This keeps every pad open that is plugged in, and knows which of their inputs are down."""

    def __init__(self) -> None:
        self.brand = Brand.XBOX
        """This is the make of the pad that was last pressed."""
        self._brands: dict[int, Brand] = {}
        self._open: dict[int, controller.Controller] = {}
        self._down: dict[tuple[int, str, int], str] = {}
        with suppress(pygame.error):
            controller.init()
            for index in range(controller.get_count()):
                self._plug(index)

    def changes(self, event: pygame.Event) -> Iterator[tuple[str, bool]]:
        """Yield the inputs that this event puts down (True) or lets up (False)."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            for source in [source for source in self._down if source[0] == event.instance_id]:
                yield from self._set(source, "")
            if pad := self._open.pop(event.instance_id, None):
                pad.quit()
                del self._brands[event.instance_id]
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            name = (
                _BUTTONS.get(event.button, "") if event.type == pygame.CONTROLLERBUTTONDOWN else ""
            )
            yield from self._set((event.instance_id, "button", event.button), name)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _AXES:
            source = (event.instance_id, "axis", event.axis)
            negative, positive = _AXES[event.axis]
            name = positive if event.value > 0 else negative
            threshold = _UP if self._down.get(source) == name else _DOWN
            yield from self._set(source, name if abs(event.value) > threshold else "")

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].quit()

    def _set(self, source: tuple[int, str, int], name: str) -> Iterator[tuple[str, bool]]:
        before = self._down.pop(source, "")
        if name:
            self._down[source] = name
            self.brand = self._brands.get(source[0], self.brand)
        if before != name:
            if before:
                yield before, False
            if name:
                yield name, True

    def _plug(self, index: int) -> None:
        with suppress(pygame.error):
            if controller.is_controller(index):
                # A pad sends events only while it is open and referred to.
                pad = controller.Controller(index)
                stick = pad.as_joystick()
                self.brand = brand_of(f"{pad.name} {stick.get_name()}", stick.get_guid())
                self._open[stick.get_instance_id()] = pad
                self._brands[stick.get_instance_id()] = self.brand
