"""A player takes their progress along by exporting it, and dropping the file on another window."""

from collections.abc import Collection, Generator
from functools import partial
from pathlib import Path

from aqre.formats import plain
from aqre.language import in_turn, say, say_n
from aqre.paths import export_folder
from aqre.saves import export_file
from aqre.saves.merge import Merge
from aqre.scenes.dialogs import Confirm, Waiting, ask_to_leave, close_message, unwind
from aqre.scenes.solve_review import count_wins
from aqre.ui.page import Button
from aqre.ui.stage import Scene, Stage
from aqre.ui.work import Chore


def export_progress(stage: Stage) -> None:
    def written(result: tuple[Path, list[str]]) -> None:
        path, left_out = result
        words = say(
            "Your results, puzzles, drafts and settings are in {file}. Drop it on Aqre’s window "
            "on another computer, and they are added to what is there.",
            file=path,
        )
        stage.open(Confirm, say("Exported"), in_turn(words, _unread(left_out)))

    chore = Chore(export_file.export(stage.belongings, export_folder()))
    stage.open(Waiting, say("Exporting…"), chore, written, say("Not exported"))


def offer_merge(stage: Stage, path: Path) -> bool:
    """Merge a dropped file if it is an export, and return whether it is."""
    if not export_file.is_export(path):
        return False
    close_message(stage)
    if not Scene.receive(stage.top, []):
        ask_to_leave(stage, partial(_merge, stage, path))
    return True


def _merge(stage: Stage, path: Path, *, revive: bool = False) -> None:
    def steps() -> Generator[float, None, Merge]:
        merge = Merge(stage.belongings, export_file.opened(path), revive=revive)
        yield from merge.run()
        return merge

    def merged(merge: Merge) -> None:
        stage.sounds.tune()
        count_wins(stage)
        again = Button("revive", say("Bring them back"), partial(_merge, stage, path, revive=True))
        stage.open(Confirm, say("Merged"), _told(merge), aside=again if merge.withheld else None)

    unwind(stage)  # A scene that stayed open would save its old state over what is merged.
    stage.open(Waiting, say("Merging…"), Chore(steps()), merged, say("Not merged"))


def _told(merge: Merge) -> str:
    lines = [
        say_n("One result is new or better.", "{n} results are new or better.", merge.results),
        say_n(
            "One puzzle, pack, attempt, draft or setting is new or newer.",
            "{n} puzzles, packs, attempts, drafts or settings are new or newer.",
            merge.brought,
        ),
        _unread(merge.theirs.owner.store.troubled.union(merge.theirs.unreadable)),
    ]
    if merge.retitled:
        lines.append(
            say(
                "Where the two computers differ, both are kept. Look for {titles}.",
                titles=_few([say("“{words}”", words=title[:60]) for title in merge.retitled]),
            )
        )
    if merge.withheld:
        lines.append(say("It also holds puzzles that you have since removed, and those stay out."))
    return in_turn(*lines)


def _unread(files: Collection[str]) -> str:
    if not files:
        return ""
    return say(
        "What is damaged or too new to read was left out: {files}.",
        files=_few([plain(file)[:80] for file in sorted(files)]),
    )


def _few(names: list[str]) -> str:
    listed = say(", ").join(names[:5])
    return say("{places} and more", places=listed) if len(names) > 5 else listed
