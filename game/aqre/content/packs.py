"""A pack is a row of puzzles, and an entry is one puzzle with its place in a pack."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from aqre.content import names
from aqre.engine.puzzle import Puzzle
from aqre.formats import Document
from aqre.formats.pack import Chapter, Contents, PackOptions, Slot


class Pack:
    """A pack has puzzles in order. `load` fetches the one at a place, once it is wanted.

    Its titles and tips are shown through `worded`, which translates those of the game's own packs.
    """

    def __init__(
        self,
        id: str,
        contents: Contents,
        load: Callable[[int], Document],
        worded: Callable[[str], str] = str,
    ) -> None:
        self.id, self.contents, self._load = id, contents, load
        self.slots, self.options, self.worded = contents.slots, contents.options, worded
        self.entry = cache(self._entry)
        """This gives the puzzle at a place, counted from 0."""

    def __len__(self) -> int:
        return len(self.slots)

    @property
    def title(self) -> str:
        return names.shown(self.worded(self.contents.title))

    @property
    def about(self) -> str:
        return self.worded(self.contents.about)

    @property
    def chapters(self) -> dict[Chapter, list[int]]:
        """Return the places in each chapter, if the pack has chapters."""
        places: dict[Chapter, list[int]] = {}
        for place, slot in enumerate(self.slots):
            if slot.chapter:
                places.setdefault(slot.chapter, []).append(place)
        return places

    def entries(self) -> list["Entry"]:
        return [self.entry(place) for place in range(len(self))]

    def name_of(self, slot: Slot) -> str:
        return slot.id if has_moved(slot) else f"{self.id}/{slot.id}"

    def find(self, slot_id: str) -> "Entry | None":
        return next((self.entry(n) for n, s in enumerate(self.slots) if s.id == slot_id), None)

    def _entry(self, place: int) -> "Entry":
        slot, document = self.slots[place], self._load(place)
        name, notes = self.name_of(slot), tuple(document.notes.items())
        return Entry(name, document.puzzle, document.grade, slot.difficulty, self, place, notes)


def has_moved(slot: Slot) -> bool:
    """Tell whether a level was released in another pack. Its id is then a name like
    `course/01-01`."""
    return "/" in slot.id


class Entry(NamedTuple):
    """An entry is a puzzle with a name that says where it is shelved, such as `campaign/07`."""

    name: str
    puzzle: Puzzle
    grade: str | None = None
    difficulty: str | None = None
    pack: Pack | None = None
    place: int = 0
    """Its place in its pack is counted from 0."""
    notes: tuple[tuple[str, object], ...] = ()
    """These are the puzzle's own words, such as its `rules` and its `source`."""

    @property
    def document(self) -> Document:
        return Document(self.puzzle, notes=dict(self.notes))

    @property
    def rules(self) -> str:
        return self.document.rules

    @property
    def slot(self) -> Slot:
        """Return what its pack says of it, such as its `chapter` and what it `teaches`."""
        return self.pack.slots[self.place] if self.pack else Slot(self.name)

    @property
    def title(self) -> str:
        title = self.slot.title or self.puzzle.title
        return names.shown(self.pack.worded(title) if self.pack else title)

    @property
    def tip(self) -> str:
        return self.pack.worded(self.slot.tip) if self.pack else ""

    @property
    def options(self) -> PackOptions:
        return self.pack.options if self.pack else PackOptions()

    @property
    def level(self) -> int | None:
        """Return its number from 1, in a pack of levels that have orchids."""
        return self.place + 1 if self.options.orchids else None

    @property
    def following(self) -> "Entry | None":
        """Return the next puzzle of its pack, if there is one."""
        if self.pack and self.place + 1 < len(self.pack):
            return self.pack.entry(self.place + 1)
        return None
