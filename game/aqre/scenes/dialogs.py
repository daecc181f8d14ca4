"""Dialogs are small cards over another scene: a question, a wait, a text, or more actions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, repeat
from typing import Any, Generic, TypeVar
from unicodedata import normalize

from aqre.language import say
from aqre.ui.input import Action, Gesture, InputDevice, Pointer, Press, clipboard
from aqre.ui.page import GAP, ROW, Button, Icon, LayoutBox, Page, layout, text
from aqre.ui.page.controls import BREAK, FIELD_LENGTH, Field, ProgressBar
from aqre.ui.stage import Scene, Stage
from aqre.ui.work import ThreadWork, Work

T = TypeVar("T")
LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")
DIGITS = ("1234567890",)
_LONG = 2000
_PAD_INPUTS = (
    "X",
    "R3",
    "Y",
    "L3",
    "LB",
    "RB",
    "LT",
    "Select",
    "RT",
    "RS ←",
    "RS →",
    "RS ↑",
    "RS ↓",
)
"""Each button of a sheet gets the next of these, so those that are not always there come last."""


class Dialog(Scene):
    """A dialog is a card that lies over another scene, which is dimmed until it is answered."""

    backdrop = "scene"

    def put_cancel(self, page: Page, box: LayoutBox, **changes: Any) -> None:
        page.put(box, Button("cancel", say("Cancel"), self.close, shortcut=Action.BACK), **changes)

    def titled_card(
        self, page: Page, width: float, height: float, title: str, gap: float = GAP
    ) -> LayoutBox:
        """Lay the card in the middle of the page, and return the room under its title."""
        card = page.card(page.room.middle(width, height), 26)
        page.text(card.cut_top(40, gap), title, text.TITLE)
        return card

    @contextmanager
    def closable_card(
        self, page: Page, width: float, height: float, title: str, gap: float = GAP
    ) -> Iterator[LayoutBox]:
        """Lay a titled card with a Close button, which comes last in the order of Tab."""
        card = page.card(page.room.middle(width, height), 26)
        head = card.cut_top(40, gap)
        corner = head.cut_right(100)
        page.text(head, title, text.TITLE, middle=True)
        yield card
        page.button(corner, "close", say("Close"), self.close, Icon.CROSS, Action.BACK, quiet=True)


class Confirm(Dialog):
    """This card asks a question, or with no answers gives a message.

    The safe answer has the focus.
    """

    focus = "cancel"

    def __init__(
        self, stage: Stage, title: str, body: str, *answers: Button, aside: Button | None = None
    ) -> None:
        """Take the answers. A plain message may offer something `aside` from OK."""
        super().__init__(stage)
        self.title, self.body, self.answers, self._aside = title, body, answers, aside

    def compose(self, page: Page) -> None:
        lines = sum(1 + text.width_of(line, text.BODY) // 440 for line in self.body.split("\n"))
        width = 540 if lines < 20 and len(self.answers) < 3 else 660
        card = self.titled_card(page, width, min(660, 166 + 23 * max(2, lines)), self.title)
        *boxes, last = card.cut_bottom(ROW + 4, 12).columns(max(2, len(self.answers) + 1), 10)
        page.text(card, self.body)
        for box, answer in zip(boxes, self.answers, strict=False):
            choose = partial(self.close_then, answer.press)
            page.put(box, answer, press=choose, primary=box is boxes[0])
        if aside := self._aside:
            page.put(boxes[0], aside, press=partial(self.close_then, aside.press), quiet=True)
        self.put_cancel(page, last, label=say("Cancel") if self.answers else say("OK"))


def close_message(stage: Stage) -> None:
    """Make way for something new. A plain message on top is most likely about an earlier try."""
    if isinstance(stage.top, Confirm) and not stage.top.answers:
        stage.pop()


class Waiting(Dialog, Generic[T]):
    """This card waits for some work, and gives way to `then` as soon as the result is there.

    If the work fails, its cause is shown under the title `failed`.
    """

    def __init__(
        self, stage: Stage, title: str, work: Work[T], then: Callable[[T], object], failed: str = ""
    ) -> None:
        super().__init__(stage)
        self._title, self.work, self._then, self._failed = title, work, then, failed

    def compose(self, page: Page) -> None:
        share = self.work.share
        card = page.card(page.room.middle(480, 170 if share is None else 210), 26)
        page.text(card.cut_top(40, 14), self._title, text.HEADING, align="centre", middle=True)
        if share is not None:
            page.controls.append(ProgressBar("progress", page.rect(card.cut_top(20)), share))
        self.put_cancel(page, card.cut_bottom(ROW + 4).middle(170, ROW + 4))

    def update(self, dt: float) -> None:
        if self.work.advance():
            self.stage.changed()
        if (result := self.work.result) is not None:
            self.close_then(self._then, result)
        elif failure := self.work.failure:
            title = self._failed or say("No puzzle this time")
            self.stage.swap(Confirm(self.stage, title, layout.as_sentence(failure)))

    def close(self) -> None:
        self.work.cancel()
        super().close()


def read_aside(
    stage: Stage, work: Callable[[], T], then: Callable[[T], object], *, slow: bool
) -> None:
    """Hand the result of some reading to `then`: at once, or if it is `slow`, after a wait."""
    if slow:
        stage.open(Waiting, say("Reading the puzzles…"), ThreadWork(work), then)
    else:
        then(work())


def ask_to_leave(stage: Stage, go: Callable[[], object]) -> None:
    """Call `go`, but ask first if leaving the open scenes would lose work."""
    if any(scene.at_stake for scene in stage.scenes):
        body = say("This level starts afresh next time, so its marks will be lost.")
        stage.open(Confirm, say("Leave this puzzle?"), body, Button("leave", say("Leave"), go))
    else:
        go()


def unwind(stage: Stage, but: Scene | None = None) -> None:
    """Close every scene over the menu, but for one."""
    while len(stage.scenes) > 1:
        stage.pop()
    if but:
        stage.push(but)


class QuitQuestion(Confirm):
    """This question has a class of its own so that asking twice can be told from asking once."""

    def __init__(self, stage: Stage, body: str) -> None:
        super().__init__(
            stage, say("Quit the game?"), body, Button("quit", say("Quit"), stage.quit)
        )


def ask_to_quit(stage: Stage) -> None:
    """Leave the game, but ask first if work would be lost. Asking a second time quits."""
    if isinstance(stage.top, QuitQuestion):
        stage.quit()
        return
    at_stake = any(scene.at_stake for scene in stage.scenes)
    question = QuitQuestion(
        stage, say("This level starts afresh next time, so its marks will be lost.")
    )
    stage.push(question)  # A scene saves when it is covered.
    stage.store.catch_up()
    if stage.store.behind:
        question.body = say(
            "The game cannot save, so what you have done since it last could is lost."
        )
    elif not at_stake:
        stage.quit()


class Prompt(Dialog):
    """A prompt takes a line of text, typed or picked from keys on the screen for a pad or a finger.

    A `long` text is also shown whole, and may have several lines.
    """

    def __init__(
        self,
        stage: Stage,
        title: str,
        value: str,
        entered: Callable[[str], object],
        keys: tuple[str, ...] = LETTERS,
        *,
        long: bool = False,
    ) -> None:
        super().__init__(stage)
        self._title, self._entered, self._keys = title, entered, keys
        self._long, self._most = long, max(len(value), _LONG if long else FIELD_LENGTH)
        self._set(value.replace("\n", BREAK))
        self._capitals = self._has_keys = False

    def compose(self, page: Page) -> None:
        inputs = self.stage.inputs
        if inputs.device is InputDevice.PAD or inputs.touching:
            self._has_keys = True
        rows = self._keys if self._has_keys else ()
        height = (474 if self._long else 264) + 46 * len(rows)
        card = self.titled_card(page, 600, height, self._title)
        line = card.cut_top(42, 16)
        page.controls.append(
            Field("text", page.rect(line), self.value, self._set, True, self._most, self._long)
        )
        if self._long:
            page.well(whole := card.cut_top(194, 16))
            page.text(whole.inset(10), self.value.replace(BREAK, "\n"), text.SMALL)
        for row in rows:
            for box, key in zip(card.cut_top(40, 6).columns(10, 6), row, strict=False):
                letter = key.upper() if self._capitals else key
                page.button(box, f"key-{key}", letter, partial(self._add, letter))
        shift, space, *more, paste, erase = card.cut_top(40).columns(5 if self._long else 4, 6)
        for box in more:
            page.button(box, "new-line", say("New line"), partial(self._add, BREAK))
        if not rows:
            show = partial(setattr, self, "_has_keys", True)
            page.button(shift.union(space), "keys", say("Show keys"), show, quiet=True)
        elif self._keys == LETTERS:
            switch = partial(setattr, self, "_capitals", not self._capitals)
            page.button(shift, "capitals", say("Capitals"), switch, chosen=self._capitals)
            page.button(
                space, "space", say("Space"), partial(self._add, " "), shortcut=Action.WHITE
            )
        page.button(paste, "paste", say("Paste"), self._paste)
        page.button(
            erase, "erase", say("Erase"), lambda: self._set(self.value[:-1]), shortcut=Action.CLEAR
        )
        done, cancel = card.cut_bottom(ROW + 4).columns(2, 10)
        page.button(done, "ok", say("OK"), self._finish, primary=True)
        self.put_cancel(page, cancel)

    def press(self, press: Press) -> bool:
        if finished := press.action is Action.CONFIRM and self.focus == "text":
            self._finish()
        return finished

    def _set(self, value: str) -> None:
        if self._keys != LETTERS:
            value = "".join(c for c in normalize("NFKC", value) if c in "".join(self._keys))
        self.value = text.showable(value[: self._most])

    def _add(self, more: str) -> None:
        self._set(self.value + more)

    def _paste(self) -> None:
        self._add(clipboard.paste_line(BREAK if self._long else " "))

    def _finish(self) -> None:
        self.close()
        self._entered((self.value.replace(BREAK, "\n") if self._long else self.value).strip())


class More(Dialog):
    """This sheet keeps the rarer actions off the table, but one press away."""

    def __init__(self, stage: Stage, buttons: Sequence[Button], title: str = "") -> None:
        super().__init__(stage)
        self._title, self._buttons = title, buttons
        self.focus = next(button.id for button in buttons if button.enabled)

    def compose(self, page: Page) -> None:
        rows, title = -(-len(self._buttons) // 2), self._title or say("More")
        with self.closable_card(page, 624, 100 + 52 * rows, title, 16) as card:
            pads = chain(_PAD_INPUTS, repeat(""))
            for box, button, pad in zip(card.cells(rows, 2), self._buttons, pads, strict=False):
                page.put(box, button, press=partial(self.close_then, button.press), pad=pad)
        page.shortcut(Action.MORE, self.close)

    def point(self, pointer: Pointer) -> bool:
        outside = not self.stage.page.cards[0].collidepoint(pointer.at)
        if dismissed := outside and pointer.gesture is Gesture.DOWN and not pointer.double:
            self.close()
        return dismissed
