"""The words of `both-cases`."""

from aqre.wording.words import Words

WORDS = Words("Either way", "Try one of the lit cells in both colours, and compare what follows.")
