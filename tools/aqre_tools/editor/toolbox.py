"""The toolbox has the editor's tools on the panel, with each one's own buttons and prompts."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre.engine.lines import holds_line
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.language import later, say
from aqre.scenes.number_entry import NumberEntry
from aqre.session.draft import Draft
from aqre.ui.input import Action, InputDevice
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, Tip
from aqre.ui.page.controls import following
from aqre.ui.page.layout import Message
from aqre.ui.picture import BoardPrint, Picture, striped
from aqre_tools.editor.pen import Pen, Tool, symmetries_of

_SYMMETRIES = {
    "none": later("Pen symmetry: off"),
    "rotate": later("Pen symmetry: half turn"),
    "mirror": later("Pen symmetry: left and right"),
    "flip": later("Pen symmetry: top and bottom"),
    "both mirrors": later("Pen symmetry: both mirrors"),
    "quarter": later("Pen symmetry: quarter turn"),
}
_NAMES = {
    Tool.BORDERS: later("Borders"),
    Tool.REGIONS: later("Regions"),
    Tool.NUMBERS: later("Numbers"),
    Tool.SHADING: later("Shading"),
    Tool.MOVE: later("Move"),
    Tool.LOCK: later("Lock"),
    Tool.HOLES: later("Holes"),
}
_MOUSE_TIPS = {
    Tool.BORDERS: [
        (later("Drag along the lines"), later("Draw or erase")),
        (later("Right drag"), later("Erase")),
    ],
    Tool.REGIONS: [
        (later("Drag"), later("New region")),
        (later("Right drag"), later("Extend")),
        (later("Double click"), later("One cell")),
    ],
    Tool.NUMBERS: [(later("Click"), later("Select a region"))],
    Tool.SHADING: [(later("Click or drag"), later("Shade, or rub out"))],
    Tool.MOVE: [(later("Drag"), later("Move a region")), (later("Right drag"), later("Copy it"))],
    Tool.LOCK: [(later("Click"), later("Lock or unlock a region"))],
    Tool.HOLES: [(later("Click or drag"), later("Cut out, or fill in"))],
}
_CONFIRM = {
    Tool.NUMBERS: later("Set a number"),
    Tool.SHADING: later("Shade, or rub out"),
    Tool.LOCK: later("Lock, or unlock"),
    Tool.HOLES: later("Cut out, or fill in"),
}


def compose(page: Page, panel: LayoutBox, pen: Pen, pick: Callable[[Tool], None]) -> None:
    upper, lower = panel.cut_top(2 * ROW, 6).rows(2, 4)
    boxes = upper.columns(3, 4)
    boxes += [lower.cut_left(boxes[0].width, 4), *lower.columns(3, 4)]
    for box, tool in zip(boxes, Tool, strict=True):
        page.button(box, tool, say(_NAMES[tool]), partial(pick, tool), chosen=tool is pen.tool)
    page.shortcut(Action.BRUSH, partial(pick, following(Tool, pen.tool)))


def own_row(
    page: Page,
    panel: LayoutBox,
    pen: Pen,
    draft: Draft,
    numbers: NumberEntry,
    edit: Callable[[Draft], object],
    design: Callable[[], None],
) -> None:
    """Add the buttons that only the tool in hand needs."""
    less = Button("number-less", "−", partial(numbers.step, -1), shortcut=Action.WHITE)
    more = Button("number-more", "+", partial(numbers.step, 1), shortcut=Action.SHADE)
    none = Button("none", say("None"), partial(numbers.put, None), shortcut=Action.CLEAR)
    page.offer([less, more, none])
    if pen.tool is Tool.LOCK:
        return
    row = panel.cut_top(ROW, 10)
    if pen.tool is Tool.NUMBERS:
        page.put(row.cut_left(52, 6), less)
        page.put(row.cut_left(52, 6), more)
        page.row(row, [Button("set", say("Set…"), numbers.ask), none])
    elif pen.tool is Tool.MOVE:
        switch = partial(setattr, pen, "copying", not pen.copying)
        label = say("Leave a copy behind: on" if pen.copying else "Leave a copy behind: off")
        page.button(row, "copying", label, switch, chosen=pen.copying, quiet=not pen.copying)
    elif pen.tool is Tool.SHADING:
        is_legal = bool(draft.marks.shaded) and not _answer_faults(draft)
        clear = partial(edit, replace(draft, marks=BLANK))
        page.button(
            row.cut_right(80, 6),
            "clear",
            say("Clear"),
            clear,
            enabled=bool(draft.marks.known),
            quiet=True,
        )
        page.button(
            row,
            "design",
            say("Design from this"),
            design,
            Icon.FILL,
            enabled=is_legal,
            primary=is_legal,
        )
    else:
        change = partial(
            setattr, pen, "symmetry", following(symmetries_of(draft.grid), pen.symmetry)
        )
        is_on = pen.symmetry != "none"
        page.button(
            row, "symmetry", say(_SYMMETRIES[pen.symmetry]), change, chosen=is_on, quiet=not is_on
        )


def _answer_faults(draft: Draft) -> list[str]:
    """Return the faults of the setter's shading that no choice of regions could mend."""
    grid, shaded = draft.grid, draft.marks.shaded
    rows = _bare(draft).constraints.rows
    faults = {
        say("Four shaded cells stand in a line."): holds_line(grid, shaded),
        say("Four white cells stand in a line: shade one of them."): holds_line(
            grid, grid.all ^ shaded
        ),
        say("The shading is not all joined."): len(list(grid.groups(shaded))) > 1,
        say("Half of each row must be shaded."): draft.odd_rows
        or any((row & shaded).bit_count() != half for row, half in rows),
    }
    return [words for words, is_so in faults.items() if is_so]


