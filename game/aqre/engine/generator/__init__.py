"""New puzzles, each with exactly one solution. docs/generating.md tells how they are made.

All randomness comes from the seed and all limits are counted in steps, so a seed always ends the
same way.
"""

from aqre.engine.budget import OnProgress, no_progress
from aqre.engine.generator import graded
from aqre.engine.generator.finishing import number
from aqre.engine.generator.judging import default_grade
from aqre.engine.generator.limits import Limits
from aqre.engine.generator.outlines import OUTLINES
from aqre.engine.generator.request import SIDES, SYMMETRIES, Request, obstacle
from aqre.engine.generator.setting import design, read_answer, themed
from aqre.engine.generator.themes import THEMES
from aqre.engine.grid import PuzzleError
from aqre.engine.puzzle import Puzzle

__all__ = [
    "OUTLINES",
    "SIDES",
    "SYMMETRIES",
    "THEMES",
    "Limits",
    "Request",
    "default_grade",
    "design",
    "generate",
    "number",
    "obstacle",
    "read_answer",
]


def generate(request: Request, *, progress: OnProgress = no_progress) -> Puzzle:
    """The puzzle for a request, or `PuzzleError` if it cannot be met.

    `progress` is called many times a second with a share that never falls. It may raise.
    """
    if reason := obstacle(request):
        raise PuzzleError(reason)
    make = graded.generate if request.is_by_grade else themed
    try:
        puzzle = make(request.with_grade(), progress)
    except PuzzleError:
        if not (request.is_by_grade and request.technique) or request.grade:
            raise
        # A rare technique that never turned up by chance can still be built in.
        puzzle = themed(request, lambda _: progress(0.99))
    progress(1.0)
    return puzzle
