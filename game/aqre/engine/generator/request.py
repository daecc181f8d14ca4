"""A request says what is asked of the generator, and an obstacle why it cannot be made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import get_args

from aqre.engine.families import Family
from aqre.engine.generator.outlines import LEAST_SIDE, OUTLINES, outlined
from aqre.engine.generator.themes import THEMES
from aqre.engine.grid import Grid, PuzzleError, Symmetry
from aqre.engine.ladder import LADDER, Grade
from aqre.engine.rating import Difficulty, rows_within
from aqre.engine.rules import Variant
from aqre.engine.techniques.table import FORK, TABLE, TECHNIQUES, TWIN, family_named
from aqre.engine.terms import term
from aqre.engine.variants import halves
from aqre.language import say

SIDES = range(4, 21)
_MOST_CELLS = {Variant.BALANCE: 144, Variant.SYMMETRY: 256}
"""On a larger board, even one solution takes too long to find."""
SPANNING_CELLS = 25
"""On a larger board the spanning count is too long a sum to be the easiest step."""
_EASIEST: dict[Family | None, Difficulty] = {
    **dict.fromkeys((Family.PAIRS, Family.REACH, Family.COUNTING), Difficulty.EASY),
    **dict.fromkeys((Family.ONE_EACH, Family.BARRIERS), Difficulty.MEDIUM),
    **dict.fromkeys((Family.SPANNING, Family.WEAVING, Family.WHAT_IF), Difficulty.HARD),
    Family.CASES: Difficulty.EXPERT,
}
"""The arguments of a family come to this difficulty at the least."""
SYMMETRIES: tuple[Symmetry, ...] = get_args(Symmetry)
_CHOICES: dict[str, Iterable[str]] = {
    "grade": Grade,
    "symmetry": SYMMETRIES,
    "difficulty": Difficulty,
    "shape": OUTLINES,
    "family": Family,
    "theme": THEMES,
}


@dataclass(frozen=True)
class Request:
    width: int
    height: int
    grade: Grade | None = None
    """A board with a grade, and no difficulty or theme, may need a search step."""
    seed: int = 0
    symmetry: Symmetry = "none"
    """The regions keep this symmetry."""
    largest: int | None = None
    """No region has more cells than this, the background included."""
    numbered: float | None = None
    """This share of the regions has a number. Without it, the grade can spare no number."""
    technique: str | None = None
    """A solve needs this technique although it always takes the easiest step.

    With a theme alone, it is the hardest that the solve needs, if that can be had.
    """
    difficulty: Difficulty | None = None
    theme: str | None = None
    """A theme is an id from `THEMES`. Without one, the seed chooses."""
    family: str | None = None
    """The solve needs this family several times. With no difficulty, it needs none harder."""
    no_giveaways: bool = False
    variants: tuple[Variant, ...] = ()
    """The puzzle needs each of them: without it, it would not have one solution."""
    shape: str | None = None
    """A shape is an id from `OUTLINES`, for a board with holes."""

    @property
    def grid(self) -> Grid:
        return outlined(self.width, self.height, self.shape)

    @property
    def is_by_ties(self) -> bool:
        """Tell whether the board's clues are its borders, as opposed to numbers."""
        return Variant.BORDERS in self.variants or Variant.PAINT in self.variants

    @property
    def is_by_grade(self) -> bool:
        """Tell whether it asks for a grade, and for nothing that the rating judges."""
        wishes = self.difficulty, self.theme, self.family, self.shape
        return wishes == (None,) * 4 and not (self.no_giveaways or self.variants)

    def with_grade(self) -> "Request":
        """Return the same request, with the default grade filled in if it goes by grade."""
        if self.is_by_grade and self.grade is None:
            return replace(self, grade=default_grade(self.technique))
        return self


def obstacle(request: Request) -> str | None:
    """Say why no board can meet a request, if that is plain without trying."""
    return next(_obstacles(request.with_grade()), None)


def _obstacles(request: Request) -> Iterator[str]:
    """Yield each obstacle. Only the first can be relied on, since later checks build on it."""
    width, height, grade, largest = request.width, request.height, request.grade, request.largest
    if width not in SIDES or height not in SIDES:
        yield say(
            "cannot make a {width}×{height} board: each side must be from {least} to {most}",
            width=width,
            height=height,
            least=SIDES[0],
            most=SIDES[-1],
        )
    for option, choices in _CHOICES.items():
        yield from _unknown(option, getattr(request, option), choices)
    if largest is not None and largest < 1:
        yield "the largest region must have at least 1 cell"
    if (share := request.numbered) is not None:
        if not 0 < share <= 1:
            yield "the share of numbered regions must be above 0 and at most 1"
        if not round(share * width * height):
            yield "so small a share of numbered regions leaves no number at all"
        if grade == Grade.QUOTA and share < 1:
            yield "a quota board needs a number in every region"
        if grade != Grade.QUOTA and share == 1 == largest:
            yield "one-cell regions that all have a number make a quota board"
    yield from _variant_obstacles(request)
    yield from _idea_obstacles(request)
    if request.no_giveaways:
        if request.difficulty == Difficulty.GENTLE or grade in LADDER[:3]:
            yield say(
                "a {difficulty} board can only open on a giveaway: "
                "allow giveaways, or ask for a harder one",
                difficulty=term(grade or request.difficulty),
            )
        if largest == 1:
            yield say("every number in a one-cell region is a giveaway: allow larger regions")
    if request.theme == "pinwheel" and width != height:
        yield say("a pinwheel is the same after a quarter turn, so its board must be square")


