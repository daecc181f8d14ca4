"""One family: its idea, a small board on which to try it, and then its explanation."""

from dataclasses import replace

from aqre import wording
from aqre.content.lessons import lesson_of, rule_lesson_of
from aqre.content.rule_words import rule_words
from aqre.engine.deduction import Deduction
from aqre.engine.families import PLAIN_AQRE, Family
from aqre.engine.grid import Grid
from aqre.engine.marks import BLANK
from aqre.engine.rules import Variant
from aqre.engine.techniques.table import FAMILY_OF
from aqre.language import in_turn, say
from aqre.scenes.play.checking import broken_rules
from aqre.session.attempt import Attempt, Snapshot
from aqre.session.drill import Drill, Judgement
from aqre.ui.board.cursor import BOARD
from aqre.ui.board.marking import Marking
from aqre.ui.board.picture import Drawing, Picture, striped
from aqre.ui.explanation.explanation import Explanation
from aqre.ui.explanation.panel import put_words
from aqre.ui.input.actions import STEPS, Action, Device
from aqre.ui.input.inputs import Gesture, Pointer, Press, Release
from aqre.ui.page import layout
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import Box, Page, Tip
from aqre.ui.stage import Scene, Stage
from aqre.wording.diagram import Diagram
from aqre.wording.families import Words, words_of

LAYOUT = Grid(6, 6)
"""The shape that the cards are laid out for, so that no button moves between positions."""
_CYCLING = 0.8
"""Seconds for which a shaded mark may still be on its way to white."""


def picture_of(family: Family) -> Picture:
    """The one picture that stands for a family: the heart of its lesson's argument."""
    puzzle, marks, step = lesson_of(family)
    frame = wording.fullest(wording.with_groundwork(puzzle, marks, step))
    shown, diagram = marks.plus(frame.supposed).plus(frame.decided), frame.diagram._replace(tags=())
    return Picture(Drawing.of(puzzle), shown, frame.supposed.known, diagram=diagram)


