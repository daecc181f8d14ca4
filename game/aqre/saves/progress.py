"""Progress is what the player has finished in each pack, their best results, and their journal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict
from typing import Any

from aqre.content import catalog
from aqre.content.packs import Entry, Pack
from aqre.engine.puzzle import Puzzle
from aqre.formats.retired_ids import current_id
from aqre.formats.toml import Toml, typed
from aqre.saves.mastery import KEPT, Showing, Shown, now
from aqre.saves.store import Damage, Store, StoredFormat, table_of, toml_of
from aqre.session.attempt import Result

PROGRESS_FILE, _VERSION = "progress.toml", 3


class Progress:
    """Progress only grows. Its file, its spare and a merge each add to it, and it saves itself."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.results: dict[str, Result] = {}
        """The best results go by the puzzle's fingerprint."""
        self.flawless: set[str] = set()
        """These puzzles were solved with no help, no wrong mark and no leap."""
        self._finished = defaultdict[str, set[str]](set)
        """Each pack has the ids of its finished levels, or in My puzzles their fingerprints."""
        self._shown: dict[str, list[Shown]] = {}
        """Each family has its latest showings, in order."""
        self._journal = defaultdict[str, Counter[str]](Counter)
        """Format 2 counted by topic and technique. A count now means only that it was met."""
        store.copies(PROGRESS_FILE, StoredFormat(_VERSION, self._add_copy))

    def know_by_fingerprint(self, find: Callable[[str], Entry | None]) -> None:
        """Turn the places by which format 2 knew the player's own puzzles into fingerprints."""
        for pack, slots in self._finished.items():
            if pack.startswith("mine/") and (places := set(filter(catalog.is_place, slots))):
                found = (find(f"{pack}/{place}") for place in places)
                slots.difference_update(places)
                slots.update(entry.puzzle.fingerprint for entry in found if entry)
                self._save()

    @property
    def finished(self) -> frozenset[int]:
        """Return the numbers of the finished campaign levels."""
        return frozenset(place + 1 for place in self.finished_in(catalog.pack(catalog.CAMPAIGN)))

    def finished_in(self, pack: Pack) -> frozenset[int]:
        """Return the places of a pack's finished puzzles."""
        return frozenset(n for n, slot in enumerate(pack.slots) if self._has(pack, slot.id))

    def finished_slots(self, pack_id: str) -> frozenset[str]:
        """Return the ids of a pack's finished puzzles. The pack may be endless, as dailies are."""
        return frozenset(self._finished.get(pack_id, ()))

    def has_finished(self, entry: Entry) -> bool:
        if entry.pack and self._has(entry.pack, entry.slot.id):
            return True
        return not entry.options.in_order and self.best(entry.puzzle) is not None

    def may_see_answer(self, entry: Entry) -> bool:
        """Tell whether an answer may be shown. Where a pack limits its hints, it must be earned."""
        return entry.options.hints is None or self.has_finished(entry)

    def unlocked(self, entry: Entry) -> bool:
        if not (entry.pack and entry.options.in_order and entry.place):
            return True
        slots = entry.pack.slots[entry.place - 1 : entry.place + 1]
        return any(self._has(entry.pack, slot.id) for slot in slots)

    def _has(self, pack: Pack, slot_id: str) -> bool:
        """Tell whether a slot is finished. One whose id is a fingerprint may be solved anywhere."""
        home, _, own_id = slot_id.partition("/")
        if own_id and own_id in self._finished.get(home, ()):  # It was solved before it moved.
            return True
        return slot_id in self._finished.get(pack.id, ()) or slot_id in self.results

    def next_in(self, pack: Pack) -> int | None:
        """Return the place of a pack's next puzzle. Those that were passed over come last."""
        done = self.finished_in(pack)
        start = 0 if pack.options.in_order else max(done, default=0)
        places = (*range(start, len(pack)), *range(start))
        return next((place for place in places if place not in done), None)

    def next_hard_board(self) -> Entry | None:
        """Return a board for a strong solver: of the finale, or else a hard one of the bank."""
        course, bank = catalog.pack(catalog.COURSE), catalog.pack(catalog.BANK)
        hard = [n for n, slot in enumerate(bank.slots) if slot.difficulty in ("hard", "expert")]
        for pack, places in ((course, list(course.chapters.values())[-1]), (bank, hard)):
            if unsolved := set(places) - self.finished_in(pack):
                return pack.entry(min(unsolved))
        return None

    def best(self, puzzle: Puzzle) -> Result | None:
        return self.results.get(puzzle.fingerprint)

    def record(self, entry: Entry, result: Result) -> None:
        """Save a win."""
        if entry.pack:
            self._finished[entry.pack.id].add(entry.slot.id)
        self._add_result(entry.puzzle.fingerprint, result)
        self._save()

    def journal(self, topic: str) -> set[str]:
        """Return the techniques or families that format 2 had as "met", "found" or "practised"."""
        return set(map(current_id, self._journal.get(topic, ())))

    def showings(self, family: str) -> Collection[Shown]:
        return self._shown.get(family, ())

    def show(
        self, families: Mapping[Any, Showing], flawless: Puzzle | None = None, when: int = 0
    ) -> None:
        """Save what a solve or a position of practice has shown, by default as of now."""
        for family, what in families.items():
            latest = max(now(), *(one.when + 1 for one in self.showings(family)), 0)
            self._add_showing(str(family), Shown(when or latest, what))
        if flawless:
            self.flawless.add(flawless.fingerprint)
        self._save()

    def take_in(self, other: "Progress") -> int:
        """Merge other progress, and return how many results it added or bettered."""
        best = dict(self.results)
        self._add(other._table(), Damage())
        self._save()
        return len(self.results.items() - best.items())

    def data(self) -> bytes:
        return toml_of(_VERSION, self._table())

    def _save(self) -> None:
        self._store.write(PROGRESS_FILE, self.data())

    def _table(self) -> Toml:
        return {
            "flawless": sorted(self.flawless),
            "shown": {f: [f"{at} {what}" for at, what in s] for f, s in self._shown.items()},
            "packs": {pack: {"finished": sorted(slots)} for pack, slots in self._finished.items()},
            "best": {key: asdict(result) for key, result in self.results.items()},
            "journal": {topic: dict(counts) for topic, counts in self._journal.items()},
        }

    def _add_copy(self, data: bytes, damage: Damage) -> None:
        """Add what the file says. If it is damaged, the store then hands over its spare too."""
        self._add(table_of(data, damage), damage)

    def _add(self, table: Toml, damage: Damage) -> None:
        """Add all that a stored table says. A bad value costs only itself."""
        table = {"journal": {}, "shown": {}, "flawless": []} | table

        def parts(source: Toml, key: str, kind: type[Any] = dict) -> Any:
            with damage.at(key):
                return typed(source[key], kind)
            return kind()

        def finished(source: Toml) -> set[str]:
            slots = set()
            for slot in parts(source, "finished", list):
                with damage.at("finished"):
                    numbered = source is table or not isinstance(slot, str)
                    slots.add(f"{typed(slot, int):02}" if numbered else slot)
            return slots

        best = {}
        for fingerprint, row in parts(table, "best").items():
            with damage.at("best"):
                hints, moves = typed(row["hints"], int), typed(row["moves"], int)
                helped = typed(row.get("helped", False), bool)
                best[fingerprint] = Result(hints, moves, helped=helped)
                self._add_result(fingerprint, best[fingerprint])
        if table.get("format") == 1 or "finished" in table:
            # Format 1 listed the campaign alone, and knew the bank by its results.
            levels = finished(table)
            self._finished[catalog.CAMPAIGN] |= levels
            if len(best) > len(levels):
                slots = catalog.pack(catalog.BANK).slots
                self._finished[catalog.BANK] |= {s.id for s in slots if s.fingerprint in best}
            return
        for pack, row in parts(table, "packs").items():
            self._finished[pack] |= finished(row)
        for topic in parts(table, "journal"):
            for key, number in parts(table["journal"], topic).items():
                with damage.at("journal"):
                    self._journal[topic] |= Counter({key: typed(number, int)})
        for family in parts(table, "shown"):
            for showing in parts(table["shown"], family, list):
                with damage.at("shown"):
                    when, what = showing.split()
                    self._add_showing(family, Shown(int(when), Showing(what)))
        self.flawless.update(map(str, parts(table, "flawless", list)))

    def _add_result(self, fingerprint: str, result: Result) -> None:
        self.results[fingerprint] = min(result, self.results.get(fingerprint, result))

    def _add_showing(self, family: str, shown: Shown) -> None:
        self._shown[family] = sorted({*self.showings(family), shown})[-KEPT:]
