"""A step as a list of frames, each one picture and one short sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from aqre.engine.deduction import Deduction, Ghost, Kind
from aqre.engine.grid import Cells
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Rule
from aqre.ui.board.diagram import Diagram
from aqre.ui.explanation import tracing
from aqre.wording import board, routes
from aqre.wording.catalog import BOARD
from aqre.wording.words import say


class Frame(NamedTuple):
    words: str
    diagram: Diagram
    upshot: str = ""
    """What follows from the words, if anything does yet."""
    supposed: Marks = BLANK
    """Marks that are only tried, on top of the board as it was before the step."""
    decided: Marks = BLANK
    """The step's conclusion, in the frame that reaches it."""
    broken: Cells = 0
    """The cells that break a rule."""
    cases: tuple[Marks, ...] = ()
    """The ways that the words compare, to be shown side by side."""


def frames(puzzle: Puzzle, marks: Marks, step: Deduction, *, whole: bool = True) -> list[Frame]:
    """The frames of a step taken from these marks. Unless `whole`, they stop short of its end."""
    if step.kind is Kind.SEARCH:
        shown = [Frame(board.summary(step), Diagram(step.area))]
    elif step.branches:
        shown = list(_what_if(puzzle, marks, step))
    else:
        shown = list(_direct(puzzle, marks, step))
    if not whole:
        return shown
    if step.branches or len(step.cases) > 1 or shown[-1].diagram.route.cells:
        lit = step.area | step.cells | step.marks.known
        shown.append(Frame(board.summary(step), Diagram(lit), cases=shown[-1].cases))
    last = shown.pop()
    diagram = last.diagram._replace(ringed=step.marks.known)
    return [*shown, last._replace(diagram=diagram, upshot=board.so(step.marks), decided=step.marks)]


def _direct(puzzle: Puzzle, marks: Marks, step: Deduction) -> Iterator[Frame]:
    words = BOARD[step.technique]
    diagram = _diagram(puzzle, marks, step, 0 if len(step.cases) > 1 else step.marks.known)
    promising = step._replace(
        regions=step.regions[len(diagram.outlines) :], lines=step.lines[len(diagram.lines) :]
    )
    if promising.regions or promising.lines:
        regions = tuple(puzzle.regions[index].cells for index in promising.regions)
        lit = _union(*regions, *promising.lines)
        yield Frame(board.promised(promising), Diagram(lit, regions, promising.lines))
    if words.opening:
        opening = Diagram(_union(*diagram.outlines), diagram.outlines)
        yield Frame(say(words.opening, puzzle, step), opening)
    yield from _noted(step, diagram)
    for number, fault in enumerate(step.struck, start=1):
        tried = fault.cases[0].paint(marks.known, None)
        frame = _broken(puzzle, marks.plus(tried), fault._replace(cases=()))
        outlined = frame.diagram._replace(spotlight=frame.diagram.spotlight | tried.known)
        said = f"{board.struck(number, len(step.struck))} {frame.words}"
        yield frame._replace(words=said, diagram=outlined, supposed=tried, upshot="Strike it out.")
    reason = say(words.reason, puzzle, step)
    if step.notes and words.wall:  # The bars now speak for the lines and regions behind them.
        diagram = diagram._replace(lines=(), outlines=())
    if len(step.cases) < 2:
        yield Frame(reason, diagram)
        return
    compared = () if words.wall else step.cases
    yield Frame(reason, diagram._replace(wall=0), cases=compared)
    for number, case in enumerate(step.cases, start=1):
        tried = case.paint(marks.known, None)
        shown = diagram._replace(spotlight=diagram.spotlight | tried.known)
        if words.wall:
            white = step.cells & marks.white | tried.white
            shown = shown._replace(lines=(), wall=tracing.wall(puzzle.grid, white, shown.gap))
        told = words.case.format(number=number, count=len(step.cases))
        yield Frame(told, shown, supposed=tried, cases=compared)


