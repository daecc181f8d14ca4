"""The lesson of `bridge`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "bridge",
    "Follow a wall of white cells until you find its gap. "
    "If there is shading on both sides, it has to pass through there.",
    """
    ----- ???.?
    ----- ?#?.?
    ----- ?????
    ----- ..?#?
    ----- ?????
    """,
)
