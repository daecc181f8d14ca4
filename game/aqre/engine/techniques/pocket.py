"""Pocket: unknown cells that white cells wall off from the shading.

A shaded cell there could never join a shaded cell outside the wall, so all of them are white.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.routes import sealed, shaded_anchor
from aqre.engine.techniques.view import View

NAME = "pocket"


def find(view: View) -> Iterator[Deduction]:
    return sealed(NAME, view, shaded_anchor)
