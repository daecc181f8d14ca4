"""This module finds the links in a text and their labels, however a page or a mail dresses them."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from aqre.engine.grid import PuzzleError, refusal
from aqre.formats import link, penpa, pzprv3
from aqre.formats.document import Document, Outcome, credited, outcome, unless_marked
from aqre.formats.text import MEGABYTE, TOO_LONG, NumberedLine, quoted

# This stands for `%20`, which is part of a link where a real space would end it.
_ENCODED_SPACE = "\0"
# This stands for the next link, so that a list's number before it is not alone on its line.
_NEXT_LINK = " <link>"
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]{2,8});"
_ESCAPE = r"\\(?=[-+./_?&=*\n])|<wbr ?/?>"
_WRAPPED_GENRE = "(?i){}(?:\n?{}|\n?{})?\n?/".format(*map("\n?".join, ("aqre", "_edit", "_play")))

_OUR_LIST = (
    r"(?:https://(?:puzz\.link/p\?aqre/|[\w.]++/penpa-edit/#m=solve&p=)[\w/.+=-]++"
    r"(?:\t[^\t\n]*+)?\n*+)++"
)
PENPA = r"(?<![\w=])m=(?:edit|solve)&p=(?!http)"
_OF_PENPA = r"""[^\s"'<>()\[\],;]*"""
"""These characters, on either side of `PENPA`, are part of the link."""
_MODE = r"(?:_edit|_play|_m)?"
_SIZE = r"(?:v:[^/\s]{0,200}/)?(?:[a-z]{1,20}/)?[0-9]{1,9}/[0-9]"
# "Aqre/Heyawake" and ".../Aqre/001.htm" are prose, so those spellings need a size after them.
_AQRE = (
    rf"(?i)(?:v:(?P<mark>[^/\s]{{0,200}})/)?(?:(?P<file>pzprv3(?:\.[0-9])?/\w{{1,30}}/)"
    rf"|(?:(?<=[?&])aqre|(?<![\w/.-])(?-i:aqre)|aqre(?={_MODE}/{_SIZE})){_MODE}/)"
)
_MARK = r"(?i)v:([^/\n]{0,200})/"
_FOREIGN = (
    rf"(?i)(?:^|\?(?:\w{{1,40}}=\w{{1,40}}&){{0,8}})(?!aqre{_MODE}/|pzprv3)"
    rf"(?P<genre>[a-z][\w-]{{1,30}})/{_SIZE}{{1,9}}(?:/|$)"
    r"|/penpa-edit/?[#?]"
)
_ADDRESS = r"(?i)(?:https?://|www\.|puzz\.link|pzv\.jp)[^\s\"'<>()\[\]]{0,200}$"
_PLAIN_ADDRESS = r"(?<![^\s,;])[\w./:-]{0,200}\?(?:\w{1,40}=\w{1,40}&){0,8}$"
# Markdown, HTML and forums often show a link as its own label, which is no second puzzle.
_MARKDOWN_LABEL = r"[^\s\[\]]*\]\(<?"
_TAG_OPENS = r"[^<>\[\]]*[>\]]\s*"
_TAG_ENDS = r"(?i)[^\s<\[]*\s*(?:</a>|\[/url\])"

_LONGEST_LABEL = 80
_MARKDOWN = r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\(<?$"
_IN_TAG = r"""(?i)(?:href=["']?|\[url=["']?)$"""
_TAG_TEXT = r"(?i)[^<>\[\]]*[>\]](.{1,400}?)(?:</a>|\[/url\]|$)"
_MARKUP = r"(?i)</?(?:b|i|em|strong|span|code)\b[^<>]*>|\*\*|__|`"
_BULLET = r"^(?:[-*•+]|[0-9]{1,5}[.):]?)(?:\s+|$)"
_IN_ADDRESS = r"(?i)://|aqre/|puzz\.link|www\.|m=(?:edit|solve)&p="
_PARTING = ' \t\0:;,|-–—<("'


def read_all(text: str) -> Iterator[Outcome]:
    """Yield an outcome for each link. A list that we export has its titles letter for letter."""
    if "\t" not in text or not re.fullmatch(_OUR_LIST, text):
        yield from _links(text)
        return
    for line in text.split("\n"):
        address, _, title = line.partition("\t")
        for found in _links(address):
            if isinstance(found, Document):
                found = replace(found, puzzle=credited(found.puzzle, title))
            yield found


def read_held(text: str) -> tuple[Outcome, bool]:
    """Read a pack's link, and tell whether it is of Penpa+, which has credits of its own."""
    _, *payloads = re.split(PENPA, address := unescape(text))
    if payloads:
        return outcome(penpa.read, payloads[0], ""), True
    error = refusal("the pack's link {text} is not an Aqre link", text=quoted(text))
    return next(_puzz_links(address, below=False), error), False


def unescape(text: str) -> str:
    """Undo the escapes of HTML, URLs, Markdown and JSON, and the quoting of a reply."""
    text = re.sub(_ESCAPE, "", text)
    for _ in range(3):  # Each redirect encodes a link once more.
        text = re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), text)
        text = unquote(text.replace("%20", _ENCODED_SPACE))
    text = "\n".join(line.lstrip("> \t").rstrip() for line in text.split("\n"))
    return re.sub(_WRAPPED_GENRE, lambda genre: genre[0].replace("\n", ""), text)


