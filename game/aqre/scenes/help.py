"""Help shows the rules in pictures, and lists the controls."""

from functools import partial
from typing import NamedTuple

from aqre.engine.grid import Grid
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle, Region
from aqre.language import later, say
from aqre.ui.board.view import put_small
from aqre.ui.input.bindings import BINDINGS, key_label, keys_for
from aqre.ui.input.pads import pad_label
from aqre.ui.page import GAP, Button, LayoutBox, Page, text
from aqre.ui.page.theme import Tone
from aqre.ui.picture import BoardPrint, Picture, striped
from aqre.ui.stage import Scene


class _Example(NamedTuple):
    """An example shows one rule by a right board and a wrong one."""

    title: str
    words: str
    right: str
    wrong: str
    fault: str


_GRID = Grid(4, 4)
_CORNER = _GRID.block(0, 0, 2, 2)
EXAMPLE = Puzzle.from_regions(_GRID, [Region(_CORNER, 3), Region(_GRID.all ^ _CORNER)])
RULES = (
    _Example(
        later("1. Count"),
        later(
            "Thick borders cut the grid into regions. One with a number holds exactly that many "
            "shaded cells, and the number’s own cell may be one. "
            "Without a number, any amount will do."
        ),
        ".#../###./..##/..#.",
        ".#../.##./..##/###.",
        later("Only two"),
    ),
    _Example(
        later("2. Join"),
        later(
            "All shaded cells form one group, joined edge to edge. Touching corners do not join. "
            "Branches and blocks are fine, and white cells need not join."
        ),
        "##../.##./.###/..##",
        "##../#.#./.###/..##",
        later("Two groups"),
    ),
    _Example(
        later("3. No fours"),
        later(
            "No row or column has four shaded cells in a run, nor four white ones. "
            "A thick border does not break a run."
        ),
        ".#../###./#.##/#..#",
        ".#../####/#.#./....",
        later("Four in a line"),
    ),
)
_NOT_RULES = later(
    "Rows need no balance of colours, and two rows may be alike.\n\n"
    "A number is a region’s total, not the length of a run.\n\n"
    "A dot is not white: it means “not decided yet”. To finish, mark every cell shaded or white."
)
_MOUSE = later(
    "Mouse: a click selects and a second one marks. A right click whitens, a drag paints, "
    "the wheel zooms and the middle button pans. By touch, tap, hold, drag and pinch.\n"
    "Controller: the D-pad or left stick moves. Hold a marking button while you move to paint."
)


def example(rows: str) -> Marks:
    return Marks.from_rows(_GRID, rows.split("/"))


class Help(Scene):
    """Help has one tab for the rules and one for the controls."""

    tab = focus = "rules"

    def compose(self, page: Page) -> None:
        body, head = page.sheet(say("How to play"), self.close, narrow=1560)

        buttons = [
            Button(tab, label, partial(setattr, self, "tab", tab), chosen=tab == self.tab)
            for tab, label in (("rules", say("Rules")), ("controls", say("Controls")))
        ]
        page.row(head.cut_right(min(300, head.width)), buttons, GAP)
        if self.tab == "rules":
            _rules(page, body)
        else:
            self._controls(page, body)

    def _controls(self, page: Page, body: LayoutBox) -> None:
        rebound = self.stage.settings.now.keys
        page.text(body.cut_bottom(140 if page.narrow else 66), say(_MOUSE), text.SMALL, "soft")
        rows = [
            (
                say(binding.label),
                " · ".join(map(key_label, keys_for(action, rebound))),
                pad_label(binding.pad),
            )
            for action, binding in BINDINGS.items()
        ]
        half = (len(rows) + 1) // 2
        columns = body.rows(2) if page.narrow else body.columns(2, 24)
        for column, part in zip(columns, (rows[:half], rows[half:]), strict=True):
            lines = zip(
                column.rows(half + 1, 0), [("", say("Keyboard"), say("Pad")), *part], strict=False
            )
            for number, (line, (label, keys, pad)) in enumerate(lines):
                if number % 2:
                    page.well(line)
                line = line.inflate(-20, 0)
                ink: Tone = "ink" if number else "soft"
                page.text(line.cut_left(line.width * 0.4), label, middle=True)
                page.text(line.cut_right(56), pad, text.SMALL_BOLD, ink, middle=True)
                page.text(line, keys, text.SMALL_BOLD, ink, middle=True)


def _rules(page: Page, body: LayoutBox) -> None:

    aside = (
        body.cut_bottom(310 if page.narrow else 230, 16)
        if page.portrait
        else body.cut_right(214, 24)
    )
    page.well(aside)
    aside = aside.inset(16)
    page.text(aside.cut_top(28, 8), say("Not rules"), text.HEADING)
    page.text(
        aside.cut_bottom(26 if page.portrait else 50),
        say("Aqre was invented by Eric Fox."),
        text.ASIDE,
        "accent",
    )
    page.text(aside, say(_NOT_RULES))
    for row, rule in zip(body.rows(3, 10), RULES, strict=True):
        right, wrong = (row.cut_bottom(180) if page.narrow else row.cut_right(326, 18)).columns(
            2, 10
        )
        page.text(row.cut_top(30, 4), say(rule.title), text.HEADING, "accent")
        page.text(row, say(rule.words))
        for box, rows, label in (
            (right, rule.right, say("✓ Right")),
            (wrong, rule.wrong, f"× {say(rule.fault)}"),
        ):
            marks = example(rows)
            errors = striped(EXAMPLE, marks)
            page.text(
                box.cut_bottom(24, 0),
                label,
                text.LABEL,
                "good" if box is right else "bad",
                align="centre",
            )
            put_small(page, box, Picture(BoardPrint.of(EXAMPLE), marks, errors=errors))
