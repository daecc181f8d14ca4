"""The public Python surface. Every other module may change from one release to the next."""

from typing import Literal, NamedTuple

from aqre import formats
from aqre.engine import generator, grading, search
from aqre.engine.grid import PuzzleError
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Puzzle

__all__ = ["Answer", "Puzzle", "PuzzleError", "generate", "grade", "read", "solve", "write"]


class Answer(NamedTuple):
    status: str
    """`unique`, `multiple`, `none` or `unknown`."""
    solution: list[str] | None
    """A solution's rows, with `#` shaded and `.` white, if one was found."""


def read(text: str | bytes) -> Puzzle:
    """The first puzzle in a link, level file, pzprv3 file or grid text. Raises PuzzleError."""
    return formats.read(text).puzzle


def write(puzzle: Puzzle, to: Literal["url", "toml", "pzprv3", "grid"] = "url") -> str:
    """A puzzle as text in one of the formats."""
    return formats.write(puzzle, to)


def solve(puzzle: Puzzle) -> Answer:
    """Find a solution, and prove whether it is the only one."""
    status, solutions = search.solve(puzzle)
    return Answer(status.value, solutions[0].rows(puzzle.grid) if solutions else None)


def grade(puzzle: Puzzle) -> str | None:
    """`quota`, `quad`, `bridge`, `probe` or `search`; None unless the puzzle is proved unique."""
    found = grading.grade(puzzle).grade
    return found.value if found else None


def generate(width: int, height: int, *, grade: str = "bridge", seed: int = 0) -> Puzzle:
    """A unique puzzle of exactly this grade. Raises PuzzleError if it cannot be made."""
    if grade not in list(Grade):
        raise PuzzleError(f"unknown grade {grade!r}: choose from {', '.join(Grade)}")
    return generator.generate(generator.Request(width, height, Grade(grade), seed))
