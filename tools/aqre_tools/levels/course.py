"""Chooses the course: `python -m aqre_tools.levels.course`.

Each place of the syllabus gets several candidates, of different themes. Those whose solve needs
the chapter's technique and nothing later are scored for looks and for the solve, and the best
that is not like an earlier puzzle is kept.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from aqre import formats
from aqre.content import catalog
from aqre.engine import walkthrough
from aqre.engine.generator import THEMES, Request, generate
from aqre.engine.generator.dice import Dice
from aqre.engine.grading import grade
from aqre.engine.grid import PuzzleError
from aqre.engine.orientation import upright
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Rating, rate
from aqre.engine.techniques.table import TECHNIQUES
from aqre.formats import pack as pack_file
from aqre.formats.pack import Chapter, Contents, Slot
from aqre.saves.files import write_atomically
from aqre_tools import reference
from aqre_tools.levels.curation import AUTHOR, options
from aqre_tools.levels.syllabus import ABOUT, NOUNS, QUALITIES, SYLLABUS, Place
from aqre_tools.levels.verify import MAX_GUESSES, reference_solutions
from aqre_tools.parallel import with_bar

SMALL, DRAWN_SMALL, DRAWN_LARGE = 49, 5, 3
"""A board of up to so many cells gets more candidates, since they are quick to make."""
_SMALL_THEMES = ("rooms", "mosaic", "islands", "tiling", "same-number", "pinwheel", "frame")


class Candidate(NamedTuple):
    puzzle: Puzzle
    theme: str
    rating: Rating
    grade: str | None
    score: float


def appraise(wish: tuple[Place, str, int, float]) -> Candidate | None:
    """None unless the board teaches what its place asks, and the reference solver can prove it."""
    (technique, side, last), theme, seed, patience = wish

    def watch(share: float) -> None:
        """The share counts steps, not seconds, so a seed is always dropped at the same point."""
        if patience < share < 1:
            raise PuzzleError("it takes too long")

    try:
        puzzle = generate(
            Request(side, side, seed=seed, technique=technique, theme=theme), progress=watch
        )
        reference_solutions(puzzle, 2, MAX_GUESSES // 10)
    except (PuzzleError, reference.TooHard):
        return None
    steps, rating = list(walkthrough.steps(puzzle)), rate(puzzle)
    hardest = max(TECHNIQUES.index(step.technique) for step in steps)
    if not rating or hardest > TECHNIQUES.index(last):
        return None
    uses = [place / len(steps) for place, step in enumerate(steps) if step.technique == technique]
    # The idea should come back a few times, and not only when the board is all but full.
    solve = 2 * min(len(uses), 2 + side // 4) + 2 * (min(uses, default=1) < 0.6)
    return Candidate(puzzle, theme, rating, grade(puzzle).grade, solve + _looks(puzzle))


def _looks(puzzle: Puzzle) -> float:
    """Symmetry and few different numbers please, and a board crowded with numbers does not."""
    grid, areas = puzzle.grid, {region.cells for region in puzzle.regions}
    symmetry = sum({grid.twin(a, kind) for a in areas} == areas for kind in ("rotate", "mirror"))
    numbers = {number for _, number in puzzle.quotas}
    crowding = len(puzzle.quotas) / grid.all.bit_count()
    return 1.5 * min(1, symmetry) + (len(numbers) <= 3) - 25 * max(0, crowding - 0.18)


def choose(
    places: Sequence[Place], dice: Dice, taken: set[str], jobs: int, label: str
) -> Iterator[Candidate]:
    """One puzzle for each place of a chapter. A place without one draws again."""
    found: list[list[Candidate]] = [[] for _ in places]
    patience = 0.2
    while waiting := [number for number, some in enumerate(found) if not some]:
        patience = min(0.6, patience + 0.07)
        wishes, owners = [], []
        for number in waiting:
            is_small = places[number].side ** 2 <= SMALL
            themes = dice.shuffled(_SMALL_THEMES if is_small else THEMES)
            for theme in themes[: DRAWN_SMALL if is_small else DRAWN_LARGE]:
                wishes.append((places[number], theme, dice.below(10**9), patience))
                owners.append(number)
        for number, candidate in zip(owners, with_bar(appraise, wishes, jobs, label), strict=True):
            if candidate and (key := upright(candidate.puzzle).fingerprint) not in taken:
                taken.add(key)
                found[number].append(candidate)
    used = Counter[str]()
    for some in found:
        best = max(some, key=lambda candidate: candidate.score - 2 * used[candidate.theme])
        used[best.theme] += 1
        yield best


def _name(theme: str, dice: Dice, given: set[str]) -> str:
    names = (f"{dice.pick(QUALITIES)} {dice.pick(NOUNS[theme])}" for _ in count())
    given.add(name := next(name for name in names if name not in given))
    return name


def main(argv: Sequence[str] | None = None) -> None:
    args, slots = options(catalog.COURSE, argv, "aqre_tools.levels.course"), []
    taken = {upright(entry.puzzle).fingerprint for entry in (*catalog.campaign(), *catalog.bank())}
    names: set[str] = set()
    for number, (title, teaches, places) in enumerate(SYLLABUS, 1):
        dice, chapter = Dice(f"course {args.seed} {title}"), Chapter(title, teaches)
        chosen = list(zip(places, choose(places, dice, taken, args.jobs, title), strict=True))
        # Boards of one size and idea stand easiest first.
        chosen.sort(key=lambda pair: (places.index(pair[0]), pair[1].rating.number))
        for order, (place, (puzzle, theme, rating, level, _)) in enumerate(chosen, 1):
            id = f"{number:02}-{order:02}"
            puzzle = replace(puzzle, title=_name(theme, dice, names), author=AUTHOR)
            text = formats.write(formats.Document(puzzle, grade=level and str(level)), "toml")
            write_atomically(args.out / f"{id}.toml", text)
            told = rating.difficulty.value, place.technique
            slots.append(
                Slot(id, puzzle.title, *told, fingerprint=puzzle.fingerprint, chapter=chapter)
            )
    write_atomically(
        args.out / catalog.PACK_FILE, pack_file.write(Contents("Course", tuple(slots), about=ABOUT))
    )


if __name__ == "__main__":
    main()
