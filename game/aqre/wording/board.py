"""The board's voice for what all techniques share: suppositions and conclusions."""

from aqre.engine.deduction import Deduction, Kind
from aqre.engine.marks import Colour, Marks
from aqre.engine.techniques.table import SEARCH
from aqre.wording.phrases import owing


def so(marks: Marks) -> str:
    """A conclusion about these marks, which are ringed."""
    if marks.shaded and marks.white:
        return "So the ringed cells are as shown."
    subject = "cell is" if marks.known.bit_count() == 1 else "cells are"
    return f"So the ringed {subject} {_colour(marks)}."


def promised(step: Deduction) -> str:
    """Brings in the shading that a step counts on, though it is not on the board yet."""
    return f"{owing(step)}. Wherever that goes, it has to join all other shading."


def struck(number: int, count: int) -> str:
    """Opens a filling that is tried and fails."""
    return "Try filling it like this." if number == 1 else f"Now like this ({number} of {count})."


def supposing(step: Deduction, place: int) -> str:
    """Opens the branch at this place."""
    branch = step.branches[place]
    colour = branch.ghosts[0].colour
    fellows = [i for i, other in enumerate(step.branches) if other.after == branch.after]
    if len(fellows) == 1:
        return f"Suppose the ringed cell were {colour}. What would follow?"
    if place == fellows[0]:
        return f"{'Next, try' if place else 'Try'} the ringed cell both ways. First, {colour}."
    return f"Now go back, and suppose the ringed cell were {colour} instead."


def summary(step: Deduction) -> str:
    """What a step's route, cases or branches have shown, or why a step has none to show."""
    if step.kind is Kind.SEARCH:
        if step.technique != SEARCH:
            return "One colour breaks a rule here, but only after a very long chain of marks."
        return "No short argument was found. A complete search shows that only one colour fits."
    if not (step.branches or step.cases):
        return "No route can be paid for."
    if not step.branches:
        return f"{'Both' if len(step.cases) == 2 else f'All {len(step.cases)}'} ways agree here."
    endings = sum(branch.ending is not None for branch in step.branches)
    if not endings:
        return "Either way, one cell came out the same."
    wrong = step.branches[0].ghosts[0].colour
    if endings == 1:
        return f"Supposing {wrong} broke a rule."
    return f"Both ways broke a rule, and it all began with supposing {wrong}."


def _colour(marks: Marks) -> Colour:
    return Colour.SHADED if marks.shaded else Colour.WHITE
