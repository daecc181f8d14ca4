"""An independent check of explanations. It shares nothing with the techniques but their data.

Each claim goes to a SAT solver that knows only what the claim cites: those marks, those regions'
numbers, those lines of four, and connectivity only if the technique speaks of it. The claim
stands if its opposite is impossible.
"""

from pysat.card import CardEnc, EncType
from pysat.solvers import Minisat22

from aqre.engine.deduction import Kind

CONNECTING = {"way-out", "pocket", "bridge", "owed", "too-costly", "detour"}
CONNECTING |= {"barrier", "out-of-reach", "winding"}
COMPARING = {"region-cases", "two-regions", "joined-cases"}
COUNTING = {"quota", "quad", "least-shading", "most-shading", "shared-strips"}


class Rejected(AssertionError):
    pass


def require(condition, complaint):
    if not condition:
        raise Rejected(complaint)


def squares(puzzle, cells):
    grid = puzzle.grid
    every = [(r, c) for r in range(grid.height) for c in range(grid.width)]
    return [square for square in every if cells >> grid.cell(*square) & 1]


def colours(puzzle, marks):
    """Marks as {(row, column): is shaded}."""
    shaded = dict.fromkeys(squares(puzzle, marks.shaded), True)
    return shaded | dict.fromkeys(squares(puzzle, marks.white), False)


def replay(puzzle, marks, deduction):
    """Raises `Rejected` unless what the deduction cites is enough to force its conclusion."""
    position, conclusion = colours(puzzle, marks), colours(puzzle, deduction.marks)
    require(conclusion and not conclusion.keys() & position.keys(), "it marks nothing new")
    if deduction.kind is Kind.DIRECT:
        require(not deduction.branches, "a direct step has ghosts")
        _direct(puzzle, position, deduction, conclusion)
    else:
        require(deduction.kind is Kind.LOOKAHEAD, "a search step explains nothing")
        require(0 < deduction.chain <= 16, "its chain is too long")
        _look_ahead(puzzle, _cited(puzzle, position, deduction), deduction, conclusion)


def _cited(puzzle, position, step):
    cited = squares(puzzle, step.cells)
    require(all(square in position for square in cited), "it cites a cell with no mark")
    return {square: position[square] for square in cited}


def _look_ahead(puzzle, position, deduction, conclusion):
    branches, reached = deduction.branches, {None: position}
    for index, branch in enumerate(branches):
        here = dict(reached[branch.after])
        require(len(branch.reasons) == len(branch.ghosts) - 1, "a ghost has no reason")
        for step in filter(None, (*branch.reasons, branch.ending)):
            require(step.kind is Kind.DIRECT, "a reason is itself a look-ahead")
            require(set(step.regions) <= set(deduction.regions), "a region goes uncited")
        for ghost, reason in zip(branch.ghosts, (None, *branch.reasons), strict=True):
            square, shaded = _ghost(puzzle, ghost)
            require(square not in here, "a ghost stands on a mark")
            if reason:
                _direct(puzzle, here, reason, {square: shaded})
            here[square] = shaded
        require(branch.broken == (branch.ending and branch.ending.broken), "its ending is unproved")
        if branch.broken:
            _direct(puzzle, here, branch.ending, {})
        reached[index] = here

    def settled(index, square, shaded):
        """Whether every solution in this branch has the mark."""
        if index is not None and (branches[index].broken or reached[index].get(square) == shaded):
            return True
        cases = {
            _ghost(puzzle, branch.ghosts[0])
            for i, branch in enumerate(branches)
            if branch.after == index and settled(i, square, shaded)
        }
        return (square, not shaded) in cases or any((at, not is_) in cases for at, is_ in cases)

    require(all(settled(None, *mark) for mark in conclusion.items()), "a case is left open")


def _ghost(puzzle, ghost):
    return puzzle.grid.place(ghost.cell), ghost.colour == "shaded"


