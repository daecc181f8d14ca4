"""Variants and holes in every format: held whole, or refused by name."""

import pickle
import random
from dataclasses import replace

import pytest

from aqre import api
from aqre.engine.grid import PuzzleError
from aqre.formats import Document, UnstatedVariant, pack, read, read_all, text_of, write
from boards import MIXES, marks_of, puzzle_of, random_variant

HOLED = 'format = 2\nvariants = ["symmetry"]\nregions = """\na a *\na a b\n"""\n'
PLAIN = puzzle_of("aabb/aabb/cccc", a=4, c=1)


def test_a_star_is_a_hole_from_format_2_on():
    assert read(HOLED).puzzle == puzzle_of("aa*/aab", "symmetry")
    for head in ("format = 1\n", ""):
        assert read(f'{head}regions = """\na a *\na a b\n"""').puzzle == puzzle_of("aac/aab")


@pytest.mark.parametrize(
    "line", ['variant = "Symmetry"', "variants = symmetry", 'Variants = ["spiral", "symmetry"]']
)
def test_a_variant_may_be_typed_loosely(line):
    typed = HOLED.replace('variants = ["symmetry"]', line)
    assert read(typed) == read(typed.replace("format = 2\n", "")) == read(HOLED)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("symmetry", "cipher", "unknown variant 'cipher'"),
        ("symmetry", "balance", "row 2 has 3"),
        ('["symmetry"]', "[[1]]", "variants must be"),
        ("a a *\na a b", "* *", "every place in it is a hole"),
        ("a a *\na a b", "a * a", "two separate patches"),
        ('b\n"""\n', 'b\n"""\n[clues]\n"*" = 1', "is for no region"),
        ('b\n"""\n', 'b\n"""\nmarks = "??# ???"', "has a hole there"),
        ('b\n"""\n', 'b\n"""\nwalls = [[1, 3, "below"]]', "between two cells"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(HOLED.replace(old, new))


def test_every_mix_comes_back_from_a_level_a_pack_and_the_clipboard():
    rng = random.Random(1)
    puzzles = [random_variant(rng, 6, 4, mix, holes) for mix in MIXES for holes in (0, 0.2)]
    puzzles = [replace(puzzle, title=f'"""{n}\\') for n, puzzle in enumerate(puzzles)]
    for puzzle in puzzles:
        assert read(write(puzzle, "toml")).puzzle == read(text_of(puzzle)).puzzle == puzzle
    text = pack.write(pack.holding("Mixed", [*map(Document, puzzles)]))
    assert text.startswith("format = 2")
    assert [(d.puzzle, d.puzzle.title) for d in read_all(text)] == [(p, p.title) for p in puzzles]
    assert pack.write(pack.parse(text)) == text


def test_marks_on_a_holed_board_come_back():
    document = Document(read(HOLED).puzzle, marks_of(read(HOLED).puzzle, "#.*/?#."))
    assert "#.*\n?#." in write(document, "toml")
    assert read(write(document, "toml")) == document


def test_plain_puzzles_are_written_as_before():
    assert write(PLAIN, "toml").startswith('format = 1\nregions = """')
    assert pack.write(pack.holding("Plain", [Document(PLAIN)])).startswith("format = 1")


@pytest.mark.parametrize("to", ["url", "pzprv3", "grid"])
def test_a_format_refuses_by_name_what_it_cannot_hold(to):
    with pytest.raises(PuzzleError, match="cannot hold the variant symmetry or holes"):
        write(read(HOLED), to)
    if to == "grid":
        with pytest.raises(PuzzleError, match="the variant borders"):
            write(PLAIN.with_variants(["borders"]), to)
    else:
        assert read(write(PLAIN.with_variants(["borders"]), to)).puzzle.variants == ("borders",)


@pytest.mark.parametrize("flags", ["b/", "v:/b/", "AB/"])
def test_the_flag_b_is_borders(flags):
    assert api.read(f"https://puzz.link/p?aqre/{flags}4/3/901s4g1") == PLAIN.with_variants(
        ["borders"]
    )


@pytest.mark.parametrize(
    "text",
    [
        "https://puzz.link/p?aqre/v:/4/3/901s4g1",
        "https://puzz.link/p?aqre/v:spiral/4/3/901s4g1",
        "v:\n" + write(PLAIN, "pzprv3"),
    ],
)
def test_a_marked_puzzle_opens_once_its_variant_is_said(text):
    [found] = pickle.loads(pickle.dumps(read_all(text)))
    assert isinstance(found, UnstatedVariant)
    assert found.document.puzzle == PLAIN
    assert api.read(text, variants=["paint"]) == PLAIN.with_variants(["paint"])


def test_a_pack_may_say_which_variant_a_link_is():
    row = '[[puzzles]]\nlink = "https://puzz.link/p?aqre/{}4/3/901s4g1"\n'
    text = f'format = 2\n{row.format("v:/")}variants = ["paint"]\n{row.format("v:/")}'
    said, unsaid = read_all(text)
    assert said.puzzle == PLAIN.with_variants(["paint"])
    assert isinstance(unsaid, UnstatedVariant)
