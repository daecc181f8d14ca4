"""The lesson of `probe`."""

from aqre.content.lessons.lesson import drawn

LESSON = drawn(
    "probe",
    "When nothing is direct, suppose a mark and follow what it forces. If that breaks a rule, "
    "the cell takes the other colour.",
    """
    --ab++ ???.??
    ccab++ ???.??
    ccabdd ???#?.
    cc==d= ??????
    ====== ??????
    """,
    a=2,
    b=1,
    c=4,
    d=1,
)
