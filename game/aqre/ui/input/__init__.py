"""The events of keyboard, mouse and pad become the few inputs that scenes understand."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

ZOOM_STEP = 1.25


class InputDevice(StrEnum):
    """The device that was last used decides which prompts are shown."""

    KEYBOARD = auto()
    MOUSE = auto()
    PAD = auto()


class Action(StrEnum):
    """An action is what a player can ask for.

    Its value is stored with rebound keys, and must stay.
    """

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    CONFIRM = "confirm"
    BACK = "back"
    NEXT = "next"
    PREVIOUS = "previous"
    SHADE = "shade"
    WHITE = "white"
    CLEAR = "clear"
    CHECK = "check"
    HINT = "hint"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    BRUSH = "brush"
    FILL = "fill"
    TRIAL = "trial"
    ACCEPT = "accept"
    REJECT = "reject"
    ZOOM_IN = "zoom_in"
    ZOOM_OUT = "zoom_out"
    HELP = "help"
    FULLSCREEN = "fullscreen"
    PASTE = "paste"
    COPY = "copy"
    SAVE = "save"
    MORE = "more"
    PENCIL = "pencil"
    NUDGE = "nudge"
    EARLIER = "earlier"
    LATER = "later"
    FOLD = "fold"
    OPEN = "open"


STEPS = {Action.UP: (-1, 0), Action.DOWN: (1, 0), Action.LEFT: (0, -1), Action.RIGHT: (0, 1)}
"""These are the rows and columns that each direction moves by."""


class Press(NamedTuple):
    """A key or a pad's input has gone down, or repeats."""

    action: Action | None
    """This is None for a key that is bound to nothing."""
    key: str = ""
    """This is the key's name, if it came from the keyboard."""
    repeat: bool = False
    pad: str = ""
    """This is the input's name, if it came from a pad."""


class Release(NamedTuple):
    """A key or a pad's input has come up."""

    action: Action | None
    """With None, everything is let go, mouse buttons included."""


class Gesture(Enum):
    """A gesture is what a pointer has done."""

    DOWN = auto()
    MOVE = auto()
    UP = auto()
    WHEEL = auto()
    """This is a wheel, a swipe on a trackpad, or two fingers on the screen."""


class Pointer(NamedTuple):
    """The mouse, the trackpad or a finger has done something at a place, in pixels."""

    gesture: Gesture
    at: tuple[int, int]
    button: int = 0
    turn: int = 0
    """This is 1 to turn a page back or -1 to turn it on, and comes only once in a swipe."""
    double: bool = False
    """This says whether this is the second press of a double click."""
    slide: tuple[float, float] = (0, 0)
    """These are pixels by which to drag what lies under the pointer."""
    stretch: float = 1
    """This is how many times larger to make it."""
    touch: bool = False
    shift: bool = False


Input: TypeAlias = Press | Release | Pointer
