"""The lesson of `owed`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "owed",
    "A number promises shading before you know where it goes. "
    "That shading has to join up too, so it makes pockets and bridges of its own.",
    """
    aa--- ???.?
    aa--- ???.?
    ----- ?????
    ----- ?.???
    ----- .??#?
    """,
    a=2,
)
