"""This module finds the fonts for Chinese, Japanese and Korean, which come with pygame_gui."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from aqre import language

# These are left uncompiled, since compiling such wide ranges would delay every launch.
_HANGUL = "[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]"
_KANA = "[\u3040-\u30ff\uff66-\uff9f]"
_HAN = "[\u2e80-\u303f\u3400-\u9fff\uf900-\ufaff\uff00-\uff65]"


def east_asian(text: str) -> Path | None:
    """Return the font for a text that our own fonts cannot show. All three have Latin letters
    too."""
    if text.isascii() or not any(c >= "\u2e80" or "\u1100" <= c <= "\u11ff" for c in text):
        return None
    if re.search(_HANGUL, text):
        return _font("KR")
    if re.search(_KANA, text):
        return _font("JP")
    han = "".join(re.findall(_HAN, text))
    return _font(_script_of(han)) if han else None


def _script_of(han: str) -> str:
    """Return the script for characters that Japanese and Chinese draw differently.

    The player's language decides, unless only the other one has them all.
    """
    scripts = [("SC", "gb2312"), ("JP", "cp932")]
    for script, charset in scripts[::-1] if language.current() == "ja" else scripts:
        if b"?" not in han.encode(charset, "replace"):
            return script
    return "SC"


def every_east_asian() -> list[Path | None]:
    return [_font(script) for script in ("JP", "SC", "KR")]


@cache
def _font(script: str) -> Path | None:
    spec = find_spec("pygame_gui")  # Finding it is quick, where importing it starts pygame.
    folder = Path(spec.origin).parent / "data" if spec and spec.origin else Path()
    return next(folder.glob(f"NotoSans{script}-Regular.*tf"), None)
