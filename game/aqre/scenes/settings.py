"""The settings, and the keys."""

from functools import partial

from aqre.language import say
from aqre.saves.settings import ThemeName
from aqre.ui.input.actions import BINDINGS, RESERVED_KEYS, Action, key_label, keys_for
from aqre.ui.input.inputs import Gesture, Pointer, Press
from aqre.ui.page import text
from aqre.ui.page.controls import Slider
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage

_THEMES: dict[ThemeName, str] = {"day": "Day", "evening": "Evening", "contrast": "High contrast"}


class SettingsScene(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.focus = "sound"

    def compose(self, page: Page) -> None:
        body, _ = page.sheet("Settings", self.close)
        left, right = (body, body) if page.portrait else body.columns(2, 48)
        _section(page, left, "Sound")
        self._switch(page, left, "sound", "Sound", "Effects and ambience together")
        self._slider(page, left, "volume", "Effects")
        self._slider(page, left, "ambience", "Garden")
        _section(page, left, "Display")
        for box, (name, label) in zip(
            left.cut_top(ROW, 18).columns(3), _THEMES.items(), strict=True
        ):
            chosen = name == self.stage.settings.now.theme
            page.button(box, name, label, partial(self._change, "theme", name), chosen=chosen)
        self._switch(page, left, "fullscreen", "Fullscreen", "Fill the whole screen")
        self._switch(
            page, left, "reduced_motion", "Reduced motion", "No fades and no drifting petals"
        )
        page.button(left.cut_top(ROW), "export", say("Export my progress…"), self._export)
        _section(page, right, "Aids")
        self._switch(page, right, "guide", "Guide", "Show each new rule on the board")
        self._switch(page, right, "live_errors", "Live errors", "Show broken rules as you mark")
        self._switch(
            page, right, "dim_numbers", "Dim finished numbers", "Once a region is marked and met"
        )
        self._switch(
            page, right, "tint_groups", "Tint shaded groups", "See which are not yet joined"
        )
        self._switch(page, right, "plain_look", "Pencil-puzzle look", "Blank cells, dots for white")
        _section(page, right, "Controls")
        self._switch(page, right, "brush", "One-click marking", "A click shades at once")
        page.button(
            right.cut_top(ROW),
            "change-keys",
            "Change keys…",
            lambda: self.stage.push(Keys(self.stage)),
        )

    def _switch(self, page: Page, column: Box, name: str, label: str, detail: str) -> None:
        row, on = (
            column.cut_top(46, 4 if page.portrait else 16),
            getattr(self.stage.settings.now, name),
        )
        box = row.cut_right(84).middle(84, ROW)
        page.button(
            box, name, "✓ On" if on else "Off", partial(self._change, name, not on), chosen=on
        )
        page.text(row.cut_top(24, 0), label, text.LABEL)
        page.text(row, detail, text.SMALL, page.palette.soft)

    def _slider(self, page: Page, column: Box, name: str, label: str) -> None:
        row, value = column.cut_top(46, 16), getattr(self.stage.settings.now, name)
        page.text(row.cut_left(84), label, text.LABEL, middle=True)
        page.text(row.cut_right(50), f"{value}%", align="right", middle=True)
        track = page.rect(row.middle(row.width, 26))
        page.controls.append(Slider(name, track, value, partial(self._change, name)))

    def _export(self) -> None:
        from aqre.scenes import moving

        moving.export(self.stage)

    def _change(self, name: str, value: object) -> None:
        if value != getattr(self.stage.settings.now, name):
            self.stage.settings.change(**{name: value})
            self.stage.sounds.tune()
            if name in ("sound", "volume"):
                self.stage.sounds.play("shade")


def _section(page: Page, column: Box, title: str) -> None:
    column.cut_top(6)
    page.text(column.cut_top(30, 10), title, text.HEADING, page.palette.accent)


class Keys(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._waiting: Action | None = None
        self.focus = Action.UP

    def compose(self, page: Page) -> None:
        body, head = page.sheet("Keys", self.close)
        settings = self.stage.settings
        page.button(
            head.cut_right(170),
            "restore-defaults",
            "Restore defaults",
            partial(settings.change, keys={}),
        )
        intro = "Choose an action, then press its new key. Arrows, Enter, Tab and Esc stay."
        page.text(body.cut_top(26), intro, colour=page.palette.soft)
        across = 2 if page.portrait else 3
        down = -(-len(BINDINGS) // across)
        boxes = [row for column in body.columns(across, 22) for row in column.rows(down, 10)]
        for box, (action, binding) in zip(boxes, BINDINGS.items(), strict=False):
            waiting = action is self._waiting
            keys = [key_label(key) for key in keys_for(action, settings.now.keys)] or ["None"]
            label = "Press a key" if waiting else keys[0][:14]
            wait = partial(setattr, self, "_waiting", action)
            page.button(box.cut_right(120), action, label, wait, chosen=waiting)
            page.text(box, binding.label, align="right", middle=True)

    def press(self, press: Press) -> bool:
        action, self._waiting = self._waiting, None
        if action and press.key and press.key not in RESERVED_KEYS:
            before = self.stage.settings.now.keys
            keys = {name: key for name, key in before.items() if key != press.key}
            keys[action.value] = press.key
            self.stage.settings.change(keys=keys)
            for other, binding in BINDINGS.items():
                if keys_for(other, before) and not keys_for(other, keys):
                    self.stage.say(f"That was the key for “{binding.label}”, which now has none.")
            self.stage.inputs.stop_repeating()
        return action is not None

    def point(self, pointer: Pointer) -> bool:
        if cancelled := bool(self._waiting) and pointer.gesture is Gesture.DOWN:
            self._waiting = None
        return cancelled
