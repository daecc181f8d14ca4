"""What the player has finished in each pack, their best results, and the journal's counts."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field

from aqre.content import catalog
from aqre.content.packs import Entry, Pack
from aqre.engine.puzzle import Puzzle
from aqre.paths import data_folder
from aqre.saves.storage import Notices, Store, Toml, typed
from aqre.session.attempt import Result

VERSION = 2


@dataclass
class _Record:
    finished: dict[str, set[str]] = field(default_factory=dict)
    """The slots of each pack, so that an unlock outlives a change to its puzzle."""
    best: dict[str, Result] = field(default_factory=dict)
    """By the puzzle's fingerprint."""
    journal: dict[str, Counter[str]] = field(default_factory=dict)

    def absorb(self, other: "_Record") -> None:
        for pack, slots in other.finished.items():
            self.finished.setdefault(pack, set()).update(slots)
        for fingerprint, result in other.best.items():
            if fingerprint not in self.best or result < self.best[fingerprint]:
                self.best[fingerprint] = result
        for topic, counts in other.journal.items():
            self.journal[topic] = self.journal.get(topic, Counter()) | counts

    def table(self) -> Toml:
        return {
            "packs": {pack: {"finished": sorted(slots)} for pack, slots in self.finished.items()},
            "best": {key: asdict(result) for key, result in self.best.items()},
            "journal": {topic: dict(counts) for topic, counts in self.journal.items()},
        }


def _parse(table: Toml) -> _Record:
    record = _Record()
    for fingerprint, row in typed(table["best"], dict).items():
        hints, moves = typed(row["hints"], int), typed(row["moves"], int)
        helped = typed(row.get("helped", False), bool)
        record.best[fingerprint] = Result(hints, moves, helped=helped)
    if table["format"] == 1:
        _sort_into_packs(record, {typed(level, int) for level in typed(table["finished"], list)})
        return record
    for pack, row in typed(table["packs"], dict).items():
        record.finished[pack] = {typed(slot, str) for slot in typed(row["finished"], list)}
    for topic, counts in typed(table.get("journal", {}), dict).items():
        record.journal[topic] = Counter({k: typed(n, int) for k, n in typed(counts, dict).items()})
    return record


def _sort_into_packs(record: _Record, levels: set[int]) -> None:
    """Format 1 listed the campaign's levels by number, and knew the bank by its results alone."""
    record.finished[catalog.CAMPAIGN] = {f"{level:02}" for level in levels}
    if len(record.best) > len(levels):
        won = {e.slot.id for e in catalog.bank() if e.puzzle.fingerprint in record.best}
        record.finished[catalog.BANK] = won


class Progress:
    def __init__(self, notices: Notices | None = None) -> None:
        path = data_folder() / "progress.toml"
        self._store = Store(path, _parse, notices or Notices(), version=VERSION)
        self._record = self._store.load() or _Record()

    @property
    def finished(self) -> frozenset[int]:
        """The numbers of the finished campaign levels."""
        return frozenset(place + 1 for place in self.finished_in(catalog.pack(catalog.CAMPAIGN)))

    def finished_in(self, pack: Pack) -> frozenset[int]:
        """The places of a pack's finished puzzles."""
        done = self.finished_slots(pack.id)
        return frozenset(place for place, slot in enumerate(pack.slots) if slot.id in done)

    def finished_slots(self, pack_id: str) -> frozenset[str]:
        """The ids of a pack's finished puzzles. It serves a pack with no end, such as dailies."""
        return frozenset(self._record.finished.get(pack_id, ()))

    def has_finished(self, entry: Entry) -> bool:
        if entry.pack and entry.slot.id in self._record.finished.get(entry.pack.id, ()):
            return True
        return not entry.manner.in_order and self.best(entry.puzzle) is not None

    def unlocked(self, entry: Entry) -> bool:
        if not (entry.pack and entry.manner.in_order and entry.place):
            return True
        return bool({entry.place - 1, entry.place} & self.finished_in(entry.pack))

    def next_in(self, pack: Pack) -> int | None:
        """The place of a pack's first puzzle that is not finished."""
        done = self.finished_in(pack)
        return next((place for place in range(len(pack)) if place not in done), None)

    def next_level(self) -> int:
        """The first campaign level that is not finished, or else the last."""
        place = self.next_in(catalog.pack(catalog.CAMPAIGN))
        return catalog.campaign_length() if place is None else place + 1

    def best(self, puzzle: Puzzle) -> Result | None:
        return self._record.best.get(puzzle.fingerprint)

    def record(self, entry: Entry, result: Result) -> None:
        """Save a win."""
        finished = {entry.pack.id: {entry.slot.id}} if entry.pack else {}
        won = _Record(finished, {entry.puzzle.fingerprint: result})
        self._change(lambda record: record.absorb(won))

    def journal(self, topic: str) -> Counter[str]:
        """The counts under a topic, such as how often each technique was "met" or "practised"."""
        return Counter(self._record.journal.get(topic, ()))

    def tally(self, topic: str, more: Mapping[str, int]) -> None:
        """Add to the journal's counts under a topic, and save them."""
        self._change(lambda record: record.journal.setdefault(topic, Counter()).update(more))

    def _change(self, change: Callable[[_Record], object]) -> None:
        """Change the record together with whatever another copy of the game has saved meanwhile."""
        with self._store.locked():
            if stored := self._store.load():
                self._record.absorb(stored)
            change(self._record)
            self._store.save(self._record.table())
