"""The stage holds the stack of scenes, and what every scene may use."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec

from aqre import language, worker
from aqre.content.packs import Entry
from aqre.formats import Outcome
from aqre.saves.belongings import Belongings
from aqre.ui.input import InputDevice, Pointer, Press, Release
from aqre.ui.input.inputs import Inputs
from aqre.ui.page import Framing, Page
from aqre.ui.page.scroller import Scroller
from aqre.ui.page.theme import PALETTES
from aqre.ui.sound import Sounds

if TYPE_CHECKING:
    from aqre.saves.library import Library


_P = ParamSpec("_P")


class Scene:
    """A scene is one screen. It writes itself on a page, whose controls then work on every device.

    A scene hears each input before the controls do, and returns True if it took it.
    """

    backdrop: Literal["table", "garden", "scene"] = "table"
    """This is what lies behind its cards. `scene` is the one beneath it on the stack."""

    focus: str | None = None
    """This is the id of the focused control. A subclass may name the one to begin on."""

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage

        self.scroller = Scroller()

    def compose(self, page: Page) -> None:
        raise NotImplementedError

    def press(self, press: Press) -> bool:
        return False

    def point(self, pointer: Pointer) -> bool:
        return False

    def release(self, release: Release) -> None:
        """Hear that a held key or button was let go."""

    def receive(self, documents: list[Outcome]) -> bool:
        """Take puzzles that were pasted or dropped, and return whether they were dealt with.

        A dialog refuses them, since it must be answered first.
        """
        if self.is_dialog:
            self.stage.say(language.say("Close this card first, then try again."))
        return self.is_dialog

    @property
    def is_dialog(self) -> bool:
        return self.backdrop == "scene"

    def update(self, dt: float) -> None:
        """Take one fixed step of game time."""

    def show(self) -> None:
        """Hear that the scene has come to the top of the stack."""

    def hide(self) -> None:
        """Hear that the scene was covered or closed, or that the game is ending."""

    @property
    def at_stake(self) -> bool:
        """Return whether leaving it, for another puzzle or by closing the game, would lose work."""
        return False

    def close(self) -> None:
        self.stage.pop()

    def close_then(self, then: Callable[..., object], *args: object) -> None:
        """Close the scene before acting, so that `then` finds the one beneath on top."""
        self.close()
        then(*args)


class Stage:
    """The stage shows the top scene, and gives each the player's belongings, inputs and workers."""

    def __init__(self, belongings: Belongings, paste: Callable[[], None]) -> None:
        self.belongings = belongings
        self.paste = paste
        """This takes in what the clipboard holds, as its key does."""
        self.store, self.settings = belongings.store, belongings.settings
        self.progress, self.dailies = belongings.progress, belongings.dailies
        self.unfinished = belongings.unfinished
        self._language = self.settings.now.language
        language.use(self._language)
        self.sounds = Sounds(self.settings)
        self.inputs = Inputs(self.settings)

        self.worker = worker.Worker()
        self.spare = worker.Worker()
        """The spare one does what nobody is waiting for yet, so that it never holds up a hint."""
        self.scenes: list[Scene] = []
        self.series: Any = None
        """This is the `Series` that makes new puzzles ahead, if there is one."""
        self.size = (960, 720)
        self.now = 0.0
        """This is game time, in seconds."""
        self.toast = ""
        self.needs_painting = True
        self._page: Page | None = None
        self._toast_until = 0.0

    @property
    def library(self) -> "Library":
        return self.belongings.library

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def page(self) -> Page:
        """Return the top scene as it stands now."""
        if self._page is None:
            self._page = self.page_of(self.top)
        return self._page

    def find(self, name: str, fingerprint: str) -> Entry | None:
        """Return the entry that an attempt was made on, wherever it is kept."""
        if (entry := self.dailies.find(name)) and entry.puzzle.fingerprint == fingerprint:
            return entry
        return self.library.find(name, fingerprint)

    def page_of(self, scene: Scene) -> Page:
        settings = self.settings.now

        def write(frame: Framing) -> Page:
            page = Page(self.size, PALETTES[settings.theme], self.now, self.inputs.mouse, frame)
            scene.compose(page)
            page.focus = scene.focus = page.usable(scene.focus)
            return page

        frame = Framing(settings.text_size / 100, settings.left_handed, settings.reduced_motion)
        if settings.text_size == 100:
            return write(frame)
        look = (self.size, settings.text_size, language.current())
        return scene.scroller.page(
            write, frame, look, by_mouse=self.inputs.device is InputDevice.MOUSE
        )

    def changed(self) -> None:
        """Have the page written and painted again, since something on show is different."""
        self._page, self.needs_painting = None, True
        if self._language != self.settings.now.language:
            self._language = self.settings.now.language
            language.use(self._language)

    def say(self, words: str) -> None:
        """Show a passing message."""
        self.toast, self._toast_until = words, self.now + 2.5 + len(words) / 20
        self.changed()

    def update(self, dt: float) -> None:
        if self._page and self._page.moving:
            self.changed()
        self.now += dt
        if self.toast and self.now > self._toast_until:
            self.toast = ""
            self.changed()
        self.store.update(dt)
        if not self.toast and (notice := self.store.notice()):
            self.say(notice)
        self.top.update(dt)

    def push(self, scene: Scene) -> None:
        self.swap(scene, depth=0)

    def open(
        self, scene: Callable[Concatenate["Stage", _P], Scene], *args: _P.args, **kwargs: _P.kwargs
    ) -> None:
        """Make a new scene of this kind, and put it on top."""
        self.push(scene(self, *args, **kwargs))

    def opener(
        self, scene: Callable[Concatenate["Stage", _P], Scene], *args: _P.args, **kwargs: _P.kwargs
    ) -> Callable[[], None]:
        """Return what a button does that opens a new scene of this kind."""
        return partial(self.open, scene, *args, **kwargs)

    def pop(self) -> None:
        self._replace(1, [])

    def swap(self, scene: Scene, depth: int = 1) -> None:
        """Put a scene in place of the top `depth` scenes."""

        self._replace(depth, [scene])

    def quit(self) -> None:
        """Close every scene. Each saves, even if the one on top has failed."""
        try:
            self._replace(len(self.scenes), [])
        finally:
            while self.scenes:
                with suppress(Exception):
                    self.scenes.pop().hide()

    def _replace(self, depth: int, scenes: list[Scene]) -> None:
        """Put scenes in place of the top `depth`, and tell the old top and the new one."""
        if self.scenes:
            self.top.release(Release(None))
            self.top.hide()
        self.scenes[len(self.scenes) - depth :] = scenes
        self.inputs.stop_repeating()
        self.changed()
        if self.scenes:
            self.top.show()
