"""The boards that were read from a picture are shown beside it, to be checked and corrected."""

import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from aqre.engine.grid import Cell, PuzzleError, each
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status
from aqre.formats import Document
from aqre.language import in_turn, say, say_n
from aqre.pictures import sighting
from aqre.pictures.sighting import (
    RIM,
    Doubts,
    Place,
    Sheet,
    Sighting,
    Solvability,
    checks,
    omissions_on,
)
from aqre.rule_words import rule_words
from aqre.scenes.dialogs import ask_to_leave, unwind
from aqre.scenes.intake import open_puzzles
from aqre.scenes.number_entry import NumberEntry
from aqre.scenes.which_variant import WhichVariant
from aqre.session.draft import Draft
from aqre.session.history import History
from aqre.ui.board.cursor import Cursor
from aqre.ui.board.view import BOARD, BoardView
from aqre.ui.input import STEPS, Action, Gesture, Pointer, Press
from aqre.ui.page import ROW, Button, Icon, LayoutBox, Page, layout, shapes, text
from aqre.ui.page.layout import Message
from aqre.ui.picture import BoardPrint, Picture
from aqre.ui.stage import Scene, Stage
from aqre.ui.work import Errand

_MOST_DOTS = 36


def _put_pair(
    page: Page, wells: Sequence[LayoutBox], seen: Sighting, view: BoardView, picture: Picture
) -> None:
    """Put the picture and the board at one size, and ring each doubt and the cursor on both."""
    (left, right), grid, palette = wells, picture.drawing.grid, page.palette
    page.well(left)
    page.well(right)
    side = min(left.width / (grid.width + 1), left.height / (grid.height + 1), 80)
    view.put(page, right.middle(side * grid.width + 14, side * grid.height + 14), picture)
    port, shift = view.viewport, page.rect(left).x - page.rect(right).x

    def paint(target: Surface) -> None:
        side, (cells, borders, holes, _) = port.side, seen.doubts
        place = port.board.inflate(2 * RIM * side, 2 * RIM * side).move(shift, 0)
        target.blit(_scaled(seen.picture, place.size), place)
        rings = [port.cell_rect(cell) for cell in each(cells | holes)]
        for doubted, (x, y) in zip(borders, ((side / 2, 0), (0, side / 2)), strict=True):
            rings += (
                port.cell_rect(cell).move(x, y).inflate(-1.4 * x, -1.4 * y)
                for cell in each(doubted)
            )
        for ring in (ring.move(by, 0) for ring in rings for by in (0, shift)):
            shapes.box(target, ring, side // 6, palette.hint, palette.hint, page.pixels(2.5), 0.18)
        if picture.cursor is not None:
            ring = port.cell_rect(picture.cursor).move(shift, 0)
            shapes.box(target, ring, side // 6, stroke=palette.cursor, width=page.pixels(2))

    page.draw(paint)


def _put_sheet(
    page: Page,
    well: LayoutBox,
    key: LayoutBox,
    sheet: Sheet,
    boards: list[tuple[Place, str, str, bool]],
) -> list[Rect]:
    """Put a page with a tagged frame round each grid, and a key to those that were not read.

    Each of the `boards` has a tag and a colour, and may be the chosen one. Return their frames.
    """
    causes = dict(zip(dict.fromkeys(cause for _, cause in sheet.skipped), "ABCD", strict=False))
    lines = (
        say("Grid {tag} was not read, since {cause}.", tag=tag, cause=say(one.value))
        for one, tag in causes.items()
    )
    spoken = in_turn(*omissions_on(sheet))
    page.text(key, "\n".join(lines) or spoken, text.SMALL, "soft", spoken=spoken)
    page.well(well)
    if not sheet.picture:
        return []
    paper = LayoutBox(_loaded(sheet.picture).get_rect()).fit(well.inset(6))
    whole = page.rect(paper)
    page.draw(Surface.blit, _scaled(sheet.picture, whole.size), whole)

    def frame(place: Place, tag: str, ink: str, is_chosen: bool = False) -> Rect:
        (left, top, right, bottom), (x, y, width, height) = place, paper
        box = LayoutBox(
            x + left * width, y + top * height, (right - left) * width, (bottom - top) * height
        )
        rect, badge = page.rect(box.inset(-2).clip(well)), box.middle(22, 22)
        line, wash = page.pixels(3.5 if is_chosen else 1.5), 0.3 if is_chosen else 0.08
        page.draw(shapes.box, rect, 4, ink, ink, line, wash)
        page.draw(shapes.box, page.rect(badge), 99, ink)
        page.text(badge, tag, text.SMALL, "paper", align="centre", middle=True, spoken="")
        return rect

    for place, cause in sheet.skipped:
        frame(place, causes[cause], page.palette.bad)
    return [frame(*board) for board in boards]


@lru_cache(maxsize=4)
def _loaded(jpeg: bytes) -> Surface:
    return pygame.image.load(io.BytesIO(jpeg), "picture.jpg")


@lru_cache(maxsize=4)
def _scaled(jpeg: bytes, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(_loaded(jpeg), size)


class Correction(Scene):
    """The player corrects a misread board beside its picture. Nothing here knows the answer.

    `corrected` gets the puzzle, and whether the player has said that it is now right.
    """

    focus = BOARD

    def __init__(
        self,
        stage: Stage,
        puzzle: Puzzle,
        seen: Sighting,
        corrected: Callable[[Puzzle, bool], object],
    ) -> None:
        super().__init__(stage)
        self._seen, self._corrected = seen, corrected
        self._history = History(Draft.of(puzzle))
        self.cursor = Cursor(zoomable=False, on_holes=True)
        self.cursor.cell = max(0, seen.doubts.numbers.bit_length() - 1)
        self._numbers = NumberEntry(
            stage, self.cursor, self._history, self._history.push, is_strict=True
        )

    def compose(self, page: Page) -> None:
        draft, cell, history = self._history.now, self.cursor.cell, self._history
        body, head = page.sheet(say("Correct it"), self._finish, 420 if page.portrait else 668, 760)
        done = partial(self._finish, is_right=True)
        page.button(head.cut_right(190), "done", say("It matches"), done, primary=True)
        right, below = (partial(self._switch, cell, cell + step) for step in (1, draft.grid.stride))
        items = [
            Button("number", say("Set a number"), self._numbers.ask),
            Button("right", say("Border at right"), right, None, Action.SHADE),
            Button("below", say("Border below"), below, None, Action.WHITE),
            Button("hole", say("Hole or cell"), self._hole, None, Action.BRUSH),
            Button("undo", say("Undo"), history.undo, Icon.UNDO, Action.UNDO, history.can_undo),
        ]
        page.row(body.cut_bottom(ROW + 4), items)
        how = say("Click a line to draw or erase a border. Select a cell and type its number.")
        page.text(
            body.cut_bottom(90 if page.portrait else 48),
            in_turn(*checks(draft.grid, self._seen.doubts), how),
        )
        wells = body.columns(2, 16)

        picture = Picture(
            BoardPrint.of_draft(draft),
            dotted=False,
            cursor=cell,
            cursor_idle=self.focus != BOARD,
            errors=draft.faults(),
            sockets=draft.grid.holes,
        )
        _put_pair(page, wells, self._seen, self.cursor.view, picture)
        page.shortcut(Action.CLEAR, partial(self._numbers.put, None))
        if self.focus == BOARD:
            page.shortcut(Action.CONFIRM, self._numbers.ask)
            page.prompts = [
                *((item.shortcut or Action.CONFIRM, item.label) for item in items[:3]),
                (Action.CLEAR, say("No number")),
                (Action.NEXT, say("Buttons")),
            ]

    def press(self, press: Press) -> bool:
        if self._numbers.type(press.key):
            return True
        return self.focus == BOARD and press.action in STEPS and self.cursor.move(press)

    def point(self, pointer: Pointer) -> bool:
        view = self.cursor.viewport
        if pointer.gesture is not Gesture.DOWN or (cell := view.place_at(pointer.at)) is None:
            return False
        self.cursor.cell, self.focus = cell, BOARD
        if pair := view.line_at(pointer.at):
            self._switch(*pair)
        return True

    def _switch(self, cell: Cell, other: Cell) -> None:
        draft = self._history.now
        if draft.grid.all >> cell & draft.grid.all >> other & 1:
            self._history.push(draft.with_border(cell, other, not draft.has_border(cell, other)))

    def _hole(self) -> None:
        draft, place = self._history.now, 1 << self.cursor.cell
        if place != draft.grid.all:
            self._history.push(draft.with_holes(place, not draft.grid.holes & place))

    def _finish(self, *, is_right: bool = False) -> None:
        """Hand the corrections over. Going back keeps them too."""
        try:
            self._corrected(self._history.now.puzzle(), is_right)
        except PuzzleError as error:
            self.stage.say(say("Mend this first: {cause}.", cause=error))
        else:
            self.close()


class PictureCheck(Scene):
    """This scene shows each page of a picture with the boards that were read from it.

    It stays under the game or the editor that it opens, so that leaving them comes back here.
    """

    focus = "play"

    def __init__(
        self, stage: Stage, documents: list[Document], name: str, open_editor: Callable[[], None]
    ) -> None:
        super().__init__(stage)
        self.documents, self._name, self._open_editor = documents, name, open_editor
        self.place = 0
        self._sheets, self._page = _seen(self.document).sheets, _seen(self.document).page
        self._left_out: set[int] = set()
        self._frames: dict[int, Rect] = {}
        """Each board of this page has its frame in the window."""
        self._verdicts: dict[Puzzle, Solvability] = {}
        self._errand = Errand[Solvability](stage.worker)
        self._view = BoardView(zoomable=False, flat=True)

    @property
    def document(self) -> Document:
        return self.documents[self.place]

    def update(self, dt: float) -> None:
        """Judge each board in turn, the one on show first."""
        puzzles = (one.puzzle for one in (self.document, *self.documents))
        if self._errand.busy:
            return
        if puzzle := next((one for one in puzzles if one not in self._verdicts), None):
            judged = partial(self._verdicts.__setitem__, puzzle)
            task = partial(sighting.judge, puzzle)
            self._errand.start(task, judged, lambda _: judged(Solvability(Status.UNKNOWN)))

    def hide(self) -> None:
        self._errand.cancel()

    def compose(self, page: Page) -> None:
        puzzle, seen, count = self.document.puzzle, _seen(self.document), len(self.documents)
        title = say_n("One board", "Board {place} of {n}", count, place=self.place + 1)
        if not self._on_page:
            title = say("Nothing read")
        body, head = page.sheet(title, self.close)
        if count > 1:
            self._put_pager(page, head)
        if not self._on_page:
            self._put_page(page, body.cut_left(244, 20), body)
            return
        if page.portrait:
            well, side = body.cut_top(270, 14).columns(2, 14)
            self._put_page(page, side, well)
        else:
            self._put_page(page, body.cut_left(244, 20))
        self._put_buttons(page, *body.cut_bottom(2 * ROW + 14).rows(2, 6))
        layout.put_message(page, body.cut_bottom(200 if page.narrow else 124, 12), self.message)
        rules = [rule_words(variant).title for variant in puzzle.variants]
        slot = self.document.slot
        worth = layout.points_of(slot) if slot else ""
        labels = (
            (puzzle.title or say("The picture"), worth),
            (say("What was read"), layout.size_of(puzzle.grid), *rules),
        )
        for box, words in zip(body.cut_top(26, 4).columns(2), labels, strict=True):
            label = layout.dotted(*words)
            page.text(box, label, text.SMALL, "soft", align="centre", middle=True)
        picture = Picture(BoardPrint.of(puzzle), self.document.marks, dotted=False)
        _put_pair(page, body.columns(2, 10), seen, self._view, picture)

    def point(self, pointer: Pointer) -> bool:
        for place, frame in self._frames.items():
            if pointer.gesture is Gesture.DOWN and frame.collidepoint(pointer.at):
                self._show(place)
                return True
        return False

    def _show(self, place: int) -> None:
        self.place = place % len(self.documents)
        self._page = _seen(self.document).page

    def _turn(self, step: int) -> None:
        self._page = (self._page - 1 + step) % len(self._sheets) + 1
        self.place = min(self._on_page, default=self.place)

    @property
    def _on_page(self) -> dict[int, Sighting]:
        sightings = enumerate(map(_seen, self.documents))
        return {place: seen for place, seen in sightings if seen.page == self._page}

    def _put_page(self, page: Page, box: LayoutBox, well: LayoutBox | None = None) -> None:
        """Draw the picture's page in the well, or else among its controls in the box."""
        head = box.cut_top(26, 4)
        if len(self._sheets) > 1:
            for id, cut, icon, step in (
                ("previous-page", head.cut_left, Icon.BACK, -1),
                ("next-page", head.cut_right, Icon.FORWARD, 1),
            ):
                page.button(cut(44), id, "", partial(self._turn, step), icon, quiet=True)
        words = say("Page {page} of {pages}", page=self._page, pages=len(self._sheets))
        page.text(head, words, text.SMALL, "soft", align="centre", middle=True)
        if kept := [one for place, one in enumerate(self.documents) if place not in self._left_out]:
            label = say_n("Keep one board", "Keep {n} boards", len(kept))
            keep = partial(open_puzzles, self.stage, [*kept], self._name)
            page.button(box.cut_bottom(ROW + 4), "keep", label, keep)
        boards = [
            (seen.place, str(place + 1), self._colour(page, place), place == self.place)
            for place, seen in self._on_page.items()
        ]
        frames = _put_sheet(
            page, well or box.cut_top(316), box, self._sheets[self._page - 1], boards
        )
        self._frames = dict(zip(self._on_page, frames, strict=True))

    def _colour(self, page: Page, place: int) -> str:
        """Return the colour of a board's frame, which is amber if it needs a look."""
        document, palette = self.documents[place], page.palette
        verdict = self._verdicts.get(document.puzzle)
        if not verdict or place in self._left_out:
            return palette.faint
        is_sure = verdict == Solvability(Status.UNIQUE) and not _seen(document).doubts.total
        return palette.good if is_sure else palette.hint

    @property
    def message(self) -> Message:
        puzzle, seen = self.document.puzzle, _seen(self.document)
        verdict, doubted = self._verdicts.get(puzzle), seen.doubts.total
        cures = verdict.variants if verdict else ()
        lines = [
            *checks(puzzle.grid, seen.doubts),
            sighting.outlook(verdict.status) if verdict else "",
            *(say("With {rule} it has just one.", rule=rule_words(one).title) for one in cures),
            *(
                say(
                    "The text near it points to {rule}, so that rule is added.",
                    rule=rule_words(one).title,
                )
                for one in seen.named
                if one in puzzle.variants
            ),
        ]
        if seen.is_shaded:
            lines.append(say(sighting.SHADED))
        if unread := [str(n) for n, one in enumerate(self._sheets, 1) if omissions_on(one)]:
            lines += [
                say_n(
                    "Something on page {pages} was not read.",
                    "Some things on pages {pages} were not read.",
                    len(unread),
                    pages=", ".join(unread if len(unread) < 8 else [*unread[:6], "…"]),
                )
            ]
        body = in_turn(*lines)
        if self.place in self._left_out:
            return Message(say("Left out"), say("It will not be kept with the others."), "soft")
        if doubted:
            title = say_n("One thing to check", "{n} things to check", doubted)
            return Message(title, body)
        if not verdict:
            return Message(say("Counting its solutions…"), body, "soft")
        if self.document.marks.known:
            return Message(say("Already begun?"), body)
        if verdict.status is Status.UNIQUE:
            return Message(say("Ready to play"), body, "good")
        return Message(say("Is it a variant?") if cures else say("Compare the two"), body)

    def _put_pager(self, page: Page, head: LayoutBox) -> None:
        """Add the buttons that go from board to board, and a dot for each board."""
        count = len(self.documents)
        for id, step, label, key in (
            ("next", 1, say("Next board"), Action.LATER),
            ("previous", -1, say("Previous board"), Action.EARLIER),
        ):
            turn = partial(self._show, self.place + step)
            page.button(head.cut_right(136), id, label, turn, shortcut=key)
        pitch = min(20, (head.width - 8) / count)
        for place in range(count if count <= _MOST_DOTS else 0):
            size = pitch * (0.8 if place == self.place else 0.42)
            box = LayoutBox(head.right - 8 - (count - place) * pitch, head.y, pitch, head.height)
            dot, ink = page.rect(box.middle(size, size)), self._colour(page, place)
            page.draw(shapes.box, dot, dot.width, ink)

    def _put_buttons(self, page: Page, upper: LayoutBox, lower: LayoutBox) -> None:
        stage, puzzle, seen = self.stage, self.document.puzzle, _seen(self.document)
        label, verdict = say("Play"), self._verdicts.get(puzzle)
        likeliest = puzzle
        if verdict and len(verdict.variants) == 1:
            label = say("Play as {rule}", rule=rule_words(verdict.variants[0]).title)
            likeliest = puzzle.with_variants(puzzle.variants + verdict.variants)
        play, correct = lower.columns(2, 6)
        page.button(play, "play", label, partial(self._play, likeliest), primary=True)
        mend = stage.opener(Correction, puzzle, seen, self._change)
        page.button(correct, "correct", say("Correct it"), mend, Icon.PENCIL)
        why = say("A picture does not show its rules, so look at the words around the board.")
        ask = stage.opener(WhichVariant, puzzle, why, self._change)
        label = say("Put it back") if self.place in self._left_out else say("Leave it out")
        switch = partial(self._left_out.symmetric_difference_update, {self.place})
        items = [
            Button("leave-out", label, switch),
            Button("variant", say("Extra rules…"), ask),
            Button("edit", say("Editor"), partial(ask_to_leave, stage, self._edit)),
        ]
        page.row(upper, items, quiet=True)

    def _change(self, puzzle: Puzzle, is_right: bool = False) -> None:
        seen, marks = _seen(self.document), sighting.lawful(puzzle, self.document.marks)
        seen = seen._replace(doubts=Doubts()) if is_right else seen
        self.documents[self.place] = replace(self.document, puzzle=puzzle, marks=marks, seen=seen)

    def _play(self, puzzle: Puzzle) -> None:
        self._change(puzzle)
        open_puzzles(self.stage, [self.document], under=self)

    def _edit(self) -> None:
        unwind(self.stage, self)
        self._open_editor()
        self.stage.top.receive([self.document])


def _seen(document: Document) -> Sighting:
    assert document.seen
    return document.seen
