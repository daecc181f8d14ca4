"""New puzzles with an extra rule or a shape: unique, explained, and needing what they have."""

import pytest

from aqre import api
from aqre.engine import walkthrough
from aqre.engine.generator import OUTLINES
from aqre.engine.generator.outlines import LEAST_SIDE, outlined
from aqre.engine.grid import each
from aqre.engine.rules import Variant
from aqre_tools.levels.verify import reference_solutions
from replay import replay_all


def assert_is_sound(puzzle):
    steps = list(walkthrough.steps(puzzle))
    assert all(step.reason for step in steps)
    assert reference_solutions(puzzle, 2) == [replay_all(puzzle, steps).rows(puzzle.grid)]
    for variant in puzzle.variants:
        assert (
            api.solve(puzzle.with_variants(set(puzzle.variants) - {variant})).status == "multiple"
        )


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("variant", Variant)
def test_each_variant_at_each_difficulty(variant, difficulty):
    puzzle = api.generate(8, 8, variants=[variant], difficulty=difficulty, seed=1)
    assert (puzzle.variants, api.rate(puzzle).difficulty) == ((variant,), difficulty)
    assert_is_sound(puzzle)
    if variant is Variant.PAINT:
        assert not puzzle.quotas
    if variant is Variant.BORDERS:
        assert sum(map(int.bit_count, puzzle.borders)) < 45


@pytest.mark.parametrize(
    ("variants", "shape"),
    [
        *(((), shape) for shape in OUTLINES),
        (("paint",), "leaf"),
        (("borders",), "flower"),
        (("symmetry",), "pond"),
        (("balance",), "heart"),
        (("paint", "balance"), None),
        (("borders", "balance"), None),
        (("symmetry", "balance"), None),
        (("symmetry", "paint"), None),
    ],
)
def test_shapes_and_mixes(variants, shape):
    puzzle = api.generate(6, 6, variants=variants, shape=shape, seed=2)
    assert (puzzle.variants, puzzle.grid) == (variants, outlined(6, 6, shape))
    assert puzzle == api.generate(6, 6, variants=variants, shape=shape, seed=2)
    assert_is_sound(puzzle)


@pytest.mark.parametrize("shape", OUTLINES)
def test_a_shape_is_one_piece_with_holes_at_every_size(shape):
    for width in range(LEAST_SIDE, 21):
        for height in range(LEAST_SIDE, 21):
            grid = outlined(width, height, shape)
            assert grid.holes
            assert len(list(grid.groups(grid.all))) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"variants": ["balance"]}, "row 1 has 7"),
        ({"variants": ["balance"], "width": 20, "height": 8}, "144 cells at most"),
        ({"variants": ["cipher"]}, "unknown variant 'cipher'"),
        ({"variants": ["paint", "borders"]}, "only trace the answer"),
        ({"variants": ["paint"], "theme": "rooms"}, "layout cannot be chosen"),
        ({"shape": "cactus"}, "unknown shape 'cactus'"),
        ({"shape": "leaf", "symmetry": "mirror"}, "does not have the symmetry"),
        ({"family": "pairs"}, "only a variant needs pairs"),
        ({"technique": "row-count", "variants": ["paint"]}, "choose from balance"),
    ],
)
def test_a_request_that_makes_no_sense_names_its_cause(options, cause):
    with pytest.raises(api.PuzzleError, match=cause):
        api.generate(**{"width": 7, "height": 7, **options})


@pytest.mark.parametrize("variant", ["symmetry", "paint", "balance"])
def test_a_draft_is_numbered_under_its_rule(variant):
    made = api.generate(6, 6, variants=[variant], difficulty="gentle", seed=6)
    cuts = [region.cells for region in made.regions]
    if variant == "paint":
        cuts[:4] = [1 << cell for cell in each(sum(cuts[:4]))]
    draft = api.Puzzle.on_ground(made.grid, dict.fromkeys(cuts)).with_variants([variant])
    assert api.solve(draft).status == "multiple"
    numbered = api.number(draft)
    assert (numbered.variants, numbered.layout) == (draft.variants, draft.layout)
    assert len(reference_solutions(numbered, 2)) == 1


def test_an_answer_may_have_holes():
    rows = ["*#..*", ".###.", "##*##", "#...#", "*...*"]
    assert api.solve(api.design(rows)) == ("unique", rows)
