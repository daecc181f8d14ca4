"""Each language has its own font and its own line breaks, and long words are not cut off."""

import pytest

from aqre import language
from aqre.ui.page import text
from tour import TOUR, prepare


@pytest.mark.parametrize(
    ("code", "words", "script"),
    [("ja", "直角", "JP"), ("zh", "直角", "SC"), ("ja", "简体中文", "SC"), ("zh", "日本語", "JP")],
)
def test_shared_characters_take_the_face_of_the_language(monkeypatch, code, words, script):
    monkeypatch.setattr(language, "current", lambda: code)
    assert f"NotoSans{script}" in text.face_for(words, text.SANS)


def test_a_japanese_line_neither_starts_nor_ends_with_the_wrong_mark(player):
    words = "この部屋（数字は 12）では、黒マスが「ちょうど」つながっています。チェックしましょう。"
    for width in range(90, 400, 7):
        lines = text.fit(words, text.face_for(words, text.SANS), 18, (width, 900)).lines
        assert "".join(lines).replace(" ", "") == words.replace(" ", "")
        assert not any(line[0] in "、。）」ょっェッ2" or line[-1] in "（「" for line in lines)


def test_a_long_word_shrinks_before_it_is_broken(player):
    wide = text.font(text.SANS, 18).size("Lösungsweg")[0]
    assert text.fit("Der Lösungsweg", text.SANS, 18, (wide - 8, 99)).lines == ["Der", "Lösungsweg"]


def test_longer_words_fit_every_screen(player):
    prepare(player)
    for name in TOUR:
        language.use("en")
        player.stage.changed()
        player.click(name)
        language.use(language.MADE_UP)
        player.stage.changed()
        player.app.frame()
        assert not player.stage.page.cut_short, name


def test_the_chosen_language_is_spoken_at_once_and_at_the_next_launch(launch, monkeypatch):
    player = launch()
    monkeypatch.setattr(language, "available", lambda: {"en": "English", "xx": "Made up"})
    player.click("Settings", "language", "Made up")
    assert "Settings" not in (words := player.read())
    language.use("en")
    again = launch()
    again.click("settings")
    assert again.read() == words
    again.click("language", "language-")
    assert "Settings" in again.read()
