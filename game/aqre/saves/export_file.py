"""An export is a data folder as a zip archive, which the game opens as another store.

`aqre.toml` in it has the format, and the date of each other member. In format 1 it also had the
progress and the settings, and there were no versions.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Generator
from contextlib import suppress
from datetime import date
from pathlib import Path

from aqre.engine.grid import PuzzleError, refusal
from aqre.formats.text import MEGABYTE
from aqre.formats.toml import typed
from aqre.saves.belongings import Belongings
from aqre.saves.files import cause, unused, write_atomically
from aqre.saves.inventory import VERSIONS_FILE, Inventory, from_ascii, to_ascii
from aqre.saves.progress import PROGRESS_FILE
from aqre.saves.settings import SETTINGS_FILE
from aqre.saves.store import BAD_DATA, Store, table_of, toml_of

MOST_MEGABYTES = 256
"""This limits all the members together, once they are unpacked."""
_VERSION, _HEAD, _SUFFIX, _ZIP = 2, "aqre.toml", ".aqre", b"PK\3\4"
_BAD_ZIP = (*BAD_DATA, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError)


def export(owner: Belongings, folder: Path) -> Generator[float, None, tuple[Path, list[str]]]:
    """Write a new file, and return it with the names of what was left out. Raises `PuzzleError`."""
    inventory, packed, dates = Inventory(owner), io.BytesIO(), {}
    yield from inventory.take()
    inventory.save()
    members = inventory.files | {
        PROGRESS_FILE: owner.progress.data(),
        SETTINGS_FILE: owner.settings.data(),
        VERSIONS_FILE: inventory.data(),
    }
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(to_ascii(name), data)
            dates[to_ascii(name)] = (owner.store.dated(name) or (1,))[0]
            yield 1
        archive.writestr(_HEAD, toml_of(_VERSION, {"dates": dates}))
    stem = f"Aqre {date.today()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = unused(lambda n: folder / (stem + _SUFFIX if n == 1 else f"{stem} ({n}){_SUFFIX}"))
        write_atomically(path, packed.getvalue())
    except OSError as error:
        raise refusal("Nothing was written: {cause}.", cause=cause(error)) from None
    return path, inventory.unreadable


def is_export(path: Path) -> bool:
    """Say whether a path is for `opened`: any archive, a data folder, or a bare progress file."""
    with suppress(OSError, ValueError):
        if not path.is_file():
            return any((path / name).is_file() for name in (PROGRESS_FILE, "library.jsonl"))
        with path.open("rb") as file:
            head = file.read(MEGABYTE)
        return path.suffix == _SUFFIX or head.startswith(_ZIP) or _is_progress(head)
    return False


def _is_progress(data: bytes) -> bool:
    return bool(re.search(rb"(?m)^\[best(\.\w+)?\]\s*$", data))


def opened(path: Path) -> Belongings:
    """Open an export, or raise `PuzzleError`. A member that is damaged is read as an empty one."""
    store = Store(path)  # Having no claim, it keeps what it is given in memory.
    too_large = refusal("It is too large to merge: the limit is {n} MB.", n=MOST_MEGABYTES)
    if path.is_dir():
        return Belongings(store)
    try:
        if path.stat().st_size > MOST_MEGABYTES * MEGABYTE:
            raise too_large
        if not (data := path.read_bytes()).startswith(_ZIP) and _is_progress(data):
            store.write(PROGRESS_FILE, data)
            return Belongings(store)
        archive = zipfile.ZipFile(io.BytesIO(data))
        if _HEAD not in archive.namelist():
            raise refusal("This is an archive, but Aqre did not export it.")
        if sum(member.file_size for member in archive.infolist()) > MOST_MEGABYTES * MEGABYTE:
            raise too_large
        head = table_of(archive.read(_HEAD))
        if head["format"] > _VERSION:
            raise refusal("It comes from a newer version of the game. Update this one first.")
        for name, when in head["dates"].items():
            data = b""
            with suppress(*_BAD_ZIP):
                data = archive.read(name)
            store.write(from_ascii(name), data, min(max(typed(when, int), 1), 1 << 62))
        for part in {"progress", "settings"} & head.keys():
            store.save(f"{part}.toml", 1, head[part])
    except PuzzleError:
        raise
    except _BAD_ZIP:
        raise refusal("The file is damaged or cut off. Export it again.") from None
    return Belongings(store)
