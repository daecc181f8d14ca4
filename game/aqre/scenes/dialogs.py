"""Small cards over another scene: a question, a wait, and a line of text to enter."""

from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Generic, NamedTuple, TypeVar
from unicodedata import normalize

from aqre.language import say
from aqre.ui.input import clipboard
from aqre.ui.input.actions import Action, Device
from aqre.ui.input.inputs import Press
from aqre.ui.page import text
from aqre.ui.page.controls import BREAK, FIELD_LENGTH, Field
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage

T = TypeVar("T")


class Choice(NamedTuple):
    """One answer to a question."""

    id: str
    label: str
    does: Callable[[], object]


class Confirm(Scene):
    """A question with its answers, or with none a plain message. The safe answer has the focus."""

    backdrop = "scene"

    def __init__(
        self, stage: Stage, title: str, body: str, *answers: Choice, aside: Choice | None = None
    ) -> None:
        """A plain message may offer something `aside` from OK."""
        super().__init__(stage)
        self.title, self.body, self.answers, self._aside = title, body, answers, aside
        self.focus = "cancel"

    def compose(self, page: Page) -> None:
        lines = sum(1 + text.width_of(line, text.BODY) // 440 for line in self.body.split("\n"))
        card = page.card(
            page.room.middle(
                540 if lines < 20 and len(self.answers) < 3 else 660,
                min(660, 166 + 23 * max(2, lines)),
            ),
            26,
        )
        page.text(card.cut_top(40), self.title, text.TITLE)
        *boxes, last = card.cut_bottom(ROW + 4, 12).columns(max(2, len(self.answers) + 1), 10)
        page.text(card, self.body)
        for box, answer in zip(boxes, self.answers, strict=False):
            choose = partial(self._answer, answer)
            page.button(box, answer.id, answer.label, choose, primary=box is boxes[0])
        if aside := self._aside:
            page.button(boxes[0], aside.id, aside.label, partial(self._answer, aside), quiet=True)
        label = say("Cancel") if self.answers else say("OK")
        page.button(last, "cancel", label, self.close, shortcut=Action.BACK)

    def _answer(self, answer: Choice) -> None:
        self.close()
        answer.does()


def close_message(stage: Stage) -> None:
    """Make way for something new. A plain message on top is most likely about an earlier try."""
    if isinstance(stage.top, Confirm) and not stage.top.answers:
        stage.pop()


class Reading(Scene, Generic[T]):
    """Waits for work that a thread does, since its result is too large to send from a worker."""

    backdrop = "scene"

    def __init__(self, stage: Stage, work: Callable[[], T], then: Callable[[T], object]) -> None:
        super().__init__(stage)
        self._then, self._results = then, list[T]()
        self._thread = Thread(target=lambda: self._results.append(work()), daemon=True)
        self._thread.start()

    def compose(self, page: Page) -> None:
        card = page.card(page.room.middle(400, 170), 26)
        page.text(card.cut_top(40), say("Reading the puzzles…"), text.HEADING, align="centre")
        cancel = card.cut_bottom(ROW + 4).middle(170, ROW + 4)
        page.button(cancel, "cancel", say("Cancel"), self.close, shortcut=Action.BACK)

    def update(self, dt: float) -> None:
        if not self._thread.is_alive():
            self.close()
            self._then(self._results[0])


def read_aside(
    stage: Stage, work: Callable[[], T], then: Callable[[T], object], *, slow: bool
) -> None:
    if slow:
        stage.push(Reading(stage, work, then))
    else:
        then(work())


def ask_to_leave(stage: Stage, go: Callable[[], object]) -> None:
    if any(scene.at_stake for scene in stage.scenes):
        body = say("This level starts afresh next time, so its marks will be lost.")
        stage.push(
            Confirm(stage, say("Leave this puzzle?"), body, Choice("leave", say("Leave"), go))
        )
    else:
        go()


def unwind(stage: Stage, but: Scene | None) -> None:
    """Close every scene over the menu, but for one."""
    while len(stage.scenes) > 1:
        stage.pop()
    if but:
        stage.push(but)


class QuitQuestion(Confirm):
    def __init__(self, stage: Stage, body: str) -> None:
        super().__init__(
            stage, say("Quit the game?"), body, Choice("quit", say("Quit"), stage.quit)
        )


def ask_to_quit(stage: Stage) -> None:
    """The one way out of the game. It asks first if work would be lost; asking again quits."""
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


LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-")
DIGITS = ("1234567890",)
_LONG = 2000


class Prompt(Scene):
    """A line of text, typed or picked from keys on the screen for a pad or a finger.

    A `long` text is also shown whole, and may have several lines.
    """

    backdrop = "scene"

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
        self._has_keys |= inputs.device is Device.PAD or inputs.touching
        rows = self._keys if self._has_keys else ()
        card = page.card(page.room.middle(600, 264 + 46 * len(rows) + 210 * self._long), 26)
        page.text(card.cut_top(40), self._title, text.TITLE)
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
        shift, space, *more, paste, erase = card.cut_top(40).columns(4 + self._long, 6)
        for box in more:
            page.button(box, "new-line", say("New line"), partial(self._add, BREAK))
        if not rows:
            show = partial(setattr, self, "_has_keys", True)
            page.button(Box(shift.union(space)), "keys", say("Show keys"), show, quiet=True)
        elif self._keys == LETTERS:
            page.button(shift, "capitals", say("Capitals"), self._shift, chosen=self._capitals)
            page.button(
                space, "space", say("Space"), partial(self._add, " "), shortcut=Action.WHITE
            )
        page.button(paste, "paste", say("Paste"), self._paste)
        page.button(
            erase, "erase", say("Erase"), lambda: self._set(self.value[:-1]), shortcut=Action.CLEAR
        )
        done, cancel = card.cut_bottom(ROW + 4).columns(2, 10)
        page.button(done, "ok", say("OK"), self._finish, primary=True)
        page.button(cancel, "cancel", say("Cancel"), self.close, shortcut=Action.BACK)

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

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _finish(self) -> None:
        self.close()
        self._entered((self.value.replace(BREAK, "\n") if self._long else self.value).strip())
