"""The words of `quad`."""

from aqre.engine.deduction import Deduction
from aqre.engine.grid import first
from aqre.engine.puzzle import Puzzle
from aqre.wording.phrases import line
from aqre.wording.words import Board, Terminal, Words


def _at_an_end(step: Deduction) -> bool:
    four = step.lines[0]
    return bool(step.marks.known & (1 << first(four) | 1 << four.bit_length() - 1))


def _argument(puzzle: Puzzle, step: Deduction) -> str:
    place = line(puzzle, step.lines[0])
    if _at_an_end(step):
        return f"Three {step.colour} cells stand together in {place}, and a fourth is not allowed."
    return f"A {step.colour} cell in this gap would make four together in {place}."


def _brief(puzzle: Puzzle, step: Deduction) -> str:
    return f"stops four {step.colour} in {line(puzzle, step.lines[0])}"


def _ending(puzzle: Puzzle, step: Deduction) -> str:
    return f"four {step.colour} cells stand together in {line(puzzle, step.lines[0])}"


def _reason(puzzle: Puzzle, step: Deduction) -> str:
    if _at_an_end(step):
        return f"Three {step.colour} cells stand in the framed line, and a fourth is not allowed."
    return f"A {step.colour} cell in the gap would make the framed line four of a colour."


def _breaks(puzzle: Puzzle, step: Deduction) -> str:
    return f"Now four {step.colour} cells stand in a line."


WORDS = Words(
    "No four in a line",
    "The lit line of four must not end up all one colour.",
    Terminal(_argument, _brief, _ending, "makes four in a line"),
    Board(_reason, _breaks),
)
