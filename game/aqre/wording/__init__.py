"""Steps and hints are put in words: as frames for the board and the page, or as plain text."""

from aqre.engine.deduction import Deduction, Note, Overfill, Span, WhatIf, new_facts
from aqre.engine.grid import Cells, union
from aqre.engine.hints import HintStatus, NextMark
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.language import in_turn, say, say_n
from aqre.wording.arguments import Frame, Teller
from aqre.wording.diagram import Diagram
from aqre.wording.families import nudge, title
from aqre.wording.what_ifs import Chain

__all__ = ["Frame", "nudge", "title"]


def frames(puzzle: Puzzle, board: Marks, step: Deduction, *, drawn: bool = True) -> list[Frame]:
    """Tell a step taken on this board, without the proofs of its facts."""
    return _frames(Teller(puzzle, board, drawn), step)


def with_groundwork(
    puzzle: Puzzle, board: Marks, step: Deduction, *, drawn: bool = True
) -> list[Frame]:
    """Tell all that a hint needs: what it will show, the proof of each new fact, and its step."""
    teller, facts = Teller(puzzle, board, drawn), new_facts(step.reason)
    told = [frame for one in (*step.groundwork, step) for frame in _frames(teller, one)]
    if not facts:
        return told
    plan = say_n(
        "To show that, we first prove a fact, {names}.",
        "To show that, we first prove some facts: {names}.",
        len(facts),
        names=say(", ").join(fact.name for fact in facts),
    )
    return [Frame(in_turn(_aim(teller, step.marks), plan), Diagram(ringed=step.marks.known)), *told]


def _frames(teller: Teller, step: Deduction) -> list[Frame]:
    """Return the frames of a step, of which the last has its conclusion."""
    marks, reason = step.marks, step.reason
    if step.note:
        return _fact(teller, step.note)
    if reason is None:
        words = say(
            "No short argument was found. A complete search shows that only one colour fits."
        )
        told = [Frame(words)]
    elif isinstance(reason, WhatIf):
        were = say("Suppose it were white.") if marks.shaded else say("Suppose it were shaded.")
        told = list(Chain(teller).frames(reason, in_turn(_aim(teller, marks), were)))
        told.append(Frame(teller.if_drawn(say("What we supposed was wrong."))))
    else:
        told = list(teller.tell(reason, marks))
        if told[-1].supposed.known:
            told.append(Frame(teller.if_drawn(say("The other colour breaks a rule."))))
        if len(told) > 1:
            words, diagram, *_ = told[0]
            words = in_turn(_aim(teller, marks), say("Here is why."), words)
            told[0] = told[0]._replace(words=words, diagram=diagram._replace(ringed=marks.known))
    *earlier, last = told
    return [*earlier, teller.concluding(last, marks)._replace(decided=marks)]


def _aim(teller: Teller, marks: Marks) -> str:
    """Say what a step is going to show."""
    n, at = marks.size, teller.at(marks.known)
    if marks.shaded and marks.white:
        return say("These cells{at} can be settled.", at=at)
    if marks.shaded:
        return say_n("This cell{at} is shaded.", "These cells{at} are shaded.", n, at=at)
    return say_n("This cell{at} is white.", "These cells{at} are white.", n, at=at)


def _fact(teller: Teller, fact: Note) -> list[Frame]:
    """Return the frames that prove a fact."""
    assert isinstance(fact.reason, WhatIf)
    opening = say(
        "Fact {name} rules out this pattern of marks{at}. Suppose that it stood.",
        name=fact.name,
        at=teller.at_marks(fact.marks.opposite),
    )
    *told, last = Chain(teller).frames(fact.reason, opening)
    return [*told, last._replace(upshot=say("That cannot be, so {name} holds.", name=fact.name))]


def fullest(told: list[Frame]) -> Frame:
    """Return the frame that shows most, for where there is room for only one picture."""
    return max(reversed(told), key=lambda f: (len(f.diagram.ghosts), f.diagram.cells.bit_count()))


def area(puzzle: Puzzle, board: Marks, step: Deduction) -> Cells:
    """Return the evidence for a step: the regions, lines and marks that its argument reads."""
    if isinstance(step.reason, Span):
        return puzzle.grid.all
    evidence = step.uses.marks
    for _, diagram, *_ in frames(puzzle, board, step):
        evidence |= union(diagram.regions + diagram.lines + diagram.bars)
    if evidence & ~step.marks.known or isinstance(step.reason, Overfill):
        return evidence
    # A search has no evidence to show, so this is only a part of the board that holds its cell.
    near = puzzle.grid.with_touching(step.marks.known)
    return sum(region.cells for region in puzzle.regions if region.cells & near)


def lines(told: list[Frame]) -> list[str]:
    """Return a line of text for each of some frames that were made with nothing drawn."""
    return [in_turn(frame.words, frame.upshot) for frame in told]


def hint_lines(puzzle: Puzzle, board: Marks, hint: NextMark) -> list[str]:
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


def hint_text(puzzle: Puzzle, board: Marks, hint: NextMark) -> str:
    return in_turn(*hint_lines(puzzle, board, hint))
