"""The lesson of `two-regions`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "two-regions",
    "Neighbouring regions limit each other. Fill both at once, drop what breaks a rule, and see "
    "what the rest share.",
    """
    -abb+ ?????
    aaabc ?????
    =adcc ??#??
    =ddd= ????#
    ===== ?????
    """,
    a=3,
    b=1,
    c=2,
    d=3,
)
