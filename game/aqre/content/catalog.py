"""The catalog has the packs that ship with the game: each folder of `levels` with a pack file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from aqre import formats
from aqre.content import titles
from aqre.content.packs import Entry, Pack, has_moved
from aqre.engine.rules import Variant
from aqre.formats import pack as pack_file
from aqre.formats.pack import Contents
from aqre.formats.text import decode
from aqre.paths import LEVELS

PACK_FILE = "index.pack"
"""It is TOML, under another suffix so that every `.toml` file of a folder is a level."""
CAMPAIGN, BANK, COURSE = "campaign", "bank", "course"
VARIANT_PACKS: Mapping[str, Variant | None] = {"holes": None, **{str(v): v for v in Variant}}
"""One pack teaches holes, and one teaches each extra rule."""


def packs() -> list[Pack]:
    return [*plain_packs(), *(pack(id) for id in VARIANT_PACKS if (LEVELS / id).is_dir())]


def plain_packs() -> list[Pack]:
    """Return the packs with no extra rule: the campaign, and then the others by id."""
    ids = {path.parent.name for path in LEVELS.glob(f"*/{PACK_FILE}")} - VARIANT_PACKS.keys()
    return [pack(id) for id in sorted(ids, key=lambda id: (id != CAMPAIGN, id))]


def pack(id: str) -> Pack:
    return _opened(LEVELS / id)


def campaign() -> list[Entry]:
    return pack(CAMPAIGN).entries()


def bank() -> list[Entry]:
    """Return the boards of each size and grade, without the levels that have moved to their
    shelf."""
    shelf = pack(BANK)
    return [shelf.entry(n) for n, slot in enumerate(shelf.slots) if not has_moved(slot)]


def is_place(part: str) -> bool:
    """Say whether the last part of a name is a place in a file, from 1, and no fingerprint."""
    return part.isdecimal() and len(part) < 10


def find(name: str) -> Entry | None:
    """Return the shipped level of a name such as `campaign/07`, if there is one."""
    pack_id, _, slot_id = name.partition("/")
    own = next((shipped.find(slot_id) for shipped in packs() if shipped.id == pack_id), None)
    found = own or pack(BANK).find(name)
    return found if found and found.name == name else None


def holding(fingerprint: str) -> Entry | None:
    """Return the shipped level that has this fingerprint, if there is one."""
    for shipped in packs():
        for place, slot in enumerate(shipped.slots):
            if (slot.fingerprint or shipped.entry(place).puzzle.fingerprint) == fingerprint:
                return shipped.entry(place)
    return None


def read_folder(folder: Path) -> Pack:
    """Return the pack that a folder holds. Raises `OSError` or `ValueError`."""
    return in_folder(folder, pack_file.parse(decode((folder / PACK_FILE).read_bytes())))


def in_folder(folder: Path, contents: Contents) -> Pack:
    """Return a pack whose slots name the level files of a folder."""
    return Pack(
        folder.name,
        contents,
        lambda place: formats.read((folder / f"{contents.slots[place].id}.toml").read_bytes()),
    )


@cache
def _opened(folder: Path) -> Pack:
    shipped = read_folder(folder)
    shipped.worded = titles.worded
    return shipped
