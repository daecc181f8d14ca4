"""The editor's answers about a draft are plain functions that a worker can run."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from aqre.engine import generator, search
from aqre.engine.budget import OnProgress, Pulse, no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.families import Family
from aqre.engine.generator.drafts import design_variant
from aqre.engine.generator.limits import NO_LIMITS, Limits
from aqre.engine.grading import grade
from aqre.engine.grid import Cells
from aqre.engine.ladder import Grade
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Ceiling, Difficulty, deduce, level, rate
from aqre.engine.tutor import Choice
from aqre.engine.walkthrough import steps
from aqre.language import say
from aqre_tools.editor.model.numbers import TRIAL, clash, renumbered, spare, thin
from aqre_tools.editor.model.proposals import Proposal, proposal, proposals

__all__ = ["Appraisal", "Proposal", "clash", "forced", "proposals", "review", "thin", "verdict"]

BUDGET = search.DEFAULT // 2
"""A setter would sooner hear "unknown" than wait."""
FEW = 50
"""Solutions are counted up to this many."""


class Appraisal(NamedTuple):
    grade: Grade | None
    difficulty: Difficulty | None
    families: tuple[Family, ...]
    """The walkthrough uses these families, easiest first."""
    hardest: tuple[int, Marks, Deduction] | None
    """This is the hardest step's number in the walkthrough, the board before it, and the step."""
    spare: tuple[int, ...]
    """These regions' numbers could go, each if the others stay."""


class Option(NamedTuple):
    """An option is a number that a region could have."""

    number: int
    status: search.Status
    reach: int
    """A person could then deduce so many cells, with no what-if."""


class Logic(NamedTuple):
    """This is what a person can deduce, without the reasons, which cannot pass to a process."""

    marks: Marks
    steps: tuple[Cells, ...]
    """These are the cells of each step, in solving order."""


def logic(puzzle: Puzzle, ceiling: Ceiling, *, pulse: Pulse = no_pulse) -> Logic:
    marks, steps, _ = deduce(puzzle, ceiling, pulse=pulse)
    return Logic(marks, tuple(step.marks.known for step in steps))


def ceiling(aim: Difficulty | None, *, quick: bool) -> Ceiling:
    """Return the most that a person may need. A `quick` ceiling leaves out the slow what-ifs."""
    if aim is Difficulty.GENTLE or (aim and not quick):
        return aim
    return Family.BARRIERS if quick else Family.CASES


def options(
    puzzle: Puzzle, region: int, aim: Difficulty | None, *, pulse: Pulse = no_pulse
) -> Iterator[Option]:
    """Yield each number that is not proved impossible for a region."""
    for number in range(puzzle.regions[region].size + 1):
        changed = renumbered(puzzle, {region: number})
        progress = deduce(changed, ceiling(aim, quick=True), pulse=pulse)
        if not progress.is_broken:
            status = search.solve(changed, progress.marks, budget=TRIAL, pulse=pulse).status
            if status is not search.Status.NONE:
                yield Option(number, status, progress.marks.known.bit_count())


def count(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> search.Count:
    return search.count(puzzle, FEW, budget=TRIAL, pulse=pulse)


def numbered(
    puzzle: Puzzle,
    aim: Difficulty | None,
    seed: int,
    locked: Cells,
    *,
    limits: Limits = NO_LIMITS,
    progress: OnProgress,
) -> list[Proposal]:
    new = generator.number(puzzle, aim, seed, locked=locked, limits=limits, progress=progress)
    return [proposal(puzzle, new, lambda: progress(1.0))]


def designed(
    old: Puzzle,
    answer: Cells,
    aim: Difficulty | None,
    seed: int,
    *,
    limits: Limits = NO_LIMITS,
    progress: OnProgress,
) -> list[Proposal]:
    limits = limits._replace(keep_opening=False)
    if old.variants:
        new = design_variant(old, answer, ceiling(aim, quick=True), seed, limits, progress)
    else:
        new = generator.design(old.grid, answer, aim, seed, limits=limits, progress=progress)
    new, rating = replace(new, title=old.title, author=old.author), rate(new)
    words = say("New regions and numbers, in place of all that you have, lead to your picture.")
    return [Proposal(new, words, 0, rating.difficulty if rating else None)]


def verdict(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> search.Uniqueness:
    """Find whether there is no solution, one or several, and return up to two."""
    return search.solve(puzzle, budget=BUDGET, pulse=pulse)


def forced(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> Marks:
    """Return the marks that all solutions share, or raise `OutOfBudget` rather than give some."""
    return search.Search(puzzle).forced(budget=BUDGET, pulse=pulse)


def review(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> Appraisal:
    """Find how hard a unique puzzle is, and what it could do without."""
    taken = list(steps(puzzle, pulse=pulse))
    boards = itertools.accumulate((step.marks for step in taken), Marks.plus, initial=Marks())
    marking = [one for one in zip(itertools.count(1), boards, taken) if one[2].marks.known]
    rating = rate(puzzle, pulse=pulse)
    return Appraisal(
        grade(puzzle, pulse=pulse).grade,
        rating.difficulty if rating else None,
        tuple(rating.families) if rating else (),
        max(marking, key=lambda one: level(Choice.of(one[2])), default=None),
        spare(puzzle, pulse=pulse),
    )
