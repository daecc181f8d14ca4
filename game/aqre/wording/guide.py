"""The guide speaks to someone who has never seen Aqre, a rule at a time."""

from aqre.engine.deduction import Deduction, Line, Overfill, Twin
from aqre.engine.marks import Colour
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.table import family_named
from aqre.language import say, say_n
from aqre.rule_words import rule_words
from aqre.wording.families import title


def heading(idea: str | None, *, is_new: bool) -> tuple[str, str]:
    """Return a small line and a title, for a puzzle about a technique or a family."""
    rules = {
        "quota": (say("A first rule"), say("Numbers count shading")),
        "quad": (say("Another rule"), say("Never four in a line")),
        "way-out": (say("The last rule"), say("All shading joins up")),
    }
    if not (idea and family_named(idea)):
        return "", say("A tip")
    if not is_new:
        return say("The key to this one"), title(idea)
    return rules.get(idea) or (say("A new idea"), title(idea))


def reason(puzzle: Puzzle, step: Deduction) -> str:
    """Say why a step of one of the three rules holds."""
    if isinstance(step.reason, Line) and step.marks.white:
        return say("One more shaded cell would make four shaded cells in a line.")
    if isinstance(step.reason, Line):
        return say("One more white cell would make four white cells in a line.")
    if isinstance(step.reason, Twin):
        return rule_words(step.reason.variant).rule
    if not isinstance(step.reason, Overfill):
        return {
            "way-out": say("This shading must join the rest, edge to edge, and has one way out."),
            "pocket": say("White cells wall this off. Shading here could never join the rest."),
        }.get(step.technique, say("Every way from one part of the shading to another passes here."))
    (region,) = step.reason.regions
    if (n := puzzle.number_of.get(region)) is None:
        return say("Half of this row has one colour already, so the rest has the other.")
    if not n:
        return say("This region says 0, so none of its cells is shaded.")
    if step.marks.white:
        return say("This region says {n}, and has that many shaded already.", n=n)
    if n == region.bit_count():
        return say(
            "Thick lines enclose a region. This one says {n}, "
            "and has just that many cells: all are shaded.",
            n=n,
        )
    return say("This region says {n}, and needs every cell that it has left.", n=n)


def by_mouse(colour: Colour, count: int, *, one_click: bool) -> str:
    """Say how to mark the ringed cells with the mouse."""
    if colour is Colour.WHITE:
        return say_n(
            "Right-click the ringed cell to mark it white.",
            "Right-click each ringed cell to mark it white.",
            count,
        )
    if one_click:
        return say_n(
            "Click the ringed cell to shade it.", "Click each ringed cell to shade it.", count
        )
    return say_n(
        "Click the ringed cell, and then Shade.",
        "Drag across the ringed cells to shade them. Or click one, and then Shade.",
        count,
    )


def by_keys(colour: Colour, count: int, key: str) -> str:
    """Say how to mark the ringed cells with a key."""
    if colour is Colour.SHADED:
        return say_n(
            "Move to the ringed cell, and press {key} to shade it.",
            "Move to each ringed cell, and press {key} to shade it.",
            count,
            key=key,
        )
    return say_n(
        "Move to the ringed cell, and press {key} to mark it white.",
        "Move to each ringed cell, and press {key} to mark it white.",
        count,
        key=key,
    )
