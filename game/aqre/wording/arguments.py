"""Each kind of reason as words and a diagram, both made from the reason and from nothing else.

A sentence has a field wherever it points at the board. Beside a picture the field is empty, since
the sign is there to see. In a terminal it gives rows and columns.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aqre.engine.deduction import (
    Count,
    Line,
    Note,
    Noted,
    OneEach,
    Proof,
    Reason,
    Route,
    Shading,
    Span,
    Wall,
    Weave,
)
from aqre.engine.geometry import nearest, touches_hole
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.lines import lanes
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.techniques.routes import reach
from aqre.engine.techniques.spanning import fewest_runs
from aqre.language import in_turn, say, say_n
from aqre.wording.diagram import Diagram


class Frame(NamedTuple):
    """One picture, and a few sentences about it."""

    words: str
    diagram: Diagram
    upshot: str = ""
    """What follows from the words, if anything does yet."""
    supposed: Marks = BLANK
    """Marks that are only tried, on top of the board as it was before the step."""
    decided: Marks = BLANK
    """The step's conclusion, in the frame that reaches it."""
    broken: Cells = 0
    """The cells that break a rule."""


class Teller:
    """Tells reasons about one board, on which any ghosts stand like other marks."""

    def __init__(self, puzzle: Puzzle, board: Marks, *, drawn: bool) -> None:
        self.puzzle, self.grid, self.board, self.drawn = puzzle, puzzle.grid, board, drawn
        self.numbers = dict(puzzle.quotas)
        self._clued = sum(region & -region for region in self.numbers)

    def tell(self, reason: Reason, marks: Marks) -> list[Frame]:
        """Why these marks follow. With none, why the board breaks a rule."""
        match reason:
            case Line():
                return [self._line(reason, marks)]
            case Count():
                return [self._count(reason, marks)]
            case Noted():
                return [self._noted(reason.note, marks)]
            case Wall():
                return [*self._notes(reason.notes), self._wall(reason, marks)]
            case Route():
                return [self._route(reason, marks)]
            case OneEach():
                return list(self._one_each(reason))
            case Span():
                return list(self._span(reason, marks))
            case Weave():
                return list(self._weave(reason, marks))
        raise TypeError(f"a {type(reason).__name__} is told ghost by ghost")

    # Places.

    @property
    def lanes_across(self) -> tuple[Cells, ...]:
        cells = self.grid.all
        return lanes(self.grid)[: (cells & ~(cells << 1)).bit_count()]

    def names(self, cells: Cells) -> str:
        return ", ".join(f"r{r + 1}c{c + 1}" for r, c in map(self.grid.place, each(cells)))

    def at(self, *places: str) -> str:
        return "" if self.drawn or not any(places) else f" ({', '.join(filter(None, places))})"

    def at_regions(self, regions: Iterable[Cells]) -> str:
        return self.at(*(self.names(cells & -cells) for cells in regions))

    def at_lines(self, lines: Iterable[Cells]) -> str:
        ends = (line & -line | 1 << line.bit_length() - 1 for line in lines)
        return self.at(*(self.names(pair).replace(", ", "-") for pair in ends))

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

    def _count(self, count: Count, marks: Marks, pair: Cells = 0) -> Frame:
        """With a `pair`, it shows that there is room for only one of those two."""
        diagram = Diagram(count.regions, count.lines)
        needs, cells = len(count.lines), sum(count.regions)
        if not (needs or count.regions[1:] or pair):
            return Frame(self._number(count, marks), diagram, broken=0 if marks.known else cells)
        words, left = self._supply(count.regions, count.colour)
        words = in_turn(words, self.needs(count, left, pair))
        return Frame(words, diagram, broken=0 if marks.known or pair else cells)

    def needs(self, count: Count, left: int, pair: Cells = 0) -> str:
        """What the lines of a count take from the cells that are left."""
        needs, at = len(count.lines), self.at_lines(count.lines)
        if not needs:
            return ""
        if count.colour is Colour.SHADED:
            words = say_n(
                "This line of four{at} cannot be all white, so it takes one.",
                "These {n} lines of four{at} cannot be all white, so each takes one.",
                needs,
                at=at,
            )
        else:
            words = say_n(
                "This line of four{at} cannot be all shaded, so it takes one.",
                "These {n} lines of four{at} cannot be all shaded, so each takes one.",
                needs,
                at=at,
            )
        if needs > left:
            upshot = say("That takes {needs}, which is more than {left}.", needs=needs, left=left)
        elif pair:
            upshot = say("That leaves {left} − {needs} = 1.", left=left, needs=needs)
        else:
            upshot = say("That uses them all, and leaves none for any other cell.")
        return in_turn(words, upshot)

    def _number(self, count: Count, marks: Marks) -> str:
        (region,) = count.regions
        n, at = self.numbers[region], self.at_regions(count.regions)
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
            left = (region & ~self.board.white).bit_count()
            return say(
                "Now this region{at} has room for only {left} shaded, and its number is {n}.",
                at=at,
                left=left,
                n=n,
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

    def _supply(self, regions: tuple[Cells, ...], colour: Colour, tag: str = "") -> tuple[str, int]:
        """The arithmetic of how many cells of a colour some regions have left, and that number."""
        numbers, cells = [self.numbers[region] for region in regions], sum(regions)
        size, total, at = cells.bit_count(), sum(numbers), tag or self.at_regions(regions)
        added = f"{' + '.join(map(str, numbers))} = {total}" if numbers[1:] else str(total)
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

    # Notes.

    def note_words(self, note: Marks) -> str:
        if note.shaded and note.white:
            return say(
                "At least one of the linked cells has the colour of its small square{at}.",
                at=self.at_marks(note),
            )
        at = self.at(self.names(note.known))
        if note.shaded:
            return say("At least one of the linked cells{at} is shaded.", at=at)
        return say("At least one of the linked cells{at} is white.", at=at)

    def _noted(self, note: Note, marks: Marks) -> Frame:
        words = in_turn(
            say("Recall an earlier fact."),
            self.note_words(note.marks),
            say("Only one of them still can be.") if marks.known else say("Now none can be."),
        )
        return Frame(
            words, Diagram(notes=(note.marks,)), broken=0 if marks.known else note.marks.known
        )

    def _notes(self, notes: Iterable[Note]) -> Iterator[Frame]:
        """Why each pair of neighbours is barred, but for those that an earlier step has shown."""
        told: dict[tuple[Cells, ...], Frame] = {}
        for (_, pair), reason in notes:
            if isinstance(reason, Line):
                at = self.at_lines([reason.cells])
                words = say("This line of four{at} already has two shaded cells.", at=at)
                frame = Frame(words, Diagram(lines=(reason.cells,)))
            elif isinstance(reason, Count):
                frame = self._count(reason, BLANK, pair)
            else:
                continue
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
        """Where there must be shading, as tags A and B, and why. `sides` hold the tags."""
        words, diagram = [], Diagram()
        for tag, (proof, cells), side in zip("AB", ends, sides, strict=False):
            room = cells & side & ~self.board.white or cells
            cell = nearest(self.grid, room & ~self._clued or room, first(near))
            diagram = diagram._replace(tags=(*diagram.tags, (cell, tag)))
            if placed := cells & side & self.board.shaded:
                cell, proof = nearest(self.grid, placed, first(near)), Proof.MARK
                diagram, cells = diagram._replace(tags=(*diagram.tags[:-1], (cell, tag))), 1 << cell
            if proof is Proof.MARK:
                words.append(say("{tag}{at} is shaded.", tag=tag, at=self.at(self.names(cells))))
            elif proof is Proof.LINE:
                diagram, at = (
                    diagram._replace(lines=(*diagram.lines, cells)),
                    self.at_lines([cells]),
                )
                words.append(say("The line of four at {tag}{at} needs shading.", tag=tag, at=at))
            else:
                diagram = diagram._replace(regions=(*diagram.regions, cells))
                fields = {
                    "tag": tag,
                    "at": self.at(self.names(1 << cell)),
                    "n": self.numbers[cells],
                }
                if room := (cells & ~side & ~self.board.white & ~gap).bit_count():
                    said = say(
                        "The region at {tag}{at} needs {n} shaded, so some is on {tag}’s side: "
                        "the other side has room for only {room}.",
                        room=room,
                        **fields,
                    )
                    words.append(said)
                else:
                    words.append(say("The region at {tag}{at} needs {n} shaded.", **fields))
        if words[1:] and not (diagram.lines or diagram.regions):
            a, b = (self.at(self.names(1 << cell)) for cell, _ in diagram.tags)
            words = [say("A{a} and B{b} are shaded.", a=a, b=b)]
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
        at = self.at(self.names(white), self.at_lines(bars).strip(" ()"))
        if marks.white and not (white or bars):
            said = say("Holes shut some cells off, so shading there could never join A.")
        elif not (marks.known or white or bars):
            said = say("But holes lie between, so A and B cannot join.")
        elif marks.white:
            said = say(
                "This wall{at} shuts some cells off, so shading there could never join A.", at=at
            )
        elif not marks.shaded:
            said = say("But this wall{at} has no gap, so A and B cannot join.", at=at)
        elif not (white or bars):
            said = say("They must join, and every way passes one cell.")
        elif (told.diagram.cells & ~wall.cited.shaded) & marks.shaded:
            said = say(
                "This wall{at} has one gap. Were that white, A would be cut off from B.", at=at
            )
        else:
            said = say("They must join, and this wall{at} has just one gap.", at=at)
        if (white or bars) and touches_hole(grid, white | sum(bars) | marks.shaded):
            said = in_turn(said, say("No shading crosses a hole."))
        if bars:
            said = in_turn(said, say("No shading crosses a bar."))
        if earlier := sum(note.is_step for note in wall.notes):
            said = in_turn(
                said, say_n("One is an earlier fact.", "{n} are earlier facts.", earlier)
            )
        diagram = told.diagram._replace(wall=white, bars=bars, gap=marks.shaded)
        parted = 0 if marks.known else sum(1 << cell for cell, _ in diagram.tags)
        return Frame(in_turn(told.words, said), diagram, broken=parted)

    def _route(self, route: Route, marks: Marks) -> Frame:
        region, (shaded, white) = route.region, self.board
        is_tagged = Proof.NUMBER in (route.near.proof, route.far.proof) and self.drawn
        supply, left = self._supply((region,), Colour.SHADED, " (C)" * is_tagged)
        tolls = region & ~(shaded | white)
        layers = reach(self.grid, white, tolls, route.start, left + 4)
        sides = layers[0], ~layers[left]
        told = self._ends([route.near, route.far][: 1 if marks.known else 2], sides, region)
        costs = dict[Cell, str]()
        for cost, layer in reversed(list(enumerate(layers))):
            shown = tolls if cost <= left + 1 else tolls & marks.known
            costs |= dict.fromkeys(each(layer & shown), str(cost))
        untagged = region & ~Diagram(tags=told.diagram.tags).cells & ~self._clued or region
        letters = (*told.diagram.tags, *[(first(untagged), "C")] * is_tagged)
        walls = route.cited.white & self.grid.rim(layers[left])
        fields = {
            "left": left,
            "at": self.at(self.names(marks.known)),
            "wall": self.at(self.names(walls)),
        }
        if marks.known:
            said = say(
                "A route from A cannot afford a cell{at} that takes more than {left} to reach.",
                **fields,
            )
        else:
            said = say("Every route from A to B would shade more than {left} there.", **fields)
        if walls:
            said = in_turn(said, say("No route crosses the white wall{wall}.", **fields))
        if self.drawn:
            said = in_turn(
                said,
                say("Each tag tells how many of the region’s open cells it takes to get there."),
            )
        diagram = told.diagram._replace(
            regions=(region, *told.diagram.regions),
            tags=(*costs.items(), *letters),
            wall=walls,
        )
        parted = 0 if marks.known else sum(1 << cell for cell, _ in told.diagram.tags)
        return Frame(in_turn(told.words, supply, said), diagram, broken=parted)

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
        terms = [str(self.numbers[region]) for region in span.regions if self.numbers[region]]
        most = sum(map(int, terms)) + loose.bit_count()
        terms += [str(loose.bit_count())] if loose else []
        added = f"{' + '.join(terms)} = {most}" if terms[1:] else str(most)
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
            "White cells{wall} and the board’s edge make the join run the length of these two "
            "lanes{at}. To make no four, it takes three cells in one lane, three in the other, "
            "and so on. It may begin with two or with three, in either lane: four ways.",
            wall=self.at(self.names(wall)),
            at=self.at_lines(weave.lanes),
        )
        framed = Diagram(lines=weave.lanes)
        opening = told.diagram._replace(lines=(*told.diagram.lines, *weave.lanes), wall=wall)
        yield Frame(in_turn(told.words, words), opening)
        for n, (way, struck) in enumerate(weave.ways, 1):
            words = say("This is way {n} of 4{at}.", n=n, at=self.at_marks(Marks(way.shaded, 0)))
            tried, path = way.only(~self.board.known), Diagram(path=way.shaded)
            if against := way.shaded & self.board.white or way.white & self.board.shaded:
                at, diagram = self.at(self.names(against)), path
                if against & way.shaded:
                    words = in_turn(words, say("It would run through a white cell{at}.", at=at))
                else:
                    words = in_turn(
                        words, say("It would make four in a line with a shaded cell{at}.", at=at)
                    )
            elif struck:
                frame = Teller(self.puzzle, self.board.plus(way), drawn=self.drawn)._count(
                    struck, BLANK
                )
                words, diagram, against = (
                    in_turn(words, frame.words),
                    frame.diagram._replace(path=way.shaded),
                    frame.broken,
                )
            else:
                words = in_turn(
                    words,
                    say("Any cell that would make a fourth in line is white.") * bool(tried.white),
                )
                yield Frame(words, path, say("Keep it."), tried)
                continue
            yield Frame(words, diagram, say("Strike it out."), tried, broken=against)
        if marks.known:
            yield Frame(say("Every way that is kept has the same colour here."), framed)
        else:
            yield Frame(say("All four ways are struck out."), framed, broken=band)
