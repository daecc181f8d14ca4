"""This tool makes the campaign: `python -m aqre_tools.levels.campaign`.

It draws a pool of boards, scores each board against each level's brief,
and takes the best run of twenty that keeps the progression rule.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from aqre.engine.generator import Request
from aqre.engine.grid import Cells, PuzzleError, Symmetry
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Puzzle
from aqre_tools.levels.curation import Candidate, candidates, distinct, options, shelve
from aqre_tools.levels.verify import progression_faults


class Brief(NamedTuple):
    """A brief says what one level should be like."""

    title: str
    side: int
    grade: Grade
    symmetry: Symmetry
    aim: int
    """This is the rounds of a level that the basic deductions finish, or else its effort."""
    chain: int = 0
    """No what-if of the level may be longer than this."""
    shows: str = "quota"
    """The level's solve must use this technique."""
    ornate: bool = False
    """This says whether to favour a repeated shape that is no rectangle."""


BRIEFS = (
    Brief("Moth Orchid", 4, Grade.QUOTA, "mirror", 1),
    Brief("Lady's Slipper", 4, Grade.QUAD, "rotate", 3, shows="quad"),
    Brief("Cattleya", 5, Grade.QUAD, "mirror", 7),
    Brief("Dancing Lady", 5, Grade.BRIDGE, "rotate", 8, shows="way-out"),
    Brief("Vanilla", 5, Grade.BRIDGE, "mirror", 11, shows="pocket", ornate=True),
    Brief("Boat Orchid", 6, Grade.BRIDGE, "rotate", 13, shows="bridge"),
    Brief("Pansy Orchid", 6, Grade.BRIDGE, "mirror", 19, ornate=True),
    Brief("Bee Orchid", 6, Grade.PROBE, "rotate", 3, 3, "most-shading"),
    Brief("Blue Vanda", 6, Grade.PROBE, "mirror", 6, 3, "too-costly"),
    Brief("Noble Dendrobium", 6, Grade.PROBE, "rotate", 9, 4, "barrier", ornate=True),
    Brief("Spider Orchid", 6, Grade.PROBE, "mirror", 13, 4),
    Brief("Calypso", 6, Grade.PROBE, "rotate", 18, 5, "least-shading"),
    Brief("White Egret", 6, Grade.PROBE, "mirror", 23, 5, "probe", ornate=True),
    Brief("Masdevallia", 7, Grade.PROBE, "rotate", 28, 6, "owed"),
    Brief("Swan Orchid", 7, Grade.PROBE, "mirror", 34, 6, ornate=True),
    Brief("Tiger Orchid", 7, Grade.PROBE, "rotate", 42, 7, "weave"),
    Brief("Queen of Sheba", 7, Grade.PROBE, "mirror", 52, 7, ornate=True),
    Brief("Darwin's Orchid", 7, Grade.PROBE, "rotate", 64, 8),
    Brief("Black Orchid", 7, Grade.PROBE, "mirror", 80, 9),
    Brief("Ghost Orchid", 7, Grade.PROBE, "rotate", 110, 10, ornate=True),
)
DRAWN_PER_LEVEL = 200
MISSED_AIM = 160
"""This is the cost of missing a level's aim by the whole of it."""
OTHER_SYMMETRY = 10
UNTAUGHT = 35
"""This is the cost of each technique that no level so far was chosen to show."""
ORNAMENT = 32


def draw(briefs: Sequence[Brief], seed: int, per_level: int, jobs: int) -> list[Candidate]:
    requests = [
        Request(brief.side, brief.side, brief.grade, seed * 10**6 + n, brief.symmetry)
        for n, brief in enumerate(brief for brief in briefs for _ in range(per_level))
    ]
    drawn = candidates(requests, jobs, "boards")
    # A number that only makes a level easier is welcome early on, but not once probing starts.
    return distinct(c for c in drawn if c.tight or not c.grading.depth)


def arrange(briefs: Sequence[Brief], pool: Sequence[Candidate]) -> list[Candidate]:
    """Return the run of levels with the highest total score, found level by level."""
    runs: list[tuple[int, list[Candidate]]] = [(0, [])]
    taught: set[str] = set()
    for brief in briefs:
        taught.add(brief.shows)
        alike = [c for c in pool if c.puzzle.width == brief.side and c.grading.grade is brief.grade]
        fit = [c for c in alike if c.chain <= brief.chain and brief.shows in c.techniques]
        longer = []
        for candidate in fit:
            for total, run in runs:
                if not run or _may_follow(run[-1], candidate):
                    longer.append((total + _score(brief, taught, candidate), [*run, candidate]))
                    break
        if not longer:
            raise PuzzleError(f"no board drawn can be {brief.title}: try another seed")
        runs = sorted(longer, key=lambda scored: -scored[0])
    return runs[0][1]


def _score(brief: Brief, taught: set[str], candidate: Candidate) -> int:
    reached = candidate.effort if candidate.grading.depth else candidate.grading.rounds
    miss = MISSED_AIM * abs(reached - brief.aim) // (brief.aim + 4)
    score = candidate.charm - miss - UNTAUGHT * len(candidate.techniques - taught)
    if candidate.symmetry != brief.symmetry:
        score -= OTHER_SYMMETRY
    if brief.ornate:
        score += ORNAMENT * min(4, _ornaments(candidate.puzzle))
    return score


def _ornaments(puzzle: Puzzle) -> int:
    """Return how often the commonest small shape with more than four corners appears."""

    def corners(cells: Cells) -> int:
        edges = cells ^ cells << 1
        return (edges ^ edges << puzzle.grid.stride).bit_count()

    kinds = Counter((region.size, corners(region.cells)) for region in puzzle.regions)
    return max((n for (size, bends), n in kinds.items() if size < 8 and bends > 4), default=0)


def _may_follow(before: Candidate, after: Candidate) -> bool:
    faults = progression_faults(before.puzzle, before.grading, after.puzzle, after.grading)
    return not faults and before.effort <= after.effort


def main(argv: Sequence[str] | None = None) -> None:
    args = options("campaign", argv)
    levels = arrange(BRIEFS, draw(BRIEFS, args.seed, DRAWN_PER_LEVEL, args.jobs))
    for number, (brief, level) in enumerate(zip(BRIEFS, levels, strict=True), start=1):
        shelve(level.puzzle, brief.title, args.out / f"{number:02}.toml")


if __name__ == "__main__":
    main()
