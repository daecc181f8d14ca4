"""The lesson of `barrier`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "barrier",
    "Two neighbours cannot both be shaded if that would make four in a line or overfill their "
    "region. No route steps between them, so treat that edge as a wall.",
    """
    ------ ??#???
    ------ ??????
    -aa--- ??????
    -aa--b ??????
    -aa--b ???.#?
    """,
    a=4,
    b=1,
)
