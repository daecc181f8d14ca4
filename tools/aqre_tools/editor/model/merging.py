"""A variant puzzle from its answer: from the smallest regions, merged while the logic holds."""

import random

from aqre.engine.budget import OnProgress
from aqre.engine.generator.limits import Limits
from aqre.engine.grid import Cells, PuzzleError, each, first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.engine.rating import Ceiling, deduce
from aqre.engine.rules import Variant
from aqre.language import say

_LARGEST = 12


def merged(
    old: Puzzle, shaded: Cells, ceiling: Ceiling, seed: int, limits: Limits, progress: OnProgress
) -> Puzzle:
    """It has the shape and the rules of `old`. Raises `PuzzleError`."""
    grid, rng = old.grid, random.Random(seed)
    answer, share = Marks(shaded, grid.all ^ shaded), 0.0

    def built(rooms: list[Cells], bare: Cells = 0) -> Puzzle | None:
        """With a number in each room that is not `bare`, if a person can then reach the answer."""
        clues = {first(room): (room & shaded).bit_count() for room in rooms if not room & bare}
        puzzle = Puzzle.from_borders(grid, Borders.between(grid, rooms), clues)
        puzzle = puzzle.with_variants(old.variants)
        is_right = puzzle.constraints.is_solved(answer)
        reached = is_right and deduce(puzzle, ceiling, pulse=lambda: progress(share)).marks
        return puzzle if reached == answer else None

    rooms = [1 << cell for cell in each(grid.all)]
    if Variant.BORDERS in old.variants:
        rooms = [*grid.groups(answer.shaded), *grid.groups(answer.white)]
    if not (puzzle := built(rooms)):
        raise PuzzleError(say("no regions give this answer under these rules: change the shading"))
    cells, bare = rng.sample(list(each(grid.all)), grid.all.bit_count()), 0
    for done, cell in enumerate(cells):
        share, room = 0.8 * done / len(cells), puzzle.region_at(cell).cells
        beside = [other for other in rooms if other & grid.rim(room)]
        for other in sorted(rng.sample(beside, len(beside)), key=int.bit_count)[:3]:
            fewer = [*(r for r in rooms if r not in (room, other)), room | other]
            if fewer[-1].bit_count() <= _LARGEST and (found := built(fewer)):
                rooms, puzzle = fewer, found
                break
    rng.shuffle(rooms)
    for room in sorted(
        rooms, key=lambda room: limits.allow(grid, room, (room & shaded).bit_count())
    ):
        if found := built(rooms, bare | room):
            puzzle, bare = found, bare | room
    sums = list(puzzle.quotas)
    if not (all(limits.allow(grid, *one) for one in sums) and limits.hold(grid, sums)):
        advice = limits.advice(say("try again"))
        raise PuzzleError(say("found no puzzle with this answer: {advice}", advice=advice))
    return puzzle
