"""A page becomes a tree of plain values, in the terms of accessibility."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from pygame import Rect

from aqre.ui.page import Button, Page
from aqre.ui.page.controls import Area, Control, Field, ProgressBar, Slider
from aqre.ui.picture import Picture
from aqre.ui.reader import board_words
from aqre.ui.reader.names import control_name
from aqre.ui.viewport import Viewport

Key: TypeAlias = tuple[str, int | str]
"""A key is a kind of node, and which one of that kind."""
ROOT: Key = ("window", 0)
GRID: Key = ("grid", 0)


class Node(NamedTuple):
    """A node is one thing that a screen reader can find."""

    role: str
    """The role is given by its name in accesskit."""
    name: str = ""
    rect: Rect | None = None
    children: tuple[Key, ...] = ()
    value: str | float | None = None
    enabled: bool = True
    chosen: bool = False
    place: tuple[int, int] | None = None
    """This is a cell's row and column, or how many of each a grid has."""
    news: str = ""
    """This is what is to be spoken now."""


def loose_texts(page: Page) -> list[tuple[Rect, str]]:
    """Return the texts that are not on a tile."""
    tiles = [button.rect for button in page.buttons if button.tile]
    return [text for text in page.texts if not any(t.collidepoint(text[0].center) for t in tiles)]


class Tree:
    """The tree keeps the cells of the last board, of which there may be thousands."""

    def __init__(self) -> None:
        self._board: object = None
        self._cells: dict[Key, Node] = {}

    def of(self, page: Page, focus: str | None) -> tuple[dict[Key, Node], Key]:
        """Return every node, and the one that has the focus."""
        nodes: dict[Key, Node] = {
            ("text", place): Node("LABEL", rect=rect, value=words)
            for place, (rect, words) in enumerate(loose_texts(page))
        }
        for control in page.controls:
            if not (isinstance(control, Area) and page.board):
                nodes["control", control.id] = _node(control, control_name(control, page))
        focused: Key = ("control", focus or "")
        children = tuple(nodes)
        if page.board:
            picture, viewport, _ = page.board
            nodes, children = nodes | self._grid(picture, viewport), (*children, GRID)
            if isinstance(page.control(focus), Area):
                focused = GRID if picture.cursor is None else ("cell", picture.cursor)
        for field in (control for control in page.controls if isinstance(control, Field)):
            nodes["run", field.id] = Node("TEXT_RUN", rect=field.rect, value=field.text)
        nodes[ROOT] = Node("WINDOW", "Aqre", Rect((0, 0), page.size), children)
        return nodes, focused if focused in nodes else ROOT

    def _grid(self, picture: Picture, viewport: Viewport) -> dict[Key, Node]:
        still = replace(picture, cursor=None, hover=None, twin=None, region=0, pen=None)
        board = (replace(still, diagram=picture.diagram._replace(arrived=1)), viewport.board)
        if board == self._board:
            return self._cells
        grid, told = picture.drawing.grid, board_words.cell_words(picture)
        nodes: dict[Key, Node] = {
            ("cell", cell): Node("CELL", words, viewport.cell_rect(cell), place=grid.place(cell))
            for cell, words in told.items()
        }
        for row in range(grid.height):
            cells = [grid.cell(row, column) for column in range(grid.width)]
            rect = viewport.bounds(grid.block(row, 0, 1, grid.width))
            nodes["row", row] = Node("ROW", "", rect, tuple(("cell", cell) for cell in cells))
        name = board_words.title_of(grid)
        rows = tuple(("row", row) for row in range(grid.height))
        nodes[GRID] = Node("GRID", name, viewport.board, rows, place=(grid.height, grid.width))
        self._board, self._cells = board, nodes
        return nodes


def _node(control: Control, name: str) -> Node:
    node = Node("GROUP", name, control.rect, enabled=control.enabled)
    match control:
        case Button():
            return node._replace(role="BUTTON", chosen=control.chosen)
        case Slider():
            return node._replace(role="SLIDER", value=control.value)
        case Field():
            run: Key = ("run", control.id)
            return node._replace(role="TEXT_INPUT", value=control.text, children=(run,))
        case ProgressBar():
            share = round(100 * control.share)
            return node._replace(role="PROGRESS_INDICATOR", value=share, enabled=True)
    return node
