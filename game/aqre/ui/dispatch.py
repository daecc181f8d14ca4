"""Each input is delivered to the top scene, or else to the control that it is meant for."""

import pygame
from pygame import Rect

from aqre.ui.input import STEPS, Action, Gesture, Input, Pointer, Press, Release
from aqre.ui.input.bindings import pad_actions
from aqre.ui.page import ROW, Button, Page
from aqre.ui.page.controls import Control, Slider, following
from aqre.ui.page.widgets import KNOB
from aqre.ui.stage import Scene, Stage

_SLIDER_STEP = 5


def towards(page: Page, current: Control, rows: int, columns: int) -> Control:
    """Return the nearest control in a direction, preferring those in line.

    Up and down wrap around.
    """

    def extent(rect: Rect) -> tuple[int, int, int, int]:
        """Return where it starts and ends along the direction, and across it."""
        x, y = (rect.left, rect.right), (rect.top, rect.bottom)
        (start, end), across = (y, x) if rows else (x, y)
        return (start, end, *across) if rows + columns > 0 else (-end, -start, *across)

    _, front, low, high = extent(current.rect)

    def aside(control: Control) -> int:
        _, _, other_low, other_high = extent(control.rect)
        return max(0, other_low - high + 1, low - other_high + 1)

    def distance(control: Control) -> float:
        start, _, other_low, _ = extent(control.rect)
        # Sideways moves keep to their row; upright ones take the very next row.
        return start - front + aside(control) * (0.25 if rows else 50) + abs(other_low - low) / 100

    def card_of(control: Control) -> Rect | None:
        return next((c for c in page.cards + page.stones if c.contains(control.rect)), None)

    def may_go_to(control: Control) -> bool:
        """Allow only a move that the opposite arrow can undo."""
        one, other = (card_of(c) or c.rect for c in (current, control))
        if card_of(current) is card_of(control):
            return bool(rows) or not card_of(current) or aside(control) < page.pixels(ROW / 2)
        is_stacked = one.left < other.centerx < one.right or other.left < one.centerx < other.right
        return is_stacked == bool(rows)

    others = [one for one in page.controls if one.enabled and one is not current and may_go_to(one)]
    ahead = [control for control in others if extent(control.rect)[0] >= front - 1]
    if rows and others and not ahead:  # The wrap leads to the very first row, however far aside.
        first_end = min(extent(control.rect)[1] for control in others)
        ahead = [control for control in others if extent(control.rect)[0] < first_end]
    return min(ahead, key=distance, default=current)


def _meant(press: Press, page: Page) -> Press:
    """Return the press with that action of its pad's input which this page has a use for."""
    if not press.pad:
        return press
    offered = {*page.shortcuts, *(button.shortcut for button in page.buttons)}
    others = (action for action in pad_actions(press.pad)[1:] if action in offered)
    return press._replace(action=next(others, press.action))


def _press_own(press: Press, page: Page) -> bool:
    """Press the button that has this pad input as its own, if there is one."""
    for button in page.buttons:
        if press.pad and button.pad == press.pad:
            if button.enabled:
                button.press()
            return True
    return False


class Dispatcher:
    """The dispatcher moves the focus and presses the controls, so that no scene has to."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._grabbed: str | None = None
        """This is the control on which the mouse button went down."""
        self._hovered: Control | None = None
        self._clicked: tuple[Scene, pygame.Rect | None] | None = None

    def deliver(self, given: Input) -> bool:
        """Deliver an input, and return whether anything took it."""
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
        """Say whether this is a double click's second half, which would land on something new."""
        if pointer.gesture is not Gesture.DOWN:
            return False
        under = self._hovered
        before, self._clicked = self._clicked, (self._stage.top, under.rect if under else None)
        costly = isinstance(under, Button) and under.costly
        return pointer.double and (costly or before != self._clicked)

    def _press(self, press: Press, page: Page) -> bool:
        scene, action = self._stage.top, press.action
        current = page.control(scene.focus)
        board = page.board_area
        if action is None or current is None:
            return False
        if isinstance(current, Slider) and action in (Action.LEFT, Action.RIGHT):
            current.change(max(0, min(100, current.value + STEPS[action][1] * _SLIDER_STEP)))
        elif action in STEPS:
            target = towards(page, current, *STEPS[action])
            if not scene.scroller.step(page, current, target, *STEPS[action]):
                scene.focus = target.id
        elif action is Action.NEXT and not press.key and board and current is not board:
            scene.focus = board.id  # A pad has no Shift+Tab, so its one button goes both ways.
        elif action in (Action.NEXT, Action.PREVIOUS):
            ring = (control for control in page.controls if control.enabled)
            scene.focus = following(ring, current, 1 if action is Action.NEXT else -1).id
        elif action is Action.BACK and board and current is not board:
            scene.focus = board.id
        else:
            buttons = [button for button in page.buttons if button.enabled]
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
            if self._grabbed and not page.board_area:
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
