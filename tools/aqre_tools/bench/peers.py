"""The peers are other solvers that the benchmark can run. They need the `peers` extra."""

from itertools import pairwise

import clingo
from puzzlekit.solvers.aqre import AqreSolver

from aqre import api
from aqre.engine.grid import Cells, each, first
from aqre.engine.lines import line_starts
from aqre.engine.puzzle import Puzzle

_PATIENCE = 20
"""A peer is stopped after so many seconds, and is charged only that much."""
# Connectivity is reachability from one root, which clingo propagates natively. The root is the
# first shaded cell of a chain, so it adds no choices and each solution is exactly one model.
RULES = """
#defined region/2. #defined number/2. #defined line/4. #defined edge/2. #defined chain/2.
{ shaded(C) } :- cell(C).
:- number(R, N), not N { shaded(C) : region(R, C) } N.
:- line(A, B, C, D), shaded(A), shaded(B), shaded(C), shaded(D).
:- line(A, B, C, D), not shaded(A), not shaded(B), not shaded(C), not shaded(D).
passed(D) :- chain(C, D), shaded(C).
passed(D) :- chain(C, D), passed(C).
reached(C) :- chain(C, _), shaded(C), not passed(C).
reached(D) :- reached(C), edge(C, D), shaded(D).
reached(C) :- reached(D), edge(C, D), shaded(C).
:- shaded(C), not reached(C).
#show shaded/1.
"""


def with_clingo(puzzle: Puzzle) -> list[Cells] | None:
    """Return the shading of up to two solutions, so one is a proof, or None if time ran out."""
    control = clingo.Control(["--models=2"])
    control.add("base", [], RULES + _facts(puzzle))
    control.ground([("base", [])])
    found: list[Cells] = []

    def keep(model: clingo.Model) -> None:
        found.append(sum(1 << atom.arguments[0].number for atom in model.symbols(shown=True)))

    with control.solve(on_model=keep, async_=True) as handle:
        return found if handle.wait(_PATIENCE) else None


def _facts(puzzle: Puzzle) -> str:
    grid = puzzle.grid
    facts = [f"cell({cell})." for cell in each(grid.all)]
    for step in (1, grid.stride):
        pairs = grid.all & grid.all >> step
        facts += [f"edge({c},{c + step})." for c in each(pairs)]
        fours = each(line_starts(grid.all, step))
        facts += [f"line({c},{c + step},{c + 2 * step},{c + 3 * step})." for c in fours]
    for name, (cells, number) in enumerate(puzzle.quotas):
        facts += [f"number({name},{number}).", *(f"region({name},{c})." for c in each(cells))]
    # The region with the fewest white cells pins the root soonest.
    owing = [(cells.bit_count() - number, cells) for cells, number in puzzle.quotas if number]
    home = min(owing)[1] if owing else grid.all
    chain = [*each(home), first(~grid.all)]
    facts += [f"chain({a},{b})." for a, b in pairwise(chain)]
    return "".join(facts)


def with_puzzlekit(puzzle: Puzzle) -> list[Cells] | None:
    """Return the shading of one solution, which may not be alone, or None if none is found."""
    height = puzzle.height
    text = api.write(puzzle, "grid").replace("?", "-")
    _, *rows = map(str.split, text.splitlines())
    solver = AqreSolver(height, puzzle.width, rows[:height], rows[height:])
    result = solver.solve({"time_limit_sec": _PATIENCE, "num_search_workers": 1}).solution_data
    if result["status"] not in ("Optimal", "Feasible"):
        return None
    signs = "-".join("".join(row) for row in result["solution_grid"].matrix)
    return [sum(1 << cell for cell, sign in enumerate(signs) if sign == "x")]


SOLVERS = {"clingo": with_clingo, "puzzlekit": with_puzzlekit}
