"""The words of `most-shading`."""

from aqre.wording import counting
from aqre.wording.words import Words

WORDS = Words(
    "Most shading",
    "Look for lines of four that still need a white cell from the lit region.",
    counting.TERMINAL,
    counting.BOARD,
)