def _bare(draft: Draft) -> Puzzle:
    """Return the board, under those of its rules that do not depend on regions."""
    kept = () if draft.odd_rows else {Variant.BALANCE} & {*draft.variants}
    return Puzzle.on_ground(draft.grid, {}).with_variants(kept)


def lock_note() -> Message:
    return Message(
        say("Lock what must stay"), say("No proposal cuts a locked region, or changes its number.")
    )


def picture_note(draft: Draft) -> Message:
    """Return what the setter's shading lacks, to be an answer."""
    if not draft.marks.shaded:
        return Message(
            say("Draw the answer"),
            say("Shade the answer that you want. The other cells count as white."),
        )
    if faults := _answer_faults(draft):
        return Message(say("Not yet an answer"), "\n\n".join(faults), "bad")
    return Message(
        say("A legal answer"), say("It can be given regions and numbers that lead to it."), "good"
    )


def with_picture(picture: Picture, draft: Draft) -> Picture:
    """Show the setter's marks, striped where they break a rule.

    A board that is still mostly bare is not told of its white lines.
    """
    grid, shaded = draft.grid, draft.marks.shaded
    errors = striped(_bare(draft), Marks(shaded, grid.all ^ shaded))
    if 3 * shaded.bit_count() < grid.cell_count:
        errors &= shaded
    return replace(picture, marks=draft.marks, errors=errors, dotted=False)


def bare_picture(draft: Draft) -> Picture:
    locked = tuple(room for room in draft.rooms if room & draft.locks) if draft.locks else ()
    return Picture(
        BoardPrint.of_draft(draft),
        errors=draft.faults(),
        outlines=locked,
    )


def tips(pen: Pen, device: InputDevice) -> list[Tip]:
    if device is InputDevice.MOUSE:
        own = ((say(how), say(what)) for how, what in _MOUSE_TIPS[pen.tool])
        return [*own, ("0–9", say("Number")), (say("Wheel"), say("Zoom"))]
    if pen.tool in _CONFIRM:
        confirm = say(_CONFIRM[pen.tool])
    elif pen.tool is Tool.MOVE:
        confirm = say("Put down") if pen.down else say("Pick up")
    else:
        confirm = say("Pen up") if pen.down else say("Pen down")
    numbers: list[Tip] = [("0–9", say("Number")), (Action.CLEAR, say("No number"))]
    last: Tip = (Action.NEXT, say("Buttons"))
    if device is InputDevice.PAD:
        numbers = [(Action.SHADE, say("Number +")), (Action.WHITE, say("Number −"))]
        last = (Action.MORE, say("More"))

    return [
        (Action.CONFIRM, confirm),
        *numbers,
        (Action.BRUSH, say("Tool")),
        (Action.UNDO, say("Undo")),
        last,
    ]
