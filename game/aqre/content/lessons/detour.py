"""The lesson of `detour`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "detour",
    "Shading cannot run straight through four cells, so one of them will be white. "
    "If the way round is the same whichever that is, it is shaded.",
    """
    ----- #??#?
    ----- ?????
    ----- .????
    ----- ?????
    ----- ?????
    """,
)
