"""The spanning count says that a little shading cannot both serve every line of four and join.

Alone, n shaded cells would be 2n runs, one across and one down for each. Every edge that two of
them share makes two runs one, and joining them takes n - 1 such edges. So there are at most n + 1
runs, and the lines of four say how many each row and column needs.
"""

from functools import lru_cache, partial

from aqre.engine.deduction import Span
from aqre.engine.grid import Cells, Grid, each, singly
from aqre.engine.lines import lanes
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import Constraints
from aqre.engine.techniques.position import Findings, Position

_NEAR = 8
"""With more cells than this to spare on blank lanes, the marks are not looked at."""
_IMPOSSIBLE = 99


def spanning(position: Position) -> Findings:
    """Find marks whose other colour would need more runs than the shading can have."""
    if not is_tight(position):
        return
    constraints, shaded, white, *_ = position
    counted = {
        lane: fewest_runs(lane, shaded & lane, white & lane) for lane in lanes(position.grid)
    }
    spare = most_shaded(constraints, white) + 1 - sum(counted.values())
    if spare < 0:
        if spare > -_IMPOSSIBLE // 2:
            yield 0, 0, partial(_span, position, BLANK)
        return
    loose = position.open & ~constraints.summed
    if spare == 0 and loose:
        yield loose, 0, partial(_span, position, None)
    elif spare <= 1:
        for cell in singly(position.open):
            crossing = [lane for lane in counted if lane & cell]
            for to_shade, to_whiten in ((cell, 0), (0, cell)):
                cost = (to_whiten & loose).bit_count()
                for lane in crossing:
                    runs = fewest_runs(lane, shaded & lane | to_shade, white & lane | to_whiten)
                    cost += runs - counted[lane]
                if spare < cost < _IMPOSSIBLE // 2:
                    yield to_whiten, to_shade, partial(_span, position, Marks(to_shade, to_whiten))


def is_tight(position: Position) -> bool:
    """Say whether the shading is so scarce that the spanning count may give something."""
    return run_slack(position.grid, most_shaded(position.constraints, position.white)) <= _NEAR


@lru_cache(maxsize=256)
def run_slack(grid: Grid, most: int) -> int:
    """Return how many more runs so many joined cells can have than the blank board needs."""
    return most + 1 - sum(map(blank_runs, lanes(grid)))


def blank_runs(lane: Cells) -> int:
    """Return `fewest_runs` of a lane with no marks. With k runs, it is at most 6k + 3 long."""
    return (lane.bit_count() + 2) // 6


def most_shaded(constraints: Constraints, white: Cells) -> int:
    """Return the sum of the numbers, and one for each cell that has none and is not white."""
    total, loose = _totals(constraints)
    return total + (loose & ~white).bit_count()


@lru_cache(maxsize=1 << 14)
def fewest_runs(lane: Cells, shaded: Cells = 0, white: Cells = 0) -> int:
    """Return the fewest runs of shading that a row or column can have, with no four alike."""
    best = {(False, 0): 0}
    for cell in each(lane):
        after: dict[tuple[bool, int], int] = {}
        for (was_shaded, length), runs in best.items():
            for is_shaded in (True, False):
                state = is_shaded, length + 1 if is_shaded == was_shaded else 1
                if state[1] < 4 and not (white if is_shaded else shaded) >> cell & 1:
                    more = runs + 1 if is_shaded and not was_shaded else runs
                    after[state] = min(more, after.get(state, more))
        best = after
    return min(best.values(), default=_IMPOSSIBLE)


@lru_cache(maxsize=8)
def _totals(constraints: Constraints) -> tuple[int, Cells]:
    return sum(number for _, number in constraints.sums), constraints.grid.all & ~constraints.summed


def _span(position: Position, tried: Marks | None) -> Span:
    """Return the reason against the mark `tried`. None stands for any unnumbered white cell."""
    constraints, cited = position.constraints, position.marks
    every = lanes(constraints.grid)

    def runs(marks: Marks) -> list[int]:
        marks = marks.plus(tried or BLANK)
        return [fewest_runs(lane, marks.shaded & lane, marks.white & lane) for lane in every]

    for cell in position.ghosts_first(cited.known):
        fewer = cited.only(~cell)
        allowed = most_shaded(constraints, fewer.plus(tried or BLANK).white)
        if tried is None:
            allowed -= 1
        if sum(runs(fewer)) > allowed + 1:
            cited = fewer
    needs = list(zip(every, runs(cited), strict=True))
    return Span(
        cited,
        tuple(region for region, _ in constraints.sums),
        tuple(lane for lane, count in needs if count),
        tuple(lane for lane, count in needs if count > fewest_runs(lane)),
    )
