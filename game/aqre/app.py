"""The app is the running game: a window, a stage, and a loop with a fixed time step."""

import os
import signal
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from aqre import formats, scenes
from aqre.content import daily
from aqre.language import say
from aqre.paths import config_folder, data_folder
from aqre.saves.attempts import win_files
from aqre.saves.belongings import Belongings
from aqre.saves.claim import Claim
from aqre.saves.store import Store
from aqre.scenes.dialogs import Waiting, ask_to_quit, close_message, read_aside
from aqre.scenes.menu.scene import Menu
from aqre.ui.dispatch import Dispatcher
from aqre.ui.garden import blooms
from aqre.ui.input import Action, Gesture, Input, Pointer, Press, clipboard
from aqre.ui.page import workarounds
from aqre.ui.page.controls import Field, Slider
from aqre.ui.painter import Painter
from aqre.ui.reader.connection import ATTACHES_HIDDEN, ScreenReader
from aqre.ui.stage import Scene, Stage
from aqre.ui.window import open_window, return_large_blocks
from aqre.ui.work import Errand
from aqre.worker import SlowWork

STEP = 1 / 120
_MOST_CATCH_UP = 0.25
_SETTLE = 0.25
"""A new window size must last so many seconds before the art is drawn again for it."""
_LONG_TEXT = 30_000
"""More characters than this take long enough to read that the window would stall."""
_ASK_EVERY = 0.1
"""The game looks for a request from a later launch after every so many seconds."""
_RATE, _MINIMISED_RATE = 60, 4
_LEAVES_FIELD = {"enter", "escape", "tab", "shift+tab", "up", "down", "f11", "alt+enter"}
_CLOSING = {pygame.QUIT, pygame.WINDOWCLOSE}
_REPAINT = {pygame.WINDOWEXPOSED, pygame.WINDOWLEAVE, pygame.WINDOWSIZECHANGED}
_SHOWN_AGAIN = {pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN}


