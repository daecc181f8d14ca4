"""The reasons that rest on a variant's rule are told here, as words and a diagram."""

from collections.abc import Sequence
from itertools import cycle
from string import ascii_uppercase

from aqre.engine.deduction import Band, Overfill, Reason, TiedCount, TiedLine, Twin
from aqre.engine.grid import Cell, Cells, each, first
from aqre.engine.marks import Colour, Marks
from aqre.engine.rules import Variant
from aqre.engine.techniques.pairs import totals
from aqre.language import in_turn, say, say_n
from aqre.rule_words import rule_words
from aqre.wording.arguments import Frame, Teller, added_up
from aqre.wording.diagram import Diagram


def tell(teller: Teller, reason: Reason, marks: Marks) -> list[Frame]:
    """Tell any reason but a what-if, and leave those of plain Aqre to `Teller.tell`."""
    match reason:
        case Twin():
            return [_twin(teller, reason, marks)]
        case TiedLine():
            return [_tied_line(teller, reason, marks)]
        case TiedCount():
            return list(_tied_count(teller, reason, marks))
        case Band():
            return [_band(teller, reason, marks)]
        case Overfill() if not teller.puzzle.has_number(reason.regions[0]):
            return [_row(teller, reason, marks)]
    return teller.tell(reason, marks)


def _twin(teller: Teller, twin: Twin, marks: Marks) -> Frame:
    cited, cells, variant = twin
    source, rule = cited.only(~marks.known), rule_words(variant).short
    regions = {teller.puzzle.region_at(cell).cells for cell in each(cells)}
    diagram = Diagram(() if variant is Variant.BORDERS else tuple(sorted(regions)))
    if variant is Variant.SYMMETRY and cited.known != cells and not source.known:
        words = say_n(
            "A half turn takes one cell{at} out of its region, so it has no twin.",
            "A half turn takes {n} cells{at} out of their own region, so they have no twin.",
            cells.bit_count(),
            at=teller.at(teller.names(cells)),
        )
        return Frame(in_turn(rule, words), diagram)
    tags = tuple(zip(each(source.known), "AB", strict=False))
    a, b, *_ = *(teller.at(teller.names(1 << cell)) for cell, _ in tags), "", ""
    if not marks.known:
        words = {
            Variant.BORDERS: say("Now A{a} and B{b} meet at a border, and are alike.", a=a, b=b),
            Variant.PAINT: say("Now A{a} and B{b} share a region, and differ.", a=a, b=b),
            Variant.SYMMETRY: say("Now the twins A{a} and B{b} differ.", a=a, b=b)
            if len(tags) > 1
            else say("Now A{a} is shaded, and has no twin.", a=a),
        }[variant]
        return Frame(in_turn(rule, words), diagram._replace(tags=tags), broken=source.known)
    shaded, white = {
        Variant.BORDERS: (
            say("Across the border, A{a} is shaded.", a=a),
            say("Across the border, A{a} is white.", a=a),
        ),
        Variant.PAINT: (
            say("In this region, A{a} is shaded.", a=a),
            say("In this region, A{a} is white.", a=a),
        ),
        Variant.SYMMETRY: (
            say("Half a turn away, the twin A{a} is shaded.", a=a),
            say("Half a turn away, the twin A{a} is white.", a=a),
        ),
    }[variant]
    return Frame(in_turn(rule, shaded if source.shaded else white), diagram._replace(tags=tags))


def _tied(teller: Teller, ties: Sequence[Marks]) -> tuple[str, tuple[tuple[Cell, str], ...]]:
    """Return why some cells move together, and a letter for each."""
    rules = [rule_words(v).short for v in teller.puzzle.variants if v is not Variant.BALANCE]
    tags, places = list[tuple[Cell, str]](), []
    for letter, tie in zip(cycle(ascii_uppercase), ties):
        for tag, cells in zip((letter, letter.lower()), tie, strict=True):
            tags += [(cell, tag) for cell in each(cells)]
            if cells:
                places.append(f"{tag}: {teller.names(cells)}")
    at = teller.at("; ".join(places))
    if any(tie.white for tie in ties):
        words = say(
            "So cells with one capital letter have one colour, and those with its small letter "
            "have the other{at}.",
            at=at,
        )
    elif len(ties) == 1:
        words = say("So the cells tagged A have one colour{at}.", at=at)
    else:
        words = say("So cells with the same letter have the same colour{at}.", at=at)
    return in_turn(*rules, words), tuple(tags)


