"""Each of the three themes has a palette of colours."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from aqre.saves.settings import ThemeName

Tone: TypeAlias = Literal[
    "ink", "soft", "faint", "accent", "on_accent", "good", "bad", "hint", "paper", "well"
]
"""A tone names the colour of a palette in which words or a rule are drawn."""


@dataclass(frozen=True, eq=False, repr=False)
class Palette:
    """A palette has its colours as `#rrggbb`. `assets/theme.json` refers to them by these names.

    There are only three, so they compare by identity, which keeps them quick as keys of caches.
    """

    name: ThemeName = "day"
    # Cards and their words.
    paper: str = "#f7f1e3"
    well: str = "#eee5d0"
    edge: str = "#d3c5a6"
    ink: str = "#33293a"
    soft: str = "#6b5f6b"
    faint: str = "#b0a494"
    accent: str = "#8e3a78"
    accent_hover: str = "#a6498d"
    on_accent: str = "#fffaf2"
    button: str = "#fffcf4"
    button_hover: str = "#ffffff"
    chosen: str = "#edd3e3"
    good: str = "#3d6b47"
    bad: str = "#b02f27"
    focus: str = "#1f7a78"
    # The board.
    stone: str = "#f4eddd"
    unknown: str = "#dccfb2"
    dot: str = "#8c7d61"
    white: str = "#fffdf7"
    shaded: str = "#7a63bd"
    link: str = "#a3306f"
    line: str = "#b9ab8d"
    border: str = "#1f1729"
    cursor: str = "#0f8683"
    region: str = "#3cc0b0"
    hint: str = "#f2a516"
    hint_ink: str = "#8a4b00"
    error: str = "#dd3427"
    groups: tuple[str, ...] = (
        "#7a63bd",
        "#3f7468",
        "#9a5068",
        "#3f6b9c",
        "#85682f",
        "#87519a",
        "#5b7337",
        "#9a5a3c",
    )


PALETTES: dict[ThemeName, Palette] = {
    "day": Palette(),
    "evening": Palette(
        name="evening",
        paper="#2b2c3a",
        well="#232431",
        edge="#4c4c63",
        ink="#f1e8d8",
        soft="#b9b1b6",
        faint="#6d6b7e",
        accent="#e3a3cd",
        accent_hover="#f0b9dd",
        on_accent="#2a1f2e",
        button="#383a4d",
        button_hover="#44475c",
        chosen="#64496b",
        good="#9fd3a4",
        bad="#ff9d8f",
        focus="#7fdcd2",
        stone="#363746",
        unknown="#c0b5a4",
        dot="#5f564f",
        white="#f9f2e2",
        shaded="#6c5aae",
        line="#9b9183",
        border="#121019",
        cursor="#05706e",
    ),
    "contrast": Palette(
        name="contrast",
        paper="#000000",
        well="#141414",
        edge="#ffffff",
        ink="#ffffff",
        soft="#e6e6e6",
        faint="#858585",
        accent="#ffe14a",
        accent_hover="#fff09a",
        on_accent="#000000",
        button="#000000",
        button_hover="#333333",
        chosen="#26389c",
        good="#7dff96",
        bad="#ff9a8c",
        focus="#3ff2ff",
        unknown="#b5b5b5",
        dot="#000000",
        white="#ffffff",
        shaded="#4159e6",
        line="#8a8a8a",
        border="#000000",
        cursor="#006b6b",
        hint="#ffc400",
        hint_ink="#5c3000",
        error="#e60000",
    ),
}
