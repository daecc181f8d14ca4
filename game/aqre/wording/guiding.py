"""What the guide says: to someone who has never seen Aqre, a rule at a time."""

from aqre.engine.deduction import Deduction
from aqre.engine.marks import Colour
from aqre.engine.puzzle import Puzzle
from aqre.wording.catalog import WORDS

YOUR_TURN = "The rest is yours."

_RULES = {
    "quota": ("A first rule", "Numbers count shading"),
    "quad": ("Another rule", "Never four in a line"),
    "way-out": ("The last rule", "All shading joins up"),
}
_JOINING = {
    "way-out": "This shading must join the rest, edge to edge, and it has only one way out.",
    "pocket": "White cells wall this off. Shading here could never join the rest.",
    "bridge": "Every way from one part of the shading to another passes through here.",
}


def heading(technique: str | None, *, is_new: bool) -> tuple[str, str]:
    """A small line and a title, for a puzzle about a technique or about none."""
    if not technique or technique not in WORDS:
        return "Nothing new", "Use what you know"
    if not is_new:
        return "The key to this one", WORDS[technique].title
    return _RULES.get(technique) or ("A new idea", WORDS[technique].title)


def reason(puzzle: Puzzle, step: Deduction) -> str:
    """Why a step of one of the three rules holds."""
    if step.lines:
        return f"One more {step.colour} cell would make four {step.colour} cells in a line."
    if step.technique in _JOINING:
        return _JOINING[step.technique]
    region = puzzle.regions[step.regions[0]]
    if region.number == 0:
        return "This region says 0, so none of its cells is shaded."
    if step.marks.white:
        return f"This region says {region.number}, and has that many shaded already."
    if region.number == region.cells.bit_count():
        return (
            f"Thick lines enclose a region. This one says {region.number}, "
            "and has just that many cells: all are shaded."
        )
    return f"This region says {region.number}, and needs every cell that it has left."


def by_mouse(colour: Colour, count: int, *, one_click: bool) -> str:
    if colour is Colour.WHITE:
        return f"Right-click {_ringed(count)} to mark it white."
    if one_click:
        return f"Click {_ringed(count)} to shade it."
    if count > 1:
        return "Drag across the ringed cells to shade them. Or click one, and then Shade."
    return "Click the ringed cell, and then Shade."


def by_keys(colour: Colour, count: int, key: str, arrows: str) -> str:
    does = "shade it" if colour is Colour.SHADED else "mark it white"
    return f"Move to {_ringed(count)} with the {arrows}, and press {key or 'Enter'} to {does}."


def _ringed(count: int) -> str:
    return "the ringed cell" if count == 1 else "each ringed cell"