class App:
    """The app owns the window and the loop, and passes each event to the stage.

    `editor` makes the editor's scene, which is among the tools that the game may not import.
    """

    def __init__(
        self,
        editor: Callable[[Stage], Scene],
        fullscreen: bool | None = None,
        claim: Claim | None = None,
    ) -> None:
        self.claim = claim or Claim(data_folder())
        self.claim.take()
        belongings = Belongings(Store(data_folder(), self.claim.require), config_folder())
        settings = belongings.settings
        self.reader = ScreenReader()
        self.window = open_window(settings.now, hidden=ATTACHES_HIDDEN)
        if ATTACHES_HIDDEN:
            self.reader.attach(self.window)
            self.window.show()
        if fullscreen is not None:
            settings.change(fullscreen=fullscreen)
        self.stage = Stage(belongings, self._paste)
        self.menu = Menu(self.stage, editor)
        self.stage.push(self.menu)
        self._dispatcher = Dispatcher(self.stage)
        self._painter = Painter(self.stage)
        self._owed, self._today = 0.0, daily.today()
        self._fullscreen = self._minimised = self._signalled = False
        self._resized_at: float | None = None
        self._petal: int | None = None
        self.follow: Callable[[dict[str, Any]], object] = lambda request: None
        """This does what a later launch has asked for."""
        self._requests: list[dict[str, Any]] = []
        self._asked_at = 0.0
        self._fit_window()
        self._resized_at = None

    def run(self) -> None:
        clock = pygame.Clock()
        self._end_on_signals()
        try:
            self.first_frame()
            return_large_blocks()
            self.frame(0)
            self.finish_starting()
            while self.stage.scenes and not self._signalled:
                self.frame(clock.tick(_MINIMISED_RATE if self._minimised else _RATE) / 1000)
        finally:
            self.close()

    def first_frame(self) -> None:
        """Show the cards and buttons at once. The next frame brings the art behind them."""
        self._painter.paint(self.window.get_surface(), hurried=True)
        self.window.flip()

    def finish_starting(self) -> None:
        """Do what can wait for the first frames. An audio device, for one, can be slow to open."""
        self.window.set_icon(blooms.icon(64))
        if not ATTACHES_HIDDEN:
            self.reader.attach(self.window)
        self.stage.sounds.open()
        self.stage.store.sweep()
        if win_files(self.stage.store):
            scenes.count_wins(self.stage)

    def frame(self, elapsed: float = 1 / _RATE) -> None:
        """Take the waiting events, step game time on by `elapsed` seconds, and paint."""
        stage = self.stage
        events = pygame.event.get()
        for event in events:
            if stage.scenes:
                self._handle(event)
        self.reader.listen(stage)
        # Dropped text comes a line at a time.
        if stage.scenes and (lines := [e.text for e in events if e.type == pygame.DROPTEXT]):
            self._read_text("\n".join(lines))
        # One click on the window's close button sends both events.
        if stage.scenes and any(event.type in _CLOSING for event in events):
            ask_to_quit(stage)
        if not stage.scenes:
            return
        self._hear_later_launches()
        if any([stage.worker.poll(), stage.spare.poll()]):  # A list, so that both are polled.
            stage.changed()
        if (today := daily.today()) != self._today:
            self._today = today
            stage.changed()
        self._owed += min(elapsed, _MOST_CATCH_UP)
        while self._owed >= STEP - 1e-9:
            self._owed -= STEP
            for press in stage.inputs.update(STEP):
                self._deliver(press)
            stage.update(STEP)
        self._fit_window()
        self._offer_typing()
        self.reader.tell(self.window)
        if not self._minimised:
            self._paint()

    def close(self) -> None:
        self.stage.quit()
        self.stage.store.catch_up()
        self.stage.library.index.save()
        self.stage.worker.close()
        self.stage.spare.close()
        self.stage.sounds.close()
        self.stage.inputs.pads.close()
        self._painter.close()
        self.reader.close()
        self.window.destroy()
        self.claim.release()

    def _hear_later_launches(self) -> None:
        """Come to the front for a later launch. What it brings waits until no card is open."""
        stage = self.stage
        if stage.now > self._asked_at + _ASK_EVERY:
            self._asked_at = stage.now
            for request in self.claim.requests():
                self._requests.append(request)
                if self._minimised:
                    self.window.restore()
                self.window.focus()
                close_message(stage)
                if stage.top.is_dialog and request.get("puzzle"):
                    stage.say(say("Another puzzle will open when you have closed this card."))
        if self._requests and not stage.top.is_dialog:
            self.follow(self._requests.pop(0))

    def _end_on_signals(self) -> None:
        """Save and end on a signal, since a shutdown cannot wait for an answer."""
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is not signal.SIG_IGN:  # As under `nohup`.
                signal.signal(number, lambda *_: setattr(self, "_signalled", True))

    def _handle(self, event: pygame.Event) -> None:
        stage = self.stage
        if event.type == pygame.DROPFILE:
            self.read_file(Path(event.file))
        elif event.type == pygame.TEXTINPUT:
            self._painter.composition.end()
            self._type(event)
        elif event.type == pygame.TEXTEDITING:
            self._painter.composition.hear(event)
            stage.changed()
        elif event.type == pygame.KEYDOWN and self._painter.composition.words:
            return  # The key is the input method's.
        elif event.type in _REPAINT:
            self._fit_window()
            stage.changed()
        elif event.type == pygame.WINDOWMINIMIZED or event.type in _SHOWN_AGAIN:
            self._minimised = event.type == pygame.WINDOWMINIMIZED
            stage.sounds.tune(hushed=self._minimised)
            stage.changed()
        device = stage.inputs.device
        for given in stage.inputs.translate(event):
            if stage.scenes and not self._for_widgets(given, event):
                self._deliver(given)
        if stage.inputs.device is not device:
            stage.changed()

    def _for_widgets(self, given: Input, event: pygame.Event) -> bool:
        """Show the widgets a click or a key, and return whether a text field kept it."""
        stage = self.stage
        if isinstance(given, Pointer) and given.gesture in (Gesture.DOWN, Gesture.UP):
            sliders = [c.rect for c in stage.page.controls if isinstance(c, Slider)]
            if given.gesture is Gesture.UP or not any(r.collidepoint(given.at) for r in sliders):
                widgets = self._painter.widgets(stage.page, stage.top.focus)
                widgets.hear(event)
        elif isinstance(given, Press) and given.key:
            if given.key not in _LEAVES_FIELD and self._type(event):
                stage.inputs.stop_repeating()
                return True
            workarounds.stop_key_repeat()
        return False

    def _type(self, event: pygame.Event) -> bool:
        page = self.stage.page
        field = page.control(self.stage.top.focus)
        if not isinstance(field, Field):
            return False
        field.change(self._painter.widgets(page, field.id).edit(field, event))
        self.stage.changed()
        return True

    def _offer_typing(self) -> None:
        """Tell the desktop where text is being typed, if anywhere."""
        stage, place = self.stage, None
        if isinstance(field := stage.page.control(stage.top.focus), Field):
            rect = self._painter.composition.place or field.rect
            place = pygame.Rect([n / stage.inputs.pointer.pixel_ratio for n in rect])
        else:
            self._painter.composition.end()
        stage.inputs.system.type_in(place)

    def _deliver(self, given: Input) -> None:
        if isinstance(given, Press):
            self.reader.hear(given, self.stage)
        if self._dispatcher.deliver(given) or not isinstance(given, Press):
            return
        settings = self.stage.settings
        if given.action is Action.FULLSCREEN:
            settings.change(fullscreen=not settings.now.fullscreen)
        elif given.action is Action.PASTE:
            self._paste()
        elif given.action is Action.OPEN and not (
            self.stage.top.is_dialog or isinstance(self.stage.top, scenes.FileChooser)
        ):
            self.stage.open(scenes.FileChooser)

    def read_file(self, path: Path) -> None:
        if scenes.offer_merge(self.stage, path):
            return
        if formats.is_picture(path):
            self._read_picture(partial(formats.read_file, path), path.stem)
        else:
            size = path.stat().st_size if os.path.isfile(path) else 0  # noqa: PTH113  (It never raises.)
            self._read(partial(formats.read_file, path), size, path.stem)

    def _paste(self) -> None:
        try:
            content = clipboard.content()
        except NotImplementedError:
            self.stage.say(
                say("There is no text to paste. Pasting a picture needs xclip or wl-clipboard.")
            )
            return
        if isinstance(content, Path):
            self.read_file(content)
        elif isinstance(content, bytes):
            self._read_picture(partial(formats.read_all, content))
        elif content.strip():
            self._read_text(content)
        else:
            self.stage.say(
                say("Copy a puzz.link Aqre link first, or drop a file or a picture here.")
            )

    def _read_picture(self, read: SlowWork, name: str = "") -> None:
        errand = Errand[list[formats.Outcome]](self.stage.worker).start(read, measured=True)
        then = partial(self.receive, name=name)
        self.stage.open(Waiting, say("Looking for puzzles…"), errand, then)

    def _read_text(self, text: str) -> None:
        self._read(partial(formats.read_all, text), len(text))

    def _read(self, read: Callable[[], list[formats.Outcome]], size: int, name: str = "") -> None:
        read_aside(self.stage, read, partial(self.receive, name=name), slow=size > _LONG_TEXT)

    def receive(self, documents: list[formats.Outcome], name: str = "") -> None:
        """Offer puzzles to the scene on top. Those from a picture are looked over first."""
        close_message(self.stage)
        if seen := [one for one in documents if isinstance(one, formats.Document) and one.seen]:
            if not Scene.receive(self.stage.top, documents):
                scene = scenes.PictureCheck(self.stage, seen, name, self.menu.edit)
                self.stage.swap(
                    scene, depth=1 if isinstance(self.stage.top, scenes.PictureCheck) else 0
                )
        elif not self.stage.top.receive(documents):
            self.menu.receive(documents, name)
        self.stage.changed()

    def _fit_window(self) -> None:
        """Follow the fullscreen setting and the window's size, and remember a settled size."""
        stage, window = self.stage, self.window
        if stage.settings.now.fullscreen != self._fullscreen:
            self._fullscreen = stage.settings.now.fullscreen
            if self._fullscreen:
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
            stage.changed()
        size = window.get_surface().get_size()
        pointer = stage.inputs.pointer
        pointer.size, pointer.pixel_ratio = size, size[0] / window.size[0]
        if size != stage.size:
            stage.size, self._resized_at = size, stage.now
            stage.changed()
        elif self._resized_at is not None and stage.now > self._resized_at + _SETTLE:
            self._resized_at = None
            if not self._fullscreen:
                stage.settings.change(window_width=window.size[0], window_height=window.size[1])
            stage.changed()

    def _paint(self) -> None:
        petal = self._painter.petal_frame
        if self.stage.needs_painting or petal != self._petal:
            self._painter.paint(self.window.get_surface(), hurried=self._resized_at is not None)
            self.window.flip()
            self.stage.needs_painting, self._petal = False, petal
