"""What the player has finished in each pack, their best results, and what the journal knows."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from aqre.content import catalog
from aqre.content.packs import Entry, Pack
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves.mastery import KEPT, Showing, Shown, now
from aqre.saves.storage import Notices, Salvage, Store, Toml, typed
from aqre.session.attempt import Result

VERSION = 3


@dataclass
class _Record:
    finished: dict[str, set[str]] = field(default_factory=dict)
    """The slots of each pack: a level's id, or the fingerprint of a puzzle in My puzzles."""
    best: dict[str, Result] = field(default_factory=dict)
    """By the puzzle's fingerprint."""
    journal: dict[str, Counter[str]] = field(default_factory=dict)
    """By topic and technique, as format 2 counted them. They now mean only that it was met."""
    shown: dict[str, set[Shown]] = field(default_factory=dict)
    """By family."""
    flawless: set[str] = field(default_factory=set)
    """The fingerprints of the puzzles solved with no help, no wrong mark and no leap."""
    by_place: bool = False
    """Whether the file knows some puzzles by places, which the player is free to change."""

    def absorb(self, other: "_Record") -> "_Record":
        for pack, slots in other.finished.items():
            self.finished.setdefault(pack, set()).update(slots)
        for fingerprint, result in other.best.items():
            if fingerprint not in self.best or result < self.best[fingerprint]:
                self.best[fingerprint] = result
        for topic, counts in other.journal.items():
            self.journal[topic] = self.journal.get(topic, Counter()) | counts
        for family, shown in other.shown.items():
            self.shown[family] = set(sorted(self.shown.get(family, set()) | shown)[-KEPT:])
        self.flawless |= other.flawless
        return self

    def table(self) -> Toml:
        return {
            "flawless": sorted(self.flawless),
            "shown": {f: [f"{at} {what}" for at, what in sorted(s)] for f, s in self.shown.items()},
            "packs": {pack: {"finished": sorted(slots)} for pack, slots in self.finished.items()},
            "best": {key: asdict(result) for key, result in self.best.items()},
            "journal": {topic: dict(counts) for topic, counts in self.journal.items()},
        }


def parse(table: Toml) -> _Record:
    record, salvage = _Record(), Salvage()

    def rows(name: str, source: Toml, key: str) -> list[tuple[str, Any]]:
        return salvage.each(name, lambda: list(typed(source[key], dict).items()))

    def finished(source: Toml) -> set[str]:
        slots = set()
        for slot in salvage.each("finished", lambda: typed(source["finished"], list)):
            with salvage.part("finished"):
                numbered = source is table or not isinstance(slot, str)
                slots.add(f"{typed(slot, int):02}" if numbered else slot)
        return slots

    for fingerprint, row in rows("best", table, "best"):
        with salvage.part("best"):
            hints, moves = typed(row["hints"], int), typed(row["moves"], int)
            helped = typed(row.get("helped", False), bool)
            record.best[fingerprint] = Result(hints, moves, helped=helped)
    if table["format"] == 1 or "finished" in table:
        _sort_into_packs(record, finished(table))
        return salvage.result(record)
    for pack, row in rows("packs", table, "packs"):
        record.finished[pack] = finished(row)
    if table["format"] == 2 and any(pack.startswith("mine/") for pack in record.finished):
        _know_by_fingerprint(record)
    for topic, _ in rows("journal", {"journal": {}} | table, "journal"):
        for key, number in rows("journal", table["journal"], topic):
            with salvage.part("journal"):
                record.journal.setdefault(topic, Counter())[key] = typed(number, int)
    for family, showings in rows("shown", {"shown": {}} | table, "shown"):
        with salvage.part("shown"):
            pairs = map(str.split, typed(showings, list))
            record.shown[family] = {Shown(int(at), Showing(what)) for at, what in pairs}
    with salvage.part("flawless"):
        record.flawless = {typed(one, str) for one in typed(table.get("flawless", []), list)}
    return salvage.result(record)


def _sort_into_packs(record: _Record, levels: set[str]) -> None:
    """Format 1 listed the campaign's levels by number, and knew the bank by its results alone."""
    record.finished[catalog.CAMPAIGN] = levels
    if len(record.best) > len(levels):
        slots = catalog.pack(catalog.BANK).slots
        record.finished[catalog.BANK] = {s.id for s in slots if s.fingerprint in record.best}


