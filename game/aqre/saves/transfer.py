"""All that a player owns, as one file, and merging such a file into this copy's own.

The file is a zip archive. `aqre.toml` in it has the format, the progress, the settings and the date
of each other member. A member is only ever read into memory. Where it goes is decided here, from a
name that has been checked.
"""

import hashlib
import io
import os
import re
import tomllib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from urllib.parse import quote, unquote

import tomli_w

from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.grid import PuzzleError
from aqre.formats import toml
from aqre.formats.text import MEGABYTE, decode, quoted
from aqre.language import say
from aqre.paths import EXPORT_SUFFIX, data_folder
from aqre.saves import progress as progress_file
from aqre.saves.files import cause, unused, write_atomically, write_export
from aqre.saves.storage import BAD_DATA, Notices, Store, Toml, typed

FORMAT = 1
MOST_MEGABYTES = 256
"""Of all the members together, once they are unpacked."""
_HEAD = "aqre.toml"
_OWNED = re.compile(
    r"attempts/[0-9a-f]{20}(?:\.fork-[0-9a-f]{8})?\.toml|dailies/[0-9]{4}-[0-9]{2}-[0-9]{2}\.toml"
    r"|draft(?:\.fork-[0-9a-f]{8})?\.toml|drafts/[0-9]{1,20}\.toml|locks\.toml"
    r"|puzzles/[^/]+\.(?i:toml|pack)"
)
_PROGRESS = re.compile(rb"(?m)^\[best[.\]]")


class _Refusal(PuzzleError):
    """A cause that is more exact than damage."""


class Brought(NamedTuple):
    """What the running game takes in by itself, and how many files were new."""

    progress: Toml
    settings: Toml
    files: int = 0


def is_progress(path: Path) -> bool:
    """Whether a file is for `merge`: any zip archive, an export, or a bare `progress.toml`."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        head = file.read(MEGABYTE)
        return (
            path.suffix == EXPORT_SUFFIX
            or head.startswith(b"PK\3\4")
            or bool(_PROGRESS.search(head))
        )
    return False


def export(own: Brought, folder: Path, *, progress: OnProgress = no_progress) -> Path:
    """Write a new file in the folder. Raises `PuzzleError`."""
    packed, dates = io.BytesIO(), {}
    try:
        paths = _owned()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for number, (name, path) in enumerate(paths.items()):
                progress(number / len(paths))
                archive.writestr(name, path.read_bytes())
                dates[name] = path.stat().st_mtime_ns
            head = {"format": FORMAT, "progress": own.progress, "settings": own.settings}
            archive.writestr(_HEAD, tomli_w.dumps(head | {"dates": dates}))
        folder.mkdir(parents=True, exist_ok=True)
        stem = f"Aqre {date.today()}"
        target = unused(lambda n: folder / f"{stem}{f' ({n})' * (n > 1)}{EXPORT_SUFFIX}")
        write_export(target, packed.getvalue())
    except OSError as error:
        raise PuzzleError(say("Nothing was written: {cause}.", cause=cause(error))) from None
    return target


def merge(path: Path, *, progress: OnProgress = no_progress) -> Brought:
    """Add an export's files to those that are here. Raises `PuzzleError`.

    The whole of it is read before anything is written. Nothing here is overwritten, and nothing
    that is here already is added again, so a merge that was cut short can simply be repeated.
    """
    try:
        brought, members = _opened(path)
        home, added = data_folder(), 0
        here = {_digest(one.read_bytes()) for one in _owned().values()}
        for number, (name, data, when) in enumerate(members):
            progress(number / len(members))
            if name == "locks.toml":
                _merge_locks(home / name, data)
                continue
            if name.startswith("dailies/") and _differs(home / name, data):
                # That day has another puzzle here, so this one goes to My puzzles.
                name, data = "puzzles/daily.toml", _daily(data)
            if _digest(data) not in here:
                target = next(p for p in _places(home, name, data, when) if not os.path.lexists(p))
                write_atomically(target, data, durable=False)
                os.utime(target, ns=(when, when))
                here.add(_digest(data))
                added += 1
    except OSError as error:
        words = say(
            "The merge stopped: {cause}. Drop the file again to finish it.", cause=cause(error)
        )
        raise PuzzleError(words) from None
    return brought._replace(files=added)


def _owned() -> dict[str, Path]:
    """The player's files, by their names in an export."""
    home = data_folder()
    named = {
        quote(os.fsencode(path.relative_to(home).as_posix())): path
        for path in sorted((*home.glob("*"), *home.glob("*/*")))
    }
    return {name: path for name, path in named.items() if _OWNED.fullmatch(name) and path.is_file()}


