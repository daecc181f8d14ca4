"""The ways to deduce a mark."""

from collections.abc import Iterator

from aqre.engine.deduction import Branch, Deduction, Ghost, Kind
from aqre.engine.grid import each
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import check

TECHNIQUES = ("quota", "quad", "pocket", "bridge", "probe", "search")


def difficulty(deduction: Deduction) -> tuple[int, int]:
    """A sort key: easiest first."""
    return TECHNIQUES.index(deduction.technique), deduction.chain


def direct(puzzle: Puzzle, marks: Marks, level: int) -> Iterator[Deduction]:
    grid = puzzle.grid
    unknown = grid.all & ~marks.known
    for i, region in enumerate(puzzle.regions):
        if region.number is not None and (rest := region.cells & unknown):
            for colour, n in zip(Colour, (region.number, region.size - region.number), strict=True):
                if (cells := marks.of(colour) & region.cells).bit_count() == n:
                    found = Marks().paint(rest, colour.other)
                    yield Deduction("quota", found, cells=cells, regions=(i,), area=region.cells)
    for window in grid.windows if level > 0 else ():
        for colour in Colour:
            if window & unknown and (window & marks.of(colour)).bit_count() == 3:
                found = Marks().paint(window & unknown, colour.other)
                yield Deduction(
                    "quad", found, cells=window & ~unknown, windows=(window,), area=window
                )
    if level > 1 and marks.shaded:
        seed, free = marks.shaded & -marks.shaded, grid.all & ~marks.white
        if pocket := unknown & ~grid.flood(seed, free):
            rim = grid.rim(pocket)
            yield Deduction("pocket", Marks(0, pocket), cells=rim | seed, area=pocket | rim)
        for cell in each(unknown):
            if marks.shaded & ~(side := grid.flood(seed, free & ~(1 << cell))):
                rim = grid.rim(side)
                cited = rim & marks.white | marks.shaded
                yield Deduction("bridge", Marks(1 << cell), cells=cited, area=side | rim)


def probes(puzzle: Puzzle, marks: Marks) -> Iterator[Deduction]:
    for cell in each(puzzle.grid.all & ~marks.known):
        for colour in Colour:
            trial, ghosts = marks.paint(1 << cell, colour), [Ghost(cell, colour)]
            while not (broken := check(puzzle, trial)):
                if (step := next(direct(puzzle, trial, 2), None)) is None:
                    break
                trial = trial.plus(step.marks)
                ghosts += [Ghost(c, k) for k in Colour for c in each(step.marks.of(k))]
            if broken:
                yield Deduction(
                    "probe",
                    Marks().paint(1 << cell, colour.other),
                    Kind.LOOKAHEAD,
                    branches=(Branch(tuple(ghosts), broken[0]),),
                    area=trial.known & ~marks.known,
                )
