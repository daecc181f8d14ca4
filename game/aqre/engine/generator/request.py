"""A request says what is asked of the generator, and an obstacle why it cannot be made."""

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
    request = request.with_grade()
    if request.width not in SIDES or request.height not in SIDES:
        return say(
            "cannot make a {width}×{height} board: each side must be from {least} to {most}",
            width=request.width,
            height=request.height,
            least=SIDES[0],
            most=SIDES[-1],
        )
    if request.grade is not None and request.grade not in list(Grade):
        return f"unknown grade {request.grade!r}: choose from {', '.join(Grade)}"
    if request.symmetry not in SYMMETRIES:
        return f"unknown symmetry {request.symmetry!r}: choose from {', '.join(SYMMETRIES)}"
    if request.largest is not None and request.largest < 1:
        return "the largest region must have at least 1 cell"
    if request.numbered is not None:
        if not 0 < request.numbered <= 1:
            return "the share of numbered regions must be above 0 and at most 1"
        if not round(request.numbered * request.width * request.height):
            return "so small a share of numbered regions leaves no number at all"
        if request.grade == Grade.QUOTA and request.numbered < 1:
            return "a quota board needs a number in every region"
        if request.grade != Grade.QUOTA and request.numbered == 1 == request.largest:
            return "one-cell regions that all have a number make a quota board"
    if reason := unknown_difficulty(request.difficulty) or _variant_obstacle(request):
        return reason
    if reason := family_obstacle(request.family, request.grid, request.difficulty):
        return reason
    for idea in (request.technique, request.family):
        if reason := technique_obstacle(idea, request.grade, request.difficulty):
            return reason
    if request.no_giveaways:
        if request.difficulty == Difficulty.GENTLE or request.grade in LADDER[:3]:
            return say(
                "a {difficulty} board can only open on a giveaway: "
                "allow giveaways, or ask for a harder one",
                difficulty=term(request.grade or request.difficulty),
            )
        if request.largest == 1:
            return say("every number in a one-cell region is a giveaway: allow larger regions")
    if request.theme is not None and request.theme not in THEMES:
        return f"unknown theme {request.theme!r}: choose from {', '.join(THEMES)}"
    if request.theme == "pinwheel" and request.width != request.height:
        return say("a pinwheel is the same after a quarter turn, so its board must be square")
    return None


def _variant_obstacle(request: Request) -> str | None:
    variants, shape = request.variants, request.shape
    if shape is not None and shape not in OUTLINES:
        return f"unknown shape {shape!r}: choose from {', '.join(OUTLINES)}"
    if shape and min(request.width, request.height) < LEAST_SIDE:
        return say(
            "a {shape} needs room: each side must be {least} or more",
            shape=term(shape),
            least=LEAST_SIDE,
        )
    if request.grid.twin(request.grid.holes, request.symmetry) != request.grid.holes:
        return say(
            "a {shape} does not have the symmetry {symmetry}",
            shape=term(shape),
            symmetry=term(request.symmetry),
        )
    most = min((_MOST_CELLS[one] for one in variants if one in _MOST_CELLS), default=None)
    if most and request.grid.all.bit_count() > most:
        return say("a new board with this extra rule may have {most} cells at most", most=most)
    if Variant.BORDERS in variants and Variant.PAINT in variants:
        return say(
            "under both borders and paint, the regions would only trace the answer: choose one"
        )
    plan = request.theme, request.largest, request.numbered, request.symmetry
    if request.is_by_ties and plan != (None, None, None, "none"):
        return say(
            "the borders of this variant follow its answer, so their layout cannot be chosen"
        )
    if Variant.SYMMETRY in variants and request.theme == "lattice":
        return say("a lattice has an open ground, which leaves the variant symmetry no room")
    for idea in filter(None, (request.technique, request.family)):
        rows = [row for row in TABLE if idea in (row.id, row.family)]
        if rows and all(row.variants and not set(row.variants) & set(variants) for row in rows):
            return say(
                "only a variant needs {idea}: choose from {choices}",
                idea=term(idea),
                choices=say(", ").join(map(term, rows[0].variants)),
            )
    try:
        if Variant.BALANCE in variants:
            halves(request.grid)
    except PuzzleError as error:
        if shape:
            return say(
                "at this size a {shape} has an odd row, which balance cannot halve",
                shape=term(shape),
            )
        return str(error)
    return None


def unknown_difficulty(difficulty: str | None) -> str | None:
    if difficulty is None or difficulty in list(Difficulty):
        return None
    return f"unknown difficulty {difficulty!r}: choose from {', '.join(Difficulty)}"


def difficulty_named(name: str | None) -> Difficulty | None:
    if reason := unknown_difficulty(name):
        raise PuzzleError(reason)
    return Difficulty(name) if name else None


def technique_obstacle(
    technique: str | None, grade: Grade | None, difficulty: Difficulty | None
) -> str | None:
    """Say why no board of this grade and difficulty needs a technique, if none does."""
    if technique is None:
        return None
    if not (family := family_named(technique)):
        return f"unknown technique {technique!r}: choose from {', '.join(TECHNIQUES)}"
    grades, lowest = list(Grade), _lowest_grade(technique)
    if grade and grades.index(grade) < grades.index(lowest):
        return f"a {grade} board never needs {technique}: that starts at {lowest}"
    start = next(one for one in Difficulty if rows_within(one)[-1].family.rank >= family.rank)
    if difficulty and Difficulty(difficulty).band < start.band:
        return say(
            "no {difficulty} puzzle needs {technique}: that starts at {start}",
            difficulty=term(difficulty),
            technique=term(technique),
            start=term(start),
        )
    return None


def family_obstacle(family: str | None, grid: Grid, difficulty: Difficulty | None) -> str | None:
    """Say why no board of this size is built on a family, if none is."""
    if family is not None and family not in list(Family):
        return f"unknown family {family!r}: choose from {', '.join(Family)}"
    start = _EASIEST.get(family_named(family), Difficulty.GENTLE)
    if difficulty and Difficulty(difficulty).band < start.band:
        return say(
            "no {difficulty} puzzle is built on {family}: that starts at {start}",
            difficulty=term(difficulty),
            family=term(family),
            start=term(start),
        )
    if family == Family.SPANNING and grid.all.bit_count() > SPANNING_CELLS:
        return say(
            "spanning is a count of the whole board, which may have {most} cells at most",
            most=SPANNING_CELLS,
        )
    if family == Family.ONE_EACH and min(grid.width, grid.height) < 8:
        return say("one-each needs a 4×4 block with room round it, so each side must be 8 or more")
    return None


def default_grade(technique: str | None) -> Grade:
    """Return the grade to make when none is named."""
    if not family_named(technique):
        return Grade.BRIDGE
    return Grade.SEARCH if technique == FORK else _lowest_grade(technique)


def _lowest_grade(technique: str | None) -> Grade:
    """Each of the three plain families is the hardest that the boards of one level need."""
    rank = (family_named(technique) or Family.NUMBERS).rank
    return LADDER[0 if technique == TWIN else min(rank, len(LADDER) - 1)]
