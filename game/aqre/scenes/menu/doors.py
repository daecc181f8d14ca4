"""The ways from the menu into other scenes.

Each scene is imported only when it is opened: they bring in the solver, and the first frame
should not wait for that.
"""

from aqre.content.packs import Entry, Pack
from aqre.ui.stage import Stage


def play(stage: Stage, entry: Entry) -> None:
    from aqre.scenes.play.scene import Play

    stage.push(Play(stage, entry))


def pack(stage: Stage, pack: Pack) -> None:
    from aqre.scenes.shelves.shipped import Shelf

    stage.push(Shelf(stage, pack))


def my_puzzles(stage: Stage) -> None:
    from aqre.scenes.shelves.mine import Mine

    stage.push(Mine(stage))


def new_puzzle(stage: Stage) -> None:
    from aqre.scenes.new_puzzle import NewPuzzle

    stage.push(NewPuzzle(stage))


def how_to_play(stage: Stage) -> None:
    from aqre.scenes.help import Help

    stage.push(Help(stage))


def settings(stage: Stage) -> None:
    from aqre.scenes.settings import SettingsScene

    stage.push(SettingsScene(stage))