def _opened(path: Path) -> tuple[Brought, list[tuple[str, bytes, int]]]:
    too_large = _Refusal(say("It is too large to merge: the limit is {n} MB.", n=MOST_MEGABYTES))
    with path.open("rb") as file:
        if len(data := file.read(MOST_MEGABYTES * MEGABYTE + 1)) > MOST_MEGABYTES * MEGABYTE:
            raise too_large
    try:
        if not data.startswith(b"PK") and _PROGRESS.search(data):
            return Brought(_checked(toml.read(decode(data))[0]), {}), []
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _HEAD not in archive.namelist():
                raise _Refusal(say("This is an archive, but Aqre did not export it."))
            if sum(member.file_size for member in archive.infolist()) > MOST_MEGABYTES * MEGABYTE:
                raise too_large
            head = _at_most(FORMAT, tomllib.loads(archive.read(_HEAD).decode()))
            members = []
            for name, when in head["dates"].items():
                if not _OWNED.fullmatch(name):
                    raise _Refusal(
                        say("It holds {name}, which is no file of Aqre’s.", name=quoted(name))
                    )
                members.append((name, archive.read(name), min(max(typed(when, int), 0), 1 << 62)))
                if name == "locks.toml":
                    _locks(tomllib.loads(members[-1][1].decode()))
        return Brought(_checked(head["progress"]), typed(head["settings"], dict)), members
    except _Refusal:
        raise
    except (*BAD_DATA, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError):
        raise PuzzleError(say("The file is damaged or cut off. Export it again.")) from None


def _at_most(newest: int, table: Toml) -> Toml:
    if typed(table["format"], int) > newest:
        raise _Refusal(say("It comes from a newer version of the game. Update this one first."))
    return table


def _checked(table: Toml) -> Toml:
    progress_file.parse(_at_most(progress_file.VERSION, table))
    return table


def _places(home: Path, name: str, data: bytes, when: int) -> Iterator[Path]:
    """Where a member may go, best first. A second version of an attempt joins its history."""
    folder, _, file = unquote(name).partition("/") if "/" in name else ("", "", name)
    stem, suffix, digest = file.partition(".")[0], file.rpartition(".")[2].lower(), _digest(data)
    is_safe = re.fullmatch(r"\w[\w. -]{0,80}", file) and not PureWindowsPath(file).is_reserved()
    if is_safe:
        yield home / folder / file
    for n in count():
        if folder == "attempts":
            yield home / folder / f"{stem}.fork-{int(digest[:7], 16) + n:08x}.toml"
        elif folder == "puzzles":
            yield home / folder / f"{digest}-{n + 1}.{suffix}"
        else:
            yield home / "drafts" / f"{when + n}.toml"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _differs(path: Path, data: bytes) -> bool:
    return path.exists() and path.read_bytes() != data


def _daily(data: bytes) -> bytes:
    """Its link, which a file of My puzzles may hold as well as a level."""
    return b"\n".join(re.findall(rb"https://[^\s\"']+", data))


def _locks(table: Toml) -> dict[str, set[int]]:
    return {key: {typed(n, int) for n in row} for key, row in typed(table["regions"], dict).items()}


def _merge_locks(path: Path, data: bytes) -> None:
    store, theirs = Store(path, _locks, Notices()), _locks(tomllib.loads(data.decode()))
    with store.locked():
        ours = store.load() or {}
        both = {key: ours.get(key, set()) | theirs.get(key, set()) for key in ours | theirs}
        if both != ours:
            store.save({"regions": {key: sorted(places) for key, places in both.items()}})
