"""The words shared by the techniques that list the ways to fill one region, or two at once."""

from aqre.engine.deduction import Deduction
from aqre.engine.grid import first
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Rule
from aqre.wording.phrases import capital, region
from aqre.wording.words import Board, Terminal

_FAULTS = {Rule.RUN: "making four in a line", Rule.CONNECTIVITY: "cutting shading off"}


def terminal(*, pair: bool) -> Terminal:
    def filled(puzzle: Puzzle, step: Deduction) -> str:
        subject = region(puzzle, step.regions[0])
        if not pair:
            return subject
        other = puzzle.grid.name(first(puzzle.regions[step.regions[1]].cells))
        return f"{subject.replace('region', 'regions')} and {other}"

    def argument(puzzle: Puzzle, step: Deduction) -> str:
        return f"{capital(filled(puzzle, step))} can be filled in {_only(step)}{_without(step)}."

    def brief(puzzle: Puzzle, step: Deduction) -> str:
        count = len(step.cases)
        ways = {1: "the only way", 2: "both ways"}.get(count, f"all {count} ways")
        return f"in {ways} to fill {'two regions' if pair else 'the region'}"

    def ending(puzzle: Puzzle, step: Deduction) -> str:
        return f"{filled(puzzle, step)} cannot be filled{_without(step)}"

    return Terminal(argument, brief, ending)


def board(*, pair: bool) -> Board:
    subject = "The two outlined regions" if pair else "The outlined region"

    def reason(puzzle: Puzzle, step: Deduction) -> str:
        return f"{subject} can be filled in {_only(step)}{_without(step)}."

    def breaks(puzzle: Puzzle, step: Deduction) -> str:
        return f"{subject} cannot be filled{_without(step)}."

    return Board(reason, breaks, outlined=2 if pair else 1, framed=0)


def _only(step: Deduction) -> str:
    return "only one way" if len(step.cases) == 1 else f"only {len(step.cases)} ways"


def _without(step: Deduction) -> str:
    """What is wrong with the fillings that are not shown."""
    faults = " or ".join(_FAULTS[rule] for rule in step.struck_by)
    return f" without {faults}" if faults else ""
