"""The settings are the player's preferences.

A new field of `Settings` is stored with no more ado. It also travels to another computer, unless
`inventory.py` holds it back. The player sees it only once `scenes/settings.py` gives it a row.
"""

from collections import ChainMap
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args, get_type_hints

from aqre.formats.retired_ids import current_id
from aqre.formats.toml import Toml, typed
from aqre.saves.store import Damage, Store, StoredFormat, table_of, toml_of

ThemeName: TypeAlias = Literal["day", "evening", "contrast"]


@dataclass(frozen=True)
class Settings:
    """These are the settings with their defaults. `_RANGES` limits the numbers."""

    sound: bool = True
    volume: int = 70
    ambience: int = 30
    fullscreen: bool = False
    window_width: int = 0
    """This and `window_height` are 0 until the player has resized the window."""
    window_height: int = 0
    theme: ThemeName = "day"
    language: str = ""
    """This is a language's code, or nothing for the system's language."""
    text_size: int = 100
    """The size of text is in percent."""
    left_handed: bool = False
    reduced_motion: bool = False
    brush: bool = False
    guide: bool = True
    """With this, the first levels show their first steps on the board."""
    live_errors: bool = False
    dim_numbers: bool = False
    tint_groups: bool = False
    plain_look: bool = False
    experienced: bool = False
    """The player has said that they know Aqre."""
    folded: bool = False
    """The panel beside the board is folded to a strip."""
    paper: Literal["a4", "letter"] = "a4"
    per_page: int = 0
    """So many puzzles are printed on a page, or with 0 as many as suit."""
    draft: str = "draft.toml"
    """This is the file of the draft that is on the editor's table."""
    browsed: str = ""
    """A file was last chosen in this folder."""
    keys: dict[str, str] = field(default_factory=dict)
    """This gives the key that was chosen for each rebound action."""
    new_puzzle: dict[str, str] = field(default_factory=dict)
    """This was last chosen under New puzzle."""


_RANGES = {
    "volume": range(101),
    "ambience": range(101),
    "text_size": range(100, 201),
    "per_page": range(25),
    "window_width": range(20_000),
    "window_height": range(20_000),
}
_LONGEST_KEY = 40


def _parse(data: bytes, damage: Damage) -> Toml:
    """Return the settings that a file states, by name."""
    stated, kinds = {}, get_type_hints(Settings)
    for key, value in table_of(data, damage).items():
        if (name := _plain_name(key)) in kinds:
            with damage.at(name):
                stated[name] = _value(name, value, kinds[name], damage)
    return stated


SETTINGS_FILE, SETTINGS = "settings.toml", StoredFormat(1, _parse)


def _plain_name(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _value(name: str, value: object, kind: Any, damage: Damage) -> object:
    if name == "keys":
        return _keys(value, damage)
    if name == "new_puzzle":
        return {key: current_id(str(choice)) for key, choice in typed(value, dict).items()}
    if words := get_args(kind):
        if (word := typed(value, str).strip().lower()) not in words:
            raise ValueError(f"{name} has no such choice")
        return word
    read = typed(value, kind)
    if name in _RANGES and read not in _RANGES[name]:
        raise ValueError(f"{name} is out of range")
    return read


def _keys(table: object, damage: Damage) -> dict[str, str]:
    keys = {}
    for action, value in typed(table, dict).items():
        with damage.at(f"keys.{action}"):
            key = typed(value, str)
            if not (key.strip() and key.isprintable() and len(key) <= _LONGEST_KEY):
                raise ValueError("no key has that name")
            keys[_plain_name(action)] = key.strip().lower()
    return keys


class SettingsFile:
    """This holds the settings in force as `now`, and saves them at the moment they change."""

    def __init__(self, store: Store, folder: Path = Path()) -> None:
        self._store, self._file = store, str(folder / SETTINGS_FILE)
        self.now = Settings(**ChainMap(*(c.value for c in store.copies(self._file, SETTINGS))))

    def change(self, **changes: Any) -> None:
        changed = replace(self.now, **changes)
        if changed != self.now:
            self.now = changed
            self._store.write(self._file, self.data())

    def data(self) -> bytes:
        return toml_of(SETTINGS.version, asdict(self.now))
