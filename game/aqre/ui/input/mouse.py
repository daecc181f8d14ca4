"""The mouse, the trackpad and the touch screen all work one pointer."""

import math
import sys
from collections.abc import Iterator

import pygame

from aqre.ui.input import ZOOM_STEP, Gesture, Pointer

NOWHERE = (-1, -1)
_DOUBLE_REACH, _TAP_REACH = 6, 12
"""A double click may be so far apart, and a tap may slip so far, in the window's points."""
_LONG_TOUCH = 0.5
_SWIPE_ENDS, _NOTCH_ENDS, _LONG_ROLL = 0.25, 0.06, 0.5
"""So many seconds of stillness end a swipe and a roll of the wheel.

The last is a long roll's pace.
"""
_SLIDE = 12 if sys.platform == "darwin" else 48
"""So many points make one unit of scrolling. A Mac reports far more units for the same swipe."""
_FINGERS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
_MOUSE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
_MODIFIERS = {
    pygame.K_LCTRL: pygame.KMOD_LCTRL,
    pygame.K_RCTRL: pygame.KMOD_RCTRL,
    pygame.K_LSHIFT: pygame.KMOD_LSHIFT,
    pygame.K_RSHIFT: pygame.KMOD_RSHIFT,
}


class Mouse:
    """This turns the events of the mouse and of fingers into pointers.

    SDL reports the first finger as a mouse too. Its press is held back until it lifts, slips or
    rests, since a second finger may yet make it a pinch.
    """

    def __init__(self) -> None:
        self.at = NOWHERE
        self.pixel_ratio = 1.0
        """So many pixels make one of the window's points. It is more than 1 on a HiDPI screen."""
        self.size = (1, 1)
        """This is the window, in pixels."""
        self._now = 0.0
        self._modifiers = 0
        self._clicked_at = NOWHERE
        self._primary = pygame.BUTTON_LEFT
        """The left button stands for this while it is down. It is 0 once a pinch has taken it."""
        self._touch: Pointer | None = None
        self._touched = 0.0
        self._fingers: dict[int, pygame.Vector2] = {}
        self._scrolled = self._turned = -math.inf
        self._swiping = False
        self._swiped: float | None = None
        """This is how far this swipe has gone, until it has turned its page."""

    def translate(self, event: pygame.Event) -> Iterator[Pointer]:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _MODIFIERS:
            bit, held = _MODIFIERS[event.key], self._modifiers
            self._modifiers = held | bit if event.type == pygame.KEYDOWN else held & ~bit
        elif event.type == pygame.MOUSEWHEEL:
            yield self._scroll(event)
        elif event.type in _FINGERS:
            yield from self._finger(event)
        elif event.type in _MOUSE and (pointer := self._pointer(event)):
            yield from self._hold_back(pointer) if pointer.touch else (pointer,)

    def update(self, dt: float) -> Iterator[Pointer]:
        """Let time pass. A finger that rests becomes the right button."""
        self._now += dt
        if self._touch and self._now > self._touched + _LONG_TOUCH:
            touch, self._touch, self._primary = self._touch, None, pygame.BUTTON_RIGHT
            yield touch._replace(button=self._primary)

    def let_go(self) -> None:
        self._modifiers, self._touch = 0, None
        self._fingers.clear()

    def _held(self, modifier: int) -> bool:
        # A key that went down in another window sent no event to this one.
        return bool((self._modifiers | pygame.key.get_mods()) & modifier)

    def _pointer(self, event: pygame.Event) -> Pointer | None:
        x, y = event.pos
        self.at = (int(x * self.pixel_ratio), int(y * self.pixel_ratio))
        touch = bool(getattr(event, "touch", False))
        if event.type == pygame.MOUSEMOTION:
            return Pointer(Gesture.MOVE, self.at, touch=touch)
        if event.button > pygame.BUTTON_RIGHT:  # The wheel again, or a side button.
            return None
        left, down = event.button == pygame.BUTTON_LEFT, event.type == pygame.MOUSEBUTTONDOWN
        if left and down:
            other = sys.platform == "darwin" and self._held(pygame.KMOD_CTRL)
            self._primary = pygame.BUTTON_RIGHT if other else pygame.BUTTON_LEFT
        button = self._primary if left else event.button
        if not down:
            return Pointer(Gesture.UP, self.at, button, touch=touch)
        # SDL also counts a quick click on a neighbouring button, up to 32 points away.
        still = math.dist(event.pos, self._clicked_at) <= _DOUBLE_REACH
        self._clicked_at = event.pos
        double, shift = still and getattr(event, "clicks", 1) == 2, self._held(pygame.KMOD_SHIFT)
        return Pointer(Gesture.DOWN, self.at, button, double=double, touch=touch, shift=shift)

    def _hold_back(self, pointer: Pointer) -> Iterator[Pointer]:
        touch = self._touch
        if pointer.gesture is Gesture.DOWN:
            self._touch, self._touched = pointer, self._now
            if len(self._fingers) > 1:
                self._touch, self._primary = None, 0
        elif touch:
            slipped = math.dist(touch.at, pointer.at) > _TAP_REACH * self.pixel_ratio
            if slipped or pointer.gesture is Gesture.UP:
                self._touch = None
                yield touch
                yield pointer if slipped else pointer._replace(at=touch.at)
        elif self._primary:
            yield pointer

    def _finger(self, event: pygame.Event) -> Iterator[Pointer]:
        if event.touch_id < 0:  # A Mac's trackpad, which also scrolls and moves the mouse.
            return
        before = list(self._fingers.values())
        if event.type == pygame.FINGERUP:
            self._fingers.pop(event.finger_id, None)
            return
        self._fingers[event.finger_id] = pygame.Vector2(
            event.x * self.size[0], event.y * self.size[1]
        )
        now = list(self._fingers.values())
        if len(now) > 1 and self._primary:
            if not self._touch:
                yield Pointer(Gesture.UP, NOWHERE, self._primary, touch=True)
            self._touch, self._primary = None, 0
        if len(now) == len(before) == 2:
            (x, y), (old_x, old_y) = ((one + other) / 2 for one, other in (now, before))
            stretch = max(math.dist(*now), 1) / max(math.dist(*before), 1)
            at, slide = (round(x), round(y)), (x - old_x, y - old_y)
            yield Pointer(Gesture.WHEEL, at, slide=slide, stretch=stretch, touch=True)

    def _scroll(self, event: pygame.Event) -> Pointer:
        """Zoom for a wheel and slide for a swipe.

        Ctrl, which a trackpad's pinch sends, always zooms.
        """
        x, y = getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
        still, self._scrolled = self._now - self._scrolled, self._now
        if still > _SWIPE_ENDS:
            self._swiping, self._swiped = False, 0
        self._swiping |= bool(x or y % 1)
        if self._held(pygame.KMOD_SHIFT) and not x:
            x, y = -y, 0
        pointer = Pointer(Gesture.WHEEL, self.at, turn=self._turn(y - x, still))
        if self._held(pygame.KMOD_CTRL) or not (self._swiping or x):
            return pointer._replace(stretch=ZOOM_STEP ** max(-3, min(3, y)))
        unit = _SLIDE * self.pixel_ratio
        return pointer._replace(slide=(-x * unit, y * unit))

    def _turn(self, back: float, still: float) -> int:
        if self._swiping:
            if self._swiped is None:
                return 0
            back = self._swiped = self._swiped + back
            if abs(back) < 1:
                return 0
        elif still < _NOTCH_ENDS and self._now < self._turned + _LONG_ROLL:
            return 0  # Under X11 a swipe comes as a burst of whole notches.
        self._swiped, self._turned = None, self._now
        return (back > 0) - (back < 0)
