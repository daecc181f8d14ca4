"""What the game asks of the desktop: text input only in a field, and a screen that may sleep."""

import pygame

_PAD_KEEPS_AWAKE = 600
"""Seconds after a pad was last pressed. Long enough to think about a hard step."""


class System:
    def __init__(self) -> None:
        self._field: pygame.Rect | None = None
        self._awake_for = 0.0
        # SDL starts with text input on and the screen saver off.
        pygame.key.stop_text_input()
        pygame.display.set_allow_screensaver(True)

    def type_in(self, field: pygame.Rect | None) -> None:
        """An input method traps the letter keys, so it is on only beside a field, in points."""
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
        """A desktop does not count a pad as activity, and would blank the screen during play."""
        if used != (self._awake_for > 0):
            pygame.display.set_allow_screensaver(not used)
        self._awake_for = _PAD_KEEPS_AWAKE if used else 0

    def update(self, dt: float) -> None:
        if self._awake_for > dt:
            self._awake_for -= dt
        else:
            self.pad_in_use(False)
