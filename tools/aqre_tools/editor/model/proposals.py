"""A proposal is a change that gives a draft exactly one solution."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from aqre.engine import generator
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.ground import fenced
from aqre.engine.generator.limits import NO_LIMITS, Limits, is_giveaway
from aqre.engine.generator.shapes import Pattern, images, keeps
from aqre.engine.generator.thinning import needed
from aqre.engine.grid import Cells, PuzzleError, first, singly, union
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty, rate
from aqre.engine.rules import Variant
from aqre.engine.search import OutOfBudget, Search, Status, solve
from aqre.language import in_turn, say, say_n
from aqre_tools.editor.model.numbers import TRIAL, clash, numbered, renumbered, trial, without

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
    if not keeps(puzzle.grid, symmetry, [region.cells for region in puzzle.regions]):
        symmetry = "none"
    suspects = clash(puzzle, pulse=pulse) if verdict.status is Status.NONE else ()
    answers = [solution.shaded for solution in verdict.solutions]
    differing = answers[0] ^ answers[-1] if answers else 0
    return _Mender(puzzle, symmetry, locked, limits, pulse, suspects, answers, differing).proposals(
        aim
    )


class _Mender(NamedTuple):
    """A mender tries ever larger changes to a draft that has no solution, or several."""

    puzzle: Puzzle
    symmetry: Pattern
    locked: Cells
    limits: Limits
    pulse: Pulse
    suspects: tuple[int, ...]
    """The numbers of these regions cannot hold together."""
    answers: list[Cells]
    differing: Cells
    """Two solutions differ in these cells."""

    def proposals(self, aim: Difficulty | None) -> list[Proposal]:
        puzzle, limits, cells = self.puzzle, self.limits, self.puzzle.grid.cell_count
        # Each rebuilding takes many searches, so a large board gets only one.
        seeds = range(WANTED if cells <= 400 else 1)
        found = (
            self._unique(islice(self._new_numbers(), max(TRIES, NUMBERINGS // cells)))
            or self._unique(self._renumberings(limits), 1)
            or self._unique(islice(self._single_splits(), TRIES))
            or self._unique(self._rebuilt(Dice(seed)) for seed in seeds)
        )
        minds = len(puzzle.regions) > 1 and not any(is_giveaway(*one) for one in puzzle.quotas)

        def gives_away(new: Puzzle) -> bool:
            """Tell whether a giveaway is added to a draft that has done without any."""
            return minds and any(is_giveaway(*one) for one in new.quotas)

        if found and all(map(gives_away, found)):
            subtle = self._renumberings(limits._replace(no_giveaways=True), tries=1)
            found = [*self._unique(subtle), *found][:WANTED]
        found.sort(key=lambda new: (gives_away(new), len(set(new.regions) - set(puzzle.regions))))
        offers = [proposal(puzzle, new, self.pulse) for new in found]
        if aim and offers and all(offer.difficulty is not aim for offer in offers):
            aimed = self._unique(islice(self._renumberings(limits, aim), 1))
            offers += [proposal(puzzle, new, self.pulse) for new in aimed if new not in found]
        return sorted(offers, key=lambda offer: aim is not None and offer.difficulty is not aim)

    def _unique(self, candidates: Iterable[Puzzle | None], most: int = WANTED) -> list[Puzzle]:
        """Return the first few different candidates that are allowed and have one solution."""
        puzzle, found = self.puzzle, list[Puzzle]()
        kept = {region for region in puzzle.regions if region.cells & self.locked}
        for new in filter(None, candidates):
            added = set(new.quotas) - set(puzzle.quotas)
            is_allowed = kept.issubset(new.regions) and self.limits.hold(new.grid, added)
            if is_allowed and new not in found and self._is_unique(new):
                found.append(new)
                if len(found) == most:
                    break
        return found

    def _is_unique(self, puzzle: Puzzle) -> bool:
        return trial(puzzle, self.pulse).status is Status.UNIQUE

    def _new_numbers(self) -> Iterator[Puzzle]:
        """Change or add one number where it is missing, clashes or may matter, nearest first."""
        puzzle, regions = self.puzzle, self.puzzle.regions
        starts = {i: regions[i].number or 0 for i in self.suspects}
        if near := puzzle.grid.around(self.differing, 1):
            for i, region in enumerate(regions):
                if region.number is None or region.cells & near:
                    starts[i] = (region.cells & self.answers[0]).bit_count()
        largest = max(region.size for region in regions)
        for change in sorted(range(-largest, largest + 1), key=abs):
            for i, start in starts.items():
                number = start + change
                if 0 <= number <= regions[i].size and number != regions[i].number:
                    yield renumbered(puzzle, {i: number})

    def _renumberings(
        self, limits: Limits, aim: Difficulty | None = None, tries: int | None = None
    ) -> Iterator[Puzzle]:
        """Add numbers, and then choose afresh ever more of those round the trouble."""

        def watch(share: float) -> None:
            self.pulse()
            if _NUMBERING < share < 1:
                raise PuzzleError("it takes too long")

        puzzle, locked, regions = self.puzzle, self.locked, self.puzzle.regions
        trouble = self.differing | sum(regions[i].cells for i in self.suspects)
        areas = (0, trouble, puzzle.grid.around(trouble, 2), puzzle.grid.all)[:tries]
        for freed in dict.fromkeys(tuple(numbered(puzzle, area & ~locked)) for area in areas):
            with suppress(PuzzleError):
                bare = without(puzzle, freed)
                new = generator.number(bare, aim, locked=locked, limits=limits, progress=watch)
                # A region that had a number keeps one, so that a pattern of numbers stays whole.
                yield _read_off(new, freed, solve(new, pulse=self.pulse).solutions[0])

    def _single_splits(self) -> Iterator[Puzzle]:
        """Make one cell where two solutions differ a region of its own."""
        puzzle, symmetry = self.puzzle, self.symmetry
        for cell, answer in product(singly(self.differing), self.answers):
            changed = fenced(puzzle, answer, symmetry, [cell], pin=True)
            most = len(images(puzzle.grid, symmetry, cell))
            if 0 < len(changed.regions) - len(puzzle.regions) <= most:
                yield changed

    def _rebuilt(self, dice: Dice) -> Puzzle | None:
        """Pick a solution, and number or split regions until it is the only one."""
        if (mended := self._mended(dice)) is None:
            return None
        changed, goal = mended[0], self._leaner(*mended, dice)
        pinned = partial(fenced, changed, goal.shaded, self.symmetry, pin=True)
        pieces, rounds = list[Cells](), 0
        free = changed.grid.all & ~union(images(changed.grid, self.symmetry, self.locked))
        while (verdict := trial(changed, self.pulse)).status is not Status.UNIQUE:
            rivals = [goal.shaded ^ other.shaded for other in verdict.solutions if other != goal]
            settled = sum(cells for cells, n in changed.quotas if is_giveaway(cells, n))
            loose = dice.cells(free & ~settled)
            if not loose or (rivals and not rivals[0] & free):
                return None
            rounds += 1
            doubt = rivals[0] & free if rivals else loose.pop()
            for differing in (doubt, *loose[: max(rounds - PATIENCE, 0)]):
                pieces.append(_piece(changed, goal, differing, free, dice))
            if (cut := pinned(pieces)).constraints.is_solved(goal):
                changed = cut
            elif rounds < PATIENCE:  # Under an extra rule, a new border can rule the goal out.
                pieces.pop()
            else:
                return None
        if rounds > PATIENCE:
            return changed
        # Later pieces often do the work of earlier ones.
        return pinned(needed(pieces, lambda fewer: self._is_unique(pinned(fewer))))

    def _mended(self, dice: Dice) -> tuple[Puzzle, Marks] | None:
        """Return the puzzle with any numbers that bar a solution changed, and that solution."""
        puzzle, regions, pulse, dropped = self.puzzle, self.puzzle.regions, self.pulse, []
        while not (verdict := trial(puzzle, pulse)).solutions:
            if verdict.status is Status.NONE:
                suspects = list(clash(puzzle, pulse=pulse))
            else:
                suspects = sorted(numbered(puzzle), key=lambda i: regions[i].size)[-1:]
            if not (suspects := [i for i in suspects if not regions[i].cells & self.locked]):
                return None
            dropped.append(dice.pick(suspects))
            puzzle = without(puzzle, dropped)
        for i in dropped:  # Each goes back as near to what the setter wrote as will do.
            wanted = regions[i].number or 0
            for number in sorted(range(regions[i].size + 1), key=lambda n: abs(n - wanted))[:NEAR]:
                if (tried := trial(nearer := renumbered(puzzle, {i: number}), pulse)).solutions:
                    puzzle, verdict = nearer, tried
                    break
        goal = dice.pick(verdict.solutions)
        return _read_off(puzzle, dropped, goal), goal

    def _leaner(self, puzzle: Puzzle, solution: Marks, dice: Dice) -> Marks:
        """Return a solution with more white where there is a choice, which fewer numbers pin."""
        search, white = Search(puzzle), 0
        with suppress(OutOfBudget):
            for cell in dice.cells(puzzle.grid.all & ~puzzle.constraints.summed)[:WISHES]:
                wished = Marks(0, white | cell)
                if found := search.complete(wished, budget=TRIAL // 10, pulse=self.pulse):
                    white, solution = wished.white, found
        return solution


def _read_off(puzzle: Puzzle, places: Iterable[int], solution: Marks) -> Puzzle:
    """Give the regions at these places the numbers that they have in a solution."""
    counts = {i: (puzzle.regions[i].cells & solution.shaded).bit_count() for i in places}
    return renumbered(puzzle, counts)


def _piece(puzzle: Puzzle, goal: Marks, differing: Cells, free: Cells, dice: Dice) -> Cells:
    """Return cells whose count tells the goal from a solution that differs in these cells."""
    piece = dice.cell(differing)
    region = puzzle.region_at(first(piece))
    gained, lost = goal.only(region.cells & differing)
    if gained.bit_count() != lost.bit_count() and region.number is None and region.size <= 12:
        return region.cells
    # A piece of one colour settles every cell in it.
    alike = region.cells & free & (goal.shaded if goal.shaded & piece else goal.white)
    most = alike.bit_count() if Variant.BORDERS in puzzle.variants else PIECE
    while piece.bit_count() < most and (beside := puzzle.grid.rim(piece) & alike):
        piece |= dice.cell(beside)
    return piece


def _text(old: Puzzle, new: Puzzle, cells: Cells) -> str:
    """Tell the change in a sentence."""
    before, after = dict(old.regions), dict(new.regions)
    altered = [area for area in after if area in before and after[area] != before[area]]
    split = len(after) - len(before)
    place = old.grid.name(first(cells or 1))
    if len(altered) == 1 and not split:
        was, number = before[altered[0]], after[altered[0]]
        if was is None:
            return say(
                "Give the region at {place} the number {number}.", place=place, number=number
            )
        return say("Change the {was} at {place} to {number}.", was=was, place=place, number=number)
    shared = ""
    if cut := sum(area not in after for area, _ in old.quotas):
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
    added = sum(not isinstance(before[area], int) for area in altered)
    changes = []
    if changed := len(altered) - added:
        changes.append(say_n("Change {n} number.", "Change {n} numbers.", changed))
    if added:
        changes.append(say_n("Number {n} region.", "Number {n} regions.", added))
    if split:
        changes.append(say_n("Split off {n} piece.", "Split off {n} pieces.", split))
    return in_turn(*changes or [say("Change nothing.")], shared)
