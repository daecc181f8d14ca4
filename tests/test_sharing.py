"""What an export holds, warns of and is called, through the window and through the commands."""

import random
import re
from dataclasses import replace
from urllib.parse import unquote

import pygame
import pytest
from PIL import Image, ImageFilter
from pypdf import PdfReader
from pypdfium2 import PdfDocument

from aqre import api, formats, sharing
from aqre.content import catalog
from aqre.engine.search import solve
from aqre.formats import Document
from aqre.formats import pack as pack_file
from aqre.printing import layout
from aqre.printing.figure import SHADE_GREY, Figure
from aqre.printing.sheet import TextLine
from aqre_tools import cli
from boards import puzzle_of
from player import link
from printed import export

LONG_TITLE = (
    "The Seventeenth Annual Midwinter Invitational Shading Championship of the Northern "
    "Orchid Growers, Final Round for Advanced Solvers"
)


def pack_text(puzzles, title="Round One", hints=None, notes=None):
    """The setter has left the answer on each board, as the editor does."""
    documents = [Document(p, solve(p).solutions[0], notes=notes or {}) for p in puzzles]
    pack = pack_file.holding(title, documents)
    slots = tuple(
        slot._replace(text=formats.write(document, "toml"))
        for slot, document in zip(pack.slots, documents, strict=True)
    )
    options = pack.options._replace(hints=hints)
    return pack_file.write(pack._replace(slots=slots, options=options))


def links_in(path):
    notes = (note for page in PdfReader(path).pages for note in page.get("/Annots", ()))
    return [note.get_object()["/A"]["/URI"] for note in notes]


def gives_away(path, puzzles):
    """Whether a file has an answer: as shading, as marks or inside a link."""
    answers = {solve(puzzle).solutions[0].shaded for puzzle in puzzles}
    if path.suffix == ".png":
        return has_shading(Image.open(path))
    if path.suffix == ".pdf":
        pages = zip(PdfReader(path).pages, PdfDocument(path), strict=True)
        shown = [page for words, page in pages if "worked example" not in words.extract_text()]
        is_shaded = any(has_shading(page.render(1).to_pil()) for page in shown)
        return is_shaded or "&a=" in " ".join(links_in(path))
    text = path.read_text("utf-8")
    if path.suffix == ".svg":
        return f"#{f'{round(255 * SHADE_GREY):02x}' * 3}" in text
    read = [one for one in formats.read_all(text) if isinstance(one, Document)]
    assert read, text
    return "&a=" in unquote(text) or any(one.marks.shaded in answers for one in read)


def has_shading(picture):
    """Whether it has a patch of the grey of shaded cells, which no smoothed edge is."""
    grey = round(255 * SHADE_GREY)
    is_grey = picture.convert("L").point(lambda level: 255 * (abs(level - grey) < 3))
    return is_grey.filter(ImageFilter.MinFilter(5)).getbbox() is not None


def has_answer_pages(path):
    pages = PdfReader(path).pages if path.suffix == ".pdf" else ()
    return any(re.match("Answers|Solving|The solution", page.extract_text()) for page in pages)


def a_round(seed):
    rng = random.Random(seed)
    packs = rng.sample(["symmetry", "holes", "paint", "borders", "campaign"], 2)
    puzzles = [catalog.pack(name).entry(rng.randrange(1, 4)).puzzle for name in packs]
    notes = {"rules": "No talking."} if rng.random() < 0.5 else {}
    return puzzles, [None, 3, 0][seed % 3], notes


def open_share(player, text):
    player.paste(text)
    player.until(lambda: player.where in ("Play", "Confirm"))
    while player.where != "Menu":
        player.keys("escape")
    player.click("My puzzles")
    player.click(player.scene.id_at(0), "edit-pack", "publish")


def written_by(player, home, *keys):
    before = set(home.glob("exports/*"))
    player.click(*keys)
    player.settle()
    return sorted(set(home.glob("exports/*")) - before, key=lambda path: len(path.name))


