"""The player's preferences."""

from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, TypeAlias, get_args

from aqre.paths import config_folder
from aqre.saves.storage import Notices, Store, Toml, typed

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
    reduced_motion: bool = False
    brush: bool = False
    guide: bool = True
    """Whether the first levels show their first steps on the board."""
    live_errors: bool = False
    dim_numbers: bool = False
    tint_groups: bool = False
    plain_look: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    """The key chosen for each rebound action."""


def _parse(table: Toml) -> Settings:
    defaults = Settings()
    names = [setting.name for setting in fields(Settings) if setting.name in table]
    settings = replace(defaults, **{n: typed(table[n], type(getattr(defaults, n))) for n in names})
    if settings.theme not in get_args(ThemeName):
        raise ValueError(f"no theme is called {settings.theme!r}")
    if not (0 <= settings.volume <= 100 and 0 <= settings.ambience <= 100):
        raise ValueError("volumes run from 0 to 100")
    for key in settings.keys.values():
        typed(key, str)
    return settings


class SettingsFile:
    """The settings in force, saved at the moment they change."""

    def __init__(self, notices: Notices) -> None:
        self._store = Store(config_folder() / "settings.toml", _parse, notices)
        self.now = self._store.load() or Settings()

    def change(self, **changes: Any) -> None:
        changed = replace(self.now, **changes)
        if changed != self.now:
            self.now = changed
            # Another copy of the game may have changed other settings meanwhile.
            stored = self._store.load()
            self._store.save(asdict(replace(stored, **changes) if stored else changed))
