"""The lesson of `way-out`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "way-out",
    "All the shading has to join up. "
    "When a group has a single open neighbour, it must grow through that cell.",
    """
    ---- ##.?
    ---- .???
    ---- ????
    ---- ??#?
    """,
)
