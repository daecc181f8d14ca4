"""The lesson of `out-of-reach`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "out-of-reach",
    "Every cell of a route is shaded, so no route may make four in a line or overfill a region. "
    "A cell that only such routes could reach is white.",
    """
    --a++ ?#???
    bbaa+ ???.?
    bbc++ ????.
    ++cc+ ?????
    +++++ ?????
    """,
    a=1,
    b=3,
    c=2,
)
