"""The lesson of `least-shading`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "least-shading",
    "Every line of four needs a shaded cell. "
    "If separate lines inside a region use up its number, its other cells are white.",
    """
    ----- ?????
    aaaa- ?????
    aaaa- ?????
    ba--- ?????
    bb--- ?????
    """,
    a=2,
)
