"""A merge brings what a player owns elsewhere into what they own here, and loses neither."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from aqre.content import names
from aqre.engine.grid import PuzzleError
from aqre.formats import Document
from aqre.formats import pack as pack_file
from aqre.language import say
from aqre.saves.attempts import fingerprint_in
from aqre.saves.belongings import Belongings
from aqre.saves.drafts import StoredDraft, keep_locks
from aqre.saves.inventory import VERSIONS_FILE, Inventory, Thing, digest_of, kind_of
from aqre.saves.library import name_of, rewritten
from aqre.saves.library_index import FOLDER
from aqre.saves.settings import Settings

_SAFE = r"(\w+/)?(?!(?i:con|prn|aux|nul|com\d|lpt\d)\b)\w[\w. -]{0,80}"
"""A file of such a name can be written on every system."""


class Merge:
    """A merge takes in what `other` owns. With `revive` it also brings back puzzles removed
    here."""

    def __init__(self, owner: Belongings, other: Belongings, *, revive: bool = False) -> None:
        self._owner, self._other, self._revive = owner, other, revive
        self._ours, self.theirs = Inventory(owner), Inventory(other)
        self._present: dict[str, Thing] = {}
        """These are their things, by present version and by digest."""
        self._holders: dict[str, set[str]] = defaultdict(set)
        """These are the names of our things, by every version and by digest."""
        self._clashing: set[tuple[str, str]] = set()
        """These are the kinds and titles that a thing of theirs cannot keep."""
        self._shelved: dict[str, str] = {}
        """This gives the name here of each file of their My puzzles."""
        self.results = self.brought = self.withheld = 0
        """These count the better results, the other new things, and the removed puzzles."""
        self.retitled: list[str] = []

    def run(self) -> Iterator[float]:
        """Merge a little at a time. A merge that is cut short can simply be repeated."""
        ours, theirs = self._ours, self.theirs
        yield from self._owner.library.index.completing()
        yield from (share / 3 for share in ours.take())
        yield from ((1 + share) / 3 for share in theirs.take())
        try:
            self._compare()
            self.results = self._owner.progress.take_in(self._other.progress)
            for done, (name, thing) in enumerate(theirs.things.items()):
                if here := self._take(name, thing):
                    self._shelved[_on_shelf(name)] = _on_shelf(here)
                yield (2 + done / len(theirs.things)) / 3
        finally:
            ours.save()

    def _compare(self) -> None:
        """See how each of our things stands there, and drop those that were finished with."""
        ours, theirs, passed = self._ours, self.theirs, set()
        for thing in theirs.things.values():
            self._present[thing.versions[-1]] = self._present[thing.digest] = thing
            passed.update(thing.versions[:-1])
        for name, own in list(ours.things.items()):
            kind, twin = kind_of(name), self._twin(own)
            keeps_title_alone = twin.title != own.title if twin else own.versions[-1] not in passed
            for version in (own.digest, *own.versions):
                self._holders[version].add(name)
            if kind in ("puzzles", "drafts") and keeps_title_alone:
                self._clashing.add((kind, own.title))
            is_won = fingerprint_in(name) in self._other.progress.results
            is_over = own.versions[-1] in theirs.gone and not twin
            if is_over and (is_won or kind in ("settings", "locks")):
                self._put(name, None, None)
                ours.gone.update(ours.things.pop(name).versions)
        ours.gone |= theirs.gone - self._present.keys()

    def _twin(self, own: Thing) -> Thing | None:
        """Return the thing of theirs that is at the same version as one of ours, if any."""
        return self._present.get(own.versions[-1]) or self._present.get(own.digest)

    def _take(self, name: str, thing: Thing) -> str | None:
        """Take one of their things unless it is known, and return the name that it has here."""
        ours, kind, latest = self._ours, kind_of(name), thing.versions[-1]
        related = (n for v in (thing.digest, *thing.versions) for n in sorted(self._holders[v]))
        kin = {n: ours.things[n] for n in related if n in ours.things}
        for here, own in kin.items():
            if latest in own.versions:
                own.versions = _joined(thing.versions, own.versions)
                return here
        is_removed_puzzle = latest in ours.gone and kind == "puzzles"
        if not (is_removed_puzzle and self._revive) and self._is_past(name, latest):
            if is_removed_puzzle:
                self.withheld += 1
            return None
        for here, own in kin.items():
            is_earlier = own.versions[-1] in thing.versions and not self._twin(own)
            if is_earlier or own.digest == thing.digest:
                if kind == "puzzles":
                    self._rescue(here, own, thing)
                return self._land(name, here, _joined(own.versions, thing.versions))
        if name in ours.things and kind in ("settings", "locks", "dailies"):
            ours.declined.add(latest)  # There is room for only one.
            if kind == "locks":
                self._put(name, None, thing.value + ours.things[name].value)
            elif kind == "dailies":
                self._owner.library.adopt(Document(thing.value))
            return None
        here, store = name, self._owner.store
        if kind != "dailies" and (store.dated(name) or not re.fullmatch(_SAFE, name)):
            stem = name.partition(".")[0] + "." if kind == "attempts" else f"{kind}/"
            here = store.new_name(f"{stem}merged", name[-5:].lower())
        return self._land(name, here, thing.versions, has_rival=bool(kin))

    def _is_past(self, name: str, version: str) -> bool:
        """Tell whether a version of theirs was finished, removed or declined here."""
        if version in self._ours.gone or version in self._ours.declined:
            return True
        # An export of format 1 has no versions, but it shows which puzzles were not yet won.
        won_here, won_there = (
            fingerprint_in(name) in side.progress.results for side in (self._owner, self._other)
        )
        return won_here and not (won_there or self._other.store.dated(VERSIONS_FILE))

    def _rescue(self, name: str, own: Thing, newer: Thing) -> None:
        """Keep by itself each puzzle that the newer version of a file has dropped."""
        library, file = self._owner.library, name.removeprefix(FOLDER)
        old, new = ([one for one in t.value if isinstance(one, Document)] for t in (own, newer))
        kept = {card.fingerprint for card in library.index.cards if card.file != file}
        kept.update(document.puzzle.fingerprint for document in new)
        revised = {document.puzzle.title for document in new} - {""}
        if old[0].pack or len(old) > 1:
            for document in old:
                if not (document.puzzle.fingerprint in kept or document.puzzle.title in revised):
                    library.save(document)
                    kept.add(document.puzzle.fingerprint)

    def _land(self, name: str, here: str, versions: list[str], *, has_rival: bool = False) -> str:
        """Put their thing `name` in the place `here`, told apart from any that has its title."""
        ours, thing, kind = self._ours, self.theirs.things[name], kind_of(name)
        data, title, digest = thing.data, thing.title, thing.digest
        if (kind, title) in self._clashing and (title or has_rival):
            both = (*ours.things.items(), *self.theirs.things.items())
            used = {one.title for other, one in both if kind_of(other) == kind}
            shown = names.shown(title) or say("Untitled")
            title = next(new for n in count(2) if (new := f"{shown} ({n})") not in used)
            self.retitled.append(title)
        if kind == "drafts":
            data = self._draft_here(thing, title)
        elif title != thing.title:
            data = _retitled(thing, title)
        if data != thing.data:
            digest = digest_of(name, data)
            ours.altered[digest] = versions[-1]
            ours.save()  # A game that is killed after the next write will still know the file.
        self._put(here, data, thing.value, self._other.store.dated(name))
        if here not in ours.things or ours.things[here].digest != digest:
            self.brought += 1
        ours.things[here] = Thing(digest, versions, data, thing.value, title)
        for version in (digest, versions[-1]):
            self._holders[version].add(here)
        return here

    def _draft_here(self, thing: Thing, title: str) -> bytes:
        """Make a draft name the copy of its origin that came with it."""
        draft, origin, notes = stored = thing.value
        shelf, stem, *part = origin.name.split("/") if "/" in origin.name else ("", "")
        file = self._shelved.get(f"{shelf}/{stem}")
        origin = origin._replace(name="/".join((file, *part)) if file else "")
        here = StoredDraft(replace(draft, title=title), origin, notes)
        return thing.data if here == stored else here.data()

    def _put(
        self, name: str, data: bytes | None, value: Any, dated: tuple[int, int] | None = None
    ) -> None:
        """Store a thing here as its kind requires, or with no data and no value remove it."""
        owner, (kind, _, key) = self._owner, name.partition("/")
        if kind == "settings":
            owner.settings.change(**{key: getattr(Settings(), key) if value is None else value})
        elif kind == "locks":
            keep_locks(owner.store, key, set(value or ()))
        else:
            is_new = not owner.store.dated(name)
            owner.store.write(name, data, dated[0] if dated else None, durable=not is_new)
            if kind == "puzzles" and not is_new:  # The next rescue must not count on the old one.
                owner.library.index.cards_of(key)


def _joined(earlier: list[str], later: list[str]) -> list[str]:
    return [version for version in earlier if version not in later] + later


def _on_shelf(name: str) -> str:
    return name_of(name.removeprefix(FOLDER))


def _retitled(puzzles: Thing, title: str) -> bytes:
    """Give a pack another title, or else the first puzzle of a file."""
    first = puzzles.value[0]
    if isinstance(first, Document):
        if first.pack:
            return pack_file.write(first.pack._replace(title=title)).encode()
        with suppress(PuzzleError):
            renamed = replace(first, puzzle=replace(first.puzzle, title=title))
            return rewritten(puzzles.data, {0: renamed})
    return puzzles.data
