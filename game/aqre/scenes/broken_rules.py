"""The rules that some marks break are put into words here, for Check, the guide and lessons."""

from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Breach, Rule, Variant
from aqre.language import say
from aqre.rule_words import rule_words


def broken_rules(puzzle: Puzzle, marks: Marks) -> str:
    conflicts = puzzle.constraints.check(marks)
    return "\n\n".join(dict.fromkeys(_describe(puzzle, marks, conflict) for conflict in conflicts))


def _describe(puzzle: Puzzle, marks: Marks, conflict: Breach) -> str:
    if conflict.rule is Variant.SYMMETRY and conflict.cells.bit_count() == 1:
        return say("A shaded cell has no twin in its region.")
    if isinstance(conflict.rule, Variant):
        return rule_words(conflict.rule).broken
    shaded = (conflict.cells & marks.shaded).bit_count()
    if conflict.rule is Rule.RUN and shaded:
        return say("Four shaded cells stand in a line.")
    if conflict.rule is Rule.RUN:
        return say("Four white cells stand in a line.")
    if conflict.rule is Rule.CONNECTIVITY:
        return say("White marks cut some shaded cells off from the rest.")
    if shaded > dict(puzzle.quotas)[conflict.cells]:
        return say("A region has too many shaded cells.")
    return say("A region has too few cells left for its number.")
