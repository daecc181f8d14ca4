"""The words of `dead-exit`."""

from aqre.wording.words import Words

WORDS = Words(
    "Dead exit", "Try each way out of the lit shading, and see which white cells it forces."
)
