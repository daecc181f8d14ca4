"""The lesson of `winding`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "winding",
    "Rule out each route that would make four in a line or overfill a region. A cell that all "
    "the remaining routes pass through is shaded.",
    """
    ----- ?#?.?
    --aa- ??.#?
    ----- ?????
    --bb- ???.?
    -bbb- ?????
    """,
    a=1,
    b=3,
)
