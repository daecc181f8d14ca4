"""The words shared by the techniques that count lines of four against regions."""

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.puzzle import Puzzle
from aqre.wording.phrases import amount, line, outlined, region
from aqre.wording.words import Board, Terminal


def _argument(puzzle: Puzzle, step: Deduction) -> str:
    count = len(step.lines)
    if count == 1:
        need = f"A line of four in {line(puzzle, step.lines[0])} needs a {step.colour} cell"
    else:
        need = f"Each of these {count} lines of four needs its own {step.colour} cell"
    if len(step.regions) > 1:
        return f"{need}, and these regions have room for only {count} more between them."
    return f"{need}, and {region(puzzle, step.regions[0])} has room for only {count} more."


def _brief(puzzle: Puzzle, step: Deduction) -> str:
    if len(step.lines) == 1:
        return f"a line of four takes the last {step.colour} cell"
    return f"{len(step.lines)} lines of four take the last {step.colour} cells"


def _ending(puzzle: Puzzle, step: Deduction) -> str:
    count, payer = len(step.lines), region(puzzle, step.regions[0])
    payer += " and its neighbour have" if len(step.regions) > 1 else " has"
    return (
        f"{amount(count, 'line')} of four each need a {step.colour} cell, "
        f"but {payer} room for only {count - 1}"
    )


def _opening(puzzle: Puzzle, step: Deduction) -> str:
    number = sum(puzzle.regions[index].number or 0 for index in step.regions)
    size = sum(puzzle.regions[index].size for index in step.regions)
    subject = "Together, the outlined regions hold" if step.regions[1:] else _HOLDS
    if step.colour is Colour.SHADED:
        return f"{subject} just {amount(number, 'shaded cell')}."
    return f"{subject} {number} shaded cells out of {size}, so just {size - number} can be white."


_HOLDS = "The outlined region holds"


def _need(step: Deduction) -> str:
    if len(step.lines) == 1:
        return f"The framed line of four needs a {step.colour} cell"
    return f"Each of the {len(step.lines)} framed lines of four needs its own {step.colour} cell"


def _reason(puzzle: Puzzle, step: Deduction) -> str:
    return f"{_need(step)}. That is all that {outlined(step, 'has', 'have')} left."


def _breaks(puzzle: Puzzle, step: Deduction) -> str:
    return f"{_need(step)}, but {outlined(step, 'has', 'have')} only {len(step.lines) - 1} left."


TERMINAL = Terminal(_argument, _brief, _ending)
BOARD = Board(_reason, _breaks, _opening)
