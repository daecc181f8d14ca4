"""Each module here is a screen of the game, or a part that several screens share.

The names below are loaded when they are first used, as in `scenes.Play`. Most screens bring in the
solver, for which the first frame must not wait. A screen also uses these names to open one that
leads back to it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aqre.scenes.daily import Daily as Daily
    from aqre.scenes.daily import play_daily as play_daily
    from aqre.scenes.file_chooser import FileChooser as FileChooser
    from aqre.scenes.help import Help as Help
    from aqre.scenes.intake import open_puzzles as open_puzzles
    from aqre.scenes.learn import Learn as Learn
    from aqre.scenes.lesson import Practice as Practice
    from aqre.scenes.menu.ending import Ending as Ending
    from aqre.scenes.menu.puzzles import Puzzles as Puzzles
    from aqre.scenes.new_puzzle import NewPuzzle as NewPuzzle
    from aqre.scenes.new_puzzle import prepare_series as prepare_series
    from aqre.scenes.picture_check import PictureCheck as PictureCheck
    from aqre.scenes.play.scene import Play as Play
    from aqre.scenes.settings import SettingsScene as SettingsScene
    from aqre.scenes.solve_review import count_wins as count_wins
    from aqre.scenes.transfer import offer_merge as offer_merge
else:
    _MODULES = {
        "Daily": "daily",
        "play_daily": "daily",
        "FileChooser": "file_chooser",
        "Help": "help",
        "open_puzzles": "intake",
        "Learn": "learn",
        "Practice": "lesson",
        "Ending": "menu.ending",
        "Puzzles": "menu.puzzles",
        "NewPuzzle": "new_puzzle",
        "prepare_series": "new_puzzle",
        "PictureCheck": "picture_check",
        "Play": "play.scene",
        "SettingsScene": "settings",
        "count_wins": "solve_review",
        "offer_merge": "transfer",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f"aqre.scenes.{_MODULES[name]}"), name)
