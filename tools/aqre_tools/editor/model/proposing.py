"""Changes that give a draft exactly one solution."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.grid import Cells, Symmetry, each, first
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Borders, Clue, Puzzle
from aqre.engine.search import OutOfBudget, Search, Status, Verdict, solve
from aqre.wording.phrases import amount
from aqre_tools.editor.model.numbers import TRIAL, clash, numbered, renumbered

WANTED = 3
TRIES = 40
"""How many single changes of each kind are tried."""
NUMBERINGS = 20_000
"""Over the board's cells: a small board can afford to try more single numbers than `TRIES`."""
NEAR = 6
"""How many values are tried for a number that cannot stay."""
PIECE = 4
"""The most cells that are split off at once."""
WISHES = 60
"""How many cells a chosen solution is asked to leave white."""
PATIENCE = 50
"""How many pieces are chosen with care. A board that needs more gets them in growing batches."""


class Proposal(NamedTuple):
    puzzle: Puzzle
    """Proved unique."""
    text: str
    cells: Cells
    """Where it differs from the draft."""


def proposals(
    puzzle: Puzzle, symmetry: Symmetry = "none", *, pulse: Pulse = no_pulse
) -> list[Proposal]:
    """A few unique puzzles near this one, the smallest changes first. New borders keep `symmetry`.

    There are none if it is unique already, or if no numbers could give its board a solution.
    """
    verdict = solve(puzzle, budget=TRIAL * 4, pulse=pulse)
    if verdict.status is Status.UNIQUE:
        return []
    suspects = clash(puzzle, pulse=pulse) if verdict.status is Status.NONE else ()
    found: dict[Puzzle, Proposal] = {}
    cells = puzzle.grid.all.bit_count()
    singles = chain(
        islice(_new_numbers(puzzle, verdict, suspects), max(TRIES, NUMBERINGS // cells)),
        islice(_single_splits(puzzle, verdict, symmetry), TRIES),
    )
    for proposal in singles:
        if (
            proposal.puzzle not in found
            and _verdict(proposal.puzzle, pulse).status is Status.UNIQUE
        ):
            found[proposal.puzzle] = proposal
            if len(found) == WANTED:
                return list(found.values())
    # Each rebuilding takes many searches, so a large board gets only one.
    rebuilds = WANTED - len(found) if cells <= 400 else not found
    rebuilt = filter(
        None, (_rebuilt(puzzle, symmetry, random.Random(n), pulse) for n in range(rebuilds))
    )
    for proposal in sorted(rebuilt, key=lambda p: len(set(p.puzzle.regions) - set(puzzle.regions))):
        found.setdefault(proposal.puzzle, proposal)
    return list(found.values())


def _verdict(puzzle: Puzzle, pulse: Pulse) -> Verdict:
    return solve(puzzle, budget=TRIAL, pulse=pulse)


def _new_numbers(puzzle: Puzzle, verdict: Verdict, suspects: Sequence[int]) -> Iterator[Proposal]:
    """One number changed or added, where it is missing, clashes or may matter, nearest first."""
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
                changed = renumbered(puzzle, {i: number})
                yield Proposal(changed, _text(puzzle, changed, region.cells), region.cells)


def _single_splits(puzzle: Puzzle, verdict: Verdict, symmetry: Symmetry) -> Iterator[Proposal]:
    """One cell where two solutions differ made a region of its own."""
    if len(verdict.solutions) == 2:
        one, other = verdict.solutions
        for cell in each(one.shaded ^ other.shaded):
            for solution in (one, other):
                changed = _pinned(puzzle, solution, [1 << cell], symmetry)
                if 0 < len(changed.regions) - len(puzzle.regions) <= 1 + (symmetry != "none"):
                    yield Proposal(changed, _text(puzzle, changed, 1 << cell), 1 << cell)


def _rebuilt(
    puzzle: Puzzle, symmetry: Symmetry, rng: random.Random, pulse: Pulse
) -> Proposal | None:
    """Picks a solution, and numbers or splits regions until it is the only one."""
    if (mended := _mended(puzzle, rng, pulse)) is None:
        return None
    base, goal = mended[0], _leaner(*mended, rng, pulse)
    pieces: list[Cells] = []
    changed, rounds = base, 0
    while (verdict := _verdict(changed, pulse)).status is not Status.UNIQUE:
        rivals = [goal.shaded ^ other.shaded for other in verdict.solutions if other != goal]
        settled = sum(cells for cells, n in changed.quotas if n in (0, cells.bit_count()))
        loose = list(each(puzzle.grid.all & ~settled))
        if not loose:
            return None
        pieces.append(_piece(changed, goal, rivals[0] if rivals else 1 << rng.choice(loose), rng))
        rounds += 1
        for cell in rng.sample(loose, min(len(loose), max(rounds - PATIENCE, 0))):
            pieces.append(_piece(changed, goal, 1 << cell, rng))
        changed = _pinned(base, goal, pieces, symmetry)
    if rounds <= PATIENCE:
        # Later pieces often do the work of earlier ones.
        for piece in pieces[:-1]:
            others = [other for other in pieces if other != piece]
            fewer = _pinned(base, goal, others, symmetry)
            if _verdict(fewer, pulse).status is Status.UNIQUE:
                pieces, changed = others, fewer
    cells = sum(r.cells for r, old in zip(base.regions, puzzle.regions, strict=True) if r != old)
    for piece in pieces:
        cells |= piece
    return Proposal(changed, _text(puzzle, changed, cells), cells)


def _mended(puzzle: Puzzle, rng: random.Random, pulse: Pulse) -> tuple[Puzzle, Marks] | None:
    """A solution, and the puzzle with any numbers that stood in its way changed to fit it."""
    dropped: list[int] = []
    regions = puzzle.regions
    while not (verdict := _verdict(puzzle, pulse)).solutions:
        if verdict.status is Status.NONE:
            suspects = list(clash(puzzle, pulse=pulse))
        else:
            suspects = sorted(numbered(puzzle), key=lambda i: puzzle.regions[i].size)[-1:]
        if not suspects:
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
    """A solution with more white where there is a choice. Fewer numbers will pin it down."""
    search, wished = Search(puzzle), BLANK
    cells = list(each(puzzle.grid.all & ~sum(region for region, _ in puzzle.quotas)))
    with suppress(OutOfBudget):
        for cell in rng.sample(cells, min(len(cells), WISHES)):
            more = wished.paint(1 << cell, Colour.WHITE)
            if found := search.complete(more, budget=TRIAL // 10, pulse=pulse):
                wished, solution = more, found
    return solution


def _piece(puzzle: Puzzle, goal: Marks, differing: Cells, rng: random.Random) -> Cells:
    """Cells whose count tells the goal from a solution that differs from it in these cells."""
    grid = puzzle.grid
    cell = rng.choice(list(each(differing)))
    region = puzzle.region_at(cell)
    gained, lost = (region.cells & differing & colour for colour in goal)
    if gained.bit_count() != lost.bit_count() and region.number is None and region.size <= 12:
        return region.cells
    # A piece of one colour settles every cell in it.
    alike = region.cells & (goal.shaded if goal.shaded >> cell & 1 else goal.white)
    piece = 1 << cell
    while piece.bit_count() < PIECE and (beside := grid.rim(piece) & alike):
        piece |= 1 << rng.choice(list(each(beside)))
    return piece


def _pinned(puzzle: Puzzle, solution: Marks, pieces: Sequence[Cells], symmetry: Symmetry) -> Puzzle:
    """The puzzle with these pieces, and their twins, fenced off and numbered to fit a solution."""
    pieces = [*pieces, *(puzzle.grid.twin(piece, symmetry) for piece in pieces)]
    grid, fences = puzzle.grid, Borders.between(puzzle.grid, pieces)
    borders = Borders(puzzle.borders.right | fences.right, puzzle.borders.below | fences.below)
    counted = sum(cells for cells, _ in puzzle.quotas)
    for piece in pieces:
        counted |= piece
    clues: dict[int, Clue] = {first(r.cells): "?" for r in puzzle.regions if r.clue == "?"}
    for room in borders.rooms(grid):
        if room & counted:
            clues[first(room)] = (room & solution.shaded).bit_count()
    changed = Puzzle.from_borders(grid, borders, clues)
    return replace(changed, title=puzzle.title, author=puzzle.author)


def _text(old: Puzzle, new: Puzzle, cells: Cells) -> str:
    """The change in a sentence."""
    before = {region.cells: region for region in old.regions}
    altered = [r for r in new.regions if r.cells in before and r != before[r.cells]]
    split = len(new.regions) - len(old.regions)
    place = old.grid.name(first(cells))
    if len(altered) == 1 and not split:
        was, number = before[altered[0].cells].clue, altered[0].clue
        if was is None:
            return f"Give the region at {place} the number {number}."
        return f"Change the {was} at {place} to {number}."
    kept = {region.cells for region in new.regions}
    cut = sum(cells not in kept for cells, _ in old.quotas)
    shared = f" That shares out the count of {amount(cut, 'numbered region')}." if cut else ""
    if split == 1 and not altered:
        return f"Split off a piece at {place}, numbered {new.region_at(first(cells)).clue}.{shared}"
    added = sum(before[region.cells].number is None for region in altered)
    counts = (
        ("change", len(altered) - added, "number"),
        ("number", added, "region"),
        ("split off", split, "piece"),
    )
    *rest, last = [f"{verb} {amount(n, noun)}" for verb, n, noun in counts if n]
    return (f"{', '.join(rest)} and {last}." if rest else f"{last}.").capitalize() + shared
