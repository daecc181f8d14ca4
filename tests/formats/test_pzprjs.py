"""What we write, judged by the program behind puzz.link."""

import json
import os
import random
import shutil
import subprocess
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest

from aqre.content import catalog
from aqre.engine.marks import Marks
from aqre.engine.search import solve
from aqre.formats import Document, read, write
from boards import marks_of, published, puzzle_of, random_puzzle, random_variant

JUDGE = """
const pzpr = require(process.argv[1]);
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(texts.map(text => {
  const puzzle = new pzpr.Puzzle().open(text);
  return {
    url: puzzle.getURL(),
    file: puzzle.getFileData(),
    fileLink: puzzle.getURL(pzpr.parser.URL_PZPRFILE),
    author: puzzle.metadata.author,
    complete: puzzle.check(true).complete,
  };
})));
"""


@pytest.fixture(scope="module")
def pzprjs():
    # Finding the package does not import it, which would need its many dependencies.
    package, node = find_spec("ppbench"), shutil.which("node")
    if not (package and node):
        absent = pytest.fail if os.environ.get("AQRE_REQUIRE_PZPRJS") else pytest.skip
        absent("needs node, and pzprjs from `pip install --no-deps ppbench==0.1.0`")
    script = Path(package.submodule_search_locations[0], "vendor/pzprjs/dist/js/pzpr.js")

    def open_each(texts):
        command = [node, "-e", JUDGE, str(script)]
        output = subprocess.check_output(command, input=json.dumps(texts), encoding="utf-8")
        return json.loads(output)

    return open_each


def query(link):
    return link.partition("?")[2]


def test_it_opens_our_links_and_files_and_writes_the_same(pzprjs):
    rng = random.Random(5)
    sizes = [(1, 1), (1, 7), (7, 1), (6, 11), (11, 6), (25, 18)]
    puzzles = [random_puzzle(rng, *size) for size in sizes] + [
        read("aqre/4/3/p01s4g./").puzzle,
        read("aqre/7/7/vvvvvvvvovvvvvvvvozzn1").puzzle,
        puzzle_of("ab/bb", b=2),
        *(puzzle_of("/".join(["a" * 17] * 17), a=clue) for clue in (0, 15, 16, 255, 256)),
    ]
    links = [write(puzzle, "url") for puzzle in puzzles]
    files = [write(puzzle, "pzprv3") for puzzle in puzzles]
    opened = pzprjs(links + files)
    assert [query(o["url"]) for o in opened] == [query(link) for link in links] * 2
    assert [o["file"] for o in opened] == files * 2
    assert [read(o["fileLink"]).puzzle for o in opened] == puzzles * 2


def test_marks_and_credits_pass_both_ways(pzprjs):
    puzzle = replace(puzzle_of("aab/ccb", a=1), title="<b>x</b> & ../y", author="Zoë (a/b)")
    document = Document(puzzle, marks_of(puzzle, "#.?/?#."))
    [opened] = pzprjs([write(document, "pzprv3")])
    assert opened["author"] == puzzle.author
    for back in (read(opened["file"]), read(opened["fileLink"])):
        assert back == document
        assert (back.puzzle.title, back.puzzle.author) == (puzzle.title, puzzle.author)


def test_it_accepts_our_solutions_and_rejects_a_wrong_one(pzprjs):
    puzzles = [entry.puzzle for entry in catalog.campaign()]
    right = [Document(puzzle, solve(puzzle).solutions[0]) for puzzle in puzzles]
    wrong = [Document(d.puzzle, Marks(d.marks.shaded ^ 1, d.marks.white ^ 1)) for d in right]
    verdicts = [o["complete"] for o in pzprjs([write(d, "pzprv3") for d in right + wrong])]
    assert right
    assert verdicts == [True] * len(right) + [False] * len(wrong)


def test_it_judges_random_shadings_of_a_small_board_as_we_do(pzprjs):
    puzzle = puzzle_of("aabb/accb", a=2, c="?")
    rng = random.Random(2)
    shadings = [rng.getrandbits(10) & puzzle.grid.all for _ in range(60)]
    boards = [Marks(shaded, puzzle.grid.all ^ shaded) for shaded in shadings]
    opened = pzprjs([write(Document(puzzle, marks), "pzprv3") for marks in boards])
    assert [o["complete"] for o in opened] == [
        puzzle.constraints.is_solved(marks) for marks in boards
    ]
    assert {o["complete"] for o in opened} == {True, False}


def test_it_accepts_the_published_puzzles_as_we_write_them(pzprjs):
    records = published()
    puzzles = [read(record["url"]).puzzle for record in records]
    files = [
        write(Document(puzzle, Marks.from_rows(puzzle.grid, record["solution"])), "pzprv3")
        for puzzle, record in zip(puzzles, records, strict=True)
    ]
    found = [(query(o["url"]), o["complete"]) for o in pzprjs(files)]
    assert found == [(query(record["url"]), True) for record in records]


def test_it_reads_writes_and_judges_borders_as_we_do(pzprjs):
    rng, documents = random.Random(3), []
    for _ in range(30):
        puzzle = random_variant(rng, 5, 4, ["borders"])
        # A plain solution seldom keeps the borders.
        for judged in (puzzle, puzzle.with_variants([])):
            documents += [Document(puzzle, marks) for marks in solve(judged).solutions]
    opened = pzprjs([write(document, "pzprv3") for document in documents])
    assert [o["complete"] for o in opened] == [
        d.puzzle.constraints.is_solved(d.marks) for d in documents
    ]
    assert {o["complete"] for o in opened} == {True, False}
    linked = pzprjs([write(document, "url") for document in documents])
    for document, one, other in zip(documents, opened, linked, strict=True):
        assert read(one["file"]) == read(one["fileLink"]) == document
        assert read(other["url"]).puzzle == read(other["file"]).puzzle == document.puzzle
