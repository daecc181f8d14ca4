import json
from dataclasses import replace

import pytest

from aqre import api, formats
from aqre.content import catalog
from aqre.engine.generator import Request, generate
from aqre.engine.puzzle import Region
from aqre_tools.cli import main


@pytest.fixture
def ask(capsys):
    def ask(*words, status=0):
        assert main([*words, "--json"]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if not status else out + err

    return ask


def made(result):
    """The puzzle of a result, once it is known to be unique, explained and rated as it says."""
    puzzle = api.read(result["url"])
    rating = api.rate(puzzle)
    assert (api.solve(puzzle).status, rating.difficulty) == ("unique", result["difficulty"])
    assert "search" not in rating.techniques
    return puzzle


def layout(seed, keep):
    """A layout that can be numbered, with only its first few numbers."""
    puzzle = generate(Request(7, 7, seed=seed, theme="rooms"))
    regions = tuple(r if i < keep else Region(r.cells) for i, r in enumerate(puzzle.regions))
    return replace(puzzle, regions=regions)


@pytest.mark.parametrize(("seed", "keep"), [(0, 0), (1, 2), (2, 4)])
def test_number_keeps_every_border_and_every_given_number(ask, seed, keep):
    bare = layout(seed, keep)
    words = "number", formats.write(bare, "url").strip(), "--seed", str(seed)
    puzzle = made(result := ask(*words))
    assert puzzle.borders == bare.borders
    assert set(bare.quotas) < set(puzzle.quotas)
    assert ask(*words) == result


@pytest.mark.parametrize("difficulty", ["gentle", "easy", "medium"])
def test_number_meets_a_difficulty(ask, difficulty):
    link = "aqre/7/7/6bdmrdmr8to0095m00r"
    assert api.rate(made(ask("number", link, "--difficulty", difficulty))).difficulty == difficulty


def test_number_refuses_numbers_that_have_no_solution(ask):
    assert "no solution" in ask("number", "aqre/4/4/0000000", status=2)


@pytest.mark.parametrize("level", [5, 12, 19])
def test_design_makes_a_puzzle_with_that_answer(ask, level):
    answer = api.solve(catalog.campaign()[level].puzzle).solution
    puzzle = made(ask("design", "--answer", "/".join(answer), "--seed", "1"))
    assert api.solve(puzzle).solution == answer


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("####/#..#/#.##/#..#", "in a line"), ("##.#/#..#/..##/#.#.", "join"), ("##./#.", "row 2")],
)
def test_design_says_what_makes_an_answer_illegal(ask, answer, cause):
    assert cause in ask("design", "--answer", answer, status=2)


def test_generate_tells_its_difficulty_and_theme(ask):
    result = ask(
        "generate", "--size", "6x6", "--difficulty", "easy", "--theme", "frame", "--seed", "2"
    )
    assert (made(result).width, result["difficulty"], result["theme"]) == (6, "easy", "frame")


def test_rate_rises_through_the_campaign_and_is_null_unless_unique(ask):
    first, last = ask("rate", "campaign/1"), ask("rate", "campaign/20")
    assert first["rating"] < last["rating"]
    assert (first["difficulty"], last["hardest"] in last["techniques"]) == ("gentle", True)
    loose = ask("rate", "aqre/4/4/000000g")
    assert [loose[key] for key in ("rating", "difficulty", "hardest", "techniques")] == [None] * 4


def test_the_setter_has_flags_for_an_idea_and_for_limits(ask):
    result = ask("generate", "--size", "6", "--family", "Counting", "--no-giveaways", "--seed", "1")
    assert (result["family"], api.rate(made(result)).families["counting"] >= 3) == (
        "counting",
        True,
    )
    draft = "aqre/8/8/8k7jvffsu2h0fruig60kntv0i14g4l1h"
    numbered = made(ask("number", draft, "--keep-opening", "--numbers", "1,2,3"))
    assert {n for _, n in set(numbered.quotas) - set(api.read(draft).quotas)} <= {1, 2, 3}
    assert "not a list of numbers" in ask("number", draft, "--numbers", "one", status=2)


def test_a_variant_that_no_link_holds_comes_as_a_level(ask, capsys):
    words = "generate", "--size", "6", "--variant", "paint", "--seed", "1"
    result = ask(*words)
    assert result["url"] is None
    assert main(list(words)) == 0
    assert api.read(capsys.readouterr().out) == api.read(result["level"])
    assert ask("solve", result["level"])["status"] == "unique"
    assert "cannot hold the variant paint" in ask(
        "convert", result["level"], "--to", "url", status=2
    )


def test_the_variant_option_adds_a_rule_and_says_what_a_mark_means(ask):
    assert ask("count", "aqre/2/2/")["count"] == 14
    assert ask("count", "aqre/2/2/", "--variant", "balance")["count"] == 2
    assert ask("count", "aqre/v:/2/2/", "--variant", "Paint")["count"] == 2
    assert "--variant" in ask("count", "aqre/v:/2/2/", status=2)
    assert "row 1 has 3" in ask("count", "aqre/3/2/", "--variant", "balance", status=2)


@pytest.mark.parametrize("pack", catalog.VARIANT_PACKS)
def test_a_level_of_a_variant_is_known_by_name(ask, pack):
    assert ask("solve", f"{pack}/3")["title"] == catalog.pack(pack).entry(2).title
