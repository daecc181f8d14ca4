"""A what-if is told as a person would: its aim first, and a run of obvious marks at once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from aqre.engine.deduction import (
    Forced,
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
from aqre.wording.variant_arguments import tell

_LONGEST_RUN = 5
_SMALL_GROUP = 10
"""The one way out of a group of this many shaded cells is seen at a glance."""


def _outcome(teller: Teller, ending: Reason) -> str:
    """Say where a what-if will lead."""
    if isinstance(ending, Line):
        return say("That will lead to four in a line.")
    if isinstance(ending, Overfill) and teller.puzzle.has_number(ending.regions[0]):
        return say("That will leave a region unable to meet its number.")
    if isinstance(ending, Wall | Route | Weave | Span | OneEach):
        return say("That will cut the shading apart.")
    if isinstance(ending, Noted):
        return say("That will go against fact {name}.", name=ending.note.name)
    return say("That will break the extra rule.")


class Chain:
    """A chain tells one what-if, and numbers its ghosts as they come."""

    def __init__(self, teller: Teller, argument: WhatIf) -> None:
        self._teller, self._argument = replace(teller, is_brief=True), argument
        self._supposed = BLANK
        self._last_gap: Cells = 0
        self._numbers: dict[Cell, int] = {}

    def frames(self, opening: str) -> Iterator[Frame]:
        _, supposed, chain, ending = self._argument
        self._place(supposed)
        words = in_turn(opening, self._teller.if_drawn(_outcome(self._teller, ending)))
        run = [Frame(words, Diagram(ringed=supposed.known))]
        if len(chain) < _LONGEST_RUN:  # A longer one sets out in its first frame.
            yield self._shown(run.pop())
        for link in chain:
            if not self._is_obvious(link):
                yield from self._after(run, self._in_full, link)
                run = []
            elif len(run) < _LONGEST_RUN:
                run.append(self._in_passing(link))
            else:
                yield self._shown(_together(run, self._teller.drawn))
                run = [self._in_passing(link)]
            self._last_gap = link.marks.shaded if isinstance(link.reason, Wall) else 0
        yield from self._after(run, self._ending, Forced(BLANK, ending))

    def _after(
        self, run: list[Frame], tell_link: Callable[[Forced], Iterator[Frame]], link: Forced
    ) -> list[Frame]:
        """Tell a run and then a link. A short run shares the frame of a simple link."""
        before = [self._shown(_together(run, self._teller.drawn))] if run else []
        first, *others = tell_link(link)
        has_signs = first.diagram.regions or first.diagram.lines or first.diagram.bars
        is_bare_wall = isinstance(link.reason, Wall) and not has_signs
        most = _LONGEST_RUN - 1 if is_rule(link.reason) else 1 if is_bare_wall else 0
        if not 0 < len(run) <= most or run[0].diagram.ringed:
            return [*before, first, *others]
        words, diagram, *_ = _together([*run, first], self._teller.drawn)
        shared = first.diagram._replace(
            regions=diagram.regions, lines=diagram.lines, bars=diagram.bars
        )
        return [first._replace(words=words, diagram=shared), *others]

    def _ending(self, link: Forced) -> Iterator[Frame]:
        *earlier, last = tell(self._now, link.reason, BLANK)
        upshot = self._teller.if_drawn(say("That cannot be."))
        return map(self._shown, (*earlier, last._replace(upshot=upshot)))

    @property
    def _now(self) -> Teller:
        return replace(self._teller, board=self._teller.board.plus(self._supposed))

    def _place(self, marks: Marks) -> None:
        self._supposed = self._supposed.plus(marks)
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

    def _is_obvious(self, link: Forced) -> bool:
        marks, reason = link
        if not isinstance(reason, Wall):
            return is_rule(reason) and not (marks.shaded and marks.white)
        now = self._now
        if not marks.shaded or any(n.marks.white not in now.bars_told for n in reason.notes):
            return False
        paths = Paths.among(now.grid, now.board.white).barred(n.marks.white for n in reason.notes)
        groups = (g for g in now.grid.groups(now.board.shaded) if g.bit_count() <= _SMALL_GROUP)
        is_way_out = any(paths.next_to(group) & ~group == marks.shaded for group in groups)
        return is_way_out or bool(paths.next_to(self._last_gap) & ~now.board.known == marks.shaded)

    def _in_passing(self, link: Forced) -> Frame:
        """Tell an obvious link in one sentence, and place its ghosts."""
        marks, reason = link
        teller = replace(self._now, ends_told=[])
        diagram = tell(teller, reason, marks)[-1].diagram
        self._place(marks)
        n, cells = marks.known.bit_count(), self._named(marks.known)
        is_region = isinstance(reason, Overfill) and not diagram.is_row
        if isinstance(reason, Wall):
            at = teller.at(teller.stretches(diagram.wall), *map(teller.between, diagram.bars))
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

    def _in_full(self, link: Forced) -> Iterator[Frame]:
        """Tell a link with frames of its own, and place its ghosts."""
        marks, reason = link
        *earlier, last = tell(self._now, reason, marks)
        if last.supposed.known:
            earlier, last = [*earlier, last], Frame(say("That cannot be."), Diagram())
        yield from map(self._shown, earlier)
        self._place(marks)
        diagram = last.diagram._replace(ringed=marks.known)
        yield self._shown(last._replace(diagram=diagram, upshot=self._teller.so(marks)))


def _together(run: Sequence[Frame], drawn: bool) -> Frame:
    """Return one frame with the words and the signs of a run."""
    diagram = Diagram()
    for _, one, *_ in run:
        diagram = Diagram(
            tuple(dict.fromkeys(diagram.regions + one.regions)),
            diagram.lines + one.lines,
            bars=tuple(dict.fromkeys(diagram.bars + one.bars)),
            tags=one.tags,
            ringed=diagram.ringed | one.ringed,
            is_row=one.is_row,
        )
    sentences = [frame.words for frame in run]
    return Frame("\n".join(sentences) if drawn else in_turn(*sentences), diagram)
