"""The editor keeps its draft in a file after every edit, and saves it to My puzzles when asked."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre import formats
from aqre.content import catalog, names
from aqre.engine.grid import PuzzleError, each
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.language import later, say
from aqre.saves.drafts import DRAFT, Origin, StoredDraft, draft_files, file_on_table, keep_locks
from aqre.saves.library_index import Card
from aqre.scenes.dialogs import Confirm
from aqre.session.draft import Draft
from aqre.ui.page import Button
from aqre.ui.stage import Stage

BLANK_DRAFT = StoredDraft(Draft.blank(10, 10), Origin(), {})
_NOT_YET = later("It is in My puzzles, and will be saved as soon as the game can save again.")


def origin_of(name: str, card: Card, saved: Document) -> Origin:
    return Origin(name, card.place, card.title, _digest(saved))


def _digest(saved: Document) -> str:
    """Hash all that Overwrite would destroy. A title that the draft has not changed is spared."""
    puzzle = replace(saved.puzzle, title="")
    return f"{zlib.crc32(formats.write(Document(puzzle, saved.marks), 'toml').encode()):x}"


class DraftFile:
    """This is the file of the draft on the table, with the saved puzzle that it came from."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._store, self._library = stage, stage.store, stage.library
        self.name, self.stored = self._new_name(), BLANK_DRAFT
        """This is the draft on the table, as it was last stored."""
        self.refresh()

    def refresh(self) -> None:
        """Read the draft on the table again, since a merge may have changed it."""
        name = file_on_table(self._stage.belongings)
        if name and (stored := self._store.load(name, DRAFT)):
            self.name, self.stored = name, stored

    def keep(self, draft: Draft, *, durable: bool) -> None:
        self.stored = self.stored._replace(draft=draft)
        self._store.write(self.name, self.stored.data(), durable=durable)
        self._stage.settings.change(draft=self.name)

    def aside(self) -> dict[str, StoredDraft]:
        """Return the other drafts by their files, newest first."""
        found = ((name, self._store.load(name, DRAFT)) for name in draft_files(self._store))
        return {n: one for n, one in found if one and n != self.name and not one.draft.is_blank}

    def lay_down(self, stored: StoredDraft, name: str = "", *, keeps_old: bool = True) -> None:
        """Put another draft on the table. Without a name it is a new one."""
        old, is_blank = self.name, self.stored.draft.is_blank
        if keeps_old and not is_blank:
            self.keep(self.stored.draft, durable=True)
        self.name, self.stored = name or self._new_name(), stored
        self.keep(stored.draft, durable=True)
        if is_blank or not keeps_old:
            self._store.write(old, None)

    def document(self, puzzle: Puzzle) -> Document:
        """Give the draft's puzzle its words. A draft of an earlier format has only its origin's."""
        _, saved = self._origin()
        return Document(puzzle, notes={**(saved.notes if saved else {}), **self.stored.notes})

    def before_leaving(self, then: Callable[[bool], None]) -> None:
        """Ask whether to keep the draft, unless it is blank or stands in My puzzles as it is."""
        draft, (_, saved), leave = self.stored.draft, self._origin(), partial(then, False)
        if draft.is_blank or (
            saved
            and not draft.faults()
            and Draft.of(saved.puzzle, saved.marks) == Draft.of(draft.puzzle(), draft.marks)
        ):
            leave()
            return
        answers = [Button("keep", say("Keep as draft"), partial(then, True))]
        if not draft.faults():
            answers.append(Button("save", say("Save"), partial(self.save, None, leave)))
        answers.append(Button("discard", say("Discard"), leave))
        body = say("It has changes that are not saved in My puzzles.")
        self._stage.open(Confirm, say("What about this draft?"), body, *answers)

    def save(self, grade: str | None, then: Callable[[], None] = lambda: None) -> None:
        (draft, origin, _), (card, saved) = self.stored, self._origin()
        document = replace(self.document(draft.puzzle()), marks=draft.marks, grade=grade)
        as_new = partial(self._write, document, None, then)
        if not (card and saved):
            as_new()
            return
        if draft.title == origin.title:  # The puzzle may have been renamed since.
            document = replace(document, puzzle=replace(document.puzzle, title=card.title))
        answers = [
            Button("overwrite", say("Overwrite"), partial(self._write, document, card, then)),
            Button("save-as-new", say("Save as new"), as_new),
        ]
        title = names.shown(card.title) or say("Untitled")
        body = say("This draft comes from “{title}” in My puzzles.", title=title)
        if origin.digest not in ("", _digest(saved)):
            answers.reverse()
            body = say(
                "“{title}” in My puzzles has been changed since this draft came from it. "
                "Overwriting it loses those changes.",
                title=title,
            )
        self._stage.open(Confirm, say("Overwrite the saved puzzle?"), body, *answers)

    def _new_name(self) -> str:
        return self._store.new_name("drafts/draft", ".toml")

    def _origin(self) -> tuple[Card, Document | None] | tuple[None, None]:
        draft, origin, _ = self.stored
        card = self._library.card(origin.name, origin.place, origin.title)
        # A draft of format 1 names a place in a file, where another puzzle may stand by now.
        is_by_place = catalog.is_place("".join(origin.name.split("/")[2:]))
        if not card or (is_by_place and not card.title == draft.title != ""):
            return None, None
        return card, self._library.document(card)

    def _write(self, document: Document, over: Card | None, then: Callable[[], None]) -> None:
        stage, library, puzzle = self._stage, self._library, document.puzzle
        try:
            entry = library.save(document, over)
        except PuzzleError as error:
            stage.say(say("It cannot be overwritten: {cause}.", cause=error))
            return
        locked = {puzzle.region_index[cell] for cell in each(self.stored.draft.locks)}
        keep_locks(self._store, puzzle.fingerprint, locked)
        card = library.card(entry.name, entry.place, puzzle.title)
        if card and (saved := library.document(card)):
            origin = origin_of(entry.name, card, saved)._replace(title=self.stored.draft.title)
            self.stored = StoredDraft(self.stored.draft, origin, dict(document.notes))
        self.keep(self.stored.draft, durable=True)
        stage.say(say(_NOT_YET) if self._store.behind else say("Saved in My puzzles."))
        then()
        if over and over.fingerprint != puzzle.fingerprint:
            offer_to_update_packs(stage, over, document)


def offer_to_update_packs(stage: Stage, old: Card, new: Document) -> None:
    """Name the other packs that hold a board which has just been overwritten."""
    library = stage.library
    cards = [
        card
        for card in library.pack_cards()
        if card.fingerprint == old.fingerprint and card.file != old.file
    ]

    def update() -> None:
        for card in cards:
            library.save(replace(new, puzzle=replace(new.puzzle, title=card.title)), card)

    if cards:
        titles = (names.shown(card.pack or "") or say("Untitled pack") for card in cards)
        packs = say(", ").join(say("“{words}”", words=title) for title in dict.fromkeys(titles))
        body = say(
            "The old board is still in {packs}. An update keeps its points and its place.",
            packs=packs,
        )
        stage.open(
            Confirm, say("Update your pack?"), body, Button("update", say("Update it"), update)
        )
