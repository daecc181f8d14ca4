"""The largest boards that are promised for a variant can be asked for, and no larger ones."""

import pytest

from aqre.engine.generator.request import Request, obstacle
from aqre.engine.rules import Variant


@pytest.mark.parametrize(("variant", "side"), [(Variant.BALANCE, 12), (Variant.SYMMETRY, 16)])
def test_a_variants_limit_admits_the_board_that_just_meets_it(variant, side):
    assert obstacle(Request(side, side, variants=(variant,))) is None
    refusal = obstacle(Request(side, side + 1, variants=(variant,)))
    assert f"{side * side} cells at most" in refusal
