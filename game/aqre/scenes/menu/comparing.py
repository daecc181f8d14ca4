"""The boards of a PDF or a picture, each beside what was read from it."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from aqre import formats
from aqre.content.rule_words import rule_words
from aqre.engine.grid import each
from aqre.engine.puzzle import Puzzle
from aqre.engine.search import Status
from aqre.formats import Document, Outcome
from aqre.language import in_turn, say, say_n
from aqre.pictures import sighting
from aqre.pictures.sighting import RIM, Sighting, Verdict
from aqre.scenes.dialogs import ask_to_leave, unwind
from aqre.scenes.making import Making, Order
from aqre.scenes.menu.opening import open_puzzles
from aqre.scenes.which_variant import WhichVariant
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.view import BoardView
from aqre.ui.page import layout, shapes, text
from aqre.ui.page.icons import Icon
from aqre.ui.page.layout import Message
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import AnyJob, Job

_MOST_DOTS = 36


def read_picture(stage: Stage, path: Path, then: Callable[[list[Outcome]], object]) -> None:
    order = Order(stage.worker, partial(formats.read_file, path))
    stage.push(Making(stage, say("Looking for puzzles…"), order, then))


class Comparing(Scene):
    """It stays under the game or the editor that it opens, so that leaving them comes back here."""

    def __init__(
        self, stage: Stage, documents: list[Document], name: str, open_editor: Callable[[], None]
    ) -> None:
        super().__init__(stage)
        self.documents, self._name, self._open_editor = documents, name, open_editor
        self.place, self.focus = 0, "play"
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
        puzzle, seen, soft = self.document.puzzle, _seen(self.document), page.palette.soft
        count, place = len(self.documents), self.place + 1
        title = say_n("One board", "Board {place} of {n}", count, place=place)
        body, head = page.sheet(title, self.close, 420 if page.portrait else 668, narrow=760)
        if count > 1:
            self._put_pager(page, head)
        self._put_buttons(page, body.cut_bottom(ROW + 4, 8))
        layout.put_message(page, body.cut_bottom(124 if page.portrait else 90, 14), self.message)
        left, right = body.columns(2, 16)
        source = say("Page {n}", n=seen.page) if seen.page else say("The picture")
        rules = [rule_words(variant).title for variant in puzzle.variants]
        for box, words in (
            (left, (source, puzzle.title)),
            (right, (say("What was read"), layout.size_of(puzzle.grid), *rules)),
        ):
            label = "  ·  ".join(filter(None, words))
            page.text(box.cut_top(22, 4), label, text.SMALL, soft, align="centre")
            page.well(box)
        grid = puzzle.grid
        side = min(left.width / (grid.width + 1), left.height / (grid.height + 1), 80)
        room = right.middle(side * grid.width + 14, side * grid.height + 14)
        self._view.put(page, room, Picture(Drawing.of(puzzle), self.document.marks, dotted=False))
        page.strokes.append(partial(self._paint, page, page.rect(left).x - page.rect(right).x))

    def _paint(self, page: Page, shift: int, target: Surface) -> None:
        """The picture, at the board's own size, and a ring round each doubt on both."""
        seen, view = _seen(self.document), self._view.viewport
        side, (cells, borders, holes) = view.side, seen.doubts
        place = view.board.inflate(2 * RIM * side, 2 * RIM * side).move(shift, 0)
        target.blit(_scaled(seen.picture, place.size), place)
        rings = [view.cell_rect(cell) for cell in each(cells | holes)]
        for doubted, (x, y) in zip(borders, ((side / 2, 0), (0, side / 2)), strict=True):
            rings += (
                view.cell_rect(cell).move(x, y).inflate(-1.4 * x, -1.4 * y)
                for cell in each(doubted)
            )
        for ring in (Rect(ring).move(by, 0) for ring in rings for by in (0, shift)):
            amber = page.palette.hint
            shapes.box(target, ring, side // 6, amber, amber, page.pixels(2.5), 0.18)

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
            *sighting.remarks(seen),
        ]
        body = in_turn(*lines)
        if doubted:
            title = say_n("One thing to check", "{n} things to check", doubted)
            return Message(title, body)
        if not verdict:
            return Message(say("Counting its solutions…"), body, "soft")
        if seen.is_shaded:
            return Message(say("Already begun?"), body)
        if verdict.status is Status.UNIQUE:
            return Message(say("Ready to play"), body, "good")
        return Message(say("Is it a variant?") if cures else say("Compare the two"), body)

    def _put_pager(self, page: Page, head: Box) -> None:
        """A dot for each board: amber for one that needs a look."""
        count, palette = len(self.documents), page.palette
        for id, step, label in (
            ("next", 1, say("Next board")),
            ("previous", -1, say("Previous board")),
        ):
            turn = partial(setattr, self, "place", (self.place + step) % count)
            page.button(head.cut_right(136), id, label, turn)
        pitch = min(20, (head.width - 8) / count)
        for place, document in enumerate(self.documents if count <= _MOST_DOTS else ()):
            verdict = self._verdicts.get(document.puzzle)
            is_sure = verdict == Verdict(Status.UNIQUE) and not _seen(document).doubts.total
            ink = palette.good if is_sure else palette.hint if verdict else palette.edge
            size = pitch * (0.8 if place == self.place else 0.42)
            box = Box(head.right - 8 - (count - place) * pitch, head.y, pitch, head.height)
            dot = Rect(0, 0, page.pixels(size), page.pixels(size))
            dot.center = page.rect(box).center
            page.strokes.append(partial(shapes.box, rect=dot, radius=dot.width, fill=ink))

    def _put_buttons(self, page: Page, row: Box) -> None:
        stage, puzzle, count = self.stage, self.document.puzzle, len(self.documents)
        play, edit, rules, *rest = row.columns(3 + (count > 1), 10)
        label, verdict = say("Play"), self._verdicts.get(puzzle)
        likeliest = puzzle
        if verdict and len(verdict.variants) == 1:
            label = say("Play as {rule}", rule=rule_words(verdict.variants[0]).title)
            likeliest = puzzle.with_variants(puzzle.variants + verdict.variants)
        page.button(play, "play", label, partial(self._play, likeliest), primary=True)
        correct = partial(ask_to_leave, stage, self._edit)
        page.button(edit, "correct", say("Correct it"), correct, icon=Icon.PENCIL)
        why = say("A picture does not show its rules, so look at the words around the board.")
        ask = stage.opener(WhichVariant, puzzle, why, self._change)
        page.button(rules, "variant", say("Extra rules…"), ask)
        for box in rest:
            keep = partial(open_puzzles, stage, [*self.documents], self._name)
            page.button(box, "keep", say("Keep them all"), keep)

    def _change(self, puzzle: Puzzle) -> None:
        self.documents[self.place] = replace(self.document, puzzle=puzzle)

    def _play(self, puzzle: Puzzle) -> None:
        self._change(puzzle)
        open_puzzles(self.stage, [self.document], under=self)

    def _edit(self) -> None:
        unwind(self.stage, self)
        self._open_editor()
        self.stage.top.receive([self.document])
        if checks := sighting.checks(self.document.puzzle.grid, _seen(self.document).doubts):
            self.stage.say(in_turn(*checks))


def _seen(document: Document) -> Sighting:
    assert document.seen
    return document.seen


@lru_cache(maxsize=2)
def _scaled(png: bytes, size: tuple[int, int]) -> Surface:
    return pygame.transform.smoothscale(pygame.image.load(io.BytesIO(png), "board.png"), size)
