import json
import random
from pathlib import Path
from urllib.parse import quote

import pytest

from aqre import formats
from aqre.engine.grid import PuzzleError
from aqre.formats import Document, read, read_all, write
from boards import published, puzzle_of, random_puzzle

SITE = "https://puzz.link/p?aqre/"
LINK = SITE + "4/3/901s4g1"
SHORT = SITE + "4/3/901s4"
OTHER = SITE + "5/1/412"
INPUTS = Path(__file__).with_name("inputs.jsonl").read_text(encoding="utf-8").splitlines()
CAUSES = {
    "marked as a variant with unstated rules": "marked as a variant",
    "bad border character": "bad border character 'z'",
    "clue exceeds room size": "clue 5 does not fit",
}


def links(text):
    return [write(d, "url") if isinstance(d, Document) else "error" for d in read_all(text)]


@pytest.mark.parametrize("case", [*map(json.loads, INPUTS)], ids=lambda case: case["name"])
def test_inputs_as_people_bring_them(case):
    [found] = read_all(case["input"])
    if case["expect"].startswith("refuse: "):
        cause = case["expect"].removeprefix("refuse: ")
        assert isinstance(found, PuzzleError)
        assert CAUSES.get(cause, cause) in str(found)
    else:
        expected = read(case["expect"].removeprefix("same as ")).puzzle
        assert (found.puzzle.grid, found.puzzle.regions) == (expected.grid, expected.regions)


def test_a_link_means_its_board():
    assert read(LINK).puzzle == puzzle_of("aabb/aabb/cccc", a=4, c=1)


@pytest.mark.parametrize(
    "link",
    [
        SITE + "4/3/p01s4g1",
        SITE + "4/3/901s4g./",
        SITE + "1/1/g",
        SITE + "6/6/000000000000-12",
        SITE + "24/24/" + "0" * 222 + "+120",
        SITE + "64/64/" + "0" * 1614 + "=000",
        SITE + "7/7/vvvvvvvvovvvvvvvvozzn1",
    ],
    ids=lambda link: link[25:45],
)
def test_a_link_comes_back_as_it_went_in(link):
    assert links(link) == links(write(read(link), "toml")) == [link]


def test_published_links_return_through_every_format():
    for record in published():
        document = read(record["url"])
        for to in ("toml", "pzprv3"):
            assert links(write(document, to)) == [record["url"]]
        assert read(write(document, "grid")).puzzle.regions == document.puzzle.regions


@pytest.mark.parametrize("link, whole", [(LINK, LINK), (SHORT, SHORT + "h")])
@pytest.mark.parametrize(
    "drawn_on",
    [
        "Try {} before bed",
        "Try {}.",
        "Try {}. It is good.",
        "Have you seen {}?",
        "{}, and tell me",
        "({})",
        "(see {}).",
        "<{}>",
        '"{}"',
        "“{}”",
        "**{}**",
        "_{}_",
        "`{}`",
        "||{}||",
        "```\n{}\n```",
        "[a puzzle]({})",
        '[a puzzle]({} "title")',
        "[{0}]({0})",
        "[puzz.link/p?aqre/4/3/90…]({})",
        '<a href="{}">a puzzle</a>',
        '<a href="{0}">{0}</a>',
        '<a href="{}" rel="x">puzz.link/p?aqre/4/3/9...</a>',
        "[url={}]a puzzle[/url]",
        "[url={0}]{0}[/url]",
        "{}&amp;fbclid=abc",
        "{}#top",
        "{}?utm_source=a1",
        "My puzzle\n\n\t{}\t\n\nhave fun",
        "{}\nhi",
        "{}\nbed",
        "{}\n2024",
        "{}\nhttps://example.org/posts/12345",
        "{}\n2. That was all",
        "{}\n-- \nAnn",
        "Aqre/Heyawake fans, see example.org/Aqre/001.htm or example.org/x/aqre/issues: {}",
        "Unlike https://puzz.link/p?nurikabe/2/2/j this is an Aqre: {}",
        "問題「{}」です",
        "{}です",
    ],
)
def test_a_link_is_found_in_prose(link, whole, drawn_on):
    assert links(drawn_on.format(link)) == [whole]


@pytest.mark.parametrize(
    "text",
    [
        LINK.upper(),
        LINK + "xyz",
        LINK.replace("aqre", "Aqre"),
        LINK.replace("aqre/", "aqre/ac/"),
        LINK.replace("/", "\\/"),
        LINK.replace("/", "&#x2F;"),
        LINK.replace("aqre", "type=editor&amp;aqre\\_edit"),
        LINK.replace("1s", "1\u200bs"),
        quote(LINK, safe=""),
        "https://example.org/out?u=" + quote(quote(LINK, safe=""), safe="") + "&h=1a",
        "> " + LINK.replace("901", "901\n> ") + "\n> enjoy",
        "> " + LINK.replace("aqre", "aq \n>  re"),
        f"See <{LINK[:-1]}\n1> and more",
        LINK.replace("901", "901=\r\n"),
        LINK.replace("s4", "s4\n") + " is a nice one",
    ],
)
def test_other_spellings_of_a_link(text):
    assert links(text) == [LINK]


