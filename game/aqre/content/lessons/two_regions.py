"""The lesson of `two-regions`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "two-regions",
    "Neighbouring regions limit each other. Fill both at once, drop what breaks a rule, and see "
    "what the rest share.",
    """
    aaa-- ?????
    aaa-- ?#???
    bb+c- ?????
    bb+cc ?????
    =dd~c ?????
    """,
    a=4,
    b=1,
    c=3,
    d=1,
)
