"""A lesson shows one idea on a board and then gives the player a turn. Practice gives more."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from aqre import scenes, wording
from aqre.content.lessons import lesson_of, rule_lesson_of
from aqre.content.packs import Entry
from aqre.engine.deduction import Deduction
from aqre.engine.families import Family
from aqre.engine.generator.exercises import Exercise
from aqre.engine.grid import Grid
from aqre.engine.marks import BLANK
from aqre.engine.rules import Variant
from aqre.engine.search import solve
from aqre.engine.techniques.table import FAMILY_OF
from aqre.language import in_turn, say
from aqre.rule_words import rule_words
from aqre.saves.mastery import Showing
from aqre.scenes.broken_rules import broken_rules
from aqre.session.attempt import Attempt, Snapshot
from aqre.session.drill import Drill, Judgement, drill
from aqre.ui.board.marking import Marking
from aqre.ui.board.view import BOARD
from aqre.ui.explanation import Explanation, put_words
from aqre.ui.garden import blooms
from aqre.ui.input import STEPS, Action, Gesture, InputDevice, Pointer, Press, Release
from aqre.ui.page import Icon, LayoutBox, Page, Tip, layout
from aqre.ui.picture import BoardPrint, Picture, striped
from aqre.ui.stage import Scene, Stage
from aqre.ui.work import Errand
from aqre.wording.diagram import Diagram
from aqre.wording.families import Words, words_of

LAYOUT = Grid(6, 6)
"""This is the shape that the cards are laid out for, so that no button moves between positions."""
_CYCLING = 0.8
"""For so many seconds, a shaded mark may still be on its way to white."""
RUN = 5
"""So many finds make a run."""
BEFORE_A_CHAPTER = 3


def _runs(example: Exercise) -> list[wording.Frame]:
    """Draw the runs of a finished board, since the spanning count is all about them."""
    grid, answer = example.puzzle.grid, solve(example.puzzle).solutions[0]
    rows = (grid.block(n, 0, 1, grid.width) for n in range(grid.height))
    columns = (grid.block(0, n, grid.height, 1) for n in range(grid.width))
    across, down = (
        tuple(run for lane in lanes for run in grid.groups(lane & answer.shaded))
        for lanes in (rows, columns)
    )
    first = say(
        "A run is a stretch of shaded cells in one row or one column. "
        "This shading has {n} runs across.",
        n=len(across),
    )
    second = say(
        "It has {n} runs down. That makes {runs} runs from {cells} cells.",
        n=len(down),
        runs=len(across + down),
        cells=answer.shaded.bit_count(),
    )
    return [
        wording.Frame(words, Diagram(lines=runs), decided=answer)
        for words, runs in ((first, across), (second, down))
    ]


class Lesson(Scene):
    """A lesson works an example through, and then asks for the step on that board turned round."""

    def __init__(self, stage: Stage, family: Family) -> None:
        super().__init__(stage)
        self.family, self.caption, self._cycling = family, say("Lesson"), False
        self.begin(words_of(family), partial(lesson_of, family))

    def begin(self, words: Words, example: Callable[..., Exercise]) -> None:
        self.words, self._example = words, example
        self.lay(Drill.of(shown := example()))
        opening = _runs(shown) if self.family is Family.SPANNING else []
        opening.append(wording.Frame(words.idea, Diagram()))
        self._explain(shown.step, say("An example"), opening)
        self.is_showing_how = True

    def let_them_try(self) -> None:
        self.lay(Drill.of(self._example(turned=True)))

    def lay(self, drill: Drill) -> None:
        """Put a position on the table."""
        self.drill, self.is_first_try, self._nudged = drill, True, False
        self.is_showing_how = False
        self._try_again()

    def judged(self, judgement: Judgement | None) -> None:
        """Hear that a mark was judged, or with None that the step was asked for."""

    def way_on(self) -> tuple[str, Icon]:
        return say("Got it"), Icon.TICK

    def go_on(self) -> None:
        self.close()

    def put_status(self, page: Page, line: LayoutBox) -> None:
        if self.explanation:
            page.text(line, self.explanation.caption, align="centre", middle=True)

    @property
    def picture(self) -> Picture:
        puzzle, marks, (step, *_), _ = self.drill
        plain = self.stage.settings.now.plain_look
        picture = Picture(BoardPrint.of(puzzle), self.attempt.marks, plain_look=plain)
        if self.explanation:
            return self.explanation.drawn_on(picture)
        area = (wording.area(puzzle, marks, step),) if self._nudged else ()
        is_false = self.judgement is Judgement.FALSE
        return replace(
            picture,
            marks=self._mark.plus(self.attempt.marks),
            errors=striped(puzzle, self.attempt.marks) if is_false else 0,
            cursor=self.marking.cursor.cell,
            cursor_idle=self.focus != BOARD,
            diagram=Diagram(area, crossed=self._mark.known if is_false else 0),
        )

    def compose(self, page: Page) -> None:
        puzzle = self.drill.puzzle
        view = self.marking.cursor.view
        status, panel = view.lay(
            page, self.picture, puzzle.variants, size=LAYOUT, has_status=not puzzle.grid.holes
        )
        with layout.headed(page, panel, self.caption, self.words.title, self.close):
            page.rule(panel.cut_top(1, 4 if page.has_pane else 12))
            if self.explanation:
                self._tell(page, panel, self.explanation)
            elif self.judgement:
                self._reply(page, panel)
            else:
                self._ask(page, panel)
        self.put_status(page, status)
        page.prompts = self._prompts()

    def update(self, dt: float) -> None:
        if self._judge_at is not None and self.stage.now >= self._judge_at:
            self._judge()

    def press(self, press: Press) -> bool:
        told, action = self.explanation, press.action
        if action is Action.BACK:
            self._step_back()
            return True
        if not (told or self.judgement):
            self._cycling = action is Action.CONFIRM and self.focus == BOARD
            return self.marking.press(press)
        if self.focus != BOARD or action not in (*STEPS, Action.CONFIRM):
            return False
        if told and action in (Action.LEFT, Action.RIGHT):
            told.turn(STEPS[action][1])
        elif told and action is Action.CONFIRM:
            if not told.turn(1):
                self._onward()
        else:
            self.focus = "onward" if told else "try-again"
        return True

    def point(self, pointer: Pointer) -> bool:
        cell = self.marking.cursor.viewport.cell_at(pointer.at)
        is_click = pointer.gesture is Gesture.DOWN and cell is not None
        if self.explanation:
            return is_click and cell is not None and self.explanation.visit(cell)
        if self.judgement:
            if is_click and not pointer.double:
                self._try_again()
            return is_click
        self._cycling = cell is not None and not self.stage.settings.now.brush
        return self.marking.point(pointer)

    def release(self, release: Release) -> None:
        self.marking.release(release)

    @property
    def _is_saying_something(self) -> bool:
        return bool(self._nudged or self.judgement or self.explanation) and not self.is_showing_how

    def _step_back(self) -> None:
        """Close what is being said, or else leave."""
        if self._is_saying_something:
            self._nudged = False
            self._try_again()
        else:
            self.close()

    def _ask(self, page: Page, panel: LayoutBox) -> None:
        helps, marks = layout.rows(page, panel, 2)
        self.marking.buttons(page, marks)
        nudge, show = helps.columns(2, 6)
        light = partial(setattr, self, "_nudged", True)
        page.button(nudge, "nudge", say("Nudge"), light, Icon.NUDGE, Action.NUDGE)
        page.button(show, "hint", say("Hint"), self._give_up, Icon.HINT, Action.HINT)
        words = self.words
        task = say("Mark one cell that you can be sure of.")
        with page.pane(panel) as room:
            put_words(page, room, words.nudge if self._nudged else words.idea, task)

    def _reply(self, page: Page, panel: LayoutBox) -> None:
        """Say what is to be said of the player's mark, which stays on the board."""
        why, again = layout.rows(page, panel, 2)
        if self.judgement is Judgement.OPEN:
            title = say("That is not certain")
            words = say("The board can be finished with either colour in that cell.")
        elif self.judgement is Judgement.TRUE:
            title = say("True, by another idea")
            words = say("Your mark is right, but this idea decides another cell.")
        else:
            title, words = say("Not quite"), broken_rules(self.drill.puzzle, self.attempt.marks)
            words = words or say("With the mark that is crossed out, the board cannot be finished.")
        if step := self._reason:
            show = partial(self._explain, step, title)
            page.button(why, "why", say("Show why"), show, Icon.HINT, Action.HINT)
        self._offer_another_try(page, again, primary=True)
        layout.put_message(page, panel, layout.Message(title, words))

    def _tell(self, page: Page, panel: LayoutBox, told: Explanation) -> None:
        (row,), ended = layout.rows(page, panel, 1), told.at_end
        label, icon = say("Now you try"), Icon.FORWARD
        if not self.is_showing_how:
            self._offer_another_try(page, row.cut_left(row.width / 2 - 3, 6), primary=False)
            label, icon = self.way_on()
        page.button(row, "onward", label, self._onward, icon, primary=ended, quiet=not ended)
        told.compose(page, panel)

    def _onward(self) -> None:
        if self.is_showing_how:
            self.let_them_try()
        else:
            self.go_on()

    def _offer_another_try(self, page: Page, box: LayoutBox, *, primary: bool) -> None:
        page.button(
            box,
            "try-again",
            say("Try again"),
            self._try_again,
            Icon.RESTART,
            Action.RESTART,
            primary=primary,
            quiet=not primary,
        )

    def _prompts(self) -> list[Tip]:
        is_told = self.explanation or self.judgement
        leave = Action.BACK, say("Close") if self._is_saying_something else say("Leave")
        if self.stage.inputs.device is InputDevice.MOUSE:
            return [] if is_told else self.marking.prompts()[:2]
        if is_told:
            return [(Action.CONFIRM, say("Next")), (Action.LEFT, say("Back")), leave]
        marks: list[Tip] = [(Action.SHADE, say("Shade")), (Action.WHITE, say("White"))]
        return [*marks, (Action.HINT, say("Hint")), leave]

    def _try_again(self) -> None:
        self.attempt = Attempt(self.drill.puzzle, Snapshot(self.drill.marks))
        self.marking = Marking(self, self.attempt, self._marked, zoomable=False)
        self.explanation: Explanation | None = None
        self.judgement: Judgement | None = None
        self._reason: Deduction | None = None
        self._judge_at: float | None = None
        self._mark, self.focus = BLANK, BOARD

    def _marked(self) -> None:
        given, marks = self.drill.marks, self.attempt.marks
        mark, self._judge_at = marks.paint(given.known, None), None
        self.marking.release(Release(None))
        if not given.within(marks):
            self.attempt.history.undo()
            self.stage.say(say("That mark is part of the position. Choose an open cell."))
        elif self._cycling and mark.shaded and not mark.within(self.drill.forced):
            self._judge_at = self.stage.now + _CYCLING
        elif mark.known:
            self._judge()

    def _judge(self) -> None:
        self._mark, self._judge_at = self.attempt.marks.paint(self.drill.marks.known, None), None
        self.judgement, self._reason = self.drill.judge(self._mark)
        self.judged(self.judgement)
        if self.judgement is not Judgement.TRUE:
            self.is_first_try = False
        self.focus = "try-again"
        if self.judgement is Judgement.FOUND and self._reason:
            self.stage.sounds.play("settle")
            self._explain(self._reason, say("Well found. Here is why"))
        self.stage.changed()

    def _give_up(self) -> None:
        self.judged(None)
        self.is_first_try = False
        self._explain(self.drill.steps[0], say("Here is why"))

    def _explain(self, step: Deduction, title: str, opening: Sequence[wording.Frame] = ()) -> None:
        viewport, (puzzle, marks, *_) = self.marking.cursor.viewport, self.drill
        self.marking.release(Release(None))
        self.explanation = Explanation(
            self.stage, viewport, puzzle, marks, step, title=title, opening=opening
        )
        self._judge_at, self.focus = None, BOARD


