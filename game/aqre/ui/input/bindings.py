"""Each action has a label, some keys and an input of the pad."""

from collections.abc import Mapping
from typing import NamedTuple

from aqre.language import later, say
from aqre.ui.input import STEPS, Action, InputDevice


class Binding(NamedTuple):
    """A binding has an action's label, its usual keys and its input of the pad."""

    label: str
    keys: tuple[str, ...]
    pad: str = ""


BINDINGS = {
    Action.UP: Binding(later("Move up"), ("up",), "Up"),
    Action.DOWN: Binding(later("Move down"), ("down",), "Down"),
    Action.LEFT: Binding(later("Move left"), ("left",), "Left"),
    Action.RIGHT: Binding(later("Move right"), ("right",), "Right"),
    Action.CONFIRM: Binding(later("Cycle, choose"), ("enter", "space"), "A"),
    Action.BACK: Binding(later("Go back"), ("escape",), "B"),
    Action.NEXT: Binding(later("Next button"), ("tab",), "Start"),
    Action.PREVIOUS: Binding(later("Previous button"), ("shift+tab",)),
    Action.SHADE: Binding(later("Shade"), ("s", "1"), "X"),
    Action.WHITE: Binding(later("White"), ("w", "0"), "Y"),
    Action.CLEAR: Binding(later("Clear"), ("delete", "backspace"), "LT"),
    Action.CHECK: Binding(later("Check"), ("c",), "Select"),
    Action.NUDGE: Binding(later("Nudge"), ("n",), "L3"),
    Action.HINT: Binding(later("Hint"), ("h",), "RT"),
    Action.EARLIER: Binding(later("Explanation back"), (",", "pageup"), "RS ←"),
    Action.LATER: Binding(later("Explanation on"), (".", "pagedown"), "RS →"),
    Action.UNDO: Binding(later("Undo"), ("u", "ctrl+z"), "LB"),
    Action.REDO: Binding(later("Redo"), ("y", "ctrl+y", "ctrl+shift+z"), "RB"),
    Action.RESTART: Binding(later("Restart"), ("r",)),
    Action.BRUSH: Binding(later("One click, editor tool"), ("b",), "L3"),
    Action.FILL: Binding(later("Finish"), ("f",)),
    Action.PENCIL: Binding(later("Pencil notes"), ("p",), "RS ←"),
    Action.TRIAL: Binding(later("Trial, test play"), ("t",), "R3"),
    Action.ACCEPT: Binding(later("Accept trial"), ("a",)),
    Action.REJECT: Binding(later("Reject trial"), ("x",)),
    Action.ZOOM_IN: Binding(later("Zoom in"), ("+", "="), "RS ↑"),
    Action.ZOOM_OUT: Binding(later("Zoom out"), ("-",), "RS ↓"),
    Action.FOLD: Binding(later("Fold the panel"), ("z",)),
    Action.MORE: Binding(later("More actions"), ("m",), "Start"),
    Action.HELP: Binding(later("Help"), ("f1",)),
    Action.FULLSCREEN: Binding(later("Fullscreen"), ("f11", "alt+enter")),
    Action.OPEN: Binding(later("Open a file"), ("ctrl+o",)),
    Action.PASTE: Binding(later("Paste a puzzle"), ("ctrl+v",)),
    Action.COPY: Binding(later("Copy the link"), ("ctrl+c",)),
    Action.SAVE: Binding(later("Save in the editor"), ("ctrl+s",)),
}

REPEATING = {*STEPS, Action.UNDO, Action.REDO, Action.ZOOM_IN, Action.ZOOM_OUT}
RESERVED_KEYS = {"up", "down", "left", "right", "enter", "escape", "tab", "shift+tab"}
"""These keep their actions whatever is rebound, so that the menus always work."""

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_KEY_LABELS = {
    "escape": later("Esc"),
    "delete": later("Del"),
    "enter": later("Enter"),
    "space": later("Space"),
    "tab": later("Tab"),
    "backspace": later("Backspace"),
    "pageup": later("Page Up"),
    "pagedown": later("Page Down"),
    "shift": later("Shift"),
    "ctrl": later("Ctrl"),
    "alt": later("Alt"),
}


def keys_for(action: Action, rebound: Mapping[str, str]) -> list[str]:
    """Return the keys of an action.

    A rebound key replaces its defaults and is taken from any other.
    """
    defaults = BINDINGS[action].keys
    if action in rebound and rebound[action] not in RESERVED_KEYS:
        return [rebound[action], *(key for key in defaults if key in RESERVED_KEYS)]
    return [key for key in defaults if key in RESERVED_KEYS or key not in rebound.values()]


def pad_actions(name: str) -> list[Action]:
    """Return the actions of a pad's input.

    A later one comes first on a page that has a use for it.
    """
    return [action for action in Action if BINDINGS[action].pad == name]


def key_label(key: str) -> str:
    """Return a key's label.

    One that has no word of ours, such as a letter, keeps the system's name.
    """
    return "+".join(
        say(_KEY_LABELS[part]) if part in _KEY_LABELS else _ARROWS.get(part, part.title())
        for part in key.split("+")
    )


def prompt_for(action: Action, device: InputDevice, rebound: Mapping[str, str]) -> str:
    """Return what to press on this device, or nothing if the action has no input there."""
    if device is InputDevice.PAD:
        return BINDINGS[action].pad
    return next((key_label(key) for key in keys_for(action, rebound)), "")
