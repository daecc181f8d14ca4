"""The words of `region-cases`."""

from aqre.wording import cases
from aqre.wording.words import Words

WORDS = Words(
    "Region cases",
    "Work out the ways in which the lit region can still be filled.",
    cases.terminal(pair=False),
    cases.board(pair=False),
)
