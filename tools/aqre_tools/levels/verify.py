"""These checks prove the shipped levels again, from their files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from aqre import formats
from aqre.content.catalog import BANK, CAMPAIGN, PACK_FILE, read_folder
from aqre.engine.generator.judge import is_among
from aqre.engine.grading import Grading, grade
from aqre.engine.grid import PuzzleError, each, first
from aqre.engine.hints import HintStatus, hint
from aqre.engine.ladder import LADDER
from aqre.engine.marks import BLANK
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import solve
from aqre.formats.pack import Slot
from aqre_tools import reference
from aqre_tools.levels.index import difficulty_of, techniques_of

CAMPAIGN_LENGTH = 20
CAMPAIGN_SIDES = range(4, 8)
BANK_SIDES = (6, 8, 10)
BANK_DEPTH = 5
"""The bank has so many boards of each size and grade."""
MAX_GUESSES = 300_000
_REFRESH = "run python -m aqre_tools.levels.index"
_NAMES = [f"{number + 1:02}" for number in range(CAMPAIGN_LENGTH)]
_LATER = _NAMES[CAMPAIGN_LENGTH // 2 :]


class Audit(NamedTuple):
    """An audit holds what was proved of one level, or of a whole shelf."""

    name: str
    faults: list[str]
    puzzle: Puzzle | None = None
    grading: Grading | None = None


def audits(folder: Path) -> Iterator[Audit]:
    """Yield an audit of each level file, and after those of a folder, one of the whole folder."""
    others = {path.parent.name for path in folder.glob(f"*/{PACK_FILE}")} - {CAMPAIGN, BANK}
    yield from _with_pack_file(folder / CAMPAIGN, _campaign(folder / CAMPAIGN))
    yield from _with_pack_file(folder / BANK, _bank(folder / BANK))
    for name in sorted(others):
        levels = map(_level, sorted((folder / name).glob("*.toml")))
        yield from _with_pack_file(folder / name, chain(levels, [Audit(name, [])]))


def _with_pack_file(folder: Path, found: Iterable[Audit]) -> Iterator[Audit]:
    """Add what is untrue in a folder's pack file. A folder of levels alone is proved without."""
    slots: dict[str, Slot] | None = None
    faults: list[str] = []
    try:
        listed = (pack := read_folder(folder)).slots
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, ValueError) as error:
        faults.append(f"{PACK_FILE} cannot be read: {error}")
    else:
        slots = {pack.name_of(slot): slot for slot in listed}
        if len(slots) < len(listed):
            faults.append(f"{PACK_FILE} lists a level twice")
    for audit in found:
        if audit.name == folder.name:
            missing = [f"{PACK_FILE} lists {name}, which has no file" for name in slots or ()]
            audit.faults.extend(faults + missing)
        elif slots is not None:
            audit.faults.extend(_slot_faults(slots.pop(audit.name, None), audit.puzzle))
        yield audit


def _slot_faults(slot: Slot | None, puzzle: Puzzle | None) -> Iterator[str]:
    if slot is None:
        yield f"{PACK_FILE} does not list it: {_REFRESH}"
    elif puzzle:
        if slot.fingerprint != puzzle.fingerprint:
            yield f"{PACK_FILE} does not have its fingerprint: {_REFRESH}"
        if slot.difficulty != (difficulty := difficulty_of(puzzle)):
            stated = slot.difficulty or "missing"
            yield f"its difficulty is {difficulty or 'none'}, not {stated}: {_REFRESH}"
        if slot.teaches or slot.also_needs:
            used = techniques_of(puzzle)
            for name in (slot.teaches, *slot.also_needs):
                if name and not is_among(name, used):
                    yield f"{PACK_FILE} says that its solve uses {name}, and it does not"


def _campaign(folder: Path) -> Iterator[Audit]:
    before, paths = None, sorted(folder.glob("*.toml"))
    for path in paths:
        found = _level(path)
        _, faults, puzzle, grading = found
        if puzzle and grading:
            if puzzle.width not in CAMPAIGN_SIDES or puzzle.height not in CAMPAIGN_SIDES:
                faults.append(f"{puzzle.width}×{puzzle.height} is no campaign size")
            if before:
                faults += progression_faults(*before, puzzle, grading)
            if path.stem in _LATER and grading.depth < 1:
                faults.append("a later level must have depth 1 or more")
            if grading.grade and needs_search_hint(puzzle):
                faults.append("it needs a search hint")
            before = puzzle, grading
        yield found
    whole = [path.stem for path in paths] == _NAMES
    yield Audit("campaign", [] if whole else [f"its levels are not 01 to {CAMPAIGN_LENGTH}"])


def _bank(folder: Path) -> Iterator[Audit]:
    stock: Counter[tuple[int, int, str | None]] = Counter()
    names: dict[str, str] = {}
    for path in sorted(folder.glob("*.toml")):
        found = _level(path)
        name, faults, puzzle, grading = found
        if puzzle and grading:
            width, height = puzzle.width, puzzle.height
            stock[width, height, grading.grade] += 1
            if grading.grade and not path.stem.startswith(
                f"{width:02}x{height:02}-{grading.grade}"
            ):
                faults.append(f"its name does not say {width}×{height} and {grading.grade}")
            if names.setdefault(puzzle.fingerprint, name) != name:
                faults.append(f"it repeats {names[puzzle.fingerprint]}")
        yield found
    yield from map(_level, sorted(folder.glob("*/*.toml")))
    short = [
        f"it has {stock[side, side, level]} of {BANK_DEPTH} {level} boards at {side}×{side}"
        for side, level in product(BANK_SIDES, LADDER)
        if stock[side, side, level] < BANK_DEPTH
    ]
    yield Audit("bank", short)


def _level(path: Path) -> Audit:
    name = f"{path.parent.name}/{path.stem}"
    document = formats.read_file(path)[0]
    if isinstance(document, PuzzleError):
        return Audit(name, [f"it cannot be read: {document}"])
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
    return Audit(name, faults, puzzle, grading)


def reference_solutions(
    puzzle: Puzzle, limit: int | None, most_guesses: int = MAX_GUESSES
) -> list[list[str]]:
    """Return the solutions that the reference solver finds. Raises `reference.TooHard`."""
    numbers = {i: number for i, number in enumerate(puzzle.numbers) if number is not None}
    place, steps = puzzle.grid.place, (1, puzzle.grid.stride)
    walls = {
        (place(cell), place(cell + step))
        for cells, step in zip(puzzle.walls, steps, strict=True)
        for cell in each(cells)
    }
    extra = reference.Extra(puzzle.variants, walls)
    return reference.solutions(puzzle.layout, numbers, limit, most_guesses, extra)


def progression_faults(one: Puzzle, before: Grading, second: Puzzle, after: Grading) -> list[str]:
    """Return how the step from one campaign level to the next breaks the progression rule."""
    steady = {
        "size": (one.grid.cell_count, second.grid.cell_count),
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
    """Say whether asking for every mark of a unique puzzle gives one without a reason."""
    marks, near = BLANK, None
    while (given := hint(puzzle, marks, near)).status is HintStatus.DEDUCTION:
        marks, near = marks.plus(given.mark), first(given.mark.known)
    return given.status is not HintStatus.SOLVED
