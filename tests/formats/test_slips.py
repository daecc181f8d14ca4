"""Slips that must never give another puzzle in silence."""

import pytest

from aqre.engine.grid import PuzzleError
from aqre.formats import read


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("1122\n1132", "spaces"), ("a,a,b\nc,c,b", "spaces"), ("a a # top\nb b # end", "comments")],
)
def test_rows_that_are_not_labels_and_spaces_are_refused(rows, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(f'format = 1\nregions = """\n{rows}\n"""\n')


@pytest.mark.parametrize(("text", "meant"), [("901s4\n\n12", "901s4h"), ("901s4\\\ng1", "901s4g1")])
def test_a_link_ends_before_a_page_number_and_goes_on_after_a_backslash(text, meant):
    assert read(f"aqre/4/3/{text}") == read(f"aqre/4/3/{meant}")
