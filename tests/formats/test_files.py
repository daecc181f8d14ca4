import io
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest

from aqre.engine.grid import PuzzleError
from aqre.formats import Document, limited, read, read_all, read_file, write
from boards import marks_of, puzzle_of

PUZZLE = puzzle_of("aabb/aabb/cccc", a=4, c=1)
LEVEL = 'format = 1\nregions = """\na a b b\na a b b\nc c c c\n"""\n\n[clues]\na = 4\nc = 1\n'
GRID = "3 4\n4 - - -\n- - - -\n1 - - -\n1 1 2 2\n1 1 2 2\n3 3 3 3\n"
PZPRV3 = (
    "pzprv3.1/aqre/3/4/0 1 0 /0 1 0 /0 0 0 /0 0 0 0 /1 1 1 1 /4 . . . /. . . . /1 . . . /"
    "# # + . /# # # . /. # . . /"
).replace("/", "\n")
LINK = "https://puzz.link/p?aqre/4/3/901s4g1"
MARKED = Document(PUZZLE, marks_of(PUZZLE, "##.?/###?/?#??"))
MEGABYTE = 1 << 20
each_format = pytest.mark.parametrize(
    "text", [LEVEL, GRID, PZPRV3, LINK], ids=["toml", "grid", "pzprv3", "url"]
)


def with_key(line):
    return LEVEL.replace("[clues]", f"{line}\n[clues]")


def test_what_each_writer_writes():
    assert write(PUZZLE, "toml") == LEVEL
    assert write(PUZZLE, "grid") == GRID
    assert write(MARKED, "pzprv3") == PZPRV3
    assert write(PUZZLE, "url") == LINK


@each_format
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding(text, encoding):
    puzzle = read(f"Bob’s café\n{text}".encode(encoding)).puzzle
    assert puzzle == PUZZLE
    assert puzzle.title == ("" if text == LINK else "Bob’s café")


@each_format
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("\n", "  \n\n  "),
        lambda text: "\ufeff\n\n" + text.rstrip(),
        lambda text: "Puzzle 12 / easy\n=========\n" + text,
        lambda text: "Hard, par = 20\n" + text,
        lambda text: "# From example.org/Aqre/001.htm\n" + text,
        lambda text: f"```text\n{text}\n```\n",
        str.upper,
    ],
)
def test_any_spacing_and_case(text, change):
    [document] = read_all(change(text))
    assert document.puzzle == PUZZLE


@pytest.mark.parametrize("to", ["toml", "grid", "pzprv3"])
def test_files_one_after_another(to):
    other = puzzle_of("ab")
    text = write(PUZZLE, to) + write(other, to) + write(PUZZLE, to)
    assert [document.puzzle for document in read_all(text)] == [PUZZLE, other, PUZZLE]


@pytest.mark.parametrize("text", [GRID, PZPRV3])
def test_slashes_for_line_breaks(text):
    assert read(text.replace("\n", "/")).puzzle == PUZZLE


@pytest.mark.parametrize("drawn_on", ["{}", "Try ({}).", "See {}.", "{} is fun", "{}&fbclid=1"])
@pytest.mark.parametrize("title", ["", "A/B (c) & d"])
def test_a_pzprv3_file_inside_a_link(drawn_on, title):
    text = write(replace(MARKED, puzzle=replace(PUZZLE, title=title)), "pzprv3")
    link = "https://puzz.link/p?" + "/".join(quote(line, safe="") for line in text.split("\n"))
    [document] = read_all(drawn_on.format(link))
    assert (document, document.puzzle.title) == (MARKED, title)


@pytest.mark.parametrize(
    "tail",
    [
        "0 -1 0 \n0 0 0 \n0 0 0 \n0 0 0 0 \n-1 0 0 0 \n",
        "TrialData(1)\n" + PZPRV3.split("\n", 4)[4],
        'history:{"type": "pzpr"}',
        'info:{"metadata": {"source": "https://puzz.link/p?aqre/1/1/"}}',
        "info:{ damaged",
    ],
)
def test_what_may_follow_the_marks_of_a_pzprv3_file(tail):
    assert read_all(PZPRV3 + tail) == [MARKED]


def test_a_pzprv3_file_may_have_no_marks():
    assert read(PZPRV3[: PZPRV3.index("#")]) == Document(PUZZLE)


def test_an_old_room_id_on_two_patches_makes_two_rooms():
    assert read("pzprv3/aqre/1/3/2/0 1 0/1 . -").puzzle == puzzle_of("abc", a=1, c="?")


def test_a_pzprv3_clue_stands_at_the_top_of_the_leftmost_column():
    assert write(puzzle_of("ab/bb", b=2), "pzprv3").split("\n")[7:9] == [". . ", "2 . "]


def test_labels_are_any_words_in_either_case():
    level = 'regions = """\nÉté été pond POND\nété été pond pond\n3 3 3 3"""\n[clues]\nÉTÉ=4\n3=1'
    assert read(level).puzzle == PUZZLE


def test_labels_that_cannot_be_one_region_differ_by_case():
    assert read('regions = "a b A"\nclues = {A = 1}').puzzle == puzzle_of("abc", c=1)
    assert read('regions = "a A"\nclues = {a = 0, A = 1}').puzzle == puzzle_of("ab", a=0, b=1)


def test_a_level_keeps_its_grade_and_a_link_in_its_title():
    document = read(with_key('title = "after aqre/1/1/1"\ngrade = "quad"\nsource = "a book"'))
    assert document == Document(PUZZLE, grade="quad")
    assert document.puzzle.title == "after aqre/1/1/1"