def _direct(puzzle, position, step, conclusion):
    """With no conclusion, what the step cites must be impossible by itself."""
    require(step.technique in CONNECTING | COMPARING | COUNTING, "no such direct technique")
    given = _cited(puzzle, position, step)
    counts = [
        (squares(puzzle, r.cells), r.number) for r in (puzzle.regions[i] for i in step.regions)
    ]
    require(all(number is not None for _, number in counts), "it counts a region with no number")
    every_line = _lines(puzzle.grid.width, puzzle.grid.height)
    lines = [squares(puzzle, window) for window in step.lines]
    require(all(line in every_line for line in lines), "a strip is no line of four")
    joined = step.technique in CONNECTING or "connectivity" in step.struck_by
    if step.technique in COMPARING and (
        conclusion or "run" in step.struck_by or joined or step.struck
    ):
        filled = {s for cells, _ in counts[: 1 + (step.technique != "region-cases")] for s in cells}
        lines += [line for line in every_line if filled.intersection(line)]
    denials = [conclusion] if conclusion else []
    if step.cases:
        cases = [colours(puzzle, case) for case in step.cases]
        require(all(conclusion.items() <= case.items() for case in cases), "its cases disagree")
        denials = cases
    for note in step.notes:  # A note rests on a number or a line, never on joining.
        opposite = dict.fromkeys(squares(puzzle, note.cells), True)
        holds = not _possible(puzzle.grid, opposite | given, counts, lines, False, [])
        require(holds, "a note does not follow")
    for fault in step.struck:
        case = colours(puzzle, fault.cases[0])
        _direct(puzzle, given | case, fault._replace(cases=()), {})
        denials = [*denials, case]
    require(not _possible(puzzle.grid, given, counts, lines, joined, denials), "it does not follow")


def _lines(width, height):
    across = [[(r, c + i) for i in range(4)] for r in range(height) for c in range(width - 3)]
    return across + [
        [(r + i, c) for i in range(4)] for r in range(height - 3) for c in range(width)
    ]


def _possible(grid, given, counts, lines, joined, denials):
    """Whether some colouring obeys all this and differs from each denial."""
    # Cells are numbered strip by strip, which keeps the counting proofs short.
    mentioned = [*lines, *(cells for cells, _ in counts), given, *denials]
    order = dict.fromkeys(square for group in mentioned for square in group)
    variable = {square: number for number, square in enumerate(order, 1)}

    def is_(square, shaded):
        return variable[square] if shaded else -variable[square]

    clauses = [[is_(*mark)] for mark in given.items()]
    clauses += [[is_(square, shaded) for square in line] for line in lines for shaded in (0, 1)]
    clauses += [[-is_(*mark) for mark in denial.items()] for denial in denials]
    top = len(variable)
    for cells, number in counts:
        literals = sorted(variable[square] for square in cells)
        encoded = CardEnc.equals(literals, number, top_id=top, encoding=EncType.seqcounter)
        clauses += encoded.clauses
        top = max(top, encoded.nv)
    with Minisat22(bootstrap_with=clauses) as solver:
        while solver.solve():
            true = set(solver.get_model())
            shaded = {square for square in variable if variable[square] in true}
            if not joined or not shaded:
                return True
            white = variable.keys() - shaded
            one = min(shaded)
            side, wall = _spread(grid, one, white)
            if shaded <= side:
                return True
            other = min(shaded - side)
            _, wall = _spread(grid, other, wall)
            solver.add_clause([is_(one, 0), is_(other, 0), *(is_(square, 1) for square in wall)])
    return False


def _spread(grid, start, blocked):
    """The squares that can be walked to, and the blocked ones that were met."""
    side, wall, stack = {start}, set(), [start]
    while stack:
        r, c = stack.pop()
        for square in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if square in blocked:
                wall.add(square)
            elif (
                square not in side and 0 <= square[0] < grid.height and 0 <= square[1] < grid.width
            ):
                side.add(square)
                stack.append(square)
    return side, wall