def count(text: str) -> int:
    """Return how many puzz.link links an unescaped text holds."""
    return len(re.findall(_AQRE, text))


def _links(text: str) -> Iterator[Outcome]:
    """Read the Penpa+ links of a text, and in their places between those, the puzz.link ones."""
    text = unescape(text)
    below = _has_titles_below(text)
    before, *payloads = re.split(PENPA, text)
    for payload in payloads:
        before = before[:-300] + re.sub(_OF_PENPA + "$", "", before[-300:], count=1)
        yield from _puzz_links(before, below)
        yield outcome(penpa.read, payload, _label(before, payload, len(payloads) > 1, below))
        before = re.sub("^" + _OF_PENPA, "", payload)
    yield from _puzz_links(before, below)


def _puzz_links(text: str, below: bool) -> Iterator[Outcome]:
    """Yield each puzz.link link of an unescaped text, whose titles may stand `below` them."""
    # Each link gives three parts: its two groups, and the text from there to the next link.
    before, *parts = re.split(_AQRE, text)
    if not parts:
        yield from _refusals(text, in_prose=True)
        return
    before = _before_address(before)
    yield from _refusals(before)
    links = list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
    for number, (mark, file, rest) in enumerate(links, 1):
        is_first, is_last = number == 1, number == len(links)
        if not is_last:
            rest = _before_address(rest)
        if len(rest) > MEGABYTE:
            yield refusal(TOO_LONG)
        else:
            labels_next = not is_last and re.fullmatch(_MARKDOWN_LABEL, rest)
            in_tag = not is_first and re.fullmatch(_TAG_OPENS, before) and re.match(_TAG_ENDS, rest)
            if not (labels_next or in_tag):
                has_line = (is_first or "\n" in before) and (is_last or "\n" in rest)
                label = _label(before, rest, has_line and len(links) > 1, below)
                text = rest if is_last else rest + _NEXT_LINK
                if file:
                    yield outcome(_read_file, file + text, mark)
                else:
                    yield outcome(_read, before, text, mark, label)
            yield from _refusals(rest.partition("\n")[2])
        before = rest


def _read(before: str, rest: str, mark: str | None, label: str) -> Outcome:
    if marked := re.match(_MARK, rest):
        mark, rest = marked[1], rest[marked.end() :]
    reading = link.read(rest, lead=before.rpartition("\n")[2])
    puzzle = reading.puzzle()
    # The line below may have been the end of a wrapped link.
    if f"\n{label}" in rest:
        whole = link.write(puzzle)
        if whole.endswith(label) and not whole.endswith(rest.split()[0].lower()):
            label = ""
    missing = max(0, reading.missing) if reading.entries else 0
    return unless_marked(Document(credited(puzzle, label), missing=missing), mark)


