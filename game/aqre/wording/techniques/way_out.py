"""The words of `way-out`."""

from aqre.wording.words import Board, Terminal, Words

WORDS = Words(
    "One way out",
    "See where the lit shading can still grow.",
    Terminal(
        "The shading here has to join the rest, and it has just one way out.", "the only way out"
    ),
    Board("The outlined shading has to join the rest, and it has just one way out.", group=True),
)
