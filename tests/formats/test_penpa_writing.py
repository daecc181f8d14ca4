"""Our own Penpa+ links."""

import base64
import json
import random
import zlib
from dataclasses import replace

import pytest

from aqre import api, formats
from aqre.formats import Document, penpa
from boards import MIXES, puzzle_of, random_variant

WORDS = '<b>Zoë</b>, zO zZ 蘭 & %2C &amp; "number"'


def unpacked(link, key):
    packed = link.partition(f"&{key}=")[2].partition("&")[0]
    return zlib.decompress(base64.b64decode(packed), -zlib.MAX_WBITS).decode()


@pytest.mark.parametrize("variants", MIXES)
def test_a_link_is_read_back_whole(variants):
    rng = random.Random(1)
    for holes in (0, 0.2, 0.7):
        puzzle = replace(random_variant(rng, 6, 5, variants, holes), title=WORDS, author=WORDS)
        notes = {"rules": f"{WORDS}\nOne more <br> line.", "source": "https://example.org/a"}
        back = formats.read(penpa.write(Document(puzzle, notes=notes), None))
        assert (back.puzzle, back.notes) == (puzzle, notes)
        assert back.puzzle.title == back.puzzle.author == WORDS


def test_a_row_of_holes_is_not_taken_for_a_margin():
    puzzle = puzzle_of("***/*ab", a="?", b=1)
    assert formats.read(formats.write(puzzle, "penpa")) == Document(puzzle)


def test_a_hole_inside_the_board_is_crossed_out_and_a_notch_is_not():
    link = formats.write(puzzle_of("*aa/a*a/aaa"), "penpa")
    edges = json.loads(unpacked(link, "p").split("\n")[3])["lineE"]
    # The sheet has 7×7 middles and then the corners. The hole's middle is point 24.
    assert {key for key in edges if edges[key] == 80} == {"65,73", "66,72"}


def test_words_reach_penpa_as_text():
    link = formats.write(replace(puzzle_of("ab", "paint"), title=WORDS), "penpa")
    head = unpacked(link, "p").split("\n")[0]
    assert "<" not in head and len(head.split(",")) == 21
    assert "Each region is either all shaded or all white." in head


def test_a_rule_that_was_reworded_in_penpa_is_shown_to_the_player():
    drawing = unpacked(formats.write(puzzle_of("ab", "paint"), "penpa"), "p")
    drawing = drawing.replace(
        "Each region is either all shaded or all white.", "Except the top one."
    )
    packed = zlib.compress(drawing.encode(), wbits=-zlib.MAX_WBITS)
    back = formats.read(f"m=solve&p={base64.b64encode(packed).decode()}")
    assert back.puzzle.variants == ("paint",)
    assert back.rules.startswith("Variant (paint): Except the top one.")


def test_only_a_unique_puzzle_has_an_answer_check():
    link = api.write(puzzle_of("aab/acb", a=3, b=0, c=1), "penpa")
    assert json.loads(unpacked(link, "a")) == [["16", "17", "23", "24"], [], [], [], [], []]
    assert "&a=" not in api.write(puzzle_of("ab"), "penpa")
