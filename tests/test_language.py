import json
from string import Formatter

import pytest

from aqre import api, formats
from aqre.content import catalog
from aqre.formats.picture import read_all
from aqre.language import MADE_UP, available, current, say, say_n, use
from aqre_tools import cli, translations
from boards import puzzle_of

CODES = sorted(path.stem for path in translations.FOLDER.glob("*.po"))


@pytest.fixture(scope="module")
def source():
    return {message.id for message in translations.messages() if message.id}


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("code", CODES)
def test_no_message_is_missing_or_stale_or_has_the_wrong_fields(source, code):
    catalogue = translations.read(translations.FOLDER / f"{code}.po")
    messages = [message for message in catalogue if message.id]
    assert {m.id for m in messages} == source, "run python -m aqre_tools.translations"
    assert [m.id for m in messages if m.fuzzy or not all(translations.forms(m.string))] == []
    for message in messages:
        wanted = fields(translations.forms(message.id)[-1])
        *few, many = map(fields, translations.forms(message.string))
        # The form for one may leave out what English does, as in "An Aqre puzzle".
        needed = fields(translations.forms(message.id)[0]) - {"n"}
        assert many == wanted, message.id
        assert all(needed <= form <= wanted | {"n"} for form in few), message.id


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
    use(MADE_UP)
    assert 1.35 < len(say(sentence)) / len(sentence) < 1.5
    assert say_n("{n} {title}", "{n} of {title}", 2, title="{a} b") == "2 öfñ {a} b"


def test_every_shipped_board_has_a_title_of_its_own_in_the_players_language():
    entries = [entry for pack in catalog.packs() for entry in pack.entries()]
    english = {entry.title for entry in entries}
    use("ja")
    titles = {entry.title for entry in entries}
    assert len(titles) == len(english) and not titles & english
    use("de")
    assert "Gärtnerei im Nebel" in {entry.title for entry in entries}


def test_commands_ignore_the_locale_and_translate_only_text(monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "de")

    def hint(*options):
        cli.main(["hint", "campaign/04", "--json", *options])
        return json.loads(capsys.readouterr().out)

    japanese, english = hint("--language", "ja"), hint()
    assert english["text"] == api.hint(catalog.find("campaign/04").puzzle).text
    assert {key for key in english if japanese[key] != english[key]} == {"text", "title"}


@pytest.mark.parametrize("code", CODES)
def test_a_booklet_in_any_language_reads_back_without_its_worked_examples(tmp_path, capsys, code):
    puzzles = [catalog.campaign()[5].puzzle, puzzle_of("aabc/aabd/aadd/addd", "symmetry", a=6, d=0)]
    rows = "".join(
        f"[[puzzles]]\ntitle = 'A {{b}}'\npoints = 20\nlevel = '''{formats.write(one, 'toml')}'''\n"
        for one in puzzles
    )
    pack, book = tmp_path / "round.toml", tmp_path / "round.pdf"
    pack.write_text(f"format = 2\ntitle = 'Round'\n{rows}", encoding="utf-8")
    assert cli.main(["print", str(pack), "-o", str(book), "--steps", "--language", code]) == 0
    assert capsys.readouterr().err == ""  # No letter is printed as a box.
    use("en")
    read = [document.puzzle for document in read_all(book.read_bytes())]
    assert [(one.fingerprint, one.title) for one in read] == [
        (one.fingerprint, "A {b}") for one in puzzles
    ]


def test_the_rules_that_a_penpa_link_states_in_another_language_are_not_the_setters():
    puzzle = puzzle_of("aabc/aabd/aadd/addd", "symmetry", a=6, d=0)
    use("ja")
    link = formats.write(puzzle, "penpa")
    use("en")
    assert (formats.read(link).puzzle.variants, formats.read(link).rules) == (puzzle.variants, "")
