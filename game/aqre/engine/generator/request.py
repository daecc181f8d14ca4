"""What can be asked of the generator, and what cannot be made."""

from dataclasses import dataclass
from typing import get_args

from aqre.engine.grid import Symmetry
from aqre.engine.ladder import Grade
from aqre.engine.techniques.table import TECHNIQUES

SIDES = range(4, 21)
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    grade: Grade
    seed: int
    symmetry: Symmetry = "none"
    """Of the regions: a half turn, or a mirror from left to right."""
    largest: int | None = None
    """The most cells in any region, the background included."""
    numbered: float | None = None
    """The share of regions with a number. Without it, the grade can spare no number."""
    technique: str | None = None
    """One that a solve needs although it always takes the easiest step."""


def obstacle(request: Request) -> str | None:
    """Why no board can meet a request, if that is plain without trying."""
    if request.width not in SIDES or request.height not in SIDES:
        return (
            f"cannot make a {request.width}×{request.height} board: "
            f"each side must be from {SIDES[0]} to {SIDES[-1]}"
        )
    if request.grade not in list(Grade):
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
    if request.technique is not None and request.technique not in TECHNIQUES:
        return f"unknown technique {request.technique!r}: choose from {', '.join(TECHNIQUES)}"
    grades, lowest = list(Grade), _lowest_grade(request.technique)
    if grades.index(request.grade) < grades.index(lowest):
        return f"a {request.grade} board never needs {request.technique}: that starts at {lowest}"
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
