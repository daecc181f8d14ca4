"""Steps and hints in words: as frames for the board and the page, and as text for a terminal."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from aqre.engine.deduction import Count, Deduction, Reason, Span, WhatIf
from aqre.engine.geometry import with_touching
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.hints import Hint, HintStatus
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.language import in_turn, say, say_n
from aqre.wording.arguments import Frame, Teller
from aqre.wording.diagram import Diagram
from aqre.wording.extra_arguments import tell
from aqre.wording.families import nudge, title

__all__ = ["Frame", "nudge", "title"]

_Ghosts = tuple[tuple[Cell, int], ...]


def frames(puzzle: Puzzle, board: Marks, step: Deduction, *, drawn: bool = True) -> list[Frame]:
    """A step taken on this board. The last frame has its conclusion."""
    teller, marks = Teller(puzzle, board, drawn=drawn), step.marks
    if step.reason is None:
        words = say(
            "No short argument was found. A complete search shows that only one colour fits."
        )
        told = [Frame(words, Diagram())]
    elif isinstance(step.reason, WhatIf):
        told = [*_what_if(teller, step.reason, BLANK, ())]
        if note := step.note:
            words, upshot = say("So they cannot all be as supposed."), teller.note_words(note.marks)
            return [*told, Frame(words, Diagram(notes=(note.marks,)), upshot)]
        told.append(Frame(say("What we supposed breaks a rule.") * drawn, Diagram()))
    else:
        told = tell(teller, step.reason, marks)
        if told[-1].supposed.known:
            told.append(Frame(say("The other colour breaks a rule.") * drawn, Diagram()))
    last = told.pop()
    diagram = last.diagram._replace(ringed=marks.known)
    return [*told, last._replace(diagram=diagram, upshot=_so(teller, marks), decided=marks)]


def with_groundwork(
    puzzle: Puzzle, board: Marks, step: Deduction, *, drawn: bool = True
) -> list[Frame]:
    """The frames of the notes that a step needs, and then its own."""
    steps = (*step.groundwork, step)
    return [frame for one in steps for frame in frames(puzzle, board, one, drawn=drawn)]


def fullest(told: list[Frame]) -> Frame:
    """The frame that shows most, for where there is room for only one picture."""
    return max(reversed(told), key=lambda f: (len(f.diagram.ghosts), f.diagram.cells.bit_count()))


def area(puzzle: Puzzle, board: Marks, step: Deduction) -> Cells:
    """Return the evidence for a step: the regions, lines and marks that its argument reads."""
    if isinstance(step.reason, Span):
        return puzzle.grid.all
    drawn = (frame.diagram for frame in frames(puzzle, board, step))
    evidence = reduce(or_, (Diagram(one.regions, one.lines, bars=one.bars).cells for one in drawn))
    evidence |= step.uses.marks
    if evidence & ~step.marks.known or isinstance(step.reason, Count):
        return evidence
    # A search has no evidence to show, so this is only a part of the board that holds its cell.
    near = with_touching(puzzle.grid, step.marks.known)
    return sum(region.cells for region in puzzle.regions if region.cells & near)


def lines(told: list[Frame]) -> list[str]:
    """Frames that were made with nothing drawn, a line to each."""
    return [in_turn(frame.words, frame.upshot) for frame in told]


def hint_lines(puzzle: Puzzle, board: Marks, hint: Hint) -> list[str]:
    if step := hint.deduction:
        return lines(with_groundwork(puzzle, board, step, drawn=False))
    if hint.status is HintStatus.NO_COMPLETION and not board.known:
        return [say("This puzzle has no solution, whatever is marked.")]
    words = {
        HintStatus.NO_COMPLETION: say(
            "These marks cannot be completed. Use Undo or Clear to take some back, then ask again."
        ),
        HintStatus.AMBIGUOUS: say(
            "Nothing is forced. The board can be finished in several ways, "
            "and no open cell is the same in all of them."
        ),
        HintStatus.UNKNOWN: say(
            "Unknown: the search reached its limit before it was sure of any cell."
        ),
        HintStatus.SOLVED: say("The puzzle is solved."),
    }
    return [words[hint.status]]


def hint_text(puzzle: Puzzle, board: Marks, hint: Hint) -> str:
    return in_turn(*hint_lines(puzzle, board, hint))


def _so(teller: Teller, marks: Marks) -> str:
    n, cells = marks.known.bit_count(), teller.names(marks.known)
    if marks.shaded and marks.white:
        return say("So these cells are settled{at}.", at=teller.at_marks(marks))
    if teller.drawn and marks.shaded:
        return say_n("So the ringed cell is shaded.", "So the ringed cells are shaded.", n)
    if teller.drawn:
        return say_n("So the ringed cell is white.", "So the ringed cells are white.", n)
    if marks.shaded:
        return say_n("So {cells} is shaded.", "So {cells} are shaded.", n, cells=cells)
    return say_n("So {cells} is white.", "So {cells} are white.", n, cells=cells)


def _supposing(teller: Teller, marks: Marks, *, is_case: bool) -> str:
    at = teller.at(teller.names(marks.known))
    if marks.known.bit_count() > 1:
        return say(
            "To prove a fact for later, suppose these marks together{at}.",
            at=teller.at_marks(marks),
        )
    if is_case and marks.shaded:
        return say("Now there are two cases for this cell{at}. First, try it shaded.", at=at)
    if is_case:
        return say("Now there are two cases for this cell{at}. First, try it white.", at=at)
    return teller.supposing(marks)


def _what_if(teller: Teller, argument: WhatIf, supposed: Marks, ghosts: _Ghosts) -> Iterator[Frame]:
    """`supposed` and `ghosts` are what an outer what-if has reached, if this is a case of one."""

    def place(marks: Marks) -> None:
        nonlocal supposed, ghosts
        number = ghosts[-1][1] + 1 if ghosts else 1
        supposed, ghosts = (
            supposed.plus(marks),
            (*ghosts, *((c, number) for c in each(marks.known))),
        )

    def shown(frame: Frame) -> Frame:
        diagram = frame.diagram._replace(ghosts=ghosts)
        return frame._replace(diagram=diagram, supposed=supposed.plus(frame.supposed))

    def told(reason: Reason, marks: Marks) -> list[Frame]:
        now = Teller(teller.puzzle, teller.board.plus(supposed), drawn=teller.drawn)
        return tell(now, reason, marks)

    words = _supposing(teller, argument.supposed, is_case=bool(ghosts))
    place(argument.supposed)
    yield shown(Frame(words, Diagram(ringed=argument.supposed.known)))
    for marks, reason in argument.chain:
        if isinstance(reason, WhatIf):
            yield from _what_if(teller, reason, supposed, ghosts)
            last = Frame(say("That case is struck out, so go back and take the other."), Diagram())
        else:
            *earlier, last = told(reason, marks)
            if last.supposed.known:
                earlier, last = (
                    [*earlier, last],
                    Frame(say("The other colour breaks a rule."), Diagram()),
                )
            yield from map(shown, earlier)
        place(marks)
        diagram = last.diagram._replace(ringed=marks.known)
        yield shown(last._replace(diagram=diagram, upshot=_so(teller, marks)))
    *earlier, last = told(argument.ending, BLANK)
    yield from map(shown, (*earlier, last._replace(upshot=say("That breaks a rule."))))
