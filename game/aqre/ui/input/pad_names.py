"""The makes of pad, and what each calls its buttons. The game's own names are the Xbox ones."""

from enum import StrEnum, auto


class Family(StrEnum):
    XBOX = auto()
    PLAYSTATION = auto()
    NINTENDO = auto()


_VENDORS = {0x054C: Family.PLAYSTATION, 0x057E: Family.NINTENDO}
_WORDS = {
    Family.PLAYSTATION: ("playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"),
    Family.NINTENDO: ("nintendo", "switch", "joy-con"),
}
_NAMES = {
    Family.XBOX: {"Select": "View", "Start": "Menu", "L3": "LS", "R3": "RS"},
    Family.PLAYSTATION: {
        **{"A": "Cross", "B": "Circle", "X": "Square", "Y": "Triangle"},
        **{"LB": "L1", "RB": "R1", "LT": "L2", "RT": "R2", "Select": "Share", "Start": "Options"},
    },
    # SDL reports a Nintendo pad's face buttons by their letters, wherever they sit.
    Family.NINTENDO: {
        **{"LB": "L", "RB": "R", "LT": "ZL", "RT": "ZR", "Select": "−", "Start": "+"},
        **{"L3": "LS", "R3": "RS"},
    },
}


def family_of(name: str, guid: str) -> Family:
    """By the maker's USB number, which SDL puts in the GUID, or else by the pad's name."""
    vendor = int.from_bytes(bytes.fromhex(guid[8:12]), "little")
    named = (family for family, words in _WORDS.items() if any(w in name.lower() for w in words))
    return _VENDORS.get(vendor) or next(named, Family.XBOX)


def pad_name(name: str, family: Family) -> str:
    return _NAMES[family].get(name, name)
