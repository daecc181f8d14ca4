"""`Belongings` gathers all that a player owns in one store."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from aqre.saves.attempts import Unfinished
from aqre.saves.dailies import Dailies
from aqre.saves.progress import Progress
from aqre.saves.settings import SettingsFile
from aqre.saves.store import Store

if TYPE_CHECKING:
    from aqre.saves.library import Library


class Belongings:
    """The settings lie with the rest, unless they have a folder of their own."""

    def __init__(self, store: Store, settings_folder: Path = Path()) -> None:
        self.store = store
        self.settings = SettingsFile(store, settings_folder)
        self.progress = Progress(store)
        self.progress.know_by_fingerprint(lambda name: self.library.find(name))
        self.dailies = Dailies(store)
        self.unfinished = Unfinished(store)

    @cached_property
    def library(self) -> "Library":
        from aqre.saves.library import Library  # The first frame does not wait for it.

        return Library(self.store)