@pytest.mark.parametrize("seed", range(6))
def test_the_window_gives_no_answer_unless_it_is_asked_for(player, home, seed):
    puzzles, hints, notes = a_round(seed)
    open_share(player, pack_text(puzzles, hints=hints, notes=notes))
    for kind in ("pdf", "pack", "link", "penpa"):
        (path,) = written_by(player, home, kind)
        assert gives_away(path, puzzles) == (kind == "penpa" and hints is None), kind
    (booklet,) = written_by(player, home, "answers", "pdf")
    assert gives_away(booklet, puzzles)
    assert hints is None or "&a=" not in " ".join(links_in(booklet))
    booklet, key = written_by(player, home, "answers", "pdf")
    assert (gives_away(booklet, puzzles), has_answer_pages(key)) == (False, True)


@pytest.mark.parametrize("seed", range(6))
def test_nor_do_the_commands(tmp_path, capsys, seed):
    puzzles, hints, notes = a_round(seed)
    (source := tmp_path / "in.pack").write_text(pack_text(puzzles, hints=hints, notes=notes))
    for ending in sharing.PRINTS:
        path, key = tmp_path / f"out.{ending}", tmp_path / f"key.{ending}"
        for more in ([], ["--links"], ["--answers-file", str(key), "--steps"]):
            assert cli.main(["print", str(source), "-o", str(path), *more]) == 0
            assert not gives_away(path, puzzles), (ending, more)
        cli.main(["print", str(source), "-o", str(path), "--answers"])
        assert gives_away(path, puzzles), ending
    for kind in ("url", "link", "penpa", "toml", "pzprv3", "grid"):
        capsys.readouterr()
        cli.main(["convert", str(source), "--to", kind])
        if text := capsys.readouterr().out:
            (path := tmp_path / "out.txt").write_text(text)
            # Outside a limited pack, a conversion keeps the marks that its input has.
            may = hints is None and kind in ("penpa", "toml", "pzprv3")
            assert gives_away(path, puzzles) == may, kind


def test_a_booklet_of_loose_variants_has_links_with_no_answer(tmp_path):
    path = tmp_path / "r.pdf"
    cli.main(["print", "symmetry/01", "symmetry/02", "--title", "R", "-o", str(path)])
    assert [("penpa" in one, "&a=" in one) for one in links_in(path)] == [(True, False)] * 2


def test_a_round_with_no_help_has_links_only_if_its_setter_wants_them(player, home):
    open_share(player, pack_text(a_round(0)[0], hints=0))
    assert links_in(*written_by(player, home, "pdf")) == []
    assert len(links_in(*written_by(player, home, "No links", "pdf"))) == 2


@pytest.mark.parametrize("kind", ["pdf", "pack", "link", "penpa"])
def test_a_puzzle_with_several_solutions_is_named_in_a_warning(player, home, kind):
    loose = replace(puzzle_of("aab/aab"), title="Loose")
    open_share(player, pack_text([catalog.campaign()[2].puzzle, loose]))
    written_by(player, home, kind)
    (rect, words), *_ = ((r, w) for r, w in player.stage.page.texts if w.startswith("Warning"))
    assert "Puzzle 2 (Loose) has more than one solution." in words
    red = pygame.mask.from_threshold(
        player.screen.subsurface(rect), player.stage.page.palette.bad, (20, 20, 20, 255)
    )
    assert red.count() > 50


def test_a_list_of_links_uses_penpa_where_puzz_link_cannot_serve(player, home):
    puzzles = [catalog.find(name).puzzle for name in ("campaign/03", "holes/01", "balance/01")]
    open_share(player, pack_text(puzzles))
    (path,) = written_by(player, home, "List of links")
    assert [(d.puzzle, d.puzzle.title) for d in formats.read_file(path)] == [
        (puzzle, puzzle.title) for puzzle in puzzles
    ]
    assert ["puzz.link" in line for line in path.read_text().splitlines()] == [True, False, False]


def test_files_are_named_from_the_title_and_the_answers_name_their_round(player, home):
    open_share(player, pack_text(a_round(0)[0], title="Winter: ../Round 蘭?"))
    booklet, key = written_by(player, home, "answers", "answers", "pdf")
    assert (booklet.name, key.name) == ("winter-round-蘭.pdf", "winter-round-蘭-answers.pdf")
    assert "Answers to Winter" in PdfReader(key).pages[0].extract_text()
    assert [path.name for path in written_by(player, home, "pdf")] == [
        "winter-round-蘭-2.pdf",
        "winter-round-蘭-2-answers.pdf",
    ]


