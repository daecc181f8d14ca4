"""A setter's draft is finished here: its regions are numbered, or its answer is given regions."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from math import inf

from aqre.engine.budget import OnProgress, OutOfBudget, no_progress, reporting_budget
from aqre.engine.deduction import LONG
from aqre.engine.families import Family
from aqre.engine.generator.answers import flaws
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.judge import Aim, solutions
from aqre.engine.generator.limits import NO_LIMITS, Limits, is_giveaway
from aqre.engine.generator.numbering import Numbered, Task
from aqre.engine.generator.pipeline import PREFERRED_STEPS, Setter, Tuning
from aqre.engine.generator.request import difficulty_named
from aqre.engine.generator.shapes import everywhere
from aqre.engine.generator.themes import KITS, SMALL_BLOCKS, Layout, Sketch
from aqre.engine.generator.thinning import drops, merged, thinnest
from aqre.engine.grid import Cells, Grid, PuzzleError, refusal
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import Ceiling, Difficulty, deduce
from aqre.engine.rules import Constraints, Variant
from aqre.engine.terms import term
from aqre.language import say

STEPS = 2_200_000
AIMED_STEPS = 700_000
"""A difficulty is sought for so long, once the draft is known to have some numbering."""
DESIGN_STEPS = 2_000_000
"""This is the budget for an answer of up to 200 cells. A larger one gets more."""
PATIENCE = 60
_LARGEST_ROOM = 12


class _Exhausted(Exception):
    """Every set of numbers has been tried."""


def number(
    puzzle: Puzzle,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    locked: Cells = 0,
    limits: Limits = NO_LIMITS,
    progress: OnProgress = no_progress,
) -> Puzzle:
    """Return the puzzle with numbers added until it has one solution, reached with no search step.

    Every border and clue stays, and no region with a `locked` cell gains a number. Within the
    limits, it first tries to keep the opening and to add no giveaway. Raises `PuzzleError` if no
    such numbers are found.
    """
    blank = [r.cells for r in puzzle.regions if r.clue is None and not r.cells & locked]
    difficulty = difficulty_named(difficulty)
    is_gentle = difficulty is Difficulty.GENTLE
    aim = Aim(difficulty, load=LONG, opens_plainly=is_gentle)
    budget, dice = reporting_budget(STEPS, progress), Dice(f"{puzzle.fingerprint} {seed}")
    # A search that is too hard proves nothing, so the work goes ahead.
    with suppress(OutOfBudget):
        if not solutions(puzzle.constraints, 1, budget):
            if puzzle.quotas:
                raise refusal("the numbers that are given allow no solution, so no others can help")
            raise refusal("the board has no solution as it is drawn, so no numbers can help")
    has_opening = bool(deduce(puzzle, Family.BARRIERS).marks.known)
    if limits.keep_opening and not has_opening:
        raise refusal("the draft has no opening to keep: let the opening change, or build one")
    if reason := limits.obstacle(None if has_opening else difficulty):
        raise PuzzleError(reason)
    strict = limits._replace(no_giveaways=True, keep_opening=has_opening)
    for kept in dict.fromkeys((limits if is_gentle else strict, limits)):
        setter = Setter(puzzle.grid, aim, dice, budget)
        most = STEPS if kept == limits else PREFERRED_STEPS * (2 if has_opening else 1)
        try:
            if found := _seek(setter, _task(puzzle, blank, kept), most):
                progress(1.0)
                return found
            is_exhausted = False
        except _Exhausted:
            is_exhausted = True
    more = []
    if locked:
        more.append(say("unlock a region"))
    if puzzle.quotas:
        more.append(say("take out a number"))
    if difficulty and setter.has_finished:
        advice = limits.advice(*more, say("aim at another difficulty"))
        raise refusal(
            "found no numbers that make this puzzle {difficulty}: {advice}",
            difficulty=term(difficulty),
            advice=advice,
        )
    advice = limits.advice(*more, say("cut a large region in two"))
    if not blank:
        raise refusal("no region is left to number: {advice}", advice=advice)
    if is_exhausted and not setter.has_finished:
        raise refusal("there is no such numbering with one solution: {advice}", advice=advice)
    raise refusal(
        "found no numbers that give this puzzle one solution with no search step: {advice}",
        advice=advice,
    )


def _seek(setter: Setter, task: Task, most: int) -> Puzzle | None:
    """Seek numbers until the budget has spent `most` steps. Raises `_Exhausted`.

    Two methods take turns, each for as many steps as the other. Numbering as the solve goes is
    quick on a large board. Trying every set of numbers is quick on a small one, and can prove that
    none does.
    """
    budget, cells, turn = setter.budget, setter.grid.cell_count, 10_000
    every = _numberings(setter, task)
    with suppress(OutOfBudget):
        while budget.spent < most:
            end = budget.spent + turn
            for numbered in every:
                if numbered and (found := Tuning(setter, task, numbered).puzzle()):
                    return found
                if budget.spent > end:
                    break
            # Each try that fails allows a few more giveaways, where any are allowed.
            giveaways = 2 + (budget.spent // PREFERRED_STEPS) ** 2 * cells / 50
            giveaways = inf if setter.aim.opens_plainly else giveaways
            start = budget.spent
            budget.spend(cells)
            if found := setter.attempt(task._replace(giveaways=giveaways), PATIENCE):
                return found
            turn = budget.spent - start
            if setter.aim.difficulty and setter.has_finished:
                most = min(most, AIMED_STEPS)
    return None


def _numberings(setter: Setter, task: Task) -> Iterator[Numbered | None]:
    """Yield each unique puzzle that has every allowed number, and None between searches.

    A number that is read off the answer never spoils a unique puzzle. So if there is none of
    these, there is none with fewer numbers either. A search that is too hard ends this quietly,
    with nothing proved. Otherwise it ends with `_Exhausted`.
    """
    blank, budget = task.layout.shapes, setter.budget

    def extend(counted: Constraints, rest: list[Cells]) -> Iterator[Numbered | None]:
        yield None
        if not counted.propagate(0, 0) or not (found := solutions(counted, 2, budget)):
            return
        if len(found) == 1:
            sums = [(s, (s & found[0]).bit_count()) for s in blank if task.suits(s, found[0])]
            if len(solutions(task.given.with_regions(*sums), 2, budget)) == 1:
                yield Numbered([] if counted == task.given else sums, found[0])
        elif rest:
            shape, *rest = rest
            numbers = setter.dice.shuffled(range(shape.bit_count() + 1))
            numbers.sort(key=lambda n: (not task.allows(shape, n), is_giveaway(shape, n)))
            for number in numbers:
                yield from extend(counted.with_regions((shape, number)), rest)

    with suppress(OutOfBudget):
        yield from extend(task.given, sorted(blank, key=int.bit_count, reverse=True))
        raise _Exhausted


def _task(puzzle: Puzzle, blank: list[Cells], limits: Limits) -> Task:
    def build(sketch: Sketch) -> Puzzle | None:
        added = {cells: number for cells in blank if (number := sketch[cells]) is not None}
        regions = tuple(Region(cells, added.get(cells, clue)) for cells, clue in puzzle.regions)
        holds = limits.hold(puzzle.grid, added.items())
        return replace(puzzle, regions=regions) if holds else None

    return Task(Layout(blank), puzzle.constraints, build, cache(partial(limits.allow, puzzle.grid)))


def design(
    grid: Grid,
    answer: Cells,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    limits: Limits = NO_LIMITS,
    progress: OnProgress = no_progress,
) -> Puzzle:
    """Return a puzzle whose one solution shades just these cells, and needs no search step.

    Raises `PuzzleError` if the answer breaks a rule, or if no such puzzle is found.
    """
    difficulty = difficulty_named(difficulty)
    if reason := flaws(grid, answer) or limits.obstacle(difficulty):
        raise PuzzleError(reason)
    dice = Dice(f"{grid.width}x{grid.height} {answer:x} {seed}")
    budget = reporting_budget(DESIGN_STEPS * max(200, grid.cell_count) // 200, progress)
    is_plain = difficulty in (Difficulty.GENTLE, Difficulty.EASY)
    setter = Setter(grid, Aim(difficulty, opens_plainly=is_plain), dice, budget)
    build, allows = partial(Puzzle.on_ground, grid), partial(limits.allow, grid)
    with suppress(OutOfBudget):
        while True:
            budget.spend(10 * grid.cell_count)
            kit = ("#", *SMALL_BLOCKS, *dice.pick(KITS), *dice.pick(KITS))
            shapes = [s for s in everywhere(grid, kit) if allows(s, (s & answer).bit_count())]
            # Each try that fails allows a few more giveaways.
            giveaways = inf if is_plain else (2 * budget.spent // PREFERRED_STEPS) ** 2 * 4
            layout = Layout(shapes, is_open=True, may_merge=True)
            task = Task(layout, Constraints(grid), build, allows, answer, giveaways)
            if puzzle := setter.attempt(task, PATIENCE):
                progress(1.0)
                return puzzle
    advice = limits.advice(say("try another difficulty or seed"))
    if difficulty:
        raise refusal(
            "found no {difficulty} puzzle with this answer: {advice}",
            difficulty=term(difficulty),
            advice=advice,
        )
    raise refusal("found no puzzle with this answer: {advice}", advice=advice)


def design_variant(
    old: Puzzle, shaded: Cells, ceiling: Ceiling, seed: int, limits: Limits, progress: OnProgress
) -> Puzzle:
    """Return a puzzle with the shape and the extra rules of `old`, and with this answer.

    Under such rules the regions are clues too, so the smallest possible are thinned by merging.
    Raises `PuzzleError`.
    """
    grid, dice = old.grid, Dice(seed)
    answer, budget = Marks(shaded, grid.all ^ shaded), reporting_budget(DESIGN_STEPS, progress)

    def build(sketch: Sketch) -> Puzzle:
        return Puzzle.on_ground(grid, sketch).with_variants(old.variants)

    def holds(sketch: Sketch) -> bool:
        puzzle = build(sketch)
        budget.spent += grid.cell_count
        if not puzzle.constraints.is_solved(answer):
            return False
        return deduce(puzzle, ceiling, pulse=budget.pulse).marks == answer

    def joined(cell: Cells, place: int, sketch: Sketch) -> Sketch:
        """Merge a cell's region with its smallest neighbour, or with a later one."""
        room = next(room for room in sketch if room & cell)
        beside = sorted((other for other in sketch if other & grid.rim(room)), key=int.bit_count)
        if place >= len(beside) or (room | beside[place]).bit_count() > _LARGEST_ROOM:
            return sketch
        return merged([room | beside[place]], shaded, 0, sketch)

    if Variant.BORDERS in old.variants:
        rooms = dice.shuffled([*grid.groups(shaded), *grid.groups(answer.white)])
    else:
        rooms = dice.cells(grid.all)
    sketch: Sketch = {room: (room & shaded).bit_count() for room in rooms}
    if not holds(sketch):
        raise refusal("no regions give this answer under these rules: change the shading")
    joins = [partial(joined, cell, place) for place in range(2) for cell in dice.cells(grid.all)]
    sketch = thinnest(sketch, joins, holds)
    task = Task(Layout(()), Constraints(grid), build, partial(limits.allow, grid))
    puzzle = build(thinnest(sketch, drops(task, sketch, dice), holds))
    if not limits.hold(grid, puzzle.quotas):
        advice = limits.advice(say("try again"))
        raise refusal("found no puzzle with this answer: {advice}", advice=advice)
    return puzzle
