"""`Belongings` gathers all that a player owns in one store."""

from pathlib import Path

from aqre.saves.attempts import Unfinished
from aqre.saves.dailies import Dailies
from aqre.saves.library import Library
from aqre.saves.progress import Progress
from aqre.saves.settings import SettingsFile
from aqre.saves.store import Store


class Belongings:
    """These are all that a player owns in one store. The settings may have their own folder."""

    def __init__(self, store: Store, settings_folder: Path = Path()) -> None:
        self.store = store
        self.settings = SettingsFile(store, settings_folder)
        self.library = Library(store)
        self.progress = Progress(store)
        self.progress.know_by_fingerprint(self.library.find)
        self.dailies = Dailies(store)
        self.unfinished = Unfinished(store)
