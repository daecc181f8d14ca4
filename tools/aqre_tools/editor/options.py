"""The numbers that the selected region could have, and how far each takes the solve."""

from collections.abc import Callable
from functools import partial

from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.search import Status
from aqre.language import say
from aqre.ui.page import text
from aqre.ui.page.page import Box, Page
from aqre.worker import AnyJob, StreamJob, Worker
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.answers import Option
from aqre_tools.editor.model.numbers import renumbered

_MOST_SHOWN = 8
_TINY = text.SMALL._replace(size=13)


class Options:
    def __init__(self, worker: Worker) -> None:
        self.found: list[Option] = []
        self._worker = worker
        self._asked: tuple[Puzzle, int, Difficulty | None] | None = None
        self._job: AnyJob | None = None

    def follow(self, puzzle: Puzzle | None, cell: int, aim: Difficulty | None) -> bool:
        """Work for this cell's region, or with no puzzle for none. Returns whether that is new."""
        asked = None
        if puzzle and (region := puzzle.region_index.get(cell)) is not None:
            asked = renumbered(puzzle, {region: None}), region, aim
        if asked == self._asked:
            return False
        self._worker.cancel(self._job)
        self._asked, self._job, self.found = asked, None, []
        if asked:
            job = StreamJob(
                partial(answers.options, *asked), self.found.append, self._end, self._end
            )
            self._job = self._worker.submit(job)
        return True

    def compose(self, page: Page, box: Box, now: object, put: Callable[[int], object]) -> None:
        if not self._asked:
            return
        palette, cells = page.palette, self._asked[0].grid.all.bit_count()
        possible = sorted({option.number: option for option in self.found}.values())
        shown = sorted(sorted(possible, key=lambda option: -option.reach)[:_MOST_SHOWN])
        words = say("Numbers that fit, and cells found with no what-if:")
        if len(possible) > len(shown):
            words = say(
                "{count} could go here, from {least} to {most}. These lead furthest:",
                count=len(possible),
                least=possible[0].number,
                most=possible[-1].number,
            )
        elif not (possible or self._job):
            words = say("No number here leaves a solution.")
        page.text(box.cut_top(20, 2), words, _TINY, palette.soft)
        for place, option in zip(box.columns(_MOST_SHOWN, 3), shown, strict=False):
            page.tile(place, partial(put, option.number), f"option-{option.number}")
            inner = place.inset(3)
            ink = palette.accent if option.number == now else palette.ink
            page.text(inner.cut_top(22, 0), str(option.number), text.LABEL, ink, align="centre")
            bar = inner.cut_bottom(3, 0)
            page.rule(bar)
            if option.reach:
                page.rule(bar.cut_left(bar.width * option.reach / cells), palette.good)
            sign = {Status.UNIQUE: "✓", Status.UNKNOWN: "?"}.get(option.status, "")
            page.text(inner, f"{option.reach}{sign}", _TINY, palette.soft, align="centre")

    def _end(self, _cause: str | None) -> None:
        self._job = None
