"""The lenient reader changes nothing that TOML itself can read."""

import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from aqre.formats import toml

WORDS = st.text("ab.=#[]\"'\\ \né", max_size=8)
VALUES = st.recursive(
    WORDS | st.integers(-9, 9) | st.lists(WORDS | st.lists(st.integers(0, 9), max_size=2)),
    lambda inner: st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(WORDS, VALUES, max_size=4), st.booleans())
def test_a_bad_line_costs_only_itself(table, multiline):
    text = tomli_w.dumps(table, multiline_strings=multiline)
    for damaged, line in ((f"oh no\n{text}", 1), (f"{text}oh no\n", text.count("\n") + 1)):
        found, faults = toml.read(damaged)
        assert (found, [fault.number for fault in faults]) == (tomllib.loads(text), [line])


def test_rows_of_dots_are_not_taken_for_a_dotted_key():
    table = {"rows": ["." * 5000, "a." * 5000]}
    assert toml.read(tomli_w.dumps(table)) == (table, [])


def test_a_heading_typed_again_goes_on_with_its_table():
    found = toml.read("keys.a = 1\n[keys]\nb = 2\n[other]\n[keys]\nc = 3\n")
    assert found == ({"keys": {"a": 1, "b": 2, "c": 3}, "other": {}}, [])


@pytest.mark.parametrize(("bad", "table"), [(20, {"a": 1}), (21, {})])
def test_a_text_with_too_many_faults_is_not_toml(bad, table):
    assert toml.read("a = 1\n" + "oh no\n" * bad)[0] == table
