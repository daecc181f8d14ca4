"""A page's controls are shown as pygame_gui widgets."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from string import Template

import pygame
from pygame import Surface
from pygame_gui import UIManager
from pygame_gui.core import ObjectID, UIElement
from pygame_gui.elements import UIButton, UIHorizontalSlider, UIStatusBar, UITextEntryLine

from aqre.fonts import east_asian
from aqre.paths import ASSETS
from aqre.ui.input import clipboard
from aqre.ui.input.keyboard import key_name
from aqre.ui.page import RADIUS, Page, text, workarounds
from aqre.ui.page.controls import BREAK, Area, Button, Control, Field, ProgressBar, Slider

KNOB = 26
"""A slider's handle is so wide, in layout units."""


class Widgets:
    """This keeps a widget for each control, and touches only those that have changed.

    Presses and focus are the stage's business, since pygame_gui knows neither keyboard nor pad. The
    page draws the labels, since a widget can neither fit one nor change its font.
    """

    def __init__(self, page: Page) -> None:
        self.look = (page.size, page.scale, page.palette)
        self._gui = UIManager(page.size, _theme(page), enable_live_theme_updates=False)
        self._shown: dict[tuple[object, ...], UIElement] = {}
        self._state: object = None
        self._settled_at: tuple[int, int] | None = None
        """This is where the mouse was at the last update, unless something has changed since."""
        workarounds.forget_earlier_managers(self._gui)

    def show(self, controls: Sequence[Control], focus: str | None) -> None:
        wanted = {_identity(c): c for c in controls if not isinstance(c, Area) and not _is_tile(c)}
        state = (focus, [(identity, _state(control)) for identity, control in wanted.items()])
        if state == self._state:
            return
        self._state, self._settled_at = state, None
        for identity in self._shown.keys() - wanted.keys():
            self._shown.pop(identity).kill()
        for identity, control in wanted.items():
            if identity not in self._shown:
                self._shown[identity] = self._build(control)
            elif self._shown[identity].rect.topleft != control.rect.topleft:
                self._shown[identity].set_position(control.rect.topleft)
            _refresh(self._shown[identity], control, control.id == focus)
            workarounds.drop_scratch(self._shown[identity])

    def scale_mouse(self, pixel_ratio: float) -> None:
        """Scale the mouse from the window's points to the widgets' pixels."""
        self._gui.mouse_pos_scale_factor = [pixel_ratio, pixel_ratio]

    def hear(self, event: pygame.Event) -> None:
        """Let a widget see a mouse event, to look pressed or to move its caret."""
        self._gui.process_events(event)
        workarounds.keep_chosen_look(self._shown.values())
        self._settled_at = None

    def edit(self, field: Field, event: pygame.Event) -> str:
        """Pass a key to a text field, and return what the field then holds."""
        widget = self._shown[_identity(field)]
        assert isinstance(widget, UITextEntryLine)
        if event.type == pygame.TEXTINPUT:
            widget.process_event(pygame.Event(event.type, text=text.showable(event.text)))
        elif key_name(event) in ("ctrl+v", "ctrl+shift+v"):
            words = clipboard.paste_line(BREAK if field.has_breaks else " ")
            workarounds.insert(widget, words, field.longest)
        elif key_name(event) == "shift+enter" and field.has_breaks:
            workarounds.insert(widget, BREAK, field.longest)
        else:
            widget.process_event(event)
        self._state = None  # The scene may refuse what the field now holds.
        return widget.get_text()

    def caret(self, field: Field) -> int:
        widget = self._shown[_identity(field)]
        assert isinstance(widget, UITextEntryLine)
        return widget.edit_position

    def draw(self, target: Surface) -> None:
        if self._settled_at != pygame.mouse.get_pos():
            self._settled_at = pygame.mouse.get_pos()
            workarounds.update(self._gui, self._shown.values())
            for widget in self._shown.values():
                workarounds.drop_scratch(widget)
        self._gui.draw_ui(target)

    def _build(self, control: Button | Slider | Field | ProgressBar) -> UIElement:
        match control:
            case Button():
                look = "@primary" if control.primary else "@quiet" if control.quiet else None
                return UIButton(control.rect, "", self._gui, object_id=ObjectID(None, look))
            case Slider(rect=rect, value=value):
                return UIHorizontalSlider(rect, value, (0, 100), self._gui)
            case Field(rect=rect, text=words):
                entry = UITextEntryLine(rect, self._gui)
                workarounds.fit_font(entry, words)
                entry.set_text_length_limit(control.longest)
                return entry
            case ProgressBar(rect=rect):
                return UIStatusBar(rect, self._gui)


def _identity(control: Control) -> tuple[object, ...]:
    look: object = None
    if isinstance(control, Field):
        look = (east_asian(control.text), control.longest)
    elif isinstance(control, Button):
        look = (control.primary, control.quiet)
    return (type(control), control.id, control.rect.size, look)


def _is_tile(control: Control) -> bool:
    return isinstance(control, Button) and control.tile


def _state(control: Control) -> list[object]:
    return [
        getattr(control, name, None)
        for name in ("rect", "enabled", "chosen", "value", "text", "share")
    ]


def _refresh(widget: UIElement, control: Control, focused: bool) -> None:
    match widget, control:
        case UIButton() as button, Button(enabled=enabled, chosen=chosen):
            if not enabled:
                button.disable()
            elif not button.is_enabled:
                button.enable()
            if enabled and chosen and not button.is_selected:
                button.select()
            elif button.is_selected and not chosen:
                button.unselect()
        case UIHorizontalSlider() as slider, Slider(value=value):
            slider.set_current_value(value)
        case UIStatusBar() as bar, ProgressBar(share=share):
            bar.percent_full = share
        case UITextEntryLine() as entry, Field(text=words):
            if entry.get_text() != words:
                entry.set_text(words)
                entry.edit_position = len(words)
            if focused and not entry.is_focused:
                entry.focus()
            elif entry.is_focused and not focused:
                entry.unfocus()
            entry.cursor_on = focused


def _theme(page: Page) -> dict[str, object]:
    values = {
        **asdict(page.palette),
        # A path's backslashes must be escaped, but the template has its own quotes.
        "label_font": json.dumps(text.font_path(text.LABEL.face))[1:-1],
        "body_font": json.dumps(text.font_path(text.BODY.face))[1:-1],
        "label_size": page.pixels(text.LABEL.size),
        "body_size": page.pixels(text.BODY.size),
        "radius": page.pixels(RADIUS),
        "hairline": page.pixels(1),
        "knob": page.pixels(KNOB),
    }
    template = Template((ASSETS / "theme.json").read_text(encoding="utf-8"))
    return dict(json.loads(template.substitute(values)))
