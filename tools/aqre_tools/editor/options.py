"""The editor offers the numbers that could go in the selected region."""

from collections.abc import Callable
from functools import partial

from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.search import Status
from aqre.language import say
from aqre.ui.page import LayoutBox, Page, text
from aqre.ui.page.theme import Tone
from aqre.ui.work import Errand
from aqre.worker import Worker
from aqre_tools.editor.model import answers
from aqre_tools.editor.model.answers import Option
from aqre_tools.editor.model.numbers import renumbered

_MOST_SHOWN = 8
_TINY = text.SMALL._replace(size=13)


class Options:
    """The options are the numbers that the selected region could have, and how far each leads."""

    def __init__(self, worker: Worker) -> None:

        self._errand = Errand[Option](worker)
        self._followed: object = None
        self._asked: tuple[Puzzle, int, Difficulty | None] | None = None

    @property
    def found(self) -> list[Option]:
        return self._errand.items if self._asked else []

    def follow(self, puzzle: Puzzle | None, cell: int, aim: Difficulty | None) -> bool:
        """Work for this cell's region, if there is a puzzle, and return whether that is new."""
        if self._followed == (followed := (puzzle, cell, aim)):
            return False
        self._followed, asked = followed, None
        if puzzle and (region := puzzle.region_index.get(cell)) is not None:
            asked = renumbered(puzzle, {region: None}), region, aim
        if asked == self._asked:
            return False
        self._errand.cancel()
        self._asked = asked
        if asked:
            self._errand.start(partial(answers.options, *asked))
        return True

    def compose(
        self, page: Page, box: LayoutBox, now: object, put: Callable[[int], object]
    ) -> None:
        if not self._asked:
            return
        cells = self._asked[0].grid.cell_count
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
        elif not (possible or self._errand.busy):
            words = say("No number here leaves a solution.")
        page.text(box.cut_top(20, 2), words, _TINY, "soft")
        for place, option in zip(box.columns(_MOST_SHOWN, 3), shown, strict=False):
            page.tile(place, partial(put, option.number), f"option-{option.number}")
            inner = place.inset(3)
            ink: Tone = "accent" if option.number == now else "ink"
            page.text(inner.cut_top(22, 0), str(option.number), text.LABEL, ink, align="centre")
            bar = inner.cut_bottom(3, 0)
            page.rule(bar)
            if option.reach:
                page.rule(bar.cut_left(bar.width * option.reach / cells), "good")
            sign = {Status.UNIQUE: "✓", Status.UNKNOWN: "?"}.get(option.status, "")
            page.text(inner, f"{option.reach}{sign}", _TINY, "soft", align="centre")
