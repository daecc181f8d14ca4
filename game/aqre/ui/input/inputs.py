"""The events of every device are read here, and the desktop is told what the input needs."""

from collections.abc import Iterator

import pygame

from aqre.saves.settings import SettingsFile
from aqre.ui.input import Action, Gesture, Input, InputDevice, Press, Release
from aqre.ui.input.bindings import REPEATING, keys_for, pad_actions, prompt_for
from aqre.ui.input.keyboard import key_name
from aqre.ui.input.mouse import Mouse
from aqre.ui.input.pads import Pads, pad_name

_PAD_KEEPS_AWAKE = 600
"""The screen stays awake so many seconds after a pad's press, enough to think about a hard step."""
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.075
_USES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)


class System:
    """This asks the desktop for text input only in a field, and for a screen that may sleep."""

    def __init__(self) -> None:
        self._field: pygame.Rect | None = None
        self._awake_for = 0.0
        # SDL starts with text input on and the screen saver off.
        pygame.key.stop_text_input()
        pygame.display.set_allow_screensaver(True)

    def type_in(self, field: pygame.Rect | None) -> None:
        """Turn text input on beside a field, given in points.

        Elsewhere it would trap the letter keys.
        """
        if field == self._field:
            return
        if not field:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect(field)
            if not self._field:  # Starting again would drop what is being composed.
                pygame.key.start_text_input()
        self._field = field

    def pad_in_use(self, used: bool) -> None:
        """Keep the screen awake or let it sleep. A desktop does not count a pad as activity."""
        if used != (self._awake_for > 0):
            pygame.display.set_allow_screensaver(not used)
        self._awake_for = _PAD_KEEPS_AWAKE if used else 0

    def update(self, dt: float) -> None:
        if self._awake_for > dt:
            self._awake_for -= dt
        else:
            self.pad_in_use(False)


class Inputs:
    """This turns events into inputs, and repeats held directions on game time."""

    def __init__(self, settings: SettingsFile) -> None:
        self.device = InputDevice.KEYBOARD
        self.touching = False
        """This says whether the mouse last used was a finger on the screen."""
        self.pads = Pads()
        self.pointer = Mouse()
        self.system = System()
        self._settings = settings
        self._held: dict[int | str, Action] = {}
        self._repeating: Action | None = None
        self._until_repeat = 0.0
        self._used = False
        """This says whether a key or a mouse button has been pressed yet."""

    @property
    def mouse(self) -> tuple[int, int]:
        return self.pointer.at

    def name(self, action: Action) -> str:
        """Return what to press for an action, in words, on the keyboard or on the pad in hand."""
        name = prompt_for(action, self.device, self._settings.now.keys)
        return pad_name(name, self.pads.brand) if self.device is InputDevice.PAD else name

    def translate(self, event: pygame.Event) -> Iterator[Input]:
        for pointer in self.pointer.translate(event):
            if pointer.gesture is not Gesture.MOVE:
                self.device, self.touching = InputDevice.MOUSE, pointer.touch
            yield pointer
        if event.type == pygame.KEYDOWN and (name := key_name(event)):
            self.device = InputDevice.KEYBOARD
            rebound = self._settings.now.keys
            action = next((a for a in Action if name in keys_for(a, rebound)), None)
            yield self._press(event.key, Press(action, name))
        elif event.type == pygame.KEYUP:
            yield from self._release(event.key)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._held.clear()
            self._repeating = None
            self.pointer.let_go()
            self.system.pad_in_use(False)
            yield Release(None)
        elif event.type == pygame.CONTROLLERDEVICEADDED and not self._used:
            self.device = InputDevice.PAD  # On a handheld there is no key to press first.
        self._used |= event.type in _USES
        for name, down in self.pads.changes(event):
            if down:
                self.device = InputDevice.PAD
                self.system.pad_in_use(True)
                yield self._press(name, Press(pad_actions(name)[0], pad=name))
            else:
                yield from self._release(name)

    def update(self, dt: float) -> Iterator[Input]:
        self.system.update(dt)
        for pointer in self.pointer.update(dt):
            self.device, self.touching = InputDevice.MOUSE, True
            yield pointer
        if self._repeating:
            self._until_repeat -= dt
            if self._until_repeat <= 0:
                self._until_repeat += _REPEAT_EVERY
                yield Press(self._repeating, repeat=True)

    def stop_repeating(self) -> None:
        self._repeating = None

    def _press(self, source: int | str, press: Press) -> Press:
        if press.action:
            self._held[source] = press.action
        if press.action in REPEATING:
            self._repeating, self._until_repeat = press.action, _REPEAT_AFTER
        return press

    def _release(self, source: int | str) -> Iterator[Release]:
        if action := self._held.pop(source, None):
            if action is self._repeating:
                self._repeating = None
            yield Release(action)
