"""The lesson of `two-regions`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "two-regions",
    "Neighbouring regions limit each other. "
    "Fill both at once, drop what breaks a rule, and see what the rest share.",
    """
    ---- ????
    ---a ???#
    -bba ????
    -bba ????
    """,
    a=2,
    b=1,
)
