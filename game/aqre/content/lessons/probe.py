"""The lesson of `probe`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "probe",
    "When nothing is direct, suppose a mark and follow what it forces. If that breaks a rule, "
    "the cell takes the other colour.",
    """
    ------ ???#??
    --aaa- ??????
    -bb--- ???#??
    bb---- ??????
    b----- ?.????
    """,
    a=1,
    b=2,
)