class RuleLesson(Lesson):
    """This lesson teaches an extra rule, or with None what a hole does."""

    def __init__(self, stage: Stage, variant: Variant | None) -> None:
        lesson, rule = rule_lesson_of(variant), rule_words(variant)
        super().__init__(stage, FAMILY_OF[lesson.step.technique])
        nudge = in_turn(rule.short, wording.nudge(lesson.puzzle, lesson.step))
        self.begin(Words(rule.title, nudge, rule.rule), partial(rule_lesson_of, variant))


class Practice(Lesson):
    """Practice gives fresh positions, one after another, in which one family has the step to find.

    It opens on the lesson while the first is made, or for one who knows the family, on the lesson's
    board. At the start of a chapter, a few positions lead on to its first whole `board`.
    """

    def __init__(
        self,
        stage: Stage,
        family: Family,
        board: Entry | None = None,
        *,
        from_the_lesson: bool = False,
    ) -> None:
        super().__init__(stage, family)
        self._board = board
        self.right = self._positions = 0
        self._errand = Errand[Drill](stage.worker)
        """This makes the next position while the player looks at the present one."""
        self._waiting = bool(stage.progress.showings(family)) and not (board or from_the_lesson)
        """This says whether the next position is wanted as soon as it is made."""
        if self._waiting:
            self.let_them_try()

    def show(self) -> None:
        if not (self._errand.busy or self._errand.result):
            task = partial(drill, self.family, random.randrange(10**9))
            self._errand.start(task, self._made, self._failed, measured=True)

    def hide(self) -> None:
        self._errand.cancel()

    def judged(self, judgement: Judgement | None) -> None:
        self._waiting = False
        if self._positions and self.is_first_try and judgement is not Judgement.TRUE:
            is_found = judgement is Judgement.FOUND
            if is_found:
                self.right += 1
            self.stage.progress.show(
                {self.family: Showing.PRACTISED if is_found else Showing.MISSED}
            )
            if is_found and not self.right % RUN:
                self.stage.sounds.play("win")

    @property
    def _is_done(self) -> bool:
        return bool(self._board) and self._positions >= BEFORE_A_CHAPTER

    def way_on(self) -> tuple[str, Icon]:
        if self._is_done:
            return say("A whole board"), Icon.FORWARD
        return say("Looking…") if self._waiting else say("Next one"), Icon.SKIP

    def go_on(self) -> None:
        if self._board and self._is_done:
            self.close()
            self.stage.open(scenes.Play, self._board)
            return
        ready, self._errand.result = self._errand.result, None
        self._waiting = not ready
        if ready:
            self.lay(ready)
            self._positions, self.caption = self._positions + 1, say("Practice")
        self.show()

    def put_status(self, page: Page, line: LayoutBox) -> None:
        if not self._positions:
            super().put_status(page, line)
            return
        if self._board:
            words = say("Small position {n} of {count}", n=self._positions, count=BEFORE_A_CHAPTER)
            page.text(line, words, middle=True)
            return
        runs, place = divmod(self.right, RUN)
        complete = bool(runs and not place and self.judgement is Judgement.FOUND)
        buds = line.cut_right(RUN * 34).columns(RUN, 2) if line.width > 400 else []
        for number, box in enumerate(buds):
            page.image(box, partial(blooms.flower, 0, open=complete or number < place))
        words = say("{found} of {run} found at the first try", found=place, run=RUN)
        page.text(
            line, say("That makes five found at the first try!") if complete else words, middle=True
        )

    def _made(self, _: Drill) -> None:
        if self._waiting:
            self.go_on()

    def _failed(self, cause: str) -> None:
        self._waiting = False
        self.stage.say(say("No new position was found: {cause}.", cause=cause))
