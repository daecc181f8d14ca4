"""Owed shading: pockets and bridges for shading that is certain but not yet placed.

An area must hold a shaded cell if a region cannot reach its number without it, or if a line of
four would otherwise be all white. Wherever in the area that cell lies, it has to join all other
shading, so the area counts just as a shaded cell does.
"""

from collections.abc import Iterator
from itertools import chain

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.position import Position
from aqre.engine.techniques.support.routes import any_anchor, passages, sealed

NAME = "owed"


def find(position: Position) -> Iterator[Deduction]:
    for found in chain(sealed(NAME, position, any_anchor), passages(NAME, position, any_anchor)):
        if found.regions or found.lines:
            yield found
