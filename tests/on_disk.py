"""What is stored in the data folder, as another program would find it."""

from aqre.paths import config_folder, data_folder
from aqre.saves.belongings import Belongings
from aqre.saves.drafts import DRAFT, file_on_table
from aqre.saves.store import Store


def on_disk():
    """It may also write, without asking whether a game is running."""
    return Belongings(Store(data_folder(), claim=lambda: None), config_folder())


def entries(library):
    """Every puzzle of My puzzles, read in full."""
    list(library.index.completing())
    return list(map(library.open, library.cards()))


def draft_on_disk():
    owner = on_disk()
    return owner.store.load(file_on_table(owner), DRAFT).draft
