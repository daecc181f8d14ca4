import random
import tomllib
from dataclasses import replace

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from aqre.content import catalog
from aqre.engine.grid import Grid, PuzzleError, each, first
from aqre.engine.puzzle import Borders
from aqre.engine.search import Status, solve
from aqre.formats import plain
from aqre.saves.drafts import DRAFT, Origin, StoredDraft
from aqre.saves.store import BAD_DATA, Damage
from aqre.session.draft import Draft
from boards import puzzle_of, random_puzzle


def draft_of(picture, **clues):
    return Draft.of(puzzle_of(picture, **clues))


@st.composite
def any_draft(draw):
    """With stray walls and faulty clues."""
    grid = Grid(draw(st.integers(1, 6)), draw(st.integers(1, 6)))
    bits = st.integers(0, grid.all)
    cells = st.sampled_from(list(each(grid.all)))
    clues = draw(st.dictionaries(cells, st.integers(0, 120) | st.just("?")))
    borders = Borders(draw(bits), draw(bits)).inside(grid)
    return Draft(grid, borders, tuple(sorted(clues.items())), draw(st.text()), draw(st.text()))


@given(st.integers(0, 9999))
def test_edits_from_an_empty_board_build_any_puzzle(seed):
    puzzle = random_puzzle(random.Random(seed), 5, 4)
    draft = Draft(puzzle.grid)
    for step, cells in zip((1, puzzle.grid.stride), puzzle.borders, strict=True):
        for cell in each(cells):
            draft = draft.with_border(cell, cell + step, True)
    for region in puzzle.regions:
        if region.clue is not None:
            draft = draft.with_clue(first(region.cells), region.clue)
    assert draft.puzzle() == puzzle
    assert draft == Draft.of(puzzle)


def test_walls_and_names_reach_the_puzzle():
    draft = replace(Draft.blank(2, 2).with_border(0, 1, True), title="Bud", author="Ann")
    puzzle = draft.puzzle()
    assert (puzzle.walls, puzzle.title, puzzle.author) == (Borders(1, 0), "Bud", "Ann")
    assert Draft.of(puzzle) == draft


def test_erasing_a_border_keeps_both_clues_and_marks_them():
    draft = draft_of("ab", a=1, b=0)
    merged = draft.with_border(0, 1, False)
    assert merged.faults() == 0b11
    assert (merged.clue_in(0), merged.clue_in(1)) == (1, 0)
    with pytest.raises(PuzzleError, match="row 1, column 2"):
        merged.puzzle()
    assert merged.with_border(1, 0, True) == draft
    assert merged.with_clue(1, 2).clues == ((1, 2),)
    assert merged.with_clue(1, None).clues == ()


@given(any_draft())
def test_a_draft_is_a_puzzle_exactly_when_it_has_no_fault(draft):
    if draft.faults():
        with pytest.raises(PuzzleError, match="row"):
            draft.puzzle()
    else:
        assert draft.puzzle().borders == draft.borders


@pytest.mark.parametrize(("a", "b"), [(0, 0), (0, 4), (1, 2), (1, 3), (4, 7), (-1, 0)])
def test_a_border_needs_two_neighbours_on_the_board(a, b):
    with pytest.raises(PuzzleError, match="neighbouring"):
        Draft.blank(2, 2).with_border(a, b, True)


@pytest.mark.parametrize(
    ("symmetry", "picture"),
    [("none", "abbb/bbbb/bbbb"), ("mirror", "abbc/bbbb/bbbb"), ("rotate", "abbb/bbbb/bbbc")],
)
def test_symmetry_repeats_borders_and_paint(symmetry, picture):
    blank = Draft.blank(4, 3)
    drawn = blank.with_border(0, 1, True, symmetry).with_border(0, 5, True, symmetry)
    assert drawn == blank.with_region(1, symmetry) == draft_of(picture)
    assert drawn.with_border(0, 1, False, symmetry).with_border(0, 5, False, symmetry) == blank


def test_paint_joins_its_twin_only_where_they_overlap():
    assert Draft.blank(4, 1).with_region(0b11, "mirror") == draft_of("aabb")
    assert Draft.blank(5, 1).with_region(0b110, "mirror") == draft_of("abbbc")


def test_paint_leaves_no_wall_inside():
    draft = draft_of("abc/def")
    assert draft.with_region(draft.grid.block(0, 0, 2, 2)) == draft_of("aac/aaf")


@pytest.mark.parametrize(
    ("edit", "picture"),
    [
        (Draft.rotated, "ca/ca/bb"),
        (Draft.mirrored, "baa/bcc"),
        (Draft.flipped, "ccb/aab"),
        (lambda draft: draft.resized("top", 1), "aab/aab/ccb"),
        (lambda draft: draft.resized("right", 2), "aabbb/ccbbb"),
        (lambda draft: draft.resized("left", -1), "ab/cb"),
        (lambda draft: draft.resized("bottom", -1), "aab"),
    ],
)
def test_turning_and_resizing_carry_regions_with_their_clues(edit, picture):
    assert edit(draft_of("aab/ccb", a=1, b=0)).puzzle() == puzzle_of(picture, a=1, b=0)


@given(any_draft(), st.sampled_from(["top", "bottom", "left", "right"]), st.integers(1, 3))
def test_every_turn_and_growth_can_be_reversed(draft, side, by):
    assert draft.rotated().rotated().rotated().rotated() == draft
    assert draft.mirrored().mirrored() == draft.flipped().flipped() == draft
    assert draft.resized(side, by).resized(side, -by) == draft


@pytest.mark.parametrize("turn", [Draft.rotated, Draft.mirrored, Draft.flipped])
def test_a_board_with_holes_is_the_same_puzzle_when_turned(turn):
    for entry in catalog.pack("holes").entries():
        draft = Draft.of(entry.puzzle)
        turned = turn(draft)
        assert turned.grid.holes.bit_count() == draft.grid.holes.bit_count()
        assert solve(turned.puzzle()).status is Status.UNIQUE
        assert turn(turn(turn(turned))) == draft


@pytest.mark.parametrize("side", ["top", "bottom", "left", "right"])
def test_a_board_with_holes_grows_and_shrinks_back(side):
    for entry in catalog.pack("holes").entries():
        draft = Draft.of(entry.puzzle)
        assert draft.resized(side, 2).resized(side, -2) == draft


@pytest.mark.parametrize("by", [-2, 63])
def test_resizing_stops_at_the_limits(by):
    with pytest.raises(PuzzleError, match="64×64"):
        Draft.blank(2, 2).resized("left", by)


@given(any_draft())
def test_a_draft_survives_toml(draft):
    draft = replace(draft, title=plain(draft.title), author=plain(draft.author))
    stored = StoredDraft(draft, Origin("mine/a", 1, "Ä", "f0"), {"source": "A zine", "seed": 3})
    again = DRAFT.parse(stored.data(), Damage())
    assert again == stored
    assert hash(again.draft) == hash(draft)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("width", True),
        ("height", 99),
        ("right", ["..", "x."]),
        ("below", [".."]),
        ("below", [1, 2]),
        ("marks", 3),
        ("variants", ["none such"]),
        ("clues", [[3, 1, 1]]),
        ("clues", [[0, 1, 1]]),
        ("clues", [[1, 1, -1]]),
        ("clues", ["abc"]),
    ],
)
def test_a_damaged_table_is_refused(key, value):
    table = tomllib.loads(StoredDraft(Draft.blank(2, 2), Origin(), {}).data().decode())
    table["draft"][key] = value
    with pytest.raises(BAD_DATA):
        DRAFT.parse(tomli_w.dumps(table).encode(), Damage())
