"""The words of `two-regions`."""

from aqre.wording import cases
from aqre.wording.words import Words

WORDS = Words(
    "Two regions together",
    "Work out the ways to fill the two lit regions at once.",
    cases.terminal(pair=True),
    cases.board(pair=True),
)
