"""The editor's files: the draft that saves itself, and saving to My puzzles."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre.content.catalog import Entry
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.paths import data_folder
from aqre.saves.storage import Toml, cause, typed
from aqre.saves.work_file import WorkFile
from aqre.scenes.dialogs import Choice, Confirm
from aqre.ui.page.layout import title_of
from aqre.ui.stage import Stage
from aqre_tools.editor.model.draft import Draft


def blank() -> Draft:
    return Draft.blank(10, 10)


def _parse(table: Toml) -> tuple[Draft, str]:
    return Draft.from_table(typed(table["draft"], dict)), typed(table["origin"], str)


class DraftFile:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._file = WorkFile(data_folder() / "draft.toml", _parse, stage.notices)
        (self.kept, self.origin), *others = self._file.load() or [(blank(), "")]
        """The draft as last stored, and the name in My puzzles that it came from, if any."""
        if drafts := [draft for draft, _ in others if draft != self.kept]:
            self._shelve(drafts)

    def keep(self, draft: Draft, *, durable: bool) -> None:
        self.kept = draft
        self._file.save({"origin": self.origin, "draft": draft.to_table()}, durable=durable)

    def _shelve(self, drafts: list[Draft]) -> None:
        """Two windows changed the draft, so the earlier work moves to My puzzles."""
        for draft in drafts:
            # A puzzle cannot hold a number that is at fault. Every border stays.
            faults = draft.faults()
            clues = tuple((cell, clue) for cell, clue in draft.clues if not faults >> cell & 1)
            title = f"{draft.title or 'Draft'} (other window)"
            self._stage.library.adopt(Document(replace(draft, clues=clues, title=title).puzzle()))
        self._stage.notices.add(
            "You changed the draft in two windows. This is the later one, "
            "and the other is now in My puzzles."
        )
        if not self._stage.notices.behind:
            self.keep(self.kept, durable=True)

    def before_discarding(self, draft: Draft, then: Callable[[], None]) -> None:
        """Ask first, unless the draft is blank or stands in My puzzles as it is."""
        saved = self._stage.library.find(self.origin)
        if draft == Draft.blank(draft.grid.width, draft.grid.height) or (
            saved and not draft.faults() and Draft.of(saved.puzzle) == Draft.of(draft.puzzle())
        ):
            then()
        else:
            body = "It has changes that are not saved in My puzzles."
            self._stage.push(
                Confirm(
                    self._stage, "Discard this draft?", body, Choice("discard", "Discard", then)
                )
            )

    def save(self, puzzle: Puzzle, grade: str | None) -> None:
        stage = self._stage
        write = partial(self._write, puzzle, grade)
        if old := stage.library.find(self.origin):
            over = Choice("overwrite", "Overwrite", partial(write, old))
            beside = Choice("save-as-new", "Save as new", partial(write, None))
            body = f"This draft comes from “{title_of(old)}” in My puzzles."
            stage.push(Confirm(stage, "Overwrite the saved puzzle?", body, over, beside))
        else:
            write(None)

    def _write(self, puzzle: Puzzle, grade: str | None, over: Entry | None) -> None:
        try:
            self.origin = self._stage.library.save(
                Document(puzzle, grade=grade), over.name if over else None
            ).name
        except OSError as error:
            self._stage.say(f"It could not be saved: {cause(error)}.")
        else:
            self.keep(self.kept, durable=True)
            self._stage.say("Saved in My puzzles.")
