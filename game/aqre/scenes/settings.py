"""The player changes the settings, the language and the keys here."""

from functools import partial

from aqre import language
from aqre.language import later, say
from aqre.saves.settings import ThemeName
from aqre.scenes.dialogs import Dialog
from aqre.scenes.transfer import export_progress
from aqre.ui.input import Action, Gesture, Pointer, Press
from aqre.ui.input.bindings import BINDINGS, RESERVED_KEYS, key_label, keys_for
from aqre.ui.page import ROW, LayoutBox, Page, text
from aqre.ui.page.controls import Slider
from aqre.ui.stage import Scene, Stage

_THEMES: dict[ThemeName, str] = {
    "day": later("Day"),
    "evening": later("Evening"),
    "contrast": later("High contrast"),
}
_SWITCHES = {
    "sound": (later("Sound"), later("Effects and ambience together")),
    "fullscreen": (later("Fullscreen"), later("Fill the whole screen")),
    "reduced_motion": (later("Reduced motion"), later("No fades and no drifting petals")),
    "guide": (later("Guide"), later("Show each new rule on the board")),
    "live_errors": (later("Live errors"), later("Show broken rules as you mark")),
    "dim_numbers": (later("Dim finished numbers"), later("Once a region is marked and met")),
    "tint_groups": (later("Tint shaded groups"), later("See which are not yet joined")),
    "plain_look": (later("Pencil-puzzle look"), later("Blank cells, dots for white")),
    "brush": (later("One-click marking"), later("A click shades at once")),
    "left_handed": (later("Left-handed"), later("The buttons lie left of the board")),
}


class SettingsScene(Scene):
    """Each setting on this sheet takes effect as soon as it is changed."""

    focus = "sound"

    def compose(self, page: Page) -> None:
        stage, now = self.stage, self.stage.settings.now
        body, head = page.sheet(say("Settings"), self.close, 500 if page.portrait else 668, 1380)
        left, right = (body, body) if page.narrow else body.columns(2, 32 if page.portrait else 48)
        _section(page, left, say("Sound"))
        self._switches(page, left, "sound")
        self._slider(page, left, "volume", say("Effects"))
        self._slider(page, left, "ambience", say("Garden"))
        _section(page, left, say("Display"))
        row = left.cut_top(ROW, 18)
        name = language.available().get(language.current(), language.current())
        page.button(row.cut_right(160), "language", name, stage.opener(Languages))
        page.text(row, say("Language"), text.LABEL, middle=True)
        row = left.cut_top(ROW, 18)
        page.text(row.cut_left(row.width - 168, 0), say("Text size"), text.LABEL, middle=True)
        page.stepper(row, "text_size", "", f"{now.text_size}%", self._resize_text)
        row = left.cut_top(ROW, 18)
        last = row.cut_right(max(124, (row.width - 16) / 3))
        for box, (theme, label) in zip((*row.columns(2), last), _THEMES.items(), strict=True):
            choose = partial(self._change, "theme", theme)
            page.button(box, theme, say(label), choose, chosen=theme == now.theme)
        self._switches(page, left, "fullscreen", "reduced_motion")
        _section(page, right, say("Aids"))
        self._switches(
            page, right, "guide", "live_errors", "dim_numbers", "tint_groups", "plain_look"
        )
        _section(page, right, say("Controls"))
        self._switches(page, right, "brush", "left_handed")
        page.button(right.cut_top(ROW), "change-keys", say("Change keys…"), stage.opener(Keys))
        page.button(
            head.cut_right(210),
            "export",
            say("Export my progress…"),
            partial(export_progress, stage),
            quiet=True,
        )

    def _switches(self, page: Page, column: LayoutBox, *names: str) -> None:
        for name in names:
            row = column.cut_top(66 if page.portrait else 52, 6)
            on, (label, detail) = getattr(self.stage.settings.now, name), _SWITCHES[name]
            box = row.cut_right(84).cut_top(46).middle(84, ROW)
            state = say("✓ On") if on else say("Off")
            page.button(box, name, state, partial(self._change, name, not on), chosen=on)
            page.text(row.cut_top(24, 0), say(label), text.LABEL)
            page.text(row, say(detail), text.SMALL, "soft")

    def _slider(self, page: Page, column: LayoutBox, name: str, label: str) -> None:
        row, value = column.cut_top(46, 16), getattr(self.stage.settings.now, name)
        page.text(row.cut_left(84), label, text.LABEL, middle=True)
        page.text(row.cut_right(50), f"{value}%", align="right", middle=True)
        track = page.rect(row.middle(row.width, 26))
        page.controls.append(Slider(name, track, value, partial(self._change, name)))

    def _resize_text(self, by: int) -> None:
        self._change("text_size", max(100, min(200, self.stage.settings.now.text_size + 25 * by)))

    def _change(self, name: str, value: object) -> None:
        if value != getattr(self.stage.settings.now, name):
            self.stage.settings.change(**{name: value})
            self.stage.sounds.tune()
            if name in ("sound", "volume"):
                self.stage.sounds.play("shade")


