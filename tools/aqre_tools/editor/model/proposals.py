"""A proposal is a change that gives a draft exactly one solution."""

import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from aqre.engine import generator
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.generator.limits import NO_LIMITS, Limits, is_giveaway
from aqre.engine.generator.shapes import Pattern, images
from aqre.engine.generator.thinning import needed
from aqre.engine.grid import Cells, PuzzleError, each, first
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.rating import Difficulty, rate
from aqre.engine.rules import Sum, Variant
from aqre.engine.search import OutOfBudget, Search, Status, Uniqueness, solve
from aqre.language import in_turn, say, say_n
from aqre_tools.editor.model.numbers import TRIAL, clash, numbered, renumbered
from aqre_tools.editor.model.symmetry import keeps

WANTED = 3
TRIES = 40
"""So many single changes of each kind are tried."""
NUMBERINGS = 20_000
"""A small board can try more single numbers than `TRIES`: this many, over its cells."""
NEAR = 6
"""So many values are tried for a number that cannot stay."""
PIECE = 4
"""So many cells at most are split off at once."""
WISHES = 60
"""A chosen solution is asked to leave so many cells white."""
PATIENCE = 50
"""So many pieces are chosen with care. A board that needs more gets them in growing batches."""


_NUMBERING = 0.52
"""One try at numbering may come so far along its progress bar, which takes a few seconds."""


class Proposal(NamedTuple):
    puzzle: Puzzle
    """The puzzle is proved unique."""
    text: str
    cells: Cells
    """These regions are new or have another clue. The largest rest of a cut one is left out."""
    difficulty: Difficulty | None


def proposal(old: Puzzle, new: Puzzle, pulse: Pulse = no_pulse) -> Proposal:
    cells = 0
    for region in old.regions:
        pieces = sorted((r for r in new.regions if r.cells & region.cells), key=lambda r: r.size)
        rest = pieces.pop()
        cells |= sum(piece.cells for piece in pieces)
        if rest.clue != region.clue:
            cells |= rest.cells
    rating = rate(new, pulse=pulse)
    return Proposal(new, _text(old, new, cells), cells, rating.difficulty if rating else None)


