"""This tool brings the pack files up to date: `python -m aqre_tools.levels.index`.

It works out each puzzle's difficulty and fingerprint, and adds any level file that is not listed
to the end of its pack. In a pack that is played in order, it also lists the families that each
puzzle is the first to need. Titles, order, chapters and `teaches` stay as they were written.
"""

import argparse
import tomllib
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from aqre import formats
from aqre.content import catalog, daily
from aqre.content.packs import Pack
from aqre.engine import walkthrough
from aqre.engine.families import Family
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import rate
from aqre.engine.techniques.table import TECHNIQUES, family_named
from aqre.formats import pack as pack_file
from aqre.formats.pack import Contents, Slot
from aqre.paths import LEVELS
from aqre.saves.files import write_atomically


def techniques_of(puzzle: Puzzle) -> set[str]:
    """Return the techniques of a puzzle's walkthrough."""
    return {step.technique for step in walkthrough.steps(puzzle)} & set(TECHNIQUES)


def difficulty_of(puzzle: Puzzle) -> str | None:
    rating = rate(puzzle)
    return rating.difficulty.value if rating else None


def write_pack(folder: Path, contents: Contents) -> None:
    write_atomically(folder / catalog.PACK_FILE, pack_file.write(contents))


def measured(pack: Pack) -> Iterator[Slot]:
    """Yield a pack's slots, each with what its puzzle turns out to be."""
    met: set[str | None] = set()
    for entry in pack.entries():
        slot, puzzle = entry.slot, entry.puzzle
        used = set(map(family_named, techniques_of(puzzle) if pack.options.in_order else ()))
        met.add(family_named(slot.teaches))
        new = tuple(family.value for family in Family if family in used - met)
        met |= used
        yield slot._replace(
            title=slot.title or puzzle.title,  # So that the menu need not read the level.
            difficulty=difficulty_of(puzzle),
            also_needs=new,
            fingerprint=puzzle.fingerprint,
        )


def refresh(folder: Path) -> None:
    """Write a folder's pack file again, with any new level files at its end."""
    contents = catalog.read_folder(folder).contents
    chapter = contents.slots[-1].chapter if contents.slots else None
    unlisted = {path.stem for path in folder.glob("*.toml")} - {slot.id for slot in contents.slots}
    added = (Slot(name, chapter=chapter) for name in sorted(unlisted))
    contents = contents._replace(slots=(*contents.slots, *added))
    slots = tuple(measured(catalog.in_folder(folder, contents)))
    write_pack(folder, contents._replace(slots=slots))


def rerate_dailies() -> None:
    """List the fixed days whose boards no longer have their weekday's difficulty."""
    text = daily.FILE.read_text(encoding="utf-8")
    lines = ["[rerated]"]
    for day, link in tomllib.loads(text)["days"].items():
        difficulty = difficulty_of(formats.read(link).puzzle)
        if difficulty != daily.planned_difficulty(date.fromisoformat(day)):
            lines.append(f'{day} = "{difficulty}"')
    before, after = text.partition("[rerated]")[0], text[text.index("[days]") :]
    write_atomically(daily.FILE, before + "\n".join(lines) + "\n\n" + after)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m aqre_tools.levels.index", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="default: all packs and dailies")
    if not (folders := parser.parse_args(argv).folders):
        rerate_dailies()
    for folder in folders or [LEVELS / p.id for p in catalog.packs()]:
        if not (folder / catalog.PACK_FILE).is_file():
            parser.error(f"{folder} has no {catalog.PACK_FILE}")
        refresh(folder)


if __name__ == "__main__":
    main()
