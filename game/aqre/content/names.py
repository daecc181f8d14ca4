"""A player has names for the difficulties, themes and shapes that files and commands know by id."""

import re

from aqre.language import later, say

KINDS = {
    "gentle": later("Gentle"),
    "easy": later("Easy"),
    "medium": later("Medium"),
    "hard": later("Hard"),
    "expert": later("Expert"),
    "tiling": later("Tiling"),
    "same-number": later("Same number"),
    "lattice": later("Lattice"),
    "frame": later("Frame"),
    "pinwheel": later("Pinwheel"),
    "rooms": later("Rooms"),
    "mosaic": later("Mosaic"),
    "stripes": later("Stripes"),
    "stairs": later("Stairs"),
    "islands": later("Islands"),
    "leaf": later("Leaf"),
    "flower": later("Flower"),
    "pond": later("Pond"),
    "heart": later("Heart"),
    "borders": later("Borders"),
    "symmetry": later("Symmetry"),
    "paint": later("Paint"),
    "balance": later("Balance"),
}
OWN_PACK, PASTED_PACK = later("My pack"), later("Pasted puzzles")
"""A pack is stored under one of these titles until it is given a name."""
GENERATOR = later("the Aqre generator")
"""This is the author of the shipped boards."""


def label(id: str | None) -> str:
    """Return the name of a kind of puzzle as it stands alone, on a button or in a heading."""
    return say(KINDS[id]) if id in KINDS else id or ""


def author(name: str) -> str:
    return say(name) if name == GENERATOR else name


def numbered(kind: str, number: int) -> str:
    """Return the title of a generated puzzle as it is stored, which is in English."""
    return f"{KINDS.get(kind, kind)} no. {number}"


def shown(title: str) -> str:
    """Return a title that the game has given in the player's language, or any other as it is."""
    if title in (OWN_PACK, PASTED_PACK):
        return say(title)
    found = re.fullmatch(r"(?:(\d+×\d+)|([A-Za-z ]+)) no\. (\d+)", title)
    if not found or not (found[1] or found[2] in KINDS.values()):
        return title
    return say("{kind} no. {number}", kind=found[1] or say(found[2]), number=found[3])