def _noted(step: Deduction, diagram: Diagram) -> Iterator[Frame]:
    """A frame for each rule that bars some cells."""
    for rule in (Rule.RUN, Rule.COUNT):
        if notes := tuple(note for note in step.notes if note.rule is rule):
            cells = _union(*(note.cells for note in notes))
            lines = tuple(line for line in step.lines if line & cells or rule is Rule.COUNT)
            regions = tuple(r for r in diagram.outlines if r & cells and rule is Rule.COUNT)
            lines = tuple(line for line in lines if rule is Rule.RUN or line & _union(*regions))
            shown = Diagram(_union(cells, *lines, *regions), regions, lines, notes=notes)
            yield Frame(routes.barred(notes), shown)


def _what_if(puzzle: Puzzle, marks: Marks, step: Deduction) -> Iterator[Frame]:
    """Two branches may mark the same cell, so each starts again from where it forks."""
    reached: dict[int | None, tuple[tuple[tuple[int, Ghost], ...], Marks]] = {None: ((), BLANK)}
    number = 0
    for place, branch in enumerate(step.branches):
        ghosts, supposed = reached[branch.after]
        for ghost, reason in zip(branch.ghosts, (None, *branch.reasons), strict=True):
            number, cell = number + 1, 1 << ghost.cell
            if reason:
                frame = Frame(
                    say(BOARD[reason.technique].reason, puzzle, reason),
                    _diagram(puzzle, marks.plus(supposed), reason, cell),
                    board.so(ghost.marks),
                    cases=reason.cases,
                )
            else:
                frame = Frame(board.supposing(step, place), Diagram(step.area | step.cells))
            ghosts, supposed = (*ghosts, (number, ghost)), supposed.plus(ghost.marks)
            diagram = frame.diagram._replace(ghosts=ghosts, ringed=cell)
            yield frame._replace(diagram=diagram, supposed=supposed)
        reached[place] = ghosts, supposed
        if branch.ending:
            frame = _broken(puzzle, marks.plus(supposed), branch.ending)
            yield frame._replace(diagram=frame.diagram._replace(ghosts=ghosts), supposed=supposed)


def _broken(puzzle: Puzzle, marks: Marks, ending: Deduction) -> Frame:
    assert ending.broken
    rule, cells = ending.broken
    words = say(BOARD[ending.technique].breaks, puzzle, ending)
    diagram = _diagram(puzzle, marks, ending, cells)
    if rule is Rule.CONNECTIVITY and cells & marks.shaded:
        cells = puzzle.grid.flood(cells & marks.shaded, marks.shaded)
    lit = diagram._replace(spotlight=diagram.spotlight | cells)
    return Frame(words, lit, "That breaks a rule.", broken=cells)


def _diagram(puzzle: Puzzle, marks: Marks, step: Deduction, subject: Cells) -> Diagram:
    """What a direct step's words point at. `subject` is what they are said of."""
    grid, words = puzzle.grid, BOARD[step.technique]
    regions = [puzzle.regions[index].cells for index in step.regions]
    lit = _union(subject, step.cells, *regions, *step.lines)
    diagram = Diagram(lit, tuple(regions[: words.outlined]), step.lines[: words.framed])
    diagram, lit = diagram._replace(notes=step.notes), lit | _union(*(n.cells for n in step.notes))
    if words.wall:
        gap = step.marks.shaded if step.marks.shaded.bit_count() == 1 else 0
        white = step.cells & marks.white
        wall = white if step.notes else tracing.wall(grid, white, gap)
        diagram = diagram._replace(wall=wall, gap=gap)
    if words.group:
        diagram = diagram._replace(outlines=(step.area & marks.shaded,))
    if words.route:
        route = tracing.costly_route(puzzle, marks, step, subject)
        lit |= sum(1 << cell for cell in route.cells)
        diagram = diagram._replace(route=route, ringed=0 if step.broken else subject)
    if words.wall or words.group or words.route:
        lit |= grid.flood(step.cells & marks.shaded, marks.shaded)
    return diagram._replace(spotlight=lit)


def _union(*sets: Cells) -> Cells:
    cells = 0
    for one in sets:
        cells |= one
    return cells
