"""What the editor says about a draft. Each answer is a plain function that a worker can run."""

from typing import NamedTuple

from aqre.engine import search
from aqre.engine.budget import Pulse, no_pulse
from aqre.engine.deduction import Deduction
from aqre.engine.grading import grade
from aqre.engine.ladder import Grade
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import TECHNIQUES, rank
from aqre.engine.walkthrough import steps
from aqre_tools.editor.model.numbers import clash, spare, thin
from aqre_tools.editor.model.proposing import Proposal, proposals

__all__ = ["Proposal", "Review", "clash", "forced", "proposals", "review", "thin", "verdict"]

BUDGET = search.DEFAULT // 2
"""A setter would sooner hear "unknown" than wait."""


class Review(NamedTuple):
    grade: Grade | None
    techniques: tuple[str, ...]
    """Those that the walkthrough uses, easiest first."""
    hardest: Deduction | None
    spare: tuple[int, ...]
    """The regions whose number could go, each if the others stay."""


def verdict(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> search.Verdict:
    """No solution, one, several or unknown, with up to two solutions."""
    return search.solve(puzzle, budget=BUDGET, pulse=pulse)


def forced(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> Marks:
    """The marks that all solutions share. Raises OutOfBudget rather than give only some."""
    return search.Search(puzzle).forced(budget=BUDGET, pulse=pulse)


def review(puzzle: Puzzle, *, pulse: Pulse = no_pulse) -> Review:
    """For a unique puzzle: how hard it is, and what it could do without."""
    deductions = list(steps(puzzle, pulse=pulse))
    used = {deduction.technique for deduction in deductions}
    return Review(
        grade(puzzle, pulse=pulse).grade,
        tuple(technique for technique in TECHNIQUES if technique in used),
        max(deductions, key=rank, default=None),
        spare(puzzle, pulse=pulse),
    )
