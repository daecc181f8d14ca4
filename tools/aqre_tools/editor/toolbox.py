"""The editor's tools on the panel: their buttons, their own row, and how each is worked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from aqre.engine.lines import holds_line
from aqre.engine.marks import BLANK, Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rules import Variant
from aqre.language import say
from aqre.ui.board.picture import Drawing, Picture, striped
from aqre.ui.input.actions import Action, Device
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import ROW, Box, Page, Tip
from aqre_tools.editor.model import symmetry
from aqre_tools.editor.model.draft import Draft
from aqre_tools.editor.numbers import Numbers
from aqre_tools.editor.pen import Pen, Tool

T = TypeVar("T")
_SYMMETRIES = {
    "none": "off",
    "rotate": "half turn",
    "mirror": "left and right",
    "flip": "top and bottom",
    "both mirrors": "both mirrors",
    "quarter": "quarter turn",
}
_MOUSE_TIPS: dict[Tool, list[Tip]] = {
    Tool.BORDERS: [("Drag along the lines", "Draw or erase"), ("Right drag", "Erase")],
    Tool.REGIONS: [("Drag", "New region"), ("Right drag", "Extend"), ("Double click", "One cell")],
    Tool.NUMBERS: [("Click", "Select a region")],
    Tool.SHADING: [("Click or drag", "Shade, or rub out")],
    Tool.MOVE: [("Drag", "Move a region"), ("Right drag", "Copy it")],
    Tool.LOCK: [("Click", "Lock or unlock a region")],
    Tool.HOLES: [("Click or drag", "Cut out, or fill in")],
}
_CONFIRM = {
    Tool.NUMBERS: "Set a number",
    Tool.SHADING: "Shade, or rub out",
    Tool.LOCK: "Lock, or unlock",
    Tool.HOLES: "Cut out, or fill in",
}
LOCKS = Message("Lock what must stay", "No proposal cuts a locked region, or changes its number.")
_PICTURE = "Shade the answer that you want. The other cells count as white."


def following(options: list[T], current: T) -> T:
    return options[(options.index(current) + 1) % len(options) if current in options else 0]


def compose(page: Page, panel: Box, pen: Pen, pick: Callable[[Tool], None]) -> None:
    upper, lower = panel.cut_top(2 * ROW, 6).rows(2, 4)
    boxes = upper.columns(3, 4)
    boxes += [lower.cut_left(boxes[0].width, 4), *lower.columns(3, 4)]
    for box, tool in zip(boxes, Tool, strict=True):
        page.button(box, tool, tool.title(), partial(pick, tool), chosen=tool is pen.tool)
    page.shortcut(Action.BRUSH, partial(pick, following(list(Tool), pen.tool)))


def own_row(
    page: Page,
    panel: Box,
    pen: Pen,
    draft: Draft,
    numbers: Numbers,
    edit: Callable[[Draft], object],
    design: Callable[[], None],
) -> None:
    """The buttons that only the tool in hand needs."""
    numbers.shortcuts(page)
    if pen.tool is Tool.LOCK:
        return
    row = panel.cut_top(ROW, 10)
    if pen.tool is Tool.NUMBERS:
        numbers.compose(page, row)
    elif pen.tool is Tool.MOVE:
        switch = partial(setattr, pen, "copying", not pen.copying)
        label = f"Leave a copy behind: {'on' if pen.copying else 'off'}"
        page.button(row, "copying", label, switch, chosen=pen.copying, quiet=not pen.copying)
    elif pen.tool is Tool.SHADING:
        is_legal = bool(draft.marks.shaded) and not _answer_faults(draft)
        clear = partial(edit, replace(draft, marks=BLANK))
        page.button(
            row.cut_right(80, 6),
            "clear",
            "Clear",
            clear,
            enabled=bool(draft.marks.known),
            quiet=True,
        )
        page.button(
            row,
            "design",
            "Design from this",
            design,
            icon=Icon.FILL,
            enabled=is_legal,
            primary=is_legal,
        )
    else:
        change = partial(
            setattr, pen, "symmetry", following(symmetry.offered(draft.grid), pen.symmetry)
        )
        is_on = pen.symmetry != "none"
        page.button(
            row,
            "symmetry",
            f"Pen symmetry: {_SYMMETRIES[pen.symmetry]}",
            change,
            chosen=is_on,
            quiet=not is_on,
        )


def _answer_faults(draft: Draft) -> list[str]:
    """Those that no choice of regions could mend."""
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
    return list(filter(faults.get, faults))


def _bare(draft: Draft) -> Puzzle:
    """The board, under those of its rules that do not depend on regions."""
    kept = () if draft.odd_rows else {Variant.BALANCE} & {*draft.variants}
    return Puzzle.on_ground(draft.grid, {}).with_variants(kept)


def picture_note(draft: Draft) -> Message:
    """What the setter's shading lacks, to be an answer."""
    if not draft.marks.shaded:
        return Message("Draw the answer", _PICTURE)
    if faults := _answer_faults(draft):
        return Message("Not yet an answer", "\n\n".join(faults), "bad")
    return Message("A legal answer", "It can be given regions and numbers that lead to it.", "good")


def with_picture(picture: Picture, draft: Draft) -> Picture:
    """The setter's marks, striped where they break a rule. A board that is still mostly bare is
    not told of its white lines."""
    grid, shaded = draft.grid, draft.marks.shaded
    errors = striped(_bare(draft), Marks(shaded, grid.all ^ shaded))
    if 3 * shaded.bit_count() < grid.all.bit_count():
        errors &= shaded
    return replace(picture, marks=draft.marks, errors=errors, dotted=False)


def bare_picture(draft: Draft) -> Picture:
    locked = tuple(room for room in draft.rooms if room & draft.locks) if draft.locks else ()
    return Picture(
        Drawing(draft.grid, draft.borders, draft.clues), errors=draft.faults(), outlines=locked
    )


def tips(pen: Pen, device: Device) -> list[Tip]:
    if device is Device.MOUSE:
        return [*_MOUSE_TIPS[pen.tool], ("0–9", "Number"), ("Wheel", "Zoom")]
    lift = ("Put down", "Pick up") if pen.tool is Tool.MOVE else ("Pen up", "Pen down")
    numbers: list[Tip] = [("0–9", "Number"), (Action.CLEAR, "No number")]
    last: Tip = (Action.NEXT, "Buttons")
    if device is Device.PAD:
        numbers, last = (
            [(Action.SHADE, "Number +"), (Action.WHITE, "Number −")],
            (Action.MORE, "More"),
        )
    confirm = _CONFIRM.get(pen.tool) or lift[not pen.down]
    return [
        (Action.CONFIRM, confirm),
        *numbers,
        (Action.BRUSH, "Tool"),
        (Action.UNDO, "Undo"),
        last,
    ]
