"""New puzzles of exactly one grade of the ladder.

An attempt grows a board (`growing`) and revises it (`revision`). Every part of it is bounded. One
that fails is dropped, and the next draws on from the same dice, so a seed always ends the same
way.
"""

from contextlib import suppress

from aqre.engine.budget import OnProgress
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.graded import revision
from aqre.engine.generator.graded.canvas import Canvas
from aqre.engine.generator.graded.growing import BeamSearch
from aqre.engine.generator.graded.revision import Sketch
from aqre.engine.generator.judging import is_hinted
from aqre.engine.generator.request import Request
from aqre.engine.grid import Grid, PuzzleError
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import OutOfBudget

PATIENCE = 5_000
"""The attempts allowed, times the cells of the board."""
LARGEST_QUOTA_REGION = 12


def generate(request: Request, progress: OnProgress) -> Puzzle:
    attempts = _Attempts(request, progress)
    allowed = PATIENCE * (3 if request.technique else 1) // (request.width * request.height)
    made, most_unshared = 0, 2 + PATIENCE // (4 * request.width * request.height)
    while made < allowed and attempts.unshared < most_unshared:
        made += 1
        with suppress(OutOfBudget):
            if (sketch := attempts.next()) is not None:
                return sketch.puzzle
    raise PuzzleError(
        f"found no {request.width}×{request.height} {request.grade} board with these options "
        f"in {made} attempts: loosen one of them, or try another size or seed"
    )


class _Attempts:
    def __init__(self, request: Request, progress: OnProgress) -> None:
        self.request, self.progress = request, progress
        self.grade = Grade(request.grade or Grade.BRIDGE)
        grid = Grid(request.width, request.height)
        largest = request.largest or grid.all.bit_count()
        if self.grade is Grade.QUOTA:
            largest = min(largest, LARGEST_QUOTA_REGION)
        self.canvas = Canvas(grid, request.symmetry, largest)
        self.dice = Dice(f"{request.width}x{request.height} {self.grade} {request.seed}")
        self.start = self.shown = 0.0
        self.unshared = 0
        """How many finished boards could not take the share of numbers. Many make it hopeless."""

    def pulse(self) -> None:
        self.progress(self.shown)

    def _report(self, share: float) -> None:
        """Each attempt can fill most of what is left of the bar: it may not be the last."""
        self.shown = max(self.shown, min(0.99, self.start + (1 - self.start) * share * 0.8))
        self.pulse()

    def next(self) -> Sketch | None:
        self.start = self.shown
        grade, dice, pulse = self.grade, self.dice, self.pulse
        level = Grade.PROBE if grade is Grade.SEARCH else grade
        sketch = BeamSearch(self.canvas, level, dice, self._report).run()
        if sketch is None:
            return None
        largest = self.canvas.largest
        if grade is Grade.QUOTA:
            sketch = revision.fit(revision.single_colours(sketch), largest, dice, pulse)
            sketch = revision.tidy(sketch, level, pulse)
        else:
            sketch = revision.tidy(sketch, level, pulse)
            if grade is Grade.SEARCH:
                sketch = revision.harden(sketch, dice, pulse) or sketch
            sketch = revision.open_up(revision.thin(sketch, grade, pulse))
        if not sketch.needs(grade, pulse):
            return None
        sketch = revision.fit(sketch, largest, dice, pulse)
        if self.request.numbered is not None:
            sketch = revision.share_numbers(sketch, self.request.numbered, grade, dice, pulse)
            self.unshared += sketch is None
        if sketch and (technique := self.request.technique):
            return sketch if is_hinted(sketch.puzzle, technique, pulse) else None
        return sketch
