"""The lesson of `pocket`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "pocket",
    "White cells can wall off part of the board, even if they touch only at corners. "
    "With shading outside the wall, there can be none inside.",
    """
    ----- ??.??
    ----- ?.???
    ----- .????
    ----- ???#?
    ----- ?????
    """,
)
