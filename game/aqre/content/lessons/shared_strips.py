"""The lesson of `shared-strips`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "shared-strips",
    "A line of four may cross a border, and then either region can pay for it. "
    "Add the two numbers, and count lines against the total.",
    """
    ----- ?????
    aabb- ?????
    aabb- ?????
    aa--- ?????
    ----- ?????
    """,
    a=5,
    b=3,
)
