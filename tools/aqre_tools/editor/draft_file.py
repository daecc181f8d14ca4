"""The editor's files: the draft that saves itself, those put aside, and saving to My puzzles."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from aqre.content.packs import Entry
from aqre.engine.grid import Cells, PuzzleError
from aqre.engine.rules import Variant
from aqre.formats import Document
from aqre.language import later, say
from aqre.paths import data_folder
from aqre.saves.storage import Store, Toml, typed
from aqre.saves.work_file import WorkFile
from aqre.scenes.dialogs import Choice, Confirm
from aqre.ui.page.layout import title_of
from aqre.ui.stage import Stage
from aqre_tools.editor.locks import Locks
from aqre_tools.editor.model.draft import Draft
from aqre_tools.editor.model.draft_table import from_table, to_table

VERSION = 3
"""It rises with the format of the table inside, so that an older game leaves the file alone."""
_NOT_YET = later("It is in My puzzles, and will be saved as soon as the game can save again.")


def blank() -> Draft:
    return Draft.blank(10, 10)


def _parse(table: Toml) -> tuple[Draft, str]:
    return from_table(typed(table["draft"], dict)), typed(table["origin"], str)


def _is_blank(draft: Draft) -> bool:
    return draft == Draft.blank(draft.grid.width, draft.grid.height)


def _is_origin(found: Entry, name: str, draft: Document) -> bool:
    """A draft of format 1 names a place in a file, where another puzzle may stand by now."""
    return found.name == name or found.puzzle.title == draft.puzzle.title != ""


class Parked(NamedTuple):
    draft: Draft
    origin: str
    store: Store[tuple[Draft, str]]


class DraftFile:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.locks = Locks(stage.notices)
        self._folder = data_folder() / "drafts"
        self._store = partial(Store, parse=_parse, notices=stage.notices, version=VERSION)
        self._file = WorkFile(data_folder() / "draft.toml", _parse, stage.notices, version=VERSION)
        (self.kept, self.origin), *others = self._file.load() or [(blank(), "")]
        """The draft as last stored, and the name in My puzzles that it came from, if any."""
        if drafts := [draft for draft, _ in others if draft != self.kept]:
            self._shelve(drafts)

    def keep(self, draft: Draft, *, durable: bool) -> None:
        self.kept = draft
        self._file.save(self._table(draft), durable=durable)

    def parked(self) -> list[Parked]:
        """The drafts that were put aside, newest first."""
        stores = map(self._store, sorted(self._folder.glob("*.toml"), reverse=True))
        return [Parked(*found, store) for store in stores if (found := store.load())]

    def park(self, draft: Draft) -> bool:
        """Put a draft aside, unless it is blank. Returns False if it could not be saved."""
        if _is_blank(draft):
            return True
        store = self._store(self._folder / f"{time.time_ns()}.toml")
        if not (saved := store.save(self._table(draft))):
            self._stage.notices.settle(store.path)
            self._stage.say(say("This draft could not be put aside, so it stays on the table."))
        return saved

    def _table(self, draft: Draft) -> Toml:
        return {"origin": self.origin, "draft": to_table(draft)}

    def _shelve(self, drafts: list[Draft]) -> None:
        """Two windows changed the draft, so the earlier work moves to My puzzles."""
        for draft in drafts:
            # A puzzle cannot hold a rule or a number that is at fault. Every border stays.
            kept = (v for v in draft.variants if v is not Variant.BALANCE or not draft.odd_rows)
            draft = replace(draft, variants=tuple(kept))
            faults = draft.faults()
            clues = tuple((cell, clue) for cell, clue in draft.clues if not faults >> cell & 1)
            title = say("{title} (other window)", title=draft.title or say("Draft"))
            self._stage.library.adopt(Document(replace(draft, clues=clues, title=title).puzzle()))
        self._stage.notices.add(
            say(
                "You changed the draft in two windows. This is the later one, and the "
                "other is now in My puzzles."
            )
        )
        if not self._stage.notices.behind:
            self.keep(self.kept, durable=True)

    def before_discarding(self, draft: Draft, then: Callable[[], None]) -> None:
        """Ask first, unless the draft is blank or stands in My puzzles as it is."""
        saved = self._stage.library.document_named(self.origin)
        if _is_blank(draft) or (
            saved
            and not draft.faults()
            and Draft.of(saved.puzzle, saved.marks) == Draft.of(draft.puzzle(), draft.marks)
        ):
            then()
            return

        def keep() -> None:
            if self.park(draft):
                then()

        answers = [Choice("keep", say("Keep as draft"), keep)]
        if not draft.faults():
            document = Document(draft.puzzle(), draft.marks)
            answers.append(
                Choice("save", say("Save"), partial(self.save, document, draft.locks, then))
            )
        answers.append(Choice("discard", say("Discard"), then))
        body = say("It has changes that are not saved in My puzzles.")
        self._stage.push(Confirm(self._stage, say("What about this draft?"), body, *answers))

    def save(
        self, document: Document, locks: Cells, then: Callable[[], None] = lambda: None
    ) -> None:
        stage = self._stage
        write = partial(self._write, document, locks, then)
        if (old := stage.library.find(self.origin)) and _is_origin(old, self.origin, document):
            over = Choice("overwrite", say("Overwrite"), partial(write, old.name))
            beside = Choice("save-as-new", say("Save as new"), partial(write, None))
            body = say("This draft comes from “{title}” in My puzzles.", title=title_of(old))
            stage.push(Confirm(stage, say("Overwrite the saved puzzle?"), body, over, beside))
        else:
            write(None)

    def _write(
        self, document: Document, locks: Cells, then: Callable[[], None], over: str | None
    ) -> None:
        try:
            self.origin = self._stage.library.save(document, over).name
        except PuzzleError as error:
            self._stage.say(say("It cannot be overwritten: {cause}.", cause=error))
        else:
            self.locks.keep(document.puzzle, locks)
            self.keep(self.kept, durable=True)
            self._stage.say(
                say(_NOT_YET) if self._stage.notices.behind else say("Saved in My puzzles.")
            )
            then()
