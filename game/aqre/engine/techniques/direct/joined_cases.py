"""Cases that must join: of a region's few fillings, those that leave a route agree on a cell.

All the ways to fill one region, or two neighbours, without making four in a line are listed. One
under which some shading, placed or owed, is walled off or out of reach cannot be part of a
solution. The solution uses one of the others, so a mark that they all make is certain.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.marks import BLANK, Marks
from aqre.engine.rules import Conflict, Rule
from aqre.engine.techniques.direct import out_of_reach, owed
from aqre.engine.techniques.support.fillings import fillings_of
from aqre.engine.techniques.support.maze import Maze
from aqre.engine.techniques.support.position import Patch, Position
from aqre.engine.techniques.support.routes import any_anchor, sealed

NAME = "joined-cases"
_MOST_FILLINGS = 8
"""Every filling is shown, whether it is struck out or left."""


def find(position: Position) -> Iterator[Deduction]:
    survey = position.survey
    for patches in (survey.singles, survey.pairs):
        findings = [
            found for patch in position.touched(patches) if (found := _compare(position, patch))
        ]
        if findings:
            yield from findings
            return


def _compare(position: Position, patch: Patch) -> Deduction | None:
    fillings = fillings_of(position, patch)
    if not fillings or len(fillings.cases) > _MOST_FILLINGS:
        return None
    cases, cut = [], []
    shaded = white = position.unknown
    for case in fillings.cases:
        if _maze(position, case).is_joined():
            cases.append(case)
            shaded, white = shaded & case.shaded, white & case.white
            if not shaded | white:
                return None
        else:
            cut.append(case)
    if position.is_bare:
        return _bare(patch, Marks(shaded, white) if cases else None) if cut else None
    struck = []
    for case in cut:
        if fault := _fault(position, case):
            struck.append(fault._replace(cases=(case,)))
        else:
            cases.append(case)
            shaded, white = shaded & case.shaded, white & case.white
    if not struck or not shaded | white:
        return None
    cited = fillings.cited
    for fault in struck:
        cited |= fault.cells & position.marks.known
    agreed = Marks(shaded, white) if cases else BLANK
    return Deduction(
        NAME,
        agreed,
        cells=cited,
        regions=patch.regions,
        cases=tuple(cases),
        struck_by=(Rule.RUN,) if fillings.is_pruned else (),
        area=patch.cells | agreed.known,
        broken=None if cases else Conflict(Rule.COUNT, patch.cells),
        struck=tuple(struck),
    )


def _bare(patch: Patch, agreed: Marks | None) -> Deduction:
    broken = None if agreed else Conflict(Rule.COUNT, patch.cells)
    return Deduction(NAME, agreed or BLANK, broken=broken)


def _maze(position: Position, case: Marks) -> Maze:
    position.budget.spend(2)
    return Maze(out_of_reach.NAME, position.plus(case))


def _fault(position: Position, case: Marks) -> Deduction | None:
    """The plainest argument that a filling leaves some shading cut off."""
    walled = sealed(owed.NAME, position.plus(case), any_anchor)
    for findings in (walled, _maze(position, case).pockets()):
        if fault := next((found for found in findings if found.broken), None):
            return fault
    return None
