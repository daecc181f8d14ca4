"""The words of `fork`."""

from aqre.wording.words import Words

WORDS = Words(
    "What if, with a fork", "Try a mark in the lit area, then try a second cell in both colours."
)
