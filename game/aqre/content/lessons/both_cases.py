"""The lesson of `both-cases`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "both-cases",
    "Try one cell in both colours, and follow each a little way. A mark that turns up both "
    "times is certain, whichever is right.",
    """
    ------ ????..
    ------ ????..
    --aa-- ?????.
    --aa-b ???.?#
    --a-bb ??.?##
    ----bb ???#.#
    """,
    a=1,
    b=4,
)
