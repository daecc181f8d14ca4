"""The guide gives what a level has to teach: its tip, its lesson, and a rule's first steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from aqre import wording
from aqre.content.packs import Entry
from aqre.engine.deduction import Deduction, Line, Overfill
from aqre.engine.families import Family
from aqre.engine.grid import Cells
from aqre.engine.ladder import Grade, climb
from aqre.engine.marks import BLANK, Colour, Marks
from aqre.engine.rules import unless_parted
from aqre.engine.techniques.position import Position
from aqre.engine.techniques.table import DIRECT, family_named
from aqre.language import say
from aqre.scenes.broken_rules import broken_rules
from aqre.scenes.lesson import Lesson
from aqre.ui.input import Action, InputDevice
from aqre.ui.page import ROW, Icon, LayoutBox, Page, text
from aqre.ui.page.layout import Message, put_message
from aqre.ui.picture import Picture, striped
from aqre.ui.stage import Stage
from aqre.wording import guide
from aqre.wording.diagram import Diagram
from aqre.wording.families import words_of

_WATCHED = 6
"""In so many levels, which bring in the rules, a mistake is met at once."""
_ROOM_FOR_OFFERS = 200
"""In a lower panel the words need the room, and the More sheet has the same offers."""
_STEPS = 3
"""This is how many uses of a new rule are shown before the player is left to it."""


class Guide:
    """The guide reads the player's own board, so it follows them wherever they go."""

    def __init__(self, stage: Stage, entry: Entry, knows_aqre: Callable[[], None]) -> None:
        self._knows_aqre = knows_aqre
        self._stage, self._entry, self._idea = stage, entry, entry.slot.teaches
        self._family = family_named(self._idea)
        self._made: list[Deduction] = []
        self._step: Deduction | None = None
        self._premise = BLANK
        """These are the marks that the step rests on."""
        self._watches = bool(
            entry.level and entry.level <= _WATCHED and not stage.progress.has_finished(entry)
        )
        self._leads = bool(self._watches and self._family and self._family.is_plain)
        self._marks = self._answer = BLANK
        if self._watches:
            self._answer = climb(entry.puzzle.constraints, BLANK, Grade.BRIDGE) or BLANK
        self._has_slipped = False
        self.follow(BLANK)

    @property
    def step(self) -> Deduction | None:
        """Return what the player is being invited to do, if anything."""
        return self._step if self._stage.settings.now.guide else None

    @property
    def wrong(self) -> Cells:
        """Return the mistaken marks, in a level that watches for them."""
        marks, answer = self._marks, self._answer
        if not self._stage.settings.now.guide:
            return 0
        return marks.shaded & answer.white | marks.white & answer.shaded

    @property
    def speaks(self) -> bool:
        return bool(self._entry.slot.tip or self._family)

    @property
    def lessons(self) -> list[Family]:
        """Return the families that the level brings in. The very first level is its own lesson."""
        brought = {self._family, *map(family_named, self._entry.slot.also_needs)}
        return [name for name in Family if name in brought and self._entry.level != 1]

    def follow(self, marks: Marks) -> None:
        """Keep to a step until it is made, or the marks that it rests on are taken back."""
        self._marks = marks
        if self.wrong:
            self._has_slipped = True
        if self._step and self._step.marks.within(marks):
            self._made.append(self._step)
        elif self._step and self._premise.within(marks):
            return
        self._made = [step for step in self._made if step.marks.within(marks)]
        self._step = self._find(marks) if self._leads and len(self._made) < _STEPS else None
        self._premise = marks.only(self._step.uses.marks if self._step else 0)

    def drawn_on(self, picture: Picture) -> Picture:
        if self.wrong:
            errors = striped(self._entry.puzzle, self._marks) or self.wrong
            picture = replace(picture, errors=errors, region=0, diagram=Diagram(crossed=self.wrong))
        if not (step := self.step):
            return picture
        lit = step.reason.cells if isinstance(step.reason, Line) else 0
        if isinstance(step.reason, Overfill):
            lit = sum(step.reason.regions)
        made = step.marks.shaded & picture.marks.shaded | step.marks.white & picture.marks.white
        return replace(picture, beckon=step.marks.known & ~made, region=0, lit=lit)

    def wave_away(self) -> None:
        self._stage.settings.change(guide=False)
        self._stage.say(say("The guide is off. Settings can bring it back."))

    def compose(self, page: Page, box: LayoutBox) -> None:
        step, stage = self.step, self._stage
        if self._has_slipped and not stage.settings.now.live_errors:
            label = say("Always show broken rules")
            switch = partial(stage.settings.change, live_errors=True)
            page.button(
                box.cut_bottom(ROW, 6), "live-errors", label, switch, Icon.CHECK, quiet=True
            )
        if self.wrong:
            words = f"{self._fault}\n\n{say('Press Undo, or change the mark that is crossed out.')}"
            put_message(page, box, Message(say("Not quite"), words, "bad"))
            return
        for name in reversed(self.lessons) if box.height > _ROOM_FOR_OFFERS else ():
            label = (
                say("Try the lesson")
                if name == self._family
                else say("Also: {idea}", idea=wording.title(name))
            )
            opens = stage.opener(Lesson, name)
            page.button(box.cut_bottom(ROW, 6), f"lesson-{name}", label, opens, Icon.BOOK)
        eyebrow, title = guide.heading(self._idea, is_new=bool(self._entry.level))
        words = self._entry.tip or (words_of(self._family).idea if self._family else "")
        if step:
            words = f"{guide.reason(self._entry.puzzle, step)}\n\n{self._how(step)}"
            self._offers(page, box)
        elif self._made and stage.settings.now.guide:
            words = f"{say('The rest is yours.')}\n\n{words}"

        with page.pane(box) as room:
            page.text(room.cut_top(20, 0), eyebrow, text.SMALL_BOLD, "soft")
            page.text(room.cut_top(28, 6), title, text.HEADING, "accent")
            page.text(room, words)

    @property
    def _fault(self) -> str:
        puzzle, marks = self._entry.puzzle, self._marks
        if broken := broken_rules(puzzle, marks):
            return broken
        after = puzzle.constraints.quota(*marks)
        if after and not unless_parted(puzzle.grid, *after):
            return say("With that mark, the numbers leave the shading no way to join up.")
        return say("That mark breaks no rule yet, but the board cannot be finished with it.")

    def _offers(self, page: Page, box: LayoutBox) -> None:
        """Add the offers above every other button, so that none moves as they come and go."""
        stage, row = self._stage, partial(box.cut_bottom, ROW - 4, 4)
        page.button(row(), "knows-aqre", say("I know Aqre"), self._knows_aqre, quiet=True)
        if (
            self._entry.level == 1
            and box.height > _ROOM_FOR_OFFERS
            and stage.inputs.device is InputDevice.MOUSE
            and not stage.settings.now.brush
        ):
            page.button(
                row(),
                "one-click",
                say("Let one click shade a cell"),
                self._use_one_click,
                Icon.POINTER,
            )

    def _use_one_click(self) -> None:
        self._stage.settings.change(brush=True)
        self._stage.say(
            say("A click now shades, and a right click whitens. More can switch it back.")
        )

    def _how(self, step: Deduction) -> str:
        colour = Colour.SHADED if step.marks.shaded else Colour.WHITE
        device, settings = self._stage.inputs.device, self._stage.settings.now
        count = step.marks.known.bit_count()
        if device is InputDevice.MOUSE:
            return guide.by_mouse(colour, count, one_click=settings.brush)
        action = Action.SHADE if colour is Colour.SHADED else Action.WHITE
        return guide.by_keys(colour, count, self._stage.inputs.name(action) or say("Enter"))

    def _find(self, marks: Marks) -> Deduction | None:
        """Find a use of the idea that nothing easier covers, if possible in a fresh colour."""
        puzzle, easier = self._entry.puzzle, 0
        if puzzle.constraints.check(marks):
            return None
        position = Position(puzzle.constraints, marks.shaded, marks.white)
        shaded_last = bool(self._made and self._made[-1].marks.shaded)
        for row in DIRECT:
            assert row.find
            found = [one for one in row.find(position) if (one[0] | one[1]) & ~easier]
            if row.id == self._idea and found:
                shaded, white, why = min(found, key=lambda one: bool(one[0]) == shaded_last)
                return Deduction(row.id, Marks(shaded, white), why())
            if row.id == self._idea:
                break
            for shaded, white, _ in found:
                easier |= shaded | white
        return None
