"""A new puzzle starts from a plan: a theme, and a device to open on. The seed chooses both."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf, log

from aqre.engine.budget import OnProgress, OutOfBudget, no_progress, reporting_budget
from aqre.engine.deduction import LIMIT, LONG
from aqre.engine.families import Family
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.ground import fitted
from aqre.engine.generator.judge import SHORT, Aim, Fit, arguments_wanted, least_ceiling, looks
from aqre.engine.generator.numbering import Task
from aqre.engine.generator.openings import Device, is_upstaged, opened_by, opened_by_idea
from aqre.engine.generator.pipeline import PREFERRED_STEPS, Setter
from aqre.engine.generator.reasoner import RARE
from aqre.engine.generator.request import Request, difficulty_named, obstacle
from aqre.engine.generator.themes import THEMES, Layout, Sketch, draw
from aqre.engine.generator.ties import Tying
from aqre.engine.grid import PuzzleError, refusal
from aqre.engine.ladder import Grade
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Variant
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import family_named
from aqre.engine.terms import term
from aqre.language import later, say

STEPS = 2_500_000
"""This is the budget for a board of up to a hundred cells. A larger one gets more."""
PLAN_STEPS = 15_000
"""A plan that gives no board of a hundred cells in so many steps is dropped for another."""
PATIENCE = 15
"""Another layout of a theme costs nothing, so a hard one is soon dropped."""
HIGHEST = 9.5
"""Past this rating, a new board of a hundred cells is a chore."""
DRAWN = 3
"""Of so many layouts that cover the board, the handsomest is numbered."""
_RIGID, _SHAPELESS = ("tiling", "stripes", "lattice"), ("pinwheel", "frame")
"""The regions of the first themes never merge, and the second promise no kind of shape."""
_HOMES: dict[Family | None, Sequence[str]] = {
    Family.ONE_EACH: ("islands",),
    Family.SPANNING: ("islands", "islands", "rooms"),
    Family.WEAVING: ("mosaic", "tiling", "stairs", "pinwheel"),
}
"""In these themes a rare family is soonest found."""
_FOR_VARIANTS = ("rooms", "rooms", "mosaic", "mosaic", "tiling", "pinwheel")
"""These themes cover the board, and are soonest numbered under an extra rule."""
_FOR_CASES = ("mosaic", "mosaic", "mosaic", "stairs", "pinwheel", "frame")
"""In these themes a long look ahead is soonest found, up to a hundred cells and with giveaways."""
_OPEN = ("islands", "same-number", "same-number")
"""These themes choose their shapes as they go, so they seldom fail, at any size."""
_CRAMPED, _LARGE = 0.3, 1.5
"""These sizes are in hundreds of cells. A cramped board has no choice of device, and a large one is
slow with only two numbers, or with a symmetry that nobody has asked for."""
_CRAMPED_FOR_MEDIUM = 0.4
"""The narrow band of medium is slow to hit with a given device on a smaller board."""
_PLANS_PER_DEVICE, _SURER_DEVICES = 4, (Device.FEW, Device.MANY)
"""After so many plans a device gives way to these in turn, and then the board may open anyhow."""
_NUMBERLESS_STEPS = 150_000
"""For so long a board that is set by its ties is sought with no number at all."""
_GIVEAWAYS = 4
"""From medium up, a board of a hundred cells that opens on giveaways may have so many."""


def generate(request: Request, *, progress: OnProgress = no_progress) -> Puzzle:
    """Return the puzzle for a request, or raise `PuzzleError` if it cannot be met.

    `progress` is called many times a second with a share that never falls. It may raise.
    """
    if reason := obstacle(request):
        raise PuzzleError(reason)
    progress(0.0)
    try:
        puzzle = _Planner(request.with_grade(), progress).puzzle()
    except PuzzleError:
        if not (request.is_by_grade and request.technique) or request.grade:
            raise
        # A technique that never turned up at its own grade can still be built in at another.
        puzzle = _Planner(request, lambda _: progress(0.99)).puzzle()
    progress(1.0)
    return puzzle


class _Planner:
    """A planner hands one layout after another to the pipeline, until the request is met."""

    def __init__(self, request: Request, progress: OnProgress) -> None:
        self._request, self._grid, self._aim = request, request.grid, _aim(request)
        wishes = (request.grade, request.difficulty, request.theme, request.technique)
        kind = " ".join(map(str, (*wishes, request.family, *request.variants, request.shape)))
        self._dice = Dice(f"{request.width}x{request.height} {kind} {request.seed}")
        self._scale = self._grid.cell_count / 100
        self._plan_steps = PLAN_STEPS * self._scale
        limit = STEPS * max(1, self._scale) * (2 if self._aim.times else 1)
        self._budget = reporting_budget(int(limit), progress)
        self._setter = Setter(self._grid, self._aim, self._dice, self._budget)
        self._unfit = set() if request.width == request.height else {"pinwheel"}
        """These themes have no layout for this board."""
        self._is_sparing = False
        """Once a board has had so many numbers that it needs no extra rule, none are spare."""

    def puzzle(self) -> Puzzle:
        request = self._request
        with suppress(OutOfBudget):
            while request.is_by_ties:
                if puzzle := self._tied():
                    return puzzle
            while themes := self._fit_themes():
                device, theme = self._device(), self._dice.pick(themes)
                # Two numbers alone hardly ever make an opening of shared lines.
                if device is Device.SHARED and theme == "same-number" and not request.theme:
                    theme = "islands"
                if puzzle := self._planned(theme, device):
                    return puzzle
        size = f"{request.width}×{request.height}"
        kinds = (size, request.grade, request.difficulty, request.theme, *request.variants)
        named = " ".join(map(term, filter(None, (*kinds, request.shape))))
        if not self._fit_themes():
            raise refusal(
                "found no {kind} layout that fits this size and these options", kind=named
            )
        loosen = say("allow giveaways") if request.no_giveaways else say("loosen one of them")
        advice = say("{these}, or {that}", these=loosen, that=say("try another size or seed"))
        words = later("found no {kind} puzzle with these options: {advice}")
        if self._aim.times:
            words = later("found no {kind} puzzle that needs {idea} with these options: {advice}")
        raise refusal(words, kind=named, idea=term(self._aim.idea), advice=advice)

    def _fit_themes(self) -> list[str]:
        return [name for name in self._themes() if name not in self._unfit]

    def _themes(self) -> Sequence[str]:
        """Return the themes that the seed may choose now, each as often as it should come."""
        request, aim, spent = self._request, self._aim, self._budget.spent
        is_gentle = aim.difficulty is Difficulty.GENTLE
        if request.theme:
            return [request.theme]
        if request.variants:
            return _FOR_VARIANTS
        if aim.family in _HOMES:
            return _HOMES[aim.family]
        if aim.is_deep and self._scale <= 1 and self._device() in (None, Device.GIVEAWAY):
            return _FOR_CASES
        if aim.is_deep or not aim.is_rated:
            return ["islands"]
        if not aim.times and (spent or self._scale > 1):
            # A first plan has failed, or would be slow. The open themes are the surest.
            is_slow = is_gentle or self._scale > _LARGE or spent > 2 * self._plan_steps
            return ["islands"] if is_slow else _OPEN
        if is_gentle:
            return list(THEMES)
        return [name for name, theme in THEMES.items() for _ in range(theme.weight)]

    def _device(self) -> Device | None:
        """Choose what the board opens on, unless its size, an idea or a rule decides that."""
        request, aim, spent = self._request, self._aim, self._budget.spent
        is_decided = aim.times or request.variants or request.grade or (request.theme and spent)
        least = 1 if aim.is_deep else _CRAMPED
        if aim.difficulty is Difficulty.MEDIUM:
            least = _CRAMPED_FOR_MEDIUM
        if aim.opens_plainly or is_decided or self._scale < least:
            return None
        devices = [one for one in Device if not (request.no_giveaways and one is Device.GIVEAWAY)]
        # Seeds take the devices in turn, so that a run of boards has them all.
        turns = (devices[request.seed % len(devices)], *_SURER_DEVICES)
        # Most boards that are to need a long look ahead fail through no fault of their device.
        turn = int(spent / (_PLANS_PER_DEVICE * self._plan_steps * (8 if aim.is_deep else 1)))
        return turns[turn] if turn < len(turns) else None

    def _planned(self, theme: str, device: Device | None) -> Puzzle | None:
        """Try layouts of one plan, for as long as that is worth the steps."""
        budget = self._budget
        if self._aim.top and budget.spent > budget.limit * 0.6:
            self._aim = self._aim._replace(top=None)
            self._setter = Setter(self._grid, self._aim, self._dice, budget)
        end = budget.spent + self._plan_steps
        while budget.spent < end:
            budget.spend(5 * self._grid.cell_count)
            if not (layout := self._layout(theme)):
                self._unfit.add(theme)
                break
            if puzzle := self._attempt(layout, device):
                return puzzle
        return None

    def _layout(self, theme: str) -> Layout | None:
        request, grid = self._request, self._grid
        # Twins get in the way on a large board, and on one that needs a number nearly everywhere.
        is_crowded = self._setter.reasoner.knows_only_lines and self._scale >= 1
        is_crowded |= self._scale > _LARGE or self._aim.is_deep
        is_left_to_theme = self._aim.is_rated and not (is_crowded and theme in _OPEN)
        symmetry = None if request.symmetry == "none" and is_left_to_theme else request.symmetry
        new = partial(draw, theme, grid, symmetry, request.largest or inf, self._dice)
        if (layout := new()) is None:
            return None
        if layout.is_open:
            return layout._replace(may_merge=theme not in _RIGID and not request.largest)
        # The handsomest has few regions, which a gentle board or an extra rule cannot afford.
        if not (request.variants or request.difficulty == Difficulty.GENTLE):
            drawn = [layout, *filter(None, (new() for _ in range(DRAWN - 1)))]
            layout = max(drawn, key=lambda one: looks(self._built(one.sketch(grid))))
        elif self._budget.spent > PREFERRED_STEPS:
            drawn = [layout, *filter(None, (new() for _ in range(DRAWN)))]
            layout = max(drawn, key=lambda one: len(one.shapes))
        is_free = request.theme in (None, *_SHAPELESS) and theme not in _RIGID
        is_bound = request.largest or request.numbered or Variant.SYMMETRY in request.variants
        return layout._replace(may_merge=is_free and not is_bound)

    def _built(self, sketch: Sketch) -> Puzzle:
        return Puzzle.on_ground(self._grid, sketch).with_variants(self._request.variants)

    def _attempt(self, layout: Layout, device: Device | None) -> Puzzle | None:
        request, aim, setter = self._request, self._aim, self._setter
        # Under symmetry the regions are part of the rules, so they cannot be chosen on the way.
        if layout.is_open and Variant.SYMMETRY in request.variants:
            return None

        def build(sketch: Sketch) -> Puzzle | None:
            puzzle = self._built(sketch)
            # A larger board nearly always has such a cell somewhere.
            return None if self._scale <= 1 and is_upstaged(device, puzzle) else puzzle

        # A region that is drawn whether it is needed or not looks forgotten without a number.
        has_twins = layout.pattern != "none" and aim.is_rated
        is_full = (has_twins or not layout.is_open) and not (request.numbered or self._is_sparing)
        blank = Task(layout, self._built(layout.sketch(self._grid)).constraints, build)
        task: Task | None = blank
        if device:
            task = opened_by(device, setter, blank)
            if task is None and not layout.is_open:
                task = opened_by_idea(setter, blank)
        elif aim.is_rated and (aim.times or setter.reasoner.can_count):
            task = opened_by_idea(setter, blank)
        if task is None:
            return None
        task = task._replace(giveaways=self._giveaways(device), is_full=is_full)
        if not (puzzle := setter.attempt(task, PATIENCE * (1 + task.uses), is_quick=True)):
            return None
        if self._needs_variants(puzzle):
            return self._finished(puzzle)
        self._is_sparing = True
        return None

    def _giveaways(self, device: Device | None) -> float:
        """Return how many giveaways the next board may have. Long work allows more."""
        request, aim = self._request, self._aim
        is_plain = aim.family in RARE or (aim.top and aim.top.rank < Family.COUNTING.rank)
        if request.no_giveaways or device not in (None, Device.GIVEAWAY):
            return 0
        if is_plain or aim.difficulty is Difficulty.GENTLE or request.theme == "lattice":
            return inf
        if not aim.is_rated or self._setter.reasoner.knows_only_lines:
            return inf
        is_tied = aim.difficulty is Difficulty.EASY or request.grade or request.variants
        first = (2 * _GIVEAWAYS if is_tied else _GIVEAWAYS) * max(1, self._scale)
        return first + 2 * (self._budget.spent // PREFERRED_STEPS) ** 2

    def _finished(self, puzzle: Puzzle) -> Puzzle | None:
        """Cut the puzzle's regions to fit the request, if it then still meets its aim."""
        request, budget = self._request, self._budget
        if not (request.largest or request.numbered or request.grade == Grade.QUOTA):
            return puzzle
        answer = solve(puzzle, pulse=budget.pulse).solutions[0].shaded
        aim = self._aim._replace(grade=request.grade and Grade(request.grade))

        def is_met(puzzle: Puzzle) -> bool:
            return aim.fit(puzzle, answer, budget) is Fit.MET and self._needs_variants(puzzle)

        return fitted(puzzle, answer, request, self._dice, is_met)

    def _needs_variants(self, puzzle: Puzzle) -> bool:
        fewer = (puzzle.with_variants(set(puzzle.variants) - {one}) for one in puzzle.variants)
        return all(solve(one, pulse=self._budget.pulse).status is Status.MULTIPLE for one in fewer)

    def _tied(self) -> Puzzle | None:
        """Try once for a board whose clues are its drawing.

        A number is a last resort. Without one the first step is a what-if, which is never gentle.
        """
        request = self._request
        # With no number, an easy bordered board needs so many borders that they trace its answer.
        is_late = self._budget.spent > _NUMBERLESS_STEPS or Variant.BORDERS in request.variants
        numbered = request.difficulty == "gentle" or (request.difficulty == "easy" and is_late)
        puzzle = Tying(self._setter, request.variants).attempt(
            numbered and not request.no_giveaways
        )
        return puzzle if puzzle and self._needs_variants(puzzle) else None


