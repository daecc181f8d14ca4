"""Every sentence that a player reads passes through here whole, with its named fields.

It is English until `use` says otherwise, so commands and `aqre.api` ignore the locale.
"""

import os
import re
from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

CATALOGUES = Path(__file__).with_name("languages")
MADE_UP = "xx"
"""This language is for tests: English with accents, in which every word is 40% longer."""
_ACCENTS = str.maketrans("aeiouyAEIOUY", "áéíöüýÁÉÍÖÜÝ")

_code = "en"


def say(sentence: str, /, **fields: object) -> str:
    """Return a sentence in the player's language, with its fields filled in."""
    return sentence and _catalogue(_code).gettext(sentence).format(**fields)


def say_n(one: str, several: str, /, n: int, **fields: object) -> str:
    """Return a sentence in the form that suits a number, which is its field `n`."""
    return _catalogue(_code).ngettext(one, several, n).format(n=n, **fields)


def later(sentence: str) -> str:
    """Mark a sentence in a table that is made at import. It goes through `say` when shown."""
    return sentence


def in_turn(*sentences: str) -> str:
    """Join sentences into one text. Japanese and Chinese put no space after their full stop."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def use(code: str) -> None:
    """Speak this language from now on. With no code, or one that we lack, it is the system's."""
    global _code
    known = {"en", MADE_UP, *_compiled()}
    _code = code if code in known else next((c for c in _of_system() if c in known), "en")


def current() -> str:
    return _code


def available() -> dict[str, str]:
    """Return each language's code, with its own name for itself."""
    return {"en": "English"} | {c: _catalogue(c).info()["language-team"] for c in _compiled()}


def in_each(words: Callable[[], T]) -> list[T]:
    """Return what a function says in every language, to know our own words when they come back."""
    before, said = _code, []
    for code in {before, *available()}:
        use(code)
        said.append(words())
    use(before)
    return said


def _compiled() -> list[str]:
    return sorted(path.stem for path in CATALOGUES.glob("*.mo"))


def _of_system() -> list[str]:
    """Return the user's languages, best first. `pt_BR.UTF-8` gives `pt_BR` and `pt`."""
    settings = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    if setting := next(filter(None, settings), None):
        names = [re.split("[.@]", name)[0] for name in setting.split(":")]
    else:  # Windows and macOS keep it elsewhere.
        from pygame.system import get_pref_locales

        names = [f"{one['language']}_{one['country']}" for one in get_pref_locales()]
    return [code for name in names for code in (name, re.split("[_-]", name)[0])]


@cache
def _catalogue(code: str) -> NullTranslations:
    if code in ("en", MADE_UP):
        return NullTranslations() if code == "en" else _MadeUp()
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


class _MadeUp(NullTranslations):
    def gettext(self, message: str) -> str:
        def longer(found: re.Match[str]) -> str:
            word = found[1]
            return (
                word.translate(_ACCENTS) + "ñ" * round(0.4 * len(word) + 0.5) if word else found[0]
            )

        return re.sub(r"\{.*?\}|<.*?>|([A-Za-z]+)", longer, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(super().ngettext(msgid1, msgid2, n))
