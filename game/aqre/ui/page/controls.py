"""Controls are the things on a page that take input, held as plain descriptions.

A control's `id` names it for the focus, and stays the same whatever its label says.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from pygame import Rect, Surface

from aqre.ui.input import Action
from aqre.ui.page import shapes

T = TypeVar("T")
FIELD_LENGTH = 200
BREAK = "¶"


class Icon(Enum):
    """An icon is an SVG path on a square of 24 units, to be stroked with a round pen."""

    UNDO = "M8.5 5L4 9.5L8.5 14M4.5 9.5H14a5 5 0 0 1 0 10H10"
    REDO = "M15.5 5L20 9.5L15.5 14M19.5 9.5H10a5 5 0 0 0 0 10H14"
    RESTART = "M5.2 9A7.5 7.5 0 1 1 4.7 13.5M4.5 4V9.3H9.8"
    CHECK = "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L20 20M7.8 10.7l2 2l3.4 -4"
    SEARCH = "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5L20 20"
    CALENDAR = "M4 6H20V20H4ZM4 10.5H20M8.5 3.5V7.5M15.5 3.5V7.5"
    TARGET = "M12 4a8 8 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0"
    TICK = "M4.5 12.5l5 5L19.5 6.5"
    PLUS = "M12 5V19M5 12H19"
    CROSS = "M6 6L18 18M18 6L6 18"
    NUDGE = "M2.5 12Q12 1.5 21.5 12Q12 22.5 2.5 12M12 9.6a2.4 2.4 0 1 0 .01 0"
    HINT = "M9 16.5C9 14 6 13 6 9a6 6 0 0 1 12 0C18 13 15 14 15 16.5ZM10 20.5H14"
    MORE = "M4.5 7H19.5M4.5 12H19.5M4.5 17H19.5"
    BACK = "M19.5 12H5M11 5.5L4.5 12L11 18.5"
    FORWARD = "M4.5 12H19M13 5.5L19.5 12L13 18.5"
    FOLD = "M5 5.5L11.5 12L5 18.5M12.5 5.5L19 12L12.5 18.5"
    UNFOLD = "M19 5.5L12.5 12L19 18.5M11.5 5.5L5 12L11.5 18.5"
    FOLDER = "M3 6H9.5L11.5 8.5H21V19H3Z"
    FILE = "M6 3H14L19 8V21H6ZM14 3V8H19"
    UP = "M12 19.5V5M5.5 11L12 4.5L18.5 11"
    SKIP = "M5 5.5L14 12L5 18.5M18.5 5.5V18.5"
    TRIAL = "M12 20.5V13L6 6M12 13L18 6M5 10.5V5H10.5M19 10.5V5H13.5"
    FILL = "M4 4H20V20H4ZM12 4V20M4 12H20"
    BOX = "M3 3H21V21H3Z"
    PENCIL = "M4 20L5 15L16 4L20 8L9 19ZM13.5 6.5l4 4"
    POINTER = "M6 3.5L19 13L13 14L10 20Z"
    STEPS = "M3.5 19.5H9V14.5H14.5V9.5H20.5V4.5"
    LINK = (
        "M10.5 7.5l2 -2a4.2 4.2 0 0 1 6 6l-2 2"
        "M13.5 16.5l-2 2a4.2 4.2 0 0 1 -6 -6l2 -2M9.5 14.5l5 -5"
    )
    BOOK = "M12 6.5Q8 4 3.5 5.5V18.5Q8 17 12 19.5Q16 17 20.5 18.5V5.5Q16 4 12 6.5V19.5"
    SETTINGS = (
        "M4 8H13M17.5 8H20M4 16H6.5M11 16H20"
        "M15.2 5.8a2.2 2.2 0 1 0 .01 0M8.8 13.8a2.2 2.2 0 1 0 .01 0"
    )
    LEAVE = "M13 4H19.5V20H13M14 12H4M8 8L4 12L8 16"
    FLOWER = (
        "M12 20.5V13M12 20Q7 20 5.5 16"
        "M12 13C6.5 13 6 8 6 5L9.5 7.5L12 3.5L14.5 7.5L18 5C18 8 17.5 13 12 13"
    )


@lru_cache(maxsize=64)
def icon_image(icon: Icon, colour: str, side: int) -> Surface:
    path = (
        f'<path d="{icon.value}" fill="none" stroke="{colour}" stroke-width="1.9" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )
    return shapes.svg((side, side), path, (24, 24))


class Button(NamedTuple):
    """A button is something to do. `Page.put` gives it its place, its `rect`."""

    id: str
    label: str
    press: Callable[[], object]
    icon: Icon | Callable[[int], Surface] | None = None
    """The icon may also be any square picture, made for the side that it is given in pixels."""
    shortcut: Action | None = None
    enabled: bool = True
    chosen: bool = False
    primary: bool = False
    tile: bool = False
    """This says whether it is a large card that the page draws, and no widget."""
    quiet: bool = False
    """This says whether it has no frame until it is pointed at."""
    costly: bool = False
    """This says whether a double click should press it only once."""
    pad: str = ""
    """This input of a pad presses it on this page, whatever that input does elsewhere."""
    rect: Rect = Rect(0, 0, 0, 0)


class Slider(NamedTuple):
    """A slider sets a value from 0 to 100."""

    id: str
    rect: Rect
    value: int
    change: Callable[[int], object]
    enabled: bool = True
    grain: int = 5
    """The mouse sets it to a multiple of this."""


class Field(NamedTuple):
    """A field takes one line of text."""

    id: str
    rect: Rect
    text: str
    change: Callable[[str], object]
    enabled: bool = True
    longest: int = FIELD_LENGTH
    has_breaks: bool = False
    """This says whether it takes several lines, which it shows with a `BREAK` between them."""


class ProgressBar(NamedTuple):
    """A progress bar shows what share of some work is done."""

    id: str
    rect: Rect
    share: float
    enabled: bool = False


class Area(NamedTuple):
    """An area is a place, such as the board, whose input the scene handles itself."""

    id: str
    rect: Rect
    enabled: bool = True


Control: TypeAlias = Button | Slider | Field | ProgressBar | Area


def following(ring: Iterable[T], current: T, by: int = 1) -> T:
    """Return the choice so many steps round a ring, or the first if `current` is not in it."""
    choices = list(ring)
    return choices[(choices.index(current) + by) % len(choices) if current in choices else 0]
