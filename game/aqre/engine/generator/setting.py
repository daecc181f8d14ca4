"""Two ways to set a puzzle: from a theme, or from its answer.

Each comes by a layout in its own way, and hands it to a `Setter` to be numbered.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from math import inf, log
from operator import attrgetter

from aqre.engine import grading
from aqre.engine.budget import Budget, OnProgress, OutOfBudget, no_progress, reporting_budget
from aqre.engine.deduction import LIMIT
from aqre.engine.families import Family
from aqre.engine.generator.aiming import Setter, Task
from aqre.engine.generator.dice import Dice
from aqre.engine.generator.judging import SHORT, Aim, Miss, arguments_wanted, difficulty_named
from aqre.engine.generator.limits import NO_LIMITS, Limits
from aqre.engine.generator.numbering import Choices
from aqre.engine.generator.openings import opened
from aqre.engine.generator.reasoner import RARE
from aqre.engine.generator.request import Request
from aqre.engine.generator.shapes import everywhere
from aqre.engine.generator.themes import KITS, SMALL_BLOCKS, THEMES, Layout, draw
from aqre.engine.generator.tying import Tying
from aqre.engine.grid import Cells, Grid, PuzzleError, first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Puzzle
from aqre.engine.rating import Difficulty
from aqre.engine.rules import Constraints, Rule, Variant
from aqre.engine.search import Status, solve
from aqre.engine.techniques.table import TECHNIQUES, family_named
from aqre.engine.terms import term
from aqre.language import later, say

THEMED_STEPS, DESIGN_STEPS = 2_500_000, 2_000_000
"""The budgets. A themed board gets more beyond a hundred cells, a designed one beyond 200."""
PREFERRED_STEPS = 150_000
"""How long a wish is kept that nobody has asked for, such as that there be no giveaway."""
THEMED_PATIENCE, DESIGN_PATIENCE = 20, 60
"""Another layout of a theme costs nothing, so a hard one is soon dropped."""
HIGHEST = 9.5
"""The rating past which a new board of a hundred cells is a chore."""
DRAWN = 4
"""Of so many layouts, the one with the fewest crumbs is numbered."""
TRIES_PER_THEME = 3
"""How many layouts of a theme are tried before the seed chooses again, if it may choose."""
MOST_NAMED = 3
"""How many faults of one kind a refusal names."""
_RIGID, _SHAPELESS = ("tiling", "same-number", "stripes", "lattice"), ("pinwheel", "frame")
"""Themes whose regions never merge, and those that promise no kind of shape."""
_HOMES: Mapping[Family | None, Sequence[str]] = {
    Family.ONE_EACH: ("islands",),
    Family.SPANNING: ("islands", "islands", "rooms"),
    Family.WEAVING: ("mosaic", "tiling", "stairs", "pinwheel"),
    Family.CASES: ("mosaic", "mosaic", "mosaic", "stairs", "pinwheel", "frame"),
}
"""The themes in which a family is soonest found."""
_FOR_VARIANTS = ("rooms", "rooms", "mosaic", "mosaic", "tiling", "pinwheel")
"""The themes that cover the board, and are soonest numbered under an extra rule."""
_NUMBERLESS_STEPS = 150_000
"""How long a board that is set by its ties is sought with no number at all."""
_LARGE = 150
"""With more cells, a board with few giveaways takes too long to find."""
_GIVEAWAYS = (0, 0, 0, 2, 3, 4)
"""How many a board of a hundred cells may have, from medium up. The seed chooses."""


def themed(request: Request, progress: OnProgress) -> Puzzle:
    """A puzzle with a plan that can be seen: a layout is drawn, given its idea, and numbered."""
    grid, kind = request.grid, (*request.variants, *filter(None, [request.shape]))
    wishes = (request.difficulty, request.theme, request.technique, request.family, *kind)
    dice = Dice(f"{grid.width}x{grid.height} {' '.join(map(str, wishes))} {request.seed}")
    scale = max(100, grid.all.bit_count()) / 100
    aim = _aim(request, grid)
    budget = reporting_budget(int(THEMED_STEPS * scale * (2 if aim.times else 1)), progress)
    setter, giveaways = Setter(grid, aim, dice, budget), _giveaways(request, aim, dice) * scale
    left = [request.theme] if request.theme else _themes(grid, aim, giveaways < inf)
    if request.variants and not request.theme:
        left = [
            theme for theme in _FOR_VARIANTS if theme != "pinwheel" or grid.width == grid.height
        ]
    draws = range((2 if request.variants else DRAWN) if giveaways < inf else 1)
    with suppress(OutOfBudget):
        while request.is_by_ties:
            if puzzle := _tied(request, setter):
                return puzzle
        while left:
            theme = dice.pick(left)
            for _ in range(TRIES_PER_THEME):
                budget.spend(5 * grid.all.bit_count())
                if aim.top and budget.spent > budget.limit * 0.6:
                    setter = Setter(grid, aim := aim._replace(top=None), dice, budget)
                drawn = (draw(theme, grid, request.symmetry, request.largest, dice) for _ in draws)
                layout = min(takewhile(bool, drawn), key=attrgetter("crumbs"), default=None)
                if layout is None:
                    left = [other for other in left if other != theme]
                    break
                is_free = request.theme in (None, *_SHAPELESS)
                is_free &= theme not in _RIGID and not (request.largest or request.numbered)
                is_free &= Variant.SYMMETRY not in request.variants
                layout = layout._replace(may_merge=is_free)
                more = (budget.spent // PREFERRED_STEPS) ** 2 * 2
                most = 0 if request.no_giveaways else giveaways + more
                if puzzle := _attempt(request, setter, layout, most):
                    return puzzle
    size = f"{grid.width}×{grid.height}"
    named = " ".join(map(term, filter(None, (size, request.difficulty, request.theme, *kind))))
    if not left:
        raise PuzzleError(
            say("found no {kind} layout that fits this size and these options", kind=named)
        )
    loosen = say("allow giveaways") if request.no_giveaways else say("loosen one of them")
    advice = say("{these}, or {that}", these=loosen, that=say("try another size or seed"))
    words = later("found no {kind} puzzle with these options: {advice}")
    if aim.times:
        words = later("found no {kind} puzzle that needs {idea} with these options: {advice}")
    raise PuzzleError(say(words, kind=named, idea=term(aim.idea), advice=advice))


def _aim(request: Request, grid: Grid) -> Aim:
    difficulty, idea = difficulty_named(request.difficulty), request.family or request.technique
    family = family_named(idea)
    looks_far = (
        difficulty is Difficulty.EXPERT or family in (Family.WHAT_IF, Family.CASES) or request.grade
    )
    most = HIGHEST + log(max(1, grid.all.bit_count() / 100), 4)
    aim = Aim(
        difficulty,
        Family.COUNTING,
        ghosts=LIMIT if looks_far or request.is_by_ties else SHORT,
        most=most,
    )
    if not family:
        return aim
    # A board built on a rare family is seldom finished without a barrier.
    top = Family.BARRIERS if family in RARE else max(family, Family.LINES, key=list(Family).index)
    is_free = difficulty or request.grade or (family.is_plain and request.no_giveaways)
    return aim._replace(
        idea=idea if idea in (request.family, *TECHNIQUES) else family,
        times=arguments_wanted(family, grid) if request.family else 1,
        top=None if is_free else top,
        technique=request.technique,
    )


def _giveaways(request: Request, aim: Aim, dice: Dice) -> float:
    """How many are allowed at first, for each hundred cells."""
    is_plain = aim.family in RARE or (aim.top and aim.top.rank < Family.COUNTING.rank)
    if request.no_giveaways:
        return 0
    if is_plain or aim.difficulty is Difficulty.GENTLE or request.theme == "lattice":
        return inf
    if request.width * request.height > _LARGE:
        return inf if aim.difficulty is Difficulty.EASY else 2 * max(_GIVEAWAYS)
    is_tied = aim.difficulty is Difficulty.EASY or request.grade or request.variants
    if aim.difficulty is Difficulty.EXPERT:
        return max(_GIVEAWAYS)  # Weakening takes these out first.
    return 2 * max(_GIVEAWAYS) if is_tied else dice.pick(_GIVEAWAYS)


def _themes(grid: Grid, aim: Aim, is_sparing: bool) -> list[str]:
    """Those that the seed may choose, each as often as it should come."""
    names = [name for name in THEMES for _ in range(THEMES[name].weight if is_sparing else 1)]
    if aim.family in _HOMES:
        names = list(_HOMES[aim.family])
    elif aim.difficulty is Difficulty.EXPERT:
        names = list(_HOMES[Family.CASES])
    return [name for name in names if grid.width == grid.height or name != "pinwheel"]


def _attempt(request: Request, setter: Setter, layout: Layout, giveaways: float) -> Puzzle | None:
    build = partial(layout.puzzle, variants=request.variants)
    # Under symmetry the regions are part of the rules, so they cannot be chosen on the way.
    if layout.is_open and Variant.SYMMETRY in request.variants:
        return None
    if not (choices := opened(setter, layout, build(Constraints(setter.grid)).constraints)):
        return None
    share, count = request.numbered, None
    if share is not None and not layout.is_open:
        count = round(share * len(layout.puzzle(choices.given).regions)) - len(choices.given.sums)
    task = Task(layout, choices._replace(giveaways=giveaways), build, True, count)
    puzzle = setter.attempt(task, THEMED_PATIENCE * (1 + choices.uses))
    if puzzle is None or (share and len(puzzle.quotas) != round(share * len(puzzle.regions))):
        return None
    return puzzle if _fits(request, puzzle, setter.budget) else None


def _tied(request: Request, setter: Setter) -> Puzzle | None:
    """A number is a last resort. Without one the first step is a what-if, which is never gentle."""
    miss, is_late = Miss(inf, 0), setter.budget.spent > _NUMBERLESS_STEPS
    # With no number, an easy bordered board needs so many borders that they trace its answer.
    is_late = (is_late or Variant.BORDERS in request.variants) and request.difficulty == "easy"
    numbered = not request.no_giveaways and (request.difficulty == "gentle" or is_late)
    for puzzle in Tying(setter, request.variants).puzzles(numbered=numbered):
        if not (miss := setter.aim.miss(puzzle, setter.budget)).size:
            return puzzle if _fits(request, puzzle, setter.budget) else None
        if miss.side < 0:
            break
    setter.shift(1 if setter.reasoner.skill.family is Family.LINES else -miss.side)
    return None


def _fits(request: Request, puzzle: Puzzle, budget: Budget) -> bool:
    """Whether it has the grade, and needs each variant."""
    if request.grade and grading.grade(puzzle, pulse=budget.pulse).grade != request.grade:
        return False
    fewer = (puzzle.with_variants(set(puzzle.variants) - {one}) for one in puzzle.variants)
    return all(solve(one, pulse=budget.pulse).status is Status.MULTIPLE for one in fewer)


def design(
    grid: Grid,
    answer: Cells,
    difficulty: Difficulty | None = None,
    seed: int = 0,
    *,
    limits: Limits = NO_LIMITS,
    progress: OnProgress = no_progress,
) -> Puzzle:
    """A puzzle whose one solution shades just these cells, and is reached with no search step.

    Raises `PuzzleError` if the answer breaks a rule, or if no such puzzle is found.
    """
    aim, blank = Aim(difficulty_named(difficulty)), Constraints(grid)
    if reason := flaws(grid, answer) or limits.obstacle(aim.difficulty):
        raise PuzzleError(reason)
    dice = Dice(f"{grid.width}x{grid.height} {answer:x} {seed}")
    budget = reporting_budget(DESIGN_STEPS * max(200, grid.all.bit_count()) // 200, progress)
    setter, allows = Setter(grid, aim, dice, budget), partial(limits.allow, grid)
    is_plain = aim.difficulty in (Difficulty.GENTLE, Difficulty.EASY)
    with suppress(OutOfBudget):
        while True:
            budget.spend(10 * grid.all.bit_count())
            kit = sorted({"#", *SMALL_BLOCKS, *dice.pick(KITS), *dice.pick(KITS)})
            shapes = [s for s in everywhere(grid, kit) if allows(s, (s & answer).bit_count())]
            # Each try that fails allows a few more giveaways.
            giveaways = inf if is_plain else (2 * budget.spent // PREFERRED_STEPS) ** 2 * 4
            layout, choices = (
                Layout(shapes, is_open=True),
                Choices(blank, answer, allows, giveaways),
            )
            if puzzle := setter.attempt(Task(layout, choices, layout.puzzle), DESIGN_PATIENCE):
                progress(1.0)
                return puzzle
    advice = limits.advice(say("try another difficulty or seed"))
    if difficulty:
        raise PuzzleError(
            say(
                "found no {difficulty} puzzle with this answer: {advice}",
                difficulty=term(difficulty),
                advice=advice,
            )
        )
    raise PuzzleError(say("found no puzzle with this answer: {advice}", advice=advice))


def read_answer(rows: str | Sequence[str]) -> tuple[Grid, Cells]:
    """A full board from its rows: in a list, or in one text, parted by `/` or white space.

    >>> grid, shaded = read_answer("##./.#.")
    >>> grid, shaded.bit_count()
    (Grid(width=3, height=2), 3)
    """
    text = rows if isinstance(rows, str) else "/".join(rows)
    lines = text.lstrip("\ufeff").replace("/", " ").split()
    if not lines:
        raise PuzzleError("the answer is empty: give its rows, with # for shaded and . for white")
    grid = Grid(len(lines[0]), len(lines))
    for row, line in enumerate(lines, 1):
        if len(line) != grid.width:
            raise PuzzleError(
                f"row {row} of the answer has {len(line)} cells, but row 1 has {grid.width}"
            )
        for column, symbol in enumerate(line, 1):
            if symbol not in "#.*":
                raise PuzzleError(
                    f"row {row}, column {column} of the answer is {symbol!r}: "
                    "use # for shaded, . for white and * for a hole"
                )
    holes = sum(1 << cell for cell, symbol in enumerate("/".join(lines)) if symbol == "*")
    grid = Grid(grid.width, grid.height, holes)
    return grid, Marks.from_rows(grid, lines).shaded


def flaws(grid: Grid, answer: Cells) -> str | None:
    """What keeps a shading from being any puzzle's solution, if anything does."""
    conflicts = Constraints(grid).check(Marks(answer, grid.all ^ answer))
    found = [
        say(
            "{count} shaded cells stand in a line from {start} to {end}"
            if run & answer
            else "{count} white cells stand in a line from {start} to {end}",
            count=run.bit_count(),
            start=grid.name(first(run)),
            end=grid.name(run.bit_length() - 1),
        )
        for rule, run in conflicts
        if rule is Rule.RUN
    ]
    if (more := len(found) - MOST_NAMED) > 0:
        found[MOST_NAMED:] = [
            say("there are more lines of four or longer, {more} of them", more=more)
        ]
    groups = sorted(grid.groups(answer), key=int.bit_count, reverse=True)
    if len(groups) > 1:
        found.append(
            say(
                "the shaded cells are not connected but in {count} groups, and the one at "
                "{place} does not join the one at {other_place}",
                count=len(groups),
                place=grid.name(first(groups[-1])),
                other_place=grid.name(first(groups[0])),
            )
        )
    return say("the answer breaks the rules: {faults}", faults="; ".join(found)) if found else None
