"""The lesson of `most-shading`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "most-shading",
    "A region's number also tells you how many of its cells are white. "
    "If separate lines of four use those up, its other cells are shaded.",
    """
    ----- ?????
    aaaa- ?????
    bba-- ?????
    baaaa ?????
    bbbbb ?????
    """,
    a=7,
)