def _tied_line(teller: Teller, line: TiedLine, marks: Marks) -> Frame:
    words, tags = _tied(teller, [line.tie if line.tie.shaded & line.cells else line.tie.opposite])
    at = teller.at_lines([line.cells])
    if line.colour is Colour.SHADED:
        more = say("Were A shaded, this line of four{at} would be all shaded.", at=at)
    else:
        more = say("Were A white, this line of four{at} would be all white.", at=at)
    diagram = Diagram(lines=(line.cells,), tags=tags)
    return Frame(in_turn(words, more), diagram, broken=0 if marks.known else line.cells)


def _tied_count(teller: Teller, count: TiedCount, marks: Marks) -> Sequence[Frame]:
    cited, cells, ties = count
    words, tags = _tied(teller, ties) if ties else ("", ())
    tried = marks.opposite.only(marks.known & -marks.known)
    if teller.puzzle.has_number(cells):
        n, at = teller.number(cells), teller.at_regions([cells])
        needs = say("This region{at} must hold {n} shaded.", at=at, n=n)
    else:
        n, at = cells.bit_count() // 2, teller.at_lines([cells])
        needs = say("This row{at} must hold {n} shaded, which is half.", at=at, n=n)
    reached = totals(cells & ~cited.known, ties, tried) << cited.shaded.bit_count()
    least, most = first(reached), reached.bit_length() - 1
    if least > n:
        gets = say(
            "Since cells with one letter go together, at least {least} would be shaded here.",
            least=least,
        )
    elif most < n:
        gets = say(
            "Since cells with one letter go together, at most {most} could be shaded here.",
            most=most,
        )
    else:
        listed = say(", ").join(map(str, each(reached)))
        gets = say(
            "Since cells with one letter go together, the count could be {totals}: never {n}.",
            totals=listed,
            n=n,
        )
    diagram = Diagram((cells,), tags=tags, is_row=not teller.puzzle.has_number(cells))
    if not marks.known:
        return [Frame(in_turn(words, needs, gets), diagram, broken=cells)]
    follows = marks.opposite if any(tie.known & tried.known for tie in ties) else tried
    words_tried = in_turn(teller.supposing(tried), gets)
    if marks.known & ~tried.known & ~sum(tie.known for tie in ties):
        words_tried = in_turn(
            words_tried, say("The same goes for each open cell here that has no letter.")
        )
    return [
        Frame(in_turn(words, needs), diagram),
        Frame(words_tried, diagram._replace(ringed=tried.known), supposed=follows, broken=cells),
    ]


def _half(teller: Teller, rows: Cells, colour: Colour) -> str:
    """Say how many cells of a colour some balanced rows hold."""
    whole = [row for row, _ in teller.puzzle.constraints.rows if row & rows]
    count, at = len(whole), teller.at_lines(whole)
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


def _row(teller: Teller, count: Overfill, marks: Marks) -> Frame:
    (row,), colour = count.regions, count.colour
    words, placed = _half(teller, row, colour), (row & teller.board.of(colour)).bit_count()
    if count.lines:
        left = row.bit_count() // 2 - placed
        so_far = say("It has {placed} so far, which leaves {left}.", placed=placed, left=left)
        words = in_turn(words, so_far, teller.needs(count, left))
    elif marks.known:
        words = in_turn(words, say("It already has that many."))
    else:
        words = in_turn(words, say("Now it has {placed}.", placed=placed))
    return Frame(words, Diagram((row,), count.lines, is_row=True), broken=0 if marks.known else row)


def _band(teller: Teller, band: Band, marks: Marks) -> Frame:
    cited, rows, regions, colour = band
    needs = []
    for region in regions:
        number = teller.number(region)
        wanted = number if colour is Colour.SHADED else region.bit_count() - number
        needs.append(wanted - (region & ~rows & ~cited.of(colour.other)).bit_count())
    placed = (cited.of(colour) & rows).bit_count()
    words = say_n(
        "The outlined region{at} must put at least {needs} there, even if it puts all it can "
        "elsewhere.",
        "The outlined regions{at} must put at least {needs} there, even if they put all they can "
        "elsewhere.",
        len(regions),
        at=teller.at_regions(regions),
        needs=added_up(needs),
    )
    if placed:
        total = added_up([sum(needs), placed])
        words = in_turn(words, say("With the marks beside that, it comes to {total}.", total=total))
    words = in_turn(
        words, say("There is room for no more.") if marks.known else say("That is too many.")
    )
    unplaced = [r & rows & ~teller.board.known or r & rows for r in regions]
    tags = tuple((cells.bit_length() - 1, str(n)) for cells, n in zip(unplaced, needs, strict=True))
    lanes = tuple(lane for lane in teller.lanes_across if lane & rows)
    diagram = Diagram(regions, lanes, tags=tags)
    return Frame(
        in_turn(_half(teller, rows, colour), words), diagram, broken=0 if marks.known else rows
    )