class Lesson(Scene):
    """A lesson opened for `browsing` leads on to the next one."""

    def __init__(self, stage: Stage, family: Family, *, browsing: bool = False) -> None:
        super().__init__(stage)
        self.family, self._browsing = family, browsing
        self.caption, self.words = say("Lesson"), words_of(family)
        self._cycling = False
        self.lay(Drill.of(lesson_of(family)))

    def lay(self, drill: Drill) -> None:
        """Put a position on the table."""
        self.drill, self.is_first_try, self._nudged = drill, True, False
        self._try_again()

    def judged(self, judgement: Judgement | None) -> None:
        """A mark was judged, or with None the step was asked for."""

    def way_on(self) -> tuple[str, Icon]:
        return (say("Next lesson"), Icon.SKIP) if self._following else (say("Got it"), Icon.TICK)

    def go_on(self) -> None:
        if self._following:
            self.stage.swap(Lesson(self.stage, self._following, browsing=True))
        else:
            self.close()

    def put_status(self, page: Page, line: Box) -> None:
        if self.explanation:
            page.text(line, self.explanation.caption, align="centre", middle=True)

    @property
    def picture(self) -> Picture:
        puzzle, marks, (step, *_), _ = self.drill
        plain = self.stage.settings.now.plain_look
        picture = Picture(Drawing.of(puzzle), self.attempt.marks, plain_look=plain)
        if self.explanation:
            return self.explanation.drawn_on(picture)
        area = (wording.area(puzzle, marks, step),) if self._nudged else ()
        return replace(
            picture,
            marks=self._mark.plus(self.attempt.marks),
            tentative=self._mark.known,
            errors=(striped(puzzle, self.attempt.marks) or self._mark.known)
            * (self.judgement is Judgement.FALSE),
            cursor=self.marking.cursor.cell,
            cursor_idle=self.focus != BOARD,
            diagram=Diagram(area, ringed=self._mark.known),
        )

    def compose(self, page: Page) -> None:
        grid, variants = self.drill.puzzle.grid, self.drill.puzzle.variants
        board, status, panel = layout.lay(
            page, grid, variants, size=LAYOUT, has_status=not grid.holes
        )
        page.area(board, BOARD)
        gently = not self.stage.settings.now.reduced_motion
        self.marking.cursor.view.put(page, board, self.picture, gently=gently)
        corner = Box(panel)
        layout.heading(page, panel, self.caption, self.words.title)
        page.rule(panel.cut_top(1, 12))
        (self._tell if self.explanation else self._reply if self.judgement else self._ask)(
            page, panel
        )
        layout.leave_button(page, corner, self.close)
        self.put_status(page, status)
        page.prompts = self._prompts()

    def update(self, dt: float) -> None:
        if self._judge_at is not None and self.stage.now >= self._judge_at:
            self._judge()

    def press(self, press: Press) -> bool:
        told, action = self.explanation, press.action
        if not (told or self.judgement):
            self._cycling = action is Action.CONFIRM and self.focus == BOARD
            return self.marking.press(press)
        if self.focus != BOARD or action not in (*STEPS, Action.CONFIRM):
            return False
        if told and action in (Action.LEFT, Action.RIGHT):
            told.go(told.place + (-1 if action is Action.LEFT else 1))
        elif told and action is Action.CONFIRM and not told.at_end:
            told.go(told.place + 1)
        elif told and action is Action.CONFIRM:
            self.go_on()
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

    def _ask(self, page: Page, panel: Box) -> None:
        helps, marks = layout.rows(panel, 2)
        self.marking.buttons(page, marks)
        nudge, show = helps.columns(2, 6)
        light = lambda: setattr(self, "_nudged", True)  # noqa: E731
        page.button(nudge, "nudge", say("Nudge"), light, shortcut=Action.NUDGE, icon=Icon.NUDGE)
        page.button(
            show, "show-me", say("Show me"), self._give_up, shortcut=Action.HINT, icon=Icon.HINT
        )
        words = self.words
        task = say("Mark one cell that you can be sure of.")
        put_words(page, panel, words.nudge if self._nudged else words.idea, task)

    def _reply(self, page: Page, panel: Box) -> None:
        """The player's mark stays on the board, with what is to be said of it."""
        why, again = layout.rows(panel, 2)
        if self.judgement is Judgement.OPEN:
            title = say("That is not certain")
            words = say("The board can be finished with either colour in the ringed cell.")
        elif self.judgement is Judgement.TRUE:
            title = say("True, by another idea")
            words = say("Your mark is right, but this idea decides another cell.")
        else:
            title, words = say("Not quite"), broken_rules(self.drill.puzzle, self.attempt.marks)
            words = words or say("With the ringed mark, the board cannot be finished.")
        if step := self._reason:
            show = lambda: self._explain(step, title)  # noqa: E731
            page.button(why, "why", say("Show why"), show, shortcut=Action.HINT, icon=Icon.HINT)
        self._offer_another_try(page, again, primary=True)
        layout.put_message(page, panel, layout.Message(title, words))

    def _tell(self, page: Page, panel: Box) -> None:
        assert self.explanation
        again, onward = layout.rows(panel, 1)[0].columns(2, 6)
        self._offer_another_try(page, again, primary=False)
        (label, icon), ended = self.way_on(), self.explanation.at_end
        page.button(onward, "onward", label, self.go_on, icon=icon, primary=ended, quiet=not ended)
        self.explanation.compose(page, panel)

    def _offer_another_try(self, page: Page, box: Box, *, primary: bool) -> None:
        page.button(
            box,
            "try-again",
            say("Try again"),
            self._try_again,
            shortcut=Action.RESTART,
            icon=Icon.RESTART,
            primary=primary,
            quiet=not primary,
        )

    @property
    def _following(self) -> Family | None:
        return next((f for f in PLAIN_AQRE if self._browsing and f.rank > self.family.rank), None)

    def _prompts(self) -> list[Tip]:
        is_told, leave = self.explanation or self.judgement, (Action.BACK, say("Leave"))
        if self.stage.inputs.device is Device.MOUSE:
            return [] if is_told else self.marking.prompts()[:2]
        if is_told:
            return [(Action.CONFIRM, say("Next")), (Action.LEFT, say("Back")), leave]
        marks: list[Tip] = [(Action.SHADE, say("Shade")), (Action.WHITE, say("White"))]
        return [*marks, (Action.HINT, say("Show me")), leave]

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
        self.is_first_try &= self.judgement is Judgement.TRUE
        self.focus = "try-again"
        if self.judgement is Judgement.FOUND and self._reason:
            self.stage.sounds.play("settle")
            self._explain(self._reason, say("Well found. Here is why"))
        self.stage.changed()

    def _give_up(self) -> None:
        self.judged(None)
        self.is_first_try = False
        self._explain(self.drill.steps[0], say("Here is why"))

    def _explain(self, step: Deduction, title: str) -> None:
        viewport, (puzzle, marks, *_) = self.marking.cursor.viewport, self.drill
        self.marking.release(Release(None))
        self.explanation = Explanation(self.stage, viewport, puzzle, marks, step)
        self.explanation.title, self._judge_at, self.focus = title, None, BOARD


class RuleLesson(Lesson):
    """An extra rule, or with None what a hole does."""

    def __init__(self, stage: Stage, variant: Variant | None) -> None:
        lesson, rule = rule_lesson_of(variant), rule_words(variant)
        super().__init__(stage, FAMILY_OF[lesson.step.technique])
        nudge = wording.nudge(lesson.puzzle, lesson.step)
        self.words = Words(rule.title, in_turn(rule.short, nudge), rule.rule)
        self.lay(Drill.of(lesson))
