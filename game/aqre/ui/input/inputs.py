"""Events from every device, turned into the few inputs that scenes understand."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

import pygame

from aqre.saves.settings import SettingsFile
from aqre.ui.input.actions import BINDINGS, REPEATING, Action, Device, keys_for
from aqre.ui.input.keyboard import key_name
from aqre.ui.input.pads import Pads

_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.075
_DOUBLE_REACH = 6
_PAD_ACTIONS = {binding.pad: action for action, binding in BINDINGS.items() if binding.pad}


class Press(NamedTuple):
    action: Action | None
    """None for a key that is bound to nothing."""
    key: str = ""
    """The key's name, if it came from the keyboard."""
    repeat: bool = False


class Release(NamedTuple):
    action: Action | None
    """None lets go of everything, mouse buttons included."""


class Gesture(Enum):
    DOWN = auto()
    MOVE = auto()
    UP = auto()
    WHEEL = auto()


class Pointer(NamedTuple):
    gesture: Gesture
    at: tuple[int, int]
    button: int = 0
    turn: int = 0
    """Notches of the wheel, positive away from the player."""
    double: bool = False
    """Whether this is the second press of a double click."""


Input: TypeAlias = Press | Release | Pointer


class Inputs:
    """Reads events only, never polled state, and repeats held directions on game time."""

    def __init__(self, settings: SettingsFile) -> None:
        self.device = Device.KEYBOARD
        self.pixel_ratio = 1.0
        """Pixels to one of the window's points: more than 1 on a HiDPI screen."""
        self.pads = Pads()
        self._settings = settings
        self.mouse = (-1, -1)
        self._clicked_at = (-1, -1)
        self._held: dict[int | str, Action] = {}
        self._repeating: Action | None = None
        self._until_repeat = 0.0

    def translate(self, event: pygame.Event) -> Iterator[Input]:
        if event.type == pygame.KEYDOWN and (name := key_name(event)):
            self.device = Device.KEYBOARD
            rebound = self._settings.now.keys
            action = next((a for a in Action if name in keys_for(a, rebound)), None)
            yield self._press(event.key, action, name)
        elif event.type == pygame.KEYUP:
            yield from self._release(event.key)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._held.clear()
            self._repeating = None
            yield Release(None)
        elif pointer := self._pointer(event):
            yield pointer
        else:
            for name, down in self.pads.changes(event):
                if down:
                    self.device = Device.PAD
                    yield self._press(name, _PAD_ACTIONS[name])
                else:
                    yield from self._release(name)

    def update(self, dt: float) -> Iterator[Press]:
        if self._repeating:
            self._until_repeat -= dt
            if self._until_repeat <= 0:
                self._until_repeat += _REPEAT_EVERY
                yield Press(self._repeating, repeat=True)

    def stop_repeating(self) -> None:
        self._repeating = None

    def _press(self, source: int | str, action: Action | None, key: str = "") -> Press:
        if action:
            self._held[source] = action
        if action in REPEATING:
            self._repeating, self._until_repeat = action, _REPEAT_AFTER
        return Press(action, key)

    def _release(self, source: int | str) -> Iterator[Release]:
        if action := self._held.pop(source, None):
            if action is self._repeating:
                self._repeating = None
            yield Release(action)

    def _pointer(self, event: pygame.Event) -> Pointer | None:
        if event.type == pygame.MOUSEWHEEL:
            self.device = Device.MOUSE
            return Pointer(Gesture.WHEEL, self.mouse, turn=event.y)
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return None
        x, y = event.pos
        self.mouse = (int(x * self.pixel_ratio), int(y * self.pixel_ratio))
        if event.type == pygame.MOUSEMOTION:
            return Pointer(Gesture.MOVE, self.mouse)
        if event.button > pygame.BUTTON_RIGHT:  # The wheel again, or a side button.
            return None
        self.device = Device.MOUSE
        if event.type == pygame.MOUSEBUTTONUP:
            return Pointer(Gesture.UP, self.mouse, event.button)
        # SDL also counts a quick click on a neighbouring button, up to 32 points away.
        still = math.dist(event.pos, self._clicked_at) <= _DOUBLE_REACH
        self._clicked_at = event.pos
        double = still and getattr(event, "clicks", 1) == 2
        return Pointer(Gesture.DOWN, self.mouse, event.button, double=double)