def _know_by_fingerprint(record: _Record) -> None:
    """Format 2 listed the places of the finished puzzles in the player's own packs."""
    from aqre.saves.library import SHELF, Library  # Few launches need it this early.

    library, record.by_place = Library(Notices()), True
    for pack, places in record.finished.items():
        if pack.startswith(SHELF):
            found = (library.document_named(f"{pack}/{place}") for place in places)
            record.finished[pack] = {document.puzzle.fingerprint for document in found if document}


class Progress:
    def __init__(self, notices: Notices | None = None) -> None:
        path = data_folder() / "progress.toml"
        self._store = Store(path, parse, notices or Notices(), version=VERSION, fill=_Record.absorb)
        self._record = self._store.load() or _Record()

    def upgrade(self) -> None:
        """Store by fingerprint what the file has by place, before any puzzle can be moved."""
        if self._record.by_place:
            self._record.by_place = False
            self._save()

    @property
    def finished(self) -> frozenset[int]:
        """The numbers of the finished campaign levels."""
        return frozenset(place + 1 for place in self.finished_in(catalog.pack(catalog.CAMPAIGN)))

    def finished_in(self, pack: Pack) -> frozenset[int]:
        """The places of a pack's finished puzzles."""
        return frozenset(n for n, slot in enumerate(pack.slots) if self._has(pack, slot.id))

    def finished_slots(self, pack_id: str) -> frozenset[str]:
        """The ids of a pack's finished puzzles. It serves a pack with no end, such as dailies."""
        return frozenset(self._record.finished.get(pack_id, ()))

    def has_finished(self, entry: Entry) -> bool:
        if entry.pack and self._has(entry.pack, entry.slot.id):
            return True
        return not entry.options.in_order and self.best(entry.puzzle) is not None

    def may_see_answer(self, entry: Entry) -> bool:
        """Where a pack limits its hints, an answer must be earned."""
        return entry.options.hints is None or self.has_finished(entry)

    def unlocked(self, entry: Entry) -> bool:
        if not (entry.pack and entry.options.in_order and entry.place):
            return True
        slots = entry.pack.slots[entry.place - 1 : entry.place + 1]
        return any(self._has(entry.pack, slot.id) for slot in slots)

    def _has(self, pack: Pack, slot_id: str) -> bool:
        """A slot whose id is a fingerprint is finished wherever its puzzle was solved."""
        finished, (home, _, own_id) = self._record.finished, slot_id.partition("/")
        if own_id and own_id in finished.get(home, ()):  # It was solved before it moved.
            return True
        return slot_id in finished.get(pack.id, ()) or slot_id in self._record.best

    def next_in(self, pack: Pack) -> int | None:
        """The place of a pack's next puzzle. Those that were passed over come last."""
        done = self.finished_in(pack)
        start = 0 if pack.options.in_order else max(done, default=0)
        places = (*range(start, len(pack)), *range(start))
        return next((place for place in places if place not in done), None)

    def best(self, puzzle: Puzzle) -> Result | None:
        return self.results.get(puzzle.fingerprint)

    @property
    def results(self) -> Mapping[str, Result]:
        """The best result for each fingerprint."""
        return self._record.best

    def record(self, entry: Entry, result: Result) -> None:
        """Save a win."""
        finished = {entry.pack.id: {entry.slot.id}} if entry.pack else {}
        self._record.absorb(_Record(finished, {entry.puzzle.fingerprint: result}))
        self._save()

    @property
    def flawless(self) -> Collection[str]:
        return self._record.flawless

    def journal(self, topic: str) -> Counter[str]:
        """What format 2 had counted, by technique, as "met", "found" or "practised"."""
        return self._record.journal.get(topic, Counter())

    def showings(self, family: str) -> Collection[Shown]:
        return self._record.shown.get(family, ())

    def show(self, families: Mapping[Any, Showing], flawless: Puzzle | None = None) -> None:
        """Save what a solve or a position of practice has shown."""
        for family, what in families.items():
            when = max(now(), *(one.when + 1 for one in self.showings(family)), 0)
            self._record.absorb(_Record(shown={str(family): {Shown(when, what)}}))
        self._record.flawless |= {flawless.fingerprint} if flawless else set()
        self._save()

    def table(self) -> Toml:
        return {"format": VERSION, **self._record.table()}

    def take_in(self, table: Toml) -> int:
        """Merge another copy's table. Returns how many results it added or bettered."""
        before, best = self._record.table(), dict(self._record.best)
        if self._record.absorb(parse(table)).table() != before:
            self._save()
        return len(self._record.best.items() - best.items())

    def _save(self) -> None:
        """Save, together with whatever another copy of the game has saved meanwhile."""
        with self._store.locked():
            if stored := self._store.load():
                self._record.absorb(stored)
            self._store.save(self._record.table(), again=self._save)
