"""A what-if is told as a person would: its aim first, and a run of obvious marks at once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from aqre.engine.deduction import (
    Line,
    Noted,
    OneEach,
    Overfill,
    Reason,
    Route,
    Span,
    Wall,
    Weave,
    WhatIf,
    is_rule,
)
from aqre.engine.grid import Cell, Cells, each
from aqre.engine.marks import BLANK, Marks
from aqre.engine.paths import Paths
from aqre.language import in_turn, say, say_n
from aqre.wording.arguments import Frame, Teller
from aqre.wording.diagram import Diagram

_LONGEST_RUN = 5
_SMALL_GROUP = 10
"""The one way out of a group of this many shaded cells is seen at a glance."""


def _outcome(teller: Teller, ending: Reason) -> str:
    """Say where a what-if will lead."""
    if isinstance(ending, Line):
        return say("That will lead to four in a line.")
    if isinstance(ending, Overfill) and ending.regions[0] in teller.number_of:
        return say("That will leave a region unable to meet its number.")
    if isinstance(ending, Wall | Route | Weave | Span | OneEach):
        return say("That will cut the shading apart.")
    if isinstance(ending, Noted):
        return say("That will go against fact {name}.", name=ending.note.name)
    return say("That will break the extra rule.")


class Chain:
    """A chain tells one what-if, and numbers its ghosts as they come."""

    def __init__(self, teller: Teller) -> None:
        self._teller = replace(teller, is_brief=True)
        self._supposed = BLANK
        self._last_gap: Cells = 0
        self._numbers: dict[Cell, int] = {}

    def frames(self, argument: WhatIf, opening: str) -> Iterator[Frame]:
        _, supposed, chain, ending = argument
        self._place(supposed)
        words = in_turn(opening, self._teller.if_drawn(_outcome(self._teller, ending)))
        run = [Frame(words, Diagram(ringed=supposed.known))]
        if len(chain) < _LONGEST_RUN:  # A longer one sets out in its first frame.
            yield self._shown(run.pop())
        for marks, reason in chain:
            if not self._is_obvious(reason, marks):
                yield from self._in_full(run, reason, marks)
                run = []
            else:
                if len(run) == _LONGEST_RUN:
                    yield self._shown(reduce(self._joined, run))
                    run = []
                run.append(self._in_passing(reason, marks))
            self._last_gap = marks.shaded if isinstance(reason, Wall) else 0
        yield from self._in_full(run, ending, BLANK)

    def _in_full(self, run: list[Frame], reason: Reason, marks: Marks) -> list[Frame]:
        """Tell a run, and then a link or the ending. A short run shares a simple one's frame."""
        teller = self._teller
        before = [self._shown(reduce(self._joined, run))] if run else []
        told = list(teller.tell(reason, marks))
        if told[-1].supposed.known:
            told.append(Frame(say("That cannot be.")))
        *earlier, last = told
        earlier = list(map(self._shown, earlier))
        self._place(marks)
        if marks.known:
            last = teller.concluding(last, marks)
        else:
            last = last._replace(upshot=teller.if_drawn(say("That cannot be.")))
        first, *others = *earlier, self._shown(last)
        has_signs = first.diagram.regions or first.diagram.lines or first.diagram.bars
        is_bare_wall = isinstance(reason, Wall) and not has_signs
        most = _LONGEST_RUN - 1 if is_rule(reason) else 1 if is_bare_wall else 0
        if 0 < len(run) <= most and not run[0].diagram.ringed:
            return [self._joined(before[0], first), *others]
        return [*before, first, *others]

    def _joined(self, earlier: Frame, later: Frame) -> Frame:
        """Return a frame with the words and the signs of an earlier one before its own."""
        one, other = earlier.diagram, later.diagram
        diagram = other._replace(
            regions=tuple(dict.fromkeys(one.regions + other.regions)),
            lines=one.lines + other.lines,
            bars=tuple(dict.fromkeys(one.bars + other.bars)),
            ringed=one.ringed | other.ringed,
        )
        sentences = earlier.words, later.words
        words = "\n".join(sentences) if self._teller.drawn else in_turn(*sentences)
        return later._replace(words=words, diagram=diagram)

    def _place(self, marks: Marks) -> None:
        self._supposed = self._supposed.plus(marks)
        self._teller.board = self._teller.board.plus(marks)
        for cell in (*each(marks.shaded), *each(marks.white)):
            self._numbers[cell] = len(self._numbers) + 1

    def _shown(self, frame: Frame) -> Frame:
        """Put the ghosts in a frame. They have no numbers beside other small figures."""
        has_figures = any(tag.isdigit() for _, tag in frame.diagram.tags)
        ghosts = () if has_figures else tuple(self._numbers.items())
        supposed = self._supposed.plus(frame.supposed)
        return frame._replace(diagram=frame.diagram._replace(ghosts=ghosts), supposed=supposed)

    def _named(self, cells: Cells) -> str:
        if not self._teller.drawn:
            return self._teller.names(cells)
        low, *higher = sorted(self._numbers[cell] for cell in each(cells))
        return f"{low}–{higher[-1]}" if higher else str(low)

    def _is_obvious(self, reason: Reason, marks: Marks) -> bool:
        if not isinstance(reason, Wall):
            return is_rule(reason) and not (marks.shaded and marks.white)
        grid, board = self._teller.grid, self._teller.board
        bars = {note.marks.white for note in reason.notes}
        if not marks.shaded or bars - self._teller.bars_told:
            return False
        paths = Paths.among(grid, board.white).barred(bars)
        groups = (group for group in grid.groups(board.shaded) if group.bit_count() <= _SMALL_GROUP)
        is_way_out = any(paths.next_to(group) & ~group == marks.shaded for group in groups)
        return is_way_out or paths.next_to(self._last_gap) & ~board.known == marks.shaded

    def _in_passing(self, reason: Reason, marks: Marks) -> Frame:
        """Tell an obvious link in one sentence, and place its ghosts."""
        teller = replace(self._teller, ends_told=[])
        *_, last = teller.tell(reason, marks)
        diagram = last.diagram
        self._place(marks)
        n, cells = marks.size, self._named(marks.known)
        is_region = isinstance(reason, Overfill) and not diagram.is_row
        if isinstance(reason, Wall):
            at = teller.bracketed(
                teller.stretches(diagram.wall), *map(teller.between, diagram.bars)
            )
            words = say("Cell {cells} is shaded, as every other way on is walled off.", cells=cells)
            if not teller.drawn:
                words = say("Cell {cells} is shaded, as a wall’s only gap{at}.", cells=cells, at=at)
            diagram = Diagram(bars=diagram.bars)
        elif isinstance(reason, Line) and marks.shaded:
            words = say("Cell {cells} is shaded, to avoid four white in line.", cells=cells)
        elif isinstance(reason, Line):
            words = say("Cell {cells} is white, to avoid four shaded in line.", cells=cells)
        elif is_region and marks.shaded:
            words = say_n(
                "Cell {cells} is shaded, as its region needs it.",
                "Cells {cells} are shaded, as their region needs them.",
                n,
                cells=cells,
            )
        elif is_region:
            words = say_n(
                "Cell {cells} is white, as its region is full.",
                "Cells {cells} are white, as their region is full.",
                n,
                cells=cells,
            )
        elif marks.shaded:
            words = say_n(
                "Cell {cells} is shaded, by the extra rule.",
                "Cells {cells} are shaded, by the extra rule.",
                n,
                cells=cells,
            )
        else:
            words = say_n(
                "Cell {cells} is white, by the extra rule.",
                "Cells {cells} are white, by the extra rule.",
                n,
                cells=cells,
            )
        return Frame(words, diagram._replace(tags=()))
