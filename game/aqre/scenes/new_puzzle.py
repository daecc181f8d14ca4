"""Making a new puzzle in the background."""

import random
from dataclasses import replace
from functools import partial

from aqre import formats
from aqre.engine.generator import Request, generate, obstacle
from aqre.engine.generator.request import SIDES
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Puzzle
from aqre.scenes.dialogs import DIGITS, Prompt
from aqre.scenes.play.scene import Play, share_link
from aqre.ui.board.picture import Drawing, Picture
from aqre.ui.board.view import put_small
from aqre.ui.input.actions import Action
from aqre.ui.page import layout, text
from aqre.ui.page.controls import ProgressBar
from aqre.ui.page.page import ROW, Box, Page
from aqre.ui.stage import Scene, Stage
from aqre.worker import AnyJob, ProgressJob

_SIZES = (6, 8, 10, 14, 20)
_GRADES = {
    Grade.QUOTA: "counting each region is enough.",
    Grade.QUAD: "it also needs the rule against fours.",
    Grade.BRIDGE: "it also needs the shading kept joined.",
    Grade.PROBE: "it needs you to look a few marks ahead.",
    Grade.SEARCH: "one simple what-if at a time is not enough.",
}
_SYMMETRIES = {"none": "Free", "rotate": "Half turn", "mirror": "Mirrored"}
_SHARES = {None: "Fewest", 0.8: "Most regions", 1.0: "Every region"}
_SEEDS = 1_000_000


class NewPuzzle(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.request = Request(8, 8, Grade.BRIDGE, 0)
        self.made: tuple[Request, Puzzle] | None = None
        self._seed: int | None = None
        """The player's choice, if there is one."""
        self._job: AnyJob | None = None
        self._share, self._failure = 0.0, ""
        self.focus = "make"

    def compose(self, page: Page) -> None:
        body, _ = page.sheet("New puzzle", self.close)
        choices, result = (body.cut_top(530, 16), body) if page.portrait else body.columns(2, 32)
        action = choices.cut_bottom(ROW + 6)
        self._choices(page, choices)
        if self._job:
            page.button(action, "make", "Cancel", self.hide)
        else:
            label, possible = (
                "Make another" if self.made else "Make a puzzle",
                not obstacle(self.request),
            )
            page.button(action, "make", label, self._make, primary=not self.made, enabled=possible)
        self._result(page, result)

    def hide(self) -> None:
        self.stage.worker.cancel(self._job)
        self._job = None

    def _choices(self, page: Page, column: Box) -> None:
        request, soft, reasons = self.request, page.palette.soft, {}

        def choice(name: str, options: dict[str, dict[str, object]]) -> None:
            """A row of buttons, each making some changes to the request."""
            page.text(column.cut_top(24, 2), name, text.LABEL, page.palette.accent)
            boxes = column.cut_top(ROW, 10).columns(len(options), 6)
            for box, (label, changes) in zip(boxes, options.items(), strict=True):
                changed = replace(request, **changes)  # type: ignore[arg-type]
                if reason := obstacle(changed):
                    reasons[label] = reason
                pick = partial(setattr, self, "request", changed)
                page.button(
                    box,
                    "-".join(f"{k}-{v}" for k, v in changes.items()),
                    label,
                    pick,
                    chosen=changed == request,
                    enabled=not reason,
                )

        choice("Size", {f"{n}×{n}": {"width": n, "height": n} for n in _SIZES})
        width, height = column.cut_top(ROW, 12).columns(2, 16)
        page.stepper(width, "width", "Width", str(request.width), partial(self._resize, 1, 0), 40)
        page.stepper(
            height, "height", "Height", str(request.height), partial(self._resize, 0, 1), 40
        )
        choice("Difficulty", {grade.title(): {"grade": grade} for grade in Grade})
        level = request.grade or Grade.BRIDGE
        page.text(
            column.cut_top(22),
            _GRADES[level],
            text.SMALL,
            soft,
        )
        choice("Regions", {label: {"symmetry": name} for name, label in _SYMMETRIES.items()})
        choice("Numbers", {label: {"numbered": share} for share, label in _SHARES.items()})
        seed = column.cut_top(ROW)
        label = "Any" if self._seed is None else str(self._seed)
        page.button(seed.cut_right(seed.width * 0.67), "seed", label, self._ask_seed)
        page.text(seed, "Seed", text.LABEL, page.palette.accent, middle=True)
        greyed = "\n".join(f"{label}: {reason}." for label, reason in reasons.items())
        page.text(column, greyed, text.SMALL, soft)

    def _result(self, page: Page, column: Box) -> None:
        soft = page.palette.soft
        if self._job or not self.made:
            page.well(column)
            middle = column.middle(column.width - 80, 120)
            if self._job:
                page.text(middle.cut_top(40), "Setting the regions…", text.ASIDE, align="centre")
                page.controls.append(
                    ProgressBar("progress", page.rect(middle.cut_top(20)), self._share)
                )
            else:
                words = (
                    self._failure
                    or "Every puzzle has exactly one solution, and the difficulty you ask for."
                )
                page.text(
                    middle,
                    words,
                    text.ASIDE,
                    page.palette.bad if self._failure else soft,
                    align="centre",
                    middle=True,
                )
            return
        request, puzzle = self.made
        link = formats.write(puzzle, "url")
        play, copy = column.cut_bottom(ROW + 6).columns(2)
        page.button(play, "play", "Play", self._play, primary=True)
        page.button(
            copy,
            "copy-link",
            "Copy link",
            partial(share_link, self.stage, link),
            shortcut=Action.COPY,
        )
        shown = link if len(link) < 110 else f"{link[:100]}…"
        page.text(column.cut_bottom(42, 4), shown, text.SMALL, soft, align="centre")
        facts = f"{layout.size_of(puzzle.grid)}  ·  {request.grade}  ·  seed {request.seed}"
        page.text(column.cut_bottom(26), facts, text.LABEL, align="centre")
        put_small(page, column, Picture(Drawing.of(puzzle), dotted=False))

    def _resize(self, across: int, down: int, by: int) -> None:
        width, height = self.request.width + across * by, self.request.height + down * by
        if width in SIDES and height in SIDES:
            self.request = replace(self.request, width=width, height=height)

    def _ask_seed(self) -> None:
        def entered(digits: str) -> None:
            if len(digits) > 18:
                self.stage.say("A seed has at most 18 digits.")
            else:
                self._seed = int(digits) if digits else None

        value = "" if self._seed is None else str(self._seed)
        self.stage.push(Prompt(self.stage, "Seed, or empty for any", value, entered, DIGITS))

    def _make(self) -> None:
        seed = random.randrange(_SEEDS) if self._seed is None else self._seed
        request = replace(self.request, seed=seed)

        def done(puzzle: Puzzle) -> None:
            title = f"{str(request.grade).title()}, seed {seed}"
            self._job, self.made, self.focus = None, (request, replace(puzzle, title=title)), "play"

        def failed(cause: str) -> None:
            self._job, self._failure = None, layout.as_sentence(cause)

        self.made, self._share, self._failure = None, 0.0, ""
        progress = partial(setattr, self, "_share")
        self._job = self.stage.worker.submit(
            ProgressJob(partial(generate, request), done, failed, progress)
        )

    def _play(self) -> None:
        assert self.made
        entry = self.stage.library.adopt(formats.Document(self.made[1]))
        self.stage.push(Play(self.stage, entry))
