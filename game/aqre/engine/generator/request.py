"""What can be asked of the generator, and what cannot be made."""

from dataclasses import dataclass, replace
from typing import get_args

from aqre.engine.generator.themes import THEMES
from aqre.engine.grid import Symmetry
from aqre.engine.ladder import Grade
from aqre.engine.rating import Difficulty, allowed
from aqre.engine.techniques.table import TECHNIQUES

SIDES = range(4, 21)
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    grade: Grade | None = None
    """A level of the ladder. Asked for with no difficulty or theme, it may need a search step."""
    seed: int = 0
    symmetry: Symmetry = "none"
    """Of the regions: a half turn, or a mirror from left to right."""
    largest: int | None = None
    """The most cells in any region, the background included."""
    numbered: float | None = None
    """The share of regions with a number. Without it, the grade can spare no number."""
    technique: str | None = None
    """One that a solve needs although it always takes the easiest step.

    With a theme alone, it is the hardest that the solve needs, if that can be had.
    """
    difficulty: Difficulty | None = None
    theme: str | None = None
    """An id from `THEMES`. Without one, the seed chooses."""

    @property
    def is_by_grade(self) -> bool:
        """Whether a board is grown for a grade, as opposed to a layout drawn and numbered."""
        return self.difficulty is None and self.theme is None

    def with_grade(self) -> "Request":
        """The same request, with the default grade filled in if it goes by grade."""
        if self.is_by_grade and self.grade is None:
            return replace(self, grade=default_grade(self.technique))
        return self


def obstacle(request: Request) -> str | None:
    """Why no board can meet a request, if that is plain without trying."""
    request = request.with_grade()
    if request.width not in SIDES or request.height not in SIDES:
        return (
            f"cannot make a {request.width}×{request.height} board: "
            f"each side must be from {SIDES[0]} to {SIDES[-1]}"
        )
    if request.grade is not None and request.grade not in list(Grade):
        return f"unknown grade {request.grade!r}: choose from {', '.join(Grade)}"
    if request.symmetry not in SYMMETRIES:
        return f"unknown symmetry {request.symmetry!r}: choose from {', '.join(SYMMETRIES)}"
    if request.largest is not None and request.largest < 1:
        return "the largest region must have at least 1 cell"
    if request.numbered is not None:
        if not 0 < request.numbered <= 1:
            return "the share of numbered regions must be above 0 and at most 1"
        if not round(request.numbered * request.width * request.height):
            return "so small a share of numbered regions leaves no number at all"
        if request.grade == Grade.QUOTA and request.numbered < 1:
            return "a quota board needs a number in every region"
        if request.grade != Grade.QUOTA and request.numbered == 1 == request.largest:
            return "one-cell regions that all have a number make a quota board"
    return unknown_difficulty(request.difficulty) or _of_technique(request) or _of_theme(request)


def unknown_difficulty(difficulty: str | None) -> str | None:
    if difficulty is None or difficulty in list(Difficulty):
        return None
    return f"unknown difficulty {difficulty!r}: choose from {', '.join(Difficulty)}"


def _of_technique(request: Request) -> str | None:
    if (technique := request.technique) is None:
        return None
    if technique not in TECHNIQUES:
        return f"unknown technique {technique!r}: choose from {', '.join(TECHNIQUES)}"
    grades, lowest = list(Grade), _lowest_grade(technique)
    if request.grade and grades.index(request.grade) < grades.index(lowest):
        return f"a {request.grade} board never needs {technique}: that starts at {lowest}"
    if request.difficulty and technique not in allowed(Difficulty(request.difficulty)):
        start = next(difficulty for difficulty in Difficulty if technique in allowed(difficulty))
        return f"no {request.difficulty} puzzle needs {technique}: that starts at {start}"
    return None


def _of_theme(request: Request) -> str | None:
    if request.theme is not None and request.theme not in THEMES:
        return f"unknown theme {request.theme!r}: choose from {', '.join(THEMES)}"
    if request.theme == "pinwheel" and request.width != request.height:
        return "a pinwheel is the same after a quarter turn, so its board must be square"
    return None


def default_grade(technique: str | None) -> Grade:
    """The grade to make when none is named."""
    if technique not in TECHNIQUES:
        return Grade.BRIDGE
    beyond_probe = TECHNIQUES.index(technique) > TECHNIQUES.index(Grade.PROBE)
    return Grade.SEARCH if beyond_probe else _lowest_grade(technique)


def _lowest_grade(technique: str | None) -> Grade:
    """Each basic level has a technique of its name, which is the hardest that its boards need."""
    rank = TECHNIQUES.index(technique) if technique else 0
    basic = (Grade.QUOTA, Grade.QUAD, Grade.BRIDGE)
    return next((level for level in basic if rank <= TECHNIQUES.index(level)), Grade.PROBE)
