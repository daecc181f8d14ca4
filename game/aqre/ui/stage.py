"""The stack of scenes, and what every scene may use."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec

from aqre import language
from aqre.content.packs import Entry
from aqre.engine.grid import PuzzleError
from aqre.formats import Document
from aqre.saves.belongings import Belongings
from aqre.ui.input.actions import Device
from aqre.ui.input.inputs import Inputs, Pointer, Press, Release
from aqre.ui.page.page import Frame, Page
from aqre.ui.page.scrolling import Scroller
from aqre.ui.page.theme import PALETTES
from aqre.ui.sound import Sounds

if TYPE_CHECKING:
    from aqre.saves.library import Library
    from aqre.worker import Worker

_P = ParamSpec("_P")


class Scene:
    """One screen. It writes itself on a page, whose controls then work on every device.

    A scene hears each input before the controls do, and returns True if it took it.
    """

    backdrop: Literal["table", "garden", "scene"] = "table"
    """What lies behind its cards. `scene` is the one beneath it on the stack."""
    veiled = True
    """Whether a scene beneath is dimmed."""

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.focus: str | None = None
        """The id of the focused control."""
        self.scroller = Scroller()

    def compose(self, page: Page) -> None:
        raise NotImplementedError

    def press(self, press: Press) -> bool:
        return False

    def point(self, pointer: Pointer) -> bool:
        return False

    def release(self, release: Release) -> None:
        """A held key or button was let go."""

    def receive(self, documents: list[Document | PuzzleError]) -> bool:
        """Puzzles were pasted, or dropped on the window. A dialog must be answered first."""
        if self.is_dialog:
            self.stage.say(language.say("Close this card first, then try again."))
        return self.is_dialog

    @property
    def is_dialog(self) -> bool:
        return self.backdrop == "scene" and self.veiled

    def update(self, dt: float) -> None:
        """One fixed step of game time."""

    def show(self) -> None:
        """The scene came to the top of the stack."""

    def hide(self) -> None:
        """The scene was covered or closed, or the game is ending."""

    @property
    def at_stake(self) -> bool:
        """Whether leaving it, for another puzzle or by closing the game, would lose work."""
        return False

    def close(self) -> None:
        self.stage.pop()


class Stage:
    """`ending` makes the campaign's last scene, which leads back to Play and so imports it."""

    def __init__(self, belongings: Belongings, ending: Callable[["Stage"], Scene]) -> None:
        self.belongings, self.store, self.settings = (
            belongings,
            belongings.store,
            belongings.settings,
        )
        self.progress, self.dailies = belongings.progress, belongings.dailies
        self.unfinished = belongings.unfinished
        self._language = self.settings.now.language
        language.use(self._language)
        self.sounds = Sounds(self.settings)
        self.inputs = Inputs(self.settings)
        self.ending = ending
        self.scenes: list[Scene] = []
        self.series: Any = None
        """The new puzzles that are made ahead, a `Series` of the scenes."""
        self.size = (960, 720)
        self.now = 0.0
        """Game time, in seconds."""
        self.toast = ""
        self.needs_painting = True
        self._page: Page | None = None
        self._toast_until = 0.0

    @property
    def library(self) -> "Library":
        return self.belongings.library

    # The first frame needs neither worker, so it does not wait for their imports.

    @cached_property
    def worker(self) -> "Worker":
        from aqre.worker import Worker

        return Worker()

    @cached_property
    def spare(self) -> "Worker":
        """For work that nobody is waiting for yet, so that it never holds up a hint."""
        from aqre.worker import Worker

        return Worker()

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def page(self) -> Page:
        """The top scene as it stands now."""
        if self._page is None:
            self._page = self.page_of(self.top)
        return self._page

    def find(self, name: str, fingerprint: str) -> Entry | None:
        """The entry that an attempt was made on, wherever it is kept."""
        if (entry := self.dailies.find(name)) and entry.puzzle.fingerprint == fingerprint:
            return entry
        return self.library.find(name, fingerprint)

    def page_of(self, scene: Scene) -> Page:
        settings = self.settings.now

        def write(frame: Frame) -> Page:
            page = Page(self.size, PALETTES[settings.theme], self.now, self.inputs.mouse, frame)
            scene.compose(page)
            page.focus = scene.focus = page.usable(scene.focus)
            return page

        frame = Frame(settings.text_size / 100, settings.left_handed)
        if settings.text_size == 100:
            return write(frame)
        look = (self.size, settings.text_size, language.current())
        return scene.scroller.page(write, frame, look, by_mouse=self.inputs.device is Device.MOUSE)

    def changed(self) -> None:
        """Something on show is different, so the page must be written and painted again."""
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
        self._rearrange(lambda: self.scenes.append(scene))

    def opener(
        self, scene: Callable[Concatenate["Stage", _P], Scene], *args: _P.args, **kwargs: _P.kwargs
    ) -> Callable[[], None]:
        """What a button does that opens a new scene of this kind."""
        return lambda: self.push(scene(self, *args, **kwargs))

    def pop(self) -> None:
        self._rearrange(self.scenes.pop)

    def swap(self, scene: Scene, depth: int = 1) -> None:
        """Put a scene in place of the top `depth` scenes."""

        def replace() -> None:
            self.scenes[len(self.scenes) - depth :] = [scene]

        self._rearrange(replace)

    def quit(self) -> None:
        """Every scene saves, even if the one on top has failed."""
        try:
            self._rearrange(self.scenes.clear)
        finally:
            while self.scenes:
                with suppress(Exception):
                    self.scenes.pop().hide()

    def _rearrange(self, change: Callable[[], object]) -> None:
        if self.scenes:
            self.top.release(Release(None))
            self.top.hide()
        change()
        self.inputs.stop_repeating()
        self.changed()
        if self.scenes:
            self.top.show()
