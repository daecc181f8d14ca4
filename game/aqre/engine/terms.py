"""A refusal may name an id, which is then given as a word of the player's language."""

from aqre.language import later, say

_TERMS = {
    later("gentle"),
    later("easy"),
    later("medium"),
    later("hard"),
    later("expert"),
    later("reach"),
    later("counting"),
    later("one-each"),
    later("spanning"),
    later("weaving"),
    later("pairs"),
    later("barriers"),
    later("what-if"),
    later("cases"),
    later("numbers"),
    later("lines"),
    later("joining"),
    later("tiling"),
    later("same-number"),
    later("lattice"),
    later("frame"),
    later("pinwheel"),
    later("rooms"),
    later("mosaic"),
    later("stripes"),
    later("stairs"),
    later("islands"),
    later("leaf"),
    later("flower"),
    later("pond"),
    later("heart"),
    later("borders"),
    later("symmetry"),
    later("paint"),
    later("balance"),
    later("rotate"),
    later("mirror"),
}


def term(id: str | None) -> str:
    """Return the word for an id. An unknown id is given as it is, and None as nothing."""
    return say(id) if id and id in _TERMS else id or ""
