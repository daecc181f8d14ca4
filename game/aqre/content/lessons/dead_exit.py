"""The lesson of `dead-exit`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "dead-exit",
    "Before you leave by an exit, see which white cells it forces. "
    "Three in a line are capped at once, and the caps may shut the group in.",
    """
    ----- ?##??
    ----- ?..??
    ----- ???#?
    ----- ???#?
    ----- ?????
    """,
)
