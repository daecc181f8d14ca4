import pickle
import random
import tomllib
from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from aqre.engine.grid import Grid, PuzzleError, first
from aqre.engine.marks import Marks
from aqre.engine.puzzle import Borders, Puzzle
from aqre.formats import Document, plain, read, read_all, write
from boards import puzzle_of, random_puzzle

FORMATS = ("url", "toml", "pzprv3", "grid")
CHARACTERS = st.text(st.characters())
FRAGMENTS = [
    *("aqre/", "pzprv3.1", "pzprv3", "aqre", "https://puzz.link/p?", "v:", "b", "info:{", "%2"),
    *(
        "format = 1",
        "regions = ",
        '"""',
        "[clues]",
        "walls = [[",
        "a = ",
        "%20",
        "&#",
        "²",
        "](",
    ),
    *'0123 4\n\n//.-+=#?ag"[],\0',
]


@st.composite
def documents(draw, sides=range(1, 13)):
    """Any board: walls that divide nothing, `?` clues, large numbers and marks included."""
    grid = Grid(draw(st.sampled_from(sides)), draw(st.sampled_from(sides)))
    rng = random.Random(draw(st.integers(0, 2**32)))

    def some(thinning):
        cells = grid.all
        for _ in range(thinning):
            cells &= rng.getrandbits(grid.all.bit_length())
        return cells

    borders = Borders(*(some(draw(st.integers(0, 4))) for _ in "xy"))
    share = draw(st.sampled_from([0.02, 0.5, 1]))
    clues = {
        first(room): rng.choice(["?", rng.randint(0, room.bit_count()), room.bit_count()])
        for room in borders.rooms(grid)
        if rng.random() < share
    }
    shaded = some(1)
    return Document(Puzzle.from_borders(grid, borders, clues), Marks(shaded, some(1) & ~shaded))


def survives_every_format(document):
    assert read_all(write(document, "toml")) == [document]
    assert read_all(write(document, "pzprv3")) == [document]
    assert read_all(write(document, "url")) == [Document(document.puzzle)]
    without_walls = replace(document.puzzle, walls=Borders())
    assert read_all(write(document, "grid")) == [Document(without_walls)]


@settings(max_examples=150)
@given(documents())
def test_any_puzzle_survives_every_format(document):
    survives_every_format(document)


@settings(max_examples=8)
@given(documents([64, 1, 37]))
def test_the_largest_and_thinnest_puzzles_survive_too(document):
    survives_every_format(document)


@given(CHARACTERS, CHARACTERS)
@example("<b>x</b> & ../y", '"""\n[clues]\nb = 1')
@example("pzprv3.1/aqre/ info:{ %20", "} \\ aqre/1/1/1 \0\x1b\u202e")
@example("a." * 300, "a\xa0b\u200b")
def test_titles_survive_as_plain_text(title, author):
    puzzle = replace(puzzle_of("ab", a=1), title=title, author=author)
    assert tomllib.loads(write(puzzle, "toml")).get("title", "") == plain(title)
    for to in ("toml", "pzprv3"):
        [document] = read_all(write(puzzle, to))
        assert document.puzzle == puzzle
        assert (document.puzzle.title, document.puzzle.author) == (plain(title), plain(author))


def gives_puzzles_or_clear_errors(data):
    found = read_all(data)
    assert found
    for result in pickle.loads(pickle.dumps(found)):
        if isinstance(result, PuzzleError):
            assert 10 < len(str(result)) < 400
            assert plain(str(result)) == str(result)
        else:
            assert read(write(result, "toml")) == result


@settings(max_examples=300)
@given(CHARACTERS | st.binary() | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_text_gives_puzzles_or_clear_errors(data):
    gives_puzzles_or_clear_errors(data)


def test_any_damage_gives_puzzles_or_clear_errors():
    rng = random.Random(0)
    for _ in range(2000):
        text = write(random_puzzle(rng, rng.randint(1, 4), rng.randint(1, 4)), rng.choice(FORMATS))
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *FRAGMENTS]) + text[at + rng.choice([0, 1, 9]) :]
        gives_puzzles_or_clear_errors(text)


@given(documents(range(2, 7)), st.sampled_from(["pzprv3", "grid"]))
def test_a_lost_or_doubled_line_never_gives_another_puzzle(document, to):
    text = write(document, to)
    lines = text.splitlines()
    for at in range(len(lines)):
        for damaged in (lines[:at] + lines[at + 1 :], lines[: at + 1] + lines[at:], lines[:at]):
            for result in read_all("\n".join(damaged)):
                assert isinstance(result, PuzzleError) or result.puzzle == read(text).puzzle


@given(
    documents(),
    st.lists(
        st.sampled_from(
            ["a", "bad", "idea", "be", "fed", "2", "10", "hi", "Go,", "(ok)", "...", "?"]
        )
    ),
)
def test_prose_never_changes_a_whole_link(document, words):
    for gap in (" ", "\n", ". "):
        text = gap.join([*words, write(document, "url"), *words])
        assert read_all(text) == [Document(document.puzzle)]
