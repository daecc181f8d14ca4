"""The things on a page that take input, as plain descriptions.

A control's `id` names it for the focus, and stays the same whatever its label says.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from pygame import Rect

from aqre.ui.input.actions import Action

FIELD_LENGTH = 200
BREAK = "¶"


@dataclass(eq=False, repr=False)
class Button:
    id: str
    rect: Rect
    label: str
    press: Callable[[], object]
    shortcut: Action | None = None
    enabled: bool = True
    chosen: bool = False
    primary: bool = False
    tile: bool = False
    """Whether it is a large card that the page draws, and no widget."""
    quiet: bool = False
    """Whether it has no frame until it is pointed at."""
    costly: bool = False
    """Whether a double click should press it only once."""
    pad: str = ""
    """A pad's input that presses it on this page, whatever that input does elsewhere."""


@dataclass(eq=False, repr=False)
class Slider:
    """A value from 0 to 100."""

    id: str
    rect: Rect
    value: int
    change: Callable[[int], object]
    enabled: bool = True
    grain: int = 5
    """The mouse sets it to a multiple of this."""


@dataclass(eq=False, repr=False)
class Field:
    """One line of text."""

    id: str
    rect: Rect
    text: str
    change: Callable[[str], object]
    enabled: bool = True
    longest: int = FIELD_LENGTH
    has_breaks: bool = False
    """Whether it takes several lines, which it shows as one with a `BREAK` between them."""


@dataclass(eq=False, repr=False)
class ProgressBar:
    id: str
    rect: Rect
    share: float
    enabled: bool = False


@dataclass(eq=False, repr=False)
class Area:
    """A place, such as the board, whose input the scene handles itself."""

    id: str
    rect: Rect
    enabled: bool = True


Control: TypeAlias = Button | Slider | Field | ProgressBar | Area
