"""The words of `joined-cases`."""

from aqre.engine.deduction import Deduction
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Rule
from aqre.wording import cases
from aqre.wording.words import Board, Saying, Terminal, Words, say


def _either(one: Saying | None, two: Saying | None) -> Saying:
    """The words for one region or for two, with joining among the rules that strike a filling."""

    def words(puzzle: Puzzle, step: Deduction) -> str:
        step = step._replace(struck_by=(*step.struck_by, Rule.CONNECTIVITY))
        return say(two if len(step.regions) > 1 else one, puzzle, step)

    return words


_ONE, _TWO = cases.terminal(pair=False), cases.terminal(pair=True)
_SHOWN_ONE, _SHOWN_TWO = cases.board(pair=False), cases.board(pair=True)

WORDS = Words(
    "Cases that must join",
    "List the few ways to fill the lit cells, and strike those that leave shading no route.",
    Terminal(
        _either(_ONE.argument, _TWO.argument),
        _either(_ONE.brief, _TWO.brief),
        _either(_ONE.ending, _TWO.ending),
    ),
    Board(
        _either(_SHOWN_ONE.reason, _SHOWN_TWO.reason), _either(_SHOWN_ONE.breaks, _SHOWN_TWO.breaks)
    ),
)