@pytest.mark.parametrize(
    "text, body",
    [
        ("Try {}4g.", "4g./"),
        ("Try {}4g..", "4g./"),
        ("Try {}4g./.", "4g./"),
        ("Try {}4g., please", "4g./"),
        ("Try {}4g1...", "4g1"),
        ("Try {}4.", "4h"),
        ("Try {}4./", "4.g"),
        ("Try {}4/.", "4h"),
        ("{}4.", "4.g"),
        ("{}4.\n1", "4.1"),
        ("{}4\n.\n1", "4.1"),
        ("{}\n4", "4h"),
    ],
)
def test_a_full_stop_is_told_from_a_question_mark_clue(text, body):
    start = SITE + "4/3/901s"
    assert links(text.format(start)) == [start + body]


def test_a_link_may_be_wrapped_anywhere():
    rng = random.Random(1)
    for _ in range(12):
        link = write(random_puzzle(rng, rng.randint(1, 12), rng.randint(1, 12)), "url")
        for cut in range(1, len(link)):
            text = f"Look:\n{link[:cut]}\n{link[cut:]}\nand also\n{OTHER}"
            assert links(text) == [link, OTHER], text
        for width in (1, 7, 30):
            text = "\r\n".join(link[i : i + width] for i in range(0, len(link), width))
            assert links(f"{text}\n{text}") == [link, link], text


@pytest.mark.parametrize(
    "gap", ["\n", '"\n> ', "|", "<br>", " ", ",", ", ", ";", "\t", "\n\n", " and then ", "\n- ", ""]
)
def test_several_links_give_one_result_each(gap):
    text = gap.join([SHORT, SITE + "4/3/901", OTHER, SITE + "v:/4/3/901s4g1", LINK])
    assert links(text) == [SHORT + "h", "error", OTHER, "error", LINK]
    assert links(text.replace("https://puzz.link/p?", "")) == links(text) or not gap


@pytest.mark.parametrize("marker", ["{}. ", "{}) ", "{} ", "Level{}\n"])
def test_the_numbers_of_a_list_are_not_clues(marker):
    text = f"{marker.format(1)}{SHORT}g\n{marker.format(2)}{OTHER}"
    assert links(text) == [SHORT + "h", OTHER]


def test_a_wrapped_link_may_end_like_the_number_of_a_list():
    assert links(f"Try {SITE}4/3/901s\n421. Or not") == [SITE + "4/3/901s421"]


def test_another_genre_on_a_line_of_a_list_keeps_its_place():
    foreign = "https://puzz.link/p?heyawake/4/3/901s4g1"
    assert links("\n".join([foreign, LINK, foreign, OTHER])) == ["error", LINK, "error", OTHER]


@pytest.mark.parametrize(
    "text, cause",
    [
        (SITE, "cut off"),
        (SITE + "4", "cut off"),
        (SITE + "65/3/", "64×64"),
        (SITE + "9" * 5000 + "/3/", "64×64"),
        (SITE + "-4/3/", "bad size"),
        (SITE + "4/x/901s", "bad size"),
        (SITE + "x/3/901s", "bad size"),
        (SITE + "4/3/901\nthanks", "cut off inside the borders"),
        (SITE + "4/3/901\nsome more tomorrow", "cut off inside the borders"),
        (SITE + "4/3/901s4!g1", "bad character '!'"),
        (SITE + "4/3/901s4/g1", "bad character '/'"),
        (SITE + "4/3/901s-x1", "bad number"),
        (SITE + "4/3/901s4…", "ellipsis"),
        (SITE + "4/3/901s4...", "ellipsis"),
        (SITE + "4/3/901s4 g1", "broken by a space"),
        (SITE + "24/24/" + "0" * 222 + " 120", "broken by a space"),
        (SITE + "4/3/901s\n5g1", "clue 5 does not fit"),
        (SITE + "4/3/901s4g\n2 more tomorrow", "may belong to it or not"),
        (SITE + "4/3/901s\n4!1", "bad character '!'"),
        (SITE + "4/3/901s\n4-", "cut off inside a number"),
        (SITE + "4/3/901s\n4g1g2g3g4g1g2g3", "does not fit it"),
        (SITE + "v:no%20twos/4/3/901s4g1", "variant"),
        ("https://puzz.link/p?v:x/pzprv3.1/aqre/1/1//1%20/", "variant"),
        ("https://puzz.link/p?pzprv3/lits/1/1/1/0%20/", "'lits'"),
        ("see http://pzv.jp/p.html?yajilin/b/5/5/y", "'yajilin'"),
        ("heyawake/4/3/901s4g1", "'heyawake'"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb/9s4", "Penpa\\+"),
        ("https://example.org/?m=edit&amp;p=7VRNb", "Penpa\\+"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("number", "spelt"),
    [(15, "f"), (16, "-10"), (255, "-ff"), (256, "+100"), (4095, "+fff"), (4096, "=000")],
)
def test_a_number_at_each_bound_is_spelt_as_puzz_link_spells_it(number, spelt):
    url = f"https://puzz.link/p?aqre/64/64/{'0' * 1614}{spelt}"
    puzzle = formats.read(url).puzzle
    assert (puzzle.numbers, formats.write(puzzle, "url")) == ([number], url)
