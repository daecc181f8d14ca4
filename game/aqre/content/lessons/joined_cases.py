"""The lesson of `joined-cases`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "joined-cases",
    "List the few ways to fill a region, and strike out those that leave some shading no legal "
    "route. What the remaining ways agree on is certain.",
    """
    aa--- ?????
    -a--- ?????
    ----b ?????
    ---bb ??#??
    -cccc ?????
    """,
    a=1,
    b=1,
    c=2,
)
