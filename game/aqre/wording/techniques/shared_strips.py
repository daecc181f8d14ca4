"""The words of `shared-strips`."""

from aqre.wording import counting
from aqre.wording.words import Words

WORDS = Words(
    "Shared lines",
    "Add the lit regions together, and look for lines of four across them.",
    counting.TERMINAL,
    counting.BOARD,
)
