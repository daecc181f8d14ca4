"""Pencil notes are what a player jots on the board to think with. No rule or hint reads them."""

from enum import StrEnum
from typing import NamedTuple

from aqre.engine.grid import Cell, Cells


class Pencil(StrEnum):
    """A pencil is a colour, named by the shape that tells it apart. The values are stored."""

    CIRCLE = "circle"
    TRIANGLE = "triangle"
    SQUARE = "square"
    CROSS = "cross"


class Relation(StrEnum):
    """A relation is what a link says of its cells. The values are stored."""

    ALIKE = "alike"
    DIFFERENT = "different"
    ONE_OF = "one-of"
    """At least one of them is shaded."""


MOST_LINKED = 4


class Link(NamedTuple):
    """A link joins any cells, near or far: two, or for `ONE_OF` up to `MOST_LINKED`."""

    cells: Cells
    relation: Relation


class Notes(NamedTuple):
    """Notes give a cell at most one colour, and a set of cells at most one link."""

    pencils: tuple[Cells, ...] = (0,) * len(Pencil)
    """These are the cells of each pencil, in the order of `Pencil`."""
    links: tuple[Link, ...] = ()
    """The links are sorted, so that equal notes compare equal."""

    @property
    def cells(self) -> Cells:
        """Return every cell that has a colour or ends a link."""
        return self.changes(NO_NOTES)

    def of(self, pencil: Pencil) -> Cells:
        return self.pencils[list(Pencil).index(pencil)]

    def at(self, cell: Cell) -> Pencil | None:
        return next((pencil for pencil in Pencil if self.of(pencil) >> cell & 1), None)

    def between(self, cells: Cells) -> Relation | None:
        return next((link.relation for link in self.links if link.cells == cells), None)

    def paint(self, cells: Cells, pencil: Pencil | None) -> "Notes":
        """Return these notes with `cells` in a pencil's colour, or in none."""
        pencils = (self.of(p) | cells if p is pencil else self.of(p) & ~cells for p in Pencil)
        return Notes(tuple(pencils), self.links)

    def link(self, cells: Cells, relation: Relation | None) -> "Notes":
        """Return these notes with some cells linked, or unlinked by None.

        No cell links to itself.
        """
        links = [link for link in self.links if link.cells != cells]
        if relation and cells.bit_count() > 1:
            links.append(Link(cells, relation))
        return Notes(self.pencils, tuple(sorted(links)))

    def erase(self, cells: Cells) -> "Notes":
        """Return these notes without the colours of `cells` and the links that end in them."""
        links = tuple(link for link in self.links if not link.cells & cells)
        return Notes(self.paint(cells, None).pencils, links)

    def changes(self, other: "Notes") -> Cells:
        """Return the cells whose notes differ in `other`."""
        cells = 0
        for mine, theirs in zip(self.pencils, other.pencils, strict=True):
            cells |= mine ^ theirs
        for link in set(self.links) ^ set(other.links):
            cells |= link.cells
        return cells


NO_NOTES = Notes()
