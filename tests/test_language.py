import pytest

from aqre import language
from aqre.language import MADE_UP, available, current, say, say_n, use


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"LANG": "ja_JP.UTF-8"}, "ja"),
        ({"LANG": "ja_JP.UTF-8", "LC_MESSAGES": "de_AT@euro"}, "de"),
        ({"LC_MESSAGES": "de_DE", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "de_DE", "LANGUAGE": "tlh:zh_CN:ja"}, "zh"),
        ({"LANGUAGE": "en_GB:de"}, "en"),
        ({}, "de"),
    ],
)
def test_it_follows_the_system(monkeypatch, settings, code):
    preferred = [{"language": "tlh", "country": None}, {"language": "de", "country": "CH"}]
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: preferred)
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, settings.get(name, ""))
    for asked in ("", "a language that has gone"):
        use(asked)
        assert current() == code


def test_each_language_is_offered_by_its_own_name():
    names = {"en": "English", "de": "Deutsch", "ja": "日本語", "zh": "简体中文"}
    assert names.items() <= available().items()
    assert MADE_UP not in available()


def test_the_made_up_language_is_longer_and_leaves_fields_alone():
    sentence = "Every shaded cell must be joined to the others, side by side."
    language.use(MADE_UP)
    assert 1.35 < len(say(sentence)) / len(sentence) < 1.5
    assert say_n("{n} {title}", "{n} of {title}", 2, title="{a} b") == "2 öfñ {a} b"
