"""Owed shading: pockets and bridges for shading that is certain but not yet placed.

An area must hold a shaded cell if a region cannot reach its number without it, or if a line of
four would otherwise be all white. Wherever in the area that cell lies, it has to join all other
shading, so the area counts just as a shaded cell does.
"""

from collections.abc import Iterator
from itertools import chain

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.routes import any_anchor, passages, sealed
from aqre.engine.techniques.view import View

NAME = "owed"


def find(view: View) -> Iterator[Deduction]:
    for found in chain(sealed(NAME, view, any_anchor), passages(NAME, view, any_anchor)):
        if found.regions or found.lines:
            yield found
