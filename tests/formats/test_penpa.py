"""Penpa+ links: plain Aqre is read, and anything else is refused by name."""

import base64
import json
import random
import zlib
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aqre import formats
from aqre.engine.grid import PuzzleError, each, first
from aqre.session.draft import Draft
from boards import PUBLISHED, published, puzzle_of, random_puzzle

PUZZLE = puzzle_of("aabb/aabb/cccc", a=4, c=1)


def packed(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def drawing(puzzle=PUZZLE, *, margin=0, kind="square", tags=(), rules="", holes=0, **more):
    """The text inside a link, as Penpa+ writes it."""
    grid = puzzle.grid
    width, height = grid.width + 2 * margin, grid.height + 2 * margin
    across, points = width + 4, (width + 4) * (height + 4)

    def index(cell):
        row, column = grid.place(cell)
        return (row + margin + 2) * across + column + margin + 2

    edges = {}
    for cells, back in zip(puzzle.borders, (across, 1), strict=True):
        edges |= {f"{index(c) + points - back},{index(c) + points}": 2 for c in each(cells)}
    clued = (region for region in puzzle.regions if region.clue is not None)
    numbers = {str(index(first(r.cells))): [str(r.clue), 1, "1"] for r in clued}
    layer = {"zS": {}, "zN": numbers, "zE": edges}
    layer = {key: {**layer.get(key, {}), **more.get(key, {})} for key in (*layer, *more)}
    setter = "{zR:{z_:[zO]}," + ",".join(f"{k}:{json.dumps(v)}" for k, v in layer.items()) + "}"
    cells = [0, *map(index, each(grid.all & ~holes))]
    head = f"{kind},{width},{height},38,0,1,1,0,0,0,0,0,0,0,0,Title: Bud%2C open,Author: A,,{rules}"
    lines = [head, json.dumps([margin] * 4), "", setter, ""]
    lines += [json.dumps([b - a for a, b in pairwise(cells)]), *[""] * 11, json.dumps(tags)]
    return "\n".join(lines)


def link(text=None, **options):
    return "https://example.org/penpa-edit/#m=solve&p=" + packed(text or drawing(**options))


@pytest.mark.parametrize("seed", range(20))
def test_a_drawing_of_any_puzzle_reads_back(seed):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, rng.randint(1, 9), rng.randint(1, 9))
    assert formats.read(link(puzzle=puzzle, margin=seed % 3)).puzzle == puzzle


@pytest.mark.parametrize(
    "dress",
    [
        lambda url: url.partition("#")[2],
        lambda url: url.replace("#m=solve", "?m=edit") + "&a=RcrBCQAwCAPAXfL2",
        lambda url: quote(url, safe=":/#&="),
        lambda url: url.replace("+", " "),
        lambda url: "\r\n".join(url[at : at + 60] for at in range(0, len(url), 60)),
        lambda url: f"Try [this]({url}), it is good.\nAnd tell me",
    ],
)
def test_a_link_reads_however_it_is_passed_on(dress):
    (document,) = formats.read_all(dress(link(tags=["aqre"])))
    assert (document.puzzle, document.puzzle.title) == (PUZZLE, "Bud, open")


def test_links_of_both_kinds_keep_their_order():
    found = formats.read_all(f"aqre/1/1/1\n{link()}\nhttps://puzz.link/p?aqre/2/1/01\n{link()}")
    assert [document.puzzle.grid.width for document in found] == [1, 4, 2, 4]


