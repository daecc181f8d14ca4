"""What a player calls the difficulties, themes and shapes, which files and commands know by id."""

import re

from aqre.language import later, say

_DIFFICULTIES = {
    "gentle": later("gentle"),
    "easy": later("easy"),
    "medium": later("medium"),
    "hard": later("hard"),
    "expert": later("expert"),
}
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
"""What a pack is stored as until it has a name."""
GENERATOR = later("the Aqre generator")
"""The author of the shipped boards."""


def label(id: str | None) -> str:
    return say(KINDS[id]) if id in KINDS else id or ""


def difficulty(id: str | None) -> str:
    """As it stands among other words."""
    return say(_DIFFICULTIES[id]) if id in _DIFFICULTIES else id or ""


def author(name: str) -> str:
    return say(name) if name == GENERATOR else name


def numbered(kind: str, number: int) -> str:
    """The title of a generated puzzle as it is stored, which is in English."""
    return f"{KINDS.get(kind, kind)} no. {number}"


def shown(title: str) -> str:
    """A title that the game has given, in the player's language. Any other stays as it is."""
    if title in (OWN_PACK, PASTED_PACK):
        return say(title)
    found = re.fullmatch(r"(?:(\d+×\d+)|([A-Za-z ]+)) no\. (\d+)", title)
    if not found or not (found[1] or found[2] in KINDS.values()):
        return title
    return say("{kind} no. {number}", kind=found[1] or say(found[2]), number=found[3])
