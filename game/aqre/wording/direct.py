"""The words for direct deductions, and for every conclusion."""

from aqre.engine.deduction import Deduction
from aqre.engine.grid import first
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Rule
from aqre.wording.phrases import amount, capital, line, region

_FAULTS = {Rule.RUN: "making four in a line", Rule.CONNECTIVITY: "cutting shading off"}


def argument(puzzle: Puzzle, step: Deduction) -> str:
    match step.technique:
        case "quota":
            return _quota(puzzle, step)
        case "quad":
            return _quad(puzzle, step)
        case "way-out":
            return "The shading here has to join the rest, and it has just one way out."
        case "pocket":
            return "White cells wall off this pocket. Shading in it could never join the rest."
        case "bridge":
            return "There is shading on both sides of this gap, and no other route joins it up."
        case "owed":
            return _owed(puzzle, step)
        case "too-costly":
            return (
                "To join the other shading, any route from here would need more shaded cells "
                f"than {region(puzzle, step.regions[0])} has left."
            )
        case "detour":
            return (
                f"Shading cannot run straight through this strip of {line(puzzle, step.lines[0])}"
                f", so one of its {len(step.cases)} gaps is white. "
                "Whichever it is, the only route left goes round through the same cell."
            )
        case "region-cases" | "two-regions":
            count = len(step.cases)
            ways = "one way" if count == 1 else f"{count} ways"
            return f"{capital(filled(puzzle, step))} can be filled in only {ways}{without(step)}."
        case _:
            return _strips(puzzle, step)


def conclusion(puzzle: Puzzle, step: Deduction, marks: Marks) -> str:
    """A sentence that gives these marks of the step."""
    count = marks.known.bit_count()
    colour = Colour.SHADED if marks.shaded else Colour.WHITE
    if count == 1:
        outcome = f"{puzzle.grid.name(first(marks.known))} is {colour}"
    elif marks.shaded and marks.white:
        shaded, white = marks.shaded.bit_count(), marks.white.bit_count()
        if len(step.cases) > 1:
            return f"They all agree on {count} cells: {shaded} shaded and {white} white."
        return f"That settles {count} cells: {shaded} shaded and {white} white."
    elif step.technique == "quota":
        outcome = f"{'all' if marks.known == step.area else 'the rest'} of it is {colour}"
    elif step.colour:
        whose = "their" if len(step.regions) > 1 else "its"
        outcome = f"{whose} other {count} open cells are {colour}"
    else:
        outcome = f"these {count} cells are {colour}"
    if len(step.cases) > 1 and step.technique != "detour":
        return f"In {'both' if len(step.cases) == 2 else 'every one'} of them, {outcome}."
    return f"So {outcome}."


def filled(puzzle: Puzzle, step: Deduction) -> str:
    """What a comparison of cases fills."""
    subject = region(puzzle, step.regions[0])
    if step.technique == "region-cases":
        return subject
    other = puzzle.grid.name(first(puzzle.regions[step.regions[1]].cells))
    return f"{subject.replace('region', 'regions')} and {other}"


def without(step: Deduction) -> str:
    """What is wrong with the fillings that are not shown."""
    faults = " or ".join(_FAULTS[rule] for rule in step.struck_by)
    return f" without {faults}" if faults else ""


def _quota(puzzle: Puzzle, step: Deduction) -> str:
    counted = puzzle.regions[step.regions[0]]
    number = counted.number or 0
    needed = amount(number, "shaded cell")
    if number == 0:
        return "This region's number is 0."
    if number == counted.size:
        return f"This region needs {needed} and has just {amount(number, 'cell')}."
    if step.colour is Colour.SHADED:
        return f"This region already has its {needed}."
    left = "1 of its cells is" if number == 1 else f"{number} of its cells are"
    return f"This region needs {needed}, and only {left} not white."


def _quad(puzzle: Puzzle, step: Deduction) -> str:
    window = step.lines[0]
    ends = 1 << first(window) | 1 << window.bit_length() - 1
    if step.marks.known & ends:
        return (
            f"Three {step.colour} cells stand together in {line(puzzle, window)}, "
            "and a fourth is not allowed."
        )
    return f"A {step.colour} cell in this gap would make four together in {line(puzzle, window)}."


def _owed(puzzle: Puzzle, step: Deduction) -> str:
    owing = [region(puzzle, index) for index in step.regions]
    owing += [f"a strip of four in {line(puzzle, window)}" for window in step.lines]
    debt = f"{capital(' and '.join(owing))} still {'needs' if len(owing) == 1 else 'need'} shading"
    if step.marks.white:
        return f"{debt} outside this pocket. Shading inside could never join it."
    return f"{debt}. That puts shading on both sides of this gap, and no other route joins it up."


def _strips(puzzle: Puzzle, step: Deduction) -> str:
    count = len(step.lines)
    if count == 1:
        need = f"A strip of four in {line(puzzle, step.lines[0])} needs a {step.colour} cell"
    else:
        need = f"Each of these {count} strips of four needs its own {step.colour} cell"
    if len(step.regions) > 1:
        return f"{need}, and these regions have room for only {count} more between them."
    return f"{need}, and {region(puzzle, step.regions[0])} has room for only {count} more."
