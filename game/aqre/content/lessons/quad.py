"""The lesson of `quad`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "quad",
    "Three cells of one colour in a line of four decide the fourth. "
    "It may be at an end, or in a gap that is easy to miss.",
    """
    ---- ????
    ---- ##?#
    ---- ????
    ---- ????
    """,
)
