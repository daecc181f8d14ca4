"""The words of `probe`."""

from aqre.wording.words import Words

WORDS = Words("What if", "Try a mark in the lit area, and follow what it forces.")
