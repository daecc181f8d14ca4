"""Each kind of reason is told as words and a diagram, both made from the reason alone.

A sentence has a field wherever it points at the board. Beside a picture the field is empty, since
the sign is there to see. In a terminal it gives rows and columns.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import singledispatchmethod
from itertools import cycle
from string import ascii_uppercase
from typing import NamedTuple

from aqre.engine.deduction import (
    Band,
    Line,
    Note,
    Noted,
    OneEach,
    Overfill,
    Proof,
    Reason,
    Route,
    Shading,
    Span,
    TiedCount,
    TiedLine,
    Twin,
    Wall,
    Weave,
    is_rule,
)
from aqre.engine.grid import Cell, Cells, each, first, singly, union
from aqre.engine.lines import lanes
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.paths import Paths
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.engine.techniques.pairs import totals
from aqre.engine.techniques.routes import reach
from aqre.engine.techniques.spanning import blank_runs, fewest_runs
from aqre.language import in_turn, later, say, say_n
from aqre.rule_words import rule_words
from aqre.wording.diagram import NO_DIAGRAM, Diagram, showing_facts

_JOINS = "CDEFGHJ"
_TWINS = {
    Variant.BORDERS: (
        later("Now A{a} and B{b} meet at a border, and are alike."),
        later("Across the border, A{a} is shaded."),
        later("Across the border, A{a} is white."),
    ),
    Variant.PAINT: (
        later("Now A{a} and B{b} share a region, and differ."),
        later("In this region, A{a} is shaded."),
        later("In this region, A{a} is white."),
    ),
    Variant.SYMMETRY: (
        later("Now the twins A{a} and B{b} differ."),
        later("Half a turn away, the twin A{a} is shaded."),
        later("Half a turn away, the twin A{a} is white."),
    ),
}
"""Each variant has words for two cells that clash, for a shaded twin, and for a white one."""


class Frame(NamedTuple):
    """A frame is one picture, and a few sentences about it."""

    words: str
    diagram: Diagram = NO_DIAGRAM
    upshot: str = ""
    """This is what follows from the words, if anything does yet."""
    supposed: Marks = BLANK
    """These marks are only tried, on top of the board as it was before the step."""
    decided: Marks = BLANK
    """This is the step's conclusion, in the frame that reaches it."""
    broken: Cells = 0
    """These cells break a rule. A conclusion clears them, since it keeps the rule."""


