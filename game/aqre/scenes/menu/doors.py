"""The ways into other scenes that the menu, the journal and the shelves share.

Each scene is imported only when it is opened: they bring in the solver, and the first frame
should not wait for that.
"""

from datetime import date
from functools import partial

from aqre.content import daily
from aqre.content.packs import Entry
from aqre.engine.families import Family
from aqre.language import say
from aqre.ui.stage import Stage


def play(stage: Stage, entry: Entry) -> None:
    from aqre.scenes.play.scene import Play

    stage.push(Play(stage, entry))


def daily_puzzle(stage: Stage, day: date | None = None) -> None:
    """That day's puzzle, today's by default. It is made the first time that it is opened."""
    from aqre.scenes.daily import FinishedDaily
    from aqre.scenes.making import Making, Order

    day = day or daily.today()
    if entry := stage.dailies.load(day):
        if stage.progress.has_finished(entry) and not stage.unfinished.has(entry.puzzle):
            stage.push(FinishedDaily(stage, entry, partial(play, stage, entry)))
        else:
            play(stage, entry)
    else:
        order = Order(stage.worker, partial(daily.make, day))
        title = say("Setting the puzzle for {day}…", day=daily.title_of(day))
        stage.push(
            Making(stage, title, order, lambda made: play(stage, stage.dailies.keep(day, made)))
        )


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
