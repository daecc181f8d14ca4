"""Pocket: unknown cells that white cells wall off from the shading.

A shaded cell there could never join a shaded cell outside the wall, so all of them are white.
"""

from collections.abc import Iterator

from aqre.engine.deduction import Deduction
from aqre.engine.techniques.support.position import Position
from aqre.engine.techniques.support.routes import sealed, shaded_anchor

NAME = "pocket"


def find(position: Position) -> Iterator[Deduction]:
    return sealed(NAME, position, shaded_anchor)