@pytest.mark.parametrize(
    "text, cause",
    [
        (LEVEL.replace("format = 1", "format = 3\nshape = 6"), "format = 3, which is newer"),
        (LEVEL.replace("format = 1", "format = 0"), "format must be"),
        (LEVEL.replace("c c c c", "b c c c"), "'b'.*two separate patches.*row 3, column 1"),
        (LEVEL.replace("c c c c", "c c c"), "row 3 of regions is ragged"),
        (LEVEL + "z = 1", "'z' is for no region"),
        (LEVEL + "A = 1", "two clues"),
        (LEVEL + "b = 5", "5 is larger than its region: 'b', at row 1, column 3"),
        (LEVEL + "b = -1", "whole number"),
        (LEVEL + "b = true", "whole number"),
        (LEVEL + "b = 1.5", "whole number"),
        (LEVEL + "b = 0x" + "f" * 5000, "whole number"),
        (LEVEL + "b = ?", "line 11"),
        (LEVEL + "a = 3\n", "line 11: the key 'a' is given twice"),
        (LEVEL + "b = 1,000\n", "whole number"),
        (with_key("title = Puzzle #1"), "line 8"),
        (LEVEL + "walls = []", "above \\[clues\\]"),
        (LEVEL.replace("[clues]", "[cules]"), "unknown key 'cules'"),
        (LEVEL.replace("[clues]", ""), "unknown key 'a'"),
        (with_key('walls = [[1, 4, "right"]]'), "wall 1 .* between two cells"),
        (with_key('walls = [[1, 1, "left"]]'), "wall 1"),
        (with_key('walls = [[3, 2, "right"]]'), "walls divide the region at row 3, column 1"),
        (with_key("title = [3]"), "title must be text"),
        (with_key("notes = " + "[" * 5000), "line 8"),
        (with_key("a." * 5000 + "a = 1"), "line 8"),
        ("format = 1", "no regions"),
        ('regions = "' + "a " * 65 + '"', "64×64"),
        (PZPRV3.replace("aqre", "lits"), "not an Aqre puzzle.*'lits'"),
        ("v:\n" + PZPRV3, "variant"),
        ("Title\nv:twos\n" + PZPRV3, "variant"),
        (PZPRV3.replace("3.1", "3.2"), "newer"),
        (PZPRV3.replace("\n3\n", "\n65\n"), "64×64"),
        (PZPRV3.replace("4 . . .", "4 2 . ."), "two clues"),
        (PZPRV3.replace("1 1 1 1", "1 1 2 1"), "row 2, column 3 of the up-down borders"),
        (PZPRV3.replace("0 0 0 \n", "0 0 \n", 1), "line 7"),
        (PZPRV3[: PZPRV3.index("1 . . .")], "cut off: row 3 of the clues"),
        (GRID.replace("3 4", "4 3"), "line 2"),
        (GRID.replace("3 4", "300 4"), "64×64"),
        (GRID.replace("4 -", "4 ten"), "row 1, column 2 is 'ten'"),
        (GRID.replace("3 3 3 3", "3 3 3 1"), "two separate patches"),
        (GRID + "3 3 3 3", "more rows"),
        (GRID[:-8], "cut off"),
        ("2 2\nx -\nx x", "a solution, not a puzzle"),
        (" \n", "empty"),
        ("Dear diary", "no Aqre puzzle found"),
        (b"PK\3\4\x14\0\0\0\x08\0\0\0\x9c\xe1", "not a text file"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text)


@each_format
def test_the_limit_on_one_puzzle(text):
    assert read(text.ljust(MEGABYTE)).puzzle == PUZZLE
    for long in (text.ljust(MEGABYTE + 1), text + "é" * (MEGABYTE // 2)):
        with pytest.raises(PuzzleError, match="1 MB"):
            read(long)


def test_a_long_stream_is_not_read_to_its_end():
    stream = io.BytesIO(b"x" * 3 * MEGABYTE)
    [error] = read_all(limited(stream))
    assert "1 MB" in str(error)
    assert stream.tell() == MEGABYTE + 1


def test_a_list_of_links_may_pass_the_limit_on_one():
    text = f"{LINK} {'prose ' * 100_000}\n" * 2 + LINK + " and" * (MEGABYTE // 3)
    first, second, third = read_all(limited(io.BytesIO(text.encode())))
    assert first == second == Document(PUZZLE)
    assert "1 MB" in str(third)


def test_a_file_that_cannot_be_opened_is_an_error_not_an_exception(tmp_path):
    assert "is a folder" in str(read_file(tmp_path)[0])
    for name in ("absent.toml", "nul\0"):
        assert "cannot read" in str(read_file(tmp_path / name)[0])


def test_the_examples_of_the_manual():
    page = Path(__file__).parents[2] / "docs" / "formats.md"
    examples = page.read_text(encoding="utf-8").split("```")[1::2]
    assert [read(text.partition("\n")[2]).puzzle for text in examples[:4]] == [PUZZLE] * 4


def test_a_pack_typed_with_quotes_too_many_or_too_few_reads_the_same():
    pack = 'format = {}\ntitle = {}\n[play]\nhints = {}\nin_order = {}\n[[puzzles]]\nlink = "{}"'
    link = write(PUZZLE, "url")
    clean = read(pack.format("1", '"2030"', "2", "true", link))
    assert read(pack.format('"1"', "2030", '" 2"', '"True"', link)).pack == clean.pack
    assert (clean.pack.title, clean.pack.options[:2]) == ("2030", (2, True))


@pytest.mark.parametrize(("row", "slip"), [("0 0 0 0", "10 0 0 0"), ("# # + .", "# # +. .")])
def test_two_symbols_in_one_cell_of_a_pzprv3_file_are_refused(row, slip):
    with pytest.raises(PuzzleError, match="not one of"):
        read(PZPRV3.replace(row, slip))
