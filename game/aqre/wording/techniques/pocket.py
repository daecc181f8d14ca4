"""The words of `pocket`."""

from aqre.wording.words import Board, Terminal, Words

WORDS = Words(
    "Sealed pocket",
    "See what the lit white cells shut in.",
    Terminal(
        "White cells wall off this pocket. Shading in it could never join the rest.",
        "walled off",
        "the shading at {spot} is cut off from the rest",
        "cuts shading off",
    ),
    Board(
        "Shading behind this wall of white cells could never join the rest.",
        "Now a wall of white cells cuts the striped shading off from the rest.",
        wall=True,
    ),
)
