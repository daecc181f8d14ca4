"""Each kind of reason is told as words and a diagram, both made from the reason alone.

A sentence has a field wherever it points at the board. Beside a picture the field is empty, since
the sign is there to see. In a terminal it gives rows and columns.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from aqre.engine.deduction import (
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
    Wall,
    Weave,
    is_rule,
)
from aqre.engine.geometry import nearest, with_touching
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.lines import lanes
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.paths import Paths
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.routes import reach
from aqre.engine.techniques.spanning import fewest_runs
from aqre.language import in_turn, later, say, say_n
from aqre.wording.diagram import Diagram, showing_facts

_JOINS = "CDEFGHJ"


class Frame(NamedTuple):
    """A frame is one picture, and a few sentences about it."""

    words: str
    diagram: Diagram
    upshot: str = ""
    """This is what follows from the words, if anything does yet."""
    supposed: Marks = BLANK
    """These marks are only tried, on top of the board as it was before the step."""
    decided: Marks = BLANK
    """This is the step's conclusion, in the frame that reaches it."""
    broken: Cells = 0
    """These cells break a rule."""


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
        self.grid = self.puzzle.grid

    def number(self, region: Cells) -> int:
        number = self.puzzle.region_at(first(region)).number
        assert number is not None
        return number

    def tell(self, reason: Reason, marks: Marks) -> list[Frame]:
        """Tell why these marks follow. With none, tell why the board breaks a rule."""
        match reason:
            case Line():
                return [self._line(reason, marks)]
            case Overfill():
                return [*self._joins(reason), self._count(reason, marks)]
            case Noted():
                return [self._noted(reason.note, marks)]
            case Wall():
                return self._with_bars(self._wall(reason, marks), reason.notes)
            case Route():
                return self._with_bars(self._route(reason, marks), reason.notes)
            case OneEach():
                return list(self._one_each(reason))
            case Span():
                return list(self._span(reason, marks))
            case Weave():
                return list(self._weave(reason, marks))
        raise TypeError(f"a {type(reason).__name__} is told ghost by ghost")

    def if_drawn(self, words: str) -> str:
        """Return words that only make sense beside a picture, or nothing if there is none."""
        return words if self.drawn else ""

    # Places.

    @property
    def lanes_across(self) -> tuple[Cells, ...]:
        cells = self.grid.all
        return lanes(self.grid)[: (cells & ~(cells << 1)).bit_count()]

    def names(self, cells: Cells) -> str:
        return ", ".join(f"r{r + 1}c{c + 1}" for r, c in map(self.grid.place, each(cells)))

    def at(self, *places: str) -> str:
        """Return places in brackets for a sentence's field, or nothing beside a picture."""
        return "" if self.drawn or not any(places) else f" ({', '.join(filter(None, places))})"

    def at_regions(self, regions: Iterable[Cells]) -> str:
        return self.at(*(self.names(cells & -cells) for cells in regions))

    def between(self, line: Cells) -> str:
        """Name a line by its first and last cells."""
        return self.names(line & -line | 1 << line.bit_length() - 1).replace(", ", "-")

    def at_lines(self, lines: Iterable[Cells]) -> str:
        return self.at(*map(self.between, lines))

    def stretches(self, cells: Cells) -> str:
        """Name some cells, with three or more side by side as one stretch."""
        parts = []
        for lane in lanes(self.grid):
            for run in self.grid.groups(cells & lane):
                if run.bit_count() > 2:
                    parts.append(run)
                    cells ^= run
        parts += (1 << cell for cell in each(cells))
        return ", ".join(map(self.between, sorted(parts, key=first)))

    def at_marks(self, marks: Marks) -> str:
        return self.at(
            say("{cells} shaded", cells=self.names(marks.shaded)) if marks.shaded else "",
            say("{cells} white", cells=self.names(marks.white)) if marks.white else "",
        )

    def supposing(self, mark: Marks) -> str:
        at = self.at(self.names(mark.known))
        if mark.shaded:
            return say("Suppose that this cell{at} were shaded.", at=at)
        return say("Suppose that this cell{at} were white.", at=at)

    def so(self, marks: Marks) -> str:
        """Return the sentence that concludes these marks."""
        n, cells = marks.known.bit_count(), self.names(marks.known)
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

    def _line(self, line: Line, marks: Marks) -> Frame:
        at, is_shaded = self.at_lines([line.cells]), line.colour is Colour.SHADED
        if marks.known and is_shaded:
            words = say("This line of four{at} already has three shaded cells.", at=at)
        elif marks.known:
            words = say("This line of four{at} already has three white cells.", at=at)
        elif is_shaded:
            words = say("Now four shaded cells stand in a line{at}.", at=at)
        else:
            words = say("Now four white cells stand in a line{at}.", at=at)
        return Frame(words, Diagram(lines=(line.cells,)), broken=0 if marks.known else line.cells)

    def _count(self, count: Overfill, marks: Marks, pair: Cells = 0) -> Frame:
        """Tell a count. With a `pair`, show that there is room for only one of those two cells."""
        diagram = Diagram(count.regions, count.lines, tags=_lettered(count.notes))
        needs, cells = len(count.lines + count.notes), sum(count.regions)
        if not (needs or len(count.regions) > 1 or pair):
            return Frame(self._number(count, marks), diagram, broken=0 if marks.known else cells)
        words, left = self._supply(count.regions, count.colour)
        if self.is_brief and not self.drawn:
            words = self._left(count.regions, count.colour, left)
        words = in_turn(words, self.needs(count, left, pair))
        return Frame(words, diagram, broken=0 if marks.known or pair else cells)

    def needs(self, count: Overfill, left: int, pair: Cells = 0) -> str:
        """Say what the joins and lines of a count take from the cells that are left."""
        needs, at, joins = len(count.lines), self.at_lines(count.lines), ""
        if count.notes:
            joins = say_n(
                "The join at {letters} takes one.",
                "The joins at {letters} take one each.",
                len(count.notes),
                letters=say(", ").join(_JOINS[: len(count.notes)]),
            )
        if not (needs or joins):
            return ""
        if not needs:
            words = ""
        elif count.colour is Colour.SHADED:
            words = say_n(
                "This line of four{at} needs a shaded cell.",
                "These {n} lines of four{at} each need a shaded cell.",
                needs,
                at=at,
            )
        else:
            words = say_n(
                "This line of four{at} needs a white cell.",
                "These {n} lines of four{at} each need a white cell.",
                needs,
                at=at,
            )
        if (needs := needs + len(count.notes)) > left:
            upshot = say("But {needs} is more than {left}.", needs=needs, left=left)
        elif pair:
            upshot = say("That leaves {left} − {needs} = 1.", left=left, needs=needs)
        else:
            upshot = say("That leaves none over.")
        return in_turn(joins, words, upshot)

    def _number(self, count: Overfill, marks: Marks) -> str:
        (region,) = count.regions
        n, at = self.number(region), self.at_regions(count.regions)
        if count.colour is Colour.SHADED and not marks.known:
            shaded = (region & self.board.shaded).bit_count()
            return say(
                "Now this region{at} has {shaded} shaded, and its number is only {n}.",
                at=at,
                shaded=shaded,
                n=n,
            )
        if count.colour is Colour.SHADED and not n:
            return say("This region{at} shows 0, so it has no shaded cell.", at=at)
        if count.colour is Colour.SHADED:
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

    def _left(self, regions: tuple[Cells, ...], colour: Colour, left: int) -> str:
        """Say how many cells of a colour some regions have left, with less arithmetic."""
        words = later("This region{at} has {left} shaded left.")
        if len(regions) > 1 and colour is Colour.SHADED:
            words = later("These regions{at} hold {sum} shaded, and have {left} of them left.")
        elif len(regions) > 1:
            words = later(
                "These regions{at} hold {sum} shaded in {size}, and have {left} white left."
            )
        elif colour is Colour.WHITE:
            words = later("This region{at} has {left} white left.")
        total, size = sum(map(self.number, regions)), sum(regions).bit_count()
        return say(words, at=self.at_regions(regions), left=left, sum=total, size=size)

    def _supply(self, regions: tuple[Cells, ...], colour: Colour) -> tuple[str, int]:
        """Work out how many cells of a colour some regions have left, in words and as a number."""
        numbers, cells = [self.number(region) for region in regions], sum(regions)
        size, total, at = cells.bit_count(), sum(numbers), self.at_regions(regions)
        added = added_up(numbers)
        if colour is Colour.SHADED:
            words = say_n(
                "This region{at} must hold {sum} shaded.",
                "These regions{at} must hold {sum} shaded.",
                len(regions),
                at=at,
                sum=added,
            )
        else:
            words = say_n(
                "This region{at} must hold {sum} shaded in {size} cells, so {less} white.",
                "These regions{at} must hold {sum} shaded in {size} cells, so {less} white.",
                len(regions),
                at=at,
                sum=added,
                size=size,
                less=f"{size} − {total} = {size - total}",
            )
            total = size - total
        if placed := (cells & self.board.of(colour)).bit_count():
            less = f"{total} − {placed} = {total - placed}"
            if colour is Colour.SHADED:
                words = in_turn(
                    words, say("With {n} shaded already, that leaves {less}.", n=placed, less=less)
                )
            else:
                words = in_turn(
                    words, say("With {n} white already, that leaves {less}.", n=placed, less=less)
                )
        return words, total - placed

    # Facts and bars.

    def _noted(self, fact: Note, marks: Marks) -> Frame:
        fields = {"name": fact.name, "at": self.at_marks(fact.marks.opposite)}
        words = say(
            "Now the linked cells{at} make the pattern that fact {name} rules out.", **fields
        )
        if marks.known:
            words = say(
                "Fact {name} rules out a pattern{at}, and all its other cells already match.",
                **fields,
            )
        if self.drawn:
            words = in_turn(
                say("Recall fact {name}.", name=fact.name),
                say("The linked cells cannot all have the colours of their small squares."),
                say("All but the ringed one do.") if marks.known else say("But now they do."),
            )
        return Frame(words, showing_facts([fact]), broken=0 if marks.known else fact.marks.known)

    def _with_bars(self, frame: Frame, notes: tuple[Note, ...]) -> list[Frame]:
        """Return a frame with some bars on it, and before it any frames that they need."""
        if not notes:
            return [frame]
        diagram = frame.diagram._replace(bars=tuple(note.marks.white for note in notes))
        words, apart = [frame.words], []
        in_line, in_region, shut = list[Cells](), list[Cells](), list[Cells]()
        for note in notes:
            pair, reason = note.marks.white, note.reason
            is_new, at = not (self.is_brief and pair in self.bars_told), self.at_lines([pair])
            if note.is_step:
                words.append(say("Fact {name} forbids crossing a bar{at}.", name=note.name, at=at))
            elif self.is_brief and (is_new or self.drawn) and isinstance(reason, Line):
                in_line.append(pair)
                diagram = diagram._replace(lines=(*diagram.lines, reason.cells))
            elif self.is_brief and (is_new or self.drawn) and is_rule(reason):
                in_region.append(pair)
            else:
                shut.append(pair)
                if is_new:
                    apart.append(note)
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
                words.append(say(cause, at=self.at_lines(pairs)))
        return [*self._notes(apart), frame._replace(words=in_turn(*words), diagram=diagram)]

    def _notes(self, notes: Iterable[Note]) -> Iterator[Frame]:
        """Tell why each pair of neighbours is barred."""
        told: dict[tuple[Cells, ...], Frame] = {}
        for (_, pair), reason, *_ in notes:
            if isinstance(reason, Line):
                at = self.at_lines([reason.cells])
                words = say("This line of four{at} already has two shaded cells.", at=at)
                frame = Frame(words, Diagram(lines=(reason.cells,)))
            else:
                assert isinstance(reason, Overfill)
                frame = self._count(reason, BLANK, pair)
            # Pairs that one count bars are told together.
            frame = told.get(key := (*frame.diagram.regions, *frame.diagram.lines), frame)
            told[key] = frame._replace(
                diagram=frame.diagram._replace(bars=(*frame.diagram.bars, pair))
            )
        for frame in told.values():
            upshot = say_n(
                "So the two cells at the bar{at} are not both shaded.",
                "So the two cells at each bar{at} are not both shaded.",
                len(frame.diagram.bars),
                at=self.at_lines(frame.diagram.bars),
            )
            yield frame._replace(upshot=upshot)

    # Joining.

    def _ends(
        self, ends: Iterable[Shading], sides: Iterable[Cells], near: Cells, gap: Cells = 0
    ) -> Frame:
        """Tell where there must be shading, as tags A and B, and why. `sides` hold the tags."""
        words, shaded, diagram = [], [], Diagram()
        for tag, (proof, cells), side in zip("AB", ends, sides, strict=False):
            room = cells & side & ~self.board.white or cells
            placed = cells & side & self.board.shaded
            clued = sum(region & -region for region, _ in self.puzzle.quotas)
            cell = nearest(self.grid, placed or room & ~clued or room, first(near))
            diagram = diagram._replace(tags=(*diagram.tags, (cell, tag)))
            fields = {"tag": tag, "at": self.at(self.names(1 << cell))}
            if placed or proof is Proof.MARK:
                shaded.append(fields)
            elif proof is Proof.LINE:
                diagram = diagram._replace(lines=(*diagram.lines, cells))
                at = self.at_lines([cells])
                words.append(say("The line of four at {tag}{at} needs shading.", tag=tag, at=at))
            else:
                diagram = diagram._replace(regions=(*diagram.regions, cells))
                needs = later("The region at {tag}{at} needs {n} shaded.")
                if beyond := (cells & ~side & ~self.board.white & ~gap).bit_count():
                    needs = later(
                        "The region at {tag}{at} needs {n} shaded, and the other side fits {room}."
                    )
                if beyond and self.drawn:
                    others = ((other, tag) for other in each(room & ~gap & ~(1 << cell)))
                    diagram = diagram._replace(tags=(*diagram.tags, *others))
                    needs = later(
                        "The region at {tag} needs {n} shaded, and without its cells at {tag} has "
                        "room for only {room}. So there is shading at {tag}."
                    )
                words.append(say(needs, n=self.number(cells), room=beyond, **fields))
        if len(shaded) > 1:
            words = [say("Shaded A{a} and B{b} must join.", a=shaded[0]["at"], b=shaded[1]["at"])]
        elif shaded and words:
            words.append(say("Shaded {tag}{at} must join it.", **shaded[0]))
        elif shaded:
            words = [say("{tag}{at} is shaded.", **shaded[0])]
        elif len(words) > 1:
            words.append(say("A and B must join."))
        has_both = any(tag == "B" for _, tag in diagram.tags)
        if has_both and self.is_brief and self.ends_told[-1:] == [diagram]:
            words = [say("A and B must still join.")]
        self.ends_told.append(diagram)
        is_in_evidence = gap & Diagram(diagram.regions, diagram.lines).cells
        if self.drawn and is_in_evidence and gap.bit_count() == 1:
            words.insert(0, say("First leave the ringed cell out."))
        return Frame(in_turn(*words), diagram)

    def _wall(self, wall: Wall, marks: Marks) -> Frame:
        grid, inside, bars = self.grid, wall.inside, tuple(n.marks.white for n in wall.notes)
        white, outside = wall.cited.white & grid.rim(inside), grid.all & ~inside & ~marks.known
        if marks.white:
            told = self._ends([wall.far], [outside], inside)
        else:
            told = self._ends(
                [wall.near, wall.far],
                [inside, outside],
                marks.known or white or sum(bars) or inside,
                marks.known,
            )
        at = self.at(self.stretches(white))
        if marks.white and not (white or bars):
            said = say("Holes shut some cells off, so shading there could never join A.")
        elif not (marks.known or white or bars):
            said = say("But holes lie between them.")
        elif marks.white:
            said = say(
                "This wall{at} shuts some cells off, so shading there could never join A.", at=at
            )
        elif marks.shaded.bit_count() > 1 and self.drawn:
            said = say("Every way between them passes one of the other lettered cells.")
        elif marks.shaded.bit_count() > 1:
            said = say("They can only pass this wall{at} at its gaps.", at=at)
        elif not marks.shaded:
            said = say("But this wall{at} has no gap.", at=at)
        elif not (white or bars):
            said = say("Every way passes one cell.")
        elif (told.diagram.cells & ~wall.cited.shaded) & marks.shaded:
            said = say("This wall{at} would part them, were its one gap white.", at=at)
        else:
            said = say("This wall{at} has one gap.", at=at)
        if (white or bars) and with_touching(grid, white | sum(bars) | marks.shaded) & grid.holes:
            said = in_turn(said, say("No shading crosses a hole."))
        diagram = told.diagram._replace(wall=white, bars=bars, gap=marks.shaded)
        parted = 0 if marks.known else sum(1 << cell for cell, _ in diagram.tags)
        return Frame(in_turn(told.words, said), diagram, broken=parted)

    def _joins(self, count: Overfill) -> Iterator[Frame]:
        for letter, (gaps, wall, *_) in zip(_JOINS, count.notes, strict=False):
            assert isinstance(wall, Wall)
            words, diagram, *_ = self._wall(wall, gaps)
            tags = (*diagram.tags, *((cell, letter) for cell in each(gaps.known)))
            at = self.at(self.names(gaps.known))
            upshot = say("So at least one cell at {tag}{at} is shaded.", tag=letter, at=at)
            yield Frame(words, diagram._replace(tags=tags), upshot)

    def _route(self, route: Route, marks: Marks) -> Frame:
        region, shaded, white = route.region, self.board.shaded, self.board.white | marks.shaded
        left = self.number(region) - (region & shaded).bit_count()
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
            at = self.at(self.stretches(walls))
            said = in_turn(said, say("A wall{at} blocks other ways.", at=at))
        diagram = told.diagram._replace(
            regions=(region,),
            tags=(*costs.items(), *told.diagram.tags),
            wall=walls,
            gap=marks.shaded,
        )
        parted = 0 if marks.known else sum(1 << cell for cell, _ in told.diagram.tags)
        return Frame(in_turn(told.words, said), diagram, broken=parted)

    def _too_few(self, region: Cells, left: int, marks: Marks) -> str:
        if not self.drawn:
            words = later("This region{at} has {left} shaded left, too few for that.")
            if marks.white:
                words = later("This region{at} has {left} shaded left, too few to reach {cells}.")
            elif marks.shaded:
                words = later("This region{at} has {left} shaded left, too few to avoid {cells}.")
            cells = self.stretches(marks.known)
            return say(words, left=left, cells=cells, at=self.at_regions([region]))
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
                n=self.number(region),
                left=left,
            ),
            say("Each small figure counts its cells on the cheapest way there from A."),
        )

    # Patterns.

    def _one_each(self, pattern: OneEach) -> Iterator[Frame]:
        n, regions = len(pattern.rows), (pattern.region,)
        words = say(
            "This region{at} holds {n} shaded. Each of these {n} rows of four{rows} needs one, "
            "so each has exactly one.",
            n=n,
            at=self.at_regions(regions),
            rows=self.at_lines(pattern.rows),
        )
        yield Frame(words, Diagram(regions, pattern.rows))
        words = say(
            "So does each of these {n} columns{at}. A shaded cell can have no other beside it in "
            "its row or column, so where those are its only open neighbours, it would stand alone.",
            n=n,
            at=self.at_lines(pattern.columns),
        )
        yield Frame(words, Diagram(regions, pattern.columns))

    def _span(self, span: Span, marks: Marks) -> Iterator[Frame]:
        grid, tried = self.grid, marks.opposite
        loose = grid.all & ~sum(span.regions) & ~self.board.white
        terms = [n for n in (*map(self.number, span.regions), loose.bit_count()) if n]
        most, added = sum(terms), added_up(terms)
        if loose:
            words = say_n(
                "The numbers, and the one cell that has none, allow at most {sum} shaded.",
                "The numbers, and the {n} cells that have none, allow at most {sum} shaded.",
                loose.bit_count(),
                sum=added,
            )
        else:
            words = say("The numbers allow just {sum} shaded in all.", sum=added)
        words = in_turn(
            words,
            say(
                "Count runs of shading, across and down. A lone cell is 2 runs, and each cell that "
                "joins on adds at most 1. So joined shading has at most {runs} runs.",
                runs=f"{most} + 1 = {most + 1}",
            ),
        )
        yield Frame(words, Diagram(span.regions))
        is_any_white = bool(tried.white & loose)
        board = self.board.plus(tried if tried.known.bit_count() == 1 else BLANK)
        needs = [fewest_runs(lane, *board.only(lane)) for lane in lanes(grid)]
        rows, columns = needs[: len(self.lanes_across)], needs[len(self.lanes_across) :]
        words = say(
            "To have no four alike, the rows need at least {rows} runs and the columns {columns}: "
            "{total} in all.",
            rows=f"{' + '.join(map(str, rows))} = {sum(rows)}",
            columns=f"{' + '.join(map(str, columns))} = {sum(columns)}",
            total=sum(needs),
        )
        if grid.holes:
            words = in_turn(words, say("Each stretch between holes is counted by itself."))
        supposed = board.only(tried.known)
        if supposed.known:
            words = in_turn(self.supposing(supposed), words)
        if is_any_white:
            words = in_turn(
                words, say("With a white cell outside the numbers, only {n} are allowed.", n=most)
            )
        else:
            words = in_turn(words, say("That is more than {n}.", n=most + 1))
        raised = [lane for lane, n in zip(lanes(grid), needs, strict=True) if n > fewest_runs(lane)]
        if raised:
            words = in_turn(
                words,
                say(
                    "The marks force an extra run in each framed line{at}.",
                    at=self.at_lines(raised),
                ),
            )
        yield Frame(words, Diagram(lines=tuple(raised), ringed=supposed.known), supposed=supposed)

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
            wall=self.at(self.stretches(wall)),
            at=self.at_lines(weave.lanes),
        )
        if self.drawn:
            why = say("Changing back after only two cells would make four in the other lane.")
            words = in_turn(words, why)
        words = in_turn(words, say("Two lanes and two places to change first make four patterns."))
        framed = Diagram(lines=weave.lanes)
        opening = told.diagram._replace(lines=(*told.diagram.lines, *weave.lanes), wall=wall)
        yield Frame(in_turn(told.words, words), opening)
        for n, (way, struck) in enumerate(weave.ways, 1):
            fields = {"n": n, "way": self.at(self.stretches(way.shaded))}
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
            said = say(words, at=self.at(self.names(against & -against)), **fields)
            upshot = say("Strike it out.") if against else say("Keep it.")
            yield Frame(said, diagram, self.if_drawn(upshot), tried, broken=against)
        if marks.known:
            yield Frame(say("Every pattern that fits has the same colour here."), framed)
        else:
            yield Frame(say("No pattern fits."), framed, broken=band)


def added_up(terms: Sequence[int]) -> str:
    """Write a sum out, as in "2 + 3 = 5". A single term stands alone."""
    total = str(sum(terms))
    return f"{' + '.join(map(str, terms))} = {total}" if len(terms) > 1 else total


def _lettered(joins: tuple[Note, ...]) -> tuple[tuple[Cell, str], ...]:
    """Return a tag for each cell of a count's joins, with a letter for each join."""
    pairs = zip(_JOINS, joins, strict=False)
    return tuple((cell, letter) for letter, join in pairs for cell in each(join.marks.known))