def test_a_number_in_a_corner_is_its_cells_clue():
    found = formats.read(link(z1={str(4 * (8 * 7 + 20)): [" 2", 1]})).puzzle
    assert found == puzzle_of("aabb/aabb/cccc", a=4, b=2, c=1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "hex"}, "another grid, 'hex'"),
        ({"holes": 1}, "writing in a removed cell"),
        ({"tags": ["aqre", "heyawake"]}, "genre tag 'heyawake'"),
        ({"zY": {"18": [1, "circle_L", 2]}}, "symbols"),
        ({"zS": {"18": 1}}, "shaded or coloured cells"),
        ({"zC": {"1,2": 10}}, "cages"),
        ({"z4": {"74,75": 1}}, "erased grid lines"),
        ({"zX": {"1": 1}}, "unknown kind"),
        ({"zE": {"74,82": 12}}, "not solid black"),
        ({"zE": {"74,83": 2}}, "slanted"),
        ({"zN": {"20": ["A", 1, "1"]}}, "the clue 'A'"),
        ({"zN": {"20": ["2", 6, "1"]}}, "another style"),
        ({"zN": {"20": ["2_1", 1, "2"]}}, "another style"),
        ({"zN": {"9": ["2", 1, "1"]}}, "outside the cells"),
        ({"zN": {"19": ["2", 1, "1"]}}, "two clues"),
    ],
)
def test_what_is_not_plain_aqre_is_refused_by_name(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        formats.read(link(**options))


def test_a_link_that_is_cut_off_or_unpacks_to_too_much_is_refused():
    with pytest.raises(PuzzleError, match="cut off"):
        formats.read(link()[:-30])
    with pytest.raises(PuzzleError, match="more than 1 MB"):
        formats.read(link("0" * 20_000_000))


def test_rules_in_prose_reach_the_player_and_stay_with_the_puzzle(launch):
    player = launch()
    player.paste(link(rules="Aqre%2C but<br>no 2x2 <b>blocks</b>"))
    assert player.scene.body.startswith("Aqre, but\nno 2x2 <b>blocks</b>")
    player.click("OK", "Shade")
    player = launch()
    player.click("resume", "The setter’s rules")
    assert "no 2x2" in player.scene.body


@given(st.data())
def test_a_damaged_drawing_gives_a_puzzle_or_a_cause(data):
    text = drawing()
    for _ in range(data.draw(st.integers(1, 4))):
        at, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 6))
        junk = st.sampled_from(
            ["", "[]", "{}", "zO", "-1", "1e999", '"', ",", "\n", "9" * 30, "0.5"]
        )
        text = text[:at] + data.draw(junk) + text[at + length :]
    (found,) = formats.read_all(link(text or "x"))
    assert isinstance(found, formats.Document) or str(found)


def test_published_links_are_the_boards_that_they_are_known_as():
    boards = {record["id"]: formats.read(record["url"]).puzzle for record in published()}
    for line in PUBLISHED.with_name("penpa.jsonl").read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        found = formats.read(record["text"]).puzzle
        assert found.fingerprint == boards[record["same_board_as"]].fingerprint


def saved_by_penpa(name):
    lines = Path(__file__).with_name("penpa-inputs.jsonl").read_text(encoding="utf-8").splitlines()
    (found,) = formats.read_all(
        next(r["input"] for r in map(json.loads, lines) if r["name"] == name)
    )
    return found


def test_links_that_penpa_itself_saved():
    plain = formats.read("aqre/6/6/444400vvo3u0012345g").puzzle
    assert saved_by_penpa("plain").puzzle == plain
    assert saved_by_penpa("a thermometer drawn and erased").puzzle == plain
    worded = saved_by_penpa("a z in the words")
    assert (worded.puzzle.title, worded.puzzle.author) == ("Lazy Puzzle", "Gonzalez")
    assert worded.rules == "No four horizontally. Size is null."
    holed = saved_by_penpa("one cell removed").puzzle
    assert holed.grid.holes == 1 << plain.grid.cell(5, 5)
    assert holed.regions == tuple(r._replace(cells=r.cells & holed.grid.all) for r in plain.regions)
    assert "background picture" in str(saved_by_penpa("a background picture"))
    assert saved_by_penpa("turned right").puzzle == Draft.of(plain).rotated().puzzle()


@pytest.mark.parametrize(
    ("fields", "picture"),
    [
        ("90,1,1", "caa/caa/cbb/cbb"),
        ("180,1,1", "cccc/bbaa/bbaa"),
        ("270,1,1", "bbc/bbc/aac/aac"),
        ("0,-1,1", "bbaa/bbaa/cccc"),
        ("90,1,-1", "cbb/cbb/caa/caa"),
        ("90,-1,1", "aac/aac/bbc/bbc"),
    ],
)
def test_a_board_is_read_as_penpa_shows_it(fields, picture):
    turned = drawing().replace("38,0,1,1", f"38,{fields}")
    assert formats.read(link(turned)).puzzle == puzzle_of(picture, a=4, c=1)
