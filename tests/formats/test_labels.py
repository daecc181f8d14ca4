from itertools import cycle

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from aqre import formats, sharing
from aqre.formats import pack
from aqre.formats.document import credited

URL, OTHER = "https://puzz.link/p?aqre/4/3/901s4g1", "https://puzz.link/p?aqre/2/1/01"


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"[Spiral]({URL})", ["Spiral"]),
        (f"See [**One** [easy]]({URL}) and [Two]({OTHER}).", ["One [easy]", "Two"]),
        (f'<li><a href="{URL}" rel="x"><b>Spiral</b> &amp; bud</a></li>', ["Spiral & bud"]),
        (f"[url={URL}]Spiral[/url]", ["Spiral"]),
        (f"[{URL}]({URL})", [""]),
        (f"I liked {URL} a lot", [""]),
        (f"1. Spiral: {URL}\n2. Bud – {OTHER}\n", ["Spiral", "Bud"]),
        (f"1) {URL}\n2) {OTHER}", ["", ""]),
        (f"{URL}\tSpiral\n{OTHER},Bud", ["Spiral", "Bud"]),
        (f"Spiral\n{URL}\n\n2. Bud:\n{OTHER}\n", ["Spiral", "Bud"]),
        (f"Week 1\n\nSpiral\n{URL}\nBud\n{OTHER}", ["Spiral", "Bud"]),
        (f"Week 1\n{URL}\n{OTHER}", ["", ""]),
        (f"{URL}\nSpiral\n{OTHER}\n2024\n", ["Spiral", "2024"]),
        (f"Week 1\n\n{URL}\nSpiral\n\n{OTHER}\nBud\n\nEnjoy!", ["Spiral", "Bud"]),
        (f"{URL}\n\nSpiral\n\n{OTHER}\n\nBud", ["Spiral", "Bud"]),
        (f"{URL[:-4]}\n{URL[-4:]}\n{URL[:-3]}\n{URL[-3:]}", ["", ""]),
        (f"Try {URL} and then {OTHER}!", ["", ""]),
    ],
)
def test_a_links_label_is_its_title(text, titles):
    assert [document.puzzle.title for document in formats.read_all(text)] == titles


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_file_keeps_order_titles_and_credit(encoding):
    level = 'title = "Zweite \\"Blüte\\""\nauthor = "A"\nlicence = "CC0"\nregions = "a b"\n'
    documents = [formats.read(f"[First]({URL})"), formats.read(level)]
    text = pack.write(pack.holding("Mine", documents)).replace("\n", "\r\n")
    found = formats.read_all(text.encode(encoding))
    assert found == documents
    assert [(d.pack.title, d.puzzle.title) for d in found] == [
        ("Mine", "First"),
        ("Mine", 'Zweite "Blüte"'),
    ]
    assert (found[1].puzzle.author, found[1].notes) == ("A", {"licence": "CC0"})


def test_one_bad_link_does_not_cost_a_pack_its_others():
    bad, good = formats.read_all(f'[[puzzles]]\nlink = "aqre/4/3/9"\n[[puzzles]]\nlink = "{URL}"')
    assert ("cut off" in str(bad), good.puzzle.grid.width) == (True, 4)


@given(st.lists(st.text(max_size=120), min_size=1, max_size=4))
@example(["2024", "1. First", "", "**a** &amp; %41", URL, 'regions = "a"', "- [x](y):"])
def test_a_list_of_links_that_we_write_reads_back_whole(titles):
    plain = formats.read(URL).puzzle
    puzzles = cycle([plain, plain.with_variants(["balance"])])
    documents = [formats.Document(credited(next(puzzles), title)) for title in titles]
    links, _ = sharing.text_of(sharing.Order(documents, "link"))
    found = formats.read_all(links.replace("\n", "\r\n").encode())
    assert [(d.puzzle, d.puzzle.title) for d in found] == [
        (d.puzzle, d.puzzle.title) for d in documents
    ]


def test_a_pack_typed_with_slips_reads_or_names_the_cause():
    typed = f'[[puzzle]]\ntitle = "One"\nlink = "{URL}"\n[[puzzle]]\nlink = "{OTHER}"\n'
    assert [document.puzzle.title for document in formats.read_all(typed)] == ["One", ""]
    *_, error = formats.read_all(f'[[puzzles]]\nlink = "{URL} {OTHER}"\n')
    assert "more than one link" in str(error)
