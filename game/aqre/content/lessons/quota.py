"""The lesson of `quota`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "quota",
    "A region that has its number takes no more shading. "
    "One that needs every cell it has left takes them all.",
    """
    ---- ????
    -aa- ?##?
    -aa- ????
    ---- ????
    """,
    a=2,
)
