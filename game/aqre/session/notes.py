"""Pencil notes: what a player jots on a board without marking it."""

from enum import StrEnum
from typing import NamedTuple

from aqre.engine.grid import Cell, Cells


class Relation(StrEnum):
    ALIKE = "alike"
    DIFFERENT = "different"
    ONE_OF = "one-of"


class Link(NamedTuple):
    """A note about two cells, which need not be neighbours."""

    one: Cell
    other: Cell
    relation: Relation


class Notes(NamedTuple):
    pencils: tuple[Cells, ...] = (0, 0, 0, 0)
    """The cells noted with each pencil. Each pencil has its own colour and its own shape."""
    links: tuple[Link, ...] = ()


NO_NOTES = Notes()
