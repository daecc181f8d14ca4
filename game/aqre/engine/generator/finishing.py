"""Finishing a setter's draft with numbers alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from aqre.engine.budget import Budget, OutOfBudget
from aqre.engine.generator.aiming import Aim, Setter
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.layouts import Layout
from aqre.engine.generator.meter import Report, metered, no_report
from aqre.engine.generator.numbering import Choices, Numbered
from aqre.engine.generator.request import unknown_difficulty
from aqre.engine.grid import Cells, PuzzleError
from aqre.engine.puzzle import Puzzle, Region
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Sum
from aqre.engine.search import DEFAULT, Search

STEPS = 3_000_000
PATIENCE = 150
FEW = 12
"""A draft with no more solutions than this has each of them tried as the answer."""


def number(
    puzzle: Puzzle,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    locked: Cells = 0,
    progress: Report = no_report,
) -> Puzzle:
    """The puzzle with numbers added until it has one solution, reached with no search step.

    Every border and clue stays, and no region with a `locked` cell gains a number. Raises
    `PuzzleError` if no such numbers are found.
    """
    if reason := unknown_difficulty(difficulty):
        raise PuzzleError(reason)
    blank = [r.cells for r in puzzle.regions if r.clue is None and not r.cells & locked]
    layout, given, budget = Layout(blank), puzzle.quotas, metered(STEPS, progress)
    aim = Aim(Difficulty(difficulty) if difficulty else None)
    setter = Setter(puzzle.grid, aim, Dice(f"{puzzle.fingerprint} {seed}"), budget)

    def build(quotas: Sequence[Sum]) -> Puzzle:
        added = dict(quotas)
        regions = (Region(cells, added.get(cells, clue)) for cells, clue in puzzle.regions)
        return replace(puzzle, regions=tuple(regions))

    answers = _few_answers(puzzle, budget)
    if answers == []:
        raise PuzzleError("the numbers that are given allow no solution, so no others can help")
    if answers is None and not blank:
        raise PuzzleError("no region is left to number, and the puzzle is not proved unique")
    found = None
    with suppress(OutOfBudget):
        for answer in answers or ():
            every = [(cells, (cells & answer).bit_count()) for cells in blank]
            needed = [] if answers == [answer] else every
            if found := setter.tune(layout, given, Numbered(needed, answer), build):
                break
        while not found and not (answers and len(answers) * 2 ** len(blank) <= FEW):
            budget.spend(puzzle.grid.all.bit_count())
            found = setter.attempt(layout, Choices(given), build, PATIENCE)
    if not found:
        wanted = f"make this puzzle {difficulty}" if difficulty else "give this puzzle one solution"
        raise PuzzleError(
            f"found no numbers that {wanted} with no search step: "
            "cut a large region in two, take out a number, or try another seed"
        )
    progress(1.0)
    return found


def _few_answers(puzzle: Puzzle, budget: Budget) -> list[Cells] | None:
    """The shading of every solution, if there are few and the search soon finds them."""
    try:
        solutions = Search(puzzle).solutions(Budget(DEFAULT // 10, budget.pulse))
        answers = sorted(found.shaded for found in islice(solutions, FEW + 1))
    except OutOfBudget:
        return None
    return answers if len(answers) <= FEW else None
