"""A new puzzle takes a size, a difficulty and Play. The other choices are folded away."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from aqre import wording
from aqre.content import names
from aqre.content.packs import Entry
from aqre.engine.families import Family
from aqre.engine.generator import OUTLINES, SIDES, THEMES, Request, obstacle
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Variant
from aqre.engine.techniques.table import family_named
from aqre.engine.variants import variants_named
from aqre.language import later, say
from aqre.rule_words import rule_words
from aqre.scenes.dialogs import DIGITS, Prompt
from aqre.scenes.play.scene import Play
from aqre.scenes.series import Series
from aqre.ui.input import Action
from aqre.ui.page import ROW, Icon, LayoutBox, Page, layout, text
from aqre.ui.page.controls import following
from aqre.ui.stage import Scene, Stage

_SIZES = (6, 8, 10, 14, 20)
_PROMISES = {
    Difficulty.GENTLE: later("The three rules are all that you need."),
    Difficulty.EASY: later("Here and there, you will have to count."),
    Difficulty.MEDIUM: later("Expect some counting, and a barrier or two."),
    Difficulty.HARD: later("Many careful steps, one idea after another."),
    Difficulty.EXPERT: later("It needs you to look several marks ahead, but never to guess."),
}

_NAMES = {
    "width": later("Width"),
    "height": later("Height"),
    "theme": later("Theme"),
    "family": later("Key idea"),
    "symmetry": later("Layout"),
    "variants": later("Extra rule"),
    "shape": later("Shape"),
}
_STORED = {
    name: name
    for name in ("width", "height", "difficulty", "theme", "symmetry", "shape", "variants")
}
_STORED["family"] = "technique"
"""This gives each choice its key in the settings."""


def remembered(stored: Mapping[str, str]) -> Request:
    """Return the choices as they were last left, if they still make sense."""
    try:
        choices: dict[str, Any] = {name: stored.get(key) or None for name, key in _STORED.items()}
        choices |= {name: int(choices[name]) for name in ("width", "height")}
        choices["family"] = family_named(choices["family"])
        choices["variants"] = variants_named((choices["variants"] or "").split())
        choices["difficulty"] = Difficulty(choices["difficulty"])
        request = Request(**choices)
        if not obstacle(request):
            return request
    except (ValueError, TypeError):
        pass
    return Request(8, 8, difficulty=Difficulty.EASY)


def prepare_series(stage: Stage) -> None:
    """Begin to make a puzzle of the kind that the player last chose."""
    Series.ready(stage, remembered(stage.settings.now.new_puzzle))


class NewPuzzle(Scene):
    """The player chooses what kind of puzzle is to be made."""

    focus = "play"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.request = request = remembered(stage.settings.now.new_puzzle)
        self._seed: int | None = None
        """This is the player's choice, if there is one."""
        is_odd = request.width != request.height or request.width not in _SIZES
        usual = Request(request.width, request.height, difficulty=request.difficulty)
        self._unfolded = is_odd or request != usual

    def show(self) -> None:
        if not obstacle(self.request):
            Series.ready(self.stage, self.request)

    def compose(self, page: Page) -> None:
        request = self.request
        card = page.card(page.room.middle(600, 640 if self._unfolded else 404), 26)
        head = card.cut_top(40, 12)
        back = head.cut_right(96)
        page.text(head, say("New puzzle"), text.TITLE, middle=True)
        self._row(page, card, say("Size"), {f"{n}×{n}": {"width": n, "height": n} for n in _SIZES})
        self._row(
            page, card, say("Difficulty"), {names.label(d): {"difficulty": d} for d in Difficulty}
        )
        reason = obstacle(request)
        words = layout.as_sentence(reason) if reason else self._summary()
        page.text(card.cut_top(24), words, text.ASIDE, "bad" if reason else "soft")
        foot = card.cut_bottom(48)
        fold = foot.cut_left(170, 16)
        if self._unfolded:
            self._more(page, card)
        page.button(foot, "play", say("Play"), self._play, primary=True, enabled=not reason)
        label = say("Fewer choices") if self._unfolded else say("More choices")
        switch = partial(setattr, self, "_unfolded", not self._unfolded)
        page.button(fold, "fold", label, switch, Icon.SETTINGS, quiet=True)
        page.button(back, "back", say("Back"), self.close, Icon.BACK, Action.BACK, quiet=True)

    def _summary(self) -> str:
        """Return the choices that are folded away, or else what to expect."""
        request = self.request
        further = [one for one in (*request.variants, request.shape, request.theme) if one]
        if further and not self._unfolded:
            return layout.dotted(*map(names.label, further))
        if request.variants:
            return rule_words(request.variants[0]).short
        return say(_PROMISES[Difficulty(request.difficulty or "")])

    def _row(
        self, page: Page, card: LayoutBox, name: str, options: dict[str, dict[str, Any]]
    ) -> None:
        """Add a row of buttons, each making some changes to the request."""
        page.text(card.cut_top(24, 2), name, text.LABEL, "accent")
        boxes = card.cut_top(ROW + 8, 14).columns(len(options), 6)
        for box, (label, changes) in zip(boxes, options.items(), strict=True):
            id = "-".join(f"{key}-{value}" for key, value in changes.items())
            chosen = replace(self.request, **changes) == self.request
            page.button(box, id, label, partial(self._change, **changes), chosen=chosen)

    def _more(self, page: Page, card: LayoutBox) -> None:
        request = self.request
        page.rule(card.cut_top(1, 12))
        for box, name in zip(
            card.cut_top(ROW - 4, 4).columns(2, 32), ("width", "height"), strict=True
        ):
            page.stepper(
                box,
                name,
                say(_NAMES[name]),
                str(getattr(request, name)),
                partial(self._resize, name),
                44,
            )
        families = [f for f in Family if not obstacle(replace(request, family=f, theme=None))]
        rings: dict[str, Mapping[Any, str]] = {
            "theme": {None: say("Any")} | {theme: names.label(theme) for theme in THEMES},
            "family": {None: say("Any")} | {name: wording.title(name) for name in families},
            "symmetry": {"none": say("Any"), "rotate": say("Half turn"), "mirror": say("Mirrored")},
            "variants": {(): say("None")} | {(one,): rule_words(one).title for one in Variant},
            "shape": {None: say("Rectangle")} | {shape: names.label(shape) for shape in OUTLINES},
        }
        for name, ring in rings.items():
            shown = ring.get(getattr(request, name), say("Does not fit"))
            step = partial(self._step, name, list(ring))
            page.stepper(card.cut_top(ROW - 4, 4), name, say(_NAMES[name]), shown, step, 220)
        row = card.cut_top(ROW - 4)
        page.button(
            row.cut_right(308),
            "seed",
            say("Any") if self._seed is None else str(self._seed),
            self._ask_seed,
        )
        page.text(row, say("Seed"), middle=True)

    def _change(self, **changes: Any) -> None:
        self.request = replace(self.request, **changes)
        stored = {key: str(getattr(self.request, name) or "") for name, key in _STORED.items()}
        stored["variants"] = " ".join(self.request.variants)
        self.stage.settings.change(new_puzzle=stored)
        self.show()

    def _step(self, name: str, ring: list[Any], by: int) -> None:
        self._change(**{name: following(ring, getattr(self.request, name), by)})

    def _resize(self, name: str, by: int) -> None:
        if (side := getattr(self.request, name) + by) in SIDES:
            self._change(**{name: side})

    def _ask_seed(self) -> None:
        def entered(digits: str) -> None:
            if len(digits) > 18:
                self.stage.say(say("A seed has at most 18 digits."))
            else:
                self._seed = int(digits) if digits else None

        value = "" if self._seed is None else str(self._seed)
        self.stage.open(Prompt, say("Seed, or empty for any"), value, entered, DIGITS)

    def _play(self) -> None:
        def play(entry: Entry) -> None:
            self.stage.open(Play, entry, series=series)

        self._change()  # From now on, the menu has a board of this kind made ahead.
        series = Series.ready(self.stage, self.request)
        if self._seed is not None:
            series.stop()
            series = Series(self.stage, replace(self.request, seed=self._seed))
        series.take(play)
