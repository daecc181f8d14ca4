"""The words of `least-shading`."""

from aqre.wording import counting
from aqre.wording.words import Words

WORDS = Words(
    "Least shading",
    "Look for lines of four that still need a shaded cell from the lit region.",
    counting.TERMINAL,
    counting.BOARD,
)
