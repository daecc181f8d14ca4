"""This module words the rules for a player: the three of Aqre, each extra rule, and holes."""

from typing import NamedTuple

from aqre.engine.rules import Variant
from aqre.language import say


class RuleWords(NamedTuple):
    """These are the name of an extra rule, and the ways in which it is told."""

    title: str
    short: str
    """These few words stand beside the board."""
    rule: str
    broken: str = ""
    """Check says this when the rule is broken."""


def plain_rules() -> list[str]:
    """Return the three rules in full, for a reader who has only paper or a link."""
    return [
        say("Shade some cells and leave the others white, so that three rules hold."),
        say(
            "1. Thick borders cut the grid into regions. A region with a number holds exactly that "
            "many shaded cells. One without a number may hold any amount."
        ),
        say("2. All shaded cells form one group, joined edge to edge. Corners do not join."),
        say(
            "3. No row or column has four shaded cells in a run, or four white ones. "
            "A border does not break a run."
        ),
    ]


def rule_words(variant: Variant | None) -> RuleWords:
    """Return the words for an extra rule, or with None those for holes."""
    return {
        Variant.BORDERS: RuleWords(
            say("Borders"),
            say("Colours differ across every border."),
            say(
                "At every thick border, one of the two cells is shaded and the other is white. "
                "A border inside a region counts too. The board’s outline does not."
            ),
            say("Two cells at a border have the same colour."),
        ),
        Variant.SYMMETRY: RuleWords(
            say("Symmetry"),
            say("Each region looks the same after a half turn."),
            say(
                "The shading of each region is the same after a half turn about the centre of "
                "the smallest rectangle round it. A cell that the turn takes out of its region "
                "is white."
            ),
            say("A region’s shading changes in a half turn."),
        ),
        Variant.PAINT: RuleWords(
            say("Paint"),
            say("Each region is all one colour."),
            say("Each region is either all shaded or all white."),
            say("A region has both colours in it."),
        ),
        Variant.BALANCE: RuleWords(
            say("Balance"),
            say("Half of each row is shaded."),
            say("Each row has as many shaded cells as white ones. Columns need not."),
            say("More than half of a row has one colour."),
        ),
        None: RuleWords(
            say("Holes"),
            say("A hole ends a line, and nothing joins through it."),
            say(
                "A hole is no cell. No shading joins through it, "
                "and the cells on its two sides are not in one line."
            ),
        ),
    }[variant]


def rule_in_full(variant: Variant | None) -> str:
    """Return an extra rule for paper and Penpa+, where a hole is crossed out to tell it apart."""
    rule = rule_words(variant).rule
    return rule if variant else say("{rule} A hole inside the board is crossed out.", rule=rule)
