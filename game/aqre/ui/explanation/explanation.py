"""A deduction, drawn on the board and set out in the panel."""

from collections.abc import Iterator
from dataclasses import replace

from pygame import Rect, Surface

from aqre import wording
from aqre.engine.deduction import Branch, Deduction, Ghost
from aqre.engine.grid import Cell, each
from aqre.engine.marks import Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.ui.board.picture import Picture
from aqre.ui.page.layout import Message, put_message
from aqre.ui.page.page import Box, Page


class Explanation:
    """Branches and cases may mark the same cells, so the board shows one of them at a time."""

    def __init__(self, puzzle: Puzzle, deduction: Deduction) -> None:
        self.puzzle, self.deduction = puzzle, deduction
        self.title = wording.title(deduction.technique)
        stems = {branch.after for branch in deduction.branches}
        self._views = [
            i for i in range(len(deduction.branches or deduction.cases)) if i not in stems
        ]
        self._view = 0
        self._reasons = wording.branch_steps(puzzle, deduction)

    def drawn_on(self, picture: Picture, cell: Cell | None = None) -> Picture:
        """The picture with the argument on it. A ghost mark at `cell` shows its own reason."""
        deduction, errors = self.deduction, 0
        cited, ghosts = deduction, self._ghosts()
        if deduction.branches:
            branch = deduction.branches[self._shown]
            errors = branch.broken.cells if branch.broken else 0
            reasons = {
                ghost.cell: reason
                for _, part in self._path()
                for ghost, reason in zip(part.ghosts[1:], part.reasons, strict=True)
            }
            cited = (cell is not None and reasons.get(cell)) or branch.ending or deduction
        elif deduction.cases:
            case, marks = deduction.cases[self._shown], picture.marks
            new = case.known & ~marks.known
            supposed = Marks(case.shaded & new, case.white & new)
            picture = replace(
                picture, marks=marks.plus(supposed), tentative=picture.tentative | new
            )
        regions = tuple(self.puzzle.regions[index].cells for index in cited.regions)
        return replace(
            picture,
            region=0,
            rulers=True,
            lit=sum(regions),
            outlines=regions,
            cited=cited.cells & ~sum(1 << ghost.cell for _, ghost in ghosts),
            lines=cited.lines,
            ghosts=ghosts,
            errors=picture.errors | errors,
        )

    def reason(self, cell: Cell) -> str:
        """Why a cell has its ghost mark, if it has one that follows from the first."""
        numbers = (n for n, ghost in self._ghosts() if n > 1 and ghost.cell == cell)
        return next((f"{n}. {self._reasons[n - 1]}" for n in numbers), "")

    @property
    def legend(self) -> str:
        """What the signs on the board mean."""
        deduction = self.deduction
        if deduction.chain > 1:
            return "Select a numbered mark to see why it follows."
        if deduction.branches:
            return "The numbered mark is only supposed."
        if deduction.cases:
            return "Folded cells show one case. A diamond is decided."
        return f"{'Beads are the marks used. ' if deduction.cells else ''}A diamond is decided."

    def compose(self, page: Page, box: Box, words: str) -> None:
        if len(self._views) > 1:
            label = f"Case {self._view + 1} of {len(self._views)}  →"
            page.button(box.cut_bottom(30, 6), "next-case", label, self._next)
        if 1 < len(self.deduction.cases) <= 8:
            self._cases(page, box.cut_bottom(44, 6))
        put_message(page, box, Message(self.title, words))

    def _next(self) -> None:
        self._view = (self._view + 1) % len(self._views)

    @property
    def _shown(self) -> int:
        """The place of the branch or case on the board."""
        return self._views[self._view]

    def _path(self) -> Iterator[tuple[int, Branch]]:
        """The branch on show and those it carries on from, each with its first ghost's number."""
        branches = self.deduction.branches
        place = self._shown if branches else None
        while place is not None:
            yield 1 + sum(len(branch.ghosts) for branch in branches[:place]), branches[place]
            place = branches[place].after

    def _ghosts(self) -> tuple[tuple[int, Ghost], ...]:
        return tuple(g for start, part in self._path() for g in enumerate(part.ghosts, start))

    def _cases(self, page: Page, box: Box) -> None:
        """All the cases side by side, small, so that what they share stands out."""
        cases, grid, palette = self.deduction.cases, self.puzzle.grid, page.palette
        rects = [page.rect(part) for part in box.columns(len(cases), 6)]
        places = [grid.place(cell) for case in cases for cell in each(case.known)]
        rows, columns = ([place[axis] for place in places] for axis in (0, 1))
        top, left = min(rows), min(columns)
        down, across = max(rows) - top + 1, max(columns) - left + 1
        side = max(2, min(rects[0].width // across, rects[0].height // down, page.pixels(14)))

        def paint(target: Surface) -> None:
            for number, (case, rect) in enumerate(zip(cases, rects, strict=True)):
                x, y = rect.centerx - across * side // 2, rect.centery - down * side // 2
                line = palette.accent if number == self._shown else palette.line
                for cell in each(case.known):
                    row, column = grid.place(cell)
                    square = Rect(x + (column - left) * side, y + (row - top) * side, side, side)
                    fill = palette.shaded if case.at(cell) is Colour.SHADED else palette.white
                    target.fill(line, square.inflate(1, 1))
                    target.fill(fill, square.inflate(-1, -1).move(1, 1))

        page.strokes.append(paint)