@pytest.mark.parametrize("title", ["", "CON", "???", "nul"])
def test_a_title_that_makes_no_name_gives_way_to_the_size(title):
    assert sharing.Order([Document(replace(puzzle_of("ab"), title=title))]).stem == "aqre-2x1"


def test_the_cover_has_the_whole_title(tmp_path):
    export([puzzle_of("ab", a=1, b=0)], path := tmp_path / "a.pdf", title=LONG_TITLE)
    assert LONG_TITLE in " ".join(PdfReader(path).pages[0].extract_text().split())


def test_a_page_has_one_size_of_cell():
    figures = [Figure(puzzle_of("/".join(["a" * n] * n), a=1), n) for n in (6, 8)]
    (page,) = layout.pages(figures, layout.PUZZLES, (595, 842), None)
    one, other = (ink.size for ink in page.ink if isinstance(ink, TextLine) and ink.text == "1")
    assert one == other


def test_the_editor_shows_a_number_where_it_is_printed(player):
    player.click("Editor")
    player.paste(link("aab/aab"))
    player.keys("down right 3")
    assert player.scene.picture.drawing.clues == ((0, 3),)


@pytest.mark.parametrize("sly", ["\x9b31m", "\u202eevil", "\u2066"])
def test_a_setters_text_cannot_steer_a_terminal(tmp_path, capsys, sly):
    document = Document(puzzle_of("ab", a=1, b=0), notes={"rules": f"Mind{sly} this."})
    (path := tmp_path / "a.toml").write_text(formats.write(document, "toml"), "utf-8")
    cli.main(["convert", str(path), "--to", "toml"])
    out, err = capsys.readouterr()
    assert sly[0] not in out + err
    assert formats.read(out).notes == document.notes
    assert sly[0] not in pack_file.write(pack_file.holding("P", [document]))


@pytest.mark.parametrize("prose", ["Variant (paint): it is not.", "Holes: there are none."])
def test_a_setters_words_come_back_from_penpa_as_words(prose):
    document = Document(puzzle_of("aab/aab", a=1), notes={"rules": f"{prose}\nAnd more."})
    back = formats.read(formats.write(document, "penpa"))
    assert (back.puzzle, back.rules) == (document.puzzle, document.rules)


def test_a_pack_may_hold_a_penpa_link():
    puzzle = catalog.find("holes/01").puzzle
    (found,) = formats.read_all(f'[[puzzles]]\nlink = "{formats.write(puzzle, "penpa")}"\n')
    assert (found.puzzle, found.puzzle.title) == (puzzle, puzzle.title)


@pytest.mark.parametrize(("title", "encoding"), [("蘭の庭の朝", "cp932"), ("兰花园的早晨", "gbk")])
def test_a_title_is_read_in_the_encodings_of_japan_and_china(title, encoding):
    text = formats.write(replace(puzzle_of("aab/aab", a=1), title=title), "toml")
    assert formats.read(text.encode(encoding)).puzzle.title == title


def test_a_link_that_stops_short_is_said_to_look_cut_off(player, capsys):
    whole = formats.write(catalog.campaign()[15].puzzle, "url")
    with pytest.warns(UserWarning, match="looks cut off"):
        api.read(whole[:-3])
    cli.main(["solve", whole[:-3]])
    assert "looks cut off" in capsys.readouterr().err
    player.paste(whole[:-3])
    assert "looks cut off" in player.stage.toast
    assert not formats.read(whole).warning and not formats.read("aqre/4/4/").warning


def test_a_variant_that_only_the_title_names_is_suggested(player, capsys):
    varied = catalog.find("symmetry/03").puzzle
    plain = replace(varied.with_variants([]), title="Aqre (Symmetry)")
    text = formats.write(plain, "penpa")
    cli.main(["solve", text])
    assert "just one with --variant symmetry" in capsys.readouterr().err
    player.paste(text)
    player.until(lambda: player.where == "WhichVariant")
    player.click("Use these rules")
    assert player.scene.entry.puzzle == varied
    unique = replace(catalog.campaign()[5].puzzle, title="Paint it black")
    player.paste(formats.write(unique, "toml"))
    player.until(lambda: player.where == "Play" and player.scene.entry.puzzle == unique)
