"""The lesson of `too-costly`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "too-costly",
    "A shaded cell needs a route to the rest, and the route is shaded too. "
    "Deep inside a region with a small number, there may not be enough to pay for one.",
    """
    aaa-- ?????
    aaa-- ?????
    aaa-- ?????
    ----- ????#
    ----- ?????
    """,
    a=2,
)
