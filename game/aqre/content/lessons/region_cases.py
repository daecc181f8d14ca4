"""The lesson of `region-cases`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "region-cases",
    "A small region often has just a few possible fillings. "
    "List them: any cell on which they all agree is certain.",
    """
    ---- #???
    ---- ????
    aa-- ????
    aa-- ???#
    """,
    a=2,
)
