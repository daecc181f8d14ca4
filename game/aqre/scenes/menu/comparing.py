"""Each page of a picture is shown with the boards that were taken from it, to play or keep."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import Rect

from aqre.content.rule_words import rule_words
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status
from aqre.formats import Document
from aqre.language import in_turn, say, say_n
from aqre.pictures import sighting
from aqre.pictures.sighting import Doubts, Sighting, Verdict
from aqre.scenes.dialogs import ask_to_leave, unwind
from aqre.scenes.menu.correcting import Correcting
from aqre.scenes.menu.likeness import put_pair, put_sheet
from aqre.scenes.menu.opening import open_puzzles
from aqre.scenes.play.more import Item, put_row
from aqre.scenes.which_variant import WhichVariant
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.view import BoardView
from aqre.ui.input.actions import Action
from aqre.ui.input.inputs import Gesture, Pointer
from aqre.ui.page import layout, shapes, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import AnyJob, Job

_MOST_DOTS = 36


class Comparing(Scene):
    """It stays under the game or the editor that it opens, so that leaving them comes back here."""

    def __init__(
        self, stage: Stage, documents: list[Document], name: str, open_editor: Callable[[], None]
    ) -> None:
        super().__init__(stage)
        self.documents, self._name, self._open_editor = documents, name, open_editor
        self.place, self.focus = 0, "play"
        self._sheets, self._page = _seen(self.document).sheets, _seen(self.document).page
        self._left_out: set[int] = set()
        self._frames: dict[int, Rect] = {}
        """Each board of this page has its frame in the window."""
        self._verdicts: dict[Puzzle, Verdict] = {}
        self._job: AnyJob | None = None
        self._view = BoardView(zoomable=False, flat=True)

    @property
    def document(self) -> Document:
        return self.documents[self.place]

    def update(self, dt: float) -> None:
        """Judge each board in turn, the one on show first."""
        puzzles = (one.puzzle for one in (self.document, *self.documents))
        if not self._job and (
            puzzle := next((p for p in puzzles if p not in self._verdicts), None)
        ):
            done = partial(self._judged, puzzle)
            job = Job(
                partial(sighting.judge, puzzle), done, lambda _: done(Verdict(Status.UNKNOWN))
            )
            self._job = self.stage.worker.submit(job)

    def _judged(self, puzzle: Puzzle, verdict: Verdict) -> None:
        self._verdicts[puzzle], self._job = verdict, None

    def hide(self) -> None:
        self.stage.worker.cancel(self._job)
        self._job = None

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
        worth = say_n("1 point", "{n} points", slot.points) if slot and slot.points else ""
        labels = (
            (puzzle.title or say("The picture"), worth),
            (say("What was read"), layout.size_of(puzzle.grid), *rules),
        )
        for box, words in zip(body.cut_top(26, 4).columns(2), labels, strict=True):
            label = "  ·  ".join(filter(None, words))
            page.text(box, label, text.SMALL, page.palette.soft, align="centre", middle=True)
        picture = Picture(Drawing.of(puzzle), self.document.marks, dotted=False)
        put_pair(page, body.columns(2, 10), seen, self._view, picture)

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

    def _put_page(self, page: Page, box: Box, well: Box | None = None) -> None:
        """The page is drawn in the well, or else among its controls in the box."""
        head = box.cut_top(26, 4)
        if len(self._sheets) > 1:
            for id, cut, icon, step in (
                ("previous-page", head.cut_left, Icon.BACK, -1),
                ("next-page", head.cut_right, Icon.FORWARD, 1),
            ):
                page.button(cut(44), id, "", partial(self._turn, step), icon=icon, quiet=True)
        words = say("Page {page} of {pages}", page=self._page, pages=len(self._sheets))
        page.text(head, words, text.SMALL, page.palette.soft, align="centre", middle=True)
        if kept := [one for place, one in enumerate(self.documents) if place not in self._left_out]:
            label = say_n("Keep one board", "Keep {n} boards", len(kept))
            keep = partial(open_puzzles, self.stage, [*kept], self._name)
            page.button(box.cut_bottom(ROW + 4), "keep", label, keep)
        boards = [
            (seen.place, str(place + 1), self._colour(page, place), place == self.place)
            for place, seen in self._on_page.items()
        ]
        frames = put_sheet(
            page, well or box.cut_top(316), box, self._sheets[self._page - 1], boards
        )
        self._frames = dict(zip(self._on_page, frames, strict=True))

    def _colour(self, page: Page, place: int) -> str:
        """Amber is for a board that needs a look."""
        document, palette = self.documents[place], page.palette
        verdict = self._verdicts.get(document.puzzle)
        if not verdict or place in self._left_out:
            return palette.faint
        is_sure = verdict == Verdict(Status.UNIQUE) and not _seen(document).doubts.total
        return palette.good if is_sure else palette.hint

    @property
    def message(self) -> Message:
        puzzle, seen = self.document.puzzle, _seen(self.document)
        verdict, doubted = self._verdicts.get(puzzle), seen.doubts.total
        cures = verdict.variants if verdict else ()
        lines = [
            *sighting.checks(puzzle.grid, seen.doubts),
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
        if unread := [
            str(n) for n, one in enumerate(self._sheets, 1) if sighting.omissions_on(one)
        ]:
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

    def _put_pager(self, page: Page, head: Box) -> None:
        """A dot stands for each board."""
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
            box = Box(head.right - 8 - (count - place) * pitch, head.y, pitch, head.height)
            dot, ink = page.rect(box.middle(size, size)), self._colour(page, place)
            page.strokes.append(partial(shapes.box, rect=dot, radius=dot.width, fill=ink))

    def _put_buttons(self, page: Page, upper: Box, lower: Box) -> None:
        stage, puzzle, seen = self.stage, self.document.puzzle, _seen(self.document)
        label, verdict = say("Play"), self._verdicts.get(puzzle)
        likeliest = puzzle
        if verdict and len(verdict.variants) == 1:
            label = say("Play as {rule}", rule=rule_words(verdict.variants[0]).title)
            likeliest = puzzle.with_variants(puzzle.variants + verdict.variants)
        play, correct = lower.columns(2, 6)
        page.button(play, "play", label, partial(self._play, likeliest), primary=True)
        mend = stage.opener(Correcting, puzzle, seen, self._change)
        page.button(correct, "correct", say("Correct it"), mend, icon=Icon.PENCIL)
        why = say("A picture does not show its rules, so look at the words around the board.")
        ask = stage.opener(WhichVariant, puzzle, why, self._change)
        label = say("Put it back") if self.place in self._left_out else say("Leave it out")
        switch = partial(self._left_out.symmetric_difference_update, {self.place})
        items = [
            Item("leave-out", label, None, switch),
            Item("variant", say("Extra rules…"), None, ask),
            Item("edit", say("Editor"), None, partial(ask_to_leave, stage, self._edit)),
        ]
        put_row(page, upper, items, quiet=True)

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
