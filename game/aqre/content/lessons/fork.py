"""The lesson of `fork`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "fork",
    "Sometimes a supposed mark leads to a choice instead of a broken rule. If both colours of "
    "that second cell fail, the first mark was wrong.",
    """
    -abbb .???.
    -ab+b ??##.
    -a+++ ??.??
    -a+c+ ??#??
    dddc+ ????#
    dddc+ ???.#
    """,
    a=3,
    b=2,
    c=1,
    d=4,
)