@dataclass
class Teller:
    """A teller tells reasons about one board, on which any ghosts stand like other marks."""

    puzzle: Puzzle
    board: Marks
    drawn: bool
    is_brief: bool = False
    """Inside a what-if, a bar is explained beside its wall, and nothing is explained twice."""
    ends_told: list[Diagram] = field(default_factory=list)
    bars_told: set[Cells] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.grid, self.number_of = self.puzzle.grid, self.puzzle.number_of

    @singledispatchmethod
    def tell(self, reason: Reason, marks: Marks) -> Iterator[Frame]:
        """Tell why these marks follow. With none, tell why the board breaks a rule.

        Each kind of reason registers its own method.
        """
        raise TypeError(f"a {type(reason).__name__} is told ghost by ghost")

    def concluding(self, frame: Frame, marks: Marks) -> Frame:
        """Return the last frame of a reason, with the marks that it shows."""
        return Frame(frame.words, frame.diagram._replace(ringed=marks.known), self._so(marks))

    def if_drawn(self, words: str) -> str:
        """Return words that only make sense beside a picture, or nothing if there is none."""
        return words if self.drawn else ""

    # Places.

    @property
    def _lanes_across(self) -> tuple[Cells, ...]:
        cells = self.grid.all
        return lanes(self.grid)[: (cells & ~(cells << 1)).bit_count()]

    def names(self, cells: Cells) -> str:
        return ", ".join([f"r{r + 1}c{c + 1}" for r, c in map(self.grid.place, each(cells))])

    def bracketed(self, *places: str) -> str:
        """Return places in brackets for a sentence's field, or nothing beside a picture."""
        return "" if self.drawn or not any(places) else f" ({', '.join(filter(None, places))})"

    def at(self, cells: Cells) -> str:
        return self.bracketed(self.names(cells))

    def at_regions(self, *regions: Cells) -> str:
        return self.bracketed(*[self.names(cells & -cells) for cells in regions])

    def between(self, line: Cells) -> str:
        """Name a line by its first and last cells."""
        return self.names(line & -line | 1 << line.bit_length() - 1).replace(", ", "-")

    def at_lines(self, *lines: Cells) -> str:
        return self.bracketed(*map(self.between, lines))

    def at_stretches(self, cells: Cells) -> str:
        return self.bracketed(self.stretches(cells))

    def stretches(self, cells: Cells) -> str:
        """Name some cells, with three or more side by side as one stretch."""
        parts = []
        for lane in lanes(self.grid):
            if (cells & lane).bit_count() > 2:
                parts += [run for run in self.grid.groups(cells & lane) if run.bit_count() > 2]
                cells &= ~sum(parts)
        parts += singly(cells)
        return ", ".join(map(self.between, sorted(parts, key=first)))

    def at_marks(self, marks: Marks) -> str:
        return self.bracketed(
            say("{cells} shaded", cells=self.names(marks.shaded)) if marks.shaded else "",
            say("{cells} white", cells=self.names(marks.white)) if marks.white else "",
        )

    def _supposing(self, mark: Marks) -> str:
        at = self.at(mark.known)
        if mark.shaded:
            return say("Suppose that this cell{at} were shaded.", at=at)
        return say("Suppose that this cell{at} were white.", at=at)

    def _so(self, marks: Marks) -> str:
        """Return the sentence that concludes these marks."""
        n, cells = marks.size, self.names(marks.known)
        if marks.shaded and marks.white:
            return say("So these cells are settled{at}.", at=self.at_marks(marks))
        if self.drawn and marks.shaded:
            return say_n("So the ringed cell is shaded.", "So the ringed cells are shaded.", n)
        if self.drawn:
            return say_n("So the ringed cell is white.", "So the ringed cells are white.", n)
        if marks.shaded:
            return say_n("So {cells} is shaded.", "So {cells} are shaded.", n, cells=cells)
        return say_n("So {cells} is white.", "So {cells} are white.", n, cells=cells)

    # Numbers and lines.

    @tell.register
    def _line(self, line: Line, marks: Marks) -> Iterator[Frame]:
        cells, is_shaded = line.cells, line.colour is Colour.SHADED
        if marks.known and is_shaded:
            words = later("This line of four{at} already has three shaded cells.")
        elif marks.known:
            words = later("This line of four{at} already has three white cells.")
        elif is_shaded:
            words = later("Now four shaded cells stand in a line{at}.")
        else:
            words = later("Now four white cells stand in a line{at}.")
        yield Frame(say(words, at=self.at_lines(cells)), Diagram(lines=(cells,)), broken=cells)

    @tell.register
    def _overfill(self, count: Overfill, marks: Marks) -> Iterator[Frame]:
        """Tell a count, after a frame for each of its joins."""
        _, regions, _, lines, joins = count
        if regions[0] not in self.number_of:
            yield self._row(count, marks)
            return
        tags = list[tuple[Cell, str]]()
        for letter, (gaps, wall, *_) in zip(_JOINS, joins, strict=False):
            assert isinstance(wall, Wall)
            words, diagram, *_ = self._parted(wall, gaps)
            lettered = [(cell, letter) for cell in each(gaps.known)]
            tags += lettered
            upshot = say(
                "So at least one cell at {tag}{at} is shaded.", tag=letter, at=self.at(gaps.known)
            )
            yield Frame(words, diagram._replace(tags=(*diagram.tags, *lettered)), upshot)
        words = self._number(count, marks) if is_rule(count) else self._count(count)
        yield Frame(words, Diagram(regions, lines, tags=tuple(tags)), broken=sum(regions))

    def _needs(self, count: Overfill, left: int, is_bar: bool = False) -> str:
        """Say what the joins and lines of a count take from the cells that are left."""
        n, joins, at = len(count.lines), len(count.notes), self.at_lines(*count.lines)
        if not (n or joins):
            return ""
        by_joins = by_lines = ""
        if joins:
            by_joins = say_n(
                "The join at {letters} takes one.",
                "The joins at {letters} take one each.",
                joins,
                letters=say(", ").join(_JOINS[:joins]),
            )
        if n and count.colour is Colour.SHADED:
            by_lines = say_n(
                "This line of four{at} needs a shaded cell.",
                "These {n} lines of four{at} each need a shaded cell.",
                n,
                at=at,
            )
        elif n:
            by_lines = say_n(
                "This line of four{at} needs a white cell.",
                "These {n} lines of four{at} each need a white cell.",
                n,
                at=at,
            )
        if (needs := n + joins) > left:
            upshot = say("But {needs} is more than {left}.", needs=needs, left=left)
        elif is_bar:
            upshot = say("That leaves {left} − {needs} = 1.", left=left, needs=needs)
        else:
            upshot = say("That leaves none over.")
        return in_turn(by_joins, by_lines, upshot)

    def _number(self, count: Overfill, marks: Marks) -> str:
        (region,) = count.regions
        n, at = self.number_of[region], self.at_regions(region)
        if count.colour is Colour.SHADED:
            if not marks.known:
                return say(
                    "Now this region{at} has {shaded} shaded, and its number is only {n}.",
                    at=at,
                    shaded=(region & self.board.shaded).bit_count(),
                    n=n,
                )
            if not n:
                return say("This region{at} shows 0, so it has no shaded cell.", at=at)
            return say_n(
                "This region{at} already has its one shaded cell.",
                "This region{at} already has its {n} shaded cells.",
                n,
                at=at,
            )
        if not marks.known:
            if not (left := (region & ~self.board.white).bit_count()):
                return say("Now this region{at} is all white, but it shows {n}.", at=at, n=n)
            return say_n(
                "Now this region{at} needs {number} shaded, but only one cell is not white.",
                "Now this region{at} needs {number} shaded, but only {n} cells are not white.",
                left,
                at=at,
                number=n,
            )
        if n == region.bit_count():
            return say_n(
                "This region{at} shows 1, and has just one cell.",
                "This region{at} shows {n}, and has just {n} cells.",
                n,
                at=at,
            )
        return say_n(
            "This region{at} needs one shaded cell, and only one of its cells is not white.",
            "This region{at} needs {n} shaded cells, and only {n} of its cells are not white.",
            n,
            at=at,
        )

    def _count(self, count: Overfill, is_bar: bool = False) -> str:
        """Work out what some regions have left of a colour, and what their lines take of that.

        For a bar, it shows that there is room for only one of its two cells.
        """
        _, regions, colour, *_ = count
        numbers, cells = [self.number_of[region] for region in regions], sum(regions)
        size, total, at = cells.bit_count(), sum(numbers), self.at_regions(*regions)
        placed = (cells & self.board.of(colour)).bit_count()
        if colour is Colour.SHADED:
            wanted = total
            words = say_n(
                "This region{at} must hold {sum} shaded.",
                "These regions{at} must hold {sum} shaded.",
                len(regions),
                at=at,
                sum=_added_up(numbers),
            )
            so_far = later("With {n} shaded already, that leaves {less}.")
            for_one = later("This region{at} has {left} shaded left.")
            for_several = later(
                "These regions{at} hold {sum} shaded, and have {left} of them left."
            )
        else:
            wanted = size - total
            words = say_n(
                "This region{at} must hold {sum} shaded in {size} cells, so {less} white.",
                "These regions{at} must hold {sum} shaded in {size} cells, so {less} white.",
                len(regions),
                at=at,
                sum=_added_up(numbers),
                size=size,
                less=f"{size} − {total} = {wanted}",
            )
            so_far = later("With {n} white already, that leaves {less}.")
            for_one = later("This region{at} has {left} white left.")
            for_several = later(
                "These regions{at} hold {sum} shaded in {size}, and have {left} white left."
            )
        left = wanted - placed
        if self.is_brief and not self.drawn:
            words = say(
                for_several if len(regions) > 1 else for_one, at=at, left=left, sum=total, size=size
            )
        elif placed:
            words = in_turn(words, say(so_far, n=placed, less=f"{wanted} − {placed} = {left}"))
        return in_turn(words, self._needs(count, left, is_bar))

    # Facts and bars.

    @tell.register
    def _noted(self, noted: Noted, marks: Marks) -> Iterator[Frame]:
        fact = noted.note
        words = later("Now the linked cells{at} make the pattern that fact {name} rules out.")
        if marks.known:
            words = later(
                "Fact {name} rules out a pattern{at}, and all its other cells already match."
            )
        words = say(words, name=fact.name, at=self.at_marks(fact.marks.opposite))
        if self.drawn:
            words = in_turn(
                say("Recall fact {name}.", name=fact.name),
                say("The linked cells cannot all have the colours of their small squares."),
                say("All but the ringed one do.") if marks.known else say("But now they do."),
            )
        yield Frame(words, showing_facts([fact]), broken=fact.marks.known)

    def _with_bars(self, frame: Frame, notes: tuple[Note, ...]) -> Iterator[Frame]:
        """Yield a frame with some bars on it, and before it any frames that they need."""
        words, lines, apart = [frame.words], frame.diagram.lines, []
        in_line, in_region, shut = [], [], []
        for note in notes:
            (_, pair), reason, name, _ = note
            is_new = not (self.is_brief and pair in self.bars_told)
            is_beside = self.is_brief and (is_new or self.drawn)
            if note.is_step:
                at = self.at_lines(pair)
                words.append(say("Fact {name} forbids crossing a bar{at}.", name=name, at=at))
            elif is_beside and isinstance(reason, Line):
                in_line.append(pair)
                lines += (reason.cells,)
            elif is_beside and is_rule(reason):
                in_region.append(pair)
            else:
                shut.append(pair)
                if is_new:
                    apart.append(note)
        diagram = frame.diagram._replace(
            lines=lines, bars=tuple(note.marks.white for note in notes)
        )
        self.bars_told.update(diagram.bars)
        by_line = later("Crossing a bar{at} would make four in line.")
        by_region = later("Crossing a bar{at} would overfill its region.")
        as_told = later("No shading crosses a bar{at}.")
        if self.drawn and self.is_brief:
            by_line = later("Shading both sides of a bar in a framed line would make four.")
            by_region = later(
                "A bar inside a region is shut: the region cannot afford both its cells."
            )
            if in_line or in_region:
                as_told = later("An earlier frame showed that the other bars cannot be crossed.")
        for pairs, cause in ((in_line, by_line), (in_region, by_region), (shut, as_told)):
            if pairs:
                words.append(say(cause, at=self.at_lines(*pairs)))
        yield from self._bars(apart)
        yield frame._replace(words=in_turn(*words), diagram=diagram)

    def _bars(self, notes: Iterable[Note]) -> Iterator[Frame]:
        """Tell why each pair of neighbours is barred. Those that one count bars share a frame."""
        told: dict[Diagram, tuple[str, list[Cells]]] = {}
        for (_, pair), reason, *_ in notes:
            if isinstance(reason, Overfill):
                words = self._count(reason, is_bar=True)
                diagram = Diagram(reason.regions, reason.lines)
            else:
                assert isinstance(reason, Line)
                at = self.at_lines(reason.cells)
                words = say("This line of four{at} already has two shaded cells.", at=at)
                diagram = Diagram(lines=(reason.cells,))
            told.setdefault(diagram, (words, []))[1].append(pair)
        for diagram, (words, bars) in told.items():
            upshot = say_n(
                "So the two cells at the bar{at} are not both shaded.",
                "So the two cells at each bar{at} are not both shaded.",
                len(bars),
                at=self.at_lines(*bars),
            )
            yield Frame(words, diagram._replace(bars=tuple(bars)), upshot)

    # Joining.

    def _ends(
        self, ends: Sequence[Shading], sides: Iterable[Cells], near: Cells, gap: Cells = 0
    ) -> Frame:
        """Tell where there must be shading, as tags A and B, and why. `sides` hold the tags."""
        words, shaded, regions, lines, tags = [], [], [], [], []
        clued = sum(region & -region for region in self.number_of)
        for tag, (proof, cells), side in zip("AB", ends, sides, strict=False):
            room = cells & side & ~self.board.white or cells
            placed = cells & side & self.board.shaded
            cell = self.grid.nearest(placed or room & ~clued or room, first(near))
            tags.append((cell, tag))
            fields = {"tag": tag, "at": self.at(1 << cell)}
            if placed or proof is Proof.MARK:
                shaded.append(fields)
            elif proof is Proof.LINE:
                lines.append(cells)
                at = self.at_lines(cells)
                words.append(say("The line of four at {tag}{at} needs shading.", tag=tag, at=at))
            else:
                regions.append(cells)
                needs = later("The region at {tag}{at} needs {n} shaded.")
                if beyond := (cells & ~side & ~self.board.white & ~gap).bit_count():
                    needs = later(
                        "The region at {tag}{at} needs {n} shaded, and the other side fits {room}."
                    )
                if beyond and self.drawn:
                    tags += ((other, tag) for other in each(room & ~gap) if other != cell)
                    needs = later(
                        "The region at {tag} needs {n} shaded, and without its cells at {tag} has "
                        "room for only {room}. So there is shading at {tag}."
                    )
                words.append(say(needs, n=self.number_of[cells], room=beyond, **fields))
        if len(shaded) > 1:
            words = [say("Shaded A{a} and B{b} must join.", a=shaded[0]["at"], b=shaded[1]["at"])]
        elif shaded and words:
            words.append(say("Shaded {tag}{at} must join it.", **shaded[0]))
        elif shaded:
            words = [say("{tag}{at} is shaded.", **shaded[0])]
        elif len(words) > 1:
            words.append(say("A and B must join."))
        diagram = Diagram(tuple(regions), tuple(lines), tags=tuple(tags))
        if len(ends) > 1 and self.is_brief and self.ends_told[-1:] == [diagram]:
            words = [say("A and B must still join.")]
        self.ends_told.append(diagram)
        if self.drawn and gap & union(regions + lines) and gap.bit_count() == 1:
            words.insert(0, say("First leave the ringed cell out."))
        return Frame(in_turn(*words), diagram, broken=sum(1 << cell for cell, _ in tags))

    @tell.register
    def _wall(self, wall: Wall, marks: Marks) -> Iterator[Frame]:
        return self._with_bars(self._parted(wall, marks), wall.notes)

    def _parted(self, wall: Wall, marks: Marks) -> Frame:
        """Tell what a wall parts, but not why its bars hold."""
        grid, inside, bars = self.grid, wall.inside, sum(note.marks.white for note in wall.notes)
        white, outside = wall.cited.white & grid.rim(inside), grid.all & ~inside & ~marks.known
        if marks.white:
            told = self._ends([wall.far], [outside], inside)
        else:
            near = marks.known or white or bars or inside
            told = self._ends([wall.near, wall.far], [inside, outside], near, marks.known)
        if marks.white and not (white or bars):
            said = later("Holes shut some cells off, so shading there could never join A.")
        elif not (marks.known or white or bars):
            said = later("But holes lie between them.")
        elif marks.white:
            said = later("This wall{at} shuts some cells off, so shading there could never join A.")
        elif marks.shaded.bit_count() > 1 and self.drawn:
            said = later("Every way between them passes one of the other lettered cells.")
        elif marks.shaded.bit_count() > 1:
            said = later("They can only pass this wall{at} at its gaps.")
        elif not marks.shaded:
            said = later("But this wall{at} has no gap.")
        elif not (white or bars):
            said = later("Every way passes one cell.")
        elif (told.diagram.cells & ~wall.cited.shaded) & marks.shaded:
            said = later("This wall{at} would part them, were its one gap white.")
        else:
            said = later("This wall{at} has one gap.")
        words = [told.words, say(said, at=self.at_stretches(white))]
        if (white or bars) and grid.with_touching(white | bars | marks.shaded) & grid.holes:
            words.append(say("No shading crosses a hole."))
        diagram = told.diagram._replace(wall=white, gap=marks.shaded)
        return told._replace(words=in_turn(*words), diagram=diagram)

    @tell.register
    def _route(self, route: Route, marks: Marks) -> Iterator[Frame]:
        region, shaded, white = route.region, self.board.shaded, self.board.white | marks.shaded
        left = self.number_of[region] - (region & shaded).bit_count()
        tolls = region & ~(shaded | white)
        paths = Paths.among(self.grid, white).barred(note.marks.white for note in route.notes)
        layers = reach(paths, tolls, route.start, left + 1)
        ends = [route.near] if marks.white else [route.near, route.far]
        told = self._ends(ends, (layers[0] | route.start, ~layers[left]), region, marks.shaded)
        costs = dict[Cell, str]()
        for cost, layer in reversed(list(enumerate(layers))):
            costs |= dict.fromkeys(each(layer & tolls), str(cost))
        said = self._too_few(region, left, marks)
        if walls := route.cited.white & self.grid.rim(layers[left]):
            said = in_turn(said, say("A wall{at} blocks other ways.", at=self.at_stretches(walls)))
        diagram = told.diagram._replace(
            regions=(region,),
            tags=(*costs.items(), *told.diagram.tags),
            wall=walls,
            gap=marks.shaded,
        )
        frame = told._replace(words=in_turn(told.words, said), diagram=diagram)
        return self._with_bars(frame, route.notes)

    def _too_few(self, region: Cells, left: int, marks: Marks) -> str:
        if not self.drawn:
            words = later("This region{at} has {left} shaded left, too few for that.")
            if marks.white:
                words = later("This region{at} has {left} shaded left, too few to reach {cells}.")
            elif marks.shaded:
                words = later("This region{at} has {left} shaded left, too few to avoid {cells}.")
            return say(
                words, left=left, cells=self.stretches(marks.known), at=self.at_regions(region)
            )
        words = later("The way between them takes {cost} or more cells of the outlined region.")
        if marks.white:
            words = later(
                "Shading in a ring would have to join A, by {cost} or more cells of the "
                "outlined region."
            )
        elif marks.shaded:
            words = later(
                "Were the ringed cell white, the way round would take {cost} or more cells of the "
                "outlined region."
            )
        return in_turn(
            say(words, cost=left + 1),
            say(
                "That region shows {n}, and has only {left} left.",
                n=self.number_of[region],
                left=left,
            ),
            say("Each small figure counts its cells on the cheapest way there from A."),
        )

    # Patterns.

    @tell.register
    def _one_each(self, pattern: OneEach, marks: Marks) -> Iterator[Frame]:
        _, region, rows, columns = pattern
        words = say(
            "This region{at} holds {n} shaded. Each of these {n} rows of four{rows} needs one, "
            "so each has exactly one.",
            n=len(rows),
            at=self.at_regions(region),
            rows=self.at_lines(*rows),
        )
        yield Frame(words, Diagram((region,), rows))
        words = say(
            "So does each of these {n} columns{at}. A shaded cell can have no other beside it in "
            "its row or column, so where those are its only open neighbours, it would stand alone.",
            n=len(rows),
            at=self.at_lines(*columns),
        )
        yield Frame(words, Diagram((region,), columns))

    @tell.register
    def _span(self, span: Span, marks: Marks) -> Iterator[Frame]:
        grid, tried = self.grid, marks.opposite
        loose = grid.all & ~sum(span.regions) & ~self.board.white
        terms = [n for n in (*map(self.number_of.get, span.regions), loose.bit_count()) if n]
        most, added = sum(terms), _added_up(terms)
        if loose:
            words = say_n(
                "The numbers, and the one cell that has none, allow at most {sum} shaded.",
                "The numbers, and the {n} cells that have none, allow at most {sum} shaded.",
                loose.bit_count(),
                sum=added,
            )
        else:
            words = say("The numbers allow just {sum} shaded in all.", sum=added)
        limit = say(
            "Count runs of shading, across and down. A lone cell is 2 runs, and each cell that "
            "joins on adds at most 1. So joined shading has at most {runs} runs.",
            runs=_added_up([most, 1]),
        )
        yield Frame(in_turn(words, limit), Diagram(span.regions))
        supposed = tried if tried.size == 1 else BLANK
        board = self.board.plus(supposed)
        needs = [fewest_runs(lane, *board.only(lane)) for lane in lanes(grid)]
        across, said = len(self._lanes_across), []
        rows, columns = (
            f"{' + '.join(map(str, part))} = {sum(part)}"
            for part in (needs[:across], needs[across:])
        )
        if supposed.known:
            said.append(self._supposing(supposed))
        said.append(
            say(
                "To have no four alike, the rows need at least {rows} runs and the columns "
                "{columns}: {total} in all.",
                rows=rows,
                columns=columns,
                total=sum(needs),
            )
        )
        if grid.holes:
            said.append(say("Each stretch between holes is counted by itself."))
        if tried.white & loose:
            said.append(say("With a white cell outside the numbers, only {n} are allowed.", n=most))
        else:
            said.append(say("That is more than {n}.", n=most + 1))
        raised = tuple(
            lane for lane, n in zip(lanes(grid), needs, strict=True) if n > blank_runs(lane)
        )
        if raised:
            at = self.at_lines(*raised)
            said.append(say("The marks force an extra run in each framed line{at}.", at=at))
        yield Frame(in_turn(*said), Diagram(lines=raised, ringed=supposed.known), supposed=supposed)

    @tell.register
    def _weave(self, weave: Weave, marks: Marks) -> Iterator[Frame]:
        band, grid = sum(weave.lanes), self.grid
        mouths = (
            sum(lane & -lane for lane in weave.lanes),
            sum(1 << lane.bit_length() - 1 for lane in weave.lanes),
        )
        beyond = grid.all & ~weave.cited.white & ~band
        sides = [grid.flood(mouth, beyond | mouth) for mouth in mouths]
        told = self._ends([weave.near, weave.far], sides, band)
        wall = weave.cited.white & ~band & ~(told.diagram.cells & ~grid.rim(band))
        words = say(
            "Walls{wall} keep them to two lanes{at}. To avoid four in line, the way keeps to "
            "a lane for three cells at most.",
            wall=self.at_stretches(wall),
            at=self.at_lines(*weave.lanes),
        )
        why = self.if_drawn(
            say("Changing back after only two cells would make four in the other lane.")
        )
        four = say("Two lanes and two places to change first make four patterns.")
        opening = told.diagram._replace(lines=told.diagram.lines + weave.lanes, wall=wall)
        yield Frame(in_turn(told.words, words, why, four), opening)
        for n, (way, struck) in enumerate(weave.ways, 1):
            tried, diagram = way.only(~self.board.known), Diagram(path=way.shaded)
            against = way.shaded & self.board.white or way.white & self.board.shaded
            if against & way.shaded:
                words = later("Pattern {n}{way} runs through a white cell{at}.")
            elif against:
                words = later("Pattern {n}{way} makes four in line with a shaded cell{at}.")
            elif struck:
                (against,), diagram = struck.regions, diagram._replace(regions=struck.regions)
                words = later("Pattern {n}{way} overfills a region{at}.")
                if struck.colour is Colour.WHITE:
                    words = later(
                        "Pattern {n}{way} and the white cells it forces starve a region{at}."
                    )
            else:
                words = later("Pattern {n}{way} fits, with white wherever a fourth would stand.")
            said = say(
                words, n=n, way=self.at_stretches(way.shaded), at=self.at(against & -against)
            )
            upshot = say("Strike it out.") if against else say("Keep it.")
            yield Frame(said, diagram, self.if_drawn(upshot), tried, broken=against)
        words = say("No pattern fits.")
        if marks.known:
            words = say("Every pattern that fits has the same colour here.")
        yield Frame(words, Diagram(lines=weave.lanes), broken=band)

    # Variants.

    @tell.register
    def _twin(self, twin: Twin, marks: Marks) -> Iterator[Frame]:
        cited, cells, variant = twin
        source = cited.only(~marks.known)
        regions = {self.puzzle.region_at(cell).cells for cell in each(cells)}
        tags = tuple(zip(each(source.known), "AB", strict=False))
        a, b, *_ = *map(self.at, singly(source.known)), "", ""
        diagram = Diagram(() if variant is Variant.BORDERS else tuple(sorted(regions)), tags=tags)
        clash, shaded, white = _TWINS[variant]
        if variant is Variant.SYMMETRY and cited.known != cells and not tags:
            words = say_n(
                "A half turn takes one cell{at} out of its region, so it has no twin.",
                "A half turn takes {n} cells{at} out of their own region, so they have no twin.",
                cells.bit_count(),
                at=self.at(cells),
            )
        elif marks.known:
            words = say(shaded if source.shaded else white, a=a)
        elif variant is Variant.SYMMETRY and len(tags) < 2:
            words = say("Now A{a} is shaded, and has no twin.", a=a)
        else:
            words = say(clash, a=a, b=b)
        yield Frame(in_turn(rule_words(variant).short, words), diagram, broken=source.known)

    def _tied(self, ties: Sequence[Marks]) -> tuple[str, tuple[tuple[Cell, str], ...]]:
        """Return why some cells move together, and a letter for each."""
        rules = [rule_words(v).short for v in self.puzzle.variants if v is not Variant.BALANCE]
        tags, places = list[tuple[Cell, str]](), []
        for letter, tie in zip(cycle(ascii_uppercase), ties):
            for tag, cells in zip((letter, letter.lower()), tie, strict=True):
                tags += [(cell, tag) for cell in each(cells)]
                if cells:
                    places.append(f"{tag}: {self.names(cells)}")
        if any(tie.white for tie in ties):
            words = later(
                "So cells with one capital letter have one colour, and those with its small "
                "letter have the other{at}."
            )
        elif len(ties) == 1:
            words = later("So the cells tagged A have one colour{at}.")
        else:
            words = later("So cells with the same letter have the same colour{at}.")
        return in_turn(*rules, say(words, at=self.bracketed("; ".join(places)))), tuple(tags)

    @tell.register
    def _tied_line(self, line: TiedLine, marks: Marks) -> Iterator[Frame]:
        _, cells, colour, tie = line
        words, tags = self._tied([tie if tie.shaded & cells else tie.opposite])
        more = later("Were A white, this line of four{at} would be all white.")
        if colour is Colour.SHADED:
            more = later("Were A shaded, this line of four{at} would be all shaded.")
        words = in_turn(words, say(more, at=self.at_lines(cells)))
        yield Frame(words, Diagram(lines=(cells,), tags=tags), broken=cells)

    @tell.register
    def _tied_count(self, count: TiedCount, marks: Marks) -> Iterator[Frame]:
        cited, cells, ties = count
        words, tags = self._tied(ties) if ties else ("", ())
        tried = marks.opposite.only(marks.known & -marks.known)
        is_row = cells not in self.number_of
        if is_row:
            n = cells.bit_count() // 2
            needs = say(
                "This row{at} must hold {n} shaded, which is half.", at=self.at_lines(cells), n=n
            )
        else:
            n = self.number_of[cells]
            needs = say("This region{at} must hold {n} shaded.", at=self.at_regions(cells), n=n)
        reached = list(each(totals(cells & ~cited.known, ties, tried) << cited.shaded.bit_count()))
        gets = later(
            "Since cells with one letter go together, the count could be {totals}: never {n}."
        )
        if reached[0] > n:
            gets = later(
                "Since cells with one letter go together, at least {least} would be shaded here."
            )
        elif reached[-1] < n:
            gets = later(
                "Since cells with one letter go together, at most {most} could be shaded here."
            )
        listed = say(", ").join(map(str, reached))
        gets = say(gets, least=reached[0], most=reached[-1], totals=listed, n=n)
        diagram = Diagram((cells,), tags=tags, is_row=is_row)
        if not marks.known:
            yield Frame(in_turn(words, needs, gets), diagram, broken=cells)
            return
        yield Frame(in_turn(words, needs), diagram)
        words, tied = in_turn(self._supposing(tried), gets), sum(tie.known for tie in ties)
        if marks.known & ~tried.known & ~tied:
            words = in_turn(words, say("The same goes for each open cell here that has no letter."))
        follows = marks.opposite if tied & tried.known else tried
        yield Frame(words, diagram._replace(ringed=tried.known), supposed=follows, broken=cells)

    def _half(self, rows: Cells, colour: Colour) -> str:
        """Say how many cells of a colour some balanced rows hold."""
        whole = [row for row, _ in self.puzzle.constraints.rows if row & rows]
        count, at = len(whole), self.at_lines(*whole)
        half = rows.bit_count() // 2
        if colour is Colour.SHADED:
            return say_n(
                "Half of this row{at} is shaded, which is {half}.",
                "Half of these {n} rows{at} is shaded, which is {half}.",
                count,
                at=at,
                half=half,
            )
        return say_n(
            "Half of this row{at} is white, which is {half}.",
            "Half of these {n} rows{at} is white, which is {half}.",
            count,
            at=at,
            half=half,
        )

    def _row(self, count: Overfill, marks: Marks) -> Frame:
        (row,), colour = count.regions, count.colour
        placed = (row & self.board.of(colour)).bit_count()
        left, words = row.bit_count() // 2 - placed, later("Now it has {placed}.")
        if count.lines:
            words = later("It has {placed} so far, which leaves {left}.")
        elif marks.known:
            words = later("It already has that many.")
        words = say(words, placed=placed, left=left)
        words = in_turn(self._half(row, colour), words, self._needs(count, left))
        return Frame(words, Diagram((row,), count.lines, is_row=True), broken=row)

    @tell.register
    def _band(self, band: Band, marks: Marks) -> Iterator[Frame]:
        cited, rows, regions, colour = band
        needs = []
        for region in regions:
            number = self.number_of[region]
            wanted = number if colour is Colour.SHADED else region.bit_count() - number
            needs.append(wanted - (region & ~rows & ~cited.of(colour.other)).bit_count())
        placed = (cited.of(colour) & rows).bit_count()
        words = say_n(
            "The outlined region{at} must put at least {needs} there, even if it puts all it can "
            "elsewhere.",
            "The outlined regions{at} must put at least {needs} there, even if they put all they "
            "can elsewhere.",
            len(regions),
            at=self.at_regions(*regions),
            needs=_added_up(needs),
        )
        if placed:
            total = _added_up([sum(needs), placed])
            words = in_turn(
                words, say("With the marks beside that, it comes to {total}.", total=total)
            )
        upshot = say("There is room for no more.") if marks.known else say("That is too many.")
        unplaced = [r & rows & ~self.board.known or r & rows for r in regions]
        tags = tuple(
            (cells.bit_length() - 1, str(n)) for cells, n in zip(unplaced, needs, strict=True)
        )
        lanes = tuple(lane for lane in self._lanes_across if lane & rows)
        diagram = Diagram(regions, lanes, tags=tags)
        yield Frame(in_turn(self._half(rows, colour), words, upshot), diagram, broken=rows)


def _added_up(terms: Sequence[int]) -> str:
    """Write a sum out, as in "2 + 3 = 5". A single term stands alone."""
    total = str(sum(terms))
    return f"{' + '.join(map(str, terms))} = {total}" if len(terms) > 1 else total
