"""Practice: fresh positions, one after another, in which one family gives the step to find."""

import random
from collections.abc import Callable
from functools import partial

from aqre.engine.families import Family
from aqre.language import say
from aqre.saves.mastery import Showing
from aqre.scenes.lesson import Lesson
from aqre.session.drill import Drill, Judgement, drill
from aqre.ui.garden import backdrops
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page
from aqre.ui.stage import Stage
from aqre.worker import AnyJob, ProgressJob

RUN = 5
"""Finds to a run."""
BEFORE_A_CHAPTER = 3


class Practice(Lesson):
    """It opens on the lesson, or for one who knows the family on its board, while another is made.

    At the start of a chapter, a few positions lead on to `then`, which opens a whole board.
    """

    def __init__(
        self,
        stage: Stage,
        family: Family,
        then: Callable[[], object] | None = None,
        *,
        from_the_lesson: bool = False,
    ) -> None:
        super().__init__(stage, family)
        self._then = then
        self.right = self._positions = 0
        self._ready: Drill | None = None
        self._job: AnyJob | None = None
        self._waiting = bool(stage.progress.showings(family)) and not (then or from_the_lesson)
        """Whether the next position is wanted as soon as it is made."""
        if self._waiting:
            self.let_them_try()

    def show(self) -> None:
        if not (self._job or self._ready):
            task = partial(drill, self.family, random.randrange(10**9))
            self._job = self.stage.worker.submit(
                ProgressJob(task, self._made, self._failed, lambda _: None)
            )

    def hide(self) -> None:
        self.stage.worker.cancel(self._job)
        self._job = None

    def judged(self, judgement: Judgement | None) -> None:
        self._waiting = False
        if self._positions and self.is_first_try and judgement is not Judgement.TRUE:
            is_found = judgement is Judgement.FOUND
            self.right += is_found
            self.stage.progress.show(
                {self.family: Showing.PRACTISED if is_found else Showing.MISSED}
            )
            if is_found and not self.right % RUN:
                self.stage.sounds.play("win")

    @property
    def _is_done(self) -> bool:
        return bool(self._then) and self._positions >= BEFORE_A_CHAPTER

    def way_on(self) -> tuple[str, Icon]:
        if self._is_done:
            return say("A whole board"), Icon.FORWARD
        return say("Looking…") if self._waiting else say("Next one"), Icon.SKIP

    def go_on(self) -> None:
        if self._then and self._is_done:
            self.close()
            self._then()
            return
        self._waiting = not self._ready
        if self._ready:
            self.lay(self._ready)
            self._ready, self._positions, self.caption = None, self._positions + 1, say("Practice")
        self.show()

    def put_status(self, page: Page, line: Box) -> None:
        if not self._positions:
            super().put_status(page, line)
            return
        if self._then:
            words = say("Small position {n} of {count}", n=self._positions, count=BEFORE_A_CHAPTER)
            page.text(line, words, middle=True)
            return
        runs, place = divmod(self.right, RUN)
        complete = bool(runs and not place and self.judgement is Judgement.FOUND)
        buds = line.cut_right(RUN * 34).columns(RUN, 2) if line.width > 400 else []
        for number, box in enumerate(buds):
            page.image(box, partial(backdrops.flower, 0, open=complete or number < place))
        words = say("{found} of {run} found at the first try", found=place, run=RUN)
        page.text(
            line, say("That makes five found at the first try!") if complete else words, middle=True
        )

    def _made(self, made: Drill) -> None:
        self._job, self._ready = None, made
        if self._waiting:
            self.go_on()

    def _failed(self, cause: str) -> None:
        self._job, self._waiting = None, False
        self.stage.say(say("No new position was found: {cause}.", cause=cause))