def _read_file(text: str, mark: str | None) -> Outcome:
    """Read a pzprv3 file that travels in a link. An address bar may have decoded its spaces."""
    line = text.partition("\n")[0]
    if _ENCODED_SPACE in line:
        line = line.split()[0].replace(_ENCODED_SPACE, " ")
    board, info, notes = line.partition("/info:")
    board = re.split(r"""[&<>"'`)\]]""", board, maxsplit=1)[0]
    if not board.endswith("/") and not info:
        board = board.removesuffix("/.")
    return pzprv3.read([NumberedLine(1, board + info + notes)], "", mark)


def _before_address(text: str) -> str:
    """Return a text without the `https://host/p?` at its end, which belongs to the next link."""
    tail = text[-400:]
    address = re.search(_ADDRESS, tail) or re.search(_PLAIN_ADDRESS, tail)
    return text[: len(text) - len(tail) + address.start()] if address else text


def _refusals(text: str, *, in_prose: bool = False) -> Iterator[PuzzleError]:
    """Refuse each link of another genre that has a line to itself, or is even `in_prose`."""
    for line in text.split("\n"):
        if not (in_prose or len(line.split()) == 1) or not (match := re.search(_FOREIGN, line)):
            continue
        if genre := match["genre"]:
            yield refusal("not an Aqre puzzle: the link's genre is {genre}", genre=quoted(genre))
        else:
            yield refusal("this Penpa+ link holds no puzzle: copy all of it, from Share in Penpa+")


def _line_above(before: str, after: str) -> str:
    """Return a title on a line of its own, where titles and links take turns. A heading is none."""
    above = before.split("\n")[:-1]
    words = above.pop() if above else ""
    earlier = [line.strip() for line in above if line.strip()]
    later = [line for line in after.split("\n")[1:-1] if line.strip()]
    follows_link = len(earlier) == 1 and " " not in earlier[0] and "/" in earlier[0]
    return words.strip() if follows_link or len(later) == 1 else ""


def _has_titles_below(text: str) -> bool:
    """Tell whether a list gives each title on the line below its link, and not above."""
    shape = "".join(
        "L" if re.search(_IN_ADDRESS, line) else "t" if line.strip() else " "
        for line in text.split("\n")
    )
    return re.fullmatch(r"(?:[t ]* )?(?:Lt *){2,}[t ]*| *(?:L *t *){2,}", shape) is not None


def _label(before: str, after: str, listed: bool, below: bool) -> str:
    """Return the label that a page or a list gives a link, which becomes its puzzle's title.

    `before` ends where the link's address begins, and `after` starts inside the link.

    Markdown, HTML and forum tags say what their label is. In a list of links, so do the other
    words on a link's line. Around a link on its own, those are more likely a sentence.
    """
    before, after = before[-400:], after[:21_000]
    lead = before.rpartition("\n")[2]
    tail, _, below_link = after.partition("\n")
    if marked := re.search(_MARKDOWN, lead):
        words = marked[1]
    elif re.search(_IN_TAG, lead):
        words = inside[1] if (inside := re.match(_TAG_TEXT, tail)) else ""
    elif listed and not re.search(r"[<\[][/a-z]", lead + tail):
        words = re.sub(_BULLET, "", lead).strip(_PARTING)
        words = words or "".join(re.split(r"[\s,;]", tail, maxsplit=1)[1:]).strip(_PARTING + ")")
        if below and not words:
            words = below_link.strip().partition("\n")[0]
        words = words or re.sub(_BULLET, "", _line_above(before, after)).strip(_PARTING)
    else:
        return ""
    words = re.sub(_MARKUP, "", words).replace("\0", "%20").strip()
    return "" if re.search(_IN_ADDRESS, words) or len(words) > _LONGEST_LABEL else words
