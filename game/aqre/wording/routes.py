"""The words shared by the techniques that first note where no route can run."""

from aqre.engine.deduction import Deduction, Note
from aqre.engine.grid import each
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Rule
from aqre.wording.phrases import amount
from aqre.wording.words import Board, Terminal

_HARM = {Rule.RUN: "make four in a line", Rule.COUNT: "take more than a number allows"}
_MOST_NAMED = 2


def barred(notes: tuple[Note, ...]) -> str:
    """Why some notes of one kind hold, beside their picture."""
    cells = "A barred pair" if notes[0].cells.bit_count() == 2 else "A barred stretch"
    if notes[0].rule is Rule.RUN:
        return f"{cells} cannot be all shaded: that would finish a framed line of four."
    return f"{cells} cannot be all shaded: its outlined region has too few shaded cells to spare."


def terminal() -> Terminal:
    def harm(step: Deduction) -> str:
        rules = {note.rule for note in step.notes} or {Rule.COUNT}
        return " or ".join(words for rule, words in _HARM.items() if rule in rules)

    def argument(puzzle: Puzzle, step: Deduction) -> str:
        def named(note: Note) -> str:
            places = map(puzzle.grid.place, each(note.cells))
            return "-".join(f"r{row + 1}c{column + 1}" for row, column in places)

        names = [named(note) for note in step.notes[:_MOST_NAMED]]
        names += [amount(more, "more place")] if (more := len(step.notes) - _MOST_NAMED) > 0 else []
        where = " or ".join(names) or "a full region"
        left = (
            "Every other route passes one cell." if step.marks.shaded else "No other route is left."
        )
        return f"No route of shading runs through {where}: it would {harm(step)}. {left}"

    def brief(puzzle: Puzzle, step: Deduction) -> str:
        return "on every legal route" if step.marks.shaded else "no legal route reaches it"

    def ending(puzzle: Puzzle, step: Deduction) -> str:
        return f"every route from {{spot}} to the other shading would {harm(step)}"

    return Terminal(argument, brief, ending, "cuts shading off")


def board() -> Board:
    def reason(puzzle: Puzzle, step: Deduction) -> str:
        if step.marks.shaded:
            return (
                "No route runs through a white cell or a bar, so shading has just one way to join."
            )
        return "No route runs through a white cell or a bar, so shading in a ring could never join."

    breaks = "No route runs through a white cell or a bar, so the shading cannot join up."
    return Board(reason, breaks, wall=True)
