"""The makes of pad, and what each calls its buttons. The game's own names are the Xbox ones."""

from enum import StrEnum, auto

from aqre.language import later, say


class Brand(StrEnum):
    XBOX = auto()
    PLAYSTATION = auto()
    NINTENDO = auto()


_VENDORS = {0x054C: Brand.PLAYSTATION, 0x057E: Brand.NINTENDO}
_WORDS = {
    Brand.PLAYSTATION: ("playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"),
    Brand.NINTENDO: ("nintendo", "switch", "joy-con"),
}
_NAMES = {
    Brand.XBOX: {"Select": "View", "Start": "Menu", "L3": "LS", "R3": "RS"},
    Brand.PLAYSTATION: {
        **{"A": "Cross", "B": "Circle", "X": "Square", "Y": "Triangle"},
        **{"LB": "L1", "RB": "R1", "LT": "L2", "RT": "R2", "Select": "Share", "Start": "Options"},
    },
    # SDL reports a Nintendo pad's face buttons by their letters, wherever they sit.
    Brand.NINTENDO: {
        **{"LB": "L", "RB": "R", "LT": "ZL", "RT": "ZR", "Select": "−", "Start": "+"},
        **{"L3": "LS", "R3": "RS"},
    },
}


_UNPRINTED = {
    *(later("Cross"), later("Circle"), later("Square"), later("Triangle")),
    *(later("Up"), later("Down"), later("Left"), later("Right")),
}


def brand_of(name: str, guid: str) -> Brand:
    """By the maker's USB number, which SDL puts in the GUID, or else by the pad's name."""
    vendor = int.from_bytes(bytes.fromhex(guid[8:12]), "little")
    named = (brand for brand, words in _WORDS.items() if any(w in name.lower() for w in words))
    return _VENDORS.get(vendor) or next(named, Brand.XBOX)


def pad_label(name: str) -> str:
    """What is printed on a button stays. A shape or a direction is put into words."""
    return say(name) if name in _UNPRINTED else name


def pad_name(name: str, brand: Brand) -> str:
    return pad_label(_NAMES[brand].get(name, name))
