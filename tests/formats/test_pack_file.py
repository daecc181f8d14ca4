import pytest

from aqre import formats
from aqre.content import catalog
from aqre.engine.grid import PuzzleError
from aqre.formats import pack

LINK = '[[puzzles]]\nlink = "https://puzz.link/p?aqre/3/2/e8301"\n'
HEAD = 'format = 1\ntitle = "Two"\n'


def test_a_written_pack_reads_back_in_order_with_its_titles():
    puzzles = [entry.puzzle for entry in catalog.campaign()[:5]][::-1]
    text = pack.write(pack.holding('A "quoted" <title>', [formats.Document(p) for p in puzzles]))
    documents = formats.read_all(text)
    assert [(d.puzzle, d.puzzle.title) for d in documents] == [(p, p.title) for p in puzzles]
    assert {d.pack.title for d in documents} == {'A "quoted" <title>'}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD.replace("1", "3") + LINK, "update Aqre"),
        (HEAD + LINK + 'colour = "red"\n', "unknown key"),
        (HEAD + LINK + 'difficulty = "fiendish"\n', "fiendish"),
        (HEAD + LINK + "title = [\n", "not valid TOML"),
        (HEAD + "[play]\nhints = -1\n" + LINK, "hints must be 0 or more"),
        (HEAD + '[play]\nin_order = "perhaps"\n' + LINK, "true or false"),
        (HEAD + '[[puzzles]]\ntitle = "Lost"\n', "has no link"),
        (HEAD + '[[puzzles]]\nfile = "../01.toml"\n', "names the file"),
        (HEAD + '[[puzzles]]\nlink = "hello"\n', "not an Aqre link"),
        (LINK.replace("puzzles", "levels") * 2, "unknown key 'levels'"),
        (LINK.replace("[[puzzles]]", "") * 2, "the key 'link' is given twice"),
        (LINK.replace("[[puzzles]]", "[puzzles]") * 2, "the key 'link' is given twice"),
        (LINK + LINK.replace("puzzles", "puzzle"), "the key 'puzzles' is given twice"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_cause(text, cause):
    (error,) = formats.read_all(text)
    assert isinstance(error, PuzzleError)
    assert cause in str(error)


def test_one_bad_link_does_not_lose_the_others():
    outcomes = formats.read_all(HEAD + LINK + LINK.replace("3/2", "0/0") + LINK)
    assert [isinstance(outcome, PuzzleError) for outcome in outcomes] == [False, True, False]


@pytest.mark.parametrize(
    "slip",
    [
        lambda text: text.replace("puzzles]]", "puzzle]]").replace("chapters", "chapter"),
        lambda text: text.replace("title", "Title").replace("puzzles", "Puzzles"),
        lambda text: text.replace('"', ""),
        lambda text: text.replace('= "', "= “").replace('"', "”"),
        lambda text: text.replace("link =", "link:"),
        lambda text: "Two\n\n" + text.removeprefix(HEAD),
    ],
)
def test_a_pack_typed_with_a_slip_reads_as_the_clean_one(slip):
    chapter = '[[chapters]]\ntitle = "{}"\n' + LINK.replace("puzzles", "chapters.puzzles") * 2
    text = HEAD + LINK + 'title = "Bud"\n' + LINK + chapter.format("A") + chapter.format("B")
    found = formats.read_all(slip(text))
    assert [document.puzzle.title for document in found] == ["Bud", *[""] * 5]
    assert found[0].pack == formats.read(text).pack


def test_a_second_link_in_one_value_is_named_and_moves_no_other_puzzle():
    *found, error = formats.read_all(LINK.replace("e8301", "e8301 aqre/1/1/1") + LINK)
    assert found == formats.read_all(LINK * 2)
    assert "puzzle 1 of the pack has more than one link" in str(error)


def test_a_retired_technique_in_a_pack_is_read_as_its_family():
    (slot,) = pack.parse(
        '[[chapters]]\nteaches = "winding"\n[[chapters.puzzles]]\nlink = "aqre/3/2/e8301"\n'
        'teaches = "dead-exit"\nalso_needs = ["both-cases", "quad"]\n'
    ).slots
    assert (slot.chapter.teaches, slot.teaches) == ("barriers", "what-if")
    assert slot.also_needs == ("cases", "quad")