def proposals(
    puzzle: Puzzle,
    symmetry: Pattern = "none",
    locked: Cells = 0,
    aim: Difficulty | None = None,
    limits: Limits = NO_LIMITS,
    *,
    pulse: Pulse = no_pulse,
) -> list[Proposal]:
    """Return a few unique puzzles near this one, within the limits.

    First come any of the aimed difficulty, then the smallest changes
    that add no giveaway, then the others.

    Regions are cut only if numbers alone will not do, and then in the draft's own symmetry if it
    has the one asked for. No region with a `locked` cell changes. There are none if the puzzle is
    unique already, or if no numbers could give its board a solution.
    """
    verdict = solve(puzzle, budget=TRIAL * 4, pulse=pulse)
    if verdict.status is Status.UNIQUE:
        return []
    symmetry = symmetry if keeps(puzzle.grid, symmetry, puzzle.borders) else "none"
    suspects = clash(puzzle, pulse=pulse) if verdict.status is Status.NONE else ()
    cells, kept = puzzle.grid.all.bit_count(), {r for r in puzzle.regions if r.cells & locked}

    def added(new: Puzzle) -> list[Sum]:
        return [one for one in new.quotas if one not in puzzle.quotas]

    def is_allowed(new: Puzzle) -> bool:
        grid, sums = new.grid, added(new)
        holds = kept.issubset(new.regions) and all(limits.allow(grid, *one) for one in sums)
        return holds and limits.hold(grid, sums)

    def unique(candidates: Iterable[Puzzle | None], most: int) -> list[Puzzle]:
        allowed = (new for new in candidates if new and is_allowed(new))
        found: dict[Puzzle, None] = {}
        for new in allowed:
            if new not in found and _verdict(new, pulse).status is Status.UNIQUE:
                found[new] = None
                if len(found) == most:
                    break
        return list(found)

    # Each rebuilding takes many searches, so a large board gets only one.
    seeds = range(WANTED if cells <= 400 else 1)
    found = (
        unique(
            islice(_new_numbers(puzzle, verdict, suspects), max(TRIES, NUMBERINGS // cells)), WANTED
        )
        or unique(_renumberings(puzzle, verdict, suspects, locked, limits, pulse), 1)
        or unique(islice(_single_splits(puzzle, verdict, symmetry), TRIES), WANTED)
        or unique(
            (_rebuilt(puzzle, symmetry, locked, random.Random(n), pulse) for n in seeds), WANTED
        )
    )

    minds = len(puzzle.regions) > 1 and not any(is_giveaway(*one) for one in puzzle.quotas)

    def gives_away(new: Puzzle) -> bool:
        """Tell whether a giveaway is added to a draft that has done without any."""
        return minds and any(is_giveaway(*one) for one in added(new))

    if found and all(map(gives_away, found)):
        strict = limits._replace(no_giveaways=True)
        subtle = islice(_renumberings(puzzle, verdict, suspects, locked, strict, pulse, tries=1), 1)
        found = [*(new for new in unique(subtle, 1) if new not in found), *found][:WANTED]
    found.sort(key=lambda new: (gives_away(new), len(set(new.regions) - set(puzzle.regions))))
    offers = [proposal(puzzle, new, pulse) for new in found]
    if aim and offers and all(offer.difficulty is not aim for offer in offers):
        aimed = unique(
            islice(_renumberings(puzzle, verdict, suspects, locked, limits, pulse, aim), 1), 1
        )
        offers += [proposal(puzzle, new, pulse) for new in aimed if new not in found]
    return sorted(offers, key=lambda offer: aim is not None and offer.difficulty is not aim)


def _renumberings(
    puzzle: Puzzle,
    verdict: Uniqueness,
    suspects: Sequence[int],
    locked: Cells,
    limits: Limits,
    pulse: Pulse,
    aim: Difficulty | None = None,
    tries: int | None = None,
) -> Iterator[Puzzle]:
    """Add numbers, and then choose afresh ever more of those round the trouble."""

    def watch(share: float) -> None:
        pulse()
        if _NUMBERING < share < 1:
            raise PuzzleError("it takes too long")

    grid, solutions, tried = puzzle.grid, verdict.solutions, set()
    trouble = sum(puzzle.regions[i].cells for i in suspects)
    trouble |= solutions[0].changes(solutions[-1]) if solutions else 0
    wide = trouble | grid.rim(trouble)
    for area in (0, trouble, wide | grid.rim(wide), grid.all)[:tries]:
        freed = tuple(i for i in numbered(puzzle) if puzzle.regions[i].cells & area & ~locked)
        if freed not in tried:
            tried.add(freed)
            with suppress(PuzzleError):
                bare = renumbered(puzzle, dict.fromkeys(freed))
                new = generator.number(bare, aim, locked=locked, limits=limits, progress=watch)
                answer = solve(new, pulse=pulse).solutions[0].shaded
                # A region that had a number keeps one, so that a pattern of numbers stays whole.
                counts = {i: (puzzle.regions[i].cells & answer).bit_count() for i in freed}
                yield renumbered(new, counts)


def _verdict(puzzle: Puzzle, pulse: Pulse) -> Uniqueness:
    return solve(puzzle, budget=TRIAL, pulse=pulse)


def _new_numbers(puzzle: Puzzle, verdict: Uniqueness, suspects: Sequence[int]) -> Iterator[Puzzle]:
    """Change or add one number where it is missing, clashes or may matter, nearest first."""
    starts = {i: puzzle.regions[i].number or 0 for i in suspects}
    if len(verdict.solutions) == 2:
        one, other = (solution.shaded for solution in verdict.solutions)
        differing = one ^ other
        for i, region in enumerate(puzzle.regions):
            if region.number is None or region.cells & (differing | puzzle.grid.rim(differing)):
                starts[i] = (region.cells & one).bit_count()
    largest = max(region.size for region in puzzle.regions)
    for change in sorted(range(-largest, largest + 1), key=abs):
        for i, start in starts.items():
            region, number = puzzle.regions[i], start + change
            if 0 <= number <= region.size and number != region.number:
                yield renumbered(puzzle, {i: number})


def _single_splits(puzzle: Puzzle, verdict: Uniqueness, symmetry: Pattern) -> Iterator[Puzzle]:
    """Make one cell where two solutions differ a region of its own."""
    if len(verdict.solutions) == 2:
        one, other = verdict.solutions
        for cell in each(one.shaded ^ other.shaded):
            for solution in (one, other):
                changed = _pinned(puzzle, solution, [1 << cell], symmetry)
                most = len(images(puzzle.grid, symmetry, 1 << cell))
                if 0 < len(changed.regions) - len(puzzle.regions) <= most:
                    yield changed


def _rebuilt(
    puzzle: Puzzle, symmetry: Pattern, locked: Cells, rng: random.Random, pulse: Pulse
) -> Puzzle | None:
    """Pick a solution, and number or split regions until it is the only one."""
    if (mended := _mended(puzzle, locked, rng, pulse)) is None:
        return None
    base, goal = mended[0], _leaner(*mended, rng, pulse)
    pieces: list[Cells] = []
    changed, rounds, free = base, 0, puzzle.grid.all
    for image in images(puzzle.grid, symmetry, locked):
        free &= ~image
    while (verdict := _verdict(changed, pulse)).status is not Status.UNIQUE:
        rivals = [goal.shaded ^ other.shaded for other in verdict.solutions if other != goal]
        settled = sum(cells for cells, n in changed.quotas if n in (0, cells.bit_count()))
        loose = list(each(free & ~settled))
        if not loose or (rivals and not rivals[0] & free):
            return None
        differing = rivals[0] & free if rivals else 1 << rng.choice(loose)
        pieces.append(_piece(changed, goal, differing, free, rng))
        rounds += 1
        for cell in rng.sample(loose, min(len(loose), max(rounds - PATIENCE, 0))):
            pieces.append(_piece(changed, goal, 1 << cell, free, rng))
        if (cut := _pinned(base, goal, pieces, symmetry)).constraints.is_solved(goal):
            changed = cut
        elif rounds < PATIENCE:  # Under an extra rule, a new border can rule the goal out.
            pieces.pop()
        else:
            return None
    if rounds <= PATIENCE:
        # Later pieces often do the work of earlier ones.
        def suffice(fewer: list[Cells]) -> bool:
            return _verdict(_pinned(base, goal, fewer, symmetry), pulse).status is Status.UNIQUE

        changed = _pinned(base, goal, needed(pieces, suffice), symmetry)
    return changed


def _mended(
    puzzle: Puzzle, locked: Cells, rng: random.Random, pulse: Pulse
) -> tuple[Puzzle, Marks] | None:
    """Return the puzzle with any numbers that bar a solution changed, and that solution."""
    dropped: list[int] = []
    regions = puzzle.regions
    while not (verdict := _verdict(puzzle, pulse)).solutions:
        if verdict.status is Status.NONE:
            suspects = list(clash(puzzle, pulse=pulse))
        else:
            suspects = sorted(numbered(puzzle), key=lambda i: puzzle.regions[i].size)[-1:]
        if not (suspects := [i for i in suspects if not regions[i].cells & locked]):
            return None
        dropped.append(rng.choice(suspects))
        puzzle = renumbered(puzzle, {dropped[-1]: None})
    for i in dropped:  # Each goes back as near to what the setter wrote as will do.
        wanted = regions[i].number or 0
        for number in sorted(range(regions[i].size + 1), key=lambda n: abs(n - wanted))[:NEAR]:
            if (trial := _verdict(nearer := renumbered(puzzle, {i: number}), pulse)).solutions:
                puzzle, verdict = nearer, trial
                break
    goal = rng.choice(verdict.solutions)
    counts = {i: (puzzle.regions[i].cells & goal.shaded).bit_count() for i in dropped}
    return renumbered(puzzle, counts), goal


def _leaner(puzzle: Puzzle, solution: Marks, rng: random.Random, pulse: Pulse) -> Marks:
    """Return a solution with more white where there is a choice. Fewer numbers will pin it down."""
    search, wished = Search(puzzle), BLANK
    cells = list(each(puzzle.grid.all & ~sum(region for region, _ in puzzle.quotas)))
    with suppress(OutOfBudget):
        for cell in rng.sample(cells, min(len(cells), WISHES)):
            more = wished.paint(1 << cell, Colour.WHITE)
            if found := search.complete(more, budget=TRIAL // 10, pulse=pulse):
                wished, solution = more, found
    return solution


def _piece(puzzle: Puzzle, goal: Marks, differing: Cells, free: Cells, rng: random.Random) -> Cells:
    """Return cells whose count tells the goal from a solution that differs in these cells."""
    grid = puzzle.grid
    cell = rng.choice(list(each(differing)))
    region = puzzle.region_at(cell)
    gained, lost = (region.cells & differing & colour for colour in goal)
    if gained.bit_count() != lost.bit_count() and region.number is None and region.size <= 12:
        return region.cells
    # A piece of one colour settles every cell in it.
    alike = region.cells & free & (goal.shaded if goal.shaded >> cell & 1 else goal.white)
    piece = 1 << cell
    most = alike.bit_count() if Variant.BORDERS in puzzle.variants else PIECE
    while piece.bit_count() < most and (beside := grid.rim(piece) & alike):
        piece |= 1 << rng.choice(list(each(beside)))
    return piece


def _pinned(puzzle: Puzzle, solution: Marks, pieces: Sequence[Cells], symmetry: Pattern) -> Puzzle:
    """Fence off these pieces and their images, and number them to fit a solution."""
    grid = puzzle.grid
    pieces = [image & grid.all for piece in pieces for image in images(grid, symmetry, piece)]
    fences = Borders.between(grid, pieces)
    borders = Borders(puzzle.borders.right | fences.right, puzzle.borders.below | fences.below)
    counted = sum(cells for cells, _ in puzzle.quotas)
    for piece in pieces:
        counted |= piece
    clues: dict[int, Clue] = {first(r.cells): "?" for r in puzzle.regions if r.clue == "?"}
    for room in borders.rooms(grid):
        if room & counted:
            clues[first(room)] = (room & solution.shaded).bit_count()
    changed = Puzzle.from_borders(grid, borders, clues)
    return replace(changed, title=puzzle.title, author=puzzle.author, variants=puzzle.variants)


def _text(old: Puzzle, new: Puzzle, cells: Cells) -> str:
    """Tell the change in a sentence."""
    before = {region.cells: region for region in old.regions}
    altered = [r for r in new.regions if r.cells in before and r != before[r.cells]]
    split = len(new.regions) - len(old.regions)
    place = old.grid.name(first(cells or 1))
    if len(altered) == 1 and not split:
        was, number = before[altered[0].cells].clue, altered[0].clue
        if was is None:
            return say(
                "Give the region at {place} the number {number}.", place=place, number=number
            )
        return say("Change the {was} at {place} to {number}.", was=was, place=place, number=number)
    kept = {region.cells for region in new.regions}
    cut = sum(cells not in kept for cells, _ in old.quotas)
    shared = ""
    if cut:
        shared = say_n(
            "That shares out the count of {n} numbered region.",
            "That shares out the count of {n} numbered regions.",
            cut,
        )
    if split == 1 and not altered:
        number = new.region_at(first(cells)).clue
        return in_turn(
            say("Split off a piece at {place}, numbered {number}.", place=place, number=number),
            shared,
        )
    added = sum(before[region.cells].number is None for region in altered)
    changed = len(altered) - added
    changes = []
    if changed:
        changes.append(say_n("Change {n} number.", "Change {n} numbers.", changed))
    if added:
        changes.append(say_n("Number {n} region.", "Number {n} regions.", added))
    if split:
        changes.append(say_n("Split off {n} piece.", "Split off {n} pieces.", split))
    return in_turn(*changes or [say("Change nothing.")], shared)
