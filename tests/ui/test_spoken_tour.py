"""Every screen in every language: no missing glyph, no clipped word, and no English left."""

import re
from functools import cache
from unittest.mock import patch

import pygame
import pytest

from aqre import language
from aqre.content import catalog
from aqre.engine.families import PLAIN_AQRE
from aqre.language import MADE_UP, say
from aqre.ui.page import text
from aqre_tools import translations
from booklets import LEVEL, PAINTED, booklet
from tour import TOUR, prepare

_NAMES = f"Aqre PDF SVG PNG Round First Second home {MADE_UP} " + " ".join(
    language.available().values()
)
_PRINTED_ON_PADS = "LB RB LT RT RS Start Select"


def words_in(sentence):
    return set(re.findall(r"[A-Za-zÀ-ÖØ-öø-ÿ]{2,}", sentence))


def vocabulary(code):
    """The words in Latin letters that a screen may show: the translator's own, and names."""
    known = [_NAMES, _PRINTED_ON_PADS]
    if code == "en":
        known += (form for m in translations.messages() for form in translations.forms(m.id))
    elif code != MADE_UP:
        catalogue = translations.read(translations.FOLDER / f"{code}.po")
        known += (form for m in catalogue if m.id for form in translations.forms(m.string))
    return words_in(re.sub(r"\{.*?\}|\bno\.", " ", " ".join(known)))


@cache
def is_box(face, character):
    drawn, box = (text.font(face, 24).render(c, True, "black") for c in (character, "\u0378"))
    return pygame.image.tobytes(drawn, "RGBA") == pygame.image.tobytes(box, "RGBA")


def faults(player, known):
    with patch.object(text, "block", side_effect=text.block) as block:
        player.stage.changed()
        player.app.frame()
    page = player.stage.page
    shown = [call.args[:2] for call in block.call_args_list]
    assert shown
    shown += [(getattr(control, "label", ""), text.LABEL.face) for control in page.controls]
    shown += [(part, text.SANS) for tip in page.prompts for part in tip if type(part) is str]
    yield from (f"cut short: {words}" for words in page.cut_short)
    for words, face in shown:
        face = text.face_for(words, face)
        if any(is_box(face, character) for character in words if not character.isspace()):
            yield f"a box: {words}"
        uncoded = re.sub(r"\b[0-9A-F]{4}\b|\S*[/\\]\S*", "", words)  # A fingerprint, a path.
        if any(not word.endswith("ñ") for word in words_in(uncoded) - known):
            yield f"English: {words}"


def journey(player, folder):
    """Yields at each screen of the tour, and then at those that only play or a file leads to."""

    def click(*names):
        for name in names:
            player.click(name if name[0].islower() else say(name))
            yield

    yield from click(*TOUR, "resume")
    # Check, a restart, the pencil, a trial, a nudge and a hint.
    for keys in ("c", "r", "tab return", "p", "7", "p t", "x", "n", "h", "h", "m", "escape"):
        player.keys(keys)
        player.settle()
        yield
    cell, is_shaded = player.answer()[-1]
    player.goto(cell, player.keys)
    # A wrong mark, which is found, shown and cleared, and then the folded panel.
    for keys in ("w" if is_shaded else "s", "n", ".", ".", "a", "z", "z"):
        player.keys(keys)
        player.settle()
        yield
    player.win(player.keys)
    player.until(lambda: not player.scene.review.busy)
    player.keys("up")
    yield
    yield from click("review", "next", "next", "walkthrough", "next", "leave", "leave")
    for pack in catalog.VARIANT_PACKS:
        yield from click(
            "puzzles", "variants", pack, f"{pack}/01", "nudge", "leave", "back", "back", "back"
        )
    yield from click("play", "leave", "learn")
    for family in PLAIN_AQRE:
        yield from click(family, "lesson")
        while not player.scene.explanation.at_end:
            yield from click("later")
        yield from click("onward", "nudge", "leave", "back")
    player.click("back")
    (path := folder / "Round 1.pdf").write_bytes(
        booklet(["", ("First", LEVEL), ("Second", PAINTED)])
    )
    player.post(pygame.DROPFILE, file=str(path))
    yield
    player.until(lambda: player.where == "PictureCheck")
    for name in ("next", "next", "variant"):
        player.wait(0.1)
        player.settle()
        yield from click(name)


@pytest.mark.parametrize("code", [*language.available(), MADE_UP])
def test_every_screen_speaks_the_language(launch, tmp_path, code):
    prepare(player := launch())
    player.stage.settings.change(language=code, reduced_motion=True)
    player = launch((800, 600))
    known, found, scenes = vocabulary(code), {}, set()
    for _ in journey(player, tmp_path):
        found |= dict.fromkeys(faults(player, known), player.where)
        scenes.add(player.where)
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())
    assert {"Win", "Replay", "PictureCheck", "WhichVariant"} < scenes


@pytest.mark.parametrize("way", [("Learn", "reach", "first board", "check"), ("editor",)])
def test_a_change_of_language_reaches_the_scenes_under_the_settings(player, monkeypatch, way):
    monkeypatch.setattr(language, "available", lambda: {"en": "English", MADE_UP: "Made up"})
    for name in way:
        player.click(player.scene.entries[0].name if name == "first board" else name)
        player.wait(0.5)
        player.settle()
    player.click("settings", "language", "Made up", "back")
    known = vocabulary(MADE_UP)
    while player.where != "Menu":
        assert not [*faults(player, known)], player.where
        player.click("leave" if player.shows("leave") else "back")
