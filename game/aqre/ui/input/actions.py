"""What a player can ask for, and the keys and pad inputs that ask for it."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple


class Device(StrEnum):
    KEYBOARD = auto()
    MOUSE = auto()
    PAD = auto()


class Action(StrEnum):
    """The values are stored with rebound keys, so they must not change."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    NEXT = auto()
    PREVIOUS = auto()
    SHADE = auto()
    WHITE = auto()
    CLEAR = auto()
    CHECK = auto()
    HINT = auto()
    UNDO = auto()
    REDO = auto()
    RESTART = auto()
    BRUSH = auto()
    FILL = auto()
    TRIAL = auto()
    ACCEPT = auto()
    REJECT = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    HELP = auto()
    FULLSCREEN = auto()
    PASTE = auto()
    COPY = auto()
    SAVE = auto()
    MORE = auto()
    PENCIL = auto()
    NUDGE = auto()
    EARLIER = auto()
    LATER = auto()


class Binding(NamedTuple):
    label: str
    keys: tuple[str, ...]
    pad: str = ""


BINDINGS = {
    Action.UP: Binding("Move up", ("up",), "Up"),
    Action.DOWN: Binding("Move down", ("down",), "Down"),
    Action.LEFT: Binding("Move left", ("left",), "Left"),
    Action.RIGHT: Binding("Move right", ("right",), "Right"),
    Action.CONFIRM: Binding("Cycle, choose", ("enter", "space"), "A"),
    Action.BACK: Binding("Go back", ("escape",), "B"),
    Action.NEXT: Binding("Next button", ("tab",), "Start"),
    Action.PREVIOUS: Binding("Previous button", ("shift+tab",)),
    Action.SHADE: Binding("Shade", ("s", "1"), "X"),
    Action.WHITE: Binding("White", ("w", "0"), "Y"),
    Action.CLEAR: Binding("Clear", ("delete", "backspace"), "LT"),
    Action.CHECK: Binding("Check", ("c",), "Select"),
    Action.NUDGE: Binding("Nudge", ("n",), "L3"),
    Action.HINT: Binding("Hint", ("h",), "RT"),
    Action.EARLIER: Binding("Explanation back", (",", "page up"), "RS ←"),
    Action.LATER: Binding("Explanation on", (".", "page down"), "RS →"),
    Action.UNDO: Binding("Undo", ("u", "ctrl+z"), "LB"),
    Action.REDO: Binding("Redo", ("y", "ctrl+y", "ctrl+shift+z"), "RB"),
    Action.RESTART: Binding("Restart", ("r",)),
    Action.BRUSH: Binding("One click, editor tool", ("b",), "L3"),
    Action.FILL: Binding("Finish", ("f",)),
    Action.PENCIL: Binding("Pencil notes", ("p",)),
    Action.TRIAL: Binding("Trial, test play", ("t",), "R3"),
    Action.ACCEPT: Binding("Accept trial", ("a",)),
    Action.REJECT: Binding("Reject trial", ("x",)),
    Action.ZOOM_IN: Binding("Zoom in", ("+", "="), "RS ↑"),
    Action.ZOOM_OUT: Binding("Zoom out", ("-",), "RS ↓"),
    Action.MORE: Binding("More actions", ("m",), "Start"),
    Action.HELP: Binding("Help", ("f1",)),
    Action.FULLSCREEN: Binding("Fullscreen", ("f11", "alt+enter")),
    Action.PASTE: Binding("Paste a puzzle", ("ctrl+v",)),
    Action.COPY: Binding("Copy the link", ("ctrl+c",)),
    Action.SAVE: Binding("Save in the editor", ("ctrl+s",)),
}

STEPS = {Action.UP: (-1, 0), Action.DOWN: (1, 0), Action.LEFT: (0, -1), Action.RIGHT: (0, 1)}
"""The rows and columns that each direction moves by."""
REPEATING = {*STEPS, Action.UNDO, Action.REDO, Action.ZOOM_IN, Action.ZOOM_OUT}
RESERVED_KEYS = {"up", "down", "left", "right", "enter", "escape", "tab", "shift+tab"}
"""These keep their actions whatever is rebound, so that the menus always work."""

_KEY_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "delete": "Del"}


def keys_for(action: Action, rebound: Mapping[str, str]) -> list[str]:
    """The keys of an action. A rebound key replaces its defaults and is taken from any other."""
    defaults = BINDINGS[action].keys
    if action in rebound and rebound[action] not in RESERVED_KEYS:
        return [rebound[action], *(key for key in defaults if key in RESERVED_KEYS)]
    return [key for key in defaults if key in RESERVED_KEYS or key not in rebound.values()]


def pad_actions(name: str) -> list[Action]:
    """The actions of a pad's input. A later one comes first on a page that has a use for it."""
    return [action for action in Action if BINDINGS[action].pad == name]


def key_label(key: str) -> str:
    return _KEY_LABELS.get(key, key.title())


def prompt_for(action: Action, device: Device, rebound: Mapping[str, str]) -> str:
    """What to press on this device, or nothing if the action has no input there."""
    if device is Device.PAD:
        return BINDINGS[action].pad
    return next((key_label(key) for key in keys_for(action, rebound)), "")
