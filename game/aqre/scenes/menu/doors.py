"""The ways into other scenes that the menu, Learn and the shelves share.

Each scene is imported only when it is opened: they bring in the solver, and the first frame
should not wait for that.
"""

from datetime import date
from functools import partial

from aqre.content import daily
from aqre.content.packs import Entry
from aqre.engine.families import Family
from aqre.ui.stage import Stage


def play(stage: Stage, entry: Entry) -> None:
    from aqre.scenes.play.scene import Play

    stage.push(Play(stage, entry))


def calendar(stage: Stage) -> None:
    from aqre.scenes.daily import Daily

    stage.push(Daily(stage, partial(daily_puzzle, stage), daily.today()))


def daily_puzzle(stage: Stage, day: date) -> None:
    from aqre.scenes.play.scene import play_daily

    play_daily(stage, day)


def open_a_file(stage: Stage) -> None:
    from aqre.scenes.file_chooser import FileChooser

    if not isinstance(stage.top, FileChooser):
        stage.push(FileChooser(stage))


def practice(stage: Stage, family: Family) -> None:
    from aqre.scenes.practice import Practice

    stage.push(Practice(stage, family))


def chapter(stage: Stage, first: Entry, family: Family) -> None:
    """Its idea, then a few small positions, then its first board."""
    from aqre.scenes.practice import Practice

    stage.push(Practice(stage, family, partial(play, stage, first)))


def my_puzzles(stage: Stage) -> None:
    from aqre.scenes.shelves.mine import Mine

    stage.push(Mine(stage))


def new_puzzle(stage: Stage) -> None:
    from aqre.scenes.new_puzzle import NewPuzzle

    stage.push(NewPuzzle(stage))


def prepare_new_puzzle(stage: Stage) -> None:
    from aqre.scenes.making import Series
    from aqre.scenes.new_puzzle import remembered

    Series.ready(stage, remembered(stage.settings.now.new_puzzle))


def how_to_play(stage: Stage) -> None:
    from aqre.scenes.help import Help

    stage.push(Help(stage))


def settings(stage: Stage) -> None:
    from aqre.scenes.settings import SettingsScene

    stage.push(SettingsScene(stage))
