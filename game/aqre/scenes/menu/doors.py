"""The benchmark and the tests of stored formats open these two screens directly."""

from aqre import scenes
from aqre.content.packs import Entry
from aqre.ui.stage import Stage


def play(stage: Stage, entry: Entry) -> None:
    stage.open(scenes.Play, entry)


def new_puzzle(stage: Stage) -> None:
    stage.open(scenes.NewPuzzle)