def _aim(request: Request) -> Aim:
    grid, grade = request.grid, request.grade and Grade(request.grade)
    asked = request.family or request.technique
    idea = asked or Family.COUNTING
    if request.is_by_grade and grade:
        # Any finished board gives an answer for `quota`, whose regions are cut to fit afterwards.
        grade = Grade.BRIDGE if grade is Grade.QUOTA else grade
        return Aim(idea=idea, technique=request.technique, load=LONG, grade=grade, is_rated=False)
    difficulty, family = difficulty_named(request.difficulty), family_named(asked)
    looks_far = difficulty is Difficulty.EXPERT or family in (Family.WHAT_IF, Family.CASES) or grade
    ghosts = LIMIT if looks_far or request.is_by_ties else SHORT
    most = HIGHEST + log(max(1, grid.cell_count / 100), 4)
    aim = Aim(difficulty, idea, ghosts=ghosts, most=most, grade=grade)
    if difficulty in (Difficulty.GENTLE, Difficulty.EASY):
        aim = aim._replace(opens_plainly=not request.no_giveaways)
    if not family:
        return aim
    is_free = difficulty or grade or (family.is_plain and request.no_giveaways)
    return aim._replace(
        times=arguments_wanted(family, grid) if request.family else 1,
        top=None if is_free else least_ceiling(family),
        technique=request.technique,
    )
