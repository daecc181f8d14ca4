"""The words of `bridge`."""

from aqre.wording.words import Board, Terminal, Words

WORDS = Words(
    "Bridge",
    "See how the shading near the lit cells can reach the rest.",
    Terminal(
        "There is shading on both sides of this gap, and no other route joins it up.",
        "the only route",
    ),
    Board(
        "Shading lies on both sides of this wall, and can join only through its one gap.", wall=True
    ),
)
