"""The public Python surface. Every other module may change from one release to the next."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from aqre import formats
from aqre.engine import generator, grading, search
from aqre.engine.generator.request import unknown_difficulty
from aqre.engine.grid import PuzzleError, Symmetry
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty

__all__ = [
    "Answer",
    "Puzzle",
    "PuzzleError",
    "design",
    "generate",
    "grade",
    "number",
    "read",
    "solve",
    "write",
]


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


def generate(
    width: int,
    height: int,
    *,
    grade: str | None = None,
    seed: int = 0,
    difficulty: str | None = None,
    theme: str | None = None,
    technique: str | None = None,
    symmetry: Symmetry = "none",
    largest: int | None = None,
    numbered: float | None = None,
) -> Puzzle:
    """A unique puzzle that meets every option given. Raises PuzzleError if it cannot be made.

    With no grade, difficulty, theme or technique, its grade is `bridge`.
    """
    if grade is not None and grade not in list(Grade):
        raise PuzzleError(f"unknown grade {grade!r}: choose from {', '.join(Grade)}")
    level = None if grade is None else Grade(grade)
    options = symmetry, largest, numbered, technique, _difficulty(difficulty), theme
    return generator.generate(generator.Request(width, height, level, seed, *options))


def number(puzzle: Puzzle, *, difficulty: str | None = None, seed: int = 0) -> Puzzle:
    """The puzzle with numbers added until it has one solution. Raises PuzzleError if none do."""
    return generator.number(puzzle, _difficulty(difficulty), seed)


def design(answer: str | Sequence[str], *, difficulty: str | None = None, seed: int = 0) -> Puzzle:
    """A puzzle whose one solution has these rows. Raises PuzzleError if they break a rule."""
    return generator.design(*generator.read_answer(answer), _difficulty(difficulty), seed)


def _difficulty(name: str | None) -> Difficulty | None:
    if reason := unknown_difficulty(name):
        raise PuzzleError(reason)
    return None if name is None else Difficulty(name)
