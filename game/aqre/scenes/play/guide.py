"""What a level has to teach: its tip and lesson, and for a rule, the first steps on the board."""

from dataclasses import replace
from functools import partial

from aqre import wording
from aqre.content.lessons import LESSON_OF
from aqre.content.packs import Entry
from aqre.engine.deduction import Deduction
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.techniques.support.position import Position, Survey
from aqre.engine.techniques.table import DIRECT, TECHNIQUES, TIERS, Tier
from aqre.scenes.lesson import Lesson
from aqre.ui.board.picture import Picture
from aqre.ui.input.actions import Action, Device
from aqre.ui.page import text
from aqre.ui.page.icons import Icon
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Stage
from aqre.wording import guiding

_STEPS = 3
"""How many uses of a new rule are shown before the player is left to it."""


class Guide:
    """It reads the player's own board, so it follows them wherever they go."""

    def __init__(self, stage: Stage, entry: Entry) -> None:
        self._stage, self._entry, self._idea = stage, entry, entry.slot.teaches
        self._made: list[Deduction] = []
        self._step: Deduction | None = None
        self._premise = BLANK
        """The marks that the step rests on."""
        self._leads = bool(
            entry.level
            and TIERS.get(self._idea or "", Tier.SEARCH) <= Tier.JOINING
            and not stage.progress.has_finished(entry)
        )
        self.follow(BLANK)

    @property
    def step(self) -> Deduction | None:
        """What the player is being invited to do, if anything."""
        return self._step if self._stage.settings.now.guide else None

    @property
    def speaks(self) -> bool:
        return bool(self._entry.slot.tip or self._idea in TECHNIQUES)

    @property
    def lessons(self) -> list[str]:
        """The techniques that the level brings in. The very first level is its own lesson."""
        brought = (self._idea, *self._entry.slot.also_needs)
        return [name for name in TECHNIQUES if name in brought and self._entry.level != 1]

    def follow(self, marks: Marks) -> None:
        """Keep to a step until it is made, or the marks that it rests on are taken back."""
        if self._step and self._step.marks.within(marks):
            self._made.append(self._step)
        elif self._step and self._premise.within(marks):
            return
        self._made = [step for step in self._made if step.marks.within(marks)]
        self._step = self._find(marks) if self._leads and len(self._made) < _STEPS else None
        cited = self._step.cells if self._step else 0
        self._premise = Marks(marks.shaded & cited, marks.white & cited)

    def drawn_on(self, picture: Picture) -> Picture:
        if not (step := self.step):
            return picture
        lit = step.area if step.regions or step.lines else 0
        made = step.marks.shaded & picture.marks.shaded | step.marks.white & picture.marks.white
        return replace(picture, beckon=step.marks.known & ~made, region=0, lit=lit)

    def wave_away(self) -> None:
        self._stage.settings.change(guide=False)
        self._stage.say("The guide is off. Settings can bring it back.")

    def compose(self, page: Page, box: Box) -> None:
        slot, step, stage = self._entry.slot, self.step, self._stage
        for name in reversed(self.lessons):
            label = "Try the lesson" if name == self._idea else f"Also: {wording.title(name)}"
            opens = partial(self.open_lesson, name)
            page.button(box.cut_bottom(ROW, 6), f"lesson-{name}", label, opens, icon=Icon.BOOK)
        eyebrow, title = guiding.heading(self._idea, is_new=bool(self._entry.level))
        page.text(box.cut_top(20, 0), eyebrow, text.SMALL_BOLD, page.palette.soft)
        page.text(box.cut_top(28, 6), title, text.HEADING, page.palette.accent)
        words = slot.tip or LESSON_OF[self._idea or ""].idea
        if step:
            words = f"{guiding.reason(self._entry.puzzle, step)}\n\n{self._how(step)}"
        elif self._made and stage.settings.now.guide:
            words = f"{guiding.YOUR_TURN}\n\n{words}"
        if step:
            self._offers(page, box)
        page.text(box, words)

    def _offers(self, page: Page, box: Box) -> None:
        """They lie above every other button, so that none moves when the guide comes and goes."""
        stage, row = self._stage, partial(box.cut_bottom, ROW - 4, 4)
        page.button(row(), "skip-guide", "I know Aqre", self.wave_away, quiet=True)
        if (
            self._entry.level == 1
            and stage.inputs.device is Device.MOUSE
            and not stage.settings.now.brush
        ):
            page.button(
                row(),
                "one-click",
                "Let one click shade a cell",
                self._use_one_click,
                icon=Icon.POINTER,
            )

    def _use_one_click(self) -> None:
        self._stage.settings.change(brush=True)
        self._stage.say("A click now shades, and a right click whitens. More can switch it back.")

    def open_lesson(self, technique: str) -> None:
        self._stage.push(Lesson(self._stage, technique))

    def _how(self, step: Deduction) -> str:
        colour = Colour.SHADED if step.marks.shaded else Colour.WHITE
        device, settings = self._stage.inputs.device, self._stage.settings.now
        count = step.marks.known.bit_count()
        if device is Device.MOUSE:
            return guiding.by_mouse(colour, count, one_click=settings.brush)
        arrows = "D-pad" if device is Device.PAD else "arrows"
        action = Action.SHADE if colour is Colour.SHADED else Action.WHITE
        return guiding.by_keys(colour, count, self._stage.inputs.name(action), arrows)

    def _find(self, marks: Marks) -> Deduction | None:
        """A use of the idea that nothing easier covers, in a colour not just shown if possible."""
        puzzle, easier = self._entry.puzzle, 0
        if puzzle.constraints.check(marks):
            return None
        position = Position.of(Survey(puzzle), marks)
        shaded_last = bool(self._made and self._made[-1].marks.shaded)
        for row in DIRECT:
            found = [step for step in row.find(position) if step.marks.known & ~easier]
            if row.id == self._idea:
                return min(found, key=lambda s: bool(s.marks.shaded) == shaded_last, default=None)
            for step in found:
                easier |= step.marks.known
        return None
