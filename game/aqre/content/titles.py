"""The title of a shipped board, such as "Misty Hedge", is a pair from a few translated words."""

from aqre.language import later, say

QUALITIES = (
    later("Morning {thing}"),
    later("Evening {thing}"),
    later("Midnight {thing}"),
    later("Winter {thing}"),
    later("Spring {thing}"),
    later("Summer {thing}"),
    later("Autumn {thing}"),
    later("Mossy {thing}"),
    later("Misty {thing}"),
    later("Sunlit {thing}"),
    later("Moonlit {thing}"),
    later("Quiet {thing}"),
    later("Hidden {thing}"),
    later("Old {thing}"),
    later("Amber {thing}"),
    later("Ivory {thing}"),
    later("Violet {thing}"),
    later("Silver {thing}"),
    later("Rainy {thing}"),
    later("Frosted {thing}"),
    later("Cedar {thing}"),
    later("Jade {thing}"),
    later("Northern {thing}"),
    later("Sleepy {thing}"),
)
THINGS = (
    later("Parquet"),
    later("Flagstones"),
    later("Terrace"),
    later("Seedlings"),
    later("Trellis"),
    later("Orchard"),
    later("Lanterns"),
    later("Hedge"),
    later("Cloister"),
    later("Courtyard"),
    later("Glasshouse"),
    later("Pavilion"),
    later("Nursery"),
    later("Leaf Fall"),
    later("Border"),
    later("Reeds"),
    later("Bamboo"),
    later("Cascade"),
    later("Hillside"),
    later("Lily Pond"),
    later("Rockery"),
    later("Clearing"),
)
_OF_THE_BANK = (
    later("Chorus"),
    later("Cold Frame"),
    later("Conservatory"),
    later("Echo"),
    later("Eddy"),
    later("Islets"),
    later("Ladder"),
    later("Mosaic"),
    later("Patchwork"),
    later("Refrain"),
    later("Rosette"),
    later("Shutters"),
    later("Weathervane"),
    later("Weave"),
    later("Whirligig"),
)


def worded(words: str) -> str:
    """Return a title or a tip of a shipped pack in the player's language."""
    first, _, thing = words.partition(" ")
    if (quality := f"{first} {{thing}}") in QUALITIES and thing in THINGS + _OF_THE_BANK:
        return say(quality, thing=say(thing))
    return say(words)
