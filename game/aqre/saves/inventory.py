"""An inventory lists each thing that a player owns, with the versions that it was made from.

No clock is asked. A version is named by a hash of its content, and is entered whenever an export or
a merge finds that a thing has changed. So two computers can tell which of them has moved on, even
from a change that was typed in a text editor, and ordinary saves need know nothing of this.
"""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import quote, unquote

from aqre.formats import Document
from aqre.formats.toml import Toml
from aqre.saves.attempts import ATTEMPT, ATTEMPT_FILE, WIN, win_files
from aqre.saves.belongings import Belongings
from aqre.saves.dailies import DAILY
from aqre.saves.drafts import DRAFT, LOCKS, LOCKS_FILE, draft_files
from aqre.saves.library_index import FOLDER, PUZZLE_FILE, PUZZLES
from aqre.saves.settings import Settings
from aqre.saves.store import StoredFormat, toml_of, whole_table

_OF_THIS_SCREEN = ("fullscreen", "window_width", "window_height", "draft", "browsed")
"""These settings belong to one computer, so a merge never brings them."""


@dataclass
class Thing:
    """A thing is a file, one setting such as `settings/volume`, or one puzzle's locks."""

    digest: str
    """This is the hash of its content as it lies here, where a merge may have altered it."""
    versions: list[str]
    """The last of these is its present one."""
    data: bytes = b""
    value: Any = None
    title: str = ""


def kind_of(name: str) -> str:
    """Return the kind of a thing, which is the first part of its name, such as `puzzles`."""
    return "drafts" if name.startswith("draft") else name.partition("/")[0]


def digest_of(name: str, data: bytes) -> str:
    """Hash a thing. A puzzle or a draft is the same under any name, and nothing else is."""
    subject = kind_of(name) if kind_of(name) in ("puzzles", "drafts") else name.partition(".")[0]
    return hashlib.sha256(subject.encode() + data).hexdigest()[:16]


def to_ascii(name: str) -> str:
    """Spell a file's name, which need not be UTF-8, so that TOML and zip can hold it."""
    return quote(os.fsencode(name))


def from_ascii(name: str) -> str:
    return unquote(name, errors="surrogateescape")


def _parse(table: Toml) -> tuple[dict[str, Thing], dict[str, str], set[str], set[str]]:
    rows = ((from_ascii(name), row.split()) for name, row in table["things"].items())
    things = {name: Thing(digest, [first, *rest]) for name, (digest, first, *rest) in rows}
    return things, dict(table["altered"]), set(table["gone"]), set(table["declined"])


VERSIONS_FILE, _VERSIONS = "versions.toml", whole_table(1, _parse)


class Inventory:
    """An inventory holds what one side owns. It is out of date until `take` has run."""

    def __init__(self, owner: Belongings) -> None:
        self.owner = owner
        stored = owner.store.load(VERSIONS_FILE, _VERSIONS) or ({}, {}, set(), set())
        self.things, self.altered, self.gone, self.declined = stored
        """`altered` gives the version behind each digest that a merge has altered. `gone` has the
        versions of all that was finished or removed, and `declined` those that lost a conflict."""
        self.files: dict[str, bytes] = {}
        self.unreadable: list[str] = []

    def take(self) -> Iterator[float]:
        """Read everything as the game would show it, and enter what has changed."""
        before, self.things = self.things, {}
        yield from self._read()
        for name in self.unreadable:  # It was not removed, so a merge may bring it back.
            before.pop(name, None)
        past = self.gone | self.declined
        changed = dict(self.things)
        for name, old in before.items():
            left_behind = old.versions
            if thing := self.things.get(name):
                thing.versions = old.versions
                if thing.digest == old.digest:
                    del changed[name]
                    left_behind = old.versions[:-1]
            else:
                self.gone.update(old.versions)
            past.update(left_behind)
        for name, thing in changed.items():
            version = self.altered.get(thing.digest, thing.digest)
            while version in past:  # To go back to an earlier content is to make a new version.
                version = digest_of(name, version.encode())
            thing.versions = [*thing.versions, version]

    def data(self) -> bytes:
        things = {to_ascii(n): " ".join((t.digest, *t.versions)) for n, t in self.things.items()}
        lists = {"gone": sorted(self.gone), "declined": sorted(self.declined)}
        return toml_of(
            _VERSIONS.version,
            lists | {"altered": self.altered, "things": dict(sorted(things.items()))},
        )

    def save(self) -> None:
        """Save after all else, for a version that never reached the disk must not seem left."""
        self.owner.store.write(VERSIONS_FILE, self.data(), is_last=True)

    def _read(self) -> Iterator[float]:
        store, usual = self.owner.store, asdict(Settings())
        kinds: dict[StoredFormat[Any], list[str]] = {
            PUZZLES: store.names(FOLDER, PUZZLE_FILE),
            DRAFT: draft_files(store),
            ATTEMPT: store.names("attempts/", ATTEMPT_FILE),
            WIN: win_files(store),
            DAILY: store.names("dailies/", r"\d{4}-\d\d-\d\d\.toml"),
            LOCKS: store.names("", re.escape(LOCKS_FILE)),
        }
        files = [(name, kind) for kind in kinds for name in kinds[kind]]
        rows = {
            f"settings/{key}": value
            for key, value in asdict(self.owner.settings.now).items()
            if value != usual[key] and key not in _OF_THIS_SCREEN
        }
        for done, (name, kind) in enumerate(files):
            yield done / len(files)
            copy = store.read(name, kind)
            if not copy or (title := _title(kind, copy.value)) is None:
                self.unreadable.append(name)
                continue
            store.keep_spare(name, copy.data)  # Or damage would pass an old version off as new.
            self.files[name] = copy.data
            if kind is LOCKS:
                rows |= {f"locks/{key}": places for key, places in copy.value.items() if places}
            elif not (kind is DRAFT and copy.value.draft.is_blank):
                self.things[name] = Thing(
                    digest_of(name, copy.data), [], copy.data, copy.value, title
                )
        for name, value in rows.items():
            data = json.dumps(value, sort_keys=True).encode()
            self.things[name] = Thing(digest_of(name, data), [], value=value)


def _title(kind: StoredFormat[Any], value: Any) -> str | None:
    """Return the title of a file's draft, pack or first puzzle, or None if it has no puzzle."""
    if kind is PUZZLES:
        documents = (one for one in value if isinstance(one, Document))
        return next(((one.pack or one.puzzle).title for one in documents), None)
    return value.draft.title if kind is DRAFT else ""
