"""The words of `search`."""

from aqre.wording.words import Words

WORDS = Words(
    "Search hint", "One of the lit cells is certain, though no short argument was found for it."
)
