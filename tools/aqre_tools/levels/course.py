"""This tool chooses the course: `python -m aqre_tools.levels.course`.

Each place of the syllabus gets a few candidates that are built on its family. The best looking is
kept, if it is not like an earlier puzzle and the reference solver can prove it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from aqre import formats
from aqre.content import catalog
from aqre.content.names import GENERATOR
from aqre.content.titles import QUALITIES, THINGS
from aqre.engine.generator.dice import Dice
from aqre.engine.grading import grade
from aqre.engine.orientation import upright
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import SolveRating, rate
from aqre.formats import pack as pack_file
from aqre.formats.pack import Chapter, Contents, Slot
from aqre.saves.files import write_atomically
from aqre_tools import reference
from aqre_tools.levels.curation import Wish, best_first, made, options
from aqre_tools.levels.syllabus import ABOUT, SYLLABUS, Unit
from aqre_tools.levels.verify import reference_solutions
from aqre_tools.parallel import with_bar

GUESSES = 2000
"""The reference solver may take no more guesses than this, so that `aqre verify` stays quick."""


def choose(unit: Unit, dice: Dice, taken: set[str], jobs: int) -> list[Puzzle]:
    """Return one puzzle for each place of a chapter. A place without one draws again."""
    chosen: dict[int, Puzzle] = {}
    while waiting := [place for place in range(len(unit.places)) if place not in chosen]:
        wishes = [
            Wish(replace(unit.places[place], seed=dice.below(10**9)), unit.patience)
            for place in waiting
            for _ in range(unit.drawn)
        ]
        found = list(with_bar(made, wishes, jobs, unit.title))
        for turn, place in enumerate(waiting):
            for puzzle in best_first(found[turn * unit.drawn :][: unit.drawn]):
                if (key := upright(puzzle).fingerprint) not in taken and _is_proved(puzzle):
                    taken.add(key)
                    chosen[place] = puzzle
                    break
    return [chosen[place] for place in sorted(chosen)]


def _is_proved(puzzle: Puzzle) -> bool:
    try:
        return len(reference_solutions(puzzle, 2, GUESSES)) == 1
    except reference.TooHard:
        return False


def _rating(puzzle: Puzzle) -> SolveRating:
    rating = rate(puzzle)
    assert rating
    return rating


def _name(dice: Dice, given: set[str]) -> str:
    names = (dice.pick(QUALITIES).format(thing=dice.pick(THINGS)) for _ in count())
    given.add(name := next(name for name in names if name not in given))
    return name


def shelved(
    unit: Unit, puzzles: list[Puzzle], folder: Path, prefix: str, dice: Dice, names: set[str]
) -> Iterator[Slot]:
    """Name each board, write its file, and yield its slot. Boards of a kind stand easiest first."""
    folder.mkdir(parents=True, exist_ok=True)
    rated = [(place, p, _rating(p)) for place, p in zip(unit.places, puzzles, strict=True)]
    rated.sort(key=lambda one: (unit.places.index(one[0]), one[2].number))
    for order, (place, puzzle, rating) in enumerate(rated, 1):
        id, level = f"{prefix}{order:02}", grade(puzzle).grade
        puzzle = replace(puzzle, title=_name(dice, names), author=GENERATOR)
        text = formats.write(formats.Document(puzzle, grade=level and str(level)), "toml")
        write_atomically(folder / f"{id}.toml", text)
        told = rating.difficulty.value, place.family
        yield Slot(id, puzzle.title, *told, fingerprint=puzzle.fingerprint)


def write_pack(folder: Path, contents: Contents) -> None:
    write_atomically(folder / catalog.PACK_FILE, pack_file.write(contents))


def main(argv: Sequence[str] | None = None) -> None:
    args, slots = options(catalog.COURSE, argv), list[Slot]()
    others = [*catalog.campaign(), *catalog.pack(catalog.BANK).entries()]
    taken = {upright(entry.puzzle).fingerprint for entry in others}
    names = {entry.title for entry in others}
    for unit in SYLLABUS:
        dice, chapter = Dice(f"course {args.seed} {unit.title}"), Chapter(unit.title, unit.teaches)
        boards, prefix = choose(unit, dice, taken, args.jobs), f"{unit.teaches or 'finale'}-"
        kept = shelved(unit, boards, args.out, prefix, dice, names)
        slots += (slot._replace(chapter=chapter) for slot in kept)
    write_pack(args.out, Contents("Course", tuple(slots), about=ABOUT))


if __name__ == "__main__":
    main()
