"""The game connects to the system's screen reader.

Until one asks, nothing is written or imported.
"""

import sys
from collections import deque
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame

from aqre.ui.input import Press
from aqre.ui.stage import Stage

if TYPE_CHECKING:
    from aqre.ui.reader.publisher import Publisher

ATTACHES_HIDDEN = sys.platform in ("win32", "darwin")
"""This says whether `attach` must come before the window is first shown."""


class ScreenReader:
    """This passes pages to accesskit's adapter for the platform, and takes requests from it."""

    def __init__(self) -> None:
        self._adapter: Any = None
        self._publisher: Publisher | None = None
        self._focused: bool | None = None
        self._heard: deque[Any] = deque()
        """accesskit's thread adds True as a reader comes, False as it goes, and its requests."""

    def attach(self, window: pygame.Window) -> None:
        """Offer the window to screen readers. Without the library, the game goes on unspoken."""
        # accesskit holds a lock while it calls these. Python code in them could let the game's
        # thread run, and wait for that lock for ever.
        hear = self._heard.append
        came, went = partial(hear, True), partial(hear, False)
        with suppress(ImportError):
            import accesskit

            if not ATTACHES_HIDDEN:
                self._adapter = accesskit.unix.Adapter(came, hear, went)
            elif window.handle and sys.platform == "win32":
                self._adapter = accesskit.windows.SubclassingAdapter(window.handle, came, hear)
            elif window.handle:
                accesskit.macos.add_focus_forwarder_to_window_class("SDLWindow")
                adapter = accesskit.macos.SubclassingAdapter
                self._adapter = adapter.for_window(window.handle, came, hear)

    def hear(self, press: Press, stage: Stage) -> None:
        if self._publisher:
            self._publisher.news.hear(press)
            stage.changed()

    def listen(self, stage: Stage) -> None:
        """Take in what the reader has asked since the last frame."""
        while self._heard and stage.scenes:
            if isinstance(heard := self._heard.popleft(), bool):
                from aqre.ui.reader.publisher import Publisher

                self._publisher, self._focused = Publisher(stage) if heard else None, None
            elif self._publisher:
                self._publisher.obey(heard)

    def tell(self, window: pygame.Window) -> None:
        if not self._publisher:
            return
        adapter = self._adapter
        if update := self._publisher.update():
            _raise(adapter.update_if_active(lambda: update))
            if not ATTACHES_HIDDEN:
                import accesskit

                rect = pygame.Rect(window.position, window.size)
                bounds = accesskit.Rect(*rect.topleft, *rect.bottomright)
                adapter.set_root_window_bounds(bounds, bounds)
        if window.focused != self._focused:
            self._focused = window.focused
            if sys.platform == "darwin":
                _raise(adapter.update_view_focus_state(self._focused))
            elif not ATTACHES_HIDDEN:
                adapter.update_window_focus_state(self._focused)

    def close(self) -> None:
        self._adapter = self._publisher = None


def _raise(events: Any) -> None:
    if events:
        events.raise_events()