def _variant_obstacles(request: Request) -> Iterator[str]:
    variants, shape, symmetry = request.variants, request.shape, request.symmetry
    if shape and min(request.width, request.height) < LEAST_SIDE:
        yield say(
            "a {shape} needs room: each side must be {least} or more",
            shape=term(shape),
            least=LEAST_SIDE,
        )
    grid = request.grid
    if grid.twin(grid.holes, symmetry) != grid.holes:
        yield say(
            "a {shape} does not have the symmetry {symmetry}",
            shape=term(shape),
            symmetry=term(symmetry),
        )
    for variant, most in _MOST_CELLS.items():
        if variant in variants and grid.cell_count > most:
            yield say("a new board with this extra rule may have {most} cells at most", most=most)
    if Variant.BORDERS in variants and Variant.PAINT in variants:
        yield say(
            "under both borders and paint, the regions would only trace the answer: choose one"
        )
    has_plan = request.theme or request.largest or request.numbered or symmetry != "none"
    if request.is_by_ties and has_plan:
        yield say("the borders of this variant follow its answer, so their layout cannot be chosen")
    if Variant.SYMMETRY in variants and request.theme == "lattice":
        yield say("a lattice has an open ground, which leaves the variant symmetry no room")
    for idea in (request.technique, request.family):
        rows = [row for row in TABLE if idea in (row.id, row.family)]
        if rows and all(row.variants and not set(row.variants) & set(variants) for row in rows):
            yield say(
                "only a variant needs {idea}: choose from {choices}",
                idea=term(idea),
                choices=say(", ").join(map(term, rows[0].variants)),
            )
    try:
        if Variant.BALANCE in variants:
            halves(grid)
    except PuzzleError as error:
        if shape:
            yield say(
                "at this size a {shape} has an odd row, which balance cannot halve",
                shape=term(shape),
            )
        yield str(error)


def _idea_obstacles(request: Request) -> Iterator[str]:
    """Say why no board of this size, grade and difficulty has the family and the technique."""
    grid, grade, family = request.grid, request.grade, request.family
    difficulty = difficulty_named(request.difficulty)
    start = _EASIEST.get(family_named(family), Difficulty.GENTLE)
    if difficulty and difficulty.band < start.band:
        yield say(
            "no {difficulty} puzzle is built on {family}: that starts at {start}",
            difficulty=term(difficulty),
            family=term(family),
            start=term(start),
        )
    if family == Family.SPANNING and grid.cell_count > SPANNING_CELLS:
        yield say(
            "spanning is a count of the whole board, which may have {most} cells at most",
            most=SPANNING_CELLS,
        )
    if family == Family.ONE_EACH and min(grid.width, grid.height) < 8:
        yield say("one-each needs a 4×4 block with room round it, so each side must be 8 or more")
    for idea in (request.technique, family):
        if own := family_named(idea):
            lowest = _lowest_grade(idea)
            if grade in LADDER[: LADDER.index(lowest)]:
                yield f"a {grade} board never needs {idea}: that starts at {lowest}"
            start = next(one for one in Difficulty if rows_within(one)[-1].family.rank >= own.rank)
            if difficulty and difficulty.band < start.band:
                yield say(
                    "no {difficulty} puzzle needs {technique}: that starts at {start}",
                    difficulty=term(difficulty),
                    technique=term(idea),
                    start=term(start),
                )
        else:
            yield from _unknown("technique", idea, TECHNIQUES)


def _unknown(option: str, name: str | None, choices: Iterable[str]) -> Iterator[str]:
    if name not in (None, *choices):
        yield f"unknown {option} {name!r}: choose from {', '.join(choices)}"


def difficulty_named(name: str | None) -> Difficulty | None:
    if reason := next(_unknown("difficulty", name, Difficulty), None):
        raise PuzzleError(reason)
    return Difficulty(name) if name else None


def default_grade(technique: str | None) -> Grade:
    """Return the grade to make when none is named."""
    if not family_named(technique):
        return Grade.BRIDGE
    return Grade.SEARCH if technique == FORK else _lowest_grade(technique)


def _lowest_grade(technique: str | None) -> Grade:
    """Each of the three plain families is the hardest that the boards of one level need."""
    rank = (family_named(technique) or Family.NUMBERS).rank
    return LADDER[0 if technique == TWIN else min(rank, len(LADDER) - 1)]
