"""The words for the rules are in `aqre.rule_words`, below the formats that print them."""

from aqre.rule_words import rule_words

__all__ = ["rule_words"]
