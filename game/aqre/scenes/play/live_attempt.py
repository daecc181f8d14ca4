"""An attempt on the screen is marked and helped, and answers with its look and its sounds."""

from collections.abc import Callable

from aqre.content.packs import Entry
from aqre.engine.grid import Cell
from aqre.scenes.play.coach import Coach
from aqre.scenes.play.guide import Guide
from aqre.session.attempt import Attempt
from aqre.ui.board.marking import Marking
from aqre.ui.board.view import BOARD
from aqre.ui.input import InputDevice
from aqre.ui.picture import BoardPrint, Picture, settled, striped, twin_of
from aqre.ui.stage import Scene
from aqre.wording.diagram import Diagram


class LiveAttempt:
    """This joins an attempt to its marking, its coach and its guide.

    `changed` is called after each change to the marks or the notes, and then `won` at a win.
    `knows_aqre` is called if the player tells the guide so.
    """

    def __init__(
        self,
        scene: Scene,
        entry: Entry,
        attempt: Attempt,
        changed: Callable[[], None],
        won: Callable[[], None],
        knows_aqre: Callable[[], None],
    ) -> None:
        self._scene, self.stage, self.entry, self.attempt = scene, scene.stage, entry, attempt
        self._changed, self._won = changed, won
        self.marking = Marking(scene, attempt, self._marked, noted=changed)
        self.coach = Coach(self.stage, attempt, self.marking.cursor, self._moved)
        self.guide = Guide(self.stage, entry, knows_aqre)
        self._drawing, self._settled = BoardPrint.of(entry.puzzle), 0
        self._take_in_marks()

    @property
    def has_help(self) -> bool:
        return self.entry.options.hints != 0

    @property
    def _shows_errors(self) -> bool:
        return self.has_help and self.stage.settings.now.live_errors

    @property
    def pointed_at(self) -> Cell:
        cursor = self.marking.cursor
        by_mouse = self.stage.inputs.device is InputDevice.MOUSE
        return cursor.hover if by_mouse and cursor.hover is not None else cursor.cell

    @property
    def picture(self) -> Picture:
        puzzle, position = self.entry.puzzle, self.attempt.snapshot
        settings = self.stage.settings.now
        if self.attempt.solved:
            return Picture(
                self._drawing, position.marks, settled=self._settled, plain_look=settings.plain_look
            )
        cell = self.marking.cursor.cell
        picture = Picture(
            self._drawing,
            position.marks,
            position.tentative(),
            diamonds=position.tentative(-1) if len(position.trials) > 1 else 0,
            diagram=Diagram(flagged=self.attempt.assumption),
            cursor=cell,
            cursor_idle=self._scene.focus != BOARD,
            twin=twin_of(puzzle, cell),
            region=puzzle.region_at(cell).cells,
            hover=None if self.pointed_at == cell else self.pointed_at,
            errors=striped(puzzle, position.marks) if self._shows_errors else 0,
            finished=self._settled if settings.dim_numbers else 0,
            settled=self._settled,
            plain_look=settings.plain_look,
            tint_groups=settings.tint_groups,
        )
        is_guided = self.guide.wrong or (self.guide.step and not self.coach.speaking)
        helper = self.guide if is_guided else self.coach
        return helper.drawn_on(self.marking.pencil.drawn_on(picture))

    def change(self, does: Callable[[], bool]) -> None:
        """Make a change that may lie anywhere on the board, such as an undo, and show it."""
        before = self.attempt.snapshot
        if does():
            self.stage.sounds.play("undo")
            self.marking.cursor.viewport.follow(before.changes(self.attempt.snapshot))
            self._marked()

    def _marked(self) -> None:
        self.coach.forget()
        if self._shows_errors and (past := self.attempt.history.past[-2:-1]):
            check = self.entry.puzzle.constraints.check
            if len(check(self.attempt.marks)) > len(check(past[0].marks)):
                self.stage.sounds.play("conflict")
        self._moved()

    def _moved(self) -> None:
        was_settled = self._settled
        was_wrong = self.guide.wrong
        self.guide.follow(self.attempt.marks)
        if self.guide.wrong & ~was_wrong:
            self.stage.sounds.play("conflict")
        self._take_in_marks()
        self._changed()
        if self.attempt.solved:
            self.stage.sounds.play("win")
            self._won()
        elif self._settled & ~was_settled:
            self.stage.sounds.play("settle")

    def _take_in_marks(self) -> None:
        self._settled = settled(self.entry.puzzle, self.attempt.marks)
        if self.guide.step:  # A step that the guide points to is not the player's own find.
            self.attempt.nudge(self.guide.step.marks.known)