def _section(page: Page, column: LayoutBox, title: str) -> None:
    column.cut_top(6)
    page.text(column.cut_top(30, 10), title, text.HEADING, "accent")


class Languages(Dialog):
    """This card lists each language under its own name, so that anyone can find theirs."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.focus = f"language-{stage.settings.now.language}"

    def compose(self, page: Page) -> None:
        names = {"": say("Same as the system"), **language.available()}
        card = self.titled_card(page, 420, 152 + 48 * len(names), say("Language"))
        for code, name in names.items():
            chosen = code == self.stage.settings.now.language
            choose = partial(self._choose, code)
            page.button(card.cut_top(40), f"language-{code}", name, choose, chosen=chosen)
        self.put_cancel(page, card.cut_bottom(40), quiet=True)

    def _choose(self, code: str) -> None:
        self.stage.settings.change(language=code)
        self.close()


class Keys(Scene):
    """This sheet gives any action another key."""

    focus = Action.UP
    _waiting: Action | None = None
    """The next key that is pressed is given to this action."""

    def compose(self, page: Page) -> None:
        body, head = page.sheet(say("Keys"), self.close, narrow=1720)
        settings = self.stage.settings
        page.button(
            head.cut_right(170),
            "restore-defaults",
            say("Restore defaults"),
            partial(settings.change, keys={}),
        )
        across, height = (2, 48) if page.portrait else (3, 26)
        if page.narrow:
            across, height = 1, 70
        intro = say("Choose an action, then press its new key. Arrows, Enter, Tab and Esc stay.")
        page.text(body.cut_top(height), intro, colour="soft")

        down = -(-len(BINDINGS) // across)
        boxes = [row for column in body.columns(across, 22) for row in column.rows(down, 10)]
        for box, (action, binding) in zip(boxes, BINDINGS.items(), strict=False):
            waiting = action is self._waiting
            keys = [key_label(key) for key in keys_for(action, settings.now.keys)]
            label = keys[0][:14] if keys else say("None")
            if waiting:
                label = say("Press a key")
            wait = partial(setattr, self, "_waiting", action)
            page.button(box.cut_right(120), action, label, wait, chosen=waiting)
            page.text(box, say(binding.label), align="right", middle=True)

    def press(self, press: Press) -> bool:
        action, self._waiting = self._waiting, None
        if action and press.key and press.key not in RESERVED_KEYS:
            before = self.stage.settings.now.keys
            keys = {name: key for name, key in before.items() if key != press.key}
            keys[action.value] = press.key
            self.stage.settings.change(keys=keys)
            for other, binding in BINDINGS.items():
                if keys_for(other, before) and not keys_for(other, keys):
                    lost = say(binding.label)
                    self.stage.say(
                        say("That was the key for “{action}”, which now has none.", action=lost)
                    )
            self.stage.inputs.stop_repeating()
        return action is not None

    def point(self, pointer: Pointer) -> bool:
        if cancelled := bool(self._waiting) and pointer.gesture is Gesture.DOWN:
            self._waiting = None
        return cancelled
