"""The player's preferences."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, TypeAlias, get_args, get_origin, get_type_hints

from aqre.paths import config_folder
from aqre.saves.storage import Notices, PartlyReadError, Salvage, Store, Toml, typed

ThemeName: TypeAlias = Literal["day", "evening", "contrast"]


@dataclass(frozen=True)
class Settings:
    sound: bool = True
    volume: int = 70
    ambience: int = 30
    fullscreen: bool = False
    window_width: int = 0
    """With `window_height`, 0 until the player has resized the window."""
    window_height: int = 0
    theme: ThemeName = "day"
    language: str = ""
    """A language's code, or nothing for the system's language."""
    text_size: int = 100
    """In percent."""
    left_handed: bool = False
    reduced_motion: bool = False
    brush: bool = False
    guide: bool = True
    """Whether the first levels show their first steps on the board."""
    live_errors: bool = False
    dim_numbers: bool = False
    tint_groups: bool = False
    plain_look: bool = False
    paper: Literal["a4", "letter"] = "a4"
    per_page: int = 0
    """How many puzzles are printed on a page, or 0 for as many as suit."""
    keys: dict[str, str] = field(default_factory=dict)
    """The key chosen for each rebound action."""
    new_puzzle: dict[str, str] = field(default_factory=dict)
    """What was last chosen under New puzzle."""


_RANGES = {
    "volume": range(101),
    "ambience": range(101),
    "text_size": range(100, 201),
    "per_page": range(25),
    "window_width": range(20_000),
    "window_height": range(20_000),
}
_LONGEST_KEY = 40


def _parse(table: Toml) -> Toml:
    """The settings that a file states, by name."""
    stated: Toml = {}
    salvage, kinds = Salvage(), get_type_hints(Settings)
    for key, value in table.items():
        if (name := _plain_name(key)) in kinds:
            with salvage.part(name):
                stated[name] = (
                    _keys(value, salvage) if name == "keys" else _value(name, value, kinds)
                )
    return salvage.result(stated)


def _plain_name(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _value(name: str, value: object, kinds: Mapping[str, Any]) -> object:
    if get_origin(kinds[name]) is Literal:
        return {word: word for word in get_args(kinds[name])}[typed(value, str).strip().lower()]
    if name == "new_puzzle":
        return {key: str(choice) for key, choice in typed(value, dict).items()}
    read = typed(value, type(getattr(Settings(), name)))
    if name in _RANGES and read not in _RANGES[name]:
        raise ValueError(f"{name} is out of range")
    return read


def _keys(table: object, salvage: Salvage) -> dict[str, str]:
    keys = {}
    for action, value in typed(table, dict).items():
        with salvage.part(f"keys.{action}"):
            key = str(value) if value in range(10) and type(value) is int else typed(value, str)
            if not (key.strip() and key.isprintable() and len(key) <= _LONGEST_KEY):
                raise ValueError("no key has that name")
            keys[_plain_name(action)] = key.strip().lower()
    return keys


class SettingsFile:
    """The settings in force, saved at the moment they change."""

    def __init__(self, notices: Notices) -> None:
        path = config_folder() / "settings.toml"
        self._store = Store(path, _parse, notices, fill=lambda stated, spare: spare | stated)
        self.now = Settings(**self._store.load() or {})
        self._unsaved: Toml = {}

    def change(self, **changes: Any) -> None:
        changed = replace(self.now, **changes)
        if changed != self.now:
            self.now = changed
            self._unsaved |= changes
            self._save()

    def table(self) -> Toml:
        """Without what belongs to this screen."""
        here = ("fullscreen", "window_width", "window_height")
        return {name: value for name, value in asdict(self.now).items() if name not in here}

    def take_in(self, table: Toml) -> None:
        """Another copy's choices, wherever none has been made here."""
        try:
            stated = _parse(table)
        except PartlyReadError as partly:
            stated = partly.value
        usual, own = asdict(Settings()), self.table()
        self.change(**{k: v for k, v in stated.items() if k in own and own[k] == usual[k]})

    def _save(self) -> None:
        """Another copy of the game may have changed other settings meanwhile, and those stay."""
        table = asdict(self.now) | (self._store.load() or {}) | self._unsaved
        if self._store.save(table, again=self._save):
            self._unsaved = {}
