"""What Check has to say about a board."""

from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Conflict, Rule
from aqre.ui.page.layout import Message

_NO_CONFLICT = Message(
    "No rule is broken",
    "Nothing on the board breaks a rule so far. That does not prove it can be finished.",
    "good",
)


def verdict(puzzle: Puzzle, marks: Marks) -> Message:
    faults = dict.fromkeys(
        _describe(puzzle, marks, conflict) for conflict in puzzle.constraints.check(marks)
    )
    if not faults:
        return _NO_CONFLICT
    return Message("Look at the striped cells", "\n\n".join(faults), "bad")


def _describe(puzzle: Puzzle, marks: Marks, conflict: Conflict) -> str:
    shaded = (conflict.cells & marks.shaded).bit_count()
    if conflict.rule is Rule.RUN:
        return f"Four {'shaded' if shaded else 'white'} cells stand in a line."
    if conflict.rule is Rule.CONNECTIVITY:
        return "White marks cut some shaded cells off from the rest."
    if shaded > dict(puzzle.quotas)[conflict.cells]:
        return "A region has too many shaded cells."
    return "A region has too few cells left for its number."
