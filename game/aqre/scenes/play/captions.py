"""The standing words of the play screen: where the puzzle is from, and how the board stands."""

from aqre.content.packs import Entry
from aqre.engine.grid import Cell
from aqre.session.attempt import Attempt
from aqre.ui.page import layout, text
from aqre.ui.page.layout import Message
from aqre.ui.page.page import Box, Page

_RULES = Message(
    "Mark every cell",
    "A number counts its region’s shaded cells.\n\nAll shaded cells join edge to edge.\n\n"
    "No four alike in a line, shaded or white.",
    "soft",
)
_TRIAL = Message(
    "Trial",
    "Marks with a folded corner are on trial. Accept keeps them and Reject takes them back.",
)
_NESTED = "Accept and Reject act on the latest trial, whose marks have a bead."
_FULL = Message(
    "Not finished yet", "Every cell is marked, but a rule is broken. Check shows where."
)
_FINISHABLE = Message(
    "The shading is complete",
    "All the cells that are left are white. Finish marks them for you.",
    "good",
)


def rules(entry: Entry) -> Message:
    """The rules, under the setter's name if the puzzle has one."""
    author = entry.puzzle.author
    if entry.rules:
        words = (
            entry.rules if len(entry.rules) < 260 else f"{entry.rules[:220]}… More has the rest."
        )
        return Message("The setter’s rules", words)
    return _RULES._replace(body=f"{_RULES.body}\n\nSet by {author}.") if author else _RULES


def origin(entry: Entry, *, rehearsal: bool) -> str:
    if rehearsal:
        where = "Test play"
    elif entry.pack and entry.level:
        where = f"Level {entry.level} of {len(entry.pack)}"
    elif entry.pack and (chapter := entry.slot.chapter) and entry.slot.teaches:
        places = entry.pack.chapters[chapter]
        count = f"{places.index(entry.place) + 1} of {len(places)}"
        where = f"{(entry.difficulty or '').title()}  ·  {count}"
    elif entry.pack and entry.pack.slots[1:] and entry.slot.link:  # A pack that was shared.
        where = f"{entry.place + 1} of {len(entry.pack)}"
    else:
        where = (entry.difficulty or "").title()
    return "  ·  ".join(filter(None, (layout.size_of(entry.puzzle.grid), where)))


def news(attempt: Attempt) -> Message | None:
    """What there is to say about the board as it stands, if anything."""
    if attempt.finishable:
        return _FINISHABLE
    if trials := len(attempt.snapshot.trials):
        return _TRIAL if trials == 1 else Message(f"Trial, {trials} deep", _NESTED)
    return _FULL if attempt.marks.known == attempt.puzzle.grid.all else None


def put_count(page: Page, line: Box, attempt: Attempt, cell: Cell) -> None:
    """How many cells of a cell's region are shaded, and how many of the board are unmarked."""
    puzzle, marks = attempt.puzzle, attempt.marks
    left = f"{(puzzle.grid.all & ~marks.known).bit_count()} to mark"
    page.text(line.cut_right(110), left, text.SMALL, page.palette.soft, align="right", middle=True)
    region = puzzle.region_at(cell)
    shaded = (region.cells & marks.shaded).bit_count()
    words = f"This region: {shaded} of {region.number} shaded"
    if region.number is None:
        words = f"This region: {shaded} shaded, any number will do"
    page.text(line, words, middle=True)
