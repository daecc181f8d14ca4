"""This tool chooses the course: `python -m aqre_tools.levels.course`.

Each place of the syllabus gets a few candidates that are built on its family. The best looking is
kept, if it is not like an earlier puzzle and the reference solver can prove it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from aqre.content import catalog
from aqre.content.titles import QUALITIES, THINGS
from aqre.engine.generator import Request
from aqre.engine.generator.dice import Dice
from aqre.engine.orientation import upright
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty, SolveRating, rate
from aqre.formats.pack import Chapter, Contents, Slot
from aqre_tools import reference
from aqre_tools.levels.curation import best_first, made, options, shelve
from aqre_tools.levels.index import write_pack
from aqre_tools.levels.verify import reference_solutions
from aqre_tools.parallel import with_bar

GUESSES = 2000
"""The reference solver may take no more guesses than this, so that `aqre verify` stays quick."""


class Unit(NamedTuple):
    """A unit is the plan of one chapter, with a request for each place in it."""

    title: str
    teaches: str | None
    places: tuple[Request, ...]
    drawn: int
    """Each place gets so many candidates at a time. A rare family is slow to make."""
    patience: float


def _unit(title: str, family: str, sides: tuple[int, ...], drawn: int = 3) -> Unit:
    """Plan a chapter, whose boards may need the ideas of earlier chapters but of no later one."""
    places = tuple(Request(side, side, family=family) for side in sides)
    return Unit(title, family, places, drawn, 0.25 if drawn > 2 else 0.4)


ABOUT = "Next: one idea at a time"
_GROWING = (5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 10, 10)
_FINALE = (
    *(("counting", 10, "hard"), ("barriers", 10, "hard")) * 3,
    *(("what-if", 10, "hard"),) * 2,
)
SYLLABUS = (
    _unit("Joining up", "joining", _GROWING[:-1]),
    _unit("Reach", "reach", _GROWING),
    _unit("Counting lines", "counting", _GROWING),
    # The next three families seldom finish a board without a barrier, so barriers come first.
    _unit("Barriers", "barriers", _GROWING),
    _unit("Weaving", "weaving", (7, 7, 7, 7, 8, 8, 8, 8), 1),
    _unit("One in each", "one-each", (8, 8, 9, 9, 10)),
    _unit("Spanning", "spanning", (5,) * 6, 1),
    _unit("What if", "what-if", (5, 5, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9), 2),
    _unit("Long what-ifs", "cases", (6, 6, 7, 7), 1),
    Unit(
        "All together",
        None,
        tuple(Request(n, n, family=f, difficulty=Difficulty(d)) for f, n, d in _FINALE),
        1,
        0.3,
    ),
)


def choose(unit: Unit, dice: Dice, taken: set[str], jobs: int) -> list[Puzzle]:
    """Return one puzzle for each place of a chapter. A place without one draws again."""
    chosen: dict[int, Puzzle] = {}
    while waiting := [place for place in range(len(unit.places)) if place not in chosen]:
        requests = [
            replace(unit.places[place], seed=dice.below(10**9))
            for place in waiting
            for _ in range(unit.drawn)
        ]
        found = list(with_bar(partial(made, unit.patience), requests, jobs, unit.title))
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
    rated = [(place, p, _rating(p)) for place, p in zip(unit.places, puzzles, strict=True)]
    rated.sort(key=lambda one: (unit.places.index(one[0]), one[2].number))
    for order, (place, puzzle, rating) in enumerate(rated, 1):
        id, title = f"{prefix}{order:02}", _name(dice, names)
        shelve(puzzle, title, folder / f"{id}.toml")
        yield Slot(id, title, rating.difficulty, place.family, fingerprint=puzzle.fingerprint)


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
