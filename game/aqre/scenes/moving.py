"""Taking progress along: exporting it, and merging a file that is dropped on the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from aqre.language import in_turn, say, say_n
from aqre.paths import export_folder
from aqre.saves import transfer
from aqre.saves.transfer import Brought
from aqre.scenes.dialogs import Confirm
from aqre.scenes.making import Making, Order
from aqre.ui.stage import Scene, Stage
from aqre.worker import MeasuredTask

T = TypeVar("T")


def export(stage: Stage) -> None:
    def written(path: Path) -> None:
        words = say(
            "Your results, puzzles, drafts and settings are in {file}. Drop it on Aqre’s window "
            "on another computer, and they are added to what is there.",
            file=path,
        )
        if stage.notices.behind:
            words = in_turn(
                words, say("Work that the game has not been able to save is missing from it.")
            )
        stage.push(Confirm(stage, say("Exported"), words))

    stage.notices.catch_up()
    own = Brought(stage.progress.table(), stage.settings.table())
    task = partial(transfer.export, own, export_folder())
    _run(stage, say("Exporting…"), say("Not exported"), task, written)


def offer(stage: Stage, path: Path) -> bool:
    """Merge a dropped file, if it is one of progress. Returns whether it is."""

    def merged(brought: Brought) -> None:
        results = stage.progress.take_in(brought.progress)
        stage.settings.take_in(brought.settings)
        stage.sounds.tune()
        lines = (
            say_n("One result is new or better.", "{n} results are new or better.", results),
            say_n(
                "One file of puzzles, attempts or drafts is new.",
                "{n} files of puzzles, attempts or drafts are new.",
                brought.files,
            ),
            say("All that was here has stayed."),
        )
        stage.push(Confirm(stage, say("Merged"), in_turn(*lines)))

    if not transfer.is_progress(path):
        return False
    if isinstance(stage.top, Confirm) and not stage.top.answers:
        stage.pop()
    if not Scene.receive(stage.top, []):
        stage.notices.catch_up()
        _run(stage, say("Merging…"), say("Not merged"), partial(transfer.merge, path), merged)
    return True


def _run(
    stage: Stage, title: str, failed: str, task: MeasuredTask[T], then: Callable[[T], object]
) -> None:
    stage.push(Making(stage, title, Order(stage.worker, task), then, failed))
