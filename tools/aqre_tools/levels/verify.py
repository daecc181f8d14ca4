"""Proving the shipped levels again, from their files."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from aqre import formats
from aqre.engine.grading import Grading, grade
from aqre.engine.grid import PuzzleError
from aqre.engine.hints import HintStatus, hint
from aqre.engine.ladder import LADDER
from aqre.engine.marks import BLANK
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import solve
from aqre_tools import reference

CAMPAIGN_LENGTH = 20
CAMPAIGN_SIDES = range(4, 8)
BANK_SIDES = (6, 8, 10)
BANK_DEPTH = 5
"""Boards of each size and grade."""
MAX_GUESSES = 300_000
_NAMES = [f"{number + 1:02}" for number in range(CAMPAIGN_LENGTH)]
_LATER = _NAMES[CAMPAIGN_LENGTH // 2 :]


class Finding(NamedTuple):
    """What was proved of one level, or of a whole shelf."""

    name: str
    faults: list[str]
    puzzle: Puzzle | None = None
    grading: Grading | None = None


def findings(folder: Path) -> Iterator[Finding]:
    yield from _campaign(folder / "campaign")
    yield from _bank(folder / "bank")


def _campaign(folder: Path) -> Iterator[Finding]:
    before, paths = None, sorted(folder.glob("*.toml"))
    for path in paths:
        found = _level(path)
        _, faults, puzzle, grading = found
        if puzzle and grading:
            grid = puzzle.grid
            if grid.width not in CAMPAIGN_SIDES or grid.height not in CAMPAIGN_SIDES:
                faults.append(f"{grid.width}×{grid.height} is no campaign size")
            if before:
                faults += progression_faults(*before, puzzle, grading)
            if path.stem in _LATER and grading.depth < 1:
                faults.append("a later level must have depth 1 or more")
            if grading.grade and needs_search_hint(puzzle):
                faults.append("it needs a search hint")
            before = puzzle, grading
        yield found
    whole = [path.stem for path in paths] == _NAMES
    yield Finding("campaign", [] if whole else [f"its levels are not 01 to {CAMPAIGN_LENGTH}"])


def _bank(folder: Path) -> Iterator[Finding]:
    stock: Counter[tuple[int, int, str | None]] = Counter()
    names: dict[str, str] = {}
    for path in sorted(folder.glob("*.toml")):
        found = _level(path)
        name, faults, puzzle, grading = found
        if puzzle and grading:
            width, height = puzzle.grid.width, puzzle.grid.height
            stock[width, height, grading.grade] += 1
            if grading.grade and not path.stem.startswith(
                f"{width:02}x{height:02}-{grading.grade}"
            ):
                faults.append(f"its name does not say {width}×{height} and {grading.grade}")
            if names.setdefault(puzzle.fingerprint, name) != name:
                faults.append(f"it repeats {names[puzzle.fingerprint]}")
        yield found
    short = [
        f"it has {stock[side, side, level]} of {BANK_DEPTH} {level} boards at {side}×{side}"
        for side, level in product(BANK_SIDES, LADDER)
        if stock[side, side, level] < BANK_DEPTH
    ]
    yield Finding("bank", short)


def _level(path: Path) -> Finding:
    name = f"{path.parent.name}/{path.stem}"
    document = formats.read_file(path)[0]
    if isinstance(document, PuzzleError):
        return Finding(name, [f"it cannot be read: {document}"])
    puzzle = document.puzzle
    grading, faults = grade(puzzle), []
    try:
        answers = reference_solutions(puzzle, 2)
    except reference.TooHard as error:
        faults.append(f"the reference solver has {error}")
    else:
        if len(answers) != 1:
            faults.append("it has several solutions" if answers else "it has no solution")
        elif answers != [marks.rows(puzzle.grid) for marks in solve(puzzle).solutions]:
            faults.append("the engine and the reference solver disagree")
    if grading.grade != document.grade:
        faults.append(f"its grade is {grading.grade or 'none'}, not {document.grade or 'missing'}")
    return Finding(name, faults, puzzle, grading)


def reference_solutions(
    puzzle: Puzzle, limit: int | None, most_guesses: int = MAX_GUESSES
) -> list[list[str]]:
    """The solutions that the reference solver finds. Raises `reference.TooHard`."""
    grid = puzzle.grid
    labels = [
        [puzzle.region_index[grid.cell(row, column)] for column in range(grid.width)]
        for row in range(grid.height)
    ]
    numbers = {i: r.number for i, r in enumerate(puzzle.regions) if r.number is not None}
    return reference.solutions(labels, numbers, limit, most_guesses)


def progression_faults(first: Puzzle, before: Grading, second: Puzzle, after: Grading) -> list[str]:
    """How the step from one campaign level to the next breaks the progression rule."""
    steady = {
        "size": (first.grid.all.bit_count(), second.grid.all.bit_count()),
        "depth": (before.depth, after.depth),
        "unresolved": (before.unresolved, after.unresolved),
    }
    faults = [f"{name} falls from {a} to {b}" for name, (a, b) in steady.items() if b < a]
    if after.work <= before.work:
        faults.append(f"work does not rise: {before.work}, then {after.work}")
    if after.rounds <= before.rounds and not any(a < b for a, b in steady.values()):
        faults.append("none of size, depth, unresolved and rounds rises")
    return faults


def needs_search_hint(puzzle: Puzzle) -> bool:
    """Whether a player who asks for every mark of a unique puzzle gets one without a reason."""
    marks, near = BLANK, None
    while (given := hint(puzzle, marks, near)).status is HintStatus.DEDUCTION and given.mark:
        near = given.mark.cell
        marks = marks.paint(1 << near, given.mark.colour)
    return given.status is not HintStatus.SOLVED
