"""What has grown in the garden is worked out from the player's progress, as one plain value."""

from collections import defaultdict
from itertools import zip_longest
from typing import NamedTuple

from aqre.content import catalog, daily
from aqre.content.packs import Entry, has_moved
from aqre.saves.progress import Progress

ORCHIDS, BASKETS, STAGES = 20, 16, 3
"""There are drawings for so many orchids, hanging baskets, and stages of a basket."""


class Growth(NamedTuple):
    """A growth is all that has grown. Nothing in it depends on the date, so nothing withers."""

    orchids: frozenset[int] = frozenset()
    """These are the campaign levels, counted from 1, whose orchids are in flower."""
    chapters: tuple[int, ...] = ()
    """These are the stages of the chapters' hanging baskets, in the course's order."""
    dailies: int = 0
    """This is how many daily puzzles are solved.

    Each is a morning glory, and many draw butterflies.
    """


def basket_stage(solved: int, puzzles: int) -> int:
    """Return 0 for no basket, 1 for shoots, 2 for leaves from half way, and 3 once it is passed."""
    if not solved:
        return 0
    return STAGES if solved >= puzzles else 2 if 2 * solved >= puzzles else 1


def grown(progress: Progress) -> Growth:
    """Return the player's garden."""
    chapters: tuple[int, ...] = ()
    if any(map(progress.finished_slots, (catalog.COURSE, catalog.BANK))):  # Else it is not read.
        course = catalog.pack(catalog.COURSE)
        done, ids = progress.finished_in(course), [slot.id for slot in course.slots]

        def stage(places: list[int]) -> int:
            solved = len(done.intersection(places))
            return STAGES if done.intersection(places[-1:]) else basket_stage(solved, len(places))

        def named_for(family: str | None) -> list[int]:
            """A board that has changed chapter still counts for the one in its name."""
            return [ids.index(id) for id in sorted(ids) if id.startswith(f"{family}-")]

        stages = (
            max(stage(places), stage(named_for(chapter.teaches)))
            for chapter, places in course.chapters.items()
        )
        chapters = tuple(map(max, zip_longest(stages, _earlier_baskets(progress), fillvalue=0)))
    while chapters and not chapters[-1]:  # So gardens that look alike are equal.
        chapters = chapters[:-1]
    return Growth(progress.finished, chapters, len(progress.finished_slots(daily.PACK)))


def _earlier_baskets(progress: Progress) -> list[int]:
    """Return the baskets' stages for the levels that have left the course.

    Their names begin with their chapter.
    """
    bank = catalog.pack(catalog.BANK)
    done = progress.finished_in(bank)
    chapters = defaultdict[str, set[int]](set)
    for place, slot in enumerate(bank.slots):
        if has_moved(slot):
            chapters[slot.id.partition("-")[0]].add(place)
    return [basket_stage(len(places & done), len(places)) for _, places in sorted(chapters.items())]


def orchid_of(entry: Entry) -> int:
    """Return a level's own orchid, or else one that is always the same for the puzzle."""
    return (entry.level - 1 if entry.level else int(entry.puzzle.fingerprint, 16)) % ORCHIDS
