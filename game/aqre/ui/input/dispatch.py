"""Delivering each input to the top scene, or else to the control it is meant for."""

import pygame

from aqre.ui.input import focus
from aqre.ui.input.actions import STEPS, Action, pad_actions
from aqre.ui.input.inputs import Gesture, Input, Pointer, Press, Release
from aqre.ui.page.controls import Area, Button, Control, Slider
from aqre.ui.page.page import Page
from aqre.ui.page.widgets import KNOB
from aqre.ui.stage import Scene, Stage

_SLIDER_STEP = 5


def _meant(press: Press, page: Page) -> Press:
    """Of the actions that share a pad's input, the one that this page has a use for."""
    if not press.pad:
        return press
    offered = {*page.shortcuts, *(c.shortcut for c in page.controls if isinstance(c, Button))}
    others = (action for action in pad_actions(press.pad)[1:] if action in offered)
    return press._replace(action=next(others, press.action))


def _press_own(press: Press, page: Page) -> bool:
    """Press the button that has this pad input as its own, if there is one."""
    for control in page.controls:
        if press.pad and isinstance(control, Button) and control.pad == press.pad:
            if control.enabled:
                control.press()
            return True
    return False


class Dispatcher:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._grabbed: str | None = None
        """The control on which the mouse button went down."""
        self._hovered: Control | None = None
        self._clicked: tuple[Scene, pygame.Rect | None] | None = None

    def deliver(self, given: Input) -> bool:
        """Returns whether anything took the input."""
        stage = self._stage
        match given:
            case Press():
                page = stage.page  # Writing the page settles the focus, which scenes look at.
                press = _meant(given, page)
                taken = press.action is Action.LATER and stage.top.scroller.read_on(page)
                taken = taken or _press_own(press, page) or stage.top.press(press)
                taken = taken or self._press(press, stage.page)
            case Release():
                stage.top.release(given)
                self._grabbed = self._grabbed if given.action else None
                taken = True
            case Pointer():
                before = self._hovered and self._hovered.id
                self._hovered = stage.page.control_at(given.at)
                taken = stage.top.scroller.point(stage.page, given) or (
                    not self._stray(given) and (stage.top.point(given) or self._point(given))
                )
                taken = taken or before != (self._hovered and self._hovered.id)
        if taken:
            stage.changed()
        return taken

    def _stray(self, pointer: Pointer) -> bool:
        """Whether this is a double click's second half, which would land on something new."""
        if pointer.gesture is not Gesture.DOWN:
            return False
        under = self._hovered
        before, self._clicked = self._clicked, (self._stage.top, under.rect if under else None)
        costly = isinstance(under, Button) and under.costly
        return pointer.double and (costly or before != self._clicked)

    def _press(self, press: Press, page: Page) -> bool:
        scene, action = self._stage.top, press.action
        current = page.control(scene.focus)
        board = next((control for control in page.controls if isinstance(control, Area)), None)
        if action is None or current is None:
            return False
        if isinstance(current, Slider) and action in (Action.LEFT, Action.RIGHT):
            current.change(max(0, min(100, current.value + STEPS[action][1] * _SLIDER_STEP)))
        elif action in STEPS:
            target = focus.towards(page, current, *STEPS[action])
            if not scene.scroller.step(page, current, target, *STEPS[action]):
                scene.focus = target.id
        elif action is Action.NEXT and not press.key and board and current is not board:
            scene.focus = board.id  # A pad has no Shift+Tab, so its one button goes both ways.
        elif action in (Action.NEXT, Action.PREVIOUS):
            scene.focus = focus.step(page.controls, current, 1 if action is Action.NEXT else -1).id
        elif action is Action.BACK and board and current is not board:
            scene.focus = board.id
        else:
            buttons = [c for c in page.controls if isinstance(c, Button) and c.enabled]
            if action is Action.CONFIRM:
                meant = [button for button in buttons if button is current]
            else:
                meant = [button for button in buttons if button.shortcut is action]
            if meant:
                meant[0].press()
            elif action in page.shortcuts:
                page.shortcuts[action]()
            else:
                return False
        return True

    def _point(self, pointer: Pointer) -> bool:
        scene, page, under = self._stage.top, self._stage.page, self._hovered
        primary = pointer.button == pygame.BUTTON_LEFT or pointer.touch
        if pointer.gesture is Gesture.DOWN and primary:
            self._grabbed = under.id if under and under.enabled else None
            # Beside a board, a click leaves the keys with the board.
            if self._grabbed and not any(isinstance(c, Area) for c in page.controls):
                scene.focus = self._grabbed
        grabbed = page.control(self._grabbed)
        if isinstance(grabbed, Slider):
            track = grabbed.rect.inflate(-page.pixels(KNOB), 0)
            share = (pointer.at[0] - track.x) / max(1, track.width)
            grabbed.change(max(0, min(100, round(share * 100 / grabbed.grain) * grabbed.grain)))
        if pointer.gesture is Gesture.UP and primary:
            self._grabbed = None
            if isinstance(grabbed, Button) and grabbed is under and grabbed.enabled:
                grabbed.press()
        return grabbed is not None
