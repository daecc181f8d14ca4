"""A small playable example of each technique: a position where it is the easiest step."""

from dataclasses import dataclass
from functools import cached_property

from aqre.engine.deduction import Deduction
from aqre.engine.grid import Cells, Grid
from aqre.engine.hints import hint
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region


@dataclass(frozen=True)
class Lesson:
    technique: str
    idea: str
    puzzle: Puzzle
    marks: Marks

    @cached_property
    def deduction(self) -> Deduction:
        """The step that Hint gives here, found when first wanted so that launch stays quick."""
        found = hint(self.puzzle, self.marks).deduction
        assert found is not None
        return found


def _lesson(technique: str, idea: str, picture: str, **numbers: int) -> Lesson:
    """The picture has the regions on the left, one letter each, and the marks on the right."""
    layout, marks = picture.split()[::2], picture.split()[1::2]
    grid = Grid(len(layout[0]), len(layout))
    areas: dict[str, Cells] = {}
    for row, labels in enumerate(layout):
        for column, label in enumerate(labels):
            areas[label] = areas.get(label, 0) | 1 << grid.cell(row, column)
    regions = [Region(cells, numbers.get(label)) for label, cells in areas.items()]
    return Lesson(technique, idea, Puzzle.from_regions(grid, regions), Marks.from_rows(grid, marks))


LESSONS: tuple[Lesson, ...] = (
    _lesson(
        "quota",
        "A region that has its number takes no more shading. "
        "One that needs every cell it has left takes them all.",
        """
        ---- ????
        -aa- ?##?
        -aa- ????
        ---- ????
        """,
        a=2,
    ),
    _lesson(
        "quad",
        "Three cells of one colour in a line of four decide the fourth. "
        "It may be at an end, or in a gap that is easy to miss.",
        """
        ---- ????
        ---- ##?#
        ---- ????
        ---- ????
        """,
    ),
    _lesson(
        "way-out",
        "All the shading has to join up. "
        "When a group has a single open neighbour, it must grow through that cell.",
        """
        ---- ##.?
        ---- .???
        ---- ????
        ---- ??#?
        """,
    ),
    _lesson(
        "pocket",
        "White cells can wall off part of the board, even if they touch only at corners. "
        "With shading outside the wall, there can be none inside.",
        """
        ----- ??.??
        ----- ?.???
        ----- .????
        ----- ???#?
        ----- ?????
        """,
    ),
    _lesson(
        "bridge",
        "Follow a wall of white cells until you find its gap. "
        "If there is shading on both sides, it has to pass through there.",
        """
        ----- ???.?
        ----- ?#?.?
        ----- ?????
        ----- ..?#?
        ----- ?????
        """,
    ),
    _lesson(
        "owed",
        "A number promises shading before you know where it goes. "
        "That shading has to join up too, so it makes pockets and bridges of its own.",
        """
        aa--- ???.?
        aa--- ???.?
        ----- ?????
        ----- ?.???
        ----- .??#?
        """,
        a=2,
    ),
    _lesson(
        "least-shading",
        "Every line of four needs a shaded cell. "
        "If separate lines inside a region use up its number, its other cells are white.",
        """
        ----- ?????
        aaaa- ?????
        aaaa- ?????
        ba--- ?????
        bb--- ?????
        """,
        a=2,
    ),
    _lesson(
        "most-shading",
        "A region's number also tells you how many of its cells are white. "
        "If separate lines of four use those up, its other cells are shaded.",
        """
        ----- ?????
        aaaa- ?????
        bba-- ?????
        baaaa ?????
        bbbbb ?????
        """,
        a=7,
    ),
    _lesson(
        "too-costly",
        "A shaded cell needs a route to the rest, and the route is shaded too. "
        "Deep inside a region with a small number, there may not be enough to pay for one.",
        """
        aaa-- ?????
        aaa-- ?????
        aaa-- ?????
        ----- ????#
        ----- ?????
        """,
        a=2,
    ),
    _lesson(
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
    ),
    _lesson(
        "detour",
        "Shading cannot run straight through four cells, so one of them will be white. "
        "If the way round is the same whichever that is, it is shaded.",
        """
        ----- #??#?
        ----- ?????
        ----- .????
        ----- ?????
        ----- ?????
        """,
    ),
    _lesson(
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
    ),
    _lesson(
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
    ),
    _lesson(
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
    ),
    _lesson(
        "probe",
        "When nothing is direct, suppose a mark and follow what it forces. "
        "If that breaks a rule, the cell takes the other colour.",
        """
        ---- ????
        ---- #??.
        ---- ???#
        aaaa ????
        """,
        a=2,
    ),
    _lesson(
        "both-cases",
        "Try one cell in both colours, and follow each a little way. "
        "A mark that turns up both times is certain, whichever is right.",
        """
        cccc ?.??
        aaaa ????
        ---- ????
        ---- ????
        """,
        a=1,
    ),
    _lesson(
        "fork",
        "Sometimes a supposed mark leads to a choice instead of a broken rule. "
        "If both colours of that second cell fail, the first mark was wrong.",
        """
        ---- ???#
        ---- ?.??
        ---- ????
        ---- #???
        """,
    ),
)
